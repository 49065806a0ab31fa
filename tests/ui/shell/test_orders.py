"""Orders in the command bar."""

import pytest

from narrator_desk.campaign import orders
from narrator_desk.exchange.tables.bundled import bundled_for_orders


@pytest.fixture
def narrator(open_desk):
    return open_desk(name=None)


def begin(narrator, text):
    narrator.press("Ctrl+K")
    narrator.type(text)
    return narrator.window.bar


def lines(bar):
    return [row[0] for row in bar.results.rows]


def test_an_order_shows_what_it_would_do_and_then_does_it_as_one_step(narrator):
    bar, steps = begin(narrator, "isolde attacks ghoul 1"), len(narrator.desk.session.done)
    assert lines(bar)[0] == "Isolde attacks Ghoul 1 with Longbow"
    assert "2d6" in bar.outcome.text()
    narrator.type(" rolling 6 5")
    shown = bar.outcome.text()
    assert "Isolde hits Ghoul 1" in shown
    assert bar.outcome.height() >= bar.outcome.heightForWidth(bar.outcome.width())
    assert len(narrator.desk.session.done) == steps
    narrator.press("Return")
    assert all(line in narrator.log() for line in shown.splitlines())
    assert len(narrator.desk.session.done) == steps + 1


def test_the_preview_follows_the_chosen_line_and_has_its_warnings(narrator):
    bar = begin(narrator, "brannoch attacks ghoul")
    assert not bar.warnings.isVisible()
    narrator.press("Down")
    assert "beyond its range" in bar.warnings.text()


def test_tab_finishes_each_name(narrator):
    bar = begin(narrator, "yev")
    narrator.press("Tab")
    narrator.type("casts ")
    assert lines(bar)[:2] == ["Yevna casts Candle Dart", "Yevna casts Dawn Needle"]
    narrator.press("Down", "Tab")
    narrator.type("on gh")
    narrator.press("Down", "Tab")
    assert bar.text() == "Yevna casts Dawn Needle on Ghoul 2 "
    narrator.press("Ctrl+A")
    narrator.type("give odo red c")
    narrator.press("Tab")
    assert bar.text() == "give odo Red cordial "


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_the_empty_bar_has_examples_that_work_and_are_only_filled_in(open_desk, rules):
    narrator = open_desk(rules, None)
    bar, desk = begin(narrator, ""), narrator.desk
    examples = lines(bar)
    assert {"attacks", "casts", "give", "rolling"} <= set(" ".join(examples).split())
    for text in examples:
        assert orders.read(text, desk.documents, (), bundled_for_orders(desk.system))
    narrator.press("Return", "Down", "Return")
    assert (bar.text(), desk.session.done) == (examples[0], [])


def test_a_command_is_not_listed_again_as_an_order(narrator):
    assert lines(begin(narrator, "next turn")).count("Next turn") == 1


def test_a_rest_is_taken_at_once(narrator):
    for text in ("end the fight", "odo takes 7", "rest 1 hour"):
        narrator.order(text)
    assert "Odo gets 3 healing" in narrator.log()
