"""A creature's portrait or initials, and the field that sets the portrait."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent, QPixmap, QPixmapCache

from narrator_desk.campaign import document_edits
from narrator_desk.model.creatures import Creature, initials
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side
from narrator_desk.model.places import side_of
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import ask_for_picture
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.theme import TextStyle, px

ROUNDING = {Side.PARTY: 0.5, Side.ENEMY: 0.18, Side.NEUTRAL: 0.34}


def side_colour(side: Side) -> QColor:
    colours = theme.colours
    return QColor({Side.PARTY: colours.party, Side.ENEMY: colours.enemy}.get(side, colours.neutral))


def paint_avatar(
    painter: QPainter, box: QRectF, desk: Desk, creature: Creature, side: Side
) -> None:
    paint_portrait(painter, box, creature.name, portrait(desk.store.asset, creature.portrait), side)


def paint_portrait(
    painter: QPainter, box: QRectF, name: str, picture: QPixmap | None, side: Side
) -> None:
    """The party's are round and the rest square, so that colour is not the only sign of a side."""
    outline = QPainterPath()
    radius = box.width() * ROUNDING[side]
    outline.addRoundedRect(box, radius, radius)
    painter.save()
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
    painter.fillPath(outline, side_colour(side))
    if picture:
        rim = box.width() * 0.06
        inner = QPainterPath()
        inner.addRoundedRect(box.adjusted(rim, rim, -rim, -rim), radius - rim, radius - rim)
        painter.setClipPath(inner, Qt.ClipOperation.IntersectClip)
        square = QRectF(0, 0, *[min(picture.width(), picture.height())] * 2)
        square.moveCenter(QRectF(picture.rect()).center())
        painter.drawPixmap(box, picture, square)
    else:
        font = QFont(theme.font(TextStyle.TITLE))
        font.setPixelSize(max(round(box.height() * 0.38), 1))
        painter.setFont(font)
        painter.setPen(QColor(theme.colours.ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, initials(name))
    painter.restore()


def portrait(asset: Callable[[str], bytes], name: str | None) -> QPixmap | None:
    if not name:
        return None
    picture = QPixmap()
    if not QPixmapCache.find(name, picture):
        try:
            picture.loadFromData(asset(name))
        except Refusal:
            return None
        QPixmapCache.insert(name, picture)
    return None if picture.isNull() else picture


class PortraitButton(Button):
    """Shows a creature's avatar, and lets the narrator choose a picture for it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("", self._on_click, "flat", "Choose a portrait")
        self._desk = desk
        self._creature: Creature | None = None
        self.setFixedSize(px(50), px(50))

    def display(self, creature: Creature) -> None:
        self._creature = creature
        self.update()

    def use(self, path: Path | None) -> None:
        from narrator_desk.exchange.portraits import read_portrait

        def edit(draft: Draft) -> None:
            assert self._creature
            name = draft.attach(*read_portrait(path)) if path else None
            document_edits.save(draft, replace(self._creature, portrait=name))

        self._desk.do("Change portrait", edit)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if creature := self._creature:
            box = QRectF(self.rect()).adjusted(2, 2, -2, -2)
            with QPainter(self) as painter:
                paint_avatar(
                    painter, box, self._desk, creature, side_of(self._desk.documents, creature)
                )

    def _on_click(self) -> None:
        if self._creature and self._creature.portrait:
            self.pop([("Choose another…", self._choose), ("Remove", lambda: self.use(None))])
        else:
            self._choose()

    def _choose(self) -> None:
        if path := ask_for_picture(self, "Choose a portrait"):
            self.use(path)
