"""A keystroke in the command bar and in a page, among 5,000 documents and a long log."""

import random
from collections.abc import Iterator
from functools import partial

from PySide6.QtTest import QTest

from bench import scenes
from bench.desk import frame, pane_of, window_on
from bench.table import Row, frame_rows
from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import new_id
from narrator_desk.model.events import Noted
from narrator_desk.model.journal import Note
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.features.journal.journal_pane import JournalPane

NOTES, ENTRIES = 500, 20_000
TYPED = (
    *("ghoul 2 takes 3 fire", "gobiln 41", "end the fight", "add 3 thugs", "2d6+3"),
    *("snake eyes", "withstand mishap", "nowhere written"),
)


def rows() -> Iterator[Row]:
    system, chance = next(iter(SYSTEMS.values())), random.Random(3)
    notes = [
        Note(name=scenes.sentence(chance, 3), text=scenes.prose(chance, 10)) for _ in range(NOTES)
    ]
    with window_on([*scenes.crowded(system, 5000 - NOTES), *notes]) as window:
        log = (
            LogEntry(new_id(), None, 0, (Noted(scenes.sentence(chance, 12)),))
            for _ in range(ENTRIES)
        )
        window.desk.session.log[:0] = log
        samples = []
        for text in TYPED:
            window.bar.begin()
            samples += [frame(partial(window.bar.insert, letter)) for letter in text]
        yield from frame_rows("Search keystroke, 5,000", samples)
        window.bar.clear()
        window.desk.open(notes[0])
        pane = pane_of(window, "journal", JournalPane)
        samples = [frame(partial(QTest.keyClicks, pane.text, key)) for key in "so it goes " * 5]
        yield from frame_rows("Journal keystroke, 5,000", samples)
