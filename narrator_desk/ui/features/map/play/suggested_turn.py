"""The suggested turn, drawn faintly: each path, target, area and chance."""

from functools import reduce

from PySide6.QtGui import QPainter

from narrator_desk.grid.tiles import Box
from narrator_desk.model.wording import percent
from narrator_desk.tactics.plans import Flee, OpenDoor, Step, Use, Walk
from narrator_desk.ui.core.suggested_turn import PLAY_KEY
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Overlay
from narrator_desk.ui.features.map.play.token_layer import TokenLayer

_FAINT, _GHOST = 0.8, 0.5
_MOST_NAMED = 3


class SuggestedTurnOverlay(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.desk.suggestion.changed.connect(board.update)

    def paint(self, painter: QPainter) -> None:
        board, plan = self.board, self.desk.suggestion.plan
        busy = board.preparing or board.part(TokenLayer).lifted or self.desk.pending
        if not plan or busy or board.mode is not Mode.SELECT:
            return
        boxes = {id: placed.box for id, placed in board.field.creatures.items()}
        steps = [step for step in plan.steps if step.creature in boxes]
        covered = [boxes[step.creature] for step in steps]
        for step in steps:
            painter.setOpacity(_FAINT)
            if isinstance(step, Walk):
                boxes[step.creature] = self._paint_walk(painter, step)
            elif isinstance(step, Use):
                drawing_primitives.aimed(painter, board.camera, board.map, step, boxes)
                covered += (boxes[id] for id in step.targets if id in boxes)
            covered.append(boxes[step.creature])
        if steps:
            painter.setOpacity(_FAINT)
            words = [*filter(None, dict.fromkeys(map(_name, steps)))][:_MOST_NAMED] or ["Move"]
            beside = board.camera.rect(reduce(Box.joined, covered))
            drawing_primitives.caption(painter, beside, f"{', '.join(words)} · {PLAY_KEY} plays it")

    def _paint_walk(self, painter: QPainter, step: Walk) -> Box:
        camera, placed = self.board.camera, self.board.field.creatures[step.creature]
        stops = [placed.box._replace(x=x, y=y) for x, y in step.path]
        points = [camera.pixel(each.centre) for each in stops]
        drawing_primitives.polyline(painter, points, palette.TURN, 4)
        painter.setOpacity(_GHOST)
        self.board.part(TokenLayer).draw(painter, placed, camera.rect(stops[-1]))
        return stops[-1]


def _name(step: Step) -> str:
    match step:
        case Use():
            return step.name if step.chance is None else f"{step.name} {percent(step.chance)}"
        case OpenDoor():
            return "Open the door"
    return "Flee" if isinstance(step, Flee) else ""
