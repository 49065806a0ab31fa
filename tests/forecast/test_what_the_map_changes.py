"""Pairs of fights that differ in one thing, which a forecast with no positions could not tell."""

import pytest

from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import Report, unused_abilities
from narrator_desk.forecast.sharpening import Forecast
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.forecast.statistics import simulate
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.model.rule_language.rules import Check
from narrator_desk.model.temperaments import EnemySkill
from narrator_desk.rules.mythlight.catalogue_entries import Area, DamagePart, Spell, Weapon
from narrator_desk.rules.mythlight.enums import Feat
from narrator_desk.rules.simple_attack import documents as simple
from narrator_desk.tactics import edits
from tests.fixtures import simple_attack_fight as sa
from tests.fixtures.floor import Floor
from tests.fixtures.game_table import GameTable
from tests.fixtures.mythlight_fight import MythlightFight, hero, npc, spell_damage, used
from tests.forecast.logs import log_of

BOW = Weapon(name="Bow", damage=(DamagePart("2"),), range=30, stated_attack=1)
AXE = Weapon(name="Axe", damage=(DamagePart("3"),), stated_attack=1)
CLUB = Weapon(name="Club", damage=(DamagePart("1"),))
ROWS = range(1, 5)


def situation(fight):
    return inputs_of(fight.documents, fight.encounter.id)


def forecast(fight, fights=30):
    return simulate(situation(fight), 1, range(fights))


def four_against_four(weapon, apart):
    fight = MythlightFight(*(hero(f"P{n}", health=6, weapons=(BOW,)) for n in ROWS))
    fight.prepare(*(npc(f"E{n}", health=6, armor=7, weapons=(weapon,)) for n in ROWS))
    places = {f"P{n}": (0, n) for n in ROWS} | {f"E{n}": (apart, n) for n in ROWS}
    floor = Floor(fight, size=23, **places)
    floor.wall((0, 1), (23, 1))
    floor.wall((0, 5), (23, 5))
    return fight, floor


def test_archers_in_half_cover_beat_the_bows_that_beat_them_in_the_open():
    fight, floor = four_against_four(BOW, 20)
    in_the_open = forecast(fight).win
    for y in ROWS:
        floor.place(Prop(x=19, y=y, name="Wall", grade=CoverGrade.HALF))
    assert forecast(fight).win < in_the_open - 0.15


def test_enemies_next_door_across_mud_and_sealed_in_are_three_fights():
    near, floor = four_against_four(CLUB, 3)
    floor.wall((2, 1), (2, 5), kind=WallKind.DOOR)
    next_door = forecast(near)
    floor.wall((2, 1), (2, 5))
    sealed = forecast(near, 3)
    far, floor = four_against_four(CLUB, 22)
    floor.paint(Ground.MUD, *((x, y) for x in range(2, 22) for y in ROWS))
    across_mud = forecast(far)
    assert 0 < next_door.win < across_mud.win - 0.1
    assert next_door.share(Ending.STALEMATE) == 0
    assert (sealed.share(Ending.STALEMATE), sealed.rounds(1)) == (1, [2])


def rats(places):
    burn = Check(Feat.REFLEX, score=20, failed=(spell_damage(4),))
    blast = Spell(name="Blast", level=1, range=12, area=Area(size=2), rules=used(burn))
    party = hero("Mage", 6, spells=(blast,)), hero("Fighter", 10, weapons=(AXE,))
    fight = MythlightFight(*party)
    bite = Weapon(name="Bite", damage=(DamagePart("1"),))
    fight.prepare(*(npc(f"R{n}", health=2, armor=6, weapons=(bite,)) for n in range(12)))
    Floor(fight, Mage=(10, 10), Fighter=(10, 11), **{f"R{n}": at for n, at in enumerate(places)})
    return fight


def test_an_area_is_worth_what_it_really_catches():
    bunched = rats([(x, y) for x in range(15, 19) for y in range(9, 12)])
    ring = [(x, y) for x in (1, 7, 13, 19) for y in (1, 7, 13, 19) if {x, y} & {1, 19}]
    assert sum(" Reflex: " in line for line in log_of(situation(bunched), 1, 0)) >= 8
    assert sum(" Reflex: " in line for line in log_of(situation(rats(ring)), 1, 0)) <= 1
    assert forecast(bunched, 12).win > forecast(rats(ring), 12).win + 0.4


def test_a_soldier_s_four_attacks_go_at_several_minions():
    bow = simple.Weapon(name="Bow", ranged=True, favored=True)
    fight = sa.SimpleAttackFight(*(sa.hero(name, soldier=9, weapons=(bow,)) for name in "AB"))
    fight.start_battle((sa.minion(), 18))
    first_turn = "\n".join(log_of(situation(fight), 1, 1)).partition("’s turn")[0]
    assert first_turn.count("is out of the fight") >= 3
    assert forecast(fight, 12).win > 0.7


def test_defenses_that_cover_the_enemy_count():
    def chance(defense):
        claws = simple.Weapon(name="Claws", damage=3)
        party = (sa.hero(n, blitzer=5, defenses=(simple.Defense(defense),)) for n in "AB")
        fight = sa.SimpleAttackFight(*party)
        return forecast(fight.start_battle((sa.boss("Bear", 18, weapons=(claws,)), 3)), 60).win

    assert chance("bears") > chance("wolves") + 0.15


def test_what_takes_an_hour_is_not_used_in_a_fight_and_is_listed():
    def played(*knows):
        fight = sa.SimpleAttackFight(sa.hero("A", knows, grappler=5))
        fight.start_battle(sa.boss("Ogre", 15, weapons=(simple.Weapon(name="Club", damage=2),)))
        return situation(fight), forecast(fight)

    inputs, stats = played("focus")
    assert stats.results == played()[1].results
    assert unused_abilities(inputs, stats) == {"Focus": ["A"]}


@pytest.mark.parametrize(
    ("maneuver", "giant_hp"),
    [("grapple", 300), ("target limb", 300), ("sleeper hold", 300), ("joke", 300), ("talker", 50)],
)
def test_control_is_used_on_a_foe_who_is_worth_it_or_else_is_listed(maneuver, giant_hp):
    def used_against(damage):
        classes = {"trickster" if maneuver in ("talker", "joke") else "grappler": 9}
        party = sa.hero("A", [maneuver], stated_hp=60, **classes), sa.hero("B", stated_hp=60)
        giant = sa.boss("Giant", giant_hp, weapons=(simple.Weapon(name="Tree", damage=damage),))
        fight = sa.SimpleAttackFight(*party).start_battle(giant)
        stats = forecast(fight, 2)
        names = {name for id, name in stats.used if id == fight["A"].id} - {"Unarmed"}
        assert bool(names) != bool(unused_abilities(situation(fight), stats))
        return bool(names)

    used_against(1)
    assert used_against(12)


def test_it_is_not_said_that_nobody_goes_down_when_somebody_often_does():
    fight = MythlightFight(*(hero(name, health=4, weapons=(AXE,)) for name in "ABCDEF"))
    fight.prepare(*(npc(f"E{n}", health=9) for n in range(3)))
    fight.do(edits.set_enemy_skill, fight.encounter.id, EnemySkill.CARELESS)
    stats = forecast(fight)
    assert stats.losses[Side.PARTY, False] > 0.3 * stats.fights
    said = Report(Forecast(situation(fight), by_skill={EnemySkill.CARELESS: stats})).findings()
    assert "nobody is likely to go down" not in said["Danger"].lower()
    assert f"{stats.losses[Side.PARTY, False] / stats.fights:.0%}" in said["Danger"]


def test_the_more_skilled_the_enemy_the_worse_for_the_party():
    table = GameTable.sample("mythlight")
    inputs = inputs_of(table.documents, table.documents.campaign.encounter)
    careless, ruthless = (
        simulate(inputs.with_skill(skill), 1, range(40))
        for skill in (EnemySkill.CARELESS, EnemySkill.RUTHLESS)
    )
    assert careless.win > ruthless.win + 0.1
