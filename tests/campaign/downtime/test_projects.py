"""Work begins at 08:00 on day 1, and a character has 8 hours a day."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from narrator_desk.campaign.downtime import previews_and_reports, project_requirements, projects
from narrator_desk.campaign.downtime.projects_for_players import summary
from narrator_desk.campaign.session import Session
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.calendar import HOUR
from narrator_desk.model.clock import Clock, DatedReminder
from narrator_desk.model.documents import Campaign, DocumentIndex
from narrator_desk.model.effects import Timer
from narrator_desk.model.projects import Pace, Project, Requirement
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures import simple_attack_fight
from tests.fixtures.days import finished, project, put, spend, take_up
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, hero


@pytest.fixture
def fight():
    return MythlightFight("A")


def own(fight, name="Work", **terms):
    place = len(fight.documents.all(Project))
    return put(fight, Project(name=name, owner=fight["A"].id, place=place, **terms))


def test_hours_go_to_projects_in_order(fight):
    first, second = own(fight, length=10, daily=6), own(fight, length=6, daily=6)
    assert project_requirements.booked_hours(fight.documents, fight["A"].id) == 12
    spend(fight, days=3)
    # Day 1 is 6 + 2 hours, and day 2 is 4 + 4.
    assert (finished(fight, first), finished(fight, second)) == ("Day 2, 12:00", "Day 2, 16:00")


def test_a_day_short_of_its_hours_does_not_count(fight):
    own(fight, length=60, daily=6)
    starved = own(fight, length=2, daily=3, pace=Pace.DAYS)
    spend(fight, days=10)
    assert project(fight, starved).progress_text() == "0 of 2 days"
    fight.do(projects.put_first, starved)
    spend(fight, days=2)
    assert finished(fight, starved) == "Day 12, 11:00"


def test_a_queued_project_takes_what_is_left_of_the_day(fight):
    first = own(fight, length=3)
    second = own(fight, length=2, after=first)
    assert project_requirements.why_blocked(fight.documents, project(fight, second)) == "After Work"
    assert projects.queue_choices(fight.documents, project(fight, first)) == []
    spend(fight, days=1)
    assert finished(fight, second) == "Day 1, 13:00"


def test_nobody_works_while_adventuring_or_on_what_is_paused(fight):
    paused, other = own(fight, paused=True), own(fight)
    spend(fight, "adventure", hours=3)
    assert project(fight, other).fraction_done == 0
    spend(fight, days=1)
    assert (finished(fight, paused), finished(fight, other)) == (None, "Day 1, 12:00")


def test_a_day_of_adventure_breaks_a_streak(fight):
    id = own(fight, length=7, pace=Pace.DAYS, unbroken=True)
    spend(fight, days=3)
    spend(fight, "adventure", days=1)
    assert "Day 5, 08:00: A has missed a day, and starts Work again." in fight.log()
    assert project(fight, id).fraction_done == 0


def test_an_interruption_costs_days_and_whatever_had_to_be_unbroken(fight):
    fragile, sturdy = own(fight, length=8, unbroken=True), own(fight, length=8)
    spend(fight, days=1)
    fight.do(projects.interrupt, [fragile, sturdy], answers={"days": 2})
    spend(fight, days=9)
    assert (finished(fight, fragile), finished(fight, sturdy)) == ("Day 5, 12:00", "Day 4, 16:00")


def test_credit_runs_through_stages_and_keeps_a_streak(fight):
    id = own(fight, length=7, stages=2, pace=Pace.DAYS, unbroken=True, makes=Item("Medal"))
    spend(fight, "adventure", hours=13)
    fight.do(projects.credit_work, id, answers={"credit": 9})
    assert (project(fight, id).progress_text(), len(fight["A"].inventory)) == ("9 of 14 days", 1)
    spend(fight, days=5)
    assert finished(fight, id) == "Day 6, 12:00"


def test_an_unmet_need_is_named_and_holds_the_work_until_it_is_waived(fight):
    id = own(fight, needs=(Requirement("a forge"), Requirement("tongs", met=True)))
    spend(fight, days=1)
    assert project_requirements.why_blocked(fight.documents, project(fight, id)) == "Needs a forge."
    put(fight, replace(project(fight, id), waived=True))
    spend(fight, days=1)
    assert finished(fight, id) == "Day 2, 09:00"


def test_each_stage_spends_coins_and_materials_until_they_run_out():
    fight = MythlightFight(hero("A", coins=Coins(gold=9), inventory=(Item("Iron", quantity=2),)))
    iron = (Requirement("iron", used_up=True),)
    id = own(fight, stages=3, needs=iron, cost=Coins(gold=2), makes=Item("Nail"))
    spend(fight, days=1)
    assert (fight["A"].coins, fight["A"].inventory) == (Coins(gold=5), (Item("Nail", quantity=2),))
    assert project_requirements.unmet_needs(fight.documents, project(fight, id)) == ["Needs iron."]
    assert summary(fight.documents).endswith("2 of 3 hours, on hold; spent 4 gold")


def test_a_check_waits_for_dice_and_a_failure_means_starting_again(fight):
    id = own(fight, length=2, checked=True)
    with pytest.raises(Refusal, match="no check due"):
        fight.do(projects.roll_check, id)
    spend(fight, days=5)
    fight.do(projects.roll_check, id, answers={"A": dice(2, 3)})
    assert project(fight, id).fraction_done == 0
    spend(fight, hours=2)
    fight.do(projects.roll_check, id, answers={"A": dice(4, 5)})
    assert finished(fight, id) == "Day 6, 10:00"


def test_the_forecast_is_what_then_happens(fight):
    first = own(fight, length=7, pace=Pace.DAYS)
    second = own(fight, length=9, after=first)
    ends = previews_and_reports.project_schedule(fight.documents).ends(project(fight, second))
    assert previews_and_reports.until_next(fight.documents, works=True) == (6 * 24 + 4) * HOUR
    spend(fight, days=30)
    assert (project(fight, second).progress.finished, ends) == ((8 * 24 + 9) * HOUR,) * 2


def test_the_summary_keeps_secrets(fight):
    take_up(fight, "A", projects.custom_project, project="Map the sewers")
    own(fight, "Poison the duke", secret=True)
    put(fight, Clock(appointments=(DatedReminder("Ambush", 99 * HOUR),)))
    spend(fight, days=2)
    assert "Day 3, 08:00: A has done 2 of 7 days of Map the sewers." in fight.log()
    assert summary(fight.documents) == (
        "Downtime, as of Day 3\n\nA\n• Map the sewers: 2 of 7 days, due on Day 7"
    )


TERMS = st.fixed_dictionaries(
    {
        "length": st.integers(1, 9),
        "daily": st.integers(1, 9),
        "stages": st.integers(1, 3),
        "pace": st.sampled_from(Pace),
        "unbroken": st.booleans(),
        "checked": st.sampled_from((False, False, True)),
        "after": st.sampled_from((None, None, "0", "1")),
    }
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    simple=st.booleans(),
    terms=st.lists(TERMS, max_size=5),
    hours=st.sampled_from((0, 5, 8, 24)),
    begin=st.integers(1, 1440),
    parts=st.lists(st.integers(1, 9000) | st.integers(1, 99).map(lambda h: h * 60), min_size=2),
)
def test_one_skip_equals_any_split_of_it(simple, terms, hours, begin, parts):
    if simple:
        split = simple_attack_fight.SimpleAttackFight(
            simple_attack_fight.hero("A", soldier=3, wounds=4, knockouts=1)
        )
    else:
        split = MythlightFight(hero("A", wounds=4, fatigue=3))
    split.apply("A", condition("Flying", 1, Timer(count=30_000)))
    reminders = DatedReminder("Rent", 30 * HOUR, every=2), DatedReminder("Duel", 70 * HOUR)
    put(split, Clock(hours={split["A"].id: hours}, appointments=reminders))
    for number, each in enumerate(terms):
        own(split, id=str(number), makes=Item(f"Thing {number}"), **each)
    spend(split, hours=30)
    split.do(projects.interrupt, ["0"] if terms else [])
    spend(split, "adventure", minutes=begin)
    whole = MythlightFight()
    whole.session = Session(split.documents)
    whole.documents = whole.session.documents

    spend(whole, minutes=sum(parts))
    for part in parts:
        spend(split, minutes=part)
    assert whole.state() == split.state()


@pytest.mark.parametrize("rules", SYSTEMS)
def test_each_type_of_project_has_a_key_of_its_own(rules):
    """Its command is found by that key, so that the label is free to change."""
    types = projects.project_types(DocumentIndex([Campaign(name="", rules=rules)]))
    assert len({each.key for each in types}) == len(types) > 1
