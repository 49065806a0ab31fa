import pytest

from narrator_desk.campaign import roster
from narrator_desk.forecast import tuning_search
from narrator_desk.forecast.difficulty_tuning import Goal, Setting, TuneBy, tuning_of
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.sharpening import Forecast
from narrator_desk.forecast.tuning_search import tune
from narrator_desk.model.draft import scratch
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Side
from narrator_desk.refusal import Refusal
from tests.fixtures import simple_attack_fight
from tests.fixtures.mythlight_fight import MythlightFight, hero, npc
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, minion


@pytest.fixture(autouse=True)
def fewer_fights(monkeypatch):
    monkeypatch.setattr(tuning_search, "FIGHTS", 800)


def situation(fight):
    return inputs_of(fight.documents, fight.encounter.id)


def proposal(workers, fight, tune_by, wanted, longest=99):
    *_, found = tune(workers, Forecast(situation(fight)), Goal(wanted, tune_by, longest))
    return found


def mythlight():
    fight = MythlightFight(hero("A", health=10))
    fight.prepare(npc("Rat", health=None, armor=6))
    return fight


def simple_attack():
    fight = SimpleAttackFight(simple_attack_fight.hero("A", stated_hp=6))
    fight.prepare(boss("Ogre", hp=2))
    return fight


@pytest.mark.parametrize(("fight", "wanted"), [(mythlight, 0.7), (simple_attack, 0.5)])
def test_a_tuned_fight_has_the_chance_asked_for_under_a_new_seed(workers, fight, wanted):
    fight = fight()
    found, steps = proposal(workers, fight, TuneBy.HEALTH, wanted), len(fight.session.done)
    fight.do(found.edit)
    *_, record = workers.forecast(situation(fight), 1000, 99)
    assert found.reached
    assert abs(record.win - wanted) <= 0.05
    assert len(fight.session.done) == steps + 1


def test_it_says_when_no_whole_number_gets_there(workers):
    fight = MythlightFight(hero("A", health=1))
    fight.prepare(npc("Ogre", fixed=0, health=4))
    found = proposal(workers, fight, TuneBy.HEALTH, 0.95)
    change, result, book = found.summary(fight.documents)
    assert change == "Health: Ogre 1 (now 4)."
    assert (
        book
        == "That is 1 Health in all, where the book gives 1, from a Moderate pool of 1 among 1."
    )
    assert result.startswith("No whole number gets to 95%.")


def test_a_deadlier_fight_has_more_minions(workers):
    fight = SimpleAttackFight(simple_attack_fight.hero("A"))
    fight.prepare(minion("Rat"))
    found = proposal(workers, fight, TuneBy.NUMBER, 0.05)
    fight.do(found.edit)
    assert len(fight.encounter.roster) == found.setting.number > 2


def feeble_pair():
    """They are no danger unless the fight drags on."""
    fight = SimpleAttackFight(simple_attack_fight.hero("A", stated_hp=20))
    fight.prepare()
    fight.do(roster.add_to_roster, fight.encounter.id, minion("Rat"), 2)
    return fight


def test_where_more_health_would_drag_on_there_are_more_enemies(workers):
    fight = feeble_pair()
    by_health = proposal(workers, fight, TuneBy.HEALTH, 0.75, longest=4)
    found = proposal(workers, fight, TuneBy.EITHER, 0.75, longest=4)
    fight.do(found.edit)
    *_, record = workers.forecast(situation(fight), 200, 99)
    assert found.setting.number > 2
    assert found.stats.typical_rounds <= 4
    assert abs(record.typical_rounds - found.stats.typical_rounds) <= 1
    assert abs(record.win - 0.75) < abs(by_health.stats.win - 0.75)
    assert abs(record.win - found.stats.win) < record.margin + found.stats.margin


def test_by_health_alone_it_stops_at_a_playable_length_and_says_so(workers):
    fight = feeble_pair()
    found = proposal(workers, fight, TuneBy.HEALTH, 0.4, longest=4)
    result = found.summary(fight.documents)[1]
    assert found.stats.typical_rounds <= 4
    assert result.startswith("To get to 40% within 4 rounds, they must hit harder.")
    assert result.endswith(f"in about {found.stats.typical_rounds} rounds.")


def test_a_stalemate_is_not_tuned(workers):
    fight = MythlightFight(hero("A", immunities=("blunt",)))
    fight.prepare(npc("Ghost", immunities=("blunt",)))
    with pytest.raises(Refusal, match="stalemate"):
        proposal(workers, fight, TuneBy.EITHER, 0.75)


@pytest.mark.parametrize("number", [1, 5])
def test_enemies_keep_their_health_as_their_number_changes(number):
    fight = MythlightFight(hero("A", health=12))
    fight.prepare()
    fight.do(roster.add_to_roster, fight.encounter.id, npc("Rat", health=None), 3)
    tuning_of(situation(fight)).apply(draft := scratch(fight.documents), Setting(12, number))
    enemies = inputs_of(draft, fight.encounter.id).side(Side.ENEMY)
    assert [each.full for each in enemies] == [4] * number


def test_unlike_enemies_keep_their_proportions():
    fight = MythlightFight("A")
    fight.prepare(npc("Rat", health=4), npc("Ogre", health=12))
    fight.do(tuning_of(situation(fight)).apply, Setting(24, 1))
    assert (fight.health("Rat"), fight.health("Ogre")) == (6, 18)


def test_like_enemies_differ_by_a_point_at_most_and_the_wounded_stay_standing():
    fight = MythlightFight("A")
    fight.start(npc("Rat", health=6), npc("Bat", health=6), npc("Cat", health=6))
    fight.apply("Cat", Damage(5))
    fight.do(tuning_of(situation(fight)).apply, Setting(11, 1))
    assert [fight.health(name) for name in ("Rat", "Bat", "Cat")] == [3, 2, 1]
