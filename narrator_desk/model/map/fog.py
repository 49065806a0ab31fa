"""What the players have been shown of a map. It is kept apart, so that a move rewrites no map."""

from enum import IntEnum
from typing import ClassVar

from msgspec.structs import replace

from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.walls import Wall, Walls
from narrator_desk.model.documents import Document, Documents, Id, Value
from narrator_desk.model.map.battle_map import Background, BattleMap, Hazard, MapLabel
from narrator_desk.model.map.props import Prop, pictures_of


class FogLevel(IntEnum):
    """How much of a tile is shown. The numbers are stored, so they never change."""

    COVERED = 0
    REMEMBERED = 1
    """Dimmed, and without its creatures."""
    CLEAR = 2


class RememberedMap(Value, frozen=True):
    """The known part of a map as it was when last seen, whatever has become of it since."""

    ground: Layer = Layer(0, 0, ())
    walls: Walls = Walls()
    props: tuple[Prop, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    labels: tuple[MapLabel, ...] = ()
    pictures: tuple[Background, ...] = ()
    """Each picture that lay under a tile when that was last seen, as it lay then."""
    pictured: Layer = Layer(0, 0, ())
    """Which of `pictures` each tile was seen with, counting from 1."""


class Fog(Document, frozen=True, kw_only=True, tag="fog"):
    has_own_file: ClassVar[bool] = True

    name: str = "Fog"
    tiles: Layer
    """Each tile's `FogLevel` while nobody is looking at it."""
    by_sight: bool = True
    """Whether the party's sight lifts it, as well as the narrator's hand."""
    memory: RememberedMap = RememberedMap()

    @property
    def open_doors(self) -> frozenset[Wall]:
        return frozenset(wall for wall in self.memory.walls if wall.open)

    def assets(self) -> tuple[str, ...]:
        under = tuple(picture.asset for picture in self.memory.pictures)
        return under + pictures_of(self.memory.props)


def fog_id(map: Id) -> Id:
    return f"{map}-fog"


def fog_of(documents: Documents, map: BattleMap) -> Fog:
    """A map is wholly covered until something lifts its fog, and again if that no longer fits."""
    fog = documents.find(fog_id(map.id), Fog)
    if fog and fog.tiles.box == map.box:
        return fog
    blank = Layer.blank(map.box.width, map.box.height)
    fog = fog or Fog(id=fog_id(map.id), tiles=blank)
    return replace(fog, tiles=blank, memory=RememberedMap())
