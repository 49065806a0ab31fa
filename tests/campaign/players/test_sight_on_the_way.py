import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map import editing, moves_and_reminders, token_edits
from narrator_desk.campaign.players import party_sight, sight_on_the_way
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import fog_of
from narrator_desk.model.map.ground import Ground
from narrator_desk.rules.moves import Move, MoveType
from tests.fixtures.crypt import Crypt, on_map, view
from tests.fixtures.mythlight_fight import MythlightFight, npc

PASSAGE, SIDE_ROOM = Box(0, 0, 22, 2), Box(9, 2, 3, 3)
WAY = tuple((x, 1) for x in range(21))


class Passage(Crypt):
    """Dark, with a ghoul in a side room half way along. A and B are at the west end."""

    def __init__(self, torchbearer="A"):
        self.fight = fight = MythlightFight("A", "B")
        fight.start(npc("Ghoul"))
        self.id = (map := BattleMap.blank("Passage", 22, 6)).id
        fight.do(document_edits.save, map)
        for room in PASSAGE, SIDE_ROOM:
            fight.do(editing.lay_room, self.id, Region.filling(room), Ground.STONE)
        fight.do(editing.build_walls, self.id, [(10, 2), (11, 2)], WallKind.DOOR)
        self.swing((10.5, 2))
        self.change(ambient=LightLevel.DARK)
        for name, tile in ("A", WAY[0]), ("B", (0, 0)), ("Ghoul", (10, 4)):
            self.put(name, tile)
        if torchbearer:
            fight.do(token_edits.give_light, fight.ids(torchbearer), Light(0, 0, bright=2, dim=3))

    def move(self, path):
        self.fight.do(moves_and_reminders.make_move, Move(self.fight["A"].id, MoveType.WALK, path))

    @property
    def known(self):
        return set(Region(self.map.box, fog_of(self.fight.documents, self.map).tiles.array() > 0))

    @property
    def walls(self):
        return set(fog_of(self.fight.documents, self.map).memory.walls)


@pytest.mark.parametrize("torch", [True, False])
def test_a_drag_lifts_the_fog_that_single_steps_would(torch, monkeypatch):
    if not torch:
        for module in party_sight, sight_on_the_way:
            monkeypatch.setattr(module, "dark_sight", lambda *_: 3)
    dragged, stepped = (Passage("A" * torch) for _ in range(2))
    dragged.move(WAY)
    for tile in WAY[1:]:
        stepped.put("A", tile)
    assert (10, 4) in dragged.known
    assert (dragged.known, dragged.walls) == (stepped.known, stepped.walls)
    assert "Ghoul" not in on_map(view(dragged.fight))


def test_one_undo_covers_it_all_again():
    passage = Passage()
    before = passage.known
    passage.move(WAY)
    passage.fight.session.undo()
    assert passage.known == before


def test_a_group_sees_by_a_follower_s_torch():
    passage = Passage("B")
    ids = passage.fight.ids("A", "B")
    passage.fight.do(moves_and_reminders.move_group, ids, (20, 0), MoveType.WALK)
    assert {*PASSAGE.tiles(), (10, 3)} <= passage.known


def test_a_token_that_is_picked_up_sees_nothing_on_the_way():
    passage = Passage()
    passage.fight.do(moves_and_reminders.move_group, passage.fight.ids("A"), (20, 0), MoveType.FREE)
    assert (10, 1) not in passage.known


def test_a_line_through_walls_shows_nothing_behind_them():
    passage = Passage()
    passage.swing((10.5, 2), open=False, kind=WallKind.SECRET)
    passage.move((*WAY[:10], (9, 2), (10, 2), *WAY[10:]))
    assert passage.known.isdisjoint(SIDE_ROOM.tiles())
