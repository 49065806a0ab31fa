"""A creature's portrait or glyph, the same in lists, on tokens and on paper."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPixmap,
    QPixmapCache,
)

from narrator_desk.campaign.players.creature_faces import true_face
from narrator_desk.campaign.players.public_types import PublicCreature
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.encounters import Side
from narrator_desk.model.faces import Face
from narrator_desk.model.numbered_copies import name_and_number
from narrator_desk.model.places import side_of
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.icons import paint_icon
from narrator_desk.ui.kit.painting import CENTRE, CachedPixmap
from narrator_desk.ui.kit.theme import DARK, FACE_COLOURS, TextStyle

Assets = Callable[[str], bytes | None]
_ROUNDING = {Side.PARTY: 0.5, Side.ENEMY: 0.18, Side.NEUTRAL: 0.34}
_HIGHEST_NUMBER = 999


class Avatar(Struct, frozen=True):
    """The party's are round and the rest square, so that colour is not the only sign of a side."""

    face: Face
    side: Side
    portrait: str | None = None
    number: int = 0

    @classmethod
    def of(cls, documents: Documents, creature: Creature, side: Side) -> "Avatar":
        face = true_face(documents, creature)
        return cls(face, side, creature.portrait, name_and_number(creature.name)[1])

    @classmethod
    def public(cls, creature: PublicCreature) -> "Avatar":
        """Every NPC is drawn alike, whichever side it is on."""
        side = Side.PARTY if creature.character else Side.ENEMY
        return cls(creature.face, side, creature.portrait, name_and_number(creature.name)[1])

    def outline(self, box: QRectF, grown: float = 0) -> QPainterPath:
        """What is longer than it is wide is a hull, whichever side it is on."""
        short = min(box.width(), box.height())
        rounding = _ROUNDING[self.side] if abs(box.width() - box.height()) < short / 8 else 0.12
        path, radius = QPainterPath(), max(short * rounding + grown, 0)
        path.addRoundedRect(box.adjusted(-grown, -grown, grown, grown), radius, radius)
        return path

    def paint(self, painter: QPainter, box: QRectF, assets: Assets, ink: bool = False) -> None:
        """In `ink` it is a line drawing, for a printer."""
        painter.save()
        hints = QPainter.RenderHint
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
        short = min(box.width(), box.height())
        light, dark = FACE_COLOURS[self.face.colour]
        rim = {Side.PARTY: light, Side.ENEMY: DARK.enemy}.get(self.side, theme.NEUTRAL_RIM)
        inside = self.outline(box, -short * 0.06)
        painter.fillPath(self.outline(box), QColor(theme.PAPER_INK if ink else rim))
        painter.fillPath(inside, QColor(theme.PAPER) if ink else _shaded(box, QColor(dark)))
        if picture := _portrait(assets, self.portrait):
            painter.setClipPath(inside, Qt.ClipOperation.IntersectClip)
            shown = box.size().scaled(picture.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
            part = QRectF(QPointF(), shown)
            part.moveCenter(QRectF(picture.rect()).center())
            painter.drawPixmap(box, picture, part)
        else:
            gap = short * (0.23 if self.side is Side.PARTY else 0.2)
            middle, colour = box.adjusted(gap, gap, -gap, -gap), theme.GLYPH
            paint_icon(painter, middle, self.face.icon, theme.PAPER_INK if ink else colour)
        painter.restore()

    def paint_numbered(self, painter: QPainter, box: QRectF, assets: Assets) -> None:
        """As it is in a list, which is painted too often to draw each glyph anew."""
        radius = round(min(box.width() * 0.22, theme.px(8)))
        inner = QRectF(QPointF(radius, radius), box.size())

        def paint(own: QPainter) -> None:
            self.paint(own, inner, assets)
            self.paint_number(own, inner, radius)

        whole, portrait = box.adjusted(-radius, -radius, 1, 1), _portrait(assets, self.portrait)
        _picture_of(self, box.width()).draw(painter, whole, bool(portrait), paint)

    def paint_number(self, painter: QPainter, box: QRectF, radius: float) -> None:
        """On the top left corner."""
        if not 0 < self.number <= _HIGHEST_NUMBER:
            return
        digits, font = str(self.number), QFont(theme.font(TextStyle.TITLE))
        font.setPixelSize(28)
        plate = QRectF(-20, -20, 26 + 14 * len(digits), 40)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(box.topLeft() + QPointF(radius, radius) * 0.35)
        painter.scale(radius / 20, radius / 20)
        painter.setPen(QColor(DARK.ink))
        painter.setBrush(QColor(theme.GLYPH))
        painter.drawRoundedRect(plate, 20, 20)
        painter.setFont(font)
        painter.drawText(plate, CENTRE | Qt.TextFlag.TextDontClip, digits)
        painter.restore()


def side_colour(side: Side) -> QColor:
    colours = theme.colours
    return QColor({Side.PARTY: colours.party, Side.ENEMY: colours.enemy}.get(side, colours.neutral))


def paint_avatar(
    painter: QPainter, box: QRectF, desk: Desk, creature: Creature, side: Side
) -> None:
    Avatar.of(desk.documents, creature, side).paint_numbered(painter, box, desk.store.asset)


def paint_in_list(desk: Desk, painter: QPainter, box: QRectF, creature: Creature) -> None:
    paint_avatar(painter, box, desk, creature, side_of(desk.documents, creature))


@lru_cache(maxsize=512)
def _picture_of(avatar: Avatar, size: float) -> CachedPixmap:
    return CachedPixmap()


def _shaded(box: QRectF, colour: QColor) -> QLinearGradient:
    shading = QLinearGradient(box.topLeft(), box.bottomRight())
    shading.setColorAt(0, colour.lighter(125))
    shading.setColorAt(1, colour.darker(135))
    return shading


def _portrait(assets: Assets, name: str | None) -> QPixmap | None:
    if not name:
        return None
    picture = QPixmap()
    if not QPixmapCache.find(name, picture):
        try:
            picture.loadFromData(assets(name) or b"")
        except Refusal:
            return None
        QPixmapCache.insert(name, picture)
    return None if picture.isNull() else picture
