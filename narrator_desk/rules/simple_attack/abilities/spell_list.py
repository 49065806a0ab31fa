"""Every listed spell and ritual."""

from msgspec.structs import replace

from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT, Spell, Step
from narrator_desk.rules.simple_attack.documents import Magic
from narrator_desk.rules.simple_attack.enums import Aim, Element, School, Verb, When


def _school(school: School, ritual: bool, spells: dict[str, Spell]) -> dict[str, Spell]:
    return {key: replace(each, school=school, ritual=ritual) for key, each in spells.items()}


def _harm(amount: str) -> tuple[Step]:
    return (Step(Verb.DAMAGE, amount),)


def _heal(amount: str) -> tuple[Step]:
    return (Step(Verb.HEAL, amount),)


def _give(condition: str, lasts: str, amount: str = "1", when: When = When.HIT) -> tuple[Step]:
    return (Step(Verb.INFLICT, amount, condition, lasts, when),)


# fmt: off
SPELLS = {
    **_school(School.HARM, False, {
        "orb": Spell(name="[Element] Orb", text="A hurled ball of energy.", aim=Aim.ROLL,
            range="1", steps=_harm("[circle]d6")),
        "burst": Spell(name="[Element] Burst", text="Energy erupts nearby.", lowest=2,
            aim=Aim.AREA, area="[circle]", steps=_harm("[circle-1]d6")),
        "storm": Spell(name="[Element] Storm", text="A tempest breaks over a town.", lowest=5,
            aim=Aim.AREA, range="3", area="5", steps=_harm("4d6")),
    }),
    **_school(School.HARM, True, {
        "shroud": Spell(name="[Element] Shroud", text="Energy clings to a foe and eats at it.",
            aim=Aim.ROLL, range="[circle]", steps=_give(c.SHROUDED, "[circle] rounds")),
        "bomb": Spell(name="[Element] Bomb", text="A blast, either far away or wide.", lowest=2,
            aim=Aim.EITHER, range="[circle]", area="[circle]", steps=_harm("[circle]d6")),
        "armageddon": Spell(name="[Element] Armageddon", text="Ruin falls on a distant town.",
            lowest=5, aim=Aim.AREA, range="4", area="5", steps=_harm("5d6")),
    }),
    **_school(School.HEAL, False, {
        "cure": Spell(name="Cure", text="Closes one creature’s wounds.", aim=Aim.WILLING,
            range="1", steps=_heal("[circle]d6")),
        "cure burst": Spell(name="Cure Burst", text="Life washes over all who are near.", lowest=2,
            aim=Aim.AREA, area="[circle]", steps=_heal("[circle-1]d6")),
        "curing rain": Spell(name="Curing Rain", text="A shower mends a whole town.", lowest=5,
            aim=Aim.AREA, range="3", area="5", steps=_heal("4d6")),
    }),
    **_school(School.HEAL, True, {
        "slow heal": Spell(name="Slow Heal", text="Wounds knit a little each round.", aim=Aim.ONE,
            steps=_give(c.SLOW_HEAL, "[circle] rounds")),
        "healing wind": Spell(name="Healing Wind",
            text="A mending breeze, either far away or wide.", lowest=2, aim=Aim.EITHER,
            range="[circle]", area="[circle]", steps=_heal("[circle]d6")),
        "raise dead": Spell(name="Raise Dead", text="Calls back the newly dead, at 0 hp.",
            lowest=2, aim=Aim.ONE, steps=(Step(Verb.RAISE, lasts="[circle]"),)),
    }),
    **_school(School.BUFF, False, {
        "safe landing": Spell(name="Safe Landing", text="Those who are falling drift down unhurt.",
            highest=1, aim=Aim.SEVERAL, targets="[lvl]"),
        "sword": Spell(name="[Element] Sword",
            text="A blade of energy forms in the caster’s hand.",
            steps=_give(c.ENERGY_SWORD, "1 attack/1 round/1 minute/1 hour/1 day", "[odd]")),
        "resist": Spell(name="Resist [Element]", text="A touch wards against one element.",
            touch=True, aim=Aim.SEVERAL, targets="[lvl]",
            steps=_give(c.RESISTANT, "[circle]", "[odd]")),
        "see the invisible": Spell(name="See The Invisible", text="Shows what magic hides.",
            lowest=2, aim=Aim.SEVERAL, targets="[lvl]", steps=_give(c.TRUE_SIGHT, "[circle-1]")),
        "transformation": Spell(name="Transformation",
            text="Borrows an ability from preserved flesh.", lowest=2,
            steps=_give(c.TRANSFORMED, "[circle-1]")),
        "teleport": Spell(name="Teleport", text="Carries the caster and all who touch them.",
            lowest=3, travel=True, steps=(Step(Verb.TELEPORT),)),
    }),
    **_school(School.BUFF, True, {
        "bless": Spell(name="Bless", text="Guides one blow past any Defense.", highest=1,
            aim=Aim.SEVERAL, targets="1d6", steps=_give(c.TRUE_STRIKE, "")),
        "shield mind": Spell(name="Shield Mind", text="Steadies thoughts against assault.",
            aim=Aim.SEVERAL, targets="[lvl]",
            steps=_give(c.SHIELDED, "[circle] hours", "[circle]")),
        "invisibility": Spell(name="Invisibility", text="Hides each target until it attacks.",
            lowest=2, aim=Aim.SEVERAL, targets="[circle]", steps=_give(c.INVISIBLE, "[circle]")),
        "wings": Spell(name="Wings", text="Grants flight.", travel=True, lowest=2, aim=Aim.SEVERAL,
            targets="[lvl]", steps=_give(c.FLYING, "[circle]")),
        "walk dimensions": Spell(name="Walk Dimensions", lowest=4, highest=4, travel=True,
            text="The caster and all who touch them step into another world."),
        "end seal": Spell(name="End Seal", text="A touch breaks any seal.", lowest=5, aim=Aim.ONE,
            touch=True, steps=(Step(Verb.LIFT, "", c.SEALED), Step(Verb.LIFT, "", c.ENTOMBED))),
    }),
    **_school(School.DEBUFF, False, {
        "push": Spell(name="Push", text="An unseen shove.", travel=True, aim=Aim.ROLL,
            steps=(Step(Verb.MOVE, "[circle]d6"),)),
        "siphon": Spell(name="Siphon", text="A touch that steals a foe’s healing.", aim=Aim.ROLL,
            touch=True, steps=(*_give(c.SIPHONED, "[circle]", when=When.PLAIN),
            *_give(c.DRAINED, "[circle]", when=When.CRIT))),
        "counter spell": Spell(name="Counter Spell", text="Unravels another’s magic.", lowest=2,
            aim=Aim.ONE, range="[circle-1]", steps=(Step(Verb.COUNTER, "[circle]"),)),
        "hold": Spell(name="Hold", text="A touch that locks the limbs.", lowest=2, aim=Aim.ROLL,
            touch=True, steps=(*_give(c.PENALTY, "1 round", "[circle-1]"),
            *_give(c.HELD, "[circle]", when=When.CRIT))),
        "scare": Spell(name="Scare", text="Dread fills a room, and the outmatched run.", lowest=2,
            aim=Aim.AREA, area="2", mental=True,
            steps=_give(c.FEAR, "[circle] rounds", "[circle-1]")),
        "seal ability": Spell(name="Seal Ability", text="Locks away one thing that a foe can do.",
            lowest=5, aim=Aim.ROLL, steps=(*_give(c.SEALED, "1 minute", when=When.PLAIN),
            *_give(c.SEALED, "", when=When.CRIT))),
    }),
    **_school(School.DEBUFF, True, {
        "hypnotize": Spell(name="Hypnotize", text="Plants an idea, or takes over.", aim=Aim.ROLL,
            mental=True,
            steps=(Step(Verb.TELL, when=When.PLAIN, says="follows a harmless suggestion"),
            *_give(c.CONTROLLED, "[circle]", when=When.CRIT))),
        "curse fools": Spell(name="Curse Fools", text="Every mishap turns lethal.", lowest=2,
            aim=Aim.AREA, area="[circle]", steps=_give(c.CURSED, "[circle]")),
        "deny soul": Spell(name="Deny Soul", text="Bars one named creature’s way back from death.",
            lowest=2, aim=Aim.ONE, steps=_give(c.SOUL_DENIED, "[circle]")),
        "sleep song": Spell(name="Sleep Song", text="Lulls all but the well rested.", lowest=2,
            mental=True, aim=Aim.AREA, area="[circle]", steps=_give(c.ASLEEP, "[circle]")),
        "deny escape": Spell(name="Deny Escape", text="No magic carries anyone from the place.",
            lowest=3, aim=Aim.AREA, area="[circle]", steps=_give(c.ANCHORED, "1 day")),
        "seal foe": Spell(name="Seal Foe", text="Shuts an unconscious foe in crystal.", lowest=5,
            aim=Aim.ROLL, steps=(*_give(c.ENTOMBED, "1 day", when=When.PLAIN),
            *_give(c.ENTOMBED, "", when=When.CRIT))),
    }),
}
# fmt: on


def spell_of(magic: Magic) -> Spell:
    """What is not on the list is the name of a narrative spell."""
    spell = magic.spell
    return SPELLS.get(spell) or Spell(name=spell) if isinstance(spell, str) else spell


def title(magic: Magic) -> str:
    """Such as `Fire Orb 2`."""
    name = spell_of(magic).name.replace(ELEMENT, Element.label_of(magic.element) or "Element")
    return f"{name} {magic.circle}" + (" dose" if magic.dose else "")
