"""The plain rules, as a game that replaces none of them meets them."""

import pytest

from narrator_desk.campaign import document_edits, fights, outcome_edits, roster
from narrator_desk.campaign.downtime.time_skip import TimeSkip, pass_time
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.forecast import exact_odds
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.statistics import simulate
from narrator_desk.model.clock import NIGHT, Activity
from narrator_desk.model.effects import Damage, GiveCondition, Timer, Until
from narrator_desk.model.encounters import Standing, current_encounter
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.rules.plain.turns import Fight
from tests.fixtures.duel import DUEL, Duellist

pytestmark = pytest.mark.usefixtures("duel")


class DuelFight:
    """The characters A and B against C, at the start of A's turn."""

    def __init__(self):
        self.session = Session(new_campaigns.blank(DUEL, "Test"))
        self.documents = self.session.documents
        for name in "AB":
            self.do(document_edits.save, DUEL.creatures.new_character(name, 6, None))
        self.do(fights.add, DUEL.creatures.new_npc("C"))
        self.a, self.b, self.c = self.encounter.order

    @property
    def encounter(self):
        return current_encounter(self.documents)

    def do(self, edit, *given):
        return self.session.apply("Step", lambda draft: edit(draft, *given))

    def next(self, times=1):
        for _ in range(times):
            self.do(fights.next_turn)

    def turn(self):
        return self.encounter.round, self.documents.get(self.encounter.active, Duellist).name

    def health(self, id):
        return DUEL.creatures.vitals(self.documents, id).health

    def status_details(self, id):
        return [str(each) for each in self.documents.get(id, Duellist).statuses]


@pytest.fixture
def fight():
    return DuelFight()


def test_turns_go_round_and_pass_over_the_fallen(fight):
    fight.do(outcome_edits.apply, [fight.b], Damage(6))
    fight.next()
    assert fight.turn() == (1, "C")
    phases = [slot.phase.name for slot in DUEL.turns.lineup(fight.documents, fight.encounter.id)]
    assert phases == ["NEXT", "DONE", "ACTIVE"]
    fight.next()
    assert fight.turn() == (2, "A")


def test_nothing_happens_in_a_paused_fight_when_its_last_taker_goes(fight):
    fight.next(2)
    paused = fight.encounter.id
    fight.do(fights.make_current, None)
    assert fight.do(roster.remove_from_roster, paused, [fight.c]).events == []
    fight.do(fights.start, paused)
    fight.next()
    assert fight.turn() == (2, "A")


def test_the_turn_passes_on_only_when_its_own_taker_goes(fight):
    fight.next(2)
    fight.do(roster.set_standing, fight.encounter.id, [fight.a], Standing.FLED)
    assert fight.turn() == (1, "C")
    fight.do(roster.remove_from_roster, fight.encounter.id, [fight.c])
    assert fight.turn() == (2, "B")
    fight.do(roster.remove_from_roster, fight.encounter.id, [fight.b])
    assert fight.encounter.active is None


def test_dragging_the_order_and_setting_the_turn_tick_nothing(fight):
    fight.do(outcome_edits.apply, [fight.c], GiveCondition("Bleeding", "bleeding", 2))
    fight.do(fights.reorder, fight.c, fight.b)
    fight.do(fights.set_turn, 2)
    assert fight.encounter.order == (fight.a, fight.c, fight.b)
    assert (fight.turn(), fight.health(fight.c)) == ((1, "B"), 10)


def test_a_condition_ticks_and_wears_off_as_rounds_end(fight):
    fight.do(outcome_edits.apply, [fight.c], GiveCondition("Bleeding", "bleeding", 2))
    fight.next(3)
    assert (fight.health(fight.c), fight.status_details(fight.c)) == (9, ["Bleeding"])
    fight.next(6)
    assert (fight.health(fight.c), fight.status_details(fight.c)) == (8, [])


def test_a_condition_changes_a_figure_until_its_timer_runs_out(fight):
    timer = Timer(Until.TURN_STARTS, whose=fight.c)
    fight.do(outcome_edits.apply, [fight.a], GiveCondition("Dazed", "dazed", timer=timer))
    fight.next()
    assert [fact.shown for fact in DUEL.creatures.key_figures(fight.documents, fight.a)] == [
        "6",
        "−1",
        "2",
    ]
    fight.next()
    assert fight.status_details(fight.a) == []


def test_taking_back_a_blow_gives_back_only_the_health_that_it_took(fight):
    fight.do(outcome_edits.apply, [fight.a], Damage(2))
    (blow,) = fight.do(outcome_edits.apply, [fight.a], Damage(9)).events
    assert isinstance(blow, OutcomeApplied)
    fight.do(outcome_edits.take_back, blow)
    assert fight.health(fight.a) == 4


def test_a_night_heals_those_who_sleep(fight):
    fight.do(outcome_edits.apply, [fight.a, fight.b], Damage(4))
    fight.do(fights.end)
    fight.do(pass_time, TimeSkip(Activity.SLEEP, NIGHT, (fight.a,)), list)
    assert (fight.health(fight.a), fight.health(fight.b)) == (6, 2)
    assert fight.documents.get(fight.encounter.id, Fight).order == ()


def test_the_odds_of_a_strike_are_those_of_its_die(fight):
    (strike,) = exact_odds.attacks(fight.documents, fight.a, fight.c)
    spread = exact_odds.attack_odds(fight.documents, strike.edit, fight.a, fight.c)
    assert {bar.total: bar.chance for bar in spread.bars} == pytest.approx({0: 0.5, 2: 0.5})


def test_a_forecast_finds_that_two_beat_one(fight):
    assert simulate(inputs_of(fight.documents, fight.encounter.id), 1, range(40)).win > 0.75
