"""What time does to one creature, round by round, in a fight or out of one."""

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, Healing, Moment, Status
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Answers
from narrator_desk.rules import statuses
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.documents import Character, Combatant
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.rolling import rolls

ROLL_RECURRING = "linger"
RECURRING = (c.LINGERING, c.MENDING, c.SHROUDED, c.GUARDED_SHROUD, c.SLOW_HEAL)


def tick(draft: Draft, id: Id, moment: Moment) -> None:
    creature = draft.get(id, Combatant)
    if not figures.is_gone(draft, creature):
        for cause, outcome in statuses.ticks(c.CONDITIONS.sources(draft, creature), moment):
            outcomes.apply(draft, id, outcome, why=cause)


def is_due_to_wake(documents: Documents, creature: Combatant) -> bool:
    if not isinstance(creature, Character) or creature.dead:
        return False
    held_down = figures.statuses_of(creature, c.KNOCKED_OUT, c.SWAYED)
    return not held_down and figures.is_down(documents, creature)


def roll_recurring(draft: Draft, id: Id) -> None:
    """Roll one round of a Shroud or a Slow Heal."""
    heals = draft.ask.whether("heals", "Heals")
    options = system_of(draft).damage_type_options(draft, "None")
    element = "" if heals else draft.ask.choose("element", "Element", options)
    dice = draft.ask.amount("dice", "Dice", 1, 1, 20)
    _roll_round(draft, id, heals, element, dice, draft.ask.whether("crits", "Can crit", True))


def apply_recurring(draft: Draft, id: Id, wait: bool) -> None:
    """Damage and healing by the round. In a fight, the narrator rolls those that need dice."""
    for status in figures.statuses_of(draft.get(id, Combatant), *RECURRING):
        creature, heals = draft.get(id, Combatant), status.condition in (c.MENDING, c.SLOW_HEAL)
        crits = status.condition != c.GUARDED_SHROUD
        if figures.is_gone(draft, creature):
            return
        if status.condition in (c.LINGERING, c.MENDING):
            outcome = Healing(status.stacks) if heals else Damage(status.stacks, status.type)
            outcomes.apply(draft, id, outcome, status.source, status.name)
        elif wait:
            text = f"{status.name} on {creature.name}: roll {status.stacks}d6"
            answers: dict[str, bool | int | str] = {"heals": heals, "element": status.type}
            answers |= {"dice": status.stacks, "crits": crits}
            action_economy.remind(draft, Reminder(text, id, ROLL_RECURRING, (), answers))
        else:
            _roll_round(draft, id, heals, status.type, status.stacks, crits)


class _Rounds(Struct, frozen=True):
    """Dice that are rolled in each of some rounds, less a ward each time."""

    count: int
    dice: int
    explode: bool
    ward: int

    def roll(self, ask: Answers) -> Term:
        rolled = (
            rolls.bonus_dice(ask, "faces", "", self.dice, self.explode) for _ in range(self.count)
        )
        return Term("rounds", "rounds", sum(max(sum(faces) - self.ward, 0) for faces in rolled))

    def parts(self) -> list["_Rounds"]:
        return [replace(self, count=1)] * self.count


def damage_to_come(draft: Draft, id: Id, status: Status) -> int:
    """All that a status will deal in its first minute, for the odds."""
    bearer = draft.get(id, Combatant)
    harms = status.condition in (c.LINGERING, c.SHROUDED, c.GUARDED_SHROUD)
    if not harms or status.type in bearer.healed_by:
        return 0
    wards = figures.statuses_of(bearer, c.RESISTANT) if status.type else []
    ward = max((each.stacks for each in wards if each.type in ("", status.type)), default=0)
    rounds = min(status.timer.count if status.timer else 10, 10)
    if status.condition == c.LINGERING:
        return rounds * max(status.stacks - ward, 0)
    dice = _Rounds(rounds, status.stacks, status.condition == c.SHROUDED, ward)
    return draft.ask.best([dice])[0].amount


def _roll_round(draft: Draft, id: Id, heals: bool, element: str, dice: int, crits: bool) -> None:
    faces = rolls.bonus_dice(draft.ask, "faces", "This round’s dice", dice, explode=crits)
    amount, mends = sum(faces), heals and not draft.get(id, Combatant).undead
    if crits and 6 in faces and not mends:
        outcomes.break_ritual(draft, id)
    outcomes.apply(draft, id, Healing(amount) if mends else Damage(amount, element))
