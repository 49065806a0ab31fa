"""Which Defense applies and what it stops, and fighting the invisible."""

import pytest

from narrator_desk.rules.simple_attack.documents import Defense, Magic, Weapon
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero


def duel(*party, rules=(), **foe):
    return SimpleAttackFight(*party, rules=rules).start_battle(boss(**foe))


@pytest.mark.parametrize(
    ("defense", "applies"),
    [
        *((name, True) for name in ("bears", "Clawed beasts", "all melee weapon users", "claws")),
        *((name, False) for name in ("wolves", "missiles", "Harm spells", "cave trolls", "")),
    ],
)
def test_a_defense_is_proposed_when_its_name_fits_the_attack(defense, applies):
    claws = Weapon(name="Claws", style="beasts")
    fight = SimpleAttackFight(hero("A", defenses=(Defense(defense),)))
    fight.start_battle(boss("Cave Bear", weapons=(claws,)))
    fight.use("Cave Bear", "Claws", "A", dice=(2,))
    assert fight.wounds("A") == (0 if applies else 1)


def test_what_is_said_of_a_defense_holds_for_that_attack_by_every_copy():
    fight = SimpleAttackFight(hero("A", defenses=(Defense("Northern school"),)))
    fight.start_battle((boss(weapons=(Weapon(name="Club"),)), 2))
    fight.use("Ogre 1", "Club", "A", dice=(2,), answers={"defense": True})
    fight.use("Ogre 2", "Club", "A", dice=(2,))
    assert fight.wounds("A") == 0
    fight.use("Ogre 2", "Unarmed", "A", dice=(2,))
    assert fight.wounds("A") == 1


def test_what_is_said_of_one_copys_defense_holds_for_the_others():
    fight = SimpleAttackFight(hero("A")).start_battle((boss(defenses=(Defense("Unarmed"),)), 2))
    fight.use("A", "Unarmed", "Ogre 1", dice=(2,), answers={"defense": False})
    fight.use("A", "Unarmed", "Ogre 2", dice=(2,))
    assert fight.wounds("Ogre 2") == 1


def test_assassinate_cannot_crit_through_a_defense():
    fight = duel(hero("A", ["assassinate"], trickster=1), defenses=(Defense("Unarmed"),))
    fight.use("A", "Assassinate", "Ogre", dice=(6, 6), answers={"blitz": True})
    assert fight.wounds("Ogre") == 7


def test_a_shroud_cannot_crit_through_a_defense():
    fight = duel(hero("A", magic=(Magic("shroud", 1, "acid"),)), defenses=(Defense("Shroud"),))
    fight.use("A", "Acid Shroud 1", "Ogre", dice=(4,))
    fight.next()
    fight.resolve(dice=(6,))
    assert fight.wounds("Ogre") == 6


@pytest.mark.parametrize(("dice", "broken"), [((5,), False), ((6, 1), True)])
def test_a_shrouds_crit_breaks_a_ritual(dice, broken):
    fight = duel(hero("A", magic=(Magic("shroud", 1, "acid"),)), magic=(Magic("wings", 4),))
    fight.use("Ogre", "Wings 4")
    fight.use("A", "Acid Shroud 1", "Ogre", dice=(4,))
    fight.next()
    fight.resolve(dice=dice)
    assert (fight["Ogre"].ritual is None) == broken


@pytest.mark.parametrize(("sees", "dice", "damage"), [(False, (5, 2), 3), (True, (5,), 1)])
def test_an_invisible_attacker_has_the_advantage_only_while_unseen(sees, dice, damage):
    fight = duel(hero("A"))
    fight.apply("A", condition("Invisible"))
    if sees:
        fight.apply("Ogre", condition("True sight"))
    fight.use("A", "Unarmed", "Ogre", dice=dice)
    assert (fight.wounds("Ogre"), fight.statuses("A")) == (damage, [])


def test_invisibility_is_gone_by_the_second_attack():
    fight = duel(hero("A", soldier=1))
    fight.apply("A", condition("Invisible"))
    fight.use("A", "Unarmed", "Ogre", dice=(2, 5), answers={"attacks": True})
    assert fight.wounds("Ogre") == 1 + 2


@pytest.mark.parametrize(("sees", "damage"), [(False, 0), (True, 1)])
def test_the_invisible_are_harder_to_hit(sees, damage):
    fight = duel(hero("A"))
    fight.apply("Ogre", condition("Invisible"))
    if sees:
        fight.apply("A", condition("True sight"))
    fight.use("A", "Unarmed", "Ogre", dice=(2,))
    assert fight.wounds("Ogre") == damage


@pytest.mark.parametrize(
    ("spell", "label", "ends"),
    [("burst", "Fire Burst 2", True), ("scare", "Scare 2", True), ("cure", "Cure 2", False)],
)
def test_any_attack_ends_invisibility(spell, label, ends):
    fight = duel(hero("A", magic=(Magic(spell, 2, "fire"),)))
    fight.apply("A", condition("Invisible"))
    fight.use("A", label, "Ogre")
    assert fight.statuses("A") == ([] if ends else ["Invisible"])


def test_tumbling_is_no_defense_against_the_unseen():
    fight = duel(hero("A", ["tumble"], trickster=1))
    fight.use("A", "Tumble")
    fight.apply("Ogre", condition("Invisible"))
    fight.use("Ogre", "Unarmed", "A", dice=(2,))
    assert fight.wounds("A") == 1
