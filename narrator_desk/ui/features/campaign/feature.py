"""The Campaign and Backups panes, and their rows of the Campaign menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import CENTRE, PREPARE, PaneType


def change(desk: Desk) -> None:
    from narrator_desk.ui.core.widgets.change_edition import change_edition  # Not for start-up.

    change_edition(desk)


def commands(desk: Desk) -> Iterator[Command]:
    def show_folder() -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(desk.store.folder))

    row, house_rules = partial(Command, Menu.CAMPAIGN), partial(desk.show_pane, "campaign")
    yield row("house rules", "House rules and conditions", house_rules, starts_group=True)
    if desk.system.editions:
        yield row("change edition", "Edition and One Shot…", partial(change, desk))
    yield row("new condition", "New condition", partial(document_actions.condition, desk))
    yield row("restore", "Restore a backup…", partial(desk.show_pane, "backups"))
    yield row("show folder", "Show the campaign’s folder", show_folder)


_PANES = [
    PaneType("campaign", "Campaign", "campaign.campaign_pane:CampaignPane", 240, {PREPARE: CENTRE}),
    PaneType(
        "backups",
        "Backups",
        "campaign.backups_pane:BackupsPane",
        250,
        {},
        buttons=("Restore", "Back up now"),
    ),
]
FEATURE = Feature(_PANES, commands)
