"""The pictures of all the props, to search and choose from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from narrator_desk.campaign.map.prop_edits import bounds
from narrator_desk.model.map.prop_kinds import new_prop, prop_kinds, prop_sets, stacking
from narrator_desk.model.map.props import Prop
from narrator_desk.ui.drawing.map.props.layer import draw_prop
from narrator_desk.ui.drawing.map.props.sprites import Assets
from narrator_desk.ui.features.map.hover_text import describe_prop
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.fields import Choice
from narrator_desk.ui.kit.labels import hint, tooltip
from narrator_desk.ui.kit.layout import LayoutItem, column
from narrator_desk.ui.kit.painting import CENTRE, draw_text, fill_rounded
from narrator_desk.ui.kit.shortcut_key_filter import KeyFilter, is_enter
from narrator_desk.ui.kit.theme import TextStyle, px

ALL, SETS, MIXES, OWN = "All props", "Furnished sets", "To scatter", "Your pictures"
_CELL = 86, 74


class Entry(NamedTuple):
    name: str
    group: str
    words: Sequence[str]
    props: Sequence[Prop]

    def rank(self, typed: str) -> int | None:
        """The lower, the better it answers a search."""
        name = self.name.casefold()
        known = " ".join((name, self.group.casefold(), *self.words))
        wanted = typed.casefold().split()
        if not all(word in known or word.removesuffix("s") in known for word in wanted):
            return None
        phrase = " ".join(wanted)
        tests = name == phrase, phrase in self.words[:1], name.startswith(phrase), phrase in name
        return (*tests, True).index(True)

    def pictured(self) -> Sequence[Prop]:
        if self.group != MIXES:
            return sorted(self.props, key=stacking)
        spots = (0, 0), (2, 0), (0, 2)
        return [each.shifted(*spot) for each, spot in zip(self.props, spots, strict=False)]


def _shipped() -> Iterator[Entry]:
    for look, kind in prop_kinds().items():
        yield Entry(kind.name, kind.group, (look, *kind.words, *kind.themes), (new_prop(look),))
    for each in prop_sets():
        yield Entry(each.name, MIXES if each.mix else SETS, ("", *each.words), each.props())


class Palette(QWidget):
    picked = Signal(object)
    taken = Signal()
    """By a click or Enter, after which the map should have the keyboard."""

    def __init__(self, assets: Assets, *foot: LayoutItem) -> None:
        super().__init__()
        self._shipped = sorted(_shipped(), key=lambda each: each.group not in (SETS, MIXES))
        self._own: list[Entry] = []
        self.shown: list[Entry] = []
        self.search = QLineEdit()
        KeyFilter(self.search)
        self.search.setPlaceholderText("Search props · X")
        self.search.setAccessibleName("Search props")
        self.search.setClearButtonEnabled(True)
        self.search.textEdited.connect(self._searched)
        groups = ALL, *dict.fromkeys(each.group for each in self._shipped), OWN
        self._group = Choice(groups, "Kind of prop")
        self._group.display(ALL)
        self._group.edited.connect(self._narrowed)
        self.list = self._make_list(assets)
        self._nothing = hint("No such prop.")
        finding = self.search, self._group, self._nothing
        self.setLayout(column(*finding, (self.list, 1), *foot, gap=4))
        self.setContentsMargins(px(6), 0, px(4), px(6))
        scroll_bar = self.list.verticalScrollBar().sizeHint().width()
        self.setFixedWidth(2 * px(_CELL[0]) + scroll_bar + px(18))
        self._fill()

    def show_own(self, props: Sequence[Prop]) -> None:
        own = [Entry(each.name, OWN, (), (each,)) for each in props]
        if own != self._own:
            self._own = own
            self._fill()

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def hideEvent(self, event: QHideEvent) -> None:
        """The next visit begins with all the pictures."""
        if self.search.text():
            self._narrowed()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Those that the search box and the list have no use for."""
        if is_enter(event) or event.key() == Qt.Key.Key_Escape:
            self.taken.emit()
        elif event.key() == Qt.Key.Key_Down:
            self.list.setFocus()
        else:
            super().keyPressEvent(event)

    def _make_list(self, assets: Assets) -> QListWidget:
        made = QListWidget()
        KeyFilter(made, wheel=True)
        made.setAccessibleName("Props to place")
        made.setViewMode(QListView.ViewMode.IconMode)
        made.setMovement(QListView.Movement.Static)
        made.setResizeMode(QListView.ResizeMode.Adjust)
        made.setUniformItemSizes(True)
        made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        made.setMinimumHeight(px(40))
        made.setItemDelegate(_Pictures(self, assets))
        made.currentRowChanged.connect(self._pick)
        made.clicked.connect(self._clicked)
        return made

    def _clicked(self) -> None:
        self._pick(self.list.currentRow())
        self.taken.emit()

    def _pick(self, row: int) -> None:
        if 0 <= row < len(self.shown):
            self.picked.emit(self.shown[row])

    def _searched(self) -> None:
        self._group.display(ALL)
        self._fill()
        if self.search.text().strip():
            self.list.setCurrentRow(0)

    def _narrowed(self) -> None:
        self.search.clear()
        self._fill()

    def _fill(self) -> None:
        group, typed = self._group.value(), self.search.text()
        among = (each for each in (*self._own, *self._shipped) if group in (ALL, each.group))
        ranked = [(rank, each) for each in among if (rank := each.rank(typed)) is not None]
        ranked.sort(key=lambda each: each[0] if typed.strip() else 0)
        self.shown = []
        self.list.clear()
        self.shown = [each for _, each in ranked]
        self.list.addItems([each.name for each in self.shown])
        for row, each in enumerate(self.shown):
            words = f"{each.name} ({each.group.lower()})"
            words = words if each.props[1:] else describe_prop(each.props[0])
            self.list.item(row).setToolTip(tooltip(words))
        self._nothing.setVisible(not self.shown)


class _Pictures(QStyledItemDelegate):
    """Only those that are scrolled into view are ever drawn."""

    def __init__(self, palette: Palette, assets: Assets) -> None:
        super().__init__(palette)
        self._palette, self._assets = palette, assets

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(*map(px, _CELL))

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        view, colours = self._palette.list, theme.colours
        entry, cell = (
            self._palette.shown[index.row()],
            view.visualRect(index).adjusted(1, 1, -1, -1),
        )
        chosen = index.row() == view.currentRow()
        painter.save()
        fill_rounded(painter, cell, colours.accent if chosen else colours.line, px(5))
        name = cell.adjusted(px(2), cell.height() - px(18), -px(2), 0)
        ink = colours.ink if chosen else colours.text
        draw_text(painter, name, entry.name, TextStyle.SMALL, ink, CENTRE)
        room = QRectF(cell.adjusted(px(5), px(4), -px(5), -px(20)))
        box = bounds(props := entry.pictured())
        scale = min(room.width() / box.width, room.height() / box.height)
        painter.translate(room.center())
        painter.scale(scale, scale)
        painter.translate(-box.centre[0], -box.centre[1])
        for prop in props:
            draw_prop(painter, replace(prop, hidden=False), self._assets)
        painter.restore()
