"""Commands, which feed the menus, the shortcuts, the command bar and the shortcut sheet."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from msgspec import Struct

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.ui.core.desk import Desk

SelectionEdit = Callable[[Draft, Sequence[Id]], object]


class Menu(StrEnum):
    """In the order of the menu bar. A game's own menu comes after `CREATURE`."""

    CAMPAIGN = "Campaign"
    EDIT = "Edit"
    ENCOUNTER = "Encounter"
    CREATURE = "Creature"
    TIME = "Time"
    JOURNAL = "Journal"
    TABLES = "Tables"
    MAP = "Map"
    PLAYERS = "Players"
    VIEW = "View"
    HELP = "Help"


class Command(Struct, frozen=True):
    menu: str
    """A `Menu`, or a path such as `View/Text size` for a menu within one."""
    key: str
    """What `Desk.run` knows it by."""
    title: str
    run: Callable[..., object]
    """A menu gives it no arguments. `Desk.run` may."""
    shortcuts: tuple[str, ...] = ()
    checked: Callable[[], bool] | None = None
    starts_group: bool = False
    """Whether there is a line above it in its menu."""
    pane_shortcut: str = ""
    """One that works only while the command's own pane has the keyboard."""

    @property
    def top_menu(self) -> str:
        return self.menu.partition("/")[0]


def on_selection(
    desk: Desk,
    key: str,
    title: str,
    edit: SelectionEdit,
    *shortcuts: str,
    submenu: str = "",
    starts_group: bool = False,
) -> Command:
    """A command on the selected creatures, or else on whoever's turn it is."""

    def run() -> None:
        if ids := desk.subjects():
            names = ", ".join(desk.documents.get(id, Creature).name for id in ids[:3])
            step = f"{title.removesuffix('…')}: {names}" + ("…" if len(ids) > 3 else "")
            desk.offer(step, lambda draft: edit(draft, ids))
        else:
            desk.say("Select a creature first.")

    menu = f"{Menu.CREATURE}/{submenu}" if submenu else Menu.CREATURE
    return Command(menu, key, title, run, shortcuts, starts_group=starts_group)
