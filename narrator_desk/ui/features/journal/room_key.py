"""A room's key, to read and write: its section of the page, and what is in it as buttons."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import room_prompts, rooms
from narrator_desk.campaign.map.rooms import Room
from narrator_desk.model import room_keys
from narrator_desk.model.documents import by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.model.markdown_secrets import Span
from narrator_desk.model.room_keys import LineKind
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.random_table_actions import bundled
from narrator_desk.ui.features.journal.cursor_positions import Selection
from narrator_desk.ui.features.journal.editor_with_toolbar import PageText
from narrator_desk.ui.features.journal.room_buttons import RoomButtons
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import MenuButton
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import TextStyle, px


class RoomText(PageText):
    """One section of a page. Its offsets count from the start of that."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setAccessibleName("Room key")
        self.setPlaceholderText("What is here? Write it, or press Add.")
        self._room: Room | None = None

    def show_room(self, room: Room) -> None:
        other = not self._room or (self._room.pin.id != room.pin.id)
        self._room, self._page = room, room.pin.page
        self._show_text(room.text, other)

    def show_menu_items(self, point: QPoint | None = None) -> list[MenuItem]:
        """Without the whole page, which is the last."""
        return super().show_menu_items(point)[:-1] if self._room and self._room.section else []

    def begin_paragraph(self, format: str) -> None:
        """A new one at the end, in one of the editor's formats."""
        text = room_keys.paragraphs(self.source().rstrip(), " ")[:-1]
        self.step(lambda _: Selection(text, len(text), len(text)))
        self.formats[format]()

    def _as_stored(self, span: Span | None) -> Span | None:
        span = super()._as_stored(span)
        return self._room.in_page(span) if self._room and span else None

    def _write(self, draft: Draft, text: str) -> None:
        if room := self._room:
            rooms.write(draft, room.map.id, room.pin.id, text)

    def _as_saved(self) -> tuple[str, str]:
        room = self._room and Room.find(self._desk.documents, self._room.map.id, self._room.pin.id)
        return (room.title, room.text) if room else ("", "")


class RoomKey(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.text, self.buttons, self.name = RoomText(desk), RoomButtons(desk), Text("Room’s name")
        self.name.setFont(theme.font(TextStyle.STRONG))
        self.name.edited.connect(self._rename)
        self.name.returnPressed.connect(self.text.setFocus)
        self.number = MenuButton("", self._other_rooms)
        add = MenuButton("Add ▾", self._additions, hint="Words, a check, a trap, loot or a group")
        self._scroll = scrolled(column(self.buttons, STRETCH, gap=0))
        top = row(self.number, (self.name, 1), add, gap=4)
        self.setLayout(column(top, (self.text, 1), self._scroll))

    def display(self, room: Room) -> None:
        self._room = room
        self.number.set_text(f"{room.pin.number} ▾", "Another room")
        name = room.section.name if room.section else ""
        if self.name.text().strip() != name:
            self.name.display(name)
        self.text.show_room(room)
        self.buttons.display(room)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def menu_items(self) -> list[MenuItem]:
        desk, page = self._desk, self._room.page
        others: list[MenuItem] = [
            (f"Use the rooms of {each.name}", partial(self._use, each))
            for each in by_name(desk.documents.all(Page))
            if each is not page and room_keys.sections(each.text)
        ]
        if not page:
            return others
        booklet = "Print the keyed booklet…", partial(desk.run, "print booklet", page.id)
        return [("Open the whole page", partial(desk.open, page)), booklet, None, *others]

    def _fit(self) -> None:
        """The words have whatever room the buttons do not need, and at least half."""
        needed = self.buttons.heightForWidth(self.width())
        self._scroll.setFixedHeight(min(max(needed, 0) + px(4), self.height() // 2))

    def _edit(self, edit: Callable[..., object], **more: object) -> Callable[[Draft], object]:
        return partial(edit, map=self._room.map.id, pin=self._room.pin.id, **more)

    def _rename(self, name: str) -> None:
        run = self._room.pin.id, "name"
        self._desk.do("Name a room", self._edit(rooms.write, name=name.strip()), run=run)

    def _use(self, page: Page) -> None:
        edit = partial(rooms.use_page, map=self._room.map.id, page=page.id)
        self._desk.do(f"Use the rooms of {page.name}", edit)

    def _other_rooms(self) -> Iterator[MenuItem]:
        for room in rooms.rooms_of(self._desk.documents, self._room.map):
            yield room.title, partial(self._desk.run, "room key", room.map.id, room.pin.id)

    def _additions(self) -> Iterator[MenuItem]:
        desk, title = self._desk, self._room.title
        yield "Words to read aloud", partial(self.text.begin_paragraph, "quote")
        yield "A secret", partial(self.text.begin_paragraph, "secret")
        asked = {"A check": LineKind.CHECK, "A trap": LineKind.TRAP, "Loot": LineKind.LOOT}
        edits = {what: self._edit(room_prompts.add_line, kind=k) for what, k in asked.items()}
        edits["A group"] = self._edit(room_prompts.add_group, bundled=bundled(desk))
        for what, edit in edits.items():
            yield f"{what}…", partial(desk.offer, f"Add {what.lower()} to {title}", edit)
