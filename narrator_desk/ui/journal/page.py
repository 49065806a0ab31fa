"""A page's text, saved as it is typed, and the buttons that format it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.journal.editor import PageEditor
from narrator_desk.ui.journal.formatting import Shape
from narrator_desk.ui.widgets.buttons import Button, MenuButton, MenuEntry
from narrator_desk.ui.widgets.layout import Flow
from narrator_desk.ui.widgets.pictures import ask_for_picture


class PageText(PageEditor):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._page: Id = ""
        self.saving = False
        """Whether the change that is being made is this editor's own."""
        self.edited.connect(self._save)

    def show_page(self, page: Page) -> None:
        self.load(page.text)
        if page.id != self._page:
            self._page = page.id
            self.moveCursor(QTextCursor.MoveOperation.Start)

    def showEvent(self, event: QShowEvent) -> None:
        """Qt scrolls to the cursor, and past the first line in a pane that has no size yet."""
        top = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(top)

    def _save(self, text: str) -> None:
        page = replace(self._desk.documents.get(self._page, Page), text=text)
        pictures, self.pictures.waiting = self.pictures.waiting, {}

        def save(draft: Draft) -> None:
            draft.assets.update(pictures)
            draft.put(page)

        self.saving = True
        self._desk.do(f"Write in {page.name}", save, run=(page.id, "text"))
        self.saving = False


class FormatBar(QWidget):
    def __init__(self, editor: PageEditor) -> None:
        super().__init__()
        self._editor = editor
        buttons = (
            ("Bold", editor.embolden, "Ctrl+B"),
            ("Italic", editor.italicise, "Ctrl+I"),
            ("• List", partial(editor.reshape, Shape.BULLETS), "Or begin a line with “- ”"),
            ("1. List", partial(editor.reshape, Shape.NUMBERS), "Or begin a line with “1. ”"),
            ("Link", editor.linker.begin, "To any document. Or type [["),
            ("Picture", self._choose_picture, "Or paste or drop one"),
        )
        style = MenuButton("Style ▾", self._styles, "flat", "Headings, and words to read aloud")
        self.setLayout(Flow(style, *(Button(t, run, "flat", h) for t, run, h in buttons), gap=0))

    def _styles(self) -> list[MenuEntry]:
        shapes = Shape.TITLE, Shape.HEADING, Shape.SUBHEADING, Shape.QUOTE, Shape.TEXT
        return [(shape.name.capitalize(), partial(self._editor.reshape, shape)) for shape in shapes]

    def _choose_picture(self) -> None:
        if path := ask_for_picture(self, "Add a picture"):
            self._editor.add_picture(path)
