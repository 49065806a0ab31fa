"""Grapples, grabs and puppets."""

import pytest

from narrator_desk.campaign import document_edits, roster
from narrator_desk.model.encounters import Standing
from narrator_desk.rules.simple_attack.documents import Magic, Training
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero


def duel(*party, rules=(), **foe):
    return SimpleAttackFight(*party, rules=rules).start_battle(boss(**foe))


def two_on_one():
    fight = duel(*(hero(name, ["grapple"], grappler=5) for name in "AB"))
    for name in "AB":
        fight.use(name, "Grapple", "Ogre")
    return fight


def penalties(fight):
    return [fight.penalty(name) for name in ("A", "B", "Ogre")]


@pytest.mark.parametrize(("quitter", "left"), [("A", [0, 1, 1]), ("B", [1, 0, 1])])
def test_one_of_two_grapplers_lets_go_of_its_own_hold(quitter, left):
    fight = two_on_one()
    assert penalties(fight) == [1, 1, 2]
    fight.use(quitter, "Let go")
    assert penalties(fight) == left


def test_an_escape_frees_every_grappler():
    fight = two_on_one()
    fight.use("Ogre", "Escape", dice=(6,))
    assert penalties(fight) == [0, 0, 0]


@pytest.mark.parametrize("state", ["Knocked out", "Asleep", "Stunned", "Entombed"])
def test_a_grappler_who_cannot_act_loses_its_hold(state):
    fight = two_on_one()
    fight.apply("B", condition(state))
    assert penalties(fight) == [1, 0, 1]


def test_a_grappler_who_is_choked_out_loses_its_hold():
    fight = SimpleAttackFight(hero("A", ["sleeper hold"], grappler=17), hero("B"))
    fight.start_battle(boss(maneuvers=(Training("grapple"),)))
    fight.use("Ogre", "Grapple", "B")
    fight.use("A", "Sleeper Hold", "Ogre", dice=(6, 2))
    assert fight.penalty("B") == 0


def test_a_hold_ends_with_whoever_leaves_the_fight():
    fight = two_on_one()
    fight.do(roster.set_standing, fight.encounter.id, fight.ids("B"), Standing.FLED)
    assert penalties(fight) == [1, 0, 1]
    fight.do(document_edits.delete, fight["Ogre"].id)
    assert fight.penalty("A") == 0


@pytest.mark.parametrize("move", ["Grab", "Trip"])
@pytest.mark.parametrize(("face", "left"), [(4, 1), (5, 0)])
def test_a_skill_roll_escapes_an_untrained_move(move, face, left):
    fight = duel(hero("A"))
    fight.use("A", move, "Ogre", dice=(6,))
    fight.use("Ogre", "Escape", dice=(face,))
    assert (fight.penalty("Ogre"), fight.penalty("A")) == (left, 0)


def test_a_puppet_has_no_penalty():
    fight = duel(hero("A", ["puppetry"], grappler=17), hero("B"))
    fight.use("A", "Puppetry", "Ogre", dice=(6, 3, 3, 3, 3, 3), answers={"attacks": True})
    fight.use("Ogre", "Unarmed", "B", dice=(2,))
    assert fight.wounds("B") == 1


def test_the_hypnotized_keep_their_penalties():
    fight = duel(hero("A", magic=(Magic("hypnotize"),)))
    fight.apply("Ogre", condition("Penalty", 2))
    fight.use("A", "Hypnotize 1", "Ogre", dice=(6,))
    assert fight.penalty("Ogre") == 2
