"""The Shops and Belongings panes, and their rows of the Tables menu."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.model.party_stash import STASH
from narrator_desk.model.shops import Shop
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import CENTRE, DOWNTIME, RUN, PaneType, Workspace


def commands(desk: Desk) -> Iterator[Command]:
    def new_shop() -> None:
        document_actions.make(desk, Shop(name="New shop"))

    def split_stash() -> None:
        from narrator_desk.campaign.belongings import split_purse

        desk.do("Split coins", partial(split_purse, id=STASH))

    row = partial(Command, Menu.TABLES)
    yield row("new shop", "New shop", new_shop, starts_group=True)
    yield row("stash", "Party stash", partial(desk.show_pane, "belongings"))
    yield row("split stash", "Split the stash’s coins", split_stash)


_PANES = [
    PaneType("shops", "Shops", "shops.shops_pane:ShopsPane", 170,
        dict.fromkeys(Workspace, CENTRE), "map", (Shop,), buttons=("Restock", "Buy", "Haggle")),
    PaneType("belongings", "Belongings", "shops.belongings_pane:BelongingsPane", 180,
        {RUN: CENTRE, DOWNTIME: CENTRE}, "map", buttons=("Pass coins…", "Split coins")),
]  # fmt: skip
FEATURE = Feature(_PANES, commands)
