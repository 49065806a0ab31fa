"""What a right click on the floor offers."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.campaign.map import areas_of_effect, editing, token_edits, token_placement
from narrator_desk.grid.tiles import Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Edit
from narrator_desk.model.map.battle_map import Entrance
from narrator_desk.ui.features.map.board_and_tool_base import Board
from narrator_desk.ui.features.map.play import place_tokens_tool
from narrator_desk.ui.features.map.tools import room_key
from narrator_desk.ui.kit.popup_menus import MenuItem


def menu_items(board: Board, tile: Tile) -> Iterator[MenuItem]:
    desk, field = board.desk, board.field
    if desk.selection:
        yield "Put the selection here", partial(_gather, board, desk.selection, tile)
    if everyone := [each.id for each in party(desk.documents)]:
        yield "Bring the party here", partial(_gather, board, everyone, tile)
    if token_edits.unplaced(board.documents):
        place = partial(place_tokens_tool.place_missing, board, tile)
        yield "Place everyone who is missing here", place
    for zone in (zone for zone in field.zones if tile in field.hazard_tiles[zone.id]):
        turn = partial(areas_of_effect.reveal, zone=zone.id, revealed=not zone.revealed)
        yield _menu_item(board, f"{'Hide' if zone.revealed else 'Reveal'} {zone.name}", turn)
        yield _menu_item(board, f"Clear {zone.name}", partial(places.remove_zones, zones=[zone.id]))
    yield from _cover_items(board, tile)
    yield room_key.floor_item(board, tile)
    mark = partial(editing.place_feature, id=board.map.id, feature=Entrance(x=tile[0], y=tile[1]))
    yield "Mark an entrance here", partial(board.commit, "Mark the entrance", mark)


def _menu_item(board: Board, title: str, edit: Edit) -> MenuItem:
    return title, partial(offer, board, title, edit)


def _cover_items(board: Board, tile: Tile) -> Iterator[MenuItem]:
    desk = board.desk
    actor = desk.documents.find(board.active, Creature)
    for each in board.map.obstacles:
        if each.box.holds(tile) and each.durability is not None:
            edit = partial(editing.strike_cover, map=board.map.id, obstacle=each.id)
            if actor:
                title = f"{actor.name} strikes {each.name}"
                yield f"{title}…", partial(desk.offer, title, partial(edit, actor=actor.id))
            title = f"Damage {each.name}, Durability {each.durability}"
            yield f"{title}…", partial(desk.offer, title, edit)


def _gather(board: Board, creatures: Sequence[Id], tile: Tile) -> None:
    edit = partial(token_placement.place_near, map=board.map.id, creatures=creatures, near=tile)
    offer(board, "Place tokens", edit)


def clear_zones(board: Board) -> None:
    zones = [zone.id for zone in board.field.zones]
    offer(board, "Clear all zones", partial(places.remove_zones, zones=zones))


def clear_the_fallen(board: Board) -> None:
    offer(board, "Clear away the fallen", partial(token_edits.clear_the_fallen, map=board.map.id))


def offer(board: Board, name: str, edit: Edit) -> None:
    if board.require_map():
        board.desk.offer(name, board.on_tokens(edit))
