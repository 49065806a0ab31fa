"""What spells and maneuvers leave on a creature, in the shared vocabulary."""

from msgspec.structs import replace

from narrator_desk.model.effects import Condition, Effect, Expiry, Modify
from narrator_desk.rules.simple_attack.enums import Stat
from narrator_desk.rules.statuses import Conditions

PENALTY, FEAR, GRAPPLED, GRAPPLING = "penalty", "fear", "grappled", "grappling"
KNOCKED_OUT, PRONE, STUNNED, ASLEEP, HELD = "knocked out", "prone", "stunned", "asleep", "held"
SEALED, ENTOMBED, CONTROLLED, GOADED = "sealed", "entombed", "controlled", "goaded"
SHAKEN, SWAYED, CURSED, ANCHORED = "shaken", "swayed", "cursed", "anchored"
SOUL_DENIED, SIPHONED, DRAINED = "soul denied", "siphoned", "drained"
LINGERING, SHROUDED, MENDING, SLOW_HEAL = "lingering harm", "shrouded", "mending", "slow heal"
ENERGY_SWORD, RESISTANT, SHIELDED = "energy sword", "resistant", "shielded"
TRUE_STRIKE, TUMBLING, INVISIBLE, FLYING = "true strike", "tumbling", "invisible", "flying"
TRUE_SIGHT, TRANSFORMED, FEIGNING = "true sight", "transformed", "feigning death"

GRABBED, TRIPPED, GUARDED_SHROUD = "grabbed", "tripped", "guarded shroud"

PENALTIES = (PENALTY, FEAR, GRAPPLED, GRABBED, TRIPPED)
ESCAPABLE = (GRAPPLED, GRABBED, TRIPPED)
UNHINDERED = "unhindered"
"""The type of a puppet's status, which has no penalty."""
HARMFUL_AMOUNTS = (*PENALTIES, LINGERING, SWAYED)
"""Those whose stacks a resistance reduces."""
ELEMENTAL = (LINGERING, SHROUDED, GUARDED_SHROUD, ENERGY_SWORD, RESISTANT)
USED_UP = (ENERGY_SWORD, RESISTANT, SIPHONED, DRAINED)
"""Those that work only once when they have no timer."""

_WORSE = Modify(Stat.PENALTY, 1, per_stack=True)
_EXPOSED = Modify(Stat.EXPOSURE, 1)
_HELPLESS = Modify(Stat.HELPLESS, 1)
_ONCE = " Without a timer it works once."


def _state(
    id: str, text: str, *effects: Effect, helpful: bool = False, expiry: Expiry = Expiry.NEVER
) -> Condition:
    name = id.capitalize()
    return Condition(id=id, name=name, text=text, helpful=helpful, effects=effects, expiry=expiry)


def _amount(
    id: str, text: str, *effects: Effect, helpful: bool = False, separate: bool = True
) -> Condition:
    return replace(_state(id, text, *effects, helpful=helpful), stacking=True, separate=separate)


# fmt: off
CONDITIONS = Conditions((
    _amount(PENALTY, "Comes off its rolls and crit dice. Penalties add up to −4.", _WORSE),
    _amount(FEAR, "A penalty that courage can lift. It flees if outmatched.", _WORSE),
    _amount(GRAPPLED, "A penalty that grows with each hit. A skill roll escapes.", _WORSE),
    _amount(GRABBED, "A penalty that a skill roll escapes.", _WORSE),
    _amount(TRIPPED, "A penalty that a skill roll ends.", _WORSE),
    _state(GRAPPLING, "−1 while it keeps its hold.", _WORSE),
    _state(KNOCKED_OUT, "Out until its time is up, or it is woken or healed.", _HELPLESS, _EXPOSED),
    _state(PRONE, "Attacks on it are advantageous.", _EXPOSED),
    _state(STUNNED, "Cannot act.", _HELPLESS, _EXPOSED),
    _state(ASLEEP, "Cannot act. Wakes when harmed.", _HELPLESS, _EXPOSED,
           expiry=Expiry.STACK_WHEN_HURT),
    _state(HELD, "Cannot move."),
    Condition(id=SEALED, name="Sealed", text="Cannot use the ability or limb that was sealed.",
              separate=True),
    _state(ENTOMBED, "Trapped in crystal.", _HELPLESS),
    _state(CONTROLLED, "Does as its controller says."),
    _state(GOADED, "Attacks only whoever goaded it."),
    _state(SHAKEN, "Keeps away from whoever scared it."),
    _amount(SWAYED, "Damage that passes. At 0 hp some foes change sides.",
            Modify(Stat.HP, -1, per_stack=True)),
    _state(CURSED, "Its luck is deadly, as the narrator sees fit."),
    _state(ANCHORED, "Movement and teleport magic fail for it."),
    _state(SOUL_DENIED, "Cannot return from death."),
    _state(SIPHONED, "Half of its healing goes to the caster." + _ONCE),
    _state(DRAINED, "All of its healing goes to the caster." + _ONCE),
    _amount(LINGERING, "Takes this much damage as each of its turns starts."),
    _amount(SHROUDED, "Takes this many d6 as each of its turns starts. They explode."),
    _amount(GUARDED_SHROUD, "Takes this many d6 as each of its turns starts. They cannot crit."),
    _amount(MENDING, "Heals this much as each of its turns starts.", helpful=True),
    _amount(SLOW_HEAL, "Heals this many d6 as each of its turns starts. They explode.",
            helpful=True),
    _amount(ENERGY_SWORD, "Wields a weapon of this much damage." + _ONCE, helpful=True),
    _amount(RESISTANT, "Takes this much less from one element." + _ONCE, helpful=True),
    _amount(SHIELDED, "Mental damage and penalties are this much less.", helpful=True),
    _amount(TRUE_STRIKE, "Each use cancels a Defense for one attack.", helpful=True,
            separate=False),
    _state(TUMBLING, "Has a Defense against attacks that it sees coming.", helpful=True),
    Condition(id=INVISIBLE, name="Invisible", text="Unseen until it attacks.", helpful=True,
              conceals=True, expiry=Expiry.AFTER_ATTACK),
    _state(FLYING, "Can fly.", helpful=True),
    _state(TRUE_SIGHT, "Sees what is invisible.", helpful=True),
    _state(TRANSFORMED, "Has one ability of another creature.", helpful=True),
    Condition(id=FEIGNING, name="Feigning death", text="Onlookers believe it is out.",
              helpful=True, feigns=True, expiry=Expiry.AFTER_ATTACK),
))
# fmt: on
