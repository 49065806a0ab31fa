"""A long handout on the player screen."""

import random
from collections.abc import Iterator
from functools import partial

from bench import scenes
from bench.desk import frame, window_on
from bench.table import FRAME, Row, Within
from narrator_desk.model.journal import Note
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.player_screen_state import NoteHandout

PARAGRAPHS, WORDS = 50, 40


def rows() -> Iterator[Row]:
    chance = random.Random(1)
    text = "\n\n".join(scenes.sentence(chance, WORDS) for _ in range(PARAGRAPHS))
    scene = f"{PARAGRAPHS * WORDS:,} words"
    with window_on(scenes.fight_of(SYSTEMS["mythlight"], 8)) as window:
        players = window.desk.players
        players.show(NoteHandout("", text))
        turn = min(frame(partial(players.turn_page, step)) for step in (1, 1, -1, -1))
        yield Row(f"Turn a handout's page, {scene}", turn, "a frame", FRAME, Within(4))
        preview = frame(partial(players.preview_page, Note(name="Letter", text=text)))
        yield Row(f"Preview a handout, {scene}", preview, "a frame", FRAME, Within(10))
        players.close()
