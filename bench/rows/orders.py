"""Typing an order in the command bar, with its preview, and reading and playing it in a script."""

from collections.abc import Iterator
from functools import partial

from bench import scenes
from bench.desk import frame, window_on
from bench.table import Row, frame_rows
from narrator_desk.campaign import fights
from narrator_desk.campaign.orders.script import carry_out
from narrator_desk.exchange.tables.bundled import bundled_for_orders
from narrator_desk.model.creatures import Creature
from narrator_desk.rules.registry import SYSTEMS


def rows() -> Iterator[Row]:
    for system in SYSTEMS.values():
        with window_on(scenes.fight_of(system, 100)) as window:
            session, bundled = window.desk.session, bundled_for_orders(system)
            ids = fights.require_running(session.documents).fighting()
            one, other = (session.documents.get(ids[n], Creature).name for n in (0, -1))
            entry = system.listings(session.documents, list(bundled()))[0].name
            texts = f"{one} attacks {other} with unarmed rolling 5", f"give {one} {entry}"
            keys, played = [], []
            for text in texts:
                window.bar.begin()
                keys += [frame(partial(window.bar.insert, letter)) for letter in text]
                window.bar.clear()
            window.bar.clearFocus()
            for text in texts * 10:
                played.append(frame(partial(carry_out, session, bundled, text)))
                frame(session.undo)
        yield from frame_rows(f"Order keystroke, {system.name}, 100", keys)
        yield from frame_rows(f"Order carried out, {system.name}, 100", played)
