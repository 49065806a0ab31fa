"""The tokens on the board."""

from collections import defaultdict
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.ui.core.widgets.avatar import side_colour
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.palette import pen
from narrator_desk.ui.drawing.tokens import BLEED
from narrator_desk.ui.features.map.board_and_tool_base import Board, Overlay
from narrator_desk.ui.features.map.play.token_painter import TokenStyle
from narrator_desk.ui.kit.painting import CachedPixmap
from narrator_desk.ui.kit.theme import faded


class TokenLayer(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.lifted: frozenset[Id] = frozenset()
        """Those being dragged, who are faint where they stand."""
        self._styles: dict[Id, TokenStyle] = {}
        self._pictures: dict[Id, CachedPixmap] = defaultdict(CachedPixmap)
        self._followed: tuple[Id | None, ...] = None, None, None

    def refresh(self) -> None:
        self._styles = {}
        for id in self._pictures.keys() - self.board.field.creatures.keys():
            del self._pictures[id]
        self._keep_turn_in_view()

    def style(self, placed: PlacedCreature) -> TokenStyle:
        if placed.id not in self._styles:
            self._styles[placed.id] = TokenStyle.of(self.board, placed)
        return self._styles[placed.id]

    def paint(self, painter: QPainter) -> None:
        self._paint_links(painter)
        camera = self.board.camera
        view = self.board.in_view().grown(1)
        shown = (placed for placed in self.board.field.creatures.values() if placed.box.meets(view))
        for placed in sorted(shown, key=self._height):
            painter.setOpacity(0.45 if placed.id in self.lifted else 1)
            self.draw(painter, placed, camera.rect(placed.box))

    def draw(self, painter: QPainter, placed: PlacedCreature, footprint: QRectF) -> None:
        """Each token is painted once and kept, since a drag repaints them all."""
        style, tile = self.style(placed), self.board.camera.scale
        bleed, paint = BLEED * tile, partial(style.paint, self.desk, tile)
        box = footprint.adjusted(-bleed, -bleed, bleed + 1, bleed + 1)
        self._pictures[placed.id].draw(painter, box, (style.picture, tile), paint)

    def _height(self, placed: PlacedCreature) -> tuple[int, bool]:
        """The large lie under the small, and the fallen under those who stand."""
        return -placed.area, not self.style(placed).vitals.down

    def _keep_turn_in_view(self) -> None:
        """Keep in view whoever's turn begins, on whichever map, and whoever is picked in a list."""
        board, fight, selection = self.board, self.board.encounter, self.desk.selection
        was_shown, was_active, was_picked = self._followed
        active, picked = board.active, selection[0] if len(selection) == 1 else None
        self._followed = fight.id if fight else None, active, picked
        if not fight or fight.id != was_shown:
            return
        if active != was_active and (token := places.token_of(board.documents, active)):
            if token.map != board.map.id:
                board.open(token.map)
            picked, was_picked = active, None
        if picked and picked != was_picked and picked in board.field.creatures:
            board.bring_into_view(board.field.creatures[picked].box)

    def _paint_links(self, painter: QPainter) -> None:
        camera = self.board.camera
        linked = [placed for placed in self.board.field.creatures.values() if placed.token.link]
        linked.sort(key=lambda placed: (placed.token.link, placed.box))
        for a, b in (pair for pair in pairwise(_not_aboard(linked)) if pair[0].linked_to(pair[1])):
            side = faded(side_colour(a.member.side), 0.8)
            for colour, width in (palette.SHADE, 0.36), (side, 0.26):
                painter.setPen(pen(colour, camera.scale * width))
                painter.drawLine(camera.pixel(a.box.centre), camera.pixel(b.box.centre))


def _not_aboard(linked: list[PlacedCreature]) -> list[PlacedCreature]:
    """A mount's or a vehicle's id is the link of those whom it carries."""
    carriers = {placed.id for placed in linked}
    return [placed for placed in linked if placed.token.link not in carriers]
