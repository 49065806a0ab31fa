"""Choosing a creature's glyph, colour or portrait."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.players.aliases import alias_of
from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import Draft
from narrator_desk.model.faces import COLOURS, Face, Glyph, glyphs
from narrator_desk.model.places import side_of
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import ask_for_picture
from narrator_desk.ui.core.widgets.avatar import Avatar, paint_in_list
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.item_list import RowDelegate
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.painting import fill_rounded
from narrator_desk.ui.kit.search_popup import move_onto_screen
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import FACE_COLOURS, px

_CELL, _ACROSS, _DOWN = 40, 13, 8
_ARROWS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right


class FaceButton(Button):
    """Shows a creature's avatar, and opens the picker."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("", self._open, "flat", "Change the glyph, colour or portrait")
        self._desk = desk
        self._creature: Creature | None = None
        self.setFixedSize(px(50), px(50))

    def display(self, creature: Creature) -> None:
        self._creature = creature
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if creature := self._creature:
            box = QRectF(self.rect()).adjusted(px(5), px(5), -1, -1)
            with QPainter(self) as painter:
                paint_in_list(self._desk, painter, box, creature)

    def _open(self) -> None:
        if self._creature:
            FacePicker(self, self._desk, [self._creature]).open_at(self.corner())


class FacePicker(QFrame):
    """One click on a glyph or a colour gives it to all the creatures, and closes the picker."""

    def __init__(self, parent: QWidget, desk: Desk, creatures: Sequence[Creature]) -> None:
        super().__init__(parent.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setObjectName("chooser")
        self._desk, self._creatures, first = desk, creatures, creatures[0]
        self._avatar = Avatar.of(desk.documents, first, side_of(desk.documents, first))
        self.found: list[Glyph] = []
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search the glyphs: wolf, knight, fire…")
        self.search.setAccessibleName("Search the glyphs")
        self.search.textChanged.connect(self._filter)
        self.grid = self._grid()
        self.swatches = {colour: self._swatch(colour) for colour in COLOURS}
        buttons = [Button("Portrait…", partial(_ask_for_portrait, self, desk, creatures))]
        if any(each.portrait for each in creatures):
            buttons.append(Button("Remove the portrait", partial(self._change, portrait=None)))
        if any(each.glyph or each.colour for each in creatures):
            buttons.append(Button("Guess again", partial(self._change, glyph="", colour="")))
        layout = column(self.search, self.grid, row(*self.swatches.values(), gap=2), margin=8)
        layout.addLayout(row(*buttons))
        if alias_of(desk.documents, first):
            layout.addWidget(hint("Players see a glyph guessed from its alias, and not this one."))
        self.setLayout(layout)
        self._filter("")

    def open_at(self, at: QPoint) -> None:
        self.adjustSize()
        move_onto_screen(self, at)
        self.show()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._choose_glyph()
        elif event.key() in _ARROWS and not self.grid.hasFocus():
            self.grid.setFocus()
        else:
            super().keyPressEvent(event)

    def _grid(self) -> QListWidget:
        grid = QListWidget()
        grid.setAccessibleName("Glyphs")
        grid.setViewMode(QListWidget.ViewMode.IconMode)
        grid.setMovement(QListWidget.Movement.Static)
        grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setItemDelegate(RowDelegate(grid, self._paint_glyph))
        room = self.screen().availableGeometry().height() // 2
        grid.setFixedSize(px(_CELL) * _ACROSS + px(22), min(px(_CELL) * _DOWN + px(6), room))
        grid.clicked.connect(self._choose_glyph)
        return grid

    def _swatch(self, colour: str) -> Button:
        button = Button("", partial(self._change, colour=colour), "flat", colour.capitalize())
        patch = QPixmap(px(30), px(20))
        patch.fill(QColor(FACE_COLOURS[colour][0]))
        button.setIcon(QIcon(patch))
        button.setIconSize(patch.size())
        return button

    def _filter(self, text: str) -> None:
        typed = text.strip().casefold()
        found = (e for e in glyphs().values() if f" {typed}" in " ".join(("", e.key, *e.words)))
        self.found = sorted(found, key=lambda each: typed not in (each.key, *each.words))
        self.grid.clear()
        for glyph in self.found:
            item = QListWidgetItem(glyph.key.capitalize(), self.grid)
            item.setToolTip(item.text())
            item.setSizeHint(QSize(px(_CELL), px(_CELL)))
        own = (n for n, each in enumerate(self.found) if each.icon == self._avatar.face.icon)
        self.grid.setCurrentRow(0 if typed else next(own, 0))

    def _paint_glyph(self, painter: QPainter, number: int) -> None:
        box, gap = QRectF(self.grid.visualItemRect(self.grid.item(number))), px(3)
        if number == self.grid.currentRow():
            fill_rounded(painter, box, theme.colours.accent, px(8))
        avatar = Avatar(Face(self.found[number].icon, self._avatar.face.colour), self._avatar.side)
        avatar.paint(painter, box.adjusted(gap, gap, -gap, -gap), self._desk.store.asset)

    def _choose_glyph(self) -> None:
        if self.grid.currentRow() >= 0:
            self._change(glyph=self.found[self.grid.currentRow()].key)

    def _change(self, **fields: str | None) -> None:
        self.close()
        self._desk.do("Change token", lambda draft: _save(draft, self._creatures, **fields))


def pick_for_selection(desk: Desk) -> None:
    if creatures := [desk.documents.get(id, Creature) for id in desk.subjects()]:
        FacePicker(desk.window, desk, creatures).open_at(desk.window.cursor().pos())
    else:
        desk.say("Select a creature first.")


def set_portrait(desk: Desk, creatures: Sequence[Creature], path: Path) -> None:
    from narrator_desk.exchange.portraits import read_portrait

    def edit(draft: Draft) -> None:
        _save(draft, creatures, portrait=draft.attach(*read_portrait(path)))

    desk.do("Change portrait", edit)


def _ask_for_portrait(picker: FacePicker, desk: Desk, creatures: Sequence[Creature]) -> None:
    picker.close()
    if path := ask_for_picture(desk.window, "Choose a portrait"):
        set_portrait(desk, creatures, path)


def _save(draft: Draft, creatures: Sequence[Creature], **fields: str | None) -> None:
    """A statblock that comes with the desk is not in the campaign until it is changed."""
    for each in creatures:
        document_edits.save(draft, replace(draft.find(each.id, Creature) or each, **fields))
