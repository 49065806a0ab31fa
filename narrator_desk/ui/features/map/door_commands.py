"""Opening and changing doors, by mouse or keyboard, whichever tool is active."""

import math
from functools import partial

from narrator_desk.campaign.map import editing
from narrator_desk.grid.tiles import Box, Point, centre, tile_at
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.wording import pluralised
from narrator_desk.ui.features.map.board_and_tool_base import Board
from narrator_desk.ui.kit.popup_menus import MenuItem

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
_SEARCHED = 30
"""In tiles."""
_LISTED = 9
_COMPASS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"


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


def toggle_nearest_door(board: Board) -> None:
    """Toggle the one adjacent door, or else list the nearest. No key alone gives a secret away."""
    box = _reach_from(board)
    near = (w for w in board.map.walls.near(box.grown(_SEARCHED)) if w.kind is not WallKind.WALL)
    gaps = {door: _gap(box, door) for door in near}
    adjacent = [door for door, gap in gaps.items() if gap < 1]
    if len(adjacent) == 1 and adjacent[0].kind is not WallKind.SECRET:
        toggle(board, adjacent[0])
    elif gaps:
        listed = sorted(gaps, key=gaps.__getitem__)[:_LISTED]
        items = [(_menu_text(box.centre, d, gaps[d]), partial(toggle, board, d)) for d in listed]
        board.bring_into_view(box)
        board.menu_wanted.emit(box.centre, items)
    else:
        board.desk.say(f"There is no door within {_SEARCHED} tiles.")


def _reach_from(board: Board) -> Box:
    """In a fight the selection is the target, so it is whoever's turn it is that reaches out."""
    placed = board.placed((board.active, *board.desk.selection))
    return placed[0].box if placed else Box(*tile_at(board.in_view().centre))


def _gap(box: Box, door: Wall) -> float:
    return min(door.distance_to(centre(tile)) for tile in box.tiles())


def _menu_text(start: Point, door: Wall, gap: float) -> str:
    x, y = door.middle[0] - start[0], door.middle[1] - start[1]
    way = _COMPASS[round(math.atan2(y, x) / math.tau * len(_COMPASS))]
    return f"{toggle_label(door)}, {pluralised(int(gap), 'tile') if gap >= 1 else 'just'} {way}"
