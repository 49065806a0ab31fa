"""Selecting a part of the map, to move, copy, paste or erase with everything on it."""

from functools import partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import copy_paste_resize
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.draft import Edit
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.features.map.board_and_tool_base import Keys, Mode, Pointer, Tool
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.kit.buttons import Button


class Marquee(Tool):
    modes = (Mode.TERRAIN,)
    hint = "Drag to select tiles, then drag them to move all that is on them. Ctrl copies."
    icon = "M2 5V2h3M7 2h2M11 2h3v3M14 7v2M14 11v3h-3M9 14H7M5 14H2v-3M2 9V7"
    box: Box | None = None
    _clip: BattleMap | None = None
    _pasting = False
    _corner: Tile | None = None
    """Where the drag that selects began."""
    _grip: Tile | None = None
    """Where the drag that moves began."""
    _landing: Box | None = None

    def press(self, at: Pointer) -> None:
        if self.box and self.box.holds(at.tile) and not self._pasting:
            self._grip = at.tile
        elif not self._pasting:
            self._corner = at.tile
        self.move(at)

    def move(self, at: Pointer) -> None:
        if self._corner:
            box = Box.between(self._corner, at.tile).overlap(self.board.map.box)
            self.box = box if box.width and box.height else None
        elif (landing := self._landing_at(at.tile)) and landing != self._landing:
            self._landing = landing
            self.board.sketch(self._edit(landing, at.ctrl))

    def release(self, at: Pointer) -> None:
        landing = self._landing_at(at.tile)
        if landing and (self._pasting or landing != self.box):
            name = "Paste on the map" if self._pasting or at.ctrl else "Move part of the map"
            self.board.commit(name, self._edit(landing, at.ctrl))
            self.box = landing
        self._corner = self._grip = self._landing = None
        self._pasting = False
        self.board.sketch(None)

    def cancel(self) -> bool:
        busy = bool(self.box or self._pasting)
        self.box = self._corner = self._grip = self._landing = None
        self._pasting = False
        return busy

    def copy(self) -> None:
        if self.box:
            self._clip = copy_paste_resize.copy_region(self.board.map, self.box)
            self.desk.say(f"Copied {preview_outlines.size_of(self.box)} tiles.")
        else:
            self.board.use(Marquee)
            self.desk.say("Drag over a part of the map first.")

    def cut(self) -> None:
        self.copy()
        self.erase()

    def erase(self) -> None:
        if box := self.box:
            edit = partial(copy_paste_resize.clear, id=self.board.map.id, box=box)
            self.board.commit("Erase part of the map", edit)

    def paste(self) -> None:
        """The copy follows the mouse until a click lays it down."""
        if not self._clip:
            self.desk.say("Copy a part of a map first.")
            return
        self.board.use(Marquee)
        self._pasting = True
        if at := self.board.pointer:
            self.move(at)

    def keys(self) -> Keys:
        keys = {"Ctrl+A": self._select_all, "Ctrl+C": self.copy, "Ctrl+X": self.cut}
        keys |= {"Del": self.erase, "Backspace": self.erase}
        return keys | ({"Ctrl+V": self.paste} if self._clip else {})

    def options(self) -> list[QWidget]:
        return [
            Button("Copy", self.copy, hint="Ctrl+C"),
            Button("Cut", self.cut, hint="Ctrl+X"),
            Button("Paste", self.paste, hint="Ctrl+V"),
            Button("Erase", self.erase, hint="Del"),
        ]

    def paint(self, painter: QPainter) -> None:
        if box := self._landing or self.box:
            preview_outlines.frame(painter, self.board, box)
            if self._corner:
                preview_outlines.pointer_text(painter, self.board, preview_outlines.size_of(box))

    def _select_all(self) -> None:
        self.box = self.board.map.box
        self.board.update()

    def _landing_at(self, tile: Tile) -> Box | None:
        if self._pasting and self._clip:
            box = self._clip.box
            return box.shifted(tile[0] - box.width // 2, tile[1] - box.height // 2)
        if self._grip and self.box:
            return self.box.shifted(tile[0] - self._grip[0], tile[1] - self._grip[1])
        return None

    def _edit(self, landing: Box, copying: bool) -> Edit:
        map, to = self.board.map, (landing.x, landing.y)
        if self.box and not copying:
            return partial(copy_paste_resize.move, id=map.id, box=self.box, to=to)
        clip = copy_paste_resize.copy_region(map, self.box) if self.box else self._clip
        assert clip
        return partial(copy_paste_resize.paste, id=map.id, clip=clip, at=to)
