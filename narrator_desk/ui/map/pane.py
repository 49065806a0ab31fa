"""The Map pane."""

from narrator_desk.campaign import library
from narrator_desk.model.maps import BattleMap
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.map.board import NO_MAP, Board
from narrator_desk.ui.map.canvas import Canvas
from narrator_desk.ui.map.kit import OVERLAYS, TOOLS
from narrator_desk.ui.map.toolbar import Toolbar
from narrator_desk.ui.panes.pane import Pane
from narrator_desk.ui.widgets.buttons import Button
from narrator_desk.ui.widgets.empty import Empty
from narrator_desk.ui.widgets.layout import column


class MapPane(Pane):
    shows = (*Pane.shows, BattleMap)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.board = Board(desk, TOOLS, OVERLAYS)
        self.canvas = Canvas(self.board)
        self.toolbar = Toolbar(self.board, self.canvas)
        self._empty = Empty(
            "Paint a battle map here, or drop in a picture, a Universal VTT file or a Watabou "
            "dungeon. Fights work without one too.",
            Button("New map", self.new_map, "primary"),
        )
        self.setLayout(column(self.toolbar, (self.canvas, 1), (self._empty, 1), gap=0))
        self.board.turned.connect(self._show_title)

    def refresh(self) -> None:
        self.board.refresh()
        self._show_title()

    def new_map(self) -> None:
        map = BattleMap.blank("New map", 30, 20)
        self.desk.do("New map", lambda draft: library.save(draft, map))
        self.board.open(map.id)

    def _show_title(self) -> None:
        self._empty.stand_in(self.board.map is NO_MAP, self.toolbar, self.canvas)
        self.captioned.emit(self.board.map.name)
