"""Keyed rooms, and what is in them."""

from narrator_desk.campaign.map import editing, rooms
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.journal import Place
from narrator_desk.model.map.battle_map import BattleMap, MapLabel
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.room_areas import room_at
from tests.fixtures.five_rooms import GUARDROOM, MAP, edit, room


def test_the_rooms_of_a_map_are_the_sections_of_one_place(barrow):
    (page,) = barrow.documents.all(Place)
    assert (page.name, page.maps) == ("The Barrow", (MAP,))
    assert [room(barrow, n).title for n in (1, 5)] == ["1. Porch", "5. Vault"]
    assert page.text.startswith("## 1. Porch\n> Wet leaves")


def test_a_room_ends_at_its_door_even_when_that_is_open(barrow):
    for door in (w for w in barrow.documents.lookup(MAP).walls if w.kind.name == "DOOR"):
        edit(barrow, lambda d, door=door: editing.set_door(d, MAP, door, door.kind, open=True))
    assert room(barrow, 2).tiles == set(GUARDROOM.tiles())
    assert room_at(barrow.documents.lookup(MAP), (0, 0)) is None


def test_a_cave_ends_where_it_narrows(barrow):
    def dig(draft):
        cave = draft.put(BattleMap.blank("Cave", 20, 8))
        editing.paint(draft, cave.id, Region.filling(cave.box), Ground.ROCK)
        for box in Box(1, 1, 5, 5), Box(6, 3, 4, 1), Box(10, 1, 5, 5):
            editing.paint(draft, cave.id, Region.filling(box), Ground.STONE)
        rooms.add_room(draft, cave.id, (3.5, 3.5))

    edit(barrow, dig)
    (cave,) = (each for each in barrow.documents.all(BattleMap) if each.name == "Cave")
    assert rooms.rooms_of(barrow.documents, cave)[0].tiles == set(Box(1, 1, 5, 5).tiles())


def test_a_room_has_the_group_and_the_hazard_on_its_floor_with_no_link(barrow):
    assert [each.name for each in room(barrow, 4).encounters()] == ["The Wight"]
    assert [each.name for each in room(barrow, 4).hazards()] == ["Pit"]
    assert not room(barrow, 5).encounters()


def test_a_new_pin_takes_a_section_that_is_written_and_has_none(barrow):
    edit(barrow, editing.remove_feature, MAP, room(barrow, 3).pin.id)
    edit(barrow, rooms.add_room, MAP, (16.5, 2.5))
    assert room(barrow, 3).title == "3. Kennel"


def test_plain_pins_become_rooms_with_their_words_as_secrets(barrow):
    edit(barrow, editing.place_feature, MAP, MapLabel(x=0.5, y=0.5, text="A *dry* well"))
    edit(barrow, rooms.key_pins, MAP)
    assert room(barrow, 6).text == r"%%A \*dry\* well%%"
    assert not barrow.documents.lookup(MAP).notes


def test_writing_in_a_room_whose_page_was_deleted_begins_another(barrow):
    edit(barrow, lambda draft: draft.remove(room(barrow, 2).page.id))
    edit(barrow, rooms.write, MAP, room(barrow, 2).pin.id, "Bare.")
    assert (room(barrow, 2).title, room(barrow, 2).text) == ("Room 2", "Bare.")
