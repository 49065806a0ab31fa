"""The tokens on the board, and the zones under them."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from narrator_desk.campaign.map import tokens
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.encounters import Stage
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.ui.core.widgets.avatar import side_colour
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.labels import draw_plaque
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.features.map.board import Overlay
from narrator_desk.ui.features.map.play import annotations
from narrator_desk.ui.features.map.play.token_style import BLEED, TokenStyle
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import CachedPixmap
from narrator_desk.ui.kit.theme import TextStyle, faded

if TYPE_CHECKING:
    from narrator_desk.ui.features.map.board import Board

AREA = QColor("#ff8a3d")
EncounterEdit = Callable[[Draft, Id], object]


class TokenLayer(Overlay):
    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.lifted: frozenset[Id] = frozenset()
        """Those being dragged, who are faint where they stand."""
        self._looks: dict[Id, TokenStyle] = {}
        self._pictures: dict[Id, CachedPixmap] = defaultdict(CachedPixmap)
        self._followed: tuple[Id | None, ...] = None, None, None

    @property
    def active(self) -> Id | None:
        fight = self.board.encounter
        return fight.active if fight and fight.stage is Stage.RUNNING else None

    def in_encounter(self, edit: EncounterEdit) -> Edit:
        """An edit of the board's encounter, or of one for exploring when it has none."""
        shown = self.board.encounter
        return lambda draft: edit(draft, shown.id if shown else tokens.ensure_encounter(draft))

    def refresh(self) -> None:
        self._looks = {}
        for id in self._pictures.keys() - self.board.field.pieces.keys():
            del self._pictures[id]
        self._follow()

    def look(self, piece: PlacedCreature) -> TokenStyle:
        if piece.id not in self._looks:
            look = TokenStyle.of(self.desk, piece.creature, piece.member, piece.id == self.active)
            self._looks[piece.id] = replace(look, riding=self.board.field.is_riding(piece))
        return self._looks[piece.id]

    def paint(self, painter: QPainter) -> None:
        self._paint_zones(painter)
        self._paint_links(painter)
        camera = self.board.camera
        view = self.board.in_view().grown(1)
        shown = (piece for piece in self.board.field.pieces.values() if piece.box.meets(view))
        for piece in sorted(shown, key=self._height):
            painter.setOpacity(0.45 if piece.id in self.lifted else 1)
            self.draw(painter, piece, camera.rect(piece.box))

    def draw(self, painter: QPainter, piece: PlacedCreature, footprint: QRectF) -> None:
        """Each token is painted once and kept, since a drag repaints them all."""
        look, tile = self.look(piece), self.board.camera.scale
        bleed, paint = BLEED * tile, partial(look.paint, self.desk, tile)
        box = footprint.adjusted(-bleed, -bleed, bleed + 1, bleed + 1)
        self._pictures[piece.id].draw(painter, box, (look, tile), paint)

    def _height(self, piece: PlacedCreature) -> tuple[int, bool]:
        """The large lie under the small, and the fallen under those who stand."""
        return -piece.area, not self.look(piece).vitals.down

    def _follow(self) -> None:
        """Keep in view whoever's turn begins, on whichever map, and whoever is picked in a list."""
        board, fight, selection = self.board, self.board.encounter, self.desk.selection
        was_shown, was_active, was_picked = self._followed
        active, picked = self.active, selection[0] if len(selection) == 1 else None
        self._followed = fight.id if fight else None, active, picked
        if not fight or fight.id != was_shown:
            return
        if active != was_active and (token := fight.token(active)):
            if token.map != board.map.id:
                board.open(token.map)
            picked, was_picked = active, None
        if picked and picked != was_picked and picked in board.field.pieces:
            board.bring_into_view(board.field.pieces[picked].box)

    def _paint_zones(self, painter: QPainter) -> None:
        camera = self.board.camera
        painter.setFont(theme.font(TextStyle.SMALL))
        for zone in self.board.field.zone_hazards:
            if tiles := self.board.field.hazard_tiles[zone.id]:
                annotations.shade(painter, camera, tiles, AREA, 0.2, dashed=True)
                top = min(y for _, y in tiles)
                row = [x + 0.5 for x, y in tiles if y == top]
                name = zone.name if zone.revealed else f"{zone.name} · hidden"
                draw_plaque(painter, camera.pixel((sum(row) / len(row), top)), name)

    def _paint_links(self, painter: QPainter) -> None:
        camera = self.board.camera
        linked = [piece for piece in self.board.field.pieces.values() if piece.token.link]
        linked.sort(key=lambda piece: (piece.token.link, piece.box))
        for a, b in (pair for pair in pairwise(_not_aboard(linked)) if pair[0].linked_to(pair[1])):
            side = faded(side_colour(a.member.side), 0.8)
            for colour, width in (palette.SHADE, 0.36), (side, 0.26):
                painter.setPen(pen(colour, camera.scale * width))
                painter.drawLine(camera.pixel(a.box.centre), camera.pixel(b.box.centre))


def _not_aboard(linked: list[PlacedCreature]) -> list[PlacedCreature]:
    """A mount's or a vehicle's id is the link of those whom it carries."""
    carriers = {piece.id for piece in linked}
    return [piece for piece in linked if piece.token.link not in carriers]
