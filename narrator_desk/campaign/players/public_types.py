"""The players' own types: the allow-list. No field holds a document, or the id of one."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box, Point, Tile
from narrator_desk.grid.walls import Wall
from narrator_desk.model.faces import Face
from narrator_desk.model.map.battle_map import Background
from narrator_desk.model.map.looks import MapStyle, TimeOfDay
from narrator_desk.model.map.props import CoverGrade, Prop


class PublicCreature(Struct, frozen=True):
    """A creature as players know it. Its side is not here, since that may be the secret."""

    name: str
    character: bool
    face: Face
    portrait: str | None = None
    down: bool = False


class TurnCue(Enum):
    UP = auto()
    NEXT = auto()
    WAITING = auto()


class PublicTurn(Struct, frozen=True):
    creature: PublicCreature
    cue: TurnCue
    state: str
    """A character's Health, or a word for an NPC's."""
    health: float | None
    """The share that a character has left."""
    conditions: tuple[str, ...]
    in_gang: bool = False
    """Whether it takes its turn as one with the creature before it."""


class PublicTurnOrder(Struct, frozen=True):
    heading: str
    turns: tuple[PublicTurn, ...]


class RollLine(Struct, frozen=True):
    headline: str
    faces: tuple[int, ...]
    outcome: str
    success: bool | None


class PublicToken(Struct, frozen=True):
    creature: PublicCreature
    box: Box
    up: bool
    riding: bool = False
    """Whether it is on a mount of its own size, and so drawn smaller."""
    conditions: tuple[Face, ...] = ()
    health: tuple[int, int] | None = None
    """What a character has left, and its maximum."""


class PublicProp(Struct, frozen=True):
    """How a prop looks. Its name, and where it leads, are the narrator's."""

    box: Box
    grade: CoverGrade | None
    look: str
    picture: str | None
    turn: int
    lit: bool

    @classmethod
    def of(cls, prop: Prop) -> "PublicProp":
        return cls(prop.box, prop.grade, prop.look, prop.picture, prop.turn, prop.lit)

    def as_prop(self) -> Prop:
        """For drawing."""
        plain = Prop(id="", name="", x=0, y=0, grade=self.grade, look=self.look).on(self.box)
        return replace(plain, picture=self.picture, turn=self.turn, lit=self.lit)


class PublicTerrain(Struct, frozen=True):
    """The known part of a map. Every layer but `faces` is 0 where it is covered."""

    known: Box
    """The bounds of what is not covered."""
    fog_levels: Layer
    ground: Layer
    faces: Layer
    """1 for each covered tile that shows a face of rock to a known one."""
    levels: Layer
    """The `LightLevel` of each tile in the clear."""
    hues: Layer
    """Which of `colours` shines on each tile in the clear, counting from 1."""
    colours: tuple[str, ...]
    unlit: Layer
    """The level that each tile in the clear would have with no lights."""
    lights: tuple[Light, ...]
    """Those whose source is in the clear."""
    time: TimeOfDay
    style: MapStyle
    walls: tuple[Wall, ...]
    props: tuple[PublicProp, ...]
    hazards: tuple[tuple[Tile, ...], ...]
    lamps: tuple[tuple[Point, str], ...]
    """Each lit one, with its colour."""
    labels: tuple[tuple[Point, str], ...]
    pictures: tuple[Background, ...]
    """Each that lay under a known tile when that was last seen, as it lay then."""
    pictured: Layer
    """Which of `pictures` each tile shows, counting from 1."""

    @property
    def background(self) -> Background | None:
        """The picture that was seen last."""
        return self.pictures[-1] if self.pictures else None


class PublicMap(Struct, frozen=True):
    """A map, and what stands on it."""

    terrain: PublicTerrain
    tokens: tuple[PublicToken, ...]
    zones: tuple[Tile, ...]
    middle: Point
    """Of the party, or else of what is known."""
    auras: tuple[tuple[Tile, ...], ...] = ()
    """What is in view of each, for the creatures that are."""


class PublicMove(Struct, frozen=True):
    token: PublicToken
    """As it now stands or, if it has gone out of sight, as it last stood."""
    path: tuple[Tile, ...]


class PublicUse(Struct, frozen=True):
    creature: PublicCreature
    name: str
    """Of the spell or trait, unless that is a secret."""
    tiles: tuple[Tile, ...]


class PublicEffect(Struct, frozen=True):
    creature: PublicCreature
    box: Box | None
    damage: int = 0
    healing: int = 0
    conditions: tuple[str, ...] = ()
    fell: bool = False


class PublicStep(Struct, frozen=True):
    """What players have just seen happen."""

    moves: tuple[PublicMove, ...] = ()
    uses: tuple[PublicUse, ...] = ()
    effects: tuple[PublicEffect, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.moves or self.uses or self.effects)


class ForSale(Struct, frozen=True):
    name: str
    weight: float
    in_stock: int
    price: str


class PriceList(Struct, frozen=True):
    shop: str
    keeper: str
    wares: tuple[ForSale, ...]


class PlayerView(Struct, frozen=True):
    order: PublicTurnOrder | None = None
    rolls: tuple[RollLine, ...] = ()
    """The newest first."""
    map: PublicMap | None = None
