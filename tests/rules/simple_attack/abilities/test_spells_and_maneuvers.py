"""Every listed power at its lowest and highest level, against figures taken from the rulebook.

The attack roll is a 6 and every other die a 3. A result is what happened to the creature aimed at:
hp lost or gained, `condition×stacks/rounds`, or else words that the log must hold.
"""

from collections import Counter

import pytest

from narrator_desk.model.questions import Faces
from narrator_desk.rules.simple_attack import descriptions
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.abilities.catalogue import MANEUVERS, SPELLS
from narrator_desk.rules.simple_attack.documents import Magic, Training
from narrator_desk.rules.simple_attack.enums import Aim, Class, Discipline, Element
from tests.fixtures.simple_attack_fight import SimpleAttackFight, hero

# fmt: off
SPELL_FIGURES = {
    "orb": (1, "-6", 5, "-18"),
    "burst": (2, "-2", 5, "-6"),
    "storm": (5, "-6", 5, "-6"),
    "shroud": (1, "shrouded×1/1", 5, "shrouded×1/5"),
    "bomb": (2, "-3", 5, "-8"),
    "armageddon": (5, "-8", 5, "-8"),
    "cure": (1, "+3", 5, "+15"),
    "cure burst": (2, "+2", 5, "+6"),
    "curing rain": (5, "+6", 5, "+6"),
    "slow heal": (1, "slow heal×1/1", 5, "slow heal×1/5"),
    "healing wind": (2, "+3", 5, "+8"),
    "raise dead": (2, "dead 1d6 rounds at most", 5, "dead 1 day at most"),
    "safe landing": (1, "up to 1 target", 1, "up to 20 targets"),
    "sword": (1, "energy sword×1", 5, "energy sword×10/14400"),
    "resist": (1, "resistant×1", 5, "resistant×10/14400"),
    "see the invisible": (2, "true sight×1/1", 5, "true sight×1/1800"),
    "transformation": (2, "transformed×1/1", 5, "transformed×1/1800"),
    "teleport": (3, "near is clear sight range", 5, "near is region range"),
    "bless": (1, "true strike×1", 1, "true strike×1"),
    "shield mind": (1, "shielded×1/600", 5, "shielded×5/3000"),
    "invisibility": (2, "invisible×1/3", 5, "invisible×1/14400"),
    "wings": (2, "flying×1/3", 5, "flying×1/14400"),
    "walk dimensions": (4, "casts Walk Dimensions 4", 4, "casts Walk Dimensions 4"),
    "end seal": (5, "loses sealed", 5, "loses sealed"),
    "push": (1, "moved 6 ft", 5, "moved 18 ft"),
    "siphon": (1, "drained×1", 5, "drained×1/14400"),
    "counter spell": (2, "short range. When I use it, the target has magic of up to circle 2", 5,
        "region range"),
    "hold": (2, "penalty×1/1 held×1/3", 5, "penalty×4/1 held×1/14400"),
    "scare": (2, "fear×1/2", 5, "fear×4/5"),
    "seal ability": (5, "sealed×1", 5, "sealed for 1 minute"),
    "hypnotize": (1, "controlled×1/1", 5, "controlled×1/14400"),
    "curse fools": (2, "cursed×1/3", 5, "cursed×1/14400"),
    "deny soul": (2, "soul denied×1/3", 5, "soul denied×1/14400"),
    "sleep song": (2, "asleep×1/3", 5, "asleep×1/14400"),
    "deny escape": (3, "anchored×1/14400", 5, "town area"),
    "seal foe": (5, "entombed×1", 5, "entombed for 1 day"),
}
MANEUVER_FIGURES = {
    "expert trip": (1, "-4 prone×1 penalty×1/1", "-4 prone×1 penalty×1/1"),
    "speed art": (1, "uses Extreme Speed", "uses Extreme Speed"),
    "reposition": (1, "prone×1", "moved 8 ft"),
    "wind jump": (1, "uses Wind Jump", "uses Wind Jump"),
    "chi blast": (2, "-6", "-13"),
    "focus": (2, "+6", "+15"),
    "grapple": (2, "grappled×1", "grappled×1"),
    "target limb": (2, "penalty×1/4", "penalty×1/4"),
    "chi flight": (3, "-1 flying×1/3", "-1 flying×1/1800"),
    "evasion": (3, "3 resistance", "5 resistance"),
    "sleeper hold": (3, "grappled×1", "grappled×1 knocked out×1/3"),
    "stun strike": (3, "-2 stunned×1/1", "-2 stunned×1/1"),
    "chi teleport": (4, "-1", "-1"),
    "flower meditation": (4, "for 3 hours", "for 3 hours"),
    "mastered style": (4, "attack roll", "attack roll"),
    "seal limb": (4, "grappled×1", "grappled×1 sealed×1"),
    "chi bomb": (5, "B dies", "takes 6 damage"),
    "immortality": (5, "Age", "Age"),
    "puppetry": (5, "grappled×1 puppet×1", "grappled×1 puppet×1"),
    "seal mind": (5, "sealed×1", "sealed×1"),
    "alchemist fire": (1, "-3 lingering harm×1/3", "-3 lingering harm×5/3"),
    "assassinate": (1, "-4", "-4"),
    "borrow": (1, "even one in hand", "even one in hand"),
    "brew poison": (1, f"improvising {Element.FIRE} Orb 1", f"improvising {Element.FIRE} Orb 5"),
    "cook meal": (1, "improvising Slow Heal 1", "improvising Slow Heal 5"),
    "courageous speech": (1, "loses 1 stack of fear", "loses 5 stacks of fear"),
    "disguise change": (1, "uses Disguise Change", "uses Disguise Change"),
    "speed trick": (1, "uses Extreme Speed", "uses Extreme Speed"),
    "fake death": (1, "feigning death×1", "1 per day"),
    "fast action": (1, "d6", "d6"),
    "glider": (1, "uses Glider", "uses Glider"),
    "goad": (1, "goaded for 1 minute", "goaded×1/40"),
    "healing potion": (1, "mending×1/3", "mending×5/3"),
    "ice cloud": (1, "lingering harm×1/3", "lingering harm×3/3"),
    "iron will": (1, "1 resistance", "5 resistance"),
    "joke": (1, "penalty×1/1", "penalty×4/1"),
    "learn defenses": (1, "1 of its Defenses", "5 of its Defenses"),
    "lore master": (1, "Attacks: Unarmed", "1 per day"),
    "mental counter": (1, "1 per day", "1 per day"),
    "parry": (1, "1 per day", "1 per day"),
    "parkour": (1, "terrain", "terrain"),
    "quick talent": (1, "A 5", "A 5"),
    "scare": (1, "shaken for 1 minute", "shaken×1/40"),
    "skilled": (1, "at +1", "at +1"),
    "talker": (1, "-3 swayed×3/1", "-15 swayed×15/1"),
    "tumble": (1, "tumbling×1/1", "tumbling×1/1"),
}
# fmt: on
TRUE_MAGES = {"harm": "war", "heal": "cure", "buff": "day", "debuff": "night"}


def check(known, expected, **levels):
    field = "magic" if isinstance(known, Magic) else "maneuvers"
    hurt = {"stated_hp": 100, "wounds": 50}
    fight = SimpleAttackFight(hero("A", **{field: (known,)}, **levels, **hurt), hero("B", **hurt))
    power = catalogue.power_of(known)
    if power.aim is not Aim.PASSIVE:
        given = {"attack": Faces((6,)), "roll A": Faces((4,))}
        fight.use("A", catalogue.title(known), "B", answers=given)
    aimed = "A" if power.aim is Aim.SELF else "B"
    change = fight.health(aimed) - 50
    borne = [
        f"{c}×{stacks}" + (f"/{left}" if left else "")
        for c, stacks, left in fight.status_details(aimed)
    ]
    if "×" in expected or expected[0] in "+-":
        assert " ".join([f"{change:+}"] * bool(change) + borne) == expected
    else:
        words = " ".join(
            [descriptions.power_text(fight.documents, fight["A"], known), *fight.log()]
        )
        assert expected.casefold() in words.casefold()


def test_the_lists_are_whole():
    assert Counter(each.discipline for each in MANEUVERS.values()) == {"art": 20, "trick": 26}
    assert (SPELLS.keys(), MANEUVERS.keys()) == (SPELL_FIGURES.keys(), MANEUVER_FIGURES.keys())


@pytest.mark.parametrize("name", SPELL_FIGURES)
def test_a_spell_at_its_lowest_and_highest(name):
    lowest, weakest, highest, strongest = SPELL_FIGURES[name]
    assert (SPELLS[name].lowest, SPELLS[name].highest) == (lowest, highest)
    mage = f"{TRUE_MAGES[SPELLS[name].school]}_mage"
    check(Magic(name, lowest, "fire"), weakest, **{mage: 4 * lowest - 3})
    check(Magic(name, highest, "fire"), strongest, **{mage: 20})


@pytest.mark.parametrize("name", MANEUVER_FIGURES)
def test_a_maneuver_at_its_lowest_and_highest(name):
    tier, weakest, strongest = MANEUVER_FIGURES[name]
    assert MANEUVERS[name].tier == tier
    teacher = Class.GRAPPLER if MANEUVERS[name].discipline is Discipline.ART else Class.TRICKSTER
    check(Training(name), weakest, **{teacher.lower(): 4 * tier - 3})
    check(Training(name), strongest, **{teacher.lower(): 20})
