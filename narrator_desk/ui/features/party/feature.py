"""The Party pane, and new characters."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import BOTTOM, CENTRE, DOWNTIME, PREPARE, RUN, PaneType


def commands(desk: Desk) -> Iterator[Command]:
    make = partial(document_actions.character, desk)
    yield Command(Menu.CAMPAIGN, "new character", "New character", make, starts_group=True)


_AREAS = {RUN: BOTTOM, PREPARE: CENTRE, DOWNTIME: CENTRE}
FEATURE = Feature(
    [
        PaneType(
            "party",
            "Party",
            "party.pane:PartyPane",
            150,
            _AREAS,
            buttons=("Party check", "Import sheets…"),
        )
    ],
    commands,
)
