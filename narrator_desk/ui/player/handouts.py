"""Choosing what stands in for the game on the player screen: a title card, a note or a picture."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from narrator_desk.exchange.importing import bytes_of
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.map.aside import aside
from narrator_desk.ui.player.showing import ImageHandout, NoteHandout, TitleCard
from narrator_desk.ui.widgets.buttons import Button
from narrator_desk.ui.widgets.fields import Prose, Text
from narrator_desk.ui.widgets.layout import Flow, column
from narrator_desk.ui.widgets.pictures import ask_for_picture, shrunk

_SHARPEST = 3840


class Handouts(QWidget):
    """Nothing that is typed here reaches the players until a button sends it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.title = Text("Title")
        self.words = Prose("A subtitle, or a note in Markdown")
        self.words.setAccessibleName("Words")
        buttons = Flow(
            Button("Title card", self._show_title, hint="Show the title, and a subtitle"),
            Button("Note", self._show_note, hint="Show the title and the words on a page"),
            Button("Picture…", lambda: choose_picture(desk, self)),
            gap=4,
        )
        self.setLayout(column(self.title, self.words, buttons))

    def _show_title(self) -> None:
        title = self.title.text().strip() or self._desk.documents.campaign.name
        self._desk.players.show(TitleCard(title, self.words.toPlainText()))

    def _show_note(self) -> None:
        if words := self.words.toPlainText().strip():
            self._desk.players.show(NoteHandout(self.title.text().strip(), words))
        else:
            self._desk.say("Type the note first.")


def choose_picture(desk: Desk, parent: QWidget) -> None:
    if path := ask_for_picture(parent, "Show the players a picture"):
        show_picture(desk, path)


def show_picture(desk: Desk, path: Path) -> None:
    aside(
        desk,
        lambda: shrunk(bytes_of(path), _SHARPEST, _SHARPEST),
        lambda image: desk.players.show(ImageHandout(image)),
    )
