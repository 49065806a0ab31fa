"""The Map menu, and the map's rows of the Creature and Players menus."""

from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk.campaign.map import token_edits
from narrator_desk.model import places
from narrator_desk.model.map.looks import TimeOfDay
from narrator_desk.rules.moves import MoveType
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.map import door_commands, maps_menu
from narrator_desk.ui.features.map.board_and_tool_base import Board
from narrator_desk.ui.features.map.canvas import ZOOM_STEP
from narrator_desk.ui.features.map.pane import MapPane
from narrator_desk.ui.features.map.play import floor_context_menu, place_tokens_tool
from narrator_desk.ui.features.map.play.area_tool import AreaTool
from narrator_desk.ui.features.map.play.select_tool import MOVE_KEYS, SelectTool
from narrator_desk.ui.features.map.props import link_menu
from narrator_desk.ui.features.map.props.selection import PropSelection
from narrator_desk.ui.features.map.props.tools import PropTool
from narrator_desk.ui.features.map.tool_list import TOOLS
from narrator_desk.ui.features.map.tools import fog, player_view_and_pings
from narrator_desk.ui.features.map.tools.lamp import LEVELS, set_ambient, set_time
from narrator_desk.ui.features.map.tools.marquee import Marquee

Step = Callable[[Board], object]


def commands(desk: Desk) -> list[Command]:
    return [*_editing_commands(desk), *_token_commands(desk), *_player_commands(desk)]


def _pane(desk: Desk) -> MapPane:
    pane: MapPane = desk.show_pane("map")
    return pane


def _on_map(desk: Desk, step: Step, focus: bool = False) -> None:
    if (pane := _pane(desk)).board.require_map():
        if focus:
            pane.canvas.setFocus()
        step(pane.board)


def _select_next_prop(board: Board) -> None:
    if not isinstance(board.tool, SelectTool | PropTool):
        board.use(SelectTool)
    board.part(PropSelection).select_next()


def _prop_menu(board: Board) -> None:
    if prop := board.part(PropSelection).prop:
        links = link_menu.menu_items(board, prop, PropTool)
        items = [*links, *board.part(PropSelection).menu_items(prop)]
        board.menu_wanted.emit(prop.box.centre, items)
    else:
        board.desk.say("Select a prop first: click it, or press the full stop.")


def _editing_commands(desk: Desk) -> Iterator[Command]:
    def row(
        menu: str, key: str, title: str, step: Step, shortcut: str = "", first: bool = False
    ) -> Command:
        run = partial(_on_map, desk, step, focus=True)
        return Command(menu, key, title, run, starts_group=first, pane_shortcut=shortcut)

    pane = partial(_pane, desk)
    submenus = "Tools", "Selected part", "Ambient light", "Zoom"
    tool, part, ambient, zoom = (partial(row, f"{Menu.MAP}/{each}") for each in submenus)
    yield Command(Menu.MAP, "new map", "New map", lambda: maps_menu.new_map(pane().board))
    yield row(Menu.MAP, "open map", "Open another map…", lambda _: pane().toolbar.menu.click())
    for kind in (each for each in TOOLS if each.modes[0].is_listed):
        use = partial(Board.use, kind=kind)
        yield tool(f"use {kind.__name__}", f"{kind.name} tool", use, kind.shortcut)
    yield part("next prop", "Select the next prop", _select_next_prop, ".")
    yield part("prop menu", "Change or use the selected prop…", _prop_menu)
    yield part("copy part", "Copy part of the map", lambda b: b.part(Marquee).copy(), "Ctrl+C")
    yield part("cut part", "Cut part of the map", lambda b: b.part(Marquee).cut(), "Ctrl+X")
    yield part("paste part", "Paste on the map", lambda b: b.part(Marquee).paste(), "Ctrl+V")
    for time in TimeOfDay:
        yield ambient(f"time {time.value}", f"Time of day: {time}", partial(set_time, time=time))
    for name, level in LEVELS.items():
        light = partial(set_ambient, level=level)
        yield ambient(f"ambient {level.name}", f"Ambient light: {name}", light)
    yield zoom("zoom in", "Zoom in", lambda _: pane().canvas.zoom(ZOOM_STEP), "=")
    yield zoom("zoom out", "Zoom out", lambda _: pane().canvas.zoom(1 / ZOOM_STEP), "-")
    yield zoom("fit map", "Show the whole map", Board.fit, "Home")
    for name, group in maps_menu.GROUPS.items():
        menu = f"{Menu.MAP}/{name}" if name else Menu.MAP
        for number, (key, title, step) in enumerate(group):
            yield row(menu, key, title, step, first=not (name or number))
    yield row(Menu.CREATURE, "its eyes", "See the map through its eyes", maps_menu.see_as_creature)


def _token_commands(desk: Desk) -> Iterator[Command]:
    def run(step: Step) -> Callable[[], object]:
        return lambda: step(_pane(desk).board)

    def on_tokens(key: str, title: str, edit: Callable[..., object]) -> Command:
        def offer(board: Board) -> None:
            floor_context_menu.offer(
                board, title.rstrip("…"), partial(edit, creatures=desk.subjects())
            )

        return token_row(key, title, run(offer))

    def move_as(move_type: MoveType, board: Board) -> None:
        board.use(SelectTool)
        board.part(SelectTool).set_move_type(move_type)

    row, token_row = partial(Command, Menu.MAP), partial(Command, f"{Menu.CREATURE}/On the map")
    place, keep = (
        run(place_tokens_tool.place_missing),
        run(lambda board: board.part(AreaTool).keep()),
    )
    yield row("place all", "Place everyone who is missing", place, ("Shift+V",), starts_group=True)
    yield row("bring party", "Bring the party to this map", run(place_tokens_tool.bring_party))
    yield row(
        "work door", "Open or close a door", run(door_commands.toggle_nearest_door), ("Shift+J",)
    )
    next_move = partial(Command, f"{Menu.MAP}/Next move")
    for each in (each for each in desk.system.maps.move_types if each in MOVE_KEYS):
        title, move = f"Next move: {each.lower()}", run(partial(move_as, each))
        yield next_move(f"move {each.name}", title, move, pane_shortcut=MOVE_KEYS[each])
    yield row("keep zone", "Keep the area as a zone…", keep, pane_shortcut="Y")
    yield row("clear zones", "Clear all zones", run(floor_context_menu.clear_zones))
    yield row("clear fallen", "Clear away the fallen", run(floor_context_menu.clear_the_fallen))
    yield on_tokens("carry light", "Carry a light…", token_edits.carry_light)
    yield token_row("send", "Send to another map…", run(place_tokens_tool.send))
    yield on_tokens("link", "Link as one colossal creature", token_edits.link)
    yield on_tokens("unlink", "Unlink the parts", token_edits.unlink)
    yield on_tokens("take off", "Take off the map", places.take_off)


def _player_commands(desk: Desk) -> Iterator[Command]:
    row, mark = (
        partial(Command, Menu.PLAYERS),
        partial(_on_map, desk, player_view_and_pings.toggle_mark),
    )
    yield row("ping", "Ping", partial(_on_map, desk, player_view_and_pings.ping), ("Ctrl+P",))
    title = "Show the area or the ruler"
    yield row("mark", title, mark, ("Ctrl+L",), lambda: bool(desk.players.state.mark))
    for level, verb in fog.VERBS.items():
        paint = partial(_on_map, desk, partial(fog.paint_all, fog_level=level))
        yield Command(f"{Menu.PLAYERS}/Fog", f"fog {level.name}", f"{verb} the whole map", paint)
