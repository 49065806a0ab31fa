"""Time between fights: what wears off, rest and sleep, and the Fatigue of going without."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.calendar import HOUR, MINUTE
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Adjustment, Healing, Moment
from narrator_desk.model.events import Did, who
from narrator_desk.model.figures import counted
from narrator_desk.rules import statuses, timers
from narrator_desk.rules.downtime import Pursuit
from narrator_desk.rules.mythlight import checks, counters, figures, outcomes
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.words import CHALLENGE_SCORES, Counter, Feat
from narrator_desk.rules.system import HouseRule

SCENE_LENGTH = HouseRule("scene length", "Seconds that a scene moves the clock", 0, 0, 600)
TIME_UNITS = {"scene": 1, "minute": 10, "hour": 600, "day": 14_400}
_SCENE = MINUTE // TIME_UNITS["minute"]


def round_length(documents: Documents) -> int:
    return SCENE_LENGTH.of(documents)


def pursuits() -> dict[str, Pursuit]:
    return {}


def elapse(draft: Draft, id: Id, start: int, end: int) -> None:
    def play_scene() -> None:
        creature = figures.of(draft, id)
        sources = [] if figures.is_out(draft, creature) else CONDITIONS.sources(draft, creature)
        for moment in Moment:
            for cause, outcome in statuses.ticks(sources, moment):
                outcomes.apply(draft, id, outcome, cause=cause)

    timers.rounds_pass(draft, CONDITIONS, id, end // _SCENE - start // _SCENE, play_scene)


def rest(draft: Draft, id: Id, length: int) -> None:
    creature = figures.of(draft, id)
    if length >= 10 * MINUTE and creature.wounds and not creature.dead:
        healing = Healing(getattr(creature, "level", 1) * min(max(length // HOUR, 1), 4))
        outcomes.apply(draft, id, healing, cause="rest")


def sleep(draft: Draft, id: Id, length: int) -> bool:
    creature = figures.of(draft, id)
    if creature.dead or length < 6 * HOUR:
        rest(draft, id, length)
        return False
    draft.put(replace(creature, wounds=0, fatigue=max(creature.fatigue - 1, 0)))
    return True


def rise(draft: Draft, sleepers: Sequence[Id]) -> None:
    """Waking brings no choices."""


def stay_awake(draft: Draft, id: Id, days: int) -> None:
    creature = figures.of(draft, id)
    if creature.dead:
        return
    draft.tell(Did(who(creature), f"has gone {counted(days, 'more day')} without sleep"))
    if fatigue := draft.ask.amount(f"Fatigue for {creature.name}", 0):
        counters.adjust(draft, id, Adjustment(Counter.FATIGUE, fatigue))


def idle(draft: Draft, id: Id, before: int, after: int) -> None:
    """Nothing is forgotten."""


def followers(documents: Documents, id: Id) -> Sequence[Id]:
    return ()


def passes(draft: Draft, id: Id) -> bool:
    feat = draft.ask.pick("Feat", tuple(Feat), Feat.SCHOLARSHIP)
    tier = draft.ask.pick("Difficulty", tuple(CHALLENGE_SCORES), "Standard")
    return all(checks.check(draft, [id], feat, CHALLENGE_SCORES[tier]))
