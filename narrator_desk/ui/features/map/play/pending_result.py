"""What the result in the Action pane would do to the map, and the spots that it leaves open."""

from functools import reduce

from msgspec.structs import replace
from PySide6.QtGui import QPainter

from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.grid.area_templates import Template, facing_towards
from narrator_desk.grid.tiles import Box, Tile, centre
from narrator_desk.model import places
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.questions import SpotQuestion
from narrator_desk.ui.core.widgets.avatar import paint_avatar
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Overlay
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.features.map.tools import preview_outlines


class PendingResult(Overlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._after: tuple[DryRun, Battlefield] | None = None

    def spot(self) -> SpotQuestion | None:
        """The one that a click answers: the first that is still open, or else the last."""
        trial, here = self._trial(), self.board.field.creatures
        asked = [each for each in trial.spots() if each.creature in here] if trial else []
        open = (each for each in asked if trial and each.key not in trial.answers.given)
        return next(open, asked[-1] if asked else None)

    def pick(self, tile: Tile) -> bool:
        """Say whether the click was taken. A slip onto bare floor must not drop the result."""
        if not (spot := self.spot()):
            return False
        if tile in spot.tiles:
            self.desk.spot_picked.emit(spot.key, spot.tiles[tile])
        elif self.board.field.at(centre(tile)):
            return False
        else:
            self.desk.say("Click one of the green tiles, or press Esc.")
        return True

    def area(self) -> Template | None:
        """What it would cover. While a tile is asked for, that follows the mouse."""
        trial, pointer, spot = self._trial(), self.board.pointer, self.spot()
        area = trial.draft.area if trial and self.board.mode is Mode.SELECT else None
        if not (area and self.board.map.id in places.maps_in_play(self.desk.documents)):
            return None
        if not (spot and spot.label.endswith(" at") and pointer and pointer.tile in spot.tiles):
            return area
        if area.shape.is_aimed:
            return replace(area, facing=facing_towards(area.origin, centre(pointer.tile)))
        return replace(area, origin=Box(*pointer.tile))

    def arrivals(self) -> list[PlacedCreature]:
        """Those who would stand somewhere new."""
        now, after = self.board.field.creatures, self._field()
        everyone = after.creatures.values() if after else ()
        return [each for each in everyone if each.id not in now or now[each.id].box != each.box]

    def paint(self, painter: QPainter) -> None:
        board, after, tokens = self.board, self._field(), self.board.part(TokenLayer)
        if not after or tokens.lifted:
            return
        camera, lying = board.camera, {zone.id for zone in board.field.zones}
        if spot := self.spot():
            tiles = frozenset(spot.tiles)
            drawing_primitives.shade(painter, camera, tiles, palette.MOVE_BANDS[0], 0.22)
        if area := self.area():
            drawing_primitives.shade(painter, camera, area.tiles(board.map.sight_barriers()))
        for zone in (zone for zone in after.zones if zone.id not in lying):
            if tiles := after.hazard_tiles[zone.id]:
                drawing_primitives.shade(painter, camera, tiles, dashed=True)
                drawing_primitives.name_area(painter, board.camera, tiles, zone.name)
        for placed in self.arrivals():
            self._paint_arrival(painter, placed)
        if spot:
            name = spot.label.removesuffix(" to").removesuffix(" at")
            offered = reduce(Box.joined, (Box(*tile) for tile in spot.tiles))
            moves = spot.label == f"{name} to"
            hint = f"Click where {name} goes" if moves else f"{spot.label}: click a tile"
            drawing_primitives.caption(painter, camera.rect(offered), hint)

    def _paint_arrival(self, painter: QPainter, placed: PlacedCreature) -> None:
        board, box = self.board, self.board.camera.rect(placed.box)
        if was := board.field.creatures.get(placed.id):
            ends = board.camera.rect(was.box).center(), box.center()
            drawing_primitives.polyline(painter, ends, palette.TURN, 4)
        inset = board.camera.scale * 0.08
        painter.setOpacity(0.75)
        face = box.adjusted(inset, inset, -inset, -inset)
        paint_avatar(painter, face, self.desk, placed.creature, placed.member.side)
        painter.setOpacity(1)
        preview_outlines.frame(painter, board, placed.box)

    def _trial(self) -> DryRun | None:
        return None if self.board.preparing or not self.board.has_map else self.desk.pending

    def _field(self) -> Battlefield | None:
        if not (trial := self._trial()):
            return None
        if (
            not self._after
            or self._after[0] is not trial
            or self._after[1].map is not self.board.map
        ):
            self._after = trial, Battlefield.of(trial.draft, self.board.map)
        return self._after[1]
