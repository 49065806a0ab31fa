"""What the narrator does to whole maps, from the pane's Maps menu or the window's Map menu."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget, QWidgetAction

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map import editing, token_edits
from narrator_desk.exchange.file_reading import read_bytes
from narrator_desk.exchange.picture_decoding import background_of
from narrator_desk.model.documents import by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import Background, BattleMap
from narrator_desk.model.map.looks import MapStyle
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.background_task import run_in_background
from narrator_desk.ui.core.picture_files import ask_for_picture
from narrator_desk.ui.core.widgets.document_list import DocumentList
from narrator_desk.ui.drawing.map.thumbnails import Thumbnails
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode
from narrator_desk.ui.features.map.commands import MAPS_MENU
from narrator_desk.ui.features.map.tools.align_picture import Align
from narrator_desk.ui.features.map.tools.preview_outlines import size_of
from narrator_desk.ui.features.map.tools.resize_and_rename import Resize
from narrator_desk.ui.features.map.tools.room import Room
from narrator_desk.ui.kit.popup_menus import fill_menu
from narrator_desk.ui.kit.theme import px

_MAPS_IN_VIEW = 4


def new_map(board: Board) -> None:
    """A blank map, with the room tool active."""
    taken = {each.name for each in board.desk.documents.all(BattleMap)}
    name = next(name for n in range(len(taken) + 1) if (name := f"Map {n + 1}") not in taken)
    map = BattleMap.blank(name, 30, 20)
    board.commit("New map", lambda draft: document_edits.save(draft, map))
    board.open(map.id)
    board.use(Room, Mode.TERRAIN)


def set_picture(board: Board, path: Path) -> None:
    """Lay a picture under the map, and go on to align it."""
    id = board.map.id

    def read() -> tuple[Background, bytes]:
        data = read_bytes(path)
        return background_of(data), data

    def lay(found: tuple[Background, bytes]) -> None:
        picture, data = found

        def edit(draft: Draft) -> None:
            draft.assets[picture.asset] = data
            fitted = editing.fitted_picture(picture, draft.get(id, BattleMap))
            editing.set_background(draft, id, fitted)

        if board.desk.do("Choose a picture", edit) and board.map.id == id:
            board.use(Align)

    run_in_background(board.desk, read, lay)


def choose_picture(board: Board) -> None:
    if path := ask_for_picture(QApplication.activeWindow(), "Choose a map’s picture"):
        set_picture(board, path)


def remove_picture(board: Board) -> None:
    board.commit("Remove the picture", lambda d: editing.set_background(d, board.map.id, None))


def set_style(board: Board, style: MapStyle) -> None:
    if board.map.background and style is MapStyle.INK:
        board.desk.say("A map with a background picture keeps that picture’s style.")
    else:
        board.commit("Set the map’s style", lambda d: editing.set_style(d, board.map.id, style))


def rename(board: Board) -> None:
    board.use(Resize)
    board.part(Resize).begin_naming()


def play_here(board: Board) -> None:
    edit = board.on_tokens(partial(token_edits.play_on, map=board.map.id))
    board.commit(f"Play on {board.map.name}", edit)


def duplicate(board: Board) -> None:
    document_actions.duplicate(board.desk, board.map)


def delete(board: Board) -> None:
    document_actions.delete(board.desk, board.map)


def see_as_creature(board: Board) -> None:
    if placed := board.placed(board.desk.subjects()):
        board.see_as(placed[-1].id)
    else:
        board.desk.say("Select a creature on this map first.")


class MapsMenu(QMenu):
    """The list of maps, over what can be done with the one on show."""

    def __init__(self, board: Board, thumbnails: Thumbnails, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._board = board
        self.maps = DocumentList[BattleMap](board.desk, "Maps", lambda map: size_of(map.box))
        self.maps.list.paint_picture = thumbnails.paint
        self.maps.list.picture_size = QSize(px(120), px(76))
        self.maps.setMinimumWidth(px(360))
        thumbnails.pictures.loaded.connect(self.maps.list.viewport().update)
        self.maps.picked.connect(lambda map: board.open(map.id))
        self.maps.taken.connect(self.close)
        self.maps.list.clicked.connect(self.close)
        self.maps.search.returnPressed.connect(self.close)
        board.desk.changed.connect(self._load)
        self._load()
        rows = min(max(len(self.maps.found), 1), _MAPS_IN_VIEW)
        self.maps.list.setFixedHeight(rows * self.maps.list.row_height() + px(4))
        holder = QWidgetAction(self)
        holder.setDefaultWidget(self.maps)
        self.addAction(holder)
        generate = "Generate a place…", partial(board.desk.run, "generate place")
        fill_menu(self, [None, ("New map", partial(new_map, board)), generate])
        for name, group in MAPS_MENU.items():
            items = ((title, partial(step, board)) for _, title, step in group)
            fill_menu(self.addMenu(name) if name else self, items)

    def _load(self, _change: object = None) -> None:
        self.maps.display(by_name(self._board.desk.documents.all(BattleMap)))
        self.maps.set_current(self._board.map.id)
