from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import unused_by_owner
from narrator_desk.forecast.statistics import simulate
from narrator_desk.model.effects import Damage
from narrator_desk.model.rule_language.rules import Check, Grant, Heal, Modify, Period
from narrator_desk.rules.mythlight.catalogue_entries import (
    Area,
    DamagePart,
    Gear,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.enums import ActionType, Bond, Feat, Stat
from narrator_desk.rules.mythlight.followers import boarding, companions
from narrator_desk.tactics import edits
from tests.fixtures.mythlight_fight import (
    MythlightFight,
    condition,
    hero,
    lasting,
    npc,
    spell_damage,
    used,
)
from tests.forecast.logs import lines_of


def situation(fight):
    """Unless the test says, the sides stand toe to toe."""
    fight.do(edits.set_apart, fight.encounter.id, fight.encounter.apart or 1)
    return inputs_of(fight.documents, fight.encounter.id)


def logs(fight, fights=5):
    return ["\n".join(lines_of(situation(fight), 1, number)) for number in range(fights)]


def first_turn(fight):
    return logs(fight, 1)[0].partition("’s turn.")[0]


def test_the_weapon_suits_the_target():
    weapons = (
        Weapon(name="Axe", damage=(DamagePart("3", "cleave"),)),
        Weapon(name="Torch", damage=(DamagePart("2", "fire"),)),
    )
    fight = MythlightFight(hero("A", weapons=weapons))
    fight.start(npc("Ooze", resistances=("cleave",), weaknesses=("fire",)))
    assert "with Torch" in first_turn(fight)


def test_there_is_one_attack_a_turn_unless_a_trait_gives_more():
    flurry = Trait(name="Flurry", rules=lasting(Modify(Stat.ATTACKS, 1)))
    for traits, attacks in ((), 1), ((flurry,), 2):
        fight = MythlightFight(hero("A", traits=traits))
        fight.start(npc("Ogre"))
        assert first_turn(fight).count("with Unarmed") == attacks


def test_spells_are_cast_while_the_mana_lasts_and_an_area_catches_those_in_it():
    blast = Spell(
        name="Blast",
        level=1,
        rules=used(Check(Feat.REFLEX, failed=(spell_damage(2),))),
        area=Area(size=2),
    )
    fight = MythlightFight(hero("A", spells=(blast,)))
    fight.start(*(npc(f"Rat {n}") for n in range(1, 4)))
    fight.do(edits.set_apart, fight.encounter.id, 5)
    assert first_turn(fight).count(" Reflex: ") == 3
    assert all(log.count("casts Blast") == 1 for log in logs(fight))


def test_the_fallen_are_healed_and_a_potion_is_drunk_once():
    mend = Spell(name="Mend", rules=used(Heal(3)), level=1)
    potion = Gear(
        name="Potion", use=ActionType.ACTION, rules=used(Heal(2)), uses=1, refresh=Period.NEVER
    )
    fight = MythlightFight(hero("A", spells=(mend,)), hero("B", gear=(potion,)))
    fight.start(npc("Ogre", health=60))
    fight.apply("B", Damage(20))
    assert "B wakes." in first_turn(fight)
    assert all(log.count("uses Potion") == 1 for log in logs(fight))


def test_a_free_boon_is_switched_on_before_the_attack_and_left_on():
    rage = Trait(
        name="Rage",
        use=ActionType.FREE,
        rules=used(Grant(lasting(Modify(Stat.DAMAGE, 2)), toggle=True)),
    )
    fight = MythlightFight(hero("A", traits=(rage,)))
    fight.start(npc("Ogre"))
    for log in logs(fight):
        assert log.startswith("A uses Rage")
        assert log.count("uses Rage") == 1


def test_a_taunt_is_obeyed_and_the_prone_stand_up():
    fight = MythlightFight("A")
    _, big = fight.start(npc("Small", health=2), npc("Big"))
    fight.do(fight.system.outcomes.apply, fight["A"].id, condition("Taunt"), big)
    fight.apply("A", condition("Prone"))
    assert "Big with Unarmed" in first_turn(fight)
    assert "A stands up" in first_turn(fight)


def test_grace_is_spent_only_when_it_makes_a_success():
    fight = MythlightFight("A")
    fight.start(npc("Ogre", armor=9))
    spent = [line for log in logs(fight) for line in log.splitlines() if "Grace" in line]
    assert spent
    assert all(line.startswith("A hits") for line in spent)


def test_a_companion_joins_in_once_it_is_told_to():
    fight = MythlightFight("A")
    fight.do(companions.add_companion, fight["A"].id, npc("Dog"), Bond.TAMED, "Dog")
    fight.prepare(npc("Ogre"))
    for log in logs(fight):
        assert log.count("A commands Dog: Attack") == 1
        assert "Ogre with Club" in log


def test_a_mount_need_not_be_beaten_but_may_throw_its_rider():
    fight = MythlightFight(
        hero("A", health=99, weapons=(Weapon(name="Axe", damage=(DamagePart("2"),)),))
    )
    horse, knight = fight.start(npc("Horse", health=1, mount=True), npc("Knight", armor=0))
    fight.do(boarding.board, knight, horse)
    assert [each.name for each in situation(fight).fighters] == ["A", "Knight"]
    assert all("Knight is thrown" in log and log.endswith("defeated.") for log in logs(fight))


def test_what_the_tactics_cannot_use_is_listed():
    tough = Trait(name="Tough", rules=lasting(Modify(Stat.ARMOR, 1)))
    parry = Trait(name="Parry", use=ActionType.REACTION)
    fight = MythlightFight(
        hero("A", traits=(tough, parry, Trait(name="Witty")), spells=(Spell(name="Glow"),))
    )
    fight.start(npc("Ogre"))
    assert unused_by_owner(situation(fight), simulate(situation(fight), 1, range(2))) == [
        "Parry, Witty, Glow (A)"
    ]
