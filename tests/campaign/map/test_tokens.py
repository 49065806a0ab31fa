from itertools import combinations

import pytest

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import editing, token_placement, token_prompts, tokens
from narrator_desk.campaign.map.token_upkeep import take_tokens_off
from narrator_desk.grid.lights import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, king_distance
from narrator_desk.model.creatures import Size
from narrator_desk.model.encounters import Stage, Standing
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.refusal import Refusal
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import Table, npc


@pytest.fixture
def floor():
    return Floor(Table("A", "B"), A=(3, 3), B=(4, 3))


def test_the_party_explores_at_no_cost_and_a_fight_begins_where_it_stands(floor):
    table = floor.table
    assert not floor.move("A", (18, 18)).flags
    assert table.log() == []
    table.do(fights.add, npc("Thug"), 3)
    assert (table.encounter.name, table.encounter.stage) == ("Fight with Thug", Stage.RUNNING)
    assert (table.encounter.map, floor.at("A")) == (floor.id, (18, 18))


def test_tokens_outlive_a_fight_and_the_party_stays_for_the_next(floor):
    table = floor.table
    table.do(fights.add, npc("Thug"))
    floor.put(Thug=(9, 9))
    table.do(roster.set_standing, table.encounter.id, table.ids("B"), Standing.FLED)
    table.do(fights.end)
    floor.move("B", (15, 3))
    assert floor.at("Thug") == (9, 9)
    table.do(fights.add, npc("Rat"))
    assert [floor.at(name) for name in ("A", "B", "Thug")] == [(3, 3), (15, 3), None]
    assert tokens.unplaced(table.documents, table.encounter) == table.ids("Rat")


def test_the_party_walks_into_an_encounter_prepared_on_its_map(floor):
    table = floor.table

    def ambush(draft):
        encounter = fights.create(draft, "Ambush")
        tokens.put(draft, encounter, floor.id, {table["B"].id: (7, 7)})
        fights.start(draft, encounter)

    table.do(ambush)
    assert (floor.at("A"), floor.at("B")) == ((3, 3), (7, 7))


def test_the_missing_are_placed_on_free_floor_in_the_room_and_away_from_the_party(floor):
    table, room = floor.table, Box(2, 2, 12, 6)
    table.do(editing.lay_room, floor.id, Region.filling(room), Ground.STONE)
    table.do(fights.add, npc("Ogre", size=Size.LARGE), 3)
    (ogres,) = token_placement.missing_by_side(table.documents, table.encounter)
    spot = token_placement.proposed(table.documents, table.encounter, floor.field, ogres)
    table.do(token_placement.gather, table.encounter.id, floor.id, ogres, spot)
    boxes = [piece.box for piece in floor.field.pieces.values()]
    assert len(boxes) == 5
    assert all(room.overlap(box) == box for box in boxes)
    assert not any(a.meets(b) for a, b in combinations(boxes, 2))
    assert min(king_distance(a, b) for a in boxes[:2] for b in boxes[2:]) > 1


def test_no_room_and_off_the_map_are_refused(floor):
    table = floor.table
    with pytest.raises(Refusal, match="off the map"):
        floor.put(A=(21, 0))
    table.do(document_edits.save, closet := BattleMap.blank("Closet", 1, 1))
    with pytest.raises(Refusal, match="no room for B"):
        table.do(token_placement.gather, table.encounter.id, closet.id, table.ids("A", "B"), (0, 0))


def test_a_token_sent_to_another_map_keeps_its_torch_and_is_out_of_sight(floor):
    table = floor.table
    table.do(fights.add, npc("Thug"))
    floor.put(Thug=(3, 4))
    table.do(document_edits.save, cellar := BattleMap.blank("Cellar", 9, 9))
    table.do(token_prompts.carry_light, table.encounter.id, table.ids("A"))
    table.do(token_placement.gather, table.encounter.id, cellar.id, table.ids("A"), (4, 4))
    token = table.encounter.token(table["A"].id)
    assert (token.map, token.x, token.y, token.light.bright) == (cellar.id, 4, 4, 3)
    assert table.action("A", "Unarmed", "Thug").flags == ["The target is on another map."]
    table.do(take_tokens_off, floor.id)
    assert (table.encounter.map, table.encounter.tokens) == (None, (token,))


def test_a_hidden_torch_can_be_left_out_and_those_who_fled_are_gone(floor):
    table = floor.table
    table.do(editing.set_ambient, floor.id, LightLevel.DARK)
    table.do(fights.add, npc("Spy"))
    floor.put(Spy=(15, 15))
    spy, fight = table.ids("Spy"), table.encounter.id
    table.do(token_prompts.carry_light, fight, spy)
    table.do(roster.set_hidden, fight, spy, True)
    assert illuminate(floor.field).on(Box(15, 15)) is LightLevel.VISIBLE
    assert (illuminate(floor.field.without_hidden()).levels == LightLevel.DARK).all()
    table.do(roster.set_standing, fight, spy, Standing.FLED)
    assert not floor.field.lights()
