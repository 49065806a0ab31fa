"""Rules to start from: the desk's patterns, and those of any entry."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from narrator_desk.campaign.rule_writing.faults import faults
from narrator_desk.campaign.rule_writing.new_steps import usual, usual_condition, usual_figure
from narrator_desk.campaign.rule_writing.place import Place
from narrator_desk.model.documents import Document, numbered_names
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.names import names_in
from narrator_desk.resource_paths import resource
from narrator_desk.rules.engine.sentences.lines import rule_line

Rules = tuple[r.Rule, ...]


def patterns(place: Place) -> dict[str, Rules]:
    """Those that work here, by name."""
    fitted = ((name, (_fitted(place, rule),)) for name, rule in _stored().items())
    return {
        place.words.in_game_words(name): rules
        for name, rules in fitted
        if works(place, rules) and _suits(place, rules)
    }


def examples(place: Place, bundled: Iterable[Document]) -> dict[str, Rules]:
    """The rules of every condition and entry, by its name, if the moment of one can come here."""
    system, documents = place.words.system, place.words.documents
    named = [(each.name, each.rules) for each in system.conditions.all(documents)]
    named += [(each.name, each.rules) for each in system.listings(documents, list(bundled))]
    useful = (each for each in named if any(place.comes(rule.on) for rule in each[1]))
    return numbered_names(sorted(useful, key=_by_name))


def works(place: Place, rules: Rules) -> bool:
    lines = (each for rule in rules for each in place.walk(rule_line(place.words, rule)))
    return not any(faults(*each) for each in lines)


def counts_stacks(rules: Rules) -> bool:
    """Whether they read or take away the stacks of the status that they are on."""
    ends = (step for step in r.steps_on(rules, *Moment) if isinstance(step, r.End))
    return "stacks" in names_in(rules) or any(each.stacks and not each.condition for each in ends)


def _by_name(named: tuple[str, Rules]) -> str:
    return named[0].casefold()


@cache
def _stored() -> dict[str, r.Rule]:
    return msgspec.json.decode(
        resource("rule_form", "patterns.json").read_bytes(), type=dict[str, r.Rule]
    )


def _suits(place: Place, rules: Rules) -> bool:
    """Only a status wears off, and only one that stacks has stacks."""
    ends = any(isinstance(each, r.End) and not each.condition for each in r.walk(rules[0].do))
    return (place.holder.borne or not ends) and (place.holder.stacks or not counts_stacks(rules))


def _fitted(place: Place, part: Any) -> Any:
    """With this game's usual figure, condition, type or feat in the place of any that it lacks."""
    if isinstance(part, tuple):
        return tuple(_fitted(place, each) for each in part)
    if not isinstance(part, msgspec.Struct):
        return part
    fields = {name: _fitted(place, getattr(part, name)) for name in part.__struct_fields__}
    known = {
        "figure": (place.figures(), usual_figure(place)),
        "condition": (place.conditions(), usual_condition(place)),
        "type": (place.damage_types(), ""),
        "feat": ({key: str.__str__(key) for key in place.language.feats}, ""),
    }
    for name, (keys, otherwise) in known.items():
        if fields.get(name):
            fields[name] = usual(keys, fields[name], otherwise)
    if isinstance(part, r.Rule) and part.on is Moment.USED:
        usual_amount = {r.DealDamage: {"amount": place.holder.damage}}
        fields["do"] = tuple(replace(e, **usual_amount.get(type(e), {})) for e in fields["do"])
    if isinstance(part, r.Rule):
        fields["when"] = tuple(each for each in part.when if each in _tests(place, part))
    return replace(part, **fields)


def _tests(place: Place, rule: r.Rule) -> list[str]:
    return place.of(rule_line(place.words, rule)).tests()
