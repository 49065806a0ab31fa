import pytest

from narrator_desk.campaign import fights
from narrator_desk.campaign.downtime import previews_and_reports
from narrator_desk.campaign.downtime.time_skip import TimeSkip
from narrator_desk.grid.light_types import Light
from narrator_desk.model.belongings import Item
from narrator_desk.model.calendar import DAY, HOUR, MINUTE, Calendar, Date, Month, duration_text
from narrator_desk.model.clock import Activity, Clock, DatedReminder, EventSchedule, clock_of
from narrator_desk.model.effects import Timer
from narrator_desk.model.encounters import Token
from narrator_desk.model.places import put_tokens
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.model.tables import table as tables
from narrator_desk.refusal import Refusal
from tests.fixtures import simple_attack_fight
from tests.fixtures.days import now, put, spend
from tests.fixtures.floor import tokens
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, hero, npc

NAMED = Calendar((Month("Frost", 31), Month("Thaw", 28)), ("Sun", "Moon", "Forge"))


def test_days_are_numbered_until_the_months_are_named():
    time = 13 * DAY + 21 * HOUR + 40 * MINUTE
    assert Calendar().date_and_time(time) == "Day 14, 21:40"
    assert NAMED.long_date(31 * DAY) == "Moon, 1 Thaw, year 1"
    assert NAMED.long_date(59 * DAY) == "Forge, 1 Frost, year 2"
    assert duration_text(time) == "13 days 21 hours 40 minutes"


def test_today_can_be_given_any_date():
    calendar = NAMED.with_date(5 * DAY + HOUR, Date(1203, 1, 28))
    assert calendar.date(6 * DAY) == Date(1204, 0, 1)
    assert calendar.midnight(Date(1204, 0, 1)) == 6 * DAY


@pytest.mark.parametrize("days", [0, 3651])
def test_a_skip_has_limits(days):
    with pytest.raises(Refusal, match="3,650 days"):
        spend(MythlightFight("A"), days=days)


def test_ten_rounds_of_simple_attack_are_a_minute():
    fight = simple_attack_fight.SimpleAttackFight(simple_attack_fight.hero("A")).start_battle(
        simple_attack_fight.boss()
    )
    while fight.encounter.round <= 10:
        fight.do(fights.next_turn)
    assert now(fight) == "Day 1, 08:01"


def test_mythlight_does_not_say_how_long_a_scene_is():
    fight = MythlightFight("A")
    fight.start(npc("Orc"))
    for _ in range(6):
        fight.next()
    assert clock_of(fight.documents).now == Clock().now


def test_a_skip_is_foretold_reported_and_undone_whole():
    fight = MythlightFight(hero("A", wounds=3))
    fight.apply("A", condition("Flying", 1, Timer(count=600)))
    put(fight, Clock(appointments=(DatedReminder("The duke arrives.", DAY),)))
    before = fight.state()
    foretold, _ = previews_and_reports.preview_skip(
        fight.documents, TimeSkip(Activity.DOWNTIME, 21 * DAY), tuple
    )
    assert fight.state() == before
    spend(fight, days=21)
    lines = [event.line() for event in previews_and_reports.last_skip_report(fight.session.log)]
    assert lines == [event.line() for event in foretold.events]
    assert lines[:2] == ["21 days of downtime, to Day 22, 08:00", "Flying ends on A."]
    assert lines[-1] == "Day 2, 00:00: The duke arrives."
    fight.session.undo()
    assert fight.state() == before


def test_only_a_whole_quiet_night_is_slept():
    fight = MythlightFight(hero("A", wounds=3))
    spend(fight, "adventure", hours=17)
    spend(fight, hours=7)
    assert fight["A"].wounds == 3
    spend(fight, days=1)
    assert fight["A"].wounds == 0


def test_reminders_repeat_and_shops_restock():
    fight = MythlightFight("A")
    shop = put(fight, Shop(name="Forge", stock=(StockItem(Item("Nail", quantity=0), usual=5),)))
    due = DatedReminder("Rent", 2 * DAY, every=7), DatedReminder("", 3 * DAY, 7, shop)
    put(fight, Clock(appointments=due))
    assert previews_and_reports.until_next(fight.documents, works=False) == 40 * HOUR
    spend(fight, days=10)
    assert "Day 3, 00:00: Rent (2 times)" in fight.log()
    assert fight.documents.get(shop, Shop).stock[0].item.quantity == 5
    assert [each.at // DAY for each in clock_of(fight.documents).appointments] == [16, 17]


def test_a_torch_burns_out():
    fight = MythlightFight("A")
    fight.prepare()
    torch = Token(fight["A"].id, "map", 0, 0, Light(0, 0, 3, 6), burns=HOUR)
    fight.do(put_tokens, [torch])
    spend(fight, "adventure", minutes=59)
    assert tokens(fight)[0].light
    spend(fight, "adventure", minutes=5)
    assert tokens(fight)[0].light is None
    assert fight.log()[-1] == "Day 1, 09:00: A’s light burns out."


def test_travel_stops_at_an_event_and_the_hours_between_rolls_carry_over():
    fight = MythlightFight("A")
    road = put(fight, tables.Table(name="Road", rows=(tables.Row("Wolves"),)))
    put(fight, Clock(watches={Activity.TRAVEL: EventSchedule(road, hours=4)}))
    spend(fight, days=1)
    spend(fight, "travel", hours=3)
    rolls = {f"event {DAY + 12 * HOUR}": dice(2), f"event {DAY + 16 * HOUR}": dice(1)}
    spend(fight, "travel", hours=10, answers=rolls)
    assert now(fight) == "Day 2, 16:00"
    assert fight.log()[-2].endswith("Wolves")
    assert fight.log()[-1] == "Day 2, 16:00: The travel stops for this, with 5 hours to go."


def test_travellers_roll_on_the_sleep_table_by_night_and_a_rest_on_neither():
    fight = MythlightFight("A")
    road = put(fight, tables.Table(name="Road", rows=(tables.Row("Nothing on the road"),)))
    camp = put(fight, tables.Table(name="Camp", rows=(tables.Row("Thieves"),)))
    watches = {
        Activity.TRAVEL: EventSchedule(road, 5, chance=6),
        Activity.SLEEP: EventSchedule(camp, 3, chance=6),
    }
    put(fight, Clock(watches=watches))
    spend(fight, "rest", hours=6)
    spend(fight, "travel", days=2)
    assert now(fight) == "Day 2, 03:00"
    drawn = [line.partition(",")[0] for line in fight.log() if line.startswith(("Road", "Camp"))]
    assert drawn == ["Road", "Road", "Camp"]


def test_a_row_that_says_nothing_happens_stops_nobody():
    fight = MythlightFight("A")
    road = put(fight, tables.Table(name="Road", rows=(tables.Row("Nothing stirs."),)))
    put(fight, Clock(watches={Activity.SLEEP: EventSchedule(road, chance=6)}))
    spend(fight, "sleep", hours=8)
    assert now(fight) == "Day 1, 16:00"


def test_a_shop_with_a_lost_table_does_not_hold_up_a_skip():
    fight = MythlightFight("A")
    shop = put(fight, Shop(name="Forge", table="gone"))
    put(fight, Clock(appointments=(DatedReminder("", DAY, shop=shop),)))
    assert spend(fight, days=2).flags[0].startswith("Forge is not restocked.")
    assert now(fight) == "Day 3, 08:00"


@pytest.mark.parametrize("rows", [None, (), (tables.Row("Wolves", used=True),)])
def test_an_event_table_that_is_gone_or_has_nothing_to_give_does_not_hold_up_the_road(rows):
    fight = MythlightFight("A")
    if rows is not None:
        put(fight, tables.Table(id="road", name="Road", rows=rows, repeats=False))
    put(fight, Clock(watches={Activity.TRAVEL: EventSchedule("road", chance=6)}))
    (flag,) = spend(fight, "travel", days=1).flags
    assert flag.startswith("No event was rolled.")
    assert now(fight) == "Day 2, 08:00"
