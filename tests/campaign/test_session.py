import pytest
from msgspec.structs import replace

from narrator_desk.campaign import stored_types
from narrator_desk.model.effects import Damage
from narrator_desk.model.events import Event
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.mythlight_fight import Table


def rename(table, name, run):
    campaign = replace(table.documents.campaign, name=name)
    table.session.apply("Rename", lambda draft: draft.put(campaign), run=run)


def test_a_run_of_edits_is_one_step_until_it_is_ended():
    table = Table()
    rename(table, "a", "typing")
    rename(table, "ab", "typing")
    table.session.end_run()
    rename(table, "abc", "typing")
    steps = table.session.undo, table.session.undo, table.session.redo
    assert [step() and table.documents.campaign.name for step in steps] == ["ab", "Test", "ab"]


def test_undoing_in_mid_run_starts_a_new_step():
    table = Table("A")
    rename(table, "a", "drag")
    table.session.undo()
    rename(table, "b", "drag")
    assert [each.name for each in table.session.done] == ["Test", "Rename"]


def test_a_refused_or_empty_edit_leaves_no_trace():
    def refused(draft):
        draft.remove(table["A"].id)
        raise Refusal("No.")

    table = Table("A")
    before = table.state()
    with pytest.raises(Refusal):
        table.do(refused)
    rename(table, "Test", None)
    assert (table.state(), len(table.session.done)) == (before, 1)


def test_an_undone_step_leaves_the_log_and_a_new_one_ends_redo():
    table = Table("A")
    table.apply("A", Damage(1))
    table.session.undo()
    assert table.log() == []
    table.apply("A", Damage(2))
    assert table.session.redo() is None


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_event_can_be_stored(duel):
    stored = {kind for system in SYSTEMS.values() for kind in stored_types.event_kinds(system)}
    written = {kind for kind in descendants(Event) if kind.line is not Event.line}
    assert {kind for kind in written if kind.__module__.startswith("narrator_desk")} == stored
