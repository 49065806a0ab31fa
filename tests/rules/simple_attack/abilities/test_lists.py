"""Every listed power at its lowest and highest level, against figures taken from the rulebook.

The attack roll is a 6 and every other die a 3. A result is what happened to the creature aimed at:
hp lost or gained, `condition×stacks/rounds`, or else words that the log must hold.
"""

import pytest

from narrator_desk.model.questions import Faces
from narrator_desk.rules.simple_attack import describe
from narrator_desk.rules.simple_attack.abilities.maneuvers import ARTS, MANEUVERS, TRICKS
from narrator_desk.rules.simple_attack.abilities.powers import Aim
from narrator_desk.rules.simple_attack.abilities.spells import SPELLS
from narrator_desk.rules.simple_attack.documents import Magic, Training
from narrator_desk.rules.simple_attack.words import Class, Discipline
from tests.fixtures.simple_table import SimpleTable, hero

# fmt: off
SPELL_FIGURES = {
    "[Element] Orb": (1, "-6", 5, "-18"),
    "[Element] Burst": (2, "-2", 5, "-6"),
    "[Element] Storm": (5, "-6", 5, "-6"),
    "[Element] Shroud": (1, "shrouded×1/1", 5, "shrouded×1/5"),
    "[Element] Bomb": (2, "-3", 5, "-8"),
    "[Element] Armageddon": (5, "-8", 5, "-8"),
    "Cure": (1, "+3", 5, "+15"),
    "Cure Burst": (2, "+2", 5, "+6"),
    "Curing Rain": (5, "+6", 5, "+6"),
    "Slow Heal": (1, "slow heal×1/1", 5, "slow heal×1/5"),
    "Healing Wind": (2, "+3", 5, "+8"),
    "Raise Dead": (2, "under 1d6 rounds", 5, "under 1 day"),
    "Safe Landing": (1, "up to 1 target", 1, "up to 20 targets"),
    "[Element] Sword": (1, "energy sword×1", 5, "energy sword×10/14400"),
    "Resist [Element]": (1, "resistant×1", 5, "resistant×10/14400"),
    "See The Invisible": (2, "true sight×1/1", 5, "true sight×1/1800"),
    "Transformation": (2, "transformed×1/1", 5, "transformed×1/1800"),
    "Teleport": (3, "at clear sight range", 5, "at region range"),
    "Bless": (1, "true strike×1", 1, "true strike×1"),
    "Shield Mind": (1, "shielded×1/600", 5, "shielded×5/3000"),
    "Invisibility": (2, "invisible×1/3", 5, "invisible×1/14400"),
    "Wings": (2, "flying×1/3", 5, "flying×1/14400"),
    "Walk Dimensions": (4, "casts Walk Dimensions 4", 4, "casts Walk Dimensions 4"),
    "End Seal": (5, "ends sealed", 5, "ends sealed"),
    "Push": (1, "moved 6 ft", 5, "moved 18 ft"),
    "Siphon": (1, "drained×1", 5, "drained×1/14400"),
    "Counter Spell": (2, "short range; stops magic up to circle 2", 5, "region range"),
    "Hold": (2, "penalty×1/1 held×1/3", 5, "penalty×4/1 held×1/14400"),
    "Scare": (2, "fear×1/2", 5, "fear×4/5"),
    "Seal Ability": (5, "sealed×1", 5, "sealed for 1 minute"),
    "Hypnotize": (1, "controlled×1/1", 5, "controlled×1/14400"),
    "Curse Fools": (2, "cursed×1/3", 5, "cursed×1/14400"),
    "Deny Soul": (2, "soul denied×1/3", 5, "soul denied×1/14400"),
    "Sleep Song": (2, "asleep×1/3", 5, "asleep×1/14400"),
    "Deny Escape": (3, "anchored×1/14400", 5, "town area"),
    "Seal Foe": (5, "entombed×1", 5, "entombed for 1 day"),
}
MANEUVER_FIGURES = {
    "Expert Trip": (1, "-4 prone×1 penalty×1/1", "-4 prone×1 penalty×1/1"),
    "Extreme Speed (Grapple Art)": (1, "uses Extreme Speed", "uses Extreme Speed"),
    "Reposition": (1, "prone×1", "moved 8 ft"),
    "Wind Jump": (1, "uses Wind Jump", "uses Wind Jump"),
    "Chi Blast": (2, "-6", "-13"),
    "Focus": (2, "+6", "+15"),
    "Grapple": (2, "grappled×1", "grappled×1"),
    "Target Limb": (2, "penalty×1/4", "penalty×1/4"),
    "Chi Flight": (3, "-1 flying×1/3", "-1 flying×1/1800"),
    "Evasion": (3, "by 3", "by 5"),
    "Sleeper Hold": (3, "grappled×1", "grappled×1 knocked out×1/3"),
    "Stun Strike": (3, "-2 stunned×1/1", "-2 stunned×1/1"),
    "Chi Teleport": (4, "-1", "-1"),
    "Flower Meditation": (4, "for 3 hours", "for 3 hours"),
    "Mastered Style": (4, "attack roll", "attack roll"),
    "Seal Limb": (4, "grappled×1", "grappled×1 sealed×1"),
    "Chi Bomb": (5, "B dies", "takes 6 damage"),
    "Immortality": (5, "Age", "Age"),
    "Puppetry": (5, "grappled×1 controlled×1", "grappled×1 controlled×1"),
    "Seal Mind": (5, "sealed×1", "sealed×1"),
    "Alchemist Fire": (1, "-3 lingering harm×1/3", "-3 lingering harm×5/3"),
    "Assassinate": (1, "-4", "-4"),
    "Borrow": (1, "even one in hand", "even one in hand"),
    "Brew Poison": (1, "improvising Fire Orb 1", "improvising Fire Orb 5"),
    "Cook Meal": (1, "improvising Slow Heal 1", "improvising Slow Heal 5"),
    "Courageous Speech": (1, "ends 1 fear", "ends 5 fear"),
    "Disguise Change": (1, "uses Disguise Change", "uses Disguise Change"),
    "Extreme Speed (Magic Trick)": (1, "uses Extreme Speed", "uses Extreme Speed"),
    "Fake Death": (1, "feigning death×1", "1 per day"),
    "Fast Action": (1, "d6", "d6"),
    "Glider": (1, "uses Glider", "uses Glider"),
    "Goad": (1, "goaded for 1 minute", "goaded×1/40"),
    "Healing Potion": (1, "mending×1/3", "mending×5/3"),
    "Ice Cloud": (1, "lingering harm×1/3", "lingering harm×3/3"),
    "Iron Will": (1, "by 1", "by 5"),
    "Joke": (1, "penalty×1/1", "penalty×4/1"),
    "Learn Defenses": (1, "identifies 1", "identifies 5"),
    "Lore Master": (1, "Attacks: Unarmed", "1 per day"),
    "Mental Counter": (1, "1 per day", "1 per day"),
    "Parry": (1, "1 per day", "1 per day"),
    "Parkour": (1, "terrain", "terrain"),
    "Quick Talent": (1, "A 5", "A 5"),
    "Scare": (1, "shaken for 1 minute", "shaken×1/40"),
    "Skilled": (1, "at +1", "at +1"),
    "Talker": (1, "-3 swayed×3/1", "-15 swayed×15/1"),
    "Tumble": (1, "tumbling×1/1", "tumbling×1/1"),
}
# fmt: on
TRUE_MAGES = {"Harm": "war", "Heal": "cure", "Buff": "day", "Debuff": "night"}


def check(known, expected, **levels):
    field = "magic" if isinstance(known, Magic) else "maneuvers"
    hurt = {"stated_hp": 100, "wounds": 50}
    table = SimpleTable(hero("A", **{field: (known,)}, **levels, **hurt), hero("B", **hurt))
    power = describe.power_of(known)
    if power.aim is not Aim.PASSIVE:
        given = {"Attack roll": Faces((6,)), "A’s roll": Faces((4,))}
        table.use("A", describe.title(known), "B", answers=given)
    aimed = "A" if power.aim is Aim.SELF else "B"
    change = table.health(aimed) - 50
    borne = [
        f"{c}×{stacks}" + (f"/{left}" if left else "") for c, stacks, left in table.borne(aimed)
    ]
    if "×" in expected or expected[0] in "+-":
        assert " ".join([f"{change:+}"] * bool(change) + borne) == expected
    else:
        words = " ".join([describe.known(table["A"], known), *table.log()])
        assert expected.casefold() in words.casefold()


def test_the_lists_are_whole():
    assert (len(ARTS), len(TRICKS)) == (20, 26)
    assert (SPELLS.keys(), MANEUVERS.keys()) == (SPELL_FIGURES.keys(), MANEUVER_FIGURES.keys())


@pytest.mark.parametrize("name", SPELL_FIGURES)
def test_a_spell_at_its_lowest_and_highest(name):
    lowest, weakest, highest, strongest = SPELL_FIGURES[name]
    assert (SPELLS[name].lowest, SPELLS[name].highest) == (lowest, highest)
    mage = f"{TRUE_MAGES[SPELLS[name].school]}_mage"
    check(Magic(name, lowest, "Fire"), weakest, **{mage: 4 * lowest - 3})
    check(Magic(name, highest, "Fire"), strongest, **{mage: 20})


@pytest.mark.parametrize("name", MANEUVER_FIGURES)
def test_a_maneuver_at_its_lowest_and_highest(name):
    tier, weakest, strongest = MANEUVER_FIGURES[name]
    assert MANEUVERS[name].tier == tier
    teacher = Class.GRAPPLER if MANEUVERS[name].discipline is Discipline.ART else Class.TRICKSTER
    check(Training(name), weakest, **{teacher.lower(): 4 * tier - 3})
    check(Training(name), strongest, **{teacher.lower(): 20})
