"""Reactions in the Action pane and the log."""

import pytest
from PySide6.QtTest import QTest

from narrator_desk.campaign import document_edits
from narrator_desk.model.effects import Damage
from narrator_desk.store.folder import read
from tests.fixtures.reactions import lend
from tests.ui.narrator import LEFT


@pytest.fixture
def narrator(duel, open_desk):
    """On the turn of a Bandit, whose Strike hits Ann on 4, for 2."""
    narrator = open_desk("duel")
    ann = narrator.desk.system.creatures.new_character("Ann", 30, None)
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, ann))
    lend(narrator.desk.session, ann, "Ward", "Spite")
    narrator.order("add bandit")
    narrator.press("Space")
    return narrator


def wounds(narrator, name):
    return narrator.row(name) and max(e.wounds for e in narrator.desk.documents if e.name == name)


def buttons(narrator):
    bar = narrator.pane("Action").reactions
    return [row.button.text() for row in bar.rows.shown] if bar.isVisible() else []


def click_in_log(narrator, words):
    text = narrator.pane("Log").text
    cursor = text.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    text.setTextCursor(cursor)
    QTest.mouseClick(text.viewport(), LEFT, pos=text.cursorRect(cursor).center())
    narrator.settle()


def strike(narrator):
    narrator.select("Ann")
    narrator.press("T")
    narrator.type("5")


def test_a_reaction_is_a_button_on_the_pending_result_that_keeps_the_dice(narrator):
    strike(narrator)
    assert buttons(narrator) == ["Ann: Ward, −2", "Ann: Spite, 1d6 damage"]
    narrator.click("Ann: Ward, −2")
    assert buttons(narrator) == ["✓ Ann: Ward, −2"]
    assert "Bandit succeeds" in narrator.pane("Action").result.text()
    narrator.press("Ctrl+Return")
    assert wounds(narrator, "Ann") == 0
    assert "Ann reacts with Ward" in narrator.log()


def test_its_key_takes_it_and_puts_it_back(narrator):
    strike(narrator)
    narrator.press("Alt+1", "Alt+1", "Ctrl+Return")
    assert wounds(narrator, "Ann") == 2


def test_after_the_result_is_applied_the_same_key_takes_it_late(narrator):
    strike(narrator)
    narrator.press("Ctrl+Return", "Alt+1")
    assert wounds(narrator, "Ann") == 0
    narrator.press("Ctrl+Z")
    assert wounds(narrator, "Ann") == 2
    assert "Ann: Ward, −2" in narrator.log()


def test_typed_damage_does_not_wait_and_the_log_offers_it_until_the_turn_ends(narrator):
    narrator.select("Ann")
    narrator.type("5")
    narrator.press("Shift+Return")
    narrator.order("note she shouts")
    assert wounds(narrator, "Ann") == 5
    click_in_log(narrator, "Ann: Ward")
    assert wounds(narrator, "Ann") == 3
    assert narrator.log().index("reacts with Ward") < narrator.log().index("she shouts")
    assert "Ann: Spite" in narrator.log()
    narrator.press("Space")
    assert "React:" not in narrator.log()
    assert buttons(narrator) == []
    narrator.desk.store.flush()
    assert list(read(narrator.desk.store.folder).log) == narrator.desk.session.log


def test_by_hand_takes_real_dice_for_a_late_reaction(narrator):
    narrator.order("bandit attacks ann rolling 4")
    click_in_log(narrator, "hand")
    narrator.press("Alt+2", "Ctrl+T")
    narrator.type("6")
    narrator.press("Ctrl+Return")
    assert (wounds(narrator, "Ann"), wounds(narrator, "Bandit")) == (2, 6)


def test_an_edit_with_nothing_to_ask_but_reactions_is_made_at_once(narrator):
    ann, apply = narrator.named("Ann"), narrator.desk.system.outcomes.apply
    narrator.desk.offer("Fall", lambda draft: apply(draft, ann.id, Damage(3)))
    assert wounds(narrator, "Ann") == 3
