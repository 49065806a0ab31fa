"""A page of 200 KB, with every kind of line in it: opening it, and typing in the middle."""

import random
from collections.abc import Iterator
from functools import partial

from PySide6.QtTest import QTest

from bench import scenes
from bench.desk import frame, pane_of, window_on
from bench.table import Row, frame_rows
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.journal import Note
from narrator_desk.model.journal_links import link
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.features.journal.journal_pane import JournalPane

SIZE = 200_000


def long_page() -> Note:
    chance, page, text = random.Random(5), Note(name="Long"), ""
    words = partial(scenes.sentence, chance)
    while len(text) < SIZE:
        text += (
            f"## {words(3)}\n\n{words(40)} **{words(2)}** {link(page)} 2d6 {words(30)}\n\n"
            f"> {words(30)}\n\n%%{words(20)}%%\n\n1. {words(8)}\n2. {words(8)}\n\n"
            f"| Roll | Result |\n| --- | --- |\n| 1 | {words(5)} |\n\n"
        )
    return Note(id=page.id, name=page.name, text=text)


def rows() -> Iterator[Row]:
    page = long_page()
    with window_on([*new_campaigns.sample(next(iter(SYSTEMS.values()))), page]) as window:
        window.desk.open(page)
        editor = pane_of(window, "journal", JournalPane).text
        middle = page.text.index(" 2d6 ", SIZE // 2)
        editor.setFocus()
        frame(partial(editor.select, middle, middle))
        samples = [frame(partial(QTest.keyClicks, editor, key)) for key in "so it goes " * 5]
        yield from frame_rows("Journal keystroke, 200 KB page", samples)
