import subprocess
import sys

import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.campaign.map import areas_of_effect, editing, token_edits
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.creatures import Size
from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.model.questions import FigureOverride, FigureQuestion
from narrator_desk.model.rule_language.rules import Check, Modify, always
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Spell, Weapon
from narrator_desk.rules.mythlight.enums import Cover, Feat
from narrator_desk.rules.mythlight.events import Attacked, Checked
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, dice, hero, npc, spell_damage, used

BOW, AXE = Weapon(name="Bow", range=8), Weapon(name="Axe", damage=(DamagePart("3"),))
BLAST = Spell(
    name="Blast", rules=used(Check(Feat.REFLEX, failed=(spell_damage(2, "fire"),))), range=5
)


@pytest.fixture
def floor():
    fight = MythlightFight(hero("A", weapons=(BOW, AXE), spells=(BLAST,)), "B")
    fight.start(npc("Foe"), npc("Ogre", size=Size.LARGE))
    return Floor(fight, A=(2, 5), B=(0, 0), Foe=(8, 5), Ogre=(18, 18))


def shot(floor, label="Bow", target="Foe", **given):
    """The answers, the terms of the sums, and the flags, as the Action pane would show them."""
    fight = floor.fight
    offered = fight.system.actions.offered(fight.documents, fight["A"].id, fight.ids(target))
    trial = DryRun(fight.session, next(d for d in offered if d.label == label).edit, given)
    asked = trial.answers.asked
    terms = {
        t.label: t.amount for q in asked if isinstance(q, FigureQuestion) for t in q.figure.terms
    }
    return {q.key: q.answer for q in asked}, terms, trial.draft.flags


def pew(grade, x=6, y=5, **fields):
    return Prop(x=x, y=y, name="pew", grade=grade, **fields)


def test_range_is_rounded_between_the_nearest_tile_centres(floor):
    floor.put(Foe=(8, 11))
    assert shot(floor)[0]["distance"] == 8
    floor.put(Foe=(9, 10), Ogre=(0, 12))
    assert shot(floor)[2] == ["9 tiles is beyond its range of 8."]
    assert shot(floor, target="Ogre")[0]["distance"] == 7
    assert not shot(floor, distance=8)[2]


def test_a_diagonal_neighbour_is_in_melee_and_hinders_a_shot(floor):
    floor.put(Foe=(3, 6))
    assert not shot(floor, "Axe")[2]
    assert shot(floor)[1]["Enemy adjacent"] == -1
    floor.put(Foe=(8, 5), Ogre=(0, 6))
    floor.fight.apply("Ogre", Damage(99))
    assert "Enemy adjacent" not in shot(floor)[1]


def test_only_the_best_cover_counts_and_a_creature_is_three(floor):
    floor.place(pew(CoverGrade.FLIMSY))
    assert shot(floor)[1][f"{Cover.FLIMSY} cover: pew"] == -1
    floor.put(B=(4, 5))
    assert [(k, v) for k, v in shot(floor)[1].items() if "cover" in k] == [
        (f"{Cover.REINFORCED} cover: B", -3)
    ]
    floor.place(pew(CoverGrade.HALF, x=7))
    assert shot(floor)[1][f"{Cover.HALF} cover: pew"] == -1
    assert not any("cover" in label for label in shot(floor, cover="none")[1])


def test_a_weapon_that_reaches_the_target_is_offered_first():
    fight = MythlightFight(hero("A", weapons=(AXE, BOW)))
    foe = fight.start(npc("Foe"))
    floor = Floor(fight, A=(0, 0))
    for place, first in ((1, 1), "Axe"), ((2, 0), "Bow"):
        floor.put(Foe=place)
        assert fight.system.actions.offered(fight.documents, fight["A"].id, foe)[0].label == first


def test_cover_can_be_struck_out(floor):
    floor.place(pew(CoverGrade.STURDY))
    plain = shot(floor)[0]
    struck = {
        "bonus": FigureOverride(frozenset({"cover"})),
        "attack": dice(4, 4),
    }
    floor.fight.action("A", "Bow", "Foe", answers=struck)
    assert (plain["cover"], floor.fight.health("Foe")) == ("sturdy", 19)


def test_a_large_target_is_shot_along_its_best_line(floor):
    floor.put(Foe=(20, 0), Ogre=(7, 5))
    floor.place(pew(CoverGrade.FULL))
    assert shot(floor, target="Ogre")[0]["cover"] == "none"


def test_a_wall_stops_a_shot_unless_overruled_and_a_window_does_not(floor):
    floor.wall((5, 0), (5, 21))
    answers, _, flags = shot(floor)
    assert (answers["result"], flags) == ("failure", ["There is no line of sight."])
    assert shot(floor, **{"in sight": True})[0]["result"] == ""
    floor.wall((5, 5), (5, 6), kind=WallKind.WINDOW)
    assert not shot(floor)[2]


def test_no_distance_is_made_up_to_a_target_on_another_map(floor):
    fight = floor.fight
    fight.do(document_edits.save, cellar := BattleMap.blank("Cellar", 9, 9))
    fight.do(token_edits.put, cellar.id, {fight["Foe"].id: (4, 4)})
    answers, _, flags = shot(floor)
    assert "distance" not in answers
    assert (answers["result"], flags) == ("failure", ["The target is on another map."])
    answers, _, flags = shot(floor, elsewhere=True, distance=3)
    assert (answers["distance"], answers["result"], flags) == (3, "", [])


def test_a_carried_torch_lights_its_bearer_and_not_the_far_dark(floor):
    fight = floor.fight
    fight.do(editing.set_ambient, floor.id, LightLevel.DARK)
    assert shot(floor)[1]["Attacker cannot see"] == -1
    fight.do(token_edits.give_light, fight.ids("A"), Light(0, 0, 2, 4))
    answers, terms, _ = shot(floor)
    assert (answers["attacker light"], terms["Target in the Dark"]) == ("visible", -1)
    floor.put(A=(4, 5))
    assert shot(floor)[0]["target light"] == "dim"
    assert shot(floor, "Check")[0]["light"] == "visible"


@pytest.mark.parametrize(("tiles", "penalty"), [(3, 0), (2, -1)])
def test_dark_sight_spares_an_attacker_within_its_range(floor, tiles, penalty):
    fight = floor.fight
    fight.do(editing.set_ambient, floor.id, LightLevel.DARK)
    floor.put(A=(2, 5), Foe=(5, 5))
    fight.apply("A", GiveCondition("Keen", rules=(always(Modify("dark sight", tiles)),)))
    terms = shot(floor)[1]
    assert [terms.get(each, 0) for each in ("Attacker cannot see", "Target in the Dark")] == [
        penalty,
        0,
    ]
    assert terms["Target cannot see"] == 1
    assert shot(floor, "Check")[0]["light"] == "visible"


def test_an_area_stops_at_walls_and_only_its_middle_need_be_in_range(floor):
    fight = floor.fight
    floor.put(B=(7, 3), Ogre=(8, 6))
    floor.wall((5, 4), (10, 4))
    area = Template(Shape.RADIUS, Box(7, 5), 2)
    caught = areas_of_effect.creatures_in(
        floor.field, area, area.tiles(floor.field.map.sight_barriers())
    )
    assert caught == fight.ids("Foe", "Ogre")
    blast = fight.system.maps.area_actions(fight.documents, fight["A"].id, area, caught)[0]
    assert not fight.do(blast.edit, answers={"Foe": dice(1, 1), "Ogre": dice(6, 6)}).flags
    assert (fight.health("Foe"), fight.health("Ogre")) == (18, 20)
    assert shot(floor, "Blast")[2] == ["6 tiles is beyond its range of 5."]


def test_melee_wears_cover_down_until_it_is_gone(floor):
    fight = floor.fight
    floor.place(object := pew(CoverGrade.STURDY, durability=5))
    fight.do(editing.strike_cover, floor.id, object.id, fight["A"].id)
    assert fight.log()[-1] == "pew takes 3 damage: Durability 5 → 2."
    assert fight.encounter.turn_states[fight["A"].id].attacks == 1
    fight.do(editing.strike_cover, floor.id, object.id, answers={"damage": 2})
    assert shot(floor)[0]["cover"] == "none"


def test_a_fight_with_no_map_does_not_load_numpy(request):
    script = (
        "import sys; from tests.fixtures.mythlight_fight import MythlightFight, npc\n"
        "fight = MythlightFight('A'); fight.start(npc('Foe'))\n"
        "fight.action('A', 'Unarmed', 'Foe'); fight.action('A', 'Check'); fight.next()\n"
        "sys.exit('numpy' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=request.config.rootpath).returncode == 0
    )


@pytest.mark.parametrize("blinded", [False, True])
def test_two_creatures_in_the_dark_fight_with_two_dice(floor, blinded):
    fight = floor.fight
    fight.do(editing.set_ambient, floor.id, LightLevel.DARK)
    floor.put(A=(2, 5), Foe=(5, 5))
    if blinded:
        fight.apply("A", GiveCondition("Blinded", "blinded"))
    fight.action("A", "Bow", "Foe")
    assert len(fight.events(Attacked)[-1].result.faces.values) == 2


def test_in_a_party_check_of_sight_each_is_in_their_own_light():
    fight = MythlightFight("A", "B", "C")
    fight.start(npc("Foe"))
    floor = Floor(fight, A=(2, 2), B=(6, 6), C=(9, 9))
    for tile, level in ((2, 2), LightLevel.BLINDING), ((6, 6), LightLevel.DIM):
        fight.do(editing.paint_light, floor.id, Region.of([tile]), level)
    draft = fight.do(fight.system.actions.check(fight.ids("A", "B", "C")).edit)
    results = {e.who.name: e.result for e in fight.events(Checked)}
    dice = {name: len(each.faces.values) if each.faces else 0 for name, each in results.items()}
    assert (dice, results["A"].verdict.succeeds) == ({"A": 0, "B": 1, "C": 2}, False)
    assert draft.flags == ["A cannot see in Blinding light."]
