"""What the players are about to be shown, drawn by the painter of their own screen."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from narrator_desk.campaign.players.handouts import Handout
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.background_task import run_in_background
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import shrunk
from narrator_desk.ui.core.player_screen_state import (
    Card,
    HandoutSource,
    ImageHandout,
    NoteHandout,
    TitleCard,
)
from narrator_desk.ui.drawing.player_screen.renderer import Renderer
from narrator_desk.ui.features.player_screen.handout_form import SHARPEST, PageTurner
from narrator_desk.ui.features.player_screen.inline_prompt import Prompt
from narrator_desk.ui.kit.layout import column
from narrator_desk.ui.kit.theme import px

_USUAL_SCREEN = QSize(1920, 1080)
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1}


class HandoutPreview(Prompt):
    """It follows the campaign, so words that are made secret meanwhile are not shown."""

    def __init__(self, desk: Desk, window: QWidget, source: HandoutSource | ImageHandout) -> None:
        super().__init__(window)
        self._desk, self._source = desk, source
        self._handout: Handout | None = None
        self.card: Card | None = None
        """There is none while its pictures are being read."""
        self.renderer = Renderer(_USUAL_SCREEN, desk.store.asset)
        self._view, self._turner = QLabel(), PageTurner(self._turn)
        self._view.setAccessibleName("What the players will see")
        self.ask("The players will see this", column(self._view), "Show", self._show, self._turner)
        desk.changed.connect(self._refresh)
        self._refresh()

    def place(self) -> None:
        live_screen, ratio = self._desk.players.live_screen, self.devicePixelRatioF()
        screen, fit = live_screen.image.size() if live_screen else _USUAL_SCREEN, Qt.AspectRatioMode
        # Narrow enough to leave the panes on either side in reach.
        window = self.window()
        room = QSize(max(window.width() // 2, px(440)), max(window.height() - px(260), px(120)))
        self._view.setFixedSize(screen.scaled(room, fit.KeepAspectRatio))
        self.renderer.show(self.card, screen)
        smooth = Qt.TransformationMode.SmoothTransformation
        small = self.renderer.image.scaled(self._view.size() * ratio, fit.IgnoreAspectRatio, smooth)
        small.setDevicePixelRatio(ratio)
        self._view.setPixmap(QPixmap.fromImage(small))
        self._turner.display(self.renderer.page, self.renderer.pages)
        self.agree.setEnabled(self.card is not None)
        super().place()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._turn(step)
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if isinstance(self._source, ImageHandout):
            self._put(self._source)
        elif not (handout := self._source.read(self._desk.documents)):
            self.dismiss()
        elif self.is_open and handout != self._handout:
            self._handout, asset = handout, self._desk.store.asset
            if handout.pictures:
                self._put(None)
                work = partial(_decoded, asset, handout.pictures)
                run_in_background(self._desk, work, partial(self._lay_out, handout))
            else:
                self._lay_out(handout, {})

    def _lay_out(self, handout: Handout, pictures: Mapping[str, QImage]) -> None:
        if not self.is_open or handout is not self._handout:
            return
        if len(pictures) < len(handout.pictures):
            self._desk.say("A picture is missing or damaged, so it is left out.")
        if handout.is_one_picture and pictures:
            self._put(ImageHandout(*pictures.values()))
        elif isinstance(self._source, HandoutSource) and self._source.title_card:
            self._put(TitleCard(handout.title, handout.markdown))
        else:
            self._put(NoteHandout(handout.title, handout.markdown, pictures))

    def _put(self, card: Card | None) -> None:
        self.card = card
        self.place()

    def _turn(self, step: int) -> None:
        if isinstance(self.card, NoteHandout | TitleCard):
            self._put(replace(self.card, page=self.renderer.turned(step)))

    def _show(self) -> None:
        """From its first page, however far the narrator has read ahead."""
        card, remote = self.card, self._desk.players
        first = replace(card, page=0) if isinstance(card, NoteHandout | TitleCard) else card
        remote.check_displays(partial(remote.show, first))


def _decoded(asset: Callable[[str], bytes], names: Iterable[str]) -> dict[str, QImage]:
    pictures = {}
    for name in names:
        with suppress(Refusal):
            pictures[name] = shrunk(asset(name), SHARPEST, SHARPEST)
    return pictures
