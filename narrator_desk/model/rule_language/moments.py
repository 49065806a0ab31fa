"""The moments at which a rule can act."""

from narrator_desk.model.labelled_enum import Labelled


class Moment(Labelled):
    """Each label follows the name of its subject: `Odo is hit`."""

    ALWAYS = "always", "always"
    USED = "used", "uses it"
    FIGHT_STARTS = "fight starts", "starts a fight"
    FIGHT_ENDS = "fight ends", "ends a fight"
    ROUND_STARTS = "round starts", "starts a round"
    ROUND_ENDS = "round ends", "ends a round"
    TURN_STARTS = "turn starts", "starts a turn"
    TURN_ENDS = "turn ends", "ends a turn"
    HOUR_PASSES = "hour passes", "spends an hour"
    RESTS = "rests", "rests"
    SLEEPS = "sleeps", "sleeps"
    ATTACKS = "attacks", "aims an attack"
    IS_ATTACKED = "is attacked", "is attacked"
    WOULD_BE_HIT = "would be hit", "would be hit"
    WOULD_TAKE_CRITICAL = "would take critical", "would take a critical hit"
    HITS = "hits", "hits"
    IS_HIT = "is hit", "is hit"
    MISSES = "misses", "misses"
    IS_MISSED = "is missed", "is missed"
    WOULD_FAIL = "would fail", "would fail a roll"
    WOULD_PASS = "would pass", "would pass a roll"
    FAILS = "fails", "fails a roll"
    PASSES = "passes", "passes a roll"
    WOULD_DEAL_DAMAGE = "would deal damage", "would deal damage"
    WOULD_TAKE_DAMAGE = "would take damage", "would take damage"
    DEALS_DAMAGE = "deals damage", "deals damage"
    TAKES_DAMAGE = "takes damage", "takes damage"
    LOSES_HEALTH = "loses health", "loses Health"
    """To damage, or as a price."""
    WOULD_HEAL = "would heal", "would heal someone"
    WOULD_BE_HEALED = "would be healed", "would be healed"
    HEALS = "heals", "heals someone"
    IS_HEALED = "is healed", "is healed"
    WOULD_DROP = "would drop", "would drop"
    DEFEATS = "defeats", "drops someone"
    DROPS = "drops", "drops"
    WOULD_GAIN_CONDITION = "would gain condition", "would gain a condition"
    GIVES_CONDITION = "gives condition", "gives a condition"
    GAINS_CONDITION = "gains condition", "gains a condition"
    WOULD_LOSE_CONDITION = "would lose condition", "would shake off a condition"
    """By the condition's own wearing off."""
    RUNS_OUT = "runs out", "comes to the end of this"
    """Only for the granted rules whose own time is up."""
    WOULD_GAIN_COUNTER = "would gain counter", "would gain points"
    GAINS_COUNTER = "gains counter", "gains points"
    SPENDS_COUNTER = "spends counter", "spends points"
    WOULD_SPEND_USE = "would spend use", "would spend a use"
    CASTS = "casts", "casts a spell"
    HAS_CAST = "has cast", "has cast a spell"
    STOPS_SPELL = "stops spell", "stops a spell"
    HAS_USED = "has used", "has used a spell, a trait or an item"
    HAS_TARGETED = "has targeted", "has targeted someone"
    ANSWERS = "answers", "reacts to someone"
    """With a rule that was offered. Its facts are those of the entry that has the rule."""
    PROTECTS = "protects", "spares someone damage"
    WOULD_BE_MOVED = "would be moved", "would be moved by force"
    DASHES = "dashes", "dashes"
    DASHES_INTO = "dashes into", "dashes into someone"
    DASHES_THROUGH = "dashes through", "dashes through someone"
    RELOADS = "reloads", "reloads"
    MOVES = "moves", "moves"
    APPROACHES = "approaches", "comes next to someone"
    IS_APPROACHED = "is approached", "is approached"
    LAYS_TRAP = "lays trap", "lays a trap"
    TRANSFORMS = "transforms", "transforms"
    REVERTS = "reverts", "changes back"
    WOULD_PAY_MANA = "would pay mana", "would pay Mana"
    WOULD_PAY_HEALTH = "would pay health", "would pay Health"
    WOULD_SPEND_ACTION = "would spend action", "would spend an Action"
    ENTERS_ZONE = "enters zone", "enters a zone"
    CROSSES_ZONE = "crosses zone", "moves within the zone"


PASSIVE = frozenset(
    {
        *(Moment.IS_ATTACKED, Moment.WOULD_BE_HIT, Moment.IS_HIT, Moment.IS_MISSED),
        *(Moment.WOULD_TAKE_DAMAGE, Moment.TAKES_DAMAGE, Moment.WOULD_BE_HEALED, Moment.IS_HEALED),
        *(Moment.WOULD_DROP, Moment.DROPS, Moment.GAINS_CONDITION, Moment.WOULD_TAKE_CRITICAL),
        *(Moment.WOULD_GAIN_CONDITION, Moment.WOULD_BE_MOVED, Moment.IS_APPROACHED),
        *(Moment.WOULD_LOSE_CONDITION, Moment.LOSES_HEALTH),
        *(Moment.WOULD_GAIN_COUNTER, Moment.GAINS_COUNTER, Moment.SPENDS_COUNTER),
    }
)
"""Those whose subject is the target of what happens. The subject of any other is its source."""

ATTACK = frozenset(
    {
        *(Moment.ATTACKS, Moment.IS_ATTACKED, Moment.WOULD_BE_HIT, Moment.WOULD_TAKE_CRITICAL),
        *(Moment.HITS, Moment.IS_HIT, Moment.MISSES, Moment.IS_MISSED),
    }
)
ROLL = frozenset({Moment.WOULD_FAIL, Moment.WOULD_PASS, Moment.FAILS, Moment.PASSES})
"""Of checks and attacks alike."""
DAMAGE_ON_ITS_WAY = frozenset({Moment.WOULD_DEAL_DAMAGE, Moment.WOULD_TAKE_DAMAGE})
DAMAGE = DAMAGE_ON_ITS_WAY | {
    *(Moment.DEALS_DAMAGE, Moment.TAKES_DAMAGE, Moment.WOULD_DROP, Moment.DEFEATS, Moment.DROPS)
}
HEALING = frozenset({Moment.WOULD_HEAL, Moment.WOULD_BE_HEALED, Moment.HEALS, Moment.IS_HEALED})
CONDITION_GAINED = frozenset({Moment.GIVES_CONDITION, Moment.GAINS_CONDITION})
CONDITION = CONDITION_GAINED | {Moment.WOULD_GAIN_CONDITION, Moment.WOULD_LOSE_CONDITION}
COUNTER = frozenset({Moment.WOULD_GAIN_COUNTER, Moment.GAINS_COUNTER, Moment.SPENDS_COUNTER})
CASTING = frozenset({Moment.CASTS, Moment.HAS_CAST, Moment.STOPS_SPELL})
MOTION = frozenset({Moment.WOULD_BE_MOVED, Moment.DASHES})
MEETING = frozenset(
    {Moment.DASHES_INTO, Moment.DASHES_THROUGH, Moment.APPROACHES, Moment.IS_APPROACHED}
)
TWO_SIDED = (
    MEETING
    | {Moment.ANSWERS, Moment.PROTECTS, Moment.HAS_TARGETED}
    | ATTACK
    | DAMAGE
    | HEALING
    | CONDITION
    | COUNTER
    | CASTING
    | MOTION
)
"""Those that can have both a source and a target."""
CLOCK = frozenset({Moment.ROUND_STARTS, Moment.ROUND_ENDS, Moment.TURN_STARTS, Moment.TURN_ENDS})

REROLLABLE = frozenset({Moment.WOULD_BE_HIT, Moment.WOULD_FAIL, Moment.WOULD_PASS})
ROLL_ON_ITS_WAY = REROLLABLE | {Moment.ATTACKS, Moment.IS_ATTACKED}
CHANGEABLE = (
    ROLL_ON_ITS_WAY
    | DAMAGE_ON_ITS_WAY
    | {
        *(Moment.WOULD_HEAL, Moment.WOULD_BE_HEALED, Moment.WOULD_DROP),
        *(Moment.WOULD_PAY_MANA, Moment.WOULD_PAY_HEALTH),
        *(Moment.WOULD_GAIN_CONDITION, Moment.WOULD_GAIN_COUNTER, Moment.WOULD_BE_MOVED),
    }
)
"""What changes is the roll, the damage, or whatever `ON_ITS_WAY` names."""
CANCELLABLE = (CHANGEABLE - {Moment.ATTACKS, Moment.IS_ATTACKED}) | {
    Moment.CASTS,
    Moment.WOULD_SPEND_USE,
    Moment.WOULD_SPEND_ACTION,
    Moment.WOULD_LOSE_CONDITION,
    Moment.WOULD_TAKE_CRITICAL,
}
"""A hit becomes a miss, a critical a plain hit, a failure a success, and a drop leaves 1 Health."""
REDIRECTABLE = frozenset(
    {Moment.WOULD_GAIN_COUNTER, Moment.WOULD_TAKE_DAMAGE, Moment.WOULD_BE_HEALED}
)

ON_ITS_WAY = {
    **dict.fromkeys(ROLL_ON_ITS_WAY, "the roll"),
    **dict.fromkeys(HEALING, "the healing"),
    **dict.fromkeys(CONDITION, "the number of stacks"),
    **dict.fromkeys(COUNTER, "the amount"),
    Moment.WOULD_PAY_MANA: "the cost",
    Moment.WOULD_PAY_HEALTH: "the cost",
    **dict.fromkeys((*MOTION, Moment.MOVES, Moment.CROSSES_ZONE), "the distance"),
}
"""What the `amount` of a happening is, where it is not the damage."""
WHEN_CANCELLED = {
    **dict.fromkeys(DAMAGE_ON_ITS_WAY, "the damage is stopped"),
    **dict.fromkeys(HEALING, "the healing is stopped"),
    Moment.WOULD_BE_HIT: "the attack misses",
    Moment.WOULD_TAKE_CRITICAL: "it is a plain hit",
    Moment.WOULD_FAIL: "the roll succeeds",
    Moment.WOULD_PASS: "the roll fails",
    Moment.WOULD_PAY_MANA: "the cost is met",
    Moment.WOULD_PAY_HEALTH: "the cost is met",
    Moment.WOULD_SPEND_ACTION: "it takes no Action",
    Moment.WOULD_DROP: "1 Health is left",
    Moment.WOULD_GAIN_CONDITION: "the condition is warded off",
    Moment.WOULD_LOSE_CONDITION: "the condition stays",
    Moment.WOULD_GAIN_COUNTER: "nothing is gained",
    Moment.WOULD_SPEND_USE: "no use is spent",
    Moment.WOULD_BE_MOVED: "the move is stopped",
    Moment.CASTS: "the spell is stopped",
}
