"""What commands of `commands.py` do to the board, where no tool or menu already does it."""

from collections.abc import Callable
from functools import partial

from narrator_desk.rules.moves import MoveType
from narrator_desk.ui.core.feature import named
from narrator_desk.ui.features.map.board_and_tool_base import Board
from narrator_desk.ui.features.map.play import floor_context_menu
from narrator_desk.ui.features.map.play.area_tool import AreaTool
from narrator_desk.ui.features.map.play.select_tool import SelectTool
from narrator_desk.ui.features.map.props import link_menu
from narrator_desk.ui.features.map.props.selection import PropSelection
from narrator_desk.ui.features.map.props.tools import PropTool
from narrator_desk.ui.features.map.tools.marquee import Marquee


def use_tool(board: Board, path: str) -> None:
    board.use(named(path))


def select_next_prop(board: Board) -> None:
    if not isinstance(board.tool, SelectTool | PropTool):
        board.use(SelectTool)
    board.part(PropSelection).select_next()


def prop_menu(board: Board) -> None:
    if prop := board.part(PropSelection).prop:
        links = link_menu.menu_items(board, prop, PropTool)
        items = [*links, *board.part(PropSelection).menu_items(prop)]
        board.menu_wanted.emit(prop.box.centre, items)
    else:
        board.desk.say("Select a prop first: click it, or press the full stop.")


def copy_part(board: Board) -> None:
    board.part(Marquee).copy()


def cut_part(board: Board) -> None:
    board.part(Marquee).cut()


def paste_part(board: Board) -> None:
    board.part(Marquee).paste()


def move_as(board: Board, move_type: MoveType) -> None:
    board.use(SelectTool)
    board.part(SelectTool).set_move_type(move_type)


def keep_zone(board: Board) -> None:
    board.part(AreaTool).keep()


def edit_tokens(board: Board, name: str, edit: Callable[..., object]) -> None:
    floor_context_menu.offer(board, name, partial(edit, creatures=board.desk.subjects()))
