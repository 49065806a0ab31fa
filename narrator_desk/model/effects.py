"""What can befall a creature at once, and the conditions and tags that it goes on bearing."""

from collections.abc import Mapping

from narrator_desk.model.documents import Document, Id, Value
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.rule_language.rules import Nature, Rule


class Until(Labelled):
    ROUNDS = "rounds", "rounds"
    TURN_STARTS = "turn starts", "next turn starts"
    NEXT_TURN_ENDS = "next turn ends", "next turn ends"
    THIS_TURN_ENDS = "this turn ends", "turn ends"


class Timer(Value, frozen=True):
    """Runs out after `count` round ends, or at so many turns of the creature `whose`."""

    until: Until = Until.ROUNDS
    count: int = 1
    whose: Id | None = None


class BaseDamageType(Labelled):
    """Each game derives its list from this. The narrator's own types are kept as written."""


class BaseCounter(Labelled):
    """Each game derives its list from this."""


damage_label = BaseDamageType.label_of


class Damage(Value, frozen=True, tag_field="outcome", tag="damage"):
    amount: int
    type: str = ""
    residual: bool = False
    """Dealt by the very condition that its type brings, and so adding nothing to it."""
    also: str = ""
    """A second type that it counts as."""

    @property
    def types(self) -> tuple[str, ...]:
        return (self.type, self.also) if self.also else (self.type,)

    def __str__(self) -> str:
        return f"{self.amount} {damage_label(self.type) or 'damage'}"


class Healing(Value, frozen=True, tag_field="outcome", tag="healing"):
    amount: int

    def __str__(self) -> str:
        return f"{self.amount} healing"


class GiveCondition(Value, frozen=True, tag_field="outcome", tag="condition"):
    """Gives a condition or, with none, a free-text tag."""

    name: str
    condition: Id | None = None
    stacks: int = 1
    timer: Timer | None = None
    type: str = ""
    """The damage type that it deals or wards off."""
    rules: tuple[Rule, ...] = ()
    """Those of a tag, which is how a trait or a spell stays on for a while."""
    numbers: Mapping[str, int] = {}
    """What the names in those rules stand for."""
    most: int = 1
    """The stacks that a tag can grow to by being given again."""
    nature: Nature | None = None
    """Of a tag."""
    facts: tuple[str, ...] = ()
    separate: bool = False
    """Whether it is borne beside any like it."""
    apart: bool = False
    """Whether each giver's is borne on its own."""
    origin: str = ""
    """Of a mark: the name of the entry that gives it."""
    tally: bool = False

    def __str__(self) -> str:
        return _stacked(self)


class ChangeCounter(Value, frozen=True, tag_field="outcome", tag="adjustment"):
    """Raises or lowers one of the game's counters, such as Guard or Mana."""

    counter: str
    amount: int

    def __str__(self) -> str:
        return f"{self.amount:+} {BaseCounter.label_of(self.counter)}"


Outcome = Damage | Healing | GiveCondition | ChangeCounter
"""Something that happens to one creature, at once."""


class Expiry(Labelled):
    """The ways of wearing off that are not a plain rule."""

    NEVER = "never", "never"
    STACK_PER_ACTION = "stack per action", "a stack for each action lost"
    END_OF_ROUND = "end of round", "end of the round"
    """The first at which its bearer has begun a turn with it."""
    NEXT_ROUND = "next round", "end of the next round"


class Condition(Document, frozen=True, kw_only=True, tag="condition"):
    """What a condition does. A game's own are constants; the narrator's are in the campaign."""

    text: str = ""
    stacking: bool = False
    separate: bool = False
    """Whether each application is borne on its own, with its own stacks and timer."""
    helpful: bool = False
    conceals: bool = False
    """Whether players cannot see an NPC that bears it."""
    feigns: bool = False
    """Whether players take an NPC that bears it to be down."""
    rules: tuple[Rule, ...] = ()
    expiry: Expiry = Expiry.NEVER

    kind_name = "condition"


class Status(Value, frozen=True):
    """A condition or a tag, as one creature bears it."""

    name: str
    condition: Id | None = None
    stacks: int = 1
    timer: Timer | None = None
    source: Id | None = None
    felt: bool = False
    """Whether its bearer has begun a turn since it was last applied."""
    age: int = 0
    """Round ends since it was last applied."""
    type: str = ""
    serial: Id = ""
    """Tells apart the applications of a condition that is `separate`, or a mark's givers."""
    rules: tuple[Rule, ...] = ()
    """Its own, besides those of its condition."""
    numbers: Mapping[str, int] = {}
    zone: Id | None = None
    """The zone that it is borne for standing in or, if it has a `serial`, whose time it counts."""
    nature: Nature | None = None
    """Of a tag."""
    spent: int = 0
    """The rounds that a harmful one's timer has lost."""
    untimed: int = 0
    """How many of its stacks were given with no timer, and so outlast it."""
    overtime: int = 0
    """How many more times it stays when it would wear off by itself."""
    facts: tuple[str, ...] = ()
    """Those of the entry that it came from, such as that it is a curse."""
    tally: bool = False
    """Whether it only keeps count for rules, and so is neither shown nor logged."""

    @property
    def key(self) -> str:
        return f"{status_key(self)}#{self.serial}" if self.serial else status_key(self)

    def is_known_to(self, id: Id) -> bool:
        """A mark that is kept apart means nothing to the rules of anyone but its giver."""
        return self.serial != self.source or self.source == id

    def __str__(self) -> str:
        return _stacked(self)


def status_key(status: Status | GiveCondition) -> str:
    """What a creature can bear only once."""
    return status.condition or f"tag:{status.name.casefold()}"


def _stacked(status: Status | GiveCondition) -> str:
    return status.name if status.stacks == 1 else f"{status.name} {status.stacks}"
