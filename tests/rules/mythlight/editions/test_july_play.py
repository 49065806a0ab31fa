"""July's own rules of play: grappling, taming, Tiny creatures, sleep and rituals."""

from math import dist

import pytest

from narrator_desk.campaign.downtime import rest_and_sleep
from narrator_desk.grid.tiles import Box
from narrator_desk.model.calendar import HOUR, MINUTE
from narrator_desk.model.clock import clock_of
from narrator_desk.model.creatures import Size
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.rule_language.rules import DealDamage, Heal, Motion, Shift
from narrator_desk.rules.mythlight.catalogue_entries import Spell, Trait
from narrator_desk.rules.mythlight.enums import ActionType, Attribute
from tests.fixtures.floor import Floor
from tests.fixtures.july import JulyFight, july_hero
from tests.fixtures.mythlight_fight import dice, npc, used

MEND = Spell(name="Mend", level=2, rules=used(Heal("2 + upcast")))
SPARK = Spell(id="spark", name="Spark", sure=True, rules=used(DealDamage(1)))


def against(foe, odo="Odo"):
    fight = JulyFight(odo)
    fight.start(foe)
    return fight


def labels(fight, name, *targets):
    offered = fight.system.actions.offered(fight.documents, fight[name].id, fight.ids(*targets))
    return [each.label for each in offered]


@pytest.mark.parametrize(
    ("size", "faces", "holds"),
    [
        (Size.MEDIUM, "4 4", True),
        (Size.MEDIUM, "4 3", False),
        (Size.LARGE, "6", False),
        (Size.TINY, "2 2 2 2", True),
    ],
)
def test_a_grapple_is_a_contest_of_might_with_a_die_for_each_size(size, faces, holds):
    fight = against(npc("Ghoul", size=size, attributes={Attribute.BODY: 2}))
    done = fight.order(f"odo uses grapple on ghoul rolling 3 3 {faces}")
    assert fight.statuses("Odo") == fight.statuses("Ghoul") == ["Restrained"] * holds
    assert (fight.actions_left("Odo"), done.warnings) == (1, [])


@pytest.mark.parametrize(
    "ending",
    ["odo uses let go", "ghoul uses escape rolling 2 2 2 2", "ghoul takes 20", "odo takes 20"],
)
def test_a_grapple_ends_for_both(ending):
    fight = against(npc("Ghoul"))
    fight.order("odo uses grapple on ghoul rolling 1 2 4 4", "ghoul uses escape rolling 6 5 4 4")
    assert fight.statuses("Odo") == fight.statuses("Ghoul") == ["Restrained"]
    fight.order(ending)
    assert fight.statuses("Odo") == fight.statuses("Ghoul") == []


def test_the_ethereal_cannot_be_grappled():
    fight = against(npc("Ghoul"))
    fight.order("ghoul is ethereal", "odo uses grapple on ghoul")
    assert (fight.statuses("Odo"), fight.statuses("Ghoul")) == ([], ["Ethereal"])


def test_april_has_no_grappling_or_taming():
    fight = JulyFight("Odo", edition="april")
    fight.start(npc("Wolf"))
    assert {"Grapple", "Tame Wolf"}.isdisjoint(labels(fight, "Odo", "Wolf"))


def test_each_success_makes_taming_easier_until_it_is_tame():
    fight, scores = against(npc("Wolf")), []
    for faces in (6, 6), (1, 2), *[(6, 5)] * 7:
        draft = fight.action("Odo", "Tame Wolf", "Wolf", answers={"Odo": dice(*faces)})
        scores += [e.result.target for e in draft.events if hasattr(e, "result")]
    assert scores == [12, 11, 11, 10, 9, 8, 7, 6, 5]
    assert fight["Wolf"].companion.controller == fight["Odo"].id
    assert "Beast Whisperer" in " ".join(draft.flags)


@pytest.mark.parametrize(
    ("own", "other", "shares"),
    [
        ("tiny", "medium", True),
        ("tiny", "huge", True),
        ("tiny", "small", False),
        ("small", "medium", False),
    ],
)
def test_a_tiny_creature_shares_the_space_of_a_medium_one(own, other, shares):
    fight = against(npc("Ghoul", size=Size(other)), july_hero("Odo", size=Size(own)))
    floor = Floor(fight, Odo=(4, 5), Ghoul=(5, 5))
    assert (not floor.plan("Odo", (5, 5)).problems) == shares


def test_walking_off_from_prone_takes_one_action_to_stand_and_one_to_move():
    fight = against(npc("Ghoul"))
    floor = Floor(fight, Odo=(10, 10), Ghoul=(0, 0))
    fight.order("odo is prone")
    assert floor.plan("Odo", (16, 10)).problems
    floor.move("Odo", (11, 10))
    assert (fight.actions_left("Odo"), fight.statuses("Odo")) == (0, [])


@pytest.fixture
def camp():
    fight = JulyFight(july_hero("Odo", 40, level=3, spells=(MEND, SPARK)))
    fight.order("odo takes 30", "odo loses 4 mana")
    return fight


@pytest.mark.parametrize(
    ("order", "health", "mana"),
    [
        ("rest 10 minutes", 13, 0),
        ("rest 6 hours", 22, 0),
        ("sleep 3 hours", 10, 0),
        ("sleep 4 hours", 30, 2),
        ("sleep 6 hours", 40, 4),
    ],
)
def test_what_rest_and_sleep_restore(camp, order, health, mana):
    camp.order(order)
    assert (camp.health("Odo"), camp.show("odo")["Mana"]) == (health, mana)


@pytest.mark.parametrize(("lifts", "after"), [(False, (40, 4, 2)), (True, (10, 0, 1))])
def test_a_full_sleep_restores_or_else_lifts_fatigue(camp, lifts, after):
    camp.order("odo gains 2 fatigue")
    end = clock_of(camp.documents).now + 8 * HOUR
    camp.do(rest_and_sleep.sleep, end, camp.ids("Odo"), answers={"lift fatigue Odo": lifts})
    assert (camp.health("Odo"), camp.show("odo")["Mana"], camp["Odo"].fatigue) == after


def test_one_with_nothing_to_recover_lifts_fatigue_unasked():
    fight = JulyFight("Odo")
    fight.order("odo gains 2 fatigue", "sleep 8 hours")
    assert fight["Odo"].fatigue == 1


def test_any_sleep_keeps_fatigue_away(camp):
    camp.order("sleep 1 hour")
    clock = clock_of(camp.documents)
    assert clock.woke[camp["Odo"].id] == clock.now


def test_any_spell_is_a_ritual_of_ten_minutes_for_each_mana_outside_a_fight(camp):
    start = clock_of(camp.documents).now
    done = camp.order("odo casts mend as a ritual at level 3")
    assert (clock_of(camp.documents).now - start, camp.health("Odo")) == (30 * MINUTE, 13)
    assert (camp.show("odo")["Mana"], done.warnings) == (0, [])
    camp.start(npc("Ghoul"))
    assert not [each for each in labels(camp, "Odo") if "ritual" in each]


def test_mana_alone_limits_a_spell_up_to_level_4_and_a_cantrip_is_never_upcast():
    fight = JulyFight(
        july_hero("Odo", spells=(MEND, SPARK), attributes={Attribute.MIND: 20}), "Wyn"
    )
    assert fight.order("odo casts mend at level 4").warnings == []
    assert fight.order("odo casts mend at level 5").warnings == [
        "Odo can cast spells up to level 4."
    ]
    assert fight.order("odo casts spark on wyn at level 1").warnings == [
        "A cantrip cannot be upcast."
    ]


def test_a_dash_ignores_rough_ground_and_provokes_nothing_but_is_not_for_the_prone():
    rules = used(Shift(Motion.DASH, 3, to="self"))
    odo = july_hero("Odo", traits=(Trait(name="Dart", use=ActionType.FREE, rules=rules),))
    fight = against(npc("Ghoul"), odo)
    floor = Floor(fight, Odo=(10, 10), Ghoul=(11, 10))
    floor.paint(Ground.RUBBLE, *Box(5, 5, 12, 12).tiles())
    assert fight.order("odo uses dart").warnings == []
    assert (dist(floor.at("Odo")[:2], (10, 10)) > 2, list(floor.due())) == (True, [])
    assert fight.order("odo is prone", "odo uses dart").warnings == ["Odo cannot dash (Prone)."]
