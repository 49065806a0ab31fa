import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.model.effects import Damage, Healing, Modify, Moment, Tick
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import figures, level_scaling
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Trait, Weapon
from narrator_desk.rules.mythlight.enums import ActionType, EffectDuration, Stat
from tests.fixtures.mythlight_fight import MythlightFight, hero, npc

LATER = (6, 2), (12, 3)
HIDE = Modify(Stat.ARMOR, 1, later=LATER)


def armor(fight, name):
    return figures.armor(fight.documents, fight[name]).value


@pytest.mark.parametrize(("level", "amount"), [(1, 1), (5, 1), (6, 2), (11, 2), (12, 3)])
def test_bonuses_ticks_damage_and_healing_follow_the_level(level, amount):
    mending = Tick(Moment.ROUND_END, Healing(1), later=LATER)
    traits = (
        Trait(name="Hide", effects=(HIDE, mending)),
        Trait(
            name="Spit",
            use=ActionType.FREE,
            range=3,
            damage=(DamagePart("1", "acid"),),
            later=LATER,
        ),
        Trait(name="Lick", use=ActionType.FREE, healing=1, later=LATER),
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
    bonus = Modify(Stat.DAMAGE, 1, later=LATER)
    blow = Trait(
        name="Blow", use=ActionType.ATTACK, span=EffectDuration.ONE_ATTACK, effects=(bonus,)
    )
    fight = MythlightFight(hero("A", level=6, traits=(blow,), weapons=(Weapon(name="Stick"),)))
    fight.start(npc("Orc"))
    fight.action("A", "Blow", "Orc", answers={"result": "success"})
    assert fight.health("Orc") == 17


def test_what_is_given_to_another_goes_by_the_givers_level():
    ward = Trait(
        name="Ward", use=ActionType.FREE, range=5, span=EffectDuration.TIMED, effects=(HIDE,)
    )
    fight = MythlightFight(hero("A", level=6, traits=(ward,)), hero("B", level=12))
    fight.action("A", "Ward", "B")
    assert armor(fight, "B") == 6


def test_what_is_left_switched_on_grows_with_its_owner():
    fight = MythlightFight(
        hero("A", traits=(Trait(name="Shell", span=EffectDuration.TOGGLED, effects=(HIDE,)),))
    )
    fight.action("A", "Shell")
    fight.do(document_edits.save, replace(fight["A"], level=12))
    assert armor(fight, "A") == 7


def test_amounts_are_read_as_they_are_written():
    steps = level_scaling.read("-1, +2 at level 6,3 from 12,")
    assert steps == ((1, -1), (6, 2), (12, 3)) == level_scaling.read(level_scaling.as_text(steps))
    with pytest.raises(Refusal, match="with its level"):
        level_scaling.read("2 at")
