"""The Map menu, and the map's rows of the Creature and Players menus.

Each names its code, so that the window can open before the map is loaded.
"""

from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model import places
from narrator_desk.model.map.looks import MapStyle, TimeOfDay
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.features.map.tool_list import FOG_VERBS, MOVE_KEYS, TOOLS

Step = Callable[..., object]
"""It is given the `Board`."""


def _step(path: str, /, **options: object) -> Step:
    return partial(lazy(path), **options)


def _use(tool: str) -> Step:
    return partial(lazy("map.command_steps:use_tool"), path=tool)


_SEE_AS_CREATURE = _step("map.maps_menu:see_as_creature")
_set_style = partial(_step, "map.maps_menu:set_style")
MAPS_MENU: dict[str, tuple[tuple[str, str, Step], ...]] = {
    "": (
        ("play here", "Play the encounter on this map", _step("map.maps_menu:play_here")),
        ("see as creature", "See as the selected creature", _SEE_AS_CREATURE),
        ("see as narrator", "See as the narrator", lambda board: board.see_as(None)),
    ),
    "Change the map": (
        ("rename map", "Rename the map…", _step("map.maps_menu:rename")),
        ("resize map", "Resize the map…", _use("map.tools.resize_and_rename:Resize")),
        ("duplicate map", "Duplicate the map", _step("map.maps_menu:duplicate")),
        ("delete map", "Delete the map", _step("map.maps_menu:delete")),
        ("painted style", "Draw the map in colour", _set_style(style=MapStyle.PAINTED)),
        ("ink style", "Draw the map in ink", _set_style(style=MapStyle.INK)),
    ),
    "Background picture": (
        ("choose picture", "Choose a background picture…", _step("map.maps_menu:choose_picture")),
        ("align picture", "Align the picture…", _use("map.tools.align_picture:Align")),
        ("remove picture", "Remove the picture", _step("map.maps_menu:remove_picture")),
    ),
}
"""The key, title and step of what the pane's Maps menu has too, by submenu. Each needs a map."""


def commands(desk: Desk) -> list[Command]:
    return [*_editing_commands(desk), *_token_commands(desk), *_player_commands(desk)]


def _on_board(desk: Desk, step: Step) -> None:
    step(desk.show_pane("map").board)


def _on_map(desk: Desk, step: Step, focus: bool = False) -> None:
    if (pane := desk.show_pane("map")).board.require_map():
        if focus:
            pane.canvas.setFocus()
        step(pane.board)


def _editing_commands(desk: Desk) -> Iterator[Command]:
    def row(
        menu: str, key: str, title: str, step: Step, shortcut: str = "", first: bool = False
    ) -> Command:
        run = partial(_on_map, desk, step, focus=True)
        return Command(menu, key, title, run, starts_group=first, pane_shortcut=shortcut)

    pane = partial(desk.show_pane, "map")
    submenus = "Tools", "Selected part", "Ambient light", "Zoom"
    tool, part, ambient, zoom = (partial(row, f"{Menu.MAP}/{each}") for each in submenus)
    new_map = partial(_on_board, desk, _step("map.maps_menu:new_map"))
    yield Command(Menu.MAP, "new map", "New map", new_map)
    yield row(Menu.MAP, "open map", "Open another map…", lambda _: pane().toolbar.menu.click())
    for kind in (each for each in TOOLS if each.in_menu):
        yield tool(f"use {kind.class_name}", f"{kind.name} tool", _use(kind.path), kind.shortcut)
    for key, title, path, shortcut in (
        ("next prop", "Select the next prop", "map.command_steps:select_next_prop", "."),
        ("prop menu", "Change or use the selected prop…", "map.command_steps:prop_menu", ""),
        ("copy part", "Copy part of the map", "map.command_steps:copy_part", "Ctrl+C"),
        ("cut part", "Cut part of the map", "map.command_steps:cut_part", "Ctrl+X"),
        ("paste part", "Paste on the map", "map.command_steps:paste_part", "Ctrl+V"),
    ):
        yield part(key, title, _step(path), shortcut)
    for time in TimeOfDay:
        set_time = _step("map.tools.lamp:set_time", time=time)
        yield ambient(f"time {time.value}", f"Time of day: {time}", set_time)
    for level in LightLevel:
        light = _step("map.tools.lamp:set_ambient", level=level)
        yield ambient(f"ambient {level.name}", f"Ambient light: {level.name.title()}", light)
    yield zoom("zoom in", "Zoom in", lambda _: pane().canvas.zoom_in(), "=")
    yield zoom("zoom out", "Zoom out", lambda _: pane().canvas.zoom_out(), "-")
    yield zoom("fit map", "Show the whole map", lambda board: board.fit(), "Home")
    for name, group in MAPS_MENU.items():
        menu = f"{Menu.MAP}/{name}" if name else Menu.MAP
        for number, (key, title, step) in enumerate(group):
            yield row(menu, key, title, step, first=not (name or number))
    yield row(Menu.CREATURE, "its eyes", "See the map through its eyes", _SEE_AS_CREATURE)


def _token_commands(desk: Desk) -> Iterator[Command]:
    def run(path: str, **options: object) -> Callable[[], object]:
        return partial(_on_board, desk, _step(path, **options))

    def on_tokens(key: str, title: str, edit: Callable[..., object]) -> Command:
        offer = run("map.command_steps:edit_tokens", name=title.rstrip("…"), edit=edit)
        return token_row(key, title, offer)

    row, token_row = partial(Command, Menu.MAP), partial(Command, f"{Menu.CREATURE}/On the map")
    place = run("map.play.place_tokens_tool:place_missing")
    yield row("place all", "Place everyone who is missing", place, ("Shift+V",), starts_group=True)
    bring = run("map.play.place_tokens_tool:bring_party")
    yield row("bring party", "Bring the party to this map", bring)
    door = run("map.door_commands:toggle_nearest_door")
    yield row("work door", "Open or close a door", door, ("Shift+J",))
    next_move = partial(Command, f"{Menu.MAP}/Next move")
    for each in (each for each in desk.system.maps.move_types if each in MOVE_KEYS):
        title, move = f"Next move: {each.lower()}", run("map.command_steps:move_as", move_type=each)
        yield next_move(f"move {each.name}", title, move, pane_shortcut=MOVE_KEYS[each])
    keep = run("map.command_steps:keep_zone")
    yield row("keep zone", "Keep the area as a zone…", keep, pane_shortcut="Y")
    yield row("clear zones", "Clear all zones", run("map.play.floor_context_menu:clear_zones"))
    clear = run("map.play.floor_context_menu:clear_the_fallen")
    yield row("clear fallen", "Clear away the fallen", clear)
    yield on_tokens("carry light", "Carry a light…", token_edits.carry_light)
    yield token_row("send", "Send to another map…", run("map.play.place_tokens_tool:send"))
    yield on_tokens("link", "Link as one colossal creature", token_edits.link)
    yield on_tokens("unlink", "Unlink the parts", token_edits.unlink)
    yield on_tokens("take off", "Take off the map", places.take_off)


def _player_commands(desk: Desk) -> Iterator[Command]:
    def run(path: str, **options: object) -> Callable[[], object]:
        return partial(_on_map, desk, _step(path, **options))

    row = partial(Command, Menu.PLAYERS)
    yield row("ping", "Ping", run("map.tools.player_view_and_pings:ping"), ("Ctrl+P",))
    title, mark = "Show the area or the ruler", run("map.tools.player_view_and_pings:toggle_mark")
    yield row("mark", title, mark, ("Ctrl+L",), lambda: bool(desk.players.state.mark))
    for level, verb in FOG_VERBS.items():
        paint = run("map.tools.fog:paint_all", fog_level=level)
        yield Command(f"{Menu.PLAYERS}/Fog", f"fog {level.name}", f"{verb} the whole map", paint)
