"""What the narrator does to whole maps, from the pane's Maps menu or the window's Map menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QFileDialog

from narrator_desk.campaign import library, maps, tokens
from narrator_desk.exchange.importing import bytes_of
from narrator_desk.exchange.picture import background_of
from narrator_desk.model.documents import Id, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.maps import Background, BattleMap
from narrator_desk.model.sifting import Sieve
from narrator_desk.ui.map.aside import aside
from narrator_desk.ui.map.board import Board
from narrator_desk.ui.map.tool import Mode
from narrator_desk.ui.map.tools.align import Align
from narrator_desk.ui.map.tools.resize import Resize
from narrator_desk.ui.map.tools.room import Room
from narrator_desk.ui.widgets.buttons import MenuEntry

Step = tuple[str, Callable[[Board], object]]


def new_map(board: Board) -> None:
    """A blank map, with the room tool in hand."""
    taken = {each.name for each in board.desk.documents.all(BattleMap)}
    name = next(name for n in range(len(taken) + 1) if (name := f"Map {n + 1}") not in taken)
    map = BattleMap.blank(name, 30, 20)
    board.commit("New map", lambda draft: library.save(draft, map))
    board.open(map.id)
    board.use(Room, Mode.TERRAIN)


def set_picture(board: Board, path: Path) -> None:
    """Lay a picture under the map, as large as fits, and go on to align it."""
    id = board.map.id

    def read() -> tuple[Background, bytes]:
        data = bytes_of(path)
        return background_of(data), data

    def lay(found: tuple[Background, bytes]) -> None:
        edit = partial(_lay_picture, map=id, picture=found[0], data=found[1])
        if board.desk.do("Choose a picture", edit) and board.map.id == id:
            board.use(Align)

    aside(board.desk, read, lay)


def _lay_picture(draft: Draft, map: Id, picture: Background, data: bytes) -> None:
    draft.assets[picture.asset] = data
    box = draft.get(map, BattleMap).box
    scale = max(picture.pixels[0] / box.width, picture.pixels[1] / box.height)
    maps.set_background(draft, map, replace(picture, pixels_per_tile=(scale, scale)))


def _choose_picture(board: Board) -> None:
    pictures, parent = "Pictures (*.png *.jpg *.jpeg *.webp)", QApplication.activeWindow()
    name, _ = QFileDialog.getOpenFileName(parent, "Choose a map’s picture", filter=pictures)
    if name:
        set_picture(board, Path(name))


def _remove_picture(board: Board) -> None:
    board.commit("Remove the picture", lambda d: maps.set_background(d, board.map.id, None))


def _rename(board: Board) -> None:
    board.use(Resize)
    board.part(Resize).begin_naming()


def _duplicate(board: Board) -> None:
    step = f"Duplicate {board.map.name}"
    if draft := board.desk.do(step, lambda draft: library.duplicate(draft, board.map)):
        board.open(next(iter(draft.changed)))


def _delete(board: Board) -> None:
    map = board.map
    board.commit(f"Delete {map.name}", lambda draft: library.delete(draft, map.id))
    board.desk.say(f"{map.name} is deleted. Undo brings it back.")


def _play_here(board: Board) -> None:
    def edit(draft: Draft) -> None:
        encounter = board.encounter.id if board.encounter else tokens.table_encounter(draft)
        tokens.set_map(draft, encounter, board.map.id)

    board.commit(f"Play on {board.map.name}", edit)


def see_as_creature(board: Board) -> None:
    placed = [id for id in board.desk.subjects() if id in board.field.pieces]
    if placed:
        board.see_as(placed[-1])
    else:
        board.desk.say("Select a creature on this map first.")


GROUPS: tuple[tuple[Step, ...], ...] = (
    (
        ("Play the encounter on this map", _play_here),
        ("See as the selected creature", see_as_creature),
        ("See as the narrator", lambda board: board.see_as(None)),
    ),
    (
        ("Rename the map…", _rename),
        ("Resize the map…", lambda board: board.use(Resize)),
        ("Duplicate the map", _duplicate),
        ("Delete the map", _delete),
    ),
    (
        ("Choose a background picture…", _choose_picture),
        ("Align the picture…", lambda board: board.use(Align)),
        ("Remove the picture", _remove_picture),
    ),
)
"""Each needs a map on show."""


def entries(board: Board) -> list[MenuEntry]:
    named = distinct_names(Sieve(by_name(board.desk.documents.all(BattleMap))).sift())
    found: list[MenuEntry] = [
        (f"✓ {name}" if id == board.map.id else name, partial(board.open, id))
        for name, id in named.items()
    ]
    found.append(("New map", partial(new_map, board)))
    for group in GROUPS:
        found += None, *((title, partial(step, board)) for title, step in group)
    return found
