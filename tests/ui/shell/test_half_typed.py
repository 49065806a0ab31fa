"""Words wait in the command bar and the Action pane until they are used or cancelled."""

import pytest


def change_theme(narrator):
    narrator.shell.restyle("theme", "light")
    narrator.settle()


def restart(narrator):
    folder = narrator.desk.store.folder
    narrator.window.close()
    narrator.shell.open(folder)
    narrator.sit_down()


def ask_for_a_tag(narrator):
    narrator.desk.select([narrator.named("Brute").id])
    narrator.press("Shift+C")
    return next(iter(narrator.pane("Action").questions.controls.values()))


@pytest.mark.parametrize("interrupt", [change_theme, restart])
def test_a_note_is_finished_after_an_interruption(narrator, interrupt):
    narrator.press("Ctrl+K")
    narrator.type("note the mayor")
    interrupt(narrator)
    narrator.press("A", "Escape", "Ctrl+K")
    narrator.type(" lies")
    assert narrator.window.bar.text() == "note the mayor lies"
    narrator.press("Return", "Ctrl+K")
    assert not narrator.window.bar.text()


def test_an_old_search_is_typed_over_and_escape_forgets_it(narrator):
    narrator.press("Ctrl+K")
    narrator.type("gho")
    narrator.window.bar.clearFocus()
    narrator.press("Ctrl+K")
    narrator.type("2d6")
    assert narrator.window.bar.text() == "2d6"
    narrator.press("Escape", "Ctrl+K")
    assert not narrator.window.bar.text()


@pytest.mark.parametrize(("interrupt", "key"), [(change_theme, "Escape"), (restart, "Return")])
def test_an_answer_waits_for_the_same_question(narrator, interrupt, key):
    narrator.order("add Brute")
    ask_for_a_tag(narrator)
    narrator.type("Sworn")
    interrupt(narrator)
    field = ask_for_a_tag(narrator)
    narrator.type(" in")
    assert field.text() == "Sworn in"
    narrator.press(key)
    assert any("Sworn in" in repr(each) for each in narrator.desk.documents) == (key == "Return")
    assert not ask_for_a_tag(narrator).text()
