"""Choosing what stands in for the game on the player screen: a title card, a note or a picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.players.handouts import Handout, handout
from narrator_desk.exchange.file_reading import read_bytes
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.handout_in_progress import TYPED_HANDOUT, typed_handout
from narrator_desk.ui.core.background_task import run_in_background
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import ask_for_picture, shrunk
from narrator_desk.ui.core.player_screen_state import HandoutSource, ImageHandout
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import MultilineText, Text
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import Flow, column, row

SHARPEST = 3840


class HandoutForm(QWidget):
    """What is typed here is kept in the campaign, and reaches the players only by a preview."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.title = Text("Title")
        self.words = MultilineText("A subtitle, or a note in Markdown", lines=4)
        self.words.setAccessibleName("Words")
        self.title.edited.connect(lambda title: self._keep(title=title))
        self.words.edited.connect(lambda text: self._keep(text=text))
        buttons = Flow(
            Button("Title card…", self._preview_title, hint="Show the title, and a subtitle"),
            Button("Note…", self._preview_note, hint="Show the title and the words on a page"),
            Button("Picture…", lambda: choose_picture(desk, self)),
            gap=4,
        )
        self.setLayout(column(self.title, self.words, buttons))

    def refresh(self) -> None:
        typed = typed_handout(self._desk.documents)
        self.title.display(typed.title)
        self.words.display(typed.text)

    def _keep(self, **fields: str) -> None:
        def keep(draft: Draft) -> None:
            draft.put(replace(typed_handout(draft), **fields))

        self._desk.do("Type a handout", keep, run=(TYPED_HANDOUT, *fields))

    def _preview_title(self) -> None:
        self._desk.players.preview_wanted.emit(HandoutSource(_title_card, title_card=True))

    def _preview_note(self) -> None:
        if _note(self._desk.documents):
            self._desk.players.preview_wanted.emit(HandoutSource(_note))
        else:
            self._desk.say("Type the note first.")


class PageTurner(QWidget):
    """It is there only for a handout of several pages."""

    def __init__(self, turn: Callable[[int], object]) -> None:
        super().__init__()
        self._back = Button("‹ Previous", partial(turn, -1), hint="The page before")
        self._on = Button("Next ›", partial(turn, 1), hint="The page after")
        self._where = Label()
        self.setLayout(row(self._back, self._where, self._on))

    def display(self, page: int, pages: int) -> None:
        self.setVisible(pages > 1)
        self._where.setText(f"Page {page + 1} of {pages}")
        self._back.setEnabled(page > 0)
        self._on.setEnabled(page < pages - 1)


def choose_picture(desk: Desk, parent: QWidget) -> None:
    if path := ask_for_picture(parent, "Show the players a picture"):
        preview_picture(desk, path)


def preview_picture(desk: Desk, path: Path) -> None:
    run_in_background(
        desk,
        lambda: shrunk(read_bytes(path), SHARPEST, SHARPEST),
        lambda image: desk.players.preview_wanted.emit(ImageHandout(image)),
    )


def _title_card(documents: Documents) -> Handout:
    typed = typed_handout(documents)
    public = handout(documents, typed.text, title=typed.title)
    return public if public.title else handout(documents, typed.text, title=documents.campaign.name)


def _note(documents: Documents) -> Handout | None:
    typed = typed_handout(documents)
    public = handout(documents, typed.text, title=typed.title)
    return public if public.markdown else None
