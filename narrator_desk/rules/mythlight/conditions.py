"""The 25 conditions, as data in the shared vocabulary."""

from msgspec.structs import replace

from narrator_desk.model.effects import (
    Condition,
    Damage,
    Effect,
    Expiry,
    Healing,
    Modify,
    Moment,
    Prevent,
    Tick,
)
from narrator_desk.model.figures import Operation
from narrator_desk.rules.mythlight.enums import DamageType, Feat, Stat
from narrator_desk.rules.statuses import Conditions

# Those that other rules mention.
POISON, PRONE, RESTRAINED, BLINDED = "poison", "prone", "restrained", "blinded"
TAUNT, MADNESS, FEARED, FLYING = "taunt", "madness", "feared", "flying"


def _harmful(
    id: str, text: str, expiry: Expiry, *effects: Effect, stacks: bool = False
) -> Condition:
    name = id.capitalize()
    return Condition(id=id, name=name, text=text, stacking=stacks, effects=effects, expiry=expiry)


def _helpful(
    id: str, text: str, expiry: Expiry, *effects: Effect, stacks: bool = False
) -> Condition:
    return replace(_harmful(id, text, expiry, *effects, stacks=stacks), helpful=True)


def _per_stack(stat: Stat, amount: int) -> Modify:
    return Modify(stat, amount, per_stack=True)


_STILL = Modify(Stat.MOVEMENT, 0, Operation.SET)
_EXPOSED = Modify(Stat.EXPOSURE, 1)

# fmt: off
CONDITIONS = Conditions((
    _harmful("poison", "1 Poison damage as each scene ends, then one stack fewer.",
        Expiry.STACK_EACH_ROUND,
        Tick(Moment.ROUND_END, Damage(1, DamageType.POISON, residual=True)), stacks=True),
    _harmful("bleed", "Each healing is 1 less per stack. Loses a stack each scene.",
        Expiry.STACK_EACH_ROUND, _per_stack(Stat.HEALING, -1), stacks=True),
    _harmful("slow", "−1 Movement per stack, and no Reactions, to the end of the next scene.",
        Expiry.NEXT_ROUND, _per_stack(Stat.MOVEMENT, -1), Modify(Stat.REACTIONS, 0, Operation.SET),
        stacks=True),
    _harmful("stunned", "Each stack takes away one Action. With none left, the turn is skipped.",
        Expiry.STACK_PER_ACTION, _per_stack(Stat.ACTIONS, -1), stacks=True),
    _harmful("prone", "No Movement, and attackers have Advantage. Standing takes half a Move.",
        Expiry.NEVER, _STILL, _EXPOSED),
    _harmful("restrained", "No Movement, and attackers have Advantage. Escape with a Might check.",
        Expiry.NEVER, _STILL, _EXPOSED),
    _harmful("exhausted", "A level of Fatigue per stack, never fatal. Loses a stack each scene.",
        Expiry.STACK_EACH_ROUND, _per_stack(Stat.FATIGUE, 1), stacks=True),
    _harmful("weakened", "Deals 1 less damage per stack, to the end of the next scene.",
        Expiry.NEXT_ROUND, _per_stack(Stat.DAMAGE, -1), stacks=True),
    _harmful("blinded", "Attacks with Disadvantage, and attackers have Advantage.",
        Expiry.NEVER, Modify(Stat.ATTACK_ADVANTAGE, -1), _EXPOSED),
    _harmful("taunt", "Its next attack must be at whoever taunted it.", Expiry.AFTER_ATTACK),
    _harmful("burn", "1 Fire damage as its turn starts. Goes out when that scene ends.",
        Expiry.END_OF_ROUND, Tick(Moment.TURN_START, Damage(1, DamageType.FIRE))),
    _harmful("chilled", "Half Movement, until a scene ends after its turn.",
        Expiry.END_OF_ROUND, Modify(Stat.MOVEMENT, operation=Operation.HALVE)),
    _harmful("compromised", "−1 Armor per stack; at 0 every attack hits. Loses a stack each scene.",
        Expiry.STACK_EACH_ROUND, _per_stack(Stat.ARMOR, -1), stacks=True),
    _harmful("madness", "Every spell costs 1d6 Mana instead of its own cost.", Expiry.NEVER),
    _harmful("charmed", "Obeys its charmer, short of harming itself, until a scene ends after its "
        "turn.", Expiry.END_OF_ROUND),
    _harmful("intoxicated", "−2 Finesse and −2 Scholarship.",
        Expiry.NEVER, Modify(Feat.FINESSE, -2), Modify(Feat.SCHOLARSHIP, -2)),
    _harmful("stoned", "−2 Reflex and −2 Insight.",
        Expiry.NEVER, Modify(Feat.REFLEX, -2), Modify(Feat.INSIGHT, -2)),
    _harmful("feared", "Spends a Move each turn getting away from what frightened it.",
        Expiry.NEVER),
    _helpful("mantra", "As its turn starts, heals 1, and 1 more per 4 stacks, then loses a stack.",
        Expiry.STACK_EACH_TURN, Tick(Moment.TURN_START, Healing(1), grows_every=4), stacks=True),
    _helpful("courage", "+1 per stack against fear and intimidation. Each such check uses a stack.",
        Expiry.STACK_WHEN_RESISTING, _per_stack(Stat.COURAGE, 1), stacks=True),
    _helpful("haste", "One more Action per stack, until a scene ends after its turn.",
        Expiry.END_OF_ROUND, _per_stack(Stat.ACTIONS, 1), stacks=True),
    _helpful("speed", "+1 Movement per stack, and a second Reaction, to the end of the next scene.",
        Expiry.NEXT_ROUND, _per_stack(Stat.MOVEMENT, 1), Modify(Stat.REACTIONS, 1), stacks=True),
    _helpful("bolstered", "+1 Armor per stack. Loses a stack whenever it takes damage.",
        Expiry.STACK_WHEN_HURT, _per_stack(Stat.ARMOR, 1), stacks=True),
    _helpful("peace", "Cannot be taunted.", Expiry.NEVER, Prevent(TAUNT)),
    _helpful("flying", "Moves in any direction, above floor hazards.", Expiry.NEVER),
))
# fmt: on


def immunity_label(key: str) -> str:
    """Of a Weakness, a Resistance or an Immunity, which may be to a condition."""
    rule = CONDITIONS.built_in.get(key)
    return rule.name if rule else DamageType.label_of(key)
