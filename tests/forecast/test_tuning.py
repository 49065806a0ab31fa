import pytest

from narrator_desk.campaign import roster
from narrator_desk.forecast import tuning
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.tuning import TuneBy, tune, tuning_of
from narrator_desk.model.draft import scratch
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Side
from tests.fixtures import simple_attack_fight
from tests.fixtures.mythlight_fight import Table, hero, npc
from tests.fixtures.simple_attack_fight import SimpleTable, boss, minion


@pytest.fixture(autouse=True)
def fewer_fights(monkeypatch):
    monkeypatch.setattr(tuning, "FIGHTS", 800)


def situation(table):
    return inputs_of(table.documents, table.encounter.id)


def proposal(workers, table, tune_by, wanted):
    *_, found = tune(workers, situation(table), tune_by, wanted, 1)
    return found


def mythlight():
    table = Table(hero("A", health=10))
    table.prepare(npc("Rat", health=None, armor=6))
    return table


def simple_attack():
    table = SimpleTable(simple_attack_fight.hero("A", stated_hp=6))
    table.prepare(boss("Ogre", hp=2))
    return table


@pytest.mark.parametrize(("table", "wanted"), [(mythlight, 0.7), (simple_attack, 0.5)])
def test_a_tuned_fight_has_the_chance_asked_for_under_a_new_seed(workers, table, wanted):
    table = table()
    found, steps = proposal(workers, table, TuneBy.HEALTH, wanted), len(table.session.done)
    table.do(found.edit)
    *_, record = workers.forecast(situation(table), 1000, 99)
    assert found.reached
    assert abs(record.win - wanted) <= 0.05
    assert len(table.session.done) == steps + 1


def test_it_says_when_no_whole_number_gets_there(workers):
    table = Table(hero("A", health=1))
    table.prepare(npc("Ogre", fixed=0, health=4))
    found = proposal(workers, table, TuneBy.HEALTH, 0.95)
    change, book, result = found.summary(table.documents)
    assert change == "Health: Ogre 1 (now 4)."
    assert (
        book
        == "That is 1 Health in all, where the book gives 1, from a Moderate pool of 1 among 1."
    )
    assert result.startswith("No whole number gets to 95%.")


def test_a_deadlier_fight_has_more_minions(workers):
    table = SimpleTable(simple_attack_fight.hero("A"))
    table.prepare(minion("Rat"))
    found = proposal(workers, table, TuneBy.NUMBER, 0.05)
    table.do(found.edit)
    assert len(table.encounter.roster) == found.value > 2


@pytest.mark.parametrize("number", [1, 5])
def test_enemies_keep_their_health_as_their_number_changes(number):
    table = Table(hero("A", health=12))
    table.prepare()
    table.do(roster.add_to_roster, table.encounter.id, npc("Rat", health=None), 3)
    tuning_of(situation(table), TuneBy.NUMBER).apply(draft := scratch(table.documents), number)
    enemies = inputs_of(draft, table.encounter.id).side(Side.ENEMY)
    assert [each.full for each in enemies] == [4] * number


def test_unlike_enemies_keep_their_proportions():
    table = Table("A")
    table.prepare(npc("Rat", health=4), npc("Ogre", health=12))
    table.do(tuning_of(situation(table), TuneBy.HEALTH).apply, 24)
    assert (table.health("Rat"), table.health("Ogre")) == (6, 18)


def test_like_enemies_differ_by_a_point_at_most_and_the_wounded_stay_standing():
    table = Table("A")
    table.fight(npc("Rat", health=6), npc("Bat", health=6), npc("Cat", health=6))
    table.apply("Cat", Damage(5))
    table.do(tuning_of(situation(table), TuneBy.HEALTH).apply, 11)
    assert [table.health(name) for name in ("Rat", "Bat", "Cat")] == [3, 2, 1]
