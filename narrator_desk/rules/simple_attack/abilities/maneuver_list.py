"""Every listed Grapple Art and Magic Trick, and the moves that anyone can try."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack.abilities.power_types import WEAPON, Maneuver, Power, Step
from narrator_desk.rules.simple_attack.documents import Training
from narrator_desk.rules.simple_attack.enums import (
    Aim,
    Discipline,
    Element,
    Period,
    Perk,
    School,
    Verb,
    When,
)

RESOURCES, _REASON = "With resources", "With a reason"

_WEAPON_HIT = Step(Verb.DAMAGE, WEAPON)
_PLAIN_HIT = replace(_WEAPON_HIT, when=When.PLAIN)
_HOLD = (Step(Verb.INFLICT, "1", c.GRAPPLED), Step(Verb.INFLICT, "1", c.GRAPPLING, on_user=True))


def _on_crit(condition: str, lasts: str = "", amount: str = "1", needs: str = "") -> Step:
    return Step(Verb.INFLICT, amount, condition, lasts, When.CRIT, needs)


def _for_a_minute(condition: str) -> tuple[Step, Step]:
    plain = Step(Verb.INFLICT, "1", condition, "1 minute", When.PLAIN)
    return plain, _on_crit(condition, "1+1d6! minutes")


def _passive(name: str, text: str, uses: str = "") -> Maneuver:
    return Maneuver(name=name, text=text, aim=Aim.PASSIVE, uses=uses)


def _perk(perk: Perk, text: str, uses: str = "") -> dict[str, Maneuver]:
    return {perk: _passive(perk.label, text, uses)}


def _arts(tier: int, arts: dict[str, Maneuver]) -> dict[str, Maneuver]:
    return {key: replace(art, discipline=Discipline.ART, tier=tier) for key, art in arts.items()}


ATTACK = Power(name="Attack", aim=Aim.STRIKE, steps=(_WEAPON_HIT,))
GRAB, TRIP = (
    Power(name=name, aim=Aim.ROLL, touch=True, steps=(_on_crit(condition, "1 round"),))
    for name, condition in (("Grab", c.GRABBED), ("Trip", c.TRIPPED))
)
_SPEED = Maneuver(name="Extreme Speed", text="Three times the speed for a round with no attack.")

# fmt: off
ARTS = {
    **_arts(1, {
        "expert trip": Maneuver(name="Expert Trip", text="An attack that sweeps the legs.",
            aim=Aim.STRIKE, steps=(_WEAPON_HIT, _on_crit(c.PRONE), _on_crit(c.PENALTY, "1 round"))),
        "speed art": _SPEED,
        "reposition": Maneuver(name="Reposition",
            text="A throw that moves a foe and does no harm.", aim=Aim.STRIKE,
            steps=(Step(Verb.MOVE, "5"), _on_crit(c.PRONE))),
        "wind jump": Maneuver(name="Wind Jump",
            text="A short, straight flight from one footing to the next."),
    }),
    **_arts(2, {
        "chi blast": Maneuver(name="Chi Blast",
            text="A bolt of life force that takes the whole turn.", aim=Aim.ROLL, range="2", hp=1,
            steps=(Step(Verb.DAMAGE, "[odd]"),)),
        "focus": Maneuver(name="Focus", text="An hour’s stillness mends the body.",
            uses="[tier-1]", hours="1", steps=(Step(Verb.HEAL, "[tier]d6"),)),
        "grapple": Maneuver(name="Grapple", text="A hold that tightens with each hit.",
            aim=Aim.STRIKE, targets="1", steps=_HOLD),
        "target limb": Maneuver(name="Target Limb",
            text="A numbing blow, whose damage counts as rounds.", aim=Aim.STRIKE,
            steps=(Step(Verb.HOBBLE, WEAPON),)),
    }),
    **_arts(3, {
        "chi flight": Maneuver(name="Chi Flight", text="Life force bears the body up.", hp=1,
            travel=True,
            steps=(Step(Verb.INFLICT, "1", c.FLYING, "[tier-1]"),)),
        **_perk(Perk.EVASION, "Resists physical area effects by [tier]."),
        "sleeper hold": Maneuver(name="Sleeper Hold", text="A Grapple that chokes.",
            aim=Aim.STRIKE, targets="1",
            steps=(*_HOLD, _on_crit(c.KNOCKED_OUT, "1d6 rounds", needs="[6-tier]"))),
        "stun strike": Maneuver(name="Stun Strike", text="An attack that trades force for a daze.",
            aim=Aim.STRIKE, steps=(_PLAIN_HIT, Step(Verb.HALF_DAMAGE, WEAPON, when=When.CRIT),
            _on_crit(c.STUNNED, "1 round"))),
    }),
    **_arts(4, {
        "chi teleport": Maneuver(name="Chi Teleport", text="A step to any place once visited.",
            hp=1, travel=True),
        "flower meditation": Maneuver(name="Flower Meditation",
            text="Sunlight stands in for food and sleep.", hours="1d6",
            steps=(Step(Verb.TELL, "1d6", says="rests in the sun for {} hours"),)),
        **_perk(Perk.MASTERED_STYLE, "An unarmed hit deals as much as its attack roll."),
        "seal limb": Maneuver(name="Seal Limb", text="A Grapple that deadens a limb.",
            aim=Aim.STRIKE, targets="1",
            steps=(*_HOLD, replace(_on_crit(c.SEALED, needs="[6-tier]"), says="limb"))),
    }),
    **_arts(5, {
        "chi bomb": Maneuver(name="Chi Bomb", text="A minute’s gathering turns each hp into a d6.",
            hp=1, rounds=10, aim=Aim.ROLL,
            steps=(Step(Verb.DAMAGE, "[hp]d6"), Step(Verb.SLAY, when=When.CRIT))),
        "immortality": _passive("Immortality", "Age neither weakens nor kills."),
        "puppetry": Maneuver(name="Puppetry",
            text="A Grapple that steers a foe from close by, unhindered.", aim=Aim.STRIKE,
            targets="1", steps=(*_HOLD, replace(_on_crit(c.CONTROLLED), says=c.UNHINDERED))),
        "seal mind": Maneuver(name="Seal Mind", text="An attack that locks an ability away.",
            aim=Aim.STRIKE, steps=(_PLAIN_HIT, _on_crit(c.SEALED))),
    }),
}
TRICKS = {
    "alchemist fire": Maneuver(name="Alchemist Fire", text="A flask of clinging flame.", uses="1",
        waiver=RESOURCES, aim=Aim.ROLL, element=Element.FIRE,
        steps=(Step(Verb.INFLICT, "[tier]", c.LINGERING, "1d6 rounds"),
        Step(Verb.DAMAGE, "0", when=When.CRIT))),
    "assassinate": Maneuver(name="Assassinate",
        text="An attack from hiding, all of whose dice explode.", uses="1", aim=Aim.STRIKE,
        targets="1", explodes=True, steps=(_WEAPON_HIT,)),
    "borrow": Maneuver(name="Borrow", text="Light fingers, from hiding.", aim=Aim.ROLL, touch=True,
        steps=(Step(Verb.TELL, when=When.PLAIN, says="loses a small item"),
        Step(Verb.TELL, when=When.CRIT, says="loses an item, even one in hand"))),
    "brew poison": Maneuver(name="Brew Poison",
        text="Resources and [tier] h bottle an improvised spell.", hours="[tier]",
        brews=(School.HARM, School.DEBUFF)),
    "cook meal": Maneuver(name="Cook Meal",
        text="Resources and [tier] h dish up an improvised ritual.", hours="[tier]",
        brews=(School.HEAL, School.BUFF), brews_ritual=True),
    "courageous speech": Maneuver(name="Courageous Speech",
        text="Words that put heart into listeners.", uses="1", waiver=_REASON, aim=Aim.SEVERAL,
        steps=(Step(Verb.LIFT, "[tier]", c.FEAR),)),
    "disguise change": Maneuver(name="Disguise Change", text="A new outfit in one unseen round."),
    "speed trick": _SPEED,
    "fake death": Maneuver(name="Fake Death", text="A convincing fall after a witnessed hit.",
        uses="1", steps=(Step(Verb.INFLICT, "1", c.FEIGNING),)),
    **_perk(Perk.FAST_ACTION, "Adds a d6 to initiative."),
    "glider": Maneuver(name="Glider", text="Turns a fall into a long glide, and rides updrafts."),
    "goad": Maneuver(name="Goad", text="An insult that cannot be ignored.", uses="1",
        waiver=_REASON, aim=Aim.ROLL, mental=True, steps=_for_a_minute(c.GOADED)),
    "healing potion": Maneuver(name="Healing Potion", text="A draught that works slowly.",
        uses="1", waiver=RESOURCES, aim=Aim.ONE,
        steps=(Step(Verb.INFLICT, "[tier]", c.MENDING, "1d6 rounds"),)),
    "ice cloud": Maneuver(name="Ice Cloud", text="A freezing fog.", uses="1", waiver=RESOURCES,
        aim=Aim.AREA, area="2", element=Element.ICE,
        steps=(Step(Verb.INFLICT, "[tier]", c.LINGERING, "1d6 rounds"),)),
    **_perk(Perk.IRON_WILL, "Resists mental area effects by [tier]."),
    "joke": Maneuver(name="Joke", text="A quip that throws a foe off.", uses="1", waiver=_REASON,
        aim=Aim.ROLL, mental=True,
        steps=(Step(Verb.INFLICT, "1", c.PENALTY, "1 round", When.PLAIN),
        _on_crit(c.PENALTY, "1 round", "[tier-1]"))),
    "learn defenses": Maneuver(name="Learn Defenses", text="A study of how a foe guards.",
        uses="1", per=Period.BATTLE, aim=Aim.ONE, steps=(Step(Verb.READ_DEFENSES, "[tier]"),)),
    "lore master": Maneuver(name="Lore Master", text="Recalls all that a creature can do.",
        uses="1", aim=Aim.ONE, steps=(Step(Verb.READ_ABILITIES),)),
    **_perk(Perk.MENTAL_COUNTER, "Turns a mental crit into a plain hit.", uses="1"),
    **_perk(Perk.PARRY, "Turns a physical crit into a plain hit.", uses="1"),
    "parkour": _passive("Parkour", "One kind of terrain is no hindrance."),
    **_perk(Perk.QUICK_TALENT, "A 5 makes a Talent too."),
    "scare": Maneuver(name="Scare", text="A threat that is believed.", uses="1", waiver=_REASON,
        aim=Aim.ROLL, mental=True, steps=_for_a_minute(c.SHAKEN)),
    **_perk(Perk.SKILLED, "A Talent rolls at +1 and is never lost."),
    "talker": Maneuver(name="Talker", text="A social skill that saps the will to fight.", uses="1",
        per=Period.HOUR, skill=True, aim=Aim.ONE, mental=True,
        steps=(Step(Verb.INFLICT, "[tier]d6", c.SWAYED, "1 round"),)),
    "tumble": Maneuver(name="Tumble", text="Dodging and moving instead of attacking.",
        steps=(Step(Verb.INFLICT, "1", c.TUMBLING, "1 round"),)),
}
# fmt: on


def _listed_name(maneuver: Maneuver) -> str:
    """Its name, with its discipline if both have one of that name."""
    twice = maneuver.name == _SPEED.name
    return f"{maneuver.name} ({maneuver.discipline})" if twice else maneuver.name


MANEUVERS = ARTS | TRICKS


def options(keys: Iterable[str]) -> dict[str, str]:
    """Listed maneuvers, by names that tell them apart."""
    return {_listed_name(MANEUVERS[key]): key for key in keys}


def maneuver_of(training: Training) -> Maneuver:
    """What is not on the list is the name of a narrative maneuver."""
    named = training.maneuver
    return MANEUVERS.get(named) or Maneuver(name=named) if isinstance(named, str) else named


def title(training: Training) -> str:
    name = maneuver_of(training).name
    return f"{name}: {training.choice}" if training.choice else name
