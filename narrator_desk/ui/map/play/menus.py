"""What the floor offers on a right click, and play's rows of the menus."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from narrator_desk.campaign import areas, cover, placing, token_prompts, tokens
from narrator_desk.grid.tiles import Tile, tile_at
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Id
from narrator_desk.ui.commands.command import Command
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.map.board import NO_MAP, Board
from narrator_desk.ui.map.play.pieces import EncounterEdit, Pieces
from narrator_desk.ui.widgets.buttons import MenuEntry

_TOKENS = "Creature/On the map"


def commands(desk: Desk, board: Callable[[], Board]) -> Iterator[Command]:
    """Calling `board` brings the pane forward."""

    def on_tokens(title: str, edit: Callable[..., object]) -> Command:
        def run() -> None:
            chosen = partial(edit, creatures=desk.subjects())
            _offer(board(), title.removesuffix("…"), chosen)

        return Command(_TOKENS, title, run)

    place, bring = "Place everyone who is missing", "Bring the party to this map"
    yield Command("Map", place, lambda: place_missing(board()), ("Shift+V",), starts_group=True)
    yield Command("Map", bring, lambda: _bring_party(board(), _middle(board())))
    yield Command("Map", "Clear all zones", lambda: _clear_zones(board()))
    yield on_tokens("Carry a light…", token_prompts.carry_light)
    yield on_tokens("Send to another map…", token_prompts.send)
    yield on_tokens("Link as one colossal creature", tokens.link)
    yield on_tokens("Unlink the parts", tokens.unlink)
    yield on_tokens("Take off the map", tokens.take_off)


def place_missing(board: Board, near: Tile | None = None) -> None:
    edit = partial(placing.place_missing, map=board.map.id, near=near or _middle(board))
    _offer(board, "Place tokens", edit)


def floor_entries(board: Board, tile: Tile) -> Iterator[MenuEntry]:
    desk, field = board.desk, board.field
    if desk.selection:
        yield "Put the selection here", partial(_gather, board, desk.selection, tile)
    yield "Bring the party here", partial(_bring_party, board, tile)
    if tokens.unplaced(desk.documents, board.encounter):
        yield "Place everyone who is missing here", partial(place_missing, board, tile)
    for zone in (zone for zone in field.zones if tile in field.hazard_tiles[zone.id]):
        title = f"Clear {zone.name}"
        yield title, partial(_offer, board, title, partial(areas.clear, zones=[zone.id]))
    yield from _cover_entries(board, tile)


def _cover_entries(board: Board, tile: Tile) -> Iterator[MenuEntry]:
    desk = board.desk
    actor = desk.documents.find(board.part(Pieces).active, Creature)
    for each in board.map.obstacles:
        if each.box.holds(tile) and each.durability is not None:
            edit = partial(cover.damage, map=board.map.id, obstacle=each.id)
            if actor:
                title = f"{actor.name} strikes {each.name}"
                yield f"{title}…", partial(desk.offer, title, partial(edit, actor=actor.id))
            title = f"Damage {each.name}, Durability {each.durability}"
            yield f"{title}…", partial(desk.offer, title, edit)


def _gather(board: Board, creatures: Sequence[Id], tile: Tile) -> None:
    edit = partial(placing.gather, map=board.map.id, creatures=creatures, near=tile)
    _offer(board, "Place tokens", edit)


def _bring_party(board: Board, tile: Tile) -> None:
    _gather(board, [each.id for each in party(board.desk.documents)], tile)


def _clear_zones(board: Board) -> None:
    zones = [zone.id for zone in board.field.zones]
    _offer(board, "Clear all zones", partial(areas.clear, zones=zones))


def _offer(board: Board, name: str, edit: EncounterEdit) -> None:
    if board.map is NO_MAP:
        board.desk.say("Make or import a map first.")
    else:
        board.desk.offer(name, board.part(Pieces).in_encounter(edit))


def _middle(board: Board) -> Tile:
    return tile_at(board.in_view().centre)
