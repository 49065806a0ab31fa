"""The forecast's own view of the map. It shows documents that are no part of the campaign."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial, reduce
from time import perf_counter

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.faces import status_face
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.drawing.map import drawing_primitives
from narrator_desk.ui.drawing.map.background_loader import BackgroundLoader
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.scenery import Scenery
from narrator_desk.ui.drawing.map.scenery_cache import Deadline, SceneryCache
from narrator_desk.ui.drawing.tokens import BLEED, TokenPicture
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import CachedPixmap
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import single_shot

_AROUND = 2
"""The tiles that are shown beyond the fighting."""
_SECONDS_A_FRAME = 0.006


class FightMap(QWidget):
    def __init__(self, desk: Desk, name: str, marks: Callable[[QPainter, Camera], None]) -> None:
        """`marks` paints between the scenery and the tokens."""
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(200), px(180))
        self._desk, self._marks, self._view = desk, marks, Box(0, 0)
        self.field: Battlefield | None = None
        self._scenery: SceneryCache | None = None
        self._tokens: dict[Id, TokenPicture] = {}
        self._painted: dict[Id, CachedPixmap] = defaultdict(CachedPixmap)
        self._picture = BackgroundLoader(self, desk.store.asset, lambda _trouble: None)
        self._picture.loaded.connect(self.update)
        self._again = single_shot(self, self.update)

    def display(self, documents: Documents, map_id: Id) -> None:
        self.field = field = Battlefield.of(documents, documents.get(map_id, BattleMap))
        fight, self._tokens = current_encounter(documents), {}
        for id, placed in field.creatures.items():
            vitals = self._desk.system.creatures.vitals(documents, id)
            self._tokens[id] = TokenPicture(
                avatar=Avatar.of(self._desk.documents, placed.creature, placed.member.side),
                conditions=tuple(map(status_face, placed.creature.statuses)),
                vitals=vitals,
                down=vitals.down,
                active=bool(fight and fight.active == id),
                hidden=placed.member.hidden,
            )
        for id in self._painted.keys() - self._tokens.keys():
            del self._painted[id]
        self.update()

    def keep_in_view(self, boxes: Iterable[Box], afresh: bool) -> None:
        """With the tokens. Unless it starts `afresh`, the view moves only if it must."""
        standing = [each.box for each in self.field.creatures.values()] if self.field else []
        whole = reduce(Box.joined, (*standing, *boxes), standing[0] if standing else self._view)
        if afresh or self._view.joined(whole) != self._view:
            self._view = whole.grown(_AROUND)
        self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (field := self.field):
            return
        camera = Camera.fitting(self._view.overlap(field.map.box), self.size())
        with QPainter(self) as painter:
            self._paint_scenery(painter, field, camera)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for zone in field.zones:
                tiles = zone.template.tiles(field.map.sight_barriers())
                drawing_primitives.shade(painter, camera, tiles, opacity=0.12)
            painter.save()
            self._marks(painter, camera)
            painter.restore()
            # The large lie under the small, and the fallen under those who stand.
            lowest = {id: (-e.area, not self._tokens[id].down) for id, e in field.creatures.items()}
            for id in sorted(lowest, key=lowest.__getitem__):
                self._paint_token(painter, id, camera.rect(field.creatures[id].box), camera.scale)

    def _paint_scenery(self, painter: QPainter, field: Battlefield, camera: Camera) -> None:
        picture, lighting = self._picture.of(field.map.background), illuminate(field).lighting
        scenery = Scenery(field.map, lighting, picture, assets=self._desk.store.asset)
        self._scenery = self._scenery or SceneryCache(scenery, QColor(theme.colours.field))
        self._scenery.show(scenery)
        deadline = Deadline(perf_counter() + _SECONDS_A_FRAME, self._view.centre)
        if not self._scenery.paint(painter, camera, self.rect(), deadline):
            self._again.start(0)

    def _paint_token(self, painter: QPainter, id: Id, footprint: QRectF, tile: float) -> None:
        token, bleed = self._tokens[id], BLEED * tile
        own = QRectF(bleed, bleed, footprint.width(), footprint.height())
        paint = partial(token.paint, footprint=own, tile=tile, assets=self._desk.store.asset)
        box = footprint.adjusted(-bleed, -bleed, bleed + 1, bleed + 1)
        self._painted[id].draw(painter, box, (token, tile), paint)
