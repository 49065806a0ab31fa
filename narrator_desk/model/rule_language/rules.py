"""A rule, and the steps that it can take.

    {"on": "is hit", "when": ["melee"], "to": "source",
     "do": [{"step": "damage", "amount": "1 + level", "type": "fire"}]}

Amounts are read by `formulas`, and `who`, `when`, `to` and `lasts` by `phrases`.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.documents import Id, Value
from narrator_desk.model.figures import Operation
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment


class Runs(Labelled):
    """How much of an entry the desk plays."""

    ALL = "all", "Runs whole"
    PART = "part", "Runs in part"
    STORY = "story", "Story only"


class Period(Labelled):
    """When uses come back, from the soonest."""

    TURN = "turn", "turn"
    ROUND = "round", "round"
    FIGHT = "fight", "fight"
    HOUR = "hour", "hour"
    REST = "rest", "rest"
    DAY = "day", "day"
    NEVER = "never", "never"


class Resistance(Labelled):
    RESISTANT = "resistant", "resistant"
    WEAK = "weak", "weak"
    IMMUNE = "immune", "immune"


class Nature(Labelled):
    """What granted rules are to their bearer. Each key also stands for any such condition."""

    HELPFUL = "helpful", "a buff"
    HARMFUL = "harmful", "a harmful condition"


OF_CHOICE, OF_THE_BLOW = "chosen", "same"
"""As types of damage: the one that was chosen for the entry, and that of the happening."""


class Motion(Labelled):
    PUSH = "push", "pushed"
    PULL = "pull", "pulled"
    SLIDE = "slide", "moved"
    DASH = "dash", "dashes"
    TELEPORT = "teleport", "teleports"
    SWAP = "swap", "swapped"
    DASH_INTO = "dash into", "dashes"
    """The rule's owner is who moves, to end beside the one that it befalls."""
    RECALL = "recall", "called back"
    WALK = "walk", "moves"
    """As in a Move action: the ground has its price, and enemies their opportunity attacks."""
    WITHDRAW = "withdraw", "withdraws"
    """A walk that provokes nothing."""


class Terrain(Labelled):
    """What a zone makes of the ground that it lies on."""

    ROUGH = "rough", "Rough"
    SLIPPERY = "slippery", "Slippery"
    OBSCURED = "obscured", "obscured"


class Placing(Labelled):
    """Where a zone is laid, if not in the entry's area or at whom it befalls."""

    TRAIL = "trail", "on each tile that I have just left"
    CHOSEN = "chosen", "on a tile of my choice"


class BaseStep(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="step"):
    to: str = ""
    """Whom it befalls, if not those of the rule or the step that it is in."""
    when: tuple[str, ...] = ()
    """What must hold, for each of them."""


class Modify(BaseStep, frozen=True, tag="modify"):
    """Changes one of the game's figures. Advantage is such a figure, and so is a switch."""

    figure: str
    amount: Amount = 1
    operation: Operation = Operation.ADD


class Prevent(BaseStep, frozen=True, tag="prevent"):
    """Clears a condition and keeps it away."""

    condition: Id
    up_to: int = 0
    """Above 0 it is still gained, but so many of its stacks change no figure. It has no `when`."""


class Resist(BaseStep, frozen=True, tag="resist"):
    type: str
    how: Resistance = Resistance.RESISTANT


class DealDamage(BaseStep, frozen=True, tag="damage"):
    amount: Amount = 1
    type: str = ""
    """With none it is that of the status whose rule this is, if that has one."""
    again: bool = False
    """Whether it is a second blow, and so gains its user's bonuses afresh."""


class Heal(BaseStep, frozen=True, tag="heal"):
    amount: Amount = 1


class Adjust(BaseStep, frozen=True, tag="adjust"):
    """Raises or lowers a counter, such as Guard or Mana."""

    counter: str
    amount: Amount = 1
    exactly: bool = False
    """Whether the amount is what the counter comes to."""
    lasts: str = ""
    until: tuple[Moment, ...] = ()
    """After either, what is left of the gain is lost."""


class Give(BaseStep, frozen=True, tag="give"):
    condition: Id
    stacks: Amount = 1
    lasts: str = ""
    longer: Amount = 0
    """So many more turns or rounds than it `lasts`."""
    type: str = ""
    """The damage type that it deals or wards off."""
    name: str = ""
    """The condition's, so that it still reads well if that is deleted."""


class End(BaseStep, frozen=True, tag="end"):
    condition: str = ""
    """Or the name of granted rules, or `harmful` for one of that kind. None is this rule's own."""
    stacks: Amount = 0
    """With 0, all of them."""
    every: bool = False
    """Whether it ends all that are harmful, and not one of them."""


class Grant(BaseStep, frozen=True, tag="grant"):
    """Gives further rules, as a status. Their plain names stand for the giver's numbers of now."""

    rules: "tuple[Rule, ...]" = ()
    name: str = ""
    """If not that of the entry."""
    lasts: str = ""
    longer: Amount = 0
    until: tuple[Moment, ...] = ()
    """Each of these takes a stack."""
    stacks: Amount = 1
    most: Amount = 1
    """How many stacks it can grow to by being granted again."""
    toggle: bool = False
    """Whether using the entry again ends it."""
    nature: Nature | None = None
    """With none, an enemy's rules are harmful, and those of an entry that is a buff helpful."""
    apart: bool = False
    """Whether each giver's is borne on its own, as a tally that only they keep."""
    separate: bool = False
    """Whether it is borne once more each time that it is granted, as a second bomb is."""
    tally: bool = False
    """Whether it only keeps count for other rules, and so is neither shown nor logged."""


class Renew(BaseStep, frozen=True, tag="renew"):
    """Has a status last so many rounds from now, unless it would last longer."""

    rounds: Amount = 1
    condition: str = ""
    """None is this rule's own."""


class Copy(BaseStep, frozen=True, tag="copy"):
    """Gives the condition or the rules that have just been gained."""


class Transfer(BaseStep, frozen=True, tag="transfer"):
    """Moves harmful statuses to the first whom it befalls."""

    off: str = "self"
    """Who loses them: the rule's owner, or the `target` of a drop."""
    mine: bool = False
    """Whether it moves only what the rule's owner gave, and starts their time afresh."""


class RegainUse(BaseStep, frozen=True, tag="regain use"):
    """Of the entry that the rule is on. Below 0 it spends them, and nothing else does."""

    amount: Amount = 1


class Check(BaseStep, frozen=True, tag="check"):
    """Each rolls to resist."""

    feat: str = ""
    score: Amount = 0
    """With 0, the game's usual one."""
    failed: "tuple[Step, ...]" = ()
    passed: "tuple[Step, ...]" = ()
    weapon: str = ""
    """A kind of weapon whose attack roll is the score instead. It is rolled once for each use."""


class Attack(BaseStep, frozen=True, tag="attack"):
    weapon: str = ""
    """One of the game's kinds of weapon. With none, the entry itself is what strikes."""
    damage: tuple[DealDamage, ...] = ()
    """Besides that of the weapon."""
    bonuses: tuple[Modify, ...] = ()
    hit: "tuple[Step, ...]" = ()
    miss: "tuple[Step, ...]" = ()
    by: str = ""
    """Who makes it, if not the rule's owner."""
    feat: str = ""
    """What an attack with no weapon is rolled with, if not the usual."""
    instead: bool = False
    """Whether the weapon's own damage is left out."""


class Change(BaseStep, frozen=True, tag="change"):
    """Changes the roll, the damage or the healing that is on its way."""

    amount: Amount = 1
    operation: Operation = Operation.ADD
    type: str = ""
    """Of the damage that it adds."""


class Redirect(BaseStep, frozen=True, tag="redirect"):
    """Sends the damage or the healing that is on its way to someone else."""


class Cancel(BaseStep, frozen=True, tag="cancel"):
    """Stops what was about to happen."""


class Reroll(BaseStep, frozen=True, tag="reroll"):
    """The new roll stands, unless the rule's owner may take `either`."""

    either: bool = False
    one: bool = False
    """Whether only one die is thrown again: the one that most helps to turn the result."""
    turns: bool = False
    """Whether nothing is thrown, and one die is turned up or down by 1 instead."""


class Retype(BaseStep, frozen=True, tag="retype"):
    """The damage that is on its way is of this type instead, or `also` of it."""

    type: str
    also: bool = False


class Shift(BaseStep, frozen=True, tag="move"):
    """Moves a creature at no cost in Movement. Only a walk provokes."""

    how: Motion = Motion.PUSH
    tiles: Amount = 1
    feet: bool = False
    """Whether that counts feet instead, in a game that measures in them."""
    then: "tuple[Step, ...]" = ()
    """What befalls the one who is dashed into, if the dash gets there, or whoever has dashed."""

    @property
    def at_any_distance(self) -> bool:
        """A swap that names no tiles reaches across the map."""
        return self.how is Motion.SWAP and self.tiles == 0


class LayZone(BaseStep, frozen=True, tag="zone"):
    """An area whose rules are those of whoever is in it, as if granted."""

    rules: "tuple[Rule, ...]" = ()
    shape: Shape = Shape.RADIUS
    size: Amount = 1
    lasts: str = ""
    affects: str = "everyone"
    follows: bool = False
    """Whether it moves with the one that it is laid on."""
    hidden: bool = False
    longer: Amount = 0
    name: str = ""
    """If not that of the entry."""
    terrain: Terrain | None = None
    at: Placing | None = None
    occupied: bool = False
    """Whether its owner lays it around itself, and it ends as soon as the owner is outside."""
    once: Period | None = None
    """If it acts only on the first to enter it in each such period."""
    returns: bool = False
    """Whether the one that it is laid on is back in it when its time is up."""


class LayTrap(BaseStep, frozen=True, tag="trap"):
    """A zone on free ground. When someone enters, its rules act on all in it, and it is spent."""

    rules: "tuple[Rule, ...]" = ()
    shape: Shape = Shape.SQUARE
    size: int = 1
    within: int = 1
    waits: bool = False
    """Whether it is sprung only when a condition that its owner has named is met."""


class AddToTrap(BaseStep, frozen=True, tag="add to trap"):
    """Further rules for the trap that is being laid."""

    rules: "tuple[Rule, ...]" = ()
    spread: int = 0
    """How many tiles beyond it its damage reaches."""


class Summon(BaseStep, frozen=True, tag="summon"):
    statblock: Id
    count: Amount = 1
    lasts: str = ""


class Build(BaseStep, frozen=True, tag="build"):
    """Makes a crafted companion, which bears these rules as if they were granted."""

    name: str
    health: Amount = 1
    type: str = ""
    """Of the 1 damage that its attack deals. With none, it has no attack."""
    brief: bool = False
    """Whether it is no companion, but there for one fight as what is summoned is."""
    rules: "tuple[Rule, ...]" = ()


class Option(Value, frozen=True):
    name: str
    do: "tuple[Step, ...]" = ()
    when: tuple[str, ...] = ()
    """What must hold for it to be among the options. Nobody is asked about a lone one."""


class Choose(BaseStep, frozen=True, tag="choose"):
    options: tuple[Option, ...] = ()
    rolled: bool = False
    """Whether a die chooses."""
    first: bool = False
    """Whether nobody chooses, and each gets the first option whose `when` holds for them."""


class ChooseAmount(BaseStep, frozen=True, tag="choose amount"):
    """Its steps can name what is `chosen`. If the ends are the same, nothing is asked."""

    least: Amount = 1
    most: Amount = 1
    then: "tuple[Step, ...]" = ()
    usual: int | None = None
    """What is proposed, if not the most."""


class ChooseType(BaseStep, frozen=True, tag="choose type"):
    """Its steps take a type of damage as their own: one of these, or else that of the happening."""

    types: tuple[str, ...] = ()
    then: "tuple[Step, ...]" = ()


class Repeat(BaseStep, frozen=True, tag="repeat"):
    count: Amount = 2
    random: bool = False
    """Whether each time it befalls only one of them, drawn by lot."""
    among: int = 0
    """How many different ones the lot can fall on. With 0, any number."""
    then: "tuple[Step, ...]" = ()


class Leap(BaseStep, frozen=True, tag="leap"):
    """Goes on from whom it befalls to the nearest other that it has yet to reach, and so on."""

    count: Amount = 1
    tiles: Amount = 3
    then: "tuple[Step, ...]" = ()


class Remind(BaseStep, frozen=True, tag="remind"):
    """Tells the narrator what the desk cannot play. `{}` in the text stands for the amount."""

    text: str = ""
    amount: Amount = 0
    warns: bool = False
    """Whether it is of a rule being broken."""


class Special(BaseStep, frozen=True, tag="special"):
    """One of the game's `specials`: a thing that only it can do, such as raising the dead."""

    effect: str
    amount: Amount = 1
    lasts: str = ""
    what: str = ""
    """The thing that it names, such as a kind of component."""


LastingStep = Modify | Prevent | Resist
"""Those of a rule that always holds. No other rule has them."""
WithRules = Build | Grant | LayZone | LayTrap | AddToTrap
"""Those that leave rules behind."""
Step = (
    LastingStep
    | (DealDamage | Heal | Adjust | Give | End | Grant | RegainUse)
    | (Renew | Copy | Transfer)
    | (Check | Attack | Change | Redirect | Cancel | Reroll)
    | (LayTrap | AddToTrap | Build)
    | (Shift | LayZone | Summon | Choose | ChooseAmount | Remind | Special)
    | (Retype | ChooseType | Repeat | Leap)
)


class Rule(Value, frozen=True, kw_only=True, omit_defaults=True):
    on: Moment = Moment.ALWAYS
    who: str = ""
    """Whose moment it must be, if not its owner's."""
    when: tuple[str, ...] = ()
    to: str = ""
    """If not its owner or, when it is used, the chosen targets. Others make it an aura."""
    do: tuple[Step, ...] = ()
    may: bool = False
    """Whether it is offered, as a Reaction is, instead of happening by itself."""
    free: bool = False
    """Whether it costs nothing, though its entry has uses or a price."""
    upcast: int = 0
    """The fewest levels by which its spell is upcast, when it is offered."""
    once: Period | None = None
    says: str = ""
    """Words for this rule and all that follow it, where they keep a tally that reads badly.
    `{…}` holds an amount."""


def reworded(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """Rules that are being changed are worded from their steps again."""
    return tuple(replace(rule, says="") for rule in rules)


def always(*steps: LastingStep, when: tuple[str, ...] = ()) -> Rule:
    return Rule(when=when, do=steps)


def on(moment: Moment, *steps: Step, when: tuple[str, ...] = (), to: str = "") -> Rule:
    return Rule(on=moment, when=when, to=to, do=steps)


def inner_steps(step: Step) -> tuple[Step, ...]:
    """Those that are played as a part of it. The rules that it leaves behind are not."""
    match step:
        case Check():
            return step.failed + step.passed
        case Attack():
            return (*step.damage, *step.bonuses, *step.hit, *step.miss)
        case ChooseAmount() | ChooseType() | Repeat() | Leap() | Shift():
            return step.then
        case Choose():
            return tuple(each for option in step.options for each in option.do)
    return ()


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from walk(inner_steps(step))


def steps_on(rules: Iterable[Rule], *moments: Moment) -> list[Step]:
    """Every step, however deep, of the rules that act at these moments."""
    return [step for rule in rules if rule.on in moments for step in walk(rule.do)]
