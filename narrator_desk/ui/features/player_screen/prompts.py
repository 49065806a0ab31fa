"""What the narrator is asked before players see something: a preview, or to extend the displays."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.player_screen_state import HandoutSource, ImageHandout
from narrator_desk.ui.features.player_screen.inline_prompt import Prompt
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import column
from narrator_desk.ui.kit.theme import px

_EXTENDING = (
    "The desk finds only one display. If a TV shows the same as this one, it is mirroring, and "
    "the players can see all your secrets. Set it to extend instead:",
    "Windows: press Windows+P, and choose Extend.",
    "macOS: in System Settings › Displays, select the TV, and set “Use as” to Extended display.",
    "Linux: in Settings › Displays, choose Join or Extend instead of Mirror.",
    "Then open the player screen, and it fills the TV. With one display, it is a window here.",
)


class DisplayAdvice(Prompt):
    def __init__(self, window: QWidget, go_on: Callable[[], object]) -> None:
        super().__init__(window)
        lines = [Label(line, wrap=True) for line in _EXTENDING]
        for line in lines:
            line.setFixedWidth(min(px(560), window.width() - px(60)))
        self.ask("Extend your displays first", column(*lines), "Open the player screen", go_on)


class Prompts(QObject):
    """Puts the remote's questions to the narrator, one at a time, for as long as a window lasts."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window)
        self._desk, self._window = desk, desk.window
        self._open: Prompt | None = None
        desk.players.preview_wanted.connect(self._preview)
        desk.players.second_display_wanted.connect(self._advise)

    def _preview(self, source: HandoutSource | ImageHandout) -> None:
        from narrator_desk.ui.features.player_screen.handout_preview import HandoutPreview

        if self._make_way():
            self._open = HandoutPreview(self._desk, self._window, source)

    def _advise(self, go_on: Callable[[], object]) -> None:
        if self._make_way():
            self._open = DisplayAdvice(self._window, go_on)

    def _make_way(self) -> bool:
        """Say whether the window is still the one in use."""
        if self._open:
            self._open.dismiss()
        return self._desk.players.desk_window is self._window
