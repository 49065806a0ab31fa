import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.model.effects import Damage
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import (
    Attack,
    DealDamage,
    Grant,
    Heal,
    Modify,
    always,
    on,
)
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Trait, Weapon
from narrator_desk.rules.mythlight.enums import ActionType, Stat
from tests.fixtures.mythlight_fight import MythlightFight, hero, lasting, npc, used

LATER = "[1, 2 at 6, 3 at 12]"
HIDE = Modify(Stat.ARMOR, LATER)


def armor(fight, name):
    return figures.armor(fight.documents, fight[name]).value


@pytest.mark.parametrize(("level", "amount"), [(1, 1), (5, 1), (6, 2), (11, 2), (12, 3)])
def test_bonuses_ticks_damage_and_healing_follow_the_level(level, amount):
    traits = (
        Trait(name="Hide", rules=(always(HIDE), on(Moment.ROUND_ENDS, Heal(LATER)))),
        Trait(name="Spit", use=ActionType.FREE, range=3, rules=used(DealDamage(LATER, "acid"))),
        Trait(name="Lick", use=ActionType.FREE, rules=used(Heal(LATER))),
    )
    fight = MythlightFight(hero("A", level=level, traits=traits))
    fight.start(npc("Orc"))
    fight.apply("A", Damage(10))
    fight.action("A", "Spit", "Orc", answers={"result": "success"})
    fight.action("A", "Lick")
    fight.end_scene()
    assert (armor(fight, "A"), fight.health("Orc")) == (4 + amount, 20 - amount)
    assert fight.health("A") == 10 + 2 * amount


def test_a_bonus_for_one_attack_follows_the_level():
    bonus = Modify(Stat.DAMAGE, LATER)
    blow = Trait(name="Blow", use=ActionType.ATTACK, rules=used(Attack("any", bonuses=(bonus,))))
    fight = MythlightFight(hero("A", level=6, traits=(blow,), weapons=(Weapon(name="Stick"),)))
    fight.start(npc("Orc"))
    fight.action("A", "Blow", "Orc", answers={"result": "success"})
    assert fight.health("Orc") == 17


def test_what_is_given_to_another_goes_by_the_givers_level():
    ward = Trait(
        name="Ward", use=ActionType.FREE, range=5, rules=used(Grant(lasting(HIDE), lasts="1 round"))
    )
    fight = MythlightFight(hero("A", level=6, traits=(ward,)), hero("B", level=12))
    fight.action("A", "Ward", "B")
    assert armor(fight, "B") == 6


def test_what_is_left_switched_on_grows_with_its_owner():
    fight = MythlightFight(
        hero("A", traits=(Trait(name="Shell", rules=used(Grant(lasting(HIDE), toggle=True))),))
    )
    fight.action("A", "Shell")
    fight.do(document_edits.save, replace(fight["A"], level=12))
    assert armor(fight, "A") == 7
