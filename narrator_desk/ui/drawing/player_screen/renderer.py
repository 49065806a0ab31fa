"""Paints slides on one image, and only the parts that differ from the slide before."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, reduce

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.model.map.battle_map import Background
from narrator_desk.refusal import Refusal
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.image_pyramid import ImagePyramid, decode
from narrator_desk.ui.drawing.map.palette import UNSEEN
from narrator_desk.ui.drawing.player_screen import (
    handouts,
    motion,
    tokens_and_overlays,
    turn_order_and_rolls,
)
from narrator_desk.ui.drawing.player_screen.slide import GameSlide, Slide, Viewport, unit
from narrator_desk.ui.drawing.player_screen.terrain import FoggedScenery
from narrator_desk.ui.drawing.player_screen.text_and_face_painter import ScreenPainter

PicturesOf = Callable[[tuple[Background, ...]], Mapping[str, ImagePyramid | None]]
"""Decodes pictures, and gives them by their assets."""


class Renderer:
    def __init__(
        self, size: QSize, asset: Callable[[str], bytes], pictures: PicturesOf | None = None
    ) -> None:
        """Without a source of pictures it decodes them itself, however long that takes."""
        self._asset = asset
        self._pictures = pictures or lru_cache(maxsize=1)(self._decoded)
        self._slide: Slide = None
        self._map_cache = MapCache()
        self.image = _blank(size)
        self.page, self.pages = 0, 1
        """Of the handout that was painted last."""

    def turned(self, step: int) -> int:
        """The page that lies so many on from this one, or as near to it as there is."""
        return min(max(self.page + step, 0), self.pages - 1)

    def show(self, slide: Slide, size: QSize) -> list[QRect]:
        """Paint a slide, and say which pixels that touched."""
        old, self._slide = self._slide, slide
        changed = [QRect(QPoint(), size)]
        if size != self.image.size():
            self.image = _blank(size)
        elif self._has_new_picture(slide):
            self._map_cache = MapCache()
        elif slide == old:
            return []
        elif isinstance(slide, GameSlide) and isinstance(old, GameSlide):
            changed = _difference(old, slide, size) + self._update_map(slide)
            changed += _motion_difference(old, slide, size)
        with QPainter(self.image) as painter:
            painter.setClipRegion(reduce(QRegion.united, map(QRegion, changed), QRegion()))
            self._paint(ScreenPainter(painter, self._asset), slide)
        return changed

    def _paint(self, screen: ScreenPainter, slide: Slide) -> None:
        painter, size = screen.painter, self.image.size()
        self.page, self.pages = 0, 1
        view = slide.viewport(size) if isinstance(slide, GameSlide) else None
        if view and isinstance(slide, GameSlide):
            self._paint_map(screen, slide, view)
        else:
            painter.fillRect(self.image.rect(), UNSEEN)
        changed, grow = painter.clipRegion(), unit(size)
        in_units = QTransform.fromScale(1 / grow, 1 / grow).mapRect
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(grow, grow)
        if isinstance(slide, GameSlide):
            if slide.order and not view:
                free = in_units(QRectF(slide.open_area(size)))
                turn_order_and_rolls.draw_spotlight(screen, free, slide.order)
            if slide.order and changed.intersects(area := slide.order_area(size)):
                turn_order_and_rolls.draw_order(screen, in_units(QRectF(area)), slide.order)
            if slide.rolls and changed.intersects(area := slide.rolls_area(size)):
                turn_order_and_rolls.draw_rolls(screen, in_units(QRectF(area)), slide.rolls)
            motion.draw_banner(screen, slide, size)
        elif slide:
            whole = in_units(QRectF(self.image.rect()))
            self.page, self.pages = handouts.draw_card(screen, whole, slide)

    def _paint_map(self, screen: ScreenPainter, game: GameSlide, view: Viewport) -> None:
        assert game.map
        painter = screen.painter
        painter.save()
        painter.setClipRegion(painter.clipRegion() - game.order_area(view.size))
        painter.setTransform(view.turn)
        self._update_map(game)
        painter.drawImage(0, 0, self._map_cache.image)
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tokens_and_overlays.draw_tokens(screen, view, game)
        if game.ping:
            tokens_and_overlays.draw_ping(painter, view, game.ping)
        painter.restore()

    def _update_map(self, game: GameSlide) -> list[QRect]:
        """Say where on the screen that changed the map."""
        view = game.viewport(self.image.size())
        if not (view and game.map):
            return []
        drawn = self._map_cache.show(self._fogged(game.map.terrain), view.camera, view.sheet)
        parts = (view.turn.mapRect(QRectF(part)) for part in drawn if part.isValid())
        beside = game.open_area(view.size) | game.rolls_area(view.size)
        return [part.toAlignedRect().adjusted(-1, -1, 1, 1) & beside for part in parts]

    def _fogged(self, terrain: PublicTerrain) -> FoggedScenery:
        before, decoded = self._map_cache.scenery, self._pictures(terrain.pictures)
        if before and before.terrain == terrain and before.decoded == decoded:
            return before
        return FoggedScenery.of(terrain, decoded, before, self._asset)

    def _has_new_picture(self, slide: Slide) -> bool:
        drawn, map = self._map_cache.scenery, slide.map if isinstance(slide, GameSlide) else None
        return bool(drawn and map and drawn.decoded != self._pictures(map.terrain.pictures))

    def _decoded(self, pictures: tuple[Background, ...]) -> dict[str, ImagePyramid]:
        """A lost picture is reported on the narrator's map, and never here."""
        decoded = {}
        for asset in {each.asset for each in pictures}:
            with suppress(Refusal):
                decoded[asset] = decode(self._asset(asset))
        return decoded


def _blank(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(UNSEEN)
    return image


def _difference(old: GameSlide, new: GameSlide, size: QSize) -> list[QRect]:
    """Next turn, a roll and a ping leave most of the map as it was."""
    if old.open_area(size) != new.open_area(size):
        return [QRect(QPoint(), size)]
    if replace(old, motion=new.motion) == new:
        return []
    view, changed = new.viewport(size), [new.order_area(size)] * (old.order != new.order)
    rolls, beside = new.rolls_area(size), new.open_area(size) | new.rolls_area(size)
    if not (view and old.map and new.map) or view != old.viewport(size) or old.mark != new.mark:
        return [*changed, beside]
    if (old.map.terrain.labels, old.map.zones) != (new.map.terrain.labels, new.map.zones):
        return [*changed, beside]
    if old.map.auras != new.map.auras:
        return [*changed, beside]
    changed += [rolls] * (old.rolls != new.rolls)
    moved = set(old.map.tokens) ^ set(new.map.tokens)
    areas = [tokens_and_overlays.token_area(view, token.box) for token in moved]
    areas += [tokens_and_overlays.ping_area(view, ping) for ping in (old.ping, new.ping) if ping]
    return changed + [area.toAlignedRect() for area in areas]


def _motion_difference(old: GameSlide, new: GameSlide, size: QSize) -> list[QRect]:
    """While anything else changes too, all that is in motion is painted again."""
    alone = replace(old, motion=new.motion) == new
    pairs = (old, new.motion if alone else None), (new, old.motion if alone else None)
    areas = (area for game, other in pairs for area in motion.changing_areas(game, other, size))
    return [area.toAlignedRect() for area in areas]


class MapCache:
    """The players' map as pixels, before it is turned. A move redraws only round what it changed.

    It is one large piece, since at 4K the cost of drawing is in the number of pieces.
    """

    def __init__(self) -> None:
        self.image = QImage()
        self.scenery: FoggedScenery | None = None
        self._camera = Camera()

    def show(self, scenery: FoggedScenery, camera: Camera, size: QSize) -> list[QRect]:
        """Say which parts were drawn anew."""
        old, was = self.scenery, self._camera
        self.scenery, self._camera = scenery, camera
        if self.image.size() != size:
            self.image, old = QImage(size, QImage.Format.Format_RGB32), None
        stale = [self.image.rect()]
        if old and old.map.box == scenery.map.box and was.scale == camera.scale:
            stale = self._scroll(QPoint(round(camera.x - was.x), round(camera.y - was.y)))
            if scenery is not old:
                boxes = (camera.rect(box.grown(1)) for box in scenery.changed_from(old))
                stale.append(reduce(QRectF.united, boxes, QRectF()).toAlignedRect())
        for part in stale:
            if not (part := part & self.image.rect()).isEmpty():
                scenery.draw(self.image, camera, part)
        return stale

    def _scroll(self, by: QPoint) -> list[QRect]:
        """Shift what is drawn, and say which strips that leaves bare."""
        if by.isNull():
            return []
        whole = self.image.rect()
        _shift_pixels(self.image, by)
        x, y = by.x(), by.y()
        return [
            QRect(0 if x > 0 else whole.width() + x, 0, abs(x), whole.height()),
            QRect(0, 0 if y > 0 else whole.height() + y, whole.width(), abs(y)),
        ]


def _shift_pixels(image: QImage, by: QPoint) -> None:
    """In place, which at 4K is several times faster than a copy. Rows wrap into the bare strips."""
    pixels, shift = memoryview(image.bits()), by.y() * image.bytesPerLine() + by.x() * 4
    if 0 < shift < len(pixels):
        pixels[shift:] = pixels[:-shift]
    elif 0 < -shift < len(pixels):
        pixels[:shift] = pixels[-shift:]
