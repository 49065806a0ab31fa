"""What the narrator does to a door, whichever tool is active."""

from functools import partial

from narrator_desk.campaign.map import editing
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.ui.features.map.board import Board
from narrator_desk.ui.kit.buttons import MenuItem

REACH = 0.25
"""How near to a wall, in tiles, the mouse counts as on it."""
NAMES = {
    WallKind.DOOR: "Door",
    WallKind.LOCKED: "Locked door",
    WallKind.SECRET: "Secret door",
    WallKind.PORTCULLIS: "Portcullis",
    WallKind.WINDOW: "Window",
    WallKind.WALL: "Wall",
}


def toggle(board: Board, door: Wall) -> None:
    _set(board, toggle_label(door), door, door.kind, not door.open)


def door_menu_items(board: Board, wall: Wall) -> list[MenuItem]:
    """Lines for the menu of a door or a wall."""
    items: list[MenuItem] = []
    if wall.kind is not WallKind.WALL:
        items += (toggle_label(wall), partial(toggle, board, wall)), None
    for kind, name in NAMES.items():
        if kind is not wall.kind:
            title = f"Make it a {name.lower()}"
            items.append((title, partial(_set, board, title, wall, kind, False)))
    removal = partial(editing.remove_walls, id=board.map.id, walls=[wall])
    return [*items, None, ("Remove", partial(board.commit, "Remove a wall", removal))]


def toggle_label(door: Wall) -> str:
    return f"{'Close' if door.open else 'Open'} the {NAMES[door.kind].lower()}"


def _set(board: Board, name: str, wall: Wall, kind: WallKind, open: bool) -> None:
    board.commit(name, lambda draft: editing.set_door(draft, board.map.id, wall, kind, open=open))
