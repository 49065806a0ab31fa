"""The Bestiary, Catalogue and Sheet panes, and new statblocks."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.model.documents import Document
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import CENTRE, LEFT, PREPARE, PaneType


def commands(desk: Desk) -> Iterator[Command]:
    make = partial(document_actions.statblock, desk)
    yield Command(Menu.CAMPAIGN, "new statblock", "New statblock", make)


_PANES = [
    PaneType("sheet", "Sheet", "bestiary.sheet_pane:SheetPane", 110,
        {PREPARE: CENTRE}, opens=(Document,),
        buttons=("Duplicate", "Delete", "Level up…", "Change over…")),
    PaneType("bestiary", "Bestiary", "bestiary.bestiary_pane:BestiaryPane", 210,
        {PREPARE: LEFT}, "action", buttons=("To encounter", "Join the fight")),
    PaneType("catalogue", "Catalogue", "bestiary.catalogue_pane:CataloguePane", 220,
        {PREPARE: LEFT}, "action", serves=lambda game: game.catalogues),
]  # fmt: skip
FEATURE = Feature(_PANES, commands)
