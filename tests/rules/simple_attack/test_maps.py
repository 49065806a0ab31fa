import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, outcome_edits
from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.map.battle_map import Hazard
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.model.rule_language.rules import Modify, always
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import dice
from tests.fixtures.simple_attack_fight import SimpleAttackFight, ability, boss, hero


def battle():
    fight = SimpleAttackFight(hero("A"))
    fight.start_battle(boss())
    return fight, Floor(fight, A=(1, 1), Ogre=(2, 1))


def test_a_diagonal_is_five_feet_and_nothing_limits_or_punishes_a_move():
    fight, floor = battle()
    floor.paint(Ground.MUD, (2, 2))
    assert floor.reach("A") == []
    assert not floor.move("A", (20, 20)).flags
    assert (fight.log()[-1], floor.due()) == ("A moves 95 feet.", [])


def test_the_line_of_fire_is_in_the_campaigns_own_feet():
    fight, floor = battle()
    fight.do(lambda draft: draft.put(replace(draft.campaign, house_rules={"feet per tile": 10})))
    floor.put(Ogre=(5, 5))
    floor.place(Prop(x=3, y=3, name="Cart", grade=CoverGrade.HALF))
    words = fight.system.maps.line_of_fire(fight.documents, *fight.ids("A", "Ogre"))
    assert words == ["40 feet", "behind Cart"]


def test_a_house_rule_gives_a_diagonal_its_length():
    fight, floor = battle()
    fight.do(lambda draft: draft.put(replace(draft.campaign, house_rules={"even diagonals": 0})))
    floor.move("A", (4, 5))
    assert fight.log()[-1] == "A moves 25 feet."


def test_a_hazard_waits_as_a_reminder():
    fight, floor = battle()
    floor.place(Hazard(name="Coals", outcomes=(Damage(2),)).covering(frozenset({(3, 1)})))
    floor.move("Ogre", (3, 1))
    floor.resolve()
    assert (fight.wounds("Ogre"), floor.due()) == (2, [])


@pytest.mark.parametrize(
    ("cart", "light", "answers", "hits_from"),
    [
        (False, LightLevel.DIM, {}, 2),
        (True, LightLevel.VISIBLE, {}, 3),
        (True, LightLevel.DARK, {}, 4),
        (True, LightLevel.DARK, {"cover": False, "hard to see": False}, 2),
    ],
)
def test_cover_and_darkness_are_proposed_as_miss_chance(cart, light, answers, hits_from):
    fight, floor = battle()
    floor.put(Ogre=(5, 1))
    fight.do(document_edits.save, replace(floor.field.map, ambient=light))
    if cart:
        floor.place(Prop(x=3, y=1, name="Cart", grade=CoverGrade.HALF))
    attack = fight.system.actions.offered(fight.documents, fight["A"].id, fight.ids("Ogre"))[0]
    for face in hits_from - 1, hits_from:
        fight.do(attack.edit, answers={"attack": dice(face), **answers})
        assert bool(fight.wounds("Ogre")) == (face == hits_from)


@pytest.mark.parametrize(("tiles", "hard"), [(4, False), (3, True)])
def test_dark_sight_finds_a_target_within_its_range(tiles, hard):
    fight, floor = battle()
    floor.put(A=(1, 1), Ogre=(5, 1))
    fight.do(document_edits.save, replace(floor.field.map, ambient=LightLevel.DARK))
    keen = GiveCondition("Keen", rules=(always(Modify("dark sight", tiles)),))
    fight.do(outcome_edits.apply, fight.ids("A"), keen)
    attack = fight.system.actions.offered(fight.documents, fight["A"].id, fight.ids("Ogre"))[0]
    asked = DryRun(fight.session, attack.edit, {}).answers.asked
    assert any(question.key == "hard to see" for question in asked) == hard


@pytest.mark.parametrize(("feet", "x"), [(4, 2), (12, 4), (15, 5)])
def test_a_push_in_feet_moves_the_token_by_whole_tiles(feet, x):
    shove = ability("Shove", {"on": "used", "do": [{"step": "move", "tiles": feet, "feet": True}]})
    fight = SimpleAttackFight(hero("A", maneuvers=(shove,)))
    fight.start_battle(boss())
    floor = Floor(fight, A=(1, 1), Ogre=(2, 1))
    fight.use("A", "Shove", "Ogre")
    assert floor.at("Ogre") == (x, 1)
