"""What is not offered, since it could never make a difference where it would stand."""

from narrator_desk.campaign.rule_writing.place import BETWEEN_FIGHTS, FALLS, Place
from narrator_desk.model.rule_language import moments
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Ending, Span, Who
from narrator_desk.rules.engine.when import TESTS

_NEVER_AT = {
    "active": {*moments.CLOCK, *BETWEEN_FIGHTS, Moment.FIGHT_STARTS},
    "fighting": {*BETWEEN_FIGHTS},
    "near enemy": {*BETWEEN_FIGHTS},
    "me": moments.ATTACK | moments.MOTION | {Moment.ALWAYS},
}
_NEVER_OF_THE_TARGET_AT = {
    "full health": {*FALLS, Moment.HITS, Moment.IS_HIT, Moment.DEALS_DAMAGE, Moment.TAKES_DAMAGE},
    "half health": {Moment.SLEEPS},
    "down": {*moments.DAMAGE_ON_ITS_WAY, Moment.WOULD_DROP, Moment.HEALS, Moment.IS_HEALED},
}
"""Of whoever undergoes what is happening."""


def is_pointless_test(place: Place, key: str, who: Who = Who.SELF) -> bool:
    if place.moment in _NEVER_AT.get(key, ()):
        return True
    if place.moment in _NEVER_OF_THE_TARGET_AT.get(key, ()) and _undergoes_it(place, who):
        return True
    of_me, holder = who is Who.SELF, place.holder
    return {
        "down": of_me and place.moment is not Moment.ALWAYS,
        "gave this": who is Who.GIVER,
        "using this": not (holder.wielded or holder.usable),
    }.get(key) or (of_me and key in TESTS and TESTS[key].of_others)


def is_never_so(place: Place, key: str) -> bool:
    """Nobody rests in a fight."""
    return place.moment in BETWEEN_FIGHTS and place.moment in _NEVER_AT.get(key, ())


def is_pointless_name(place: Place, name: str) -> bool:
    """Whoever has dropped has no Health."""
    whose, _, own = name.rpartition(".")
    dropped = place.moment in (Moment.DROPS, Moment.DEFEATS)
    return dropped and own == "health" and _undergoes_it(place, Who(whose or Who.SELF))


def is_pointless_step(place: Place, step: r.Step) -> bool:
    """A roll that is settled one way cannot be more so, and a sleeper is whole and at peace."""
    if isinstance(step, r.Change) and place.moment in moments.REROLLABLE:
        return str(step.amount).startswith("-") == (place.moment is Moment.WOULD_FAIL)
    return place.moment is Moment.SLEEPS and isinstance(step, r.Heal | r.Attack)


def is_pointless_duration(place: Place, lasts: Ending | Span) -> bool:
    """Timers are cleared away with the fight."""
    return place.moment is Moment.FIGHT_ENDS and lasts not in (Ending.REST, Ending.SLEEP)


def _undergoes_it(place: Place, who: Who) -> bool:
    return place.words.one(who) == place.words.one(Who.TARGET)
