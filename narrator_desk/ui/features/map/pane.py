"""The Map pane."""

from functools import partial, reduce

from PySide6.QtWidgets import QBoxLayout, QWidget

from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Document
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import named
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.drawing.map.thumbnails import Thumbnails
from narrator_desk.ui.features.map import maps_menu, overlays
from narrator_desk.ui.features.map.board_and_tool_base import Board, Overlay
from narrator_desk.ui.features.map.canvas import Canvas
from narrator_desk.ui.features.map.play.aim_line import AimLine
from narrator_desk.ui.features.map.play.auras_and_zones import AuraNames, AurasAndZones
from narrator_desk.ui.features.map.play.dropped_tokens import DroppedTokens
from narrator_desk.ui.features.map.play.pending_result import PendingResult
from narrator_desk.ui.features.map.play.suggested_turn import SuggestedTurnOverlay
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.features.map.play.token_tray import TokenTray
from narrator_desk.ui.features.map.tool_list import TOOLS
from narrator_desk.ui.features.map.toolbar import Toolbar
from narrator_desk.ui.features.map.tools.player_view_and_pings import PlayersFrame, PlayersSight
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.timers import single_shot

_ROOM_TO_MOVE = 4

_OVERLAYS: tuple[type[Overlay], ...] = (
    overlays.LightContours,
    *(PlayersSight, overlays.LabelsOverlay, AurasAndZones),
    *(PlayersFrame, AuraNames),
    *(TokenLayer, SuggestedTurnOverlay, AimLine, PendingResult, TokenTray, DroppedTokens),
    overlays.UnseenOverlay,
    overlays.PinText,
)
"""From the bottom up."""


class MapPane(Pane):
    shows = (*Pane.shows, BattleMap, Fog)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.board = board = Board(desk, [named(tool.path) for tool in TOOLS], _OVERLAYS)
        self.canvas = Canvas(board)
        self._thumbnails = Thumbnails(self, desk.store.asset)
        hint = "Open another map, or change this one"
        self._maps = Button("Maps ▾", self._list_maps, "flat", hint)
        self.toolbar = Toolbar(board, self._maps)
        self._empty = EmptyState(
            "Paint a battle map here, or drop in a picture, a Universal VTT file or a Watabou "
            "dungeon. Fights work without one too.",
            Button("New map", partial(maps_menu.new_map, board)),
            Button("Generate a place…", partial(desk.run, "generate place")),
            Button("Import a map…", partial(desk.run, "import files")),
        )
        self._panel: QWidget | None = None
        beside = row((self.canvas, 1), gap=0)
        board.tool_changed.connect(partial(self._show_panel, beside))
        self.setLayout(column(self.toolbar, (beside, 1), (self._empty, 1), gap=0))
        board.refreshed.connect(self._on_refresh)
        # Once the panes have their places, since a fight may have brought another workspace.
        laid_out = single_shot(self, self._show_fighters)
        desk.fight_began.connect(laid_out.start)

    def refresh(self) -> None:
        self.board.refresh()

    def open(self, document: Document) -> None:
        self.board.open(document.id)

    def document(self) -> Document:
        return self.board.map

    def is_complete(self) -> bool:
        return not self.board.has_map or self.canvas.scenery_layer.complete

    def _show_fighters(self) -> None:
        board = self.board
        fighters = board.placed(board.encounter.fighting() if board.encounter else ())
        if not all(board.shows(each.box) for each in fighters):
            around = reduce(Box.joined, (each.box for each in fighters)).grown(_ROOM_TO_MOVE)
            board.look(Camera.fitting(around.overlap(board.map.box), board.size))

    def _list_maps(self) -> None:
        menu = maps_menu.MapsMenu(self.board, self._thumbnails, self)
        menu.popup(self._maps.corner())
        menu.maps.search.setFocus()

    def _show_panel(self, beside: QBoxLayout) -> None:
        old, self._panel = self._panel, self.board.tool.panel()
        if old and old is not self._panel:
            old.hide()
        if self._panel and old is not self._panel:
            beside.addWidget(self._panel)
            self._panel.show()

    def _on_refresh(self) -> None:
        board = self.board
        self._empty.show_if(not board.has_map, self.toolbar, self.canvas)
        if self._panel:
            self._panel.setVisible(board.has_map)
        eyes = board.field.creatures[board.eyes].creature.name if board.eyes else "narrator"
        words = [board.map.name, f"{eyes}’s view"]
        if (fight := board.encounter) and fight.map != board.map.id and not board.field.creatures:
            words.insert(1, f"not the map of {fight.name}")
        self.captioned.emit(" · ".join(words) if board.has_map else "")
