"""Typing an order with its preview, carrying it out, and taking a Reaction five steps late."""

from collections.abc import Iterator
from functools import partial

from bench import scenes
from bench.desk import frame, window_on
from bench.table import Row, frame_rows
from narrator_desk.campaign import fights, outcome_edits
from narrator_desk.campaign.orders.script import carry_out
from narrator_desk.exchange.tables.bundled import bundled_for_orders
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Damage, GiveCondition, Healing
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Change, Rule
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.desk import Desk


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
            late = _late_reactions(window.desk, ids[0], ids[-1])
        yield from frame_rows(f"Late Reaction, {system.name}, 100", late)
        yield from frame_rows(f"Order keystroke, {system.name}, 100", keys)
        yield from frame_rows(f"Order carried out, {system.name}, 100", played)


def _late_reactions(desk: Desk, reactor: Id, other: Id) -> list[float]:
    ward = Rule(on=Moment.WOULD_TAKE_DAMAGE, may=True, do=(Change(-1),))
    for outcome in GiveCondition("Ward", rules=(ward,)), Damage(2):
        desk.do("First", partial(outcome_edits.apply, targets=[reactor], outcome=outcome))
    step = desk.session.steps_with_offers()[0]
    for _ in range(5):
        desk.do("Later", partial(outcome_edits.apply, targets=[other], outcome=Healing(1)))
    samples = []
    for _ in range(20):
        samples.append(frame(partial(desk.react, step, step.offers[0])))
        frame(desk.undo)
    return samples
