"""The range, the danger and what matters most."""

import json
from collections import Counter
from contextlib import closing

import pytest

from narrator_desk import cli
from narrator_desk.campaign import roster
from narrator_desk.forecast import sharpening, tuning_search
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import WHAT_MATTERS, Report
from narrator_desk.forecast.sharpening import Forecast, Sharpener
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.forecast.statistics import FightStatistics, simulate
from narrator_desk.forecast.variations import variations_of
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import Side
from narrator_desk.model.temperaments import EnemySkill
from tests.fixtures.games import FURNISHED
from tests.fixtures.mythlight_fight import MythlightFight, hero, npc
from tests.forecast.test_forecast import report_of, sample, situation


@pytest.fixture
def ogre_and_rats():
    fight = MythlightFight(hero("A", health=6))
    fight.prepare(npc("Ogre", fixed=0, health=30))
    fight.do(roster.add_to_roster, fight.encounter.id, npc("Rat", health=1, armor=0), 2)
    return situation(fight)


def won(victories, defeats=0, stalemates=0):
    endings = (Ending.VICTORY, 3), (Ending.DEFEAT, 3), (Ending.STALEMATE, 40)
    counts = zip(endings, (victories, defeats, stalemates), strict=True)
    return FightStatistics(results=Counter({(e, 0, rounds): n for (e, rounds), n in counts if n}))


def test_the_chance_is_a_range_from_ruthless_to_careless(ogre_and_rats):
    by_skill = dict(zip(EnemySkill, (won(90, 10), won(70, 30), won(40, 60)), strict=True))
    report = Report(Forecast(ogre_and_rats, by_skill=by_skill))
    assert report.chance() == "40% to 90%"
    assert report.forecast.win_range() == (0.4, 0.9)
    assert report.sentence() == "The party wins 70% of the time, in about 3 scenes."


def test_falls_that_are_spread_over_the_party_are_not_called_unlikely(ogre_and_rats):
    stats = won(100)
    stats.falls[ogre_and_rats.side(Side.PARTY)[0].id] = 15
    stats.losses.update({(Side.PARTY, False): 49, (Side.PARTY, True): 3})
    assert report_of(ogre_and_rats, stats).findings()["Danger"] == (
        "Somebody goes down in 49% of fights, most often A (15%). Somebody dies in 3%."
    )


def test_deaths_at_ruthless_hands_are_told_too(ogre_and_rats):
    sound, ruthless = won(100), won(50)
    sound.losses[Side.PARTY, False], ruthless.losses[Side.PARTY, True] = 30, 10
    by_skill = {EnemySkill.SOUND: sound, EnemySkill.RUTHLESS: ruthless}
    danger = Report(Forecast(ogre_and_rats, by_skill=by_skill)).findings()["Danger"]
    assert danger.endswith("was decided. Ruthless enemies kill somebody in 20%.")


def test_a_few_fights_claim_little_and_a_rare_stalemate_is_told(ogre_and_rats):
    assert report_of(ogre_and_rats, won(10)).chance() == ">90%"
    assert report_of(ogre_and_rats, won(88, stalemates=12)).findings()["Stalemate"] == (
        "In 12% of fights neither side can wear the other down."
    )


def test_the_ogre_matters_more_than_a_rat_on_any_number_of_cores(ogre_and_rats, workers):
    *_, found = Sharpener(workers, Forecast(ogre_and_rats)).once(64)
    with closing(WorkerPool(1)) as alone:
        *_, again = Sharpener(alone, Forecast(ogre_and_rats)).once(64)
    assert Report(found).findings()[WHAT_MATTERS].startswith("Without Ogre, the party wins")
    assert found.stats.fights == 64
    assert (found.by_skill, found.variations) == (again.by_skill, again.variations)


def test_a_difference_that_the_dice_could_make_is_not_called_one(ogre_and_rats):
    known = Forecast(ogre_and_rats, 1, {EnemySkill.SOUND: won(50, 50)}, {"If": won(9, 7)}, True)
    assert Report(known).findings()[WHAT_MATTERS].startswith("No one change")


def test_a_forecast_that_was_dropped_goes_on_to_the_same_end(ogre_and_rats, workers, monkeypatch):
    monkeypatch.setattr(sharpening, "FIGHTS", 20)
    *earlier, whole = Sharpener(workers, Forecast(ogre_and_rats)).rough_to_fine()
    *_, resumed = Sharpener(workers, earlier[len(earlier) // 2]).rough_to_fine()
    assert resumed == whole


@pytest.mark.parametrize("rules", [*FURNISHED, "no map"])
def test_every_variation_is_another_fight(rules, ogre_and_rats):
    inputs = ogre_and_rats if rules == "no map" else sample(rules)
    variations = variations_of(inputs, simulate(inputs, 1, range(2)))
    assert len(variations) >= 3
    for each in variations:
        each.edit(draft := scratch(inputs.index()))
        varied = inputs_of(draft, inputs.encounter)
        assert varied.documents != inputs.documents
        assert simulate(varied, 1, range(1)).fights == 1
        if each.words.startswith("Starting"):
            assert varied.apart == int(each.words.split()[1])


def test_the_command_tunes_and_replays_without_saving(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(tuning_search, "FIGHTS", 4)
    cli.main(["new", str(folder := tmp_path / "c"), "--sample", "--rules", "simple-attack"])
    before = {each: each.read_bytes() for each in folder.rglob("*.json")}
    capsys.readouterr()
    options = "--fights", "4", "--tune", "fair", "--replay", "bad", "--json"
    assert cli.main(["forecast", str(folder), *options]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["tuned"]["rounds"] <= 10
    assert "(now " in found["tuned"]["change"]
    assert any("Toll Bandit" in line for line in found["replay"])
    assert {each: each.read_bytes() for each in folder.rglob("*.json")} == before
