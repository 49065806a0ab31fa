"""The Journal and Tonight panes, and the Journal menu."""

from functools import partial

from narrator_desk.model.journal import Page
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy
from narrator_desk.ui.core.pane import CENTRE, LEFT, PREPARE, RUN, PaneType
from narrator_desk.ui.features.journal.commands import commands, follow_party


def start(desk: Desk) -> None:
    desk.changed.connect(partial(follow_party, desk))
    if desk.unsent.get("improvised"):
        lazy("journal.random_person:resume")(desk)


_PANES = [
    PaneType("journal", "Journal", "journal.journal_pane:JournalPane", 100,
        {PREPARE: CENTRE}, "map", (Page,)),
    PaneType("tonight", "Tonight", "journal.tonight_pane:TonightPane", 140,
        {RUN: LEFT}, "bestiary", buttons=("Generate a plan…",)),
]  # fmt: skip
FEATURE = Feature(_PANES, commands, lazy("journal.markdown_file_export:exports"), start)
