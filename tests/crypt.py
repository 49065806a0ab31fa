"""A small dungeon with secrets in it, for the tests of what players may see.

  0     5     10    15
0 +-----+-----+-----+      The hall (0-4) is lit. A door at (5, 2) leads to the vestry (5-9),
  |hall D vestry S vault|  and a secret door at (10, 2) from there to the vault (10-14).
5 +-----+-----+-----+
"""

from msgspec.structs import replace

from narrator_desk.campaign import library, maps, roster, tokens
from narrator_desk.campaign.players.screening import screen
from narrator_desk.campaign.players.view import Cue
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.fog import Veil
from narrator_desk.model.ground import Ground
from narrator_desk.model.maps import BattleMap

HALL, VESTRY, VAULT = (Box(x, 0, 5, 5) for x in (0, 5, 10))
DOOR, SECRET_DOOR = (5, 2.5), (10, 2.5)


def dig(draft, name="Crypt"):
    map = library.save(draft, BattleMap.blank(name, 16, 6))
    for room in HALL, VESTRY, VAULT:
        maps.lay_room(draft, map.id, Region.filling(room), Ground.STONE)
    maps.build(draft, map.id, [(5, 2), (5, 3)], WallKind.DOOR)
    maps.build(draft, map.id, [(10, 2), (10, 3)], WallKind.SECRET)
    return map.id


class Crypt:
    """The crypt under a `Table`'s encounter."""

    def __init__(self, table, name="Crypt"):
        self.table = table
        table.do(dig, name)
        (self.id,) = (each.id for each in table.documents.all(BattleMap) if each.name == name)

    @property
    def map(self):
        return self.table.documents.get(self.id, BattleMap)

    def put(self, name, tile):
        places = {self.table[name].id: tile}
        self.table.do(
            lambda draft: tokens.put(draft, tokens.table_encounter(draft), self.id, places)
        )

    def swing(self, point, open=True, kind=None):
        door = self.map.walls.nearest(point, 0.1)
        self.table.do(maps.set_door, self.id, door, kind or door.kind, open=open)

    def change(self, **fields):
        self.table.do(library.save, replace(self.map, **fields))

    def place(self, feature):
        self.table.do(maps.place, self.id, feature)


def view(table, **wishes):
    return screen(table.documents, table.session.log, **wishes)


def hide(table, *names, hidden=True):
    table.do(roster.set_hidden, table.encounter.id, table.ids(*names), hidden)


def revise(table, creature, **fields):
    table.do(library.save, replace(table[creature], **fields))


def order(seen):
    """Names, with `*` on who is up and `+` on who is next."""
    signs = {Cue.UP: "*", Cue.NEXT: "+", Cue.WAITING: ""}
    return [turn.face.name + signs[turn.cue] for turn in seen.order.turns]


def tiles(seen, veil=Veil.CLEAR):
    veils = seen.plan.terrain.veils
    return {tile for tile in veils.box.tiles() if veils.at(tile) == veil}


def on_map(seen):
    return sorted(counter.face.name for counter in seen.plan.counters)
