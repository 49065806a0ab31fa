"""The line from whoever acts to their target, with its range, cover and chance."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from narrator_desk.model.wording import percent
from narrator_desk.ui.core.desk import CurrentAim
from narrator_desk.ui.drawing.map import drawing_primitives
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Overlay
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.kit.theme import px


class AimLine(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._words: dict[CurrentAim, str] = {}
        self.desk.aimed.connect(board.redrawn)

    def refresh(self) -> None:
        self._words = {}

    def aim(self) -> CurrentAim | None:
        """The Action pane's. When that is closed, whoever's turn it is aims at the selection."""
        active, aim = self.board.active, self.desk.aim
        target = next(reversed(self.desk.selection), None)
        if not aim or aim.target != target:
            aim = CurrentAim(active, target, None) if active and target else None
        return aim if aim and len(self.board.placed({aim.actor, aim.target})) == 2 else None

    def words(self, aim: CurrentAim) -> str:
        if aim not in self._words:
            words = self.desk.system.maps.line_of_fire(self.desk.documents, aim.actor, aim.target)
            chance = [] if aim.chance is None or aim.area else [percent(aim.chance)]
            self._words[aim] = " · ".join((*words, *chance))
        return self._words[aim]

    def paint(self, painter: QPainter) -> None:
        layer, aim, camera = self.board.part(TokenLayer), self.aim(), self.board.camera
        if not aim or layer.lifted or self.board.mode is not Mode.SELECT:
            return
        near, far = (camera.rect(each.box) for each in self.board.placed((aim.actor, aim.target)))
        line = QLineF(near.center(), far.center())
        middle = drawing_primitives.line_between(painter, near, far)
        close = line.length() < camera.scale * 3.5
        beside = near.united(far) if close else _clear_of(line, middle)
        if words := self.words(aim):
            below = close and self._tokens_hidden(beside, 1) < self._tokens_hidden(beside, -1)
            drawing_primitives.caption(painter, beside, words, below=below)

    def _tokens_hidden(self, pair: QRectF, way: int) -> int:
        """How many tokens a caption would hide, above the pair or below it."""
        middle = QPointF(pair.center().x(), pair.center().y() + way * (pair.height() / 2 + px(16)))
        plate = QRectF(middle, middle).adjusted(-px(50), -px(10), px(50), px(10))
        layer, camera = self.board.field.creatures.values(), self.board.camera
        return sum(camera.rect(placed.box).intersects(plate) for placed in layer)


def _clear_of(line: QLineF, point: QPointF) -> QRectF:
    """Where a caption can sit beside a point of a line without hiding the line."""
    normal = line.normalVector().unitVector()
    up = -1 if normal.dy() > 0 else 1
    spot = point + QPointF(up * normal.dx() * px(80), up * normal.dy() * px(24) + px(16))
    return QRectF(spot, spot)
