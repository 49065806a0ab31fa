"""What the map's tools share: the map on show, the camera, and the tool in hand."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QObject, QRect, QSize, Signal

from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.encounters import Encounter, on_table
from narrator_desk.model.maps import BattleMap
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.map.camera import Camera
from narrator_desk.ui.map.tool import Mode, Overlay, Pointer, Tool

P = TypeVar("P", bound=Overlay)
NO_MAP = BattleMap.blank("", 1, 1)


class Board(QObject):
    redrawn = Signal()
    retooled = Signal()
    turned = Signal()
    """Another map is on show, or the same through other eyes."""

    def __init__(
        self, desk: Desk, tools: Sequence[type[Tool]], overlays: Sequence[type[Overlay]]
    ) -> None:
        super().__init__()
        self.desk, self.tools = desk, tools
        self.map = self.shown = NO_MAP
        """`shown` is the map with any sketch on it."""
        self.encounter: Encounter | None = None
        """The one on the table or in preparation, whose tokens belong on the board."""
        self.pointer: Pointer | None = None
        self.camera, self.size = Camera(), QSize(640, 480)
        self.fitted = True
        """Whether the camera still keeps the whole map in view by itself."""
        self._cameras: dict[Id, Camera] = {}
        self._followed: tuple[Id, Id | None] | None = None
        self._wanted: Id | None = None
        self._parts: dict[type[Overlay], Overlay] = {}
        self.overlays = [self.part(kind) for kind in overlays]
        self.tool = self.part(tools[0])
        self.mode = self.tool.modes[0]

    def part(self, kind: type[P]) -> P:
        """The board's one tool or overlay of a kind."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part = self._parts[kind]
        assert isinstance(part, kind)
        return part

    def use(self, kind: type[Tool], mode: Mode | None = None) -> None:
        self.cancel()
        self.tool = self.part(kind)
        self.mode = mode or (self.mode if self.mode in kind.modes else kind.modes[0])
        self.retooled.emit()
        self.tool.refresh()
        self.update()

    def cancel(self) -> bool:
        """Drop the gesture that is under way, and say whether there was one."""
        busy = self.tool.cancel()
        self.sketch(None)
        return busy

    def update(self) -> None:
        """Paint again."""
        self.redrawn.emit()

    def sketch(self, edit: Edit | None) -> None:
        """Show the map as an edit would leave it, without making the edit."""
        self.shown = self.map
        if edit:
            draft = Draft(self.desk.documents, Answers(self.desk.session.throw))
            with suppress(Refusal):  # The narrator is told when the edit is made.
                edit(draft)
                self.shown = draft.get(self.map.id, BattleMap)
        self.update()

    def commit(self, name: str, edit: Edit) -> None:
        """Make the edit that was sketched, as one step."""
        self.sketch(None)
        self.desk.do(name, edit)

    def open(self, map: Id) -> None:
        """Show a map of the narrator's choice. No encounter is changed."""
        self._wanted = map
        self.refresh()

    def look(self, camera: Camera) -> None:
        self.camera, self.fitted = camera, False
        self.update()

    def fit(self) -> None:
        self.camera, self.fitted = Camera.fitting(self.map.box, self.size), True
        self.update()

    def bring_into_view(self, box: Box) -> None:
        whole = QRect(0, 0, self.size.width(), self.size.height())
        if not whole.contains(self.camera.rect(box).center().toPoint()):
            self.look(self.camera.centred(box.centre, self.size))

    def refresh(self) -> None:
        documents = self.desk.documents
        self.encounter = on_table(documents) or documents.find(self.desk.preparing, Encounter)
        fight = self.encounter
        followed = (fight.id, next((token.map for token in fight.tokens), None)) if fight else None
        if followed != self._followed:
            self._followed = followed
            self._wanted = (followed and followed[1]) or self._wanted
        wanted = documents.find(self._wanted, BattleMap) or documents.find(self.map.id, BattleMap)
        self._show(wanted or next(iter(documents.all(BattleMap)), NO_MAP))
        for part in (*self.overlays, self.tool):
            part.refresh()
        self.update()

    def _show(self, map: BattleMap) -> None:
        old = self.map
        if map is old:
            return
        if map.id != old.id:
            self.cancel()
            self._cameras.pop(old.id, None)
            if not self.fitted:
                self._cameras[old.id] = self.camera
            self.camera = self._cameras.get(map.id, self.camera)
            self.fitted = map.id not in self._cameras
        self.map = self.shown = map
        if self.fitted:
            self.fit()
        if (map.id, map.name) != (old.id, old.name):
            self.turned.emit()
