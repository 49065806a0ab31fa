from itertools import product

import pytest

from narrator_desk.campaign import fights
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.questions import Faces, FigureOverride
from narrator_desk.rules.mythlight.documents import Grace
from narrator_desk.rules.mythlight.enums import Attribute, Feat
from narrator_desk.rules.mythlight.events import Checked
from narrator_desk.rules.mythlight.rolling.core_roll import Challenge, Verdict
from tests.fixtures.mythlight_fight import MythlightFight, dice, hero, npc, of_species

PASS, FAIL = dice(5, 4), dice(2, 3)


def check(fight, faces, name="A", **answers):
    fight.action(name, "Check", answers={name: faces, **answers})
    return fight.events(Checked)[-1].result


@pytest.mark.parametrize(
    ("bonus", "advantage", "cs", "chance"),
    [
        (0, 0, 8, 15 / 36),
        (0, 1, 8, 181 / 216),
        (0, -1, 8, 0),
        (9, 0, 4, 35 / 36),
        (0, 0, 20, 1 / 36),
    ],
)
def test_the_chances_of_the_worked_examples(bonus, advantage, cs, chance):
    assert sum(bar.success for bar in Challenge(bonus, advantage, cs).bars()) == pytest.approx(
        chance
    )


def test_one_advantage_gives_midnight_16_times_in_216():
    assert sum(bar.critical for bar in Challenge(0, 1, 8).bars()) == pytest.approx(16 / 216)


@pytest.mark.parametrize("count", range(5))
def test_the_odds_agree_with_counting_every_throw(count):
    throws = list(product(range(1, 7), repeat=count))
    passes = sum(t.count(6) > 1 or (t != (1, 1) and sum(t) + 2 >= 11) for t in throws)
    bars = Challenge(2, count - 2, 11).bars()
    assert sum(bar.success for bar in bars) == pytest.approx(passes / len(throws))


@pytest.mark.parametrize("faces", [(), (1,), (1, 1, 1)])
def test_snake_eyes_needs_exactly_two_dice(faces):
    assert Challenge(9, len(faces) - 2, 4).result(Faces(faces)).verdict is Verdict.SUCCESS


def test_disadvantage_stops_at_no_dice():
    assert Challenge(0, -5, 8).dice == 0


def test_a_success_delays_grace_by_one_failure():
    fight, seen = MythlightFight("A"), []
    for faces in (FAIL, FAIL, PASS, FAIL, FAIL):
        check(fight, faces)
        seen.append(fight["A"].grace.points)
    assert seen == [1, 2, 2, 2, 3]


def test_grace_stops_at_six():
    fight = MythlightFight(hero("A", grace=Grace(6)))
    check(fight, FAIL)
    assert fight["A"].grace.points == 6


def test_grace_is_spent_whole_after_the_roll():
    fight = MythlightFight(hero("A", grace=Grace(4)))
    assert check(fight, FAIL, **{"grace A": True}).verdict is Verdict.SUCCESS
    assert fight["A"].grace == Grace(0, delayed=True)


def test_the_log_adds_one_to_the_sum_for_each_point_of_grace():
    fight = MythlightFight(hero("A", grace=Grace(4), attributes={Attribute.BODY: 1}))
    check(fight, FAIL, feat=Feat.MIGHT, **{"grace A": True})
    assert fight.log()[-1].endswith("+ 1 + 4 Grace = 10 against CS 8.")


def test_a_boosted_roll_that_still_fails_is_a_failure():
    fight = MythlightFight(hero("A", grace=Grace(2)))
    check(fight, FAIL, **{"grace A": True})
    assert fight["A"].grace == Grace(1)


def test_grace_neither_undoes_snake_eyes_nor_makes_midnight():
    challenge = Challenge(0, 0, 8)
    assert challenge.result(dice(1, 1), grace=6).verdict is Verdict.SNAKE_EYES
    assert challenge.result(dice(6, 1), grace=6).verdict is Verdict.SUCCESS


def test_grace_resets_when_a_fight_starts_and_ends():
    fight = MythlightFight(hero("A", grace=Grace(3, delayed=True)))
    fight.start(npc("Rat"))
    assert fight["A"].grace == Grace()
    fight.apply("A", ChangeCounter("grace", 2))
    fight.do(fights.end)
    assert fight["A"].grace == Grace()


def test_a_check_adds_attribute_and_feat_less_two_for_each_fatigue():
    fight = MythlightFight(
        hero("A", attributes={Attribute.BODY: 2}, feats={Feat.MIGHT: 1}, fatigue=2)
    )
    assert check(fight, PASS, feat="might").bonus == 2 + 1 - 4


def test_a_dwarf_takes_one_for_each_fatigue():
    assert check(MythlightFight(of_species("Dwarf", fatigue=2)), PASS).bonus == -2


def test_an_npc_uses_mind_for_style():
    fight = MythlightFight()
    fight.start(npc("Sage", attributes={Attribute.MIND: 3}))
    assert check(fight, PASS, "Sage", feat="insight").bonus == 3


@pytest.mark.parametrize(
    ("tier", "cs"), [("trivial", 4), ("easy", 6), ("standard", 8), ("difficult", 10), ("hard", 12)]
)
def test_the_cs_scale_can_be_nudged(tier, cs):
    assert (
        check(MythlightFight("A"), PASS, difficulty=tier, cs=FigureOverride(added=-1)).target
        == cs - 1
    )


def test_social_cs_adds_insight_and_takes_off_reputation():
    answers = {"feat": "speech", "insight": 2, "reputation": 1}
    assert check(MythlightFight("A"), PASS, **answers).target == 9


def test_a_social_check_names_the_listener_whose_insight_counts():
    fight = MythlightFight("A")
    fight.start(npc("Reeve"))
    fight.action("A", "Social check", "Reeve", answers={"insight": 2, "A": PASS})
    assert f"A fails {Feat.SPEECH}: 5 + 4 = 9 against CS 10." in fight.log()


def test_looking_has_disadvantage_in_dim_light_and_fails_in_blinding():
    fight, light = MythlightFight("A"), "light"
    assert check(fight, dice(6), **{light: "dim"}).faces == dice(6)
    assert check(fight, PASS, **{light: "blinding"}).verdict is Verdict.FAILURE


def test_each_of_the_party_rolls_for_itself():
    fight = MythlightFight("A", "B")
    fight.do(fight.system.actions.check(fight.ids("A", "B")).edit, answers={"A": PASS, "B": FAIL})
    assert fight.log() == [
        f"A passes {Feat.AWARENESS}: 5 + 4 = 9 against CS 8.",
        f"B fails {Feat.AWARENESS}: 2 + 3 = 5 against CS 8.",
    ]
