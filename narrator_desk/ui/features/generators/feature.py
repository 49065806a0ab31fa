"""A command for each generator, in the menu of what it makes."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy


def commands(desk: Desk) -> Iterator[Command]:
    show = partial(lazy("generators.dialog:show_generator"), desk)

    def stock() -> None:
        show("stock", {"map": desk.show_pane("map").document().id})

    def statblock(name: str = "") -> None:
        show("statblock", {"name": name})

    encounter = partial(show, "encounter")
    yield Command(Menu.CAMPAIGN, "generate statblock", "Generate a statblock…", statblock)
    yield Command(Menu.ENCOUNTER, "generate encounter", "Generate an encounter…", encounter)
    yield Command(Menu.MAP, "generate place", "Generate a place…", partial(show, "place"))
    yield Command(Menu.MAP, "stock map", "Stock this map…", stock)
    for menu, key, what in (
        (Menu.JOURNAL, "settlement", "a settlement"),
        (Menu.JOURNAL, "plan", "tonight’s plan"),
        (Menu.TABLES, "shop", "a shop"),
        (Menu.TABLES, "loot", "loot"),
    ):
        title, first = f"Generate {what}…", key in ("settlement", "shop")
        yield Command(menu, f"generate {key}", title, partial(show, key), starts_group=first)


FEATURE = Feature(commands=commands)
