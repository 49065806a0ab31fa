"""The plain rules, as a game that replaces none of them meets them."""

import pytest

from narrator_desk.campaign import apply_outcomes, document_edits, fights, roster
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


class Table:
    """The characters A and B against C, at the start of A's turn."""

    def __init__(self):
        self.session = Session(new_campaigns.blank(DUEL, "Test"))
        self.documents = self.session.documents
        for name in "AB":
            self.do(document_edits.save, DUEL.creatures.new_character(name, 6, None))
        self.do(fights.add, DUEL.creatures.new_npc("C"))
        self.a, self.b, self.c = self.fight.order

    @property
    def fight(self):
        return current_encounter(self.documents)

    def do(self, edit, *given):
        return self.session.apply("Step", lambda draft: edit(draft, *given))

    def next(self, times=1):
        for _ in range(times):
            self.do(fights.next_turn)

    def turn(self):
        return self.fight.round, self.documents.get(self.fight.active, Duellist).name

    def health(self, id):
        return DUEL.creatures.vitals(self.documents, id).health

    def borne(self, id):
        return [str(each) for each in self.documents.get(id, Duellist).statuses]


@pytest.fixture
def table():
    return Table()


def test_turns_go_round_and_pass_over_the_fallen(table):
    table.do(apply_outcomes.apply, [table.b], Damage(6))
    table.next()
    assert table.turn() == (1, "C")
    phases = [slot.phase.name for slot in DUEL.turns.lineup(table.documents, table.fight.id)]
    assert phases == ["NEXT", "DONE", "ACTIVE"]
    table.next()
    assert table.turn() == (2, "A")


def test_nothing_happens_in_a_paused_fight_when_its_last_taker_goes(table):
    table.next(2)
    paused = table.fight.id
    table.do(fights.make_current, None)
    assert table.do(roster.remove_from_roster, paused, [table.c]).events == []
    table.do(fights.start, paused)
    table.next()
    assert table.turn() == (2, "A")


def test_the_turn_passes_on_only_when_its_own_taker_goes(table):
    table.next(2)
    table.do(roster.set_standing, table.fight.id, [table.a], Standing.FLED)
    assert table.turn() == (1, "C")
    table.do(roster.remove_from_roster, table.fight.id, [table.c])
    assert table.turn() == (2, "B")
    table.do(roster.remove_from_roster, table.fight.id, [table.b])
    assert table.fight.active is None


def test_dragging_the_order_and_setting_the_turn_tick_nothing(table):
    table.do(apply_outcomes.apply, [table.c], GiveCondition("Bleeding", "bleeding", 2))
    table.do(fights.reorder, table.c, table.b)
    table.do(fights.set_turn, 2)
    assert table.fight.order == (table.a, table.c, table.b)
    assert (table.turn(), table.health(table.c)) == ((1, "B"), 10)


def test_a_condition_ticks_and_wears_off_as_rounds_end(table):
    table.do(apply_outcomes.apply, [table.c], GiveCondition("Bleeding", "bleeding", 2))
    table.next(3)
    assert (table.health(table.c), table.borne(table.c)) == (9, ["Bleeding"])
    table.next(6)
    assert (table.health(table.c), table.borne(table.c)) == (8, [])


def test_a_condition_changes_a_figure_until_its_timer_runs_out(table):
    timer = Timer(Until.TURN_STARTS, whose=table.c)
    table.do(apply_outcomes.apply, [table.a], GiveCondition("Dazed", "dazed", timer=timer))
    table.next()
    assert [fact.shown for fact in DUEL.creatures.key_figures(table.documents, table.a)] == [
        "6",
        "−1",
        "2",
    ]
    table.next()
    assert table.borne(table.a) == []


def test_taking_back_a_blow_gives_back_only_the_health_that_it_took(table):
    table.do(apply_outcomes.apply, [table.a], Damage(2))
    (blow,) = table.do(apply_outcomes.apply, [table.a], Damage(9)).events
    assert isinstance(blow, OutcomeApplied)
    table.do(apply_outcomes.take_back, blow)
    assert table.health(table.a) == 4


def test_a_night_heals_those_who_sleep(table):
    table.do(apply_outcomes.apply, [table.a, table.b], Damage(4))
    table.do(fights.end)
    table.do(pass_time, TimeSkip(Activity.SLEEP, NIGHT, (table.a,)), list)
    assert (table.health(table.a), table.health(table.b)) == (6, 2)
    assert table.documents.get(table.fight.id, Fight).order == ()


def test_the_odds_of_a_strike_are_those_of_its_die(table):
    (strike,) = exact_odds.attacks(table.documents, table.a, table.c)
    spread = exact_odds.attack_odds(table.documents, strike.edit, table.a, table.c)
    assert {bar.total: bar.chance for bar in spread.bars} == pytest.approx({0: 0.5, 2: 0.5})


def test_a_forecast_finds_that_two_beat_one(table):
    assert simulate(inputs_of(table.documents, table.fight.id), 1, range(40)).win > 0.75
