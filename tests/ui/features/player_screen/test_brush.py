import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from narrator_desk.ui.drawing.player_screen.text_and_face_painter import ScreenPainter


@pytest.mark.parametrize("text", ["", "Poison"])
def test_a_line_with_no_room_left_is_not_written(qapp, text):
    image = QImage(90, 30, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        assert ScreenPainter(painter, None).write(QRectF(50, 0, -5, 30), text, 25) == 0


@pytest.mark.parametrize("scale", [0.5, 1, 4 / 3, 2])
def test_letters_of_every_size_are_drawn(qapp, scale):
    """With QT_MAX_CACHED_GLYPH_SIZE raised, those above 64 pixels vanish on Linux."""
    for size in range(24, 140, 6):
        image = QImage(300, 300, QImage.Format.Format_RGB32)
        image.fill(0)
        blank = image.copy()
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            ScreenPainter(painter, None).write(QRectF(0, 0, 150, 150), "T", size)
        assert image != blank, size
