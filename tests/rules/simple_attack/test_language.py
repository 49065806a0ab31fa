"""The rule language as Simple Attack plays it: triggers, auras, Reactions and the map."""

import pytest

from narrator_desk.campaign import fights
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model import places
from narrator_desk.model.effects import Damage, Healing
from narrator_desk.model.rule_language.rules import Runs
from narrator_desk.rules.engine.supported import problems
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.documents import Combatant, Magic
from narrator_desk.rules.simple_attack.system import SIMPLE_ATTACK
from tests.fixtures.days import spend
from tests.fixtures.floor import Floor
from tests.fixtures.game_table import GameTable
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, ability, boss, hero


def duel(*own, foes=(), **fields):
    """A and the Ogre, each with one ability of the rules that are given for it."""
    mine, theirs = ((ability("Knack", *rules),) if rules else () for rules in (own, foes))
    fight = SimpleAttackFight(hero("A", stated_hp=20, maneuvers=mine, **fields))
    return fight.start_battle(boss(maneuvers=theirs))


def step(kind, **fields):
    return {"step": kind, **fields}


def test_every_shipped_entry_is_supported_and_says_how_much_of_it_runs():
    creatures = (
        *bestiary(SIMPLE_ATTACK),
        *GameTable.sample("simple-attack").documents.all(Combatant),
    )
    powers = [catalogue.power_of(known) for each in creatures for known in each.known]
    for listed in catalogue.SPELLS, catalogue.MANEUVERS, catalogue.MOVES:
        powers += listed.values()
    for entry in (*powers, *SIMPLE_ATTACK.conditions.built_in.values()):
        assert (entry.name, problems(SIMPLE_ATTACK, entry.rules)) == (entry.name, [])
    for power in powers:
        plays = bool(power.rules or getattr(power, "brews", ()))
        assert (power.name, power.runs is not Runs.STORY) == (power.name, plays)


def attack(attacker, *dice):
    target = "Ogre" if attacker == "A" else "A"
    return lambda fight: fight.use(attacker, "Unarmed", target, dice=dice)


def outcome(giver, given):
    def give(fight):
        source, target = fight.ids(*(("A", "Ogre") if giver == "A" else ("Ogre", "A")))
        fight.apply(target, Damage(5)) if isinstance(given, Healing) else None
        fight.do(fight.system.outcomes.apply, target, given, source)

    return give


def skill(face):
    return lambda fight: fight.use("A", "Skill", dice=(face,))


def after_the_fight(activity, hours):
    return lambda fight: (fight.do(fights.end), spend(fight, activity, hours=hours))


# fmt: off
BRINGS_ABOUT = {
    "fight starts": lambda fight: None,
    "rests": after_the_fight("rest", 1),
    "sleeps": after_the_fight("sleep", 8),
    "fight ends": lambda fight: fight.do(fights.end),
    **dict.fromkeys(("round starts", "round ends", "turn starts", "turn ends"),
                    lambda fight: fight.next(2)),
    **dict.fromkeys(("attacks", "hits", "would deal damage", "deals damage"), attack("A", 3)),
    **dict.fromkeys(("is attacked", "would be hit", "is hit", "would take damage", "takes damage"),
                    attack("Ogre", 3)),
    "would take critical": attack("Ogre", 6, 1),
    "misses": attack("A", 1),
    "is missed": attack("Ogre", 1),
    "would fail": skill(2),
    "fails": skill(2),
    "passes": skill(4),
    "heals": outcome("A", Healing(1)),
    **dict.fromkeys(("would be healed", "is healed"), outcome("Ogre", Healing(1))),
    "defeats": outcome("A", Damage(100)),
    **dict.fromkeys(("would drop", "drops"), outcome("Ogre", Damage(100))),
    "gives condition": outcome("A", condition("Prone")),
    "gains condition": outcome("Ogre", condition("Prone")),
    "casts": lambda fight: fight.use("A", "Cure 1"),
    "moves": lambda fight: Floor(fight, A=(1, 1), Ogre=(5, 5)).move("A", (2, 1)),
}
# fmt: on


@pytest.mark.parametrize("moment", BRINGS_ABOUT)
def test_a_moment_is_raised(moment):
    fight = duel({"on": moment, "do": [step("remind", text="now")]}, magic=(Magic("cure"),))
    early = moment in ("fight starts", "round starts", "turn starts")
    assert ("A’s Knack: now." in fight.log()) == early
    BRINGS_ABOUT[moment](fight)
    assert "A’s Knack: now." in fight.log()


THORNS = {"on": "is hit", "when": ["melee"], "to": "source", "do": [step("damage", amount=2)]}


def test_a_trigger_acts_once_for_several_hits_and_the_log_names_it():
    fight = duel(foes=[THORNS], soldier=1)
    fight.use("A", "Unarmed", "Ogre", dice=(3, 3), answers={"attacks": True})
    assert fight.log()[-1] == "A takes 2 damage from Knack: hp 20 → 18."


def test_a_condition_that_counts_against_the_prone_does_so():
    fight = duel({"when": ["target has: prone"], "do": [step("modify", figure="damage", amount=2)]})
    attack("A", 3)(fight)
    fight.apply("Ogre", condition("Prone"))
    attack("A", 3)(fight)
    assert fight.wounds("Ogre") == 1 + 3


def test_an_aura_reaches_as_far_as_it_says_and_ends_with_its_owner():
    fight = duel(foes=[{"to": "enemies within 1", "do": [step("modify", figure="penalty")]}])
    floor = Floor(fight, A=(1, 1), Ogre=(3, 1))
    assert fight.penalty("A") == 0
    floor.move("A", (2, 1))
    assert fight.penalty("A") == 1
    fight.apply("Ogre", condition("Asleep"))
    assert fight.penalty("A") == 0


@pytest.mark.parametrize(
    ("knows", "label", "offered"),
    [
        ("parry", "Unarmed", True),
        ("parry", "Hypnotize 1", False),
        ("mental counter", "Unarmed", False),
        ("mental counter", "Hypnotize 1", True),
    ],
)
def test_a_crit_offers_the_reaction_that_negates_its_kind(knows, label, offered):
    fight = SimpleAttackFight(hero("A", [knows], trickster=1))
    fight.start_battle(boss(magic=(Magic("hypnotize"),)))
    fight.use("Ogre", label, "A", answers={"result": "crit"})
    assert [each.reaction.creature_name for each in fight.reactions()] == ["A"] * offered
    assert not fight["A"].used


def test_a_parried_crit_breaks_no_ritual():
    fight = SimpleAttackFight(hero("A", ["parry"], trickster=1, magic=(Magic("wings", 2),)))
    fight.start_battle(boss()).use("A", "Wings 2")
    fight.use("Ogre", "Unarmed", "A", dice=(6,), react=True)
    assert (fight.wounds("A"), bool(fight["A"].ritual)) == (1, True)


@pytest.mark.parametrize(("circle", "wounds"), [(2, 0), (3, 9)])
def test_counter_spell_answers_a_spell_of_its_circle_or_less(circle, wounds):
    fight = duel(magic=(Magic("counter spell", 2),), night_mage=5)
    fight.do(fights.add, boss("Witch", magic=(Magic("orb", circle, "ice"),)))
    fight.use("Witch", f"Ice Orb {circle}", "A", react=True)
    assert (fight.wounds("A"), len(fight["A"].used)) == (wounds, int(not wounds))


def test_a_rule_can_turn_a_hit_into_a_miss_and_a_miss_into_a_hit():
    fight = duel({"on": "would be hit", "do": [step("change", amount=-1)]})
    attack("Ogre", 2)(fight)
    assert fight.wounds("A") == 0
    fight = duel({"on": "would fail", "do": [step("reroll")]})
    attack("A", 1, 6, 2)(fight)
    assert fight.wounds("Ogre") == 3


def test_a_defense_gained_as_one_is_attacked_counts_for_that_attack():
    fight = duel({"on": "is attacked", "may": True, "do": [step("give", condition="tumbling")]})
    fight.use("Ogre", "Unarmed", "A", dice=(6,), react=True)
    assert fight.wounds("A") == 1


def test_a_rule_can_leave_one_standing():
    fight = duel({"on": "would drop", "once": "day", "do": [step("cancel")]})
    fight.apply("A", Damage(50))
    assert (fight.health("A"), fight["A"].knockouts) == (1, 0)
    fight.apply("A", Damage(50))
    assert fight.health("A") == 0


def test_like_wards_do_not_add_up():
    magic = Magic("resist", 2, "fire"), Magic("resist", 3, "fire")
    fight = SimpleAttackFight(hero("A", day_mage=9, magic=magic))
    for circle in 2, 3:
        fight.use("A", f"Resist Fire {circle}", "A")
    fight.apply("A", Damage(7, "fire"), Damage(1, "ice"))
    assert fight.wounds("A") == 2 + 1


def test_an_exploding_die_of_assassinate_is_a_crit_on_a_ritual():
    fight = SimpleAttackFight(hero("A", ["assassinate"], trickster=1))
    fight.start_battle(boss(magic=(Magic("wings", 2),))).use("Ogre", "Wings 2")
    fight.use("A", "Assassinate", "Ogre", dice=(3, 6, 1), answers={"blitz": True})
    assert fight["Ogre"].ritual is None


@pytest.mark.parametrize(("dice", "x"), [((3, 2, 2), 2), ((3, 5, 5), 4), ((6, 5, 5, 5), 5)])
def test_push_moves_the_token_by_whole_tiles(dice, x):
    fight = duel(magic=(Magic("push", 2),))
    Floor(fight, A=(1, 1), Ogre=(2, 1))
    fight.use("A", "Push 2", "Ogre", dice=dice)
    token = places.all_tokens(fight.documents)[fight["Ogre"].id]
    assert (token.x, token.y) == (x, 1)


def test_reposition_moves_the_token_one_tile():
    fight = SimpleAttackFight(hero("A", ["reposition"], grappler=1)).start_battle(boss())
    Floor(fight, A=(1, 1), Ogre=(2, 1))
    fight.use("A", "Reposition", "Ogre", dice=(3,))
    token = places.all_tokens(fight.documents)[fight["Ogre"].id]
    assert (max(abs(token.x - 2), abs(token.y - 1)), fight.wounds("Ogre")) == (1, 0)


def test_a_move_by_one_who_is_held_is_flagged():
    fight = duel()
    fight.apply("A", condition("Held"))
    assert Floor(fight, A=(1, 1)).move("A", (2, 1)).flags == ["A cannot move (Held)."]


BLEEDING = {"on": "turn starts", "do": [step("damage", amount="1d6")]}


@pytest.mark.parametrize(
    ("rule", "mean"),
    [
        (
            {"on": "hits", "to": "target", "do": [step("damage", amount="1d6")]},
            23 / 15 + 5 / 6 * 3.5,
        ),
        ({"on": "misses", "to": "target", "do": [step("damage", amount=3)]}, 23 / 15 + 3 / 6),
        ({"on": "would fail", "do": [step("change", amount=1)]}, 23 / 15 + 1 / 6),
        (
            {
                "on": "hits",
                "to": "target",
                "do": [step("grant", rules=[BLEEDING], lasts="2 rounds")],
            },
            23 / 15 + 5 / 6 * 7,
        ),
    ],
)
def test_odds_include_triggered_damage(rule, mean):
    assert duel(rule).odds("A", "Unarmed", "Ogre").mean == pytest.approx(mean)


def test_the_sample_plays_with_an_aura_a_trigger_and_reactions():
    table = GameTable.sample("simple-attack")
    table.do("start the fight")
    done = table.do("toll bandit 1 attacks suvi with sling rolling 3")
    assert "Damage 7 = 1 Sling + 5 attackers + 1 Bandit Captain’s Barked Orders." in done.log
    hp = table.show("hadrik")["Health"]
    table.do("bandit captain attacks hadrik rolling 6 4, hadrik reacts with parry")
    assert table.show("hadrik")["Health"] == hp - 2
    table.do("hadrik attacks bandit captain rolling 1 3, bandit captain reacts with riposte")
    assert table.show("hadrik")["Health"] == hp - 4
    table.do("bandit captain takes 9")
    assert table.conditions("bandit captain")["Tumbling"] == 1
