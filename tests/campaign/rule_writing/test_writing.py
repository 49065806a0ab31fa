"""Patterns, copies, the marks on parts that would do nothing, and any run of clicks."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from narrator_desk.campaign.rule_writing import patterns, trial
from narrator_desk.campaign.rule_writing.faults import faults
from narrator_desk.campaign.rule_writing.offers import AskAmount, Pick, Submenu, leaves
from narrator_desk.campaign.rule_writing.place import holder_of
from narrator_desk.campaign.rule_writing.rule_edits import RuleEdits, can_change
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.model.documents import Campaign, DocumentIndex
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import supported
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.simple_attack.abilities.catalogue import MANEUVERS, SPELLS
from tests.fixtures.rule_stages.mythlight import MYTHLIGHT
from tests.fixtures.rule_stages.simple_attack import SIMPLE_ATTACK
from tests.fixtures.rule_stages.stage import MARKED

KINDS = [(game, kind) for game in (MYTHLIGHT, SIMPLE_ATTACK) for kind in game.entries]
EACH_KIND = pytest.mark.parametrize(("game", "kind"), KINDS, ids=str)


def marks(place, rule):
    lines = place.walk(RuleEdits(place, rule).line)
    return [reason for each in lines for reason in faults(*each).values()]


def menus(place, rule):
    """All that can be clicked."""
    edits = RuleEdits(place, rule)
    for here, line in place.walk(edits.line):
        changeable = (part for part in line.parts if can_change(line, part))
        yield from (edits.for_part(here, line, part) for part in changeable)
        yield from (edits.new_tests(here, line), edits.more(here, line))
        for branch in line.branches:
            yield edits.additions(here.within(line, branch), branch)
            yield edits.for_heading(here, line, branch)


@EACH_KIND
def test_each_pattern_shows_what_it_does_when_it_is_tried(game, kind):
    found = patterns.patterns(game.place(kind))
    assert len(found) >= 9
    for name, (rule,) in found.items():
        tried = trial.try_rule(game.documents, game.entries[kind], rule)
        assert tried, name
        assert tried.changes or "reminder" in name, name


def test_a_spell_starts_with_the_damage_that_spells_gain():
    (rule,) = patterns.patterns(MYTHLIGHT.place("spell"))["Deals damage when used"]
    assert rule.do == (r.DealDamage("2 + spell_damage + upcast", "fire"),)
    edits = RuleEdits(place := MYTHLIGHT.place("spell"), rule)
    (steps,) = edits.line.branches
    (more,) = next(edits.additions(place.within(edits.line, steps), steps)).value
    assert more.do[1] == r.DealDamage(2)


def test_a_game_with_no_attacks_is_offered_no_thorns(duel):
    documents = DocumentIndex([Campaign(name="Test", rules="duel")])
    place = MYTHLIGHT.place()
    found = patterns.patterns(replace(place, words=replace(place.words, documents=documents)))
    assert "Damage each turn" in found
    assert not any("Thorns" in name or "rider" in name for name in found)
    assert all(
        trial.try_rule(documents, MYTHLIGHT.entries["condition"], *e) for e in found.values()
    )


def test_what_a_rule_asks_for_is_supposed_when_the_arena_does_not_have_it():
    rule = r.on(Moment.TURN_STARTS, r.Heal(3), when=("dark",))
    tried = trial.try_rule(MYTHLIGHT.documents, MYTHLIGHT.entries["trait"], rule)
    assert tried.supposing == "I am in the dark"
    assert tried.changes == ("Dummy’s Health: 25 instead of 22",)


@pytest.mark.parametrize(
    ("kind", "rule", "said"),
    [
        ("condition", r.on(Moment.USED, r.Heal()), "never comes"),
        ("trait", r.on(Moment.HITS, r.Heal(), to="giver"), "is nobody here"),
        ("trait", r.on(Moment.HITS, r.Heal("stacks")), "counts as 0"),
        ("trait", r.on(Moment.USED, r.Heal("upcast")), "counts as 0"),
        ("trait", r.on(Moment.RESTS, r.Heal("amount")), "counts as 0"),
        ("spell", r.on(Moment.HITS, r.RegainUse()), "no use to regain"),
        ("trait", r.Rule(do=(r.DealDamage(),)), "needs a moment"),
        ("trait", r.always(r.Modify("movement"), when=("melee",)), "is never so"),
        ("trait", r.on(Moment.HITS, r.Give("deleted")), "no such condition"),
        ("trait", r.on(Moment.HITS, r.Heal("2 +")), "Cannot read"),
        ("trait", r.on(Moment.RESTS, r.Heal(), when=("fighting",)), "is never so"),
        ("trait", r.on(Moment.SLEEPS, r.Heal()), "does nothing at this moment"),
        ("trait", r.on(Moment.FIGHT_ENDS, r.Give("prone", lasts="1 round")), "is over as soon"),
        ("trait", r.on(Moment.HITS), "Nothing happens yet"),
    ],
)
def test_a_part_that_would_do_nothing_is_marked(kind, rule, said):
    (reason,) = set(marks(MYTHLIGHT.place(kind), rule))
    assert said in reason


@pytest.mark.parametrize(
    ("moment", "words"),
    [
        ("When I am hit", "When I am hit, the attacker takes 1 damage and I regain 1 Health."),
        ("When I hit", "When I hit, the target takes 1 damage and I regain 1 Health."),
        (
            "When I move",
            "When I move, 1 chosen enemy within 1 tile takes 1 damage and I regain 1 Health.",
        ),
    ],
)
def test_harm_does_not_turn_on_its_owner_when_another_moment_is_picked(moment, words):
    rule = r.on(Moment.USED, r.DealDamage(), r.Heal(to="self"))
    edits = RuleEdits(place := MYTHLIGHT.place("trait"), rule)
    offers = leaves(edits.for_part(place.of(edits.line), edits.line, edits.line.parts[1]))
    rules = next(each.value for each in offers if each.label == moment)
    assert describe(MYTHLIGHT.documents, rules) == words


def shipped():
    for edition in "april", "july":
        documents = DocumentIndex([Campaign(name="Test", rules="mythlight", edition=edition)])
        system = MYTHLIGHT.place().words.system
        entries = system.catalogues.entries(documents, starter_entries(system.key))
        yield documents, [*system.conditions.all(documents), *entries]
    conditions = SIMPLE_ATTACK.place().words.system.conditions.built_in.values()
    yield SIMPLE_ATTACK.documents, [*conditions, *SPELLS.values(), *MANEUVERS.values()]


def test_every_entry_that_comes_with_the_desk_opens_unmarked_with_menus_that_work():
    marked, seen = [], set()
    for documents, entries in shipped():
        for entry in (each for each in entries if getattr(each, "rules", ())):
            place = MYTHLIGHT.place()
            words = replace(place.words, documents=documents)
            place = replace(place, words=words, holder=holder_of(documents, entry))
            for rule in entry.rules:
                marked += [f"{entry.name}: {reason}" for reason in marks(place, rule)]
                if not (kinds := {type(step) for step in r.walk(rule.do)}) <= seen:
                    seen |= kinds
                    assert all(offer.label for menu in menus(place, rule) for offer in leaves(menu))
    assert not marked, "\n".join(sorted(set(marked)))


def clicked(offers, random):
    offer = random.choice(offers)
    if isinstance(offer, Submenu):
        return clicked(offer.offers, random)
    if isinstance(offer, Pick):
        return offer.value
    if isinstance(offer, AskAmount):
        name = random.choice(list(offer.names.values()))
        return offer.then(offer.read(random.choice(("2", "0", f"half({name})", "[1, 2 at 3]"))))
    return offer.then("Left or right? {} <b>")


@EACH_KIND
def test_any_run_of_clicks_leaves_a_rule_that_is_stored_tried_and_sound_or_marked(game, kind):
    random, place = Random(kind), game.place(kind)
    for _ in range(4):
        (rule,) = random.choice(list(patterns.patterns(place).values()))
        for _ in range(15):
            all_menus = list(menus(place, rule))
            if offers := list(random.choice(all_menus)):
                rule = next(iter(clicked(offers, random)), rule)
            assert msgspec.json.decode(msgspec.json.encode(rule), type=r.Rule) == rule
            problems = supported.problems(place.words.system, [rule], [MARKED.id])
            assert marks(place, rule) or not problems, (problems, describe(game.documents, [rule]))
        trial.try_rule(game.documents, game.entries[kind], rule)
