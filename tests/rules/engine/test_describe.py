"""Rules in plain English."""

import re
from functools import cache
from typing import get_args, get_origin

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.model.documents import Campaign, DocumentIndex
from narrator_desk.model.effects import Status
from narrator_desk.model.rule_language import phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.engine.interface import RuleSource
from narrator_desk.rules.engine.when import TESTS
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.mythlight_fight import hero

ODO = hero("Odo", level=7)
MYTHLIGHT = DocumentIndex([Campaign(name="Test", rules="mythlight"), ODO])
SIMPLE_ATTACK = DocumentIndex([Campaign(name="Test", rules="simple-attack")])


def said(*rules, documents=MYTHLIGHT, **whose):
    return describe(documents, msgspec.convert(rules, tuple[r.Rule, ...]), **whose)


def step(kind, **fields):
    return {"step": kind, **fields}


def rule(on, *do, **fields):
    return {"on": on, "do": do, **fields}


FIRE = step("damage", amount=2, type="fire")
BURN = step("give", condition="burn")
ARMOR = step("modify", figure="armor")


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (rule("is hit", FIRE, to="source"), "When I am hit, the attacker takes 2 Fire."),
        (
            rule("always", ARMOR | {"amount": "max(movement - 5, 0)"}),
            "Armor raised by Movement − 5 (at least 0).",
        ),
        (
            rule("always", ARMOR | {"amount": "level + max(movement - 5, 0)"}),
            "Armor raised by level + (Movement − 5 (at least 0)).",
        ),
        (
            rule("is hit", BURN | {"lasts": "end of their next turn"}),
            "When I am hit, I gain Burn until my next turn ends.",
        ),
        (
            rule("is hit", step("remind", text="Too soon", warns=True)),
            "When I am hit, the desk warns “Too soon”.",
        ),
        (
            rule("hits", FIRE, BURN, to="target", when=["target has: prone"], once="round"),
            "When I hit and the target is affected by Prone (once a scene), "
            "the target takes 2 Fire and gains Burn.",
        ),
        (
            rule("is healed", step("heal"), to="source"),
            "When I am healed, the healer regains 1 Health.",
        ),
        (rule("always", ARMOR), "+1 Armor."),
        (rule("always", ARMOR, to="allies within 2"), "Each ally within 2 tiles has +1 Armor."),
        (
            rule("always", ARMOR, when=["half health or down"]),
            "+1 Armor while I am at or below half Health or down.",
        ),
        (
            rule("always", step("modify", figure="movement", operation="halve")),
            "Movement halved.",
        ),
        (
            rule("always", step("resist", type="fire"), step("prevent", condition="burn")),
            "Resistant to Fire and immune to Burn.",
        ),
        (
            rule("would take damage", step("change", amount=-2), who="allies within 5", may=True),
            "When an ally within 5 tiles would take damage, I may react: "
            "the damage is lowered by 2.",
        ),
        (
            rule("would take damage", step("redirect"), who="allies", when=["damage type: fire"]),
            "When an ally would take Fire damage, the damage goes to me instead.",
        ),
        (
            rule("drops", step("heal", to="target"), who="allies"),
            "When an ally drops, that ally regains 1 Health.",
        ),
        (
            rule("would drop", step("cancel"), once="day"),
            "When I would drop (once a day), I am left with 1 Health.",
        ),
        (
            rule("would take damage", step("change", amount="-1 - level")),
            "When I would take damage, the damage is lowered by 1 + level.",
        ),
        (
            rule("used", step("attack", damage=[FIRE], hit=[BURN], miss=[step("heal", to="self")])),
            "I attack the target: on a hit, it takes 2 Fire and gains Burn; "
            "on a miss, I regain 1 Health.",
        ),
        (
            rule("used", FIRE | {"when": ["target enemy"]}, BURN | {"when": ["target enemy"]}),
            "If the target is my enemy, the target takes 2 Fire and gains Burn.",
        ),
        (rule("always", ARMOR | {"amount": "2 + level"}), "Armor raised by 2 + level."),
        (rule("round ends", step("end", stacks=1)), "When a scene ends, this loses 1 stack."),
        (
            rule("turn starts", step("damage", amount="2 * stacks", type="fire")),
            "When I start my turn, I take 2 Fire per stack.",
        ),
        (
            rule("used", step("check", score=9, failed=[FIRE, BURN], passed=[step("damage")])),
            "The target rolls to resist against 9: on a failure, it takes 2 Fire and gains Burn; "
            "on a success, it takes 1 damage.",
        ),
        (
            rule(
                "used",
                step("grant", rules=[rule("always", ARMOR)], until=["hits", "misses"]),
                to="self",
            ),
            "I have +1 Armor until I hit or miss.",
        ),
        (
            rule("used", step("grant", rules=[rule("moves", FIRE)], lasts="1d6 rounds")),
            "The target gains this for 1d6 scenes: “When I move, I take 2 Fire.”",
        ),
        (
            rule(
                "used", step("choose", options=[{"name": "Sear", "do": [FIRE]}, {"name": "Glow"}])
            ),
            "I choose one: Sear (the target takes 2 Fire) or Glow.",
        ),
        (
            rule("used", step("move", tiles=2), to="2 enemies within 1", when=["health >= 2"]),
            "If Health is at least 2, 2 chosen enemies within 1 tile are pushed 2 tiles.",
        ),
        (
            rule("rests", step("remind", text="A round of ale for {}.", amount="level")),
            "When I rest: A round of ale for level.",
        ),
    ],
)
def test_a_rule_reads_as_a_sentence(stored, words):
    assert said(stored) == words


@pytest.mark.parametrize(
    ("amount", "in_words", "for_odo"),
    [
        ("1 + level", "Fire damage equal to 1 + level", "8 Fire"),
        ("[2, 3 at 6]", "2 Fire, or 3 from level 6", "3 Fire"),
        ("half(level)", "Fire damage equal to half level", "4 Fire"),
        ("1d6 per level", "1d6 Fire per level", "7d6 Fire"),
        ("2d4 + level - 9", "Fire damage equal to 2d4 + level − 9", "2d4 + 7 − 9 Fire"),
        ("level + target.level", "Fire damage equal to level + the target’s level", None),
    ],
)
def test_an_amount_is_in_words_or_in_its_owners_numbers(amount, in_words, for_odo):
    stored = rule("used", step("damage", amount=amount, type="fire"))
    assert said(stored) == f"The target takes {in_words}."
    for_odo = for_odo or "Fire damage equal to 7 + the target’s level"
    assert said(stored, owner=ODO.id) == f"The target takes {for_odo}."


def test_a_status_speaks_in_its_stacks_and_in_the_numbers_of_its_giver():
    source = RuleSource("", "", (), numbers={"level": 2}, status=Status("Hex", stacks=3))
    stored = rule("always", step("modify", figure="armor", amount="-(level + stacks)"))
    assert said(stored, owner=ODO.id, source=source) == "−5 Armor."


def test_each_game_has_its_own_words():
    stored = rule("round ends", step("heal"), when=["half health"])
    words = "When a round ends and I am at or below half hp, I regain 1 hp."
    assert said(stored, documents=SIMPLE_ATTACK) == words


def test_rules_at_one_moment_are_one_sentence():
    words = "When I move, I take 2 Fire and gain Burn."
    assert said(rule("moves", FIRE), rule("moves", BURN)) == words


def test_use_is_named_only_beside_other_rules():
    words = "+1 Armor. When I use it, the target takes 2 Fire."
    assert said(rule("always", ARMOR), rule("used", FIRE)) == words


def _odd(*usual):
    return st.sampled_from(usual) | st.text("{}()[]<>=:+-d19 aor.,é\n", max_size=8)


AMOUNTS = st.integers(-3, 3) | _odd(
    *("stacks", "-stacks", "amount", "1d6 + level", "(level)d6", "[1d4, -2 at 3]", "9999d6"),
    *("-half(source.health)", "max(1, giver.level) * distance", "round > 1", "2 per unknown"),
)
GROUPS = _odd("", *(each.value for each in phrases.Who), "2 allies within level of target")
LASTS = _odd("", *(each.value for each in phrases.Ending), "1 round", "half(level) hours")
WHEN = st.lists(
    _odd(*TESTS, "not target has: prone", "source within: 2 or x", "1 < level", "ask: {a} or b"),
    max_size=2,
)
FIELDS = {
    **dict.fromkeys(("to", "who", "affects"), GROUPS),
    "lasts": LASTS,
    "types": st.lists(_odd("fire", "slash"), max_size=2).map(tuple),
    "when": WHEN.map(tuple),
}


NESTED = "do", "then", "failed", "passed", "hit", "miss", "rules", "options", "damage", "bonuses"


def _few(things):
    return st.lists(things, max_size=2).map(tuple)


def _any(kind, depth):
    """Whatever fields a kind has or gains are filled, with steps and rules to this depth."""

    def field(each):
        if each.name in NESTED and get_origin(each.type) is tuple:
            return _few(_one_of(get_args(each.type)[0], depth - 1)) if depth else st.just(())
        if each.name in FIELDS or each.type == Amount:
            return FIELDS.get(each.name, AMOUNTS)
        if each.type == tuple[str, ...]:
            return _few(_odd("", "fire", "ice"))
        return _odd("", "burn", "armor") if each.type is str else st.from_type(each.type)

    return st.builds(kind, **{each.name: field(each) for each in msgspec.structs.fields(kind)})


@cache
def _one_of(kinds, depth):
    return st.deferred(lambda: st.one_of(_any(e, depth) for e in get_args(kinds) or (kinds,)))


RULES = _one_of(r.Rule, 4)


@settings(max_examples=150)
@given(RULES)
def test_any_rule_that_can_be_stored_can_be_told(stored):
    for documents, owner in (MYTHLIGHT, ODO.id), (MYTHLIGHT, None), (SIMPLE_ATTACK, None):
        words = describe(documents, [stored], owner)
        assert not re.search(r"None|Moment|Who\.|\*\*|@", words)
        assert words or all(isinstance(each, r.Remind) for each in stored.do)


@pytest.mark.parametrize("game", SYSTEMS)
def test_no_two_moments_or_tests_read_the_same(game):
    documents = DocumentIndex([Campaign(name="Test", rules=game)])
    language = SYSTEMS[game].language
    tests = [f"target {key}: 2" for key in TESTS if key != phrases.COMPARE]
    tests += [*language.facts, *language.tests]
    rules = [r.on(moment, r.Heal()) for moment in Moment]
    rules += [r.on(Moment.HITS, r.Heal(), when=(test,)) for test in tests]
    assert len({describe(documents, [each]) for each in rules}) == len(rules)


def test_a_rules_own_words_stand_for_it_and_those_after_it_until_they_are_changed():
    armor = {"do": [{"step": "modify", "figure": "armor"}]}
    rules = armor, {**armor, "says": "I gain {half(level)} Guard."}, armor
    assert said(*rules) == "+1 Armor. I gain half level Guard."
    assert said(*rules, owner=ODO.id) == "+1 Armor. I gain 4 Guard."
    changed = r.reworded(msgspec.convert(rules, tuple[r.Rule, ...]))
    assert describe(MYTHLIGHT, changed) == "+1 Armor, +1 Armor and +1 Armor."


def test_an_offer_that_costs_no_reaction_is_not_called_one():
    offer = rule("would take damage", step("change", amount=-2), may=True)
    assert said(offer, reacts=False) == (
        "When I would take damage, if I choose: the damage is lowered by 2."
    )
