"""A row of modes, and under it the tools and options of the chosen one."""

from functools import cache, partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Tool
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, framed, row
from narrator_desk.ui.kit.tab_order import fix_tab_order
from narrator_desk.ui.kit.theme import px


class Toolbar(QWidget):
    def __init__(self, board: Board, menu: Button) -> None:
        super().__init__()
        self._board, self.menu = board, menu
        self._last: dict[Mode, type[Tool]] = {}
        self._buttons: dict[type[Tool], Button] = {}
        self._options: dict[tuple[Mode, type[Tool]], list[QWidget]] = {}
        self._modes = {
            mode: Button(mode.label, partial(self._enter, mode), "snug", self._summary(mode))
            for mode in Mode
            if self._tools(mode) and mode.is_listed
        }
        self._height = self._modes[Mode.SELECT].sizeHint().height()
        menu.setFixedHeight(self._height)
        self._flow = Flow(gap=4)
        self._second = framed(self._flow)
        self._all_modes = framed(Flow(*self._modes.values(), gap=3))
        self._one_mode = Choice(tuple(self._modes), "Mode")
        self._one_mode.edited.connect(self._enter)
        self._one_mode.hide()
        self._return_keys([self._one_mode])
        first = row((self._all_modes, 1), (self._one_mode, 1), column(menu, STRETCH, gap=0), gap=0)
        self.setLayout(column(first, self._second, margin=6))
        board.tool_changed.connect(self._show)
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow pane the modes are a list, since rows of them would leave no map."""
        narrow = self.width() < px(420)
        self._one_mode.setVisible(narrow)
        self._all_modes.setVisible(not narrow)

    def _tools(self, mode: Mode) -> list[type[Tool]]:
        return [kind for kind in self._board.tools if mode in kind.modes]

    def _summary(self, mode: Mode) -> str:
        first, *others = tools = self._tools(mode)
        return ", ".join(map(_named, tools)) if others else _explained(first)

    def _enter(self, mode: Mode) -> None:
        self._board.use(self._last.get(mode) or self._tools(mode)[0], mode)

    def _show(self) -> None:
        mode, tool = self._board.mode, self._board.tool
        self._last[mode] = kind = type(tool)
        self._one_mode.display(mode)
        for each, button in self._modes.items():
            button.set_checked(each is mode)
        if (mode, kind) not in self._options:
            self._options[mode, kind] = tool.options()
            self._return_keys(self._options[mode, kind])
        tools = self._tools(mode)
        buttons = [self._button(each, each is kind) for each in tools if len(tools) > 1]
        widgets = [*buttons, *self._options[mode, kind]]
        for widget in widgets:
            widget.setFixedHeight(self._height)
        self._flow.arrange(widgets)
        fix_tab_order(self.parentWidget() or self)
        self._second.setVisible(bool(widgets))

    def _return_keys(self, options: list[QWidget]) -> None:
        """After a pick from a list, the next key is meant for the map."""
        for option in options:
            for box in [option] if isinstance(option, Choice) else option.findChildren(Choice):
                box.list_closed.connect(self._board.focus_wanted)

    def _button(self, kind: type[Tool], on: bool) -> Button:
        if kind not in self._buttons:
            label = "" if kind.icon else kind.name
            button = Button(label, partial(self._board.use, kind), hint=_explained(kind))
            button.setAccessibleName(kind.name)
            if kind.icon:
                button.setIcon(_icon(kind.icon, theme.colours.text))
                button.setIconSize(QSize(px(16), px(16)))
                button.setFixedWidth(px(30))
            self._buttons[kind] = button
        self._buttons[kind].set_checked(on)
        return self._buttons[kind]


def _named(kind: type[Tool]) -> str:
    return f"{kind.name} ({kind.shortcut})" if kind.shortcut else kind.name


def _explained(kind: type[Tool]) -> str:
    return f"{_named(kind)}\n{kind.hint}".strip()


@cache
def _icon(path: str, colour: str) -> QIcon:
    from PySide6.QtSvg import QSvgRenderer  # Not needed for the first frame.

    style = f'fill="none" stroke="{colour}" stroke-width="1.4" stroke-linejoin="round"'
    drawing = f'<svg viewBox="0 0 16 16"><path d="{path}" {style} stroke-linecap="round"/></svg>'
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(drawing.encode()).render(painter)
    return QIcon(picture)
