"""Random rules, of every moment and step that a game supports, thrown at each other."""

import os
import random
from contextlib import suppress

import pytest
from msgspec import to_builtins

from narrator_desk.campaign import fights, outcome_edits, validation
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model.documents import ids_from
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, GiveCondition, Healing
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.figures import Operation
from narrator_desk.model.questions import RecordedAnswers
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine import supported
from narrator_desk.store.codec import Codec, encode
from tests.fixtures.game_table import GameTable

SEEDS = range(int(os.environ.get("RULE_SEEDS", "4")))
GROUPS = "", "", "source", "target", "giver", "everyone", "enemies within 4", "1 others within 9"
AMOUNTS = 1, 2, -1, "1d4", "amount", "stacks + 1", "half(health)", "target.max_health", "level"
LENGTHS = "", "1 round", "my next turn", "end of their next turn", "fight"
WHEN = "half health", "not target has: prone", "ask: Now", "health > 1d6", "near ally: 2"


class Writer:
    def __init__(self, system, chance):
        self.system, self.pick, self.chance = system, chance.choice, chance

    def rule(self, depth=2):
        while True:
            moment = self.pick(
                [m for m in Moment if m in self.system.language.moments and m != "used"]
            )
            waits = moment is not Moment.ALWAYS
            rule = r.Rule(
                on=moment,
                who=self.pick(("", "everyone", "others within 6")) if waits else "",
                when=self.pick(((), (), (self.pick(WHEN),))),
                to=self.pick(GROUPS if waits else ("", "everyone", "allies within 3")),
                do=self.steps(moment, depth),
                may=waits and self.chance.random() < 0.3,
            )
            if not supported.problems(self.system, [rule]):
                return rule

    def steps(self, moment, depth):
        kinds = supported.steps_at(self.system, moment)
        return tuple(self.step(self.pick(kinds), moment, depth) for _ in range(2)) if depth else ()

    def step(self, kind, moment, depth):
        system, pick, language = self.system, self.pick, self.system.language
        fields = {
            **dict.fromkeys(("amount", "stacks", "tiles", "most"), lambda: pick(AMOUNTS)),
            **dict.fromkeys(("failed", "hit", "then"), lambda: self.steps(moment, depth - 1)),
            "figure": lambda: pick(list(system.figures.values())),
            "condition": lambda: pick(list(system.conditions.built_in)),
            "counter": lambda: pick(system.counters),
            "type": lambda: pick(system.damage_types),
            "feat": lambda: pick(list(language.feats) or [""]),
            "weapon": lambda: pick(["", *language.weapons]),
            "effect": lambda: pick(list(language.specials)),
            **({"name": lambda: "Built"} if kind is r.Build else {}),
            "statblock": lambda: bestiary(system)[0].id,
            "operation": lambda: pick(list(Operation)),
            "lasts": lambda: pick(LENGTHS),
            "rules": lambda: (self.rule(depth - 1),),
            "options": lambda: (r.Option("One", self.steps(moment, depth - 1)),),
        }
        return kind(
            **{name: make() for name, make in fields.items() if name in kind.__struct_fields__}
        )


class Eager(RecordedAnswers):
    def reaction(self, key, offer):
        self.given.setdefault(self.next_key(key), True)
        return super().reaction(key, offer)


def some_edit(table, chance):
    system, fighting = table.session.system, running_fight(table.documents).fighting()
    one, other = chance.choice(fighting), chance.choice(fighting)
    action = chance.choice(system.actions.offered(table.documents, one, [other])[:3])
    outcome = chance.choice([Damage(3), Damage(30), Healing(9)])
    return chance.choice(
        [
            fights.next_turn,
            action.edit,
            action.edit,
            lambda d: outcome_edits.apply(d, [one], outcome),
        ]
    )


def result_of(edit, documents, answers):
    with ids_from(1):
        edit(draft := Draft(documents, answers))
    return to_builtins(draft.changed), [each.line() for each in draft.events]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["mythlight", "simple-attack"])
def test_every_chain_ends_replays_the_same_can_be_stored_and_undoes(game, seed):
    table, chance, codec = GameTable.sample(game), random.Random(seed), Codec(game)
    session, documents, first = table.session, table.documents, table.state()
    writer = Writer(session.system, chance)
    if not running_fight(documents):
        session.apply("Start", fights.next_turn)
    for id in running_fight(documents).fighting():
        gift = GiveCondition("Gift", rules=tuple(writer.rule() for _ in range(4)))
        session.apply(
            "Gift", lambda draft, id=id, gift=gift: outcome_edits.apply(draft, [id], gift)
        )
    for number in range(15):
        edit, answers = some_edit(table, chance), Eager(seeded(number), {}, rolling=True)
        with suppress(Refusal):
            played = result_of(edit, documents, answers)
            assert result_of(edit, documents, RecordedAnswers(None, answers.given)) == played
            draft = session.apply("Play", edit, RecordedAnswers(seeded(0), answers.given, True))
            assert len(codec.events.decode(encode(draft.events))) == len(draft.events)
        validation.check(documents)
    assert all(codec.encode_checked(each) for each in documents)
    while session.undo():
        pass
    assert table.state() == first
