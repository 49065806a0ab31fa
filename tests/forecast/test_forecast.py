import json
import os
import subprocess
import sys
import time
from contextlib import closing
from multiprocessing import active_children

import pytest

from narrator_desk import cli
from narrator_desk.campaign import fights
from narrator_desk.exchange import new_campaigns
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import BAD, TYPICAL, Report
from narrator_desk.forecast.sharpening import Forecast
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.forecast.statistics import simulate
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Side, current_encounter
from narrator_desk.model.temperaments import EnemySkill
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.games import FURNISHED
from tests.fixtures.mythlight_fight import MythlightFight, hero, npc
from tests.forecast.logs import log_of


def situation(fight):
    return inputs_of(fight.documents, fight.encounter.id)


def sample(rules):
    index = DocumentIndex(new_campaigns.sample(SYSTEMS[rules]))
    return inputs_of(index, current_encounter(index).id)


def report_of(inputs, stats):
    return Report(Forecast(inputs, by_skill={EnemySkill.SOUND: stats}))


@pytest.fixture
def duel():
    fight = MythlightFight(hero("A", health=6))
    fight.prepare(npc("Rat", health=3, armor=6))
    return fight


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_seed_gives_one_answer_on_any_number_of_cores(rules, workers):
    inputs = sample(rules)
    *_, on_two = workers.forecast(inputs, 20, 7)
    with closing(WorkerPool(1)) as alone:
        *_, on_one = alone.forecast(inputs, 20, 7)
    assert on_two == on_one == simulate(inputs, 7, range(20)) != simulate(inputs, 8, range(20))


def test_the_first_estimate_is_early_and_the_margin_shrinks(duel, workers):
    first, *_, last = workers.forecast(situation(duel), 200, 1)
    assert first.fights < 10
    assert last.fights == 200
    assert last.margin < first.margin / 3


def test_it_alters_neither_the_campaign_nor_the_dice(duel):
    before, log = duel.state(), duel.log()
    duel.session.throw = None
    assert simulate(situation(duel), 1, range(5)).fights == 5
    assert (duel.state(), duel.log()) == (before, log)


def test_a_running_fight_goes_on_from_where_it_is(duel):
    fresh = simulate(situation(duel), 1, range(200))
    duel.do(fights.start, duel.encounter.id)
    duel.apply("Rat", Damage(2))
    wounded = simulate(situation(duel), 1, range(200))
    assert wounded.win > fresh.win + 0.2
    assert "more scene" in report_of(situation(duel), wounded).sentence()


def test_a_fight_that_has_been_played_starts_afresh(duel):
    fresh = situation(duel).fighters
    duel.do(fights.start, duel.encounter.id)
    duel.apply("Rat", Damage(3))
    duel.do(fights.end)
    assert situation(duel).fighters == fresh


def test_a_stalemate_is_reported_as_one():
    fight = MythlightFight(hero("A", immunities=("blunt",)))
    fight.prepare(npc("Ghost", immunities=("blunt",)))
    record = simulate(situation(fight), 1, range(100))
    assert (record.share(Ending.STALEMATE), record.win) == (1, 0)
    assert report_of(situation(fight), record).sentence() == (
        "A stalemate in >99% of fights: neither side can reach or hurt the other."
    )


def test_the_figures_of_a_fight_that_cannot_be_lost():
    fight = MythlightFight(hero("A", health=6, immunities=("blunt",)))
    fight.prepare(npc("Rat", health=3, armor=0))
    record = simulate(situation(fight), 1, range(100))
    hero_line, rat = report_of(situation(fight), record).lines()
    assert hero_line.cells == ("<1%", "–", "6.0 / 6", "–", "3.0")
    assert rat.cells == (">99%", "–", "0.0 / 3", "–", "0.0")
    assert record.bands(Side.ENEMY, 4, [0.5]) == [[3], [2], [1], [0], [0]]


def test_the_bad_fight_is_lost_and_the_typical_one_won():
    fight = MythlightFight(hero("A", health=10))
    fight.prepare(npc("Rat", health=3, armor=6))
    inputs = situation(fight)
    record = simulate(inputs, 1, range(200))
    assert 0.5 < record.win < 0.95
    assert log_of(inputs, 1, record.example(TYPICAL))[-1] == "Rat is defeated."
    assert log_of(inputs, 1, record.example(BAD))[-1] == "A falls unconscious."


def test_a_side_with_nobody_standing_is_refused():
    for fight, enemies, reason in (
        (MythlightFight("A"), [], "no enemy"),
        (MythlightFight(), [npc("Rat")], "Nobody"),
    ):
        fight.prepare(*enemies)
        with pytest.raises(Refusal, match=reason):
            situation(fight)


def test_workers_end_when_the_crew_is_closed(duel):
    others, workers = set(active_children()), WorkerPool(2)
    next(workers.forecast(situation(duel), 1_000_000, 1))
    worker_count = set(active_children()) - others
    workers.close()
    for _ in range(500):
        if not worker_count & set(active_children()):
            break
        time.sleep(0.01)
    assert worker_count
    assert not worker_count & set(active_children())


def test_the_command_prints_json_or_names_the_encounters(tmp_path, capsys):
    cli.main(["new", str(tmp_path / "c"), "--sample"])
    capsys.readouterr()
    assert cli.main(["forecast", str(tmp_path / "c"), "--fights", "9", "--json"]) == 0
    found, expected = (
        json.loads(capsys.readouterr().out),
        simulate(sample("mythlight"), 1, range(9)),
    )
    assert (found["fights"], found["win"], found["turns"]) == (9, expected.win, expected.turns)
    assert found["win_low"] <= found["win"] <= found["win_high"]
    assert (found["down"], found["death"]) == (expected.anybody_down, expected.anybody_dead)
    assert cli.main(["forecast", str(tmp_path / "c"), "Nowhere"]) == 2
    assert "The Drowned Chapel" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_command_shows_progress_on_a_terminal_and_its_workers_end_with_it(tmp_path):
    cli.main(["new", str(tmp_path / "c"), "--sample"])
    screen, terminal = os.openpty()
    words = [sys.executable, "-m", "narrator_desk", "forecast", tmp_path / "c", "--fights", "99999"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=terminal) as command:
        shown = os.read(screen, 1000).decode()
        command.kill()
        # The workers hold the same pipe, so it ends only when they have.
        command.communicate(timeout=20)
    os.close(screen)
    os.close(terminal)
    assert "of 99,999 fights" in shown
