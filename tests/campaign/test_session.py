import pytest
from msgspec.structs import replace

from narrator_desk.campaign import stored_types
from narrator_desk.model.effects import Damage
from narrator_desk.model.events import Event
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.mythlight_fight import MythlightFight


def rename(fight, name, run):
    campaign = replace(fight.documents.campaign, name=name)
    fight.session.apply("Rename", lambda draft: draft.put(campaign), run=run)


def test_a_run_of_edits_is_one_step_until_it_is_ended():
    fight = MythlightFight()
    rename(fight, "a", "typing")
    rename(fight, "ab", "typing")
    fight.session.end_run()
    rename(fight, "abc", "typing")
    steps = fight.session.undo, fight.session.undo, fight.session.redo
    assert [step() and fight.documents.campaign.name for step in steps] == ["ab", "Test", "ab"]


def test_undoing_in_mid_run_starts_a_new_step():
    fight = MythlightFight("A")
    rename(fight, "a", "drag")
    fight.session.undo()
    rename(fight, "b", "drag")
    assert [each.name for each in fight.session.done] == ["Test", "Rename"]


def test_a_refused_or_empty_edit_leaves_no_trace():
    def refused(draft):
        draft.remove(fight["A"].id)
        raise Refusal("No.")

    fight = MythlightFight("A")
    before = fight.state()
    with pytest.raises(Refusal):
        fight.do(refused)
    rename(fight, "Test", None)
    assert (fight.state(), len(fight.session.done)) == (before, 1)


def test_an_undone_step_leaves_the_log_and_a_new_one_ends_redo():
    fight = MythlightFight("A")
    fight.apply("A", Damage(1))
    fight.session.undo()
    assert fight.log() == []
    fight.apply("A", Damage(2))
    assert fight.session.redo() is None


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_event_can_be_stored(duel):
    stored = {kind for system in SYSTEMS.values() for kind in stored_types.event_kinds(system)}
    written = {kind for kind in descendants(Event) if kind.line is not Event.line}
    assert {kind for kind in written if kind.__module__.startswith("narrator_desk")} == stored
