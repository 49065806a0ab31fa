"""The Players menu."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication, QScreen

from narrator_desk.campaign.map import token_edits
from narrator_desk.campaign.players.aliases import give_alias
from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.model.encounters import current_encounter
from narrator_desk.ui.core.command import Command, Menu, on_selection
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.core.monitors import described
from narrator_desk.ui.core.player_screen_control import PlayerScreenControl
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up_centred

PANE = "players"
_ROLLS = {
    Privacy.USUAL: ("Show the usual rolls", ()),
    Privacy.PRIVATE: ("Keep all rolls private", ("Ctrl+Shift+P",)),
    Privacy.SHOW_NEXT: ("Show the next roll", ("Ctrl+Shift+O",)),
}


def commands(desk: Desk) -> Iterator[Command]:
    remote, row = desk.players, partial(Command, Menu.PLAYERS)

    def is_on(field: str) -> Callable[[], bool]:
        return lambda: getattr(remote.state, field)

    def choose_monitor() -> None:
        pop_up_centred(desk.window, monitor_menu_items(remote))

    def is_without_tokens() -> bool:
        fight = current_encounter(desk.documents)
        return bool(fight and fight.without_tokens)

    def write_handout() -> None:
        desk.show_pane(PANE).begin_naming()

    def toggle_motion() -> None:
        remote.update(motion=not remote.state.motion)

    def is_open() -> bool:
        return bool(remote.live_screen)

    yield row("player screen", "Player screen", remote.toggle, ("F7",), is_open)
    yield row("choose monitor", "Choose the players’ monitor…", choose_monitor)
    yield row("blank", "Blank the screen", remote.toggle_blank, ("F8",), is_on("blank"))
    yield row("freeze", "Freeze the screen", remote.toggle_frozen, ("F9",), is_on("frozen"))
    show_game = partial(remote.check_displays, partial(remote.show, None))
    yield row("show game", "Back to the game", show_game, starts_group=True)
    yield row("write handout", "Show a title card or a note…", write_handout)
    choose_picture = lazy("player_screen.handout_form:choose_picture")
    yield row("show picture", "Show a picture…", partial(choose_picture, desk, desk.window))
    for way, step, key in ("next", 1, "Ctrl+PgDown"), ("previous", -1, "Ctrl+PgUp"):
        turn = partial(remote.turn_page, step)
        yield row(f"{way} page", f"{way.title()} page of the handout", turn, (key,))
    tokenless = partial(desk.do, "Play without tokens", token_edits.toggle_without_tokens)
    yield row("without tokens", "Play without tokens", tokenless, (), is_without_tokens)
    yield row("motion", "Motion on their screen", toggle_motion, (), is_on("motion"))
    yield from _roll_commands(desk)
    camera = partial(Command, f"{Menu.PLAYERS}/Camera")
    yield camera("overview", "Overview", remote.toggle_overview, (), is_on("overview"))
    yield camera("follow party", "Follow the party", remote.follow_party)
    yield camera("rotate", "Rotate the players’ map", remote.rotate)
    miniatures = partial(toggle_miniatures, desk)
    yield camera("miniatures", "Real miniatures", miniatures, (), is_on("miniatures"))
    yield on_selection(desk, "alias", "Alias…", give_alias)


def monitor_menu_items(remote: PlayerScreenControl) -> list[MenuItem]:
    def opening(monitor: QScreen, full: bool) -> Callable[[], None]:
        return partial(remote.check_displays, partial(remote.open, monitor, full))

    items: list[MenuItem] = []
    for monitor in QGuiApplication.screens():
        here = " (this one)" if monitor is remote.desk_window.screen() else ""
        name = described(monitor) + here
        items.append((f"Full screen on {name}", opening(monitor, True)))
        items += (f"A movable window on {name}", opening(monitor, False)), None
    return items


def toggle_miniatures(desk: Desk) -> None:
    remote = desk.players
    remote.monitors.set_miniatures(not remote.state.miniatures)
    remote.update(miniatures=remote.monitors.miniatures)
    sized = remote.live_screen and remote.monitors.diagonal(remote.live_screen.monitor)
    if remote.state.miniatures and not sized:
        desk.show_pane(PANE)
        first = "Give" if remote.live_screen else "Open the player screen, and give"
        desk.say(f"{first} the TV’s diagonal in the Players pane.")


def _roll_commands(desk: Desk) -> Iterator[Command]:
    def chosen(privacy: Privacy) -> bool:
        return desk.session.privacy is privacy

    def choose(privacy: Privacy) -> None:
        """Choosing it again switches it off."""
        off = desk.session.lasting_privacy if privacy is Privacy.SHOW_NEXT else Privacy.USUAL
        desk.players.set_privacy(off if chosen(privacy) else privacy)

    for privacy, (title, keys) in _ROLLS.items():
        run, checked = partial(choose, privacy), partial(chosen, privacy)
        first = privacy is Privacy.USUAL
        yield Command(Menu.PLAYERS, privacy.value, title, run, keys, checked, first)
