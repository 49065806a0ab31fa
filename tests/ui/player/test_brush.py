import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from narrator_desk.ui.player.drawing.brush import Brush


@pytest.mark.parametrize("text", ["", "Poison"])
def test_a_line_with_no_room_left_is_not_written(qapp, text):
    image = QImage(90, 30, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        assert Brush(painter, None).write(QRectF(50, 0, -5, 30), text, 25) == 0
