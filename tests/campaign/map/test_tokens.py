from functools import partial
from itertools import combinations

import pytest

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import editing, encounter_setup, token_edits, token_placement
from narrator_desk.campaign.map.tokens_after_map_change import take_tokens_off
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, king_distance
from narrator_desk.model.creatures import Size
from narrator_desk.model.encounters import Stage, Standing
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.model.places import token_of
from narrator_desk.refusal import Refusal
from tests.fixtures.floor import Floor, tokens
from tests.fixtures.mythlight_fight import MythlightFight, npc


@pytest.fixture
def floor():
    return Floor(MythlightFight("A", "B"), A=(3, 3), B=(4, 3))


def test_the_party_explores_at_no_cost_and_a_fight_begins_where_it_stands(floor):
    fight = floor.fight
    assert not floor.move("A", (18, 18)).flags
    assert fight.log() == []
    fight.do(fights.add, npc("Thug"), 3)
    assert (fight.encounter.name, fight.encounter.stage) == ("Fight with Thug", Stage.RUNNING)
    assert (fight.encounter.map, floor.at("A")) == (floor.id, (18, 18))


def test_tokens_outlive_a_fight_and_the_party_stays_for_the_next(floor):
    fight = floor.fight
    fight.do(fights.add, npc("Thug"))
    floor.put(Thug=(9, 9))
    fight.do(roster.set_standing, fight.encounter.id, fight.ids("B"), Standing.FLED)
    fight.do(fights.end)
    floor.move("B", (15, 3))
    assert floor.at("Thug") == (9, 9)
    fight.do(fights.add, npc("Rat"))
    assert [floor.at(name) for name in ("A", "B", "Thug")] == [(3, 3), (15, 3), (9, 9)]
    assert token_edits.unplaced(fight.documents) == fight.ids("Rat")


def test_the_party_walks_into_an_encounter_prepared_on_its_map(floor):
    fight = floor.fight

    def ambush(draft):
        encounter = fights.create(draft, "Ambush")
        put = partial(token_edits.put, map=floor.id, tiles={fight["B"].id: (7, 7)})
        encounter_setup.prepare(draft, encounter, put)
        fights.start(draft, encounter)

    fight.do(ambush)
    assert (floor.at("A"), floor.at("B")) == ((3, 3), (7, 7))


def test_the_missing_are_placed_on_free_floor_in_the_room_and_away_from_the_party(floor):
    fight, room = floor.fight, Box(2, 2, 12, 6)
    fight.do(editing.lay_room, floor.id, Region.filling(room), Ground.STONE)
    fight.do(fights.add, npc("Ogre", size=Size.LARGE), 3)
    (ogres,) = token_placement.missing_by_side(fight.documents)
    spot = token_placement.proposed_tile(fight.documents, floor.field, ogres)
    fight.do(token_placement.place_near, floor.id, ogres, spot)
    boxes = [piece.box for piece in floor.field.creatures.values()]
    assert len(boxes) == 5
    assert all(room.overlap(box) == box for box in boxes)
    assert not any(a.meets(b) for a, b in combinations(boxes, 2))
    assert min(king_distance(a, b) for a in boxes[:2] for b in boxes[2:]) > 1


def test_no_room_and_off_the_map_are_refused(floor):
    fight = floor.fight
    with pytest.raises(Refusal, match="off the map"):
        floor.put(A=(21, 0))
    fight.do(document_edits.save, closet := BattleMap.blank("Closet", 1, 1))
    with pytest.raises(Refusal, match="no room for B"):
        fight.do(token_placement.place_near, closet.id, fight.ids("A", "B"), (0, 0))


def test_a_token_sent_to_another_map_keeps_its_torch_and_is_out_of_sight(floor):
    fight = floor.fight
    fight.do(fights.add, npc("Thug"))
    floor.put(Thug=(3, 4))
    fight.do(document_edits.save, cellar := BattleMap.blank("Cellar", 9, 9))
    fight.do(token_edits.carry_light, fight.ids("A"))
    fight.do(token_placement.place_near, cellar.id, fight.ids("A"), (4, 4))
    token = token_of(fight.documents, fight["A"].id)
    assert (token.map, token.x, token.y, token.light.bright) == (cellar.id, 4, 4, 3)
    assert fight.action("A", "Unarmed", "Thug").flags == ["The target is on another map."]
    fight.do(take_tokens_off, floor.id)
    assert (fight.encounter.map, tokens(fight)) == (cellar.id, (token,))


def test_a_hidden_torch_can_be_left_out_and_those_who_fled_are_gone(floor):
    fight = floor.fight
    fight.do(editing.set_ambient, floor.id, LightLevel.DARK)
    fight.do(fights.add, npc("Spy"))
    floor.put(Spy=(15, 15))
    spy, encounter = fight.ids("Spy"), fight.encounter.id
    fight.do(token_edits.carry_light, spy)
    fight.do(roster.set_hidden, encounter, spy, True)
    assert illuminate(floor.field).on(Box(15, 15)) is LightLevel.VISIBLE
    assert (illuminate(floor.field.without_hidden()).levels == LightLevel.DARK).all()
    fight.do(roster.set_standing, encounter, spy, Standing.FLED)
    assert not floor.field.lights()
