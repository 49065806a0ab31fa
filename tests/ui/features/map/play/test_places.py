"""Groups that wait on the map, and rules that act on it, worked by mouse and keys."""

from functools import partial

from PySide6.QtCore import Qt

from narrator_desk.campaign import fights, outcome_edits, roster
from narrator_desk.campaign.map import encounter_setup, token_edits
from narrator_desk.model import places
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.engine.interface import RuleSource, Use
from narrator_desk.ui.features.map.play.pending_result import PendingResult
from tests.fixtures.mythlight_fight import npc


def post_a_rat(chapel):
    def edit(draft):
        (rat,) = roster.add_to_roster(draft, rats := fights.create(draft, "Rats"), npc("Rat"))
        put = partial(token_edits.put, map=chapel.map.id, tiles={rat: (10, 6)})
        encounter_setup.prepare(draft, rats, put)

    chapel.narrator.desk.do("Prepare", edit)


def test_a_waiting_creature_is_moved_freely_and_its_fight_started_from_its_token(chapel):
    narrator = chapel.narrator
    post_a_rat(chapel)
    before = running_fight(narrator.desk.documents)
    chapel.drag((10, 6), (11, 6))
    assert (chapel.at("Rat"), running_fight(narrator.desk.documents)) == ((11, 6), before)
    assert "Waiting, and not shown: Rats." in narrator.reads(narrator.pane("Players"))
    chapel.click((11, 6), button=Qt.MouseButton.RightButton)
    narrator.pick_from_menu("Start or resume its fight")
    assert running_fight(narrator.desk.documents).name == "Rats"
    assert (chapel.at("Ghoul 1"), chapel.at("Brannoch")) == ((14, 9), (13, 9))


def test_dragging_a_character_in_prepare_only_marks_its_spot(chapel):
    narrator, desk = chapel.narrator, chapel.narrator.desk
    post_a_rat(chapel)
    desk.run("prepare workspace")
    desk.prepare(places.encounter_of(desk.documents, narrator.named("Rat").id).id)
    narrator.pane("Map")
    chapel.drag((13, 9), (12, 8))
    assert chapel.at("Brannoch") == (12, 8)
    desk.run("run workspace")
    narrator.pane("Map")
    assert chapel.at("Brannoch") == (13, 9)


def test_the_fallen_are_cleared_away_and_do_not_wait_to_be_placed(chapel):
    narrator = chapel.narrator
    ghoul = narrator.named("Ghoul 1").id
    narrator.desk.do("Slay", lambda draft: outcome_edits.apply(draft, [ghoul], Damage(99)))
    narrator.order("Clear away the fallen")
    assert (chapel.at("Ghoul 1"), token_edits.unplaced(narrator.desk.documents)) == (None, [])


def test_a_teleport_is_previewed_aimed_by_a_click_and_applied_by_enter(chapel):
    narrator, preview = chapel.narrator, chapel.board.part(PendingResult)
    id = narrator.named("Brannoch").id
    blink = RuleSource("blink", "Blink", (r.on(Moment.USED, r.Shift(r.Motion.TELEPORT, 3)),))
    narrator.desk.offer("Blink", lambda draft: triggers.use(draft, id, blink, Use((id,))))
    chapel.click((12, 6))
    chapel.click((7, 11))  # Out of range.
    assert [each.box[:2] for each in preview.arrivals()] == [(12, 6)]
    assert chapel.at("Brannoch") == (13, 9)
    narrator.press("Return")
    assert (chapel.at("Brannoch"), preview.arrivals()) == ((12, 6), [])
