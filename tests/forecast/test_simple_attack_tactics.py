from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import unused_abilities
from narrator_desk.forecast.statistics import simulate
from narrator_desk.model.effects import Damage
from narrator_desk.rules.simple_attack.documents import Magic
from narrator_desk.rules.simple_attack.system import SIMPLE_ATTACK
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero, minion
from tests.forecast.logs import lines_of


def situation(fight):
    return inputs_of(fight.documents, fight.encounter.id)


def logs(fight, fights=10):
    return ["\n".join(lines_of(situation(fight), 1, number)) for number in range(fights)]


def test_an_ally_in_danger_is_healed_once_with_daily_magic():
    fight = SimpleAttackFight(
        hero("A", cure_mage=1, magic=(Magic("cure"),)), hero("B")
    ).start_battle(boss())
    fight.apply("B", Damage(6))
    for log in logs(fight):
        assert log.startswith("A casts Cure 1 on B")
        assert log.count("casts Cure") == 1


def test_an_area_catches_three_foes():
    burst = Magic("burst", 2, "ice")
    fight = SimpleAttackFight(hero("A", war_mage=5, magic=(burst,))).start_battle((minion(), 3))
    assert logs(fight)[0].startswith("A casts Ice Burst 2 on Rat 1, Rat 2, Rat 3.")


def test_a_ritual_is_completed_and_its_dice_are_rolled_each_round():
    shroud = Magic("shroud", 2, "fire")
    fight = SimpleAttackFight(hero("A", war_mage=5, magic=(shroud,), stated_hp=30)).start_battle(
        boss()
    )
    assert all(log.startswith("A begins Fire Shroud 2") for log in logs(fight))
    assert any(" Fire from Fire Shroud: hp" in log for log in logs(fight))


def test_the_knocked_out_wake():
    fight = SimpleAttackFight(hero("A", stated_hp=40), hero("B", stated_hp=1)).start_battle(boss())
    assert any("(waking)" in log for log in logs(fight))


def test_minions_gang_up_and_extra_attacks_are_spent():
    fight = SimpleAttackFight(hero("A", soldier=1, stated_hp=30)).start_battle((minion(), 4))
    assert all("ganging up" in log for log in logs(fight))
    assert any("2 hits" in log for log in logs(fight))


def test_what_the_tactics_cannot_use_is_listed():
    feeble = Magic("burst", 1, "ice")
    fight = SimpleAttackFight(
        hero("A", knows=("glider", "parry", "joke"), trickster=5, war_mage=5, magic=(feeble,))
    ).start_battle(boss())
    listed = unused_abilities(situation(fight), simulate(situation(fight), 1, range(5)))
    assert listed == {"Ice Burst 1": ["A"], "Glider": ["A"], "Joke": ["A"], "Improvise": ["A"]}


def test_every_statblock_fights_to_the_end_with_its_own_rules():
    played = ""
    for statblock in bestiary(SIMPLE_ATTACK):
        party = hero("A", ["parry"], soldier=9, trickster=1), hero("B", blitzer=9)
        played += "".join(logs(SimpleAttackFight(*party).start_battle((statblock, 2)), fights=2))
    for words in "reacts with Riposte", "reacts with Parry", "from Knitting Hide", "Barked Orders":
        assert words in played
