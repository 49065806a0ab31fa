"""What a rule's `when` can ask for, in any game. A game adds its own facts and tests."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from msgspec import Struct

from narrator_desk.model.creatures import Creature, Size
from narrator_desk.model.effects import Status, status_key
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.rule_language import formulas, moments, phrases
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import ASK, COMPARE, Clause, Who
from narrator_desk.model.rule_language.rules import Nature
from narrator_desk.rules.engine.company import company, distance, side_of
from narrator_desk.rules.engine.interface import Argument
from narrator_desk.rules.engine.rule_index import aided_by, caused_by, index_of, of_path
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.registry import system_of

HARMFUL = Nature.HARMFUL.value
"""Stands for any condition that is not helpful, and for harmful granted rules."""
NATURES = {each.value: each for each in Nature}
_SIZES = tuple(Size)


class Test(Struct, frozen=True):
    words: str
    """They follow `is`, or `it is` if it is not of a creature. `{}` stands for the argument."""
    holds: Callable[[Scope, Creature, str], bool]
    argument: Argument = Argument.NONE
    of_creature: bool = True
    of_others: bool = False
    """Whether it compares a creature with the rule's owner, and so says nothing of the owner."""
    moments: Collection[Moment] | None = None
    """For one that is about the happening: those that have such a thing."""


def holds(scope: Scope, when: Iterable[str]) -> bool:
    for text in when:
        if not any(_clause_holds(scope, clause) for clause in phrases.clauses(text)):
            return False
    return True


def statuses_named(scope: Scope, creature: Creature, name: str) -> list[Status]:
    """Those of a condition, or granted rules and tags of this name, or all that are harmful."""
    if name in NATURES:
        nature = system_of(scope.documents).conditions.nature
        return [each for each in creature.statuses if nature(scope.documents, each) == name]
    tag = f"tag:{name.casefold()}"
    known = (each for each in creature.statuses if each.is_known_to(scope.owner))
    return [each for each in known if _goes_by(each, creature, name, tag)]


def _goes_by(status: Status, bearer: Creature, name: str, tag: str) -> bool:
    """What another has laid on it goes by its facts too, such as `curse`."""
    return status_key(status) in (name, tag) or (
        name in status.facts and status.source != bearer.id
    )


def _says_yes(scope: Scope, creature: Creature, question: str) -> bool:
    about = "" if creature.id == scope.owner else f" ({creature.name})"
    return scope.asks(f"{scope.name}: {question}{about}")


def _compares(scope: Scope, _: Creature, comparison: str) -> bool:
    """Nothing is true of a target that is not there."""
    if not scope.targets and any(n.startswith("target.") for n in formulas.names(comparison)):
        return False
    return bool(scope.value(comparison))


def _clause_holds(scope: Scope, clause: Clause) -> bool:
    creature, language = scope.one(clause.who), scope.language
    if not creature:
        return False
    if test := TESTS.get(clause.test):
        found = test.holds(scope, creature, clause.argument)
    elif own := language.tests.get(clause.test):
        found = own.holds(scope.documents, creature)
    elif scope.happening:
        found = clause.test in scope.happening.facts
    else:
        return False
    return found != clause.negated


def _has(scope: Scope, creature: Creature, name: str) -> bool:
    return bool(statuses_named(scope, creature, name))


def _has_mine(scope: Scope, creature: Creature, name: str) -> bool:
    return any(each.source == scope.owner for each in statuses_named(scope, creature, name))


def _has_ours(scope: Scope, creature: Creature, name: str) -> bool:
    """What nobody is on record as having given counts."""
    ours = phrases.Group(Who.SELF_AND_ALLIES)
    givers = (each.source for each in statuses_named(scope, creature, name))
    return any(
        not scope.documents.find(id, Creature) or scope.includes(ours, id or "") for id in givers
    )


def _health_at_most(halves: int) -> Callable[[Scope, Creature, str], bool]:
    def test(scope: Scope, creature: Creature, _: str) -> bool:
        maximum = scope.language.number(scope.documents, creature, "max_health")
        return 2 * (maximum - creature.wounds) <= halves * maximum

    return test


def _size_over_owner(scope: Scope, creature: Creature) -> int:
    own = scope.one(Who.SELF) or creature
    return _SIZES.index(creature.size) - _SIZES.index(own.size)


def _is_at_least(_: Scope, creature: Creature, size: str) -> bool:
    return any(each.label == size for each in _SIZES[: _SIZES.index(creature.size) + 1])


def _is_within(scope: Scope, creature: Creature, tiles: str) -> bool:
    within = scope.value(formulas.read(tiles))
    apart = distance(scope.documents, scope.owner, creature.id)
    if apart is None:
        return scope.asks(f"{scope.name}: {creature.name} is within {within}")
    return apart <= within


def _is_near(kind: Who) -> Callable[[Scope, Creature, str], bool]:
    """To one of the owner's allies or enemies, who can act."""

    def test(scope: Scope, creature: Creature, tiles: str) -> bool:
        documents, within = scope.documents, scope.value(formulas.read(tiles))
        group, can_act, measured = phrases.Group(kind), scope.language.can_act, True
        for id in company(documents).sides:
            if id != creature.id and scope.includes(group, id):
                apart = distance(documents, creature.id, id)
                measured = measured and apart is not None
                near = apart is not None and apart <= within
                if near and can_act(documents, documents.get(id, Creature)):
                    return True
        one = "an ally" if kind is Who.ALLIES else "an enemy"
        return not measured and scope.asks(
            f"{scope.name}: {one} within {within} of {creature.name}"
        )

    return test


def _is_nearest(scope: Scope, creature: Creature, _: str) -> bool:
    """Of those who can act. With no map, anyone is."""
    documents, owner = scope.documents, scope.owner
    others = (documents.get(id, Creature) for id in company(documents).sides if id != owner)
    able = (each for each in others if scope.language.can_act(documents, each))
    apart = distance(documents, owner, creature.id) or 0
    return all((distance(documents, owner, each.id) or apart) >= apart for each in able)


def _is_active(scope: Scope, creature: Creature, _: str) -> bool:
    fight = running_fight(scope.documents)
    return bool(fight and fight.active == creature.id)


def _is_ally(scope: Scope, creature: Creature, _: str) -> bool:
    return scope.includes(phrases.Group(Who.ALLIES), creature.id)


def _is_enemy(scope: Scope, creature: Creature, _: str) -> bool:
    return side_of(scope.documents, scope.owner).opposes(side_of(scope.documents, creature.id))


def _is_of_type(scope: Scope, _: Creature, type: str) -> bool:
    parts = scope.happening.damage if scope.happening else ()
    return any(each.casefold() == type.casefold() for part in parts for each in part.types)


def _is_of_own_type(scope: Scope, *_: object) -> bool:
    """A rule that has no type of its own takes any."""
    parts = scope.happening.damage if scope.happening else ()
    return any(part.type and scope.source.type in ("", part.type) for part in parts)


def _is_felt(scope: Scope, *_: object) -> bool:
    return bool(scope.source.status and scope.source.status.felt)


def _is_timed(scope: Scope, *_: object) -> bool:
    return bool(scope.source.status and scope.source.status.timer)


def _is_condition(scope: Scope, _: Creature, name: str) -> bool:
    given = scope.happening.condition if scope.happening else ""
    status = (scope.happening and scope.happening.given) or Status("", given)
    if name not in NATURES:
        return status_key(status) in (name, f"tag:{name.casefold()}")
    return system_of(scope.documents).conditions.nature(scope.documents, status) == name


def _is_caused_by(scope: Scope, _: Creature, condition: str) -> bool:
    return bool(scope.happening and caused_by(condition) in scope.happening.facts)


def _is_own_doing(scope: Scope, *_: object) -> bool:
    causes = scope.draft.causes if scope.moment is not Moment.ALWAYS else ()
    return any(
        (id, key.rpartition(":")[0]) == (scope.owner, scope.source.key) for id, key in causes
    )


def _is_of_path(scope: Scope, _: Creature, path: str) -> bool:
    return bool(scope.happening and of_path(path) in scope.happening.facts)


def _is_aided_by(scope: Scope, _: Creature, path: str) -> bool:
    return bool(scope.happening and aided_by(of_path(path)) in scope.happening.facts)


def _is_done_with(scope: Scope, _: Creature, name: str) -> bool:
    return bool(scope.happening and any(each.name == name for each in scope.happening.using))


def _is_chosen(scope: Scope, creature: Creature, _: str) -> bool:
    if not (scope.happening and (chosen := scope.source.chosen)):
        return False
    named = chosen in scope.happening.facts or chosen == scope.happening.name
    return named or _is_of_type(scope, creature, chosen)


def _has_entry(scope: Scope, creature: Creature, name: str) -> bool:
    return any(each.name == name for each in index_of(scope.documents, creature).sources)


def _can_use(scope: Scope, creature: Creature, name: str) -> bool:
    named = (each for each in index_of(scope.documents, creature).sources if each.name == name)
    return any(e.price and e.price.can_pay(scope.documents, creature.id) for e in named)


def _is_main_target(scope: Scope, creature: Creature, _: str) -> bool:
    return bool(scope.happening and scope.happening.target == creature.id)


def _is_counter(scope: Scope, _: Creature, counter: str) -> bool:
    return bool(scope.happening and scope.happening.counter == counter)


def _is_companion(scope: Scope, creature: Creature, _: str) -> bool:
    return scope.includes(phrases.Group(Who.COMPANIONS), creature.id)


def _is_to_itself(scope: Scope, *_: object) -> bool:
    return bool(scope.happening and scope.happening.source == scope.happening.target)


def _is_between_allies(scope: Scope, *_: object) -> bool:
    one, other = (scope.happening.source, scope.happening.target) if scope.happening else ("", "")
    side = partial(side_of, scope.documents)
    return bool(one and other and one != other and side(one) is side(other))


def _is_using_mine(scope: Scope, creature: Creature, _: str) -> bool:
    held = {each.name for each in scope.language.sources(creature)}
    return bool(scope.happening and any(each.name in held for each in scope.happening.using))


def _is_using_this(scope: Scope, *_: object) -> bool:
    return bool(scope.happening and any(e.key == scope.source.key for e in scope.happening.using))


TESTS = {
    "has": Test("affected by {}", _has, Argument.CONDITION),
    "has mine": Test("affected by my {}", _has_mine, Argument.CONDITION, of_others=True),
    "has ours": Test("affected by {} from my side", _has_ours, Argument.CONDITION, of_others=True),
    "half health": Test("at or below half Health", _health_at_most(1)),
    "full health": Test("unhurt", lambda _, creature, __: not creature.wounds),
    "down": Test("down", _health_at_most(0)),
    "larger": Test("larger than me", lambda s, c, _: _size_over_owner(s, c) > 0, of_others=True),
    "smaller": Test("smaller than me", lambda s, c, _: _size_over_owner(s, c) < 0, of_others=True),
    "at least": Test("{} or bigger", _is_at_least, Argument.TEXT),
    "me": Test("me", lambda scope, creature, _: creature.id == scope.owner, of_others=True),
    "ally": Test("my ally", _is_ally, of_others=True),
    "companion": Test("my companion", _is_companion, of_others=True),
    "enemy": Test("my enemy", _is_enemy, of_others=True),
    "gave this": Test("who gave me this", lambda s, c, _: c is s.one(Who.GIVER), of_others=True),
    "within": Test("within {} of me", _is_within, Argument.AMOUNT, of_others=True),
    "near ally": Test("within {} of an ally of mine", _is_near(Who.ALLIES), Argument.AMOUNT),
    "near enemy": Test("within {} of an enemy of mine", _is_near(Who.ENEMIES), Argument.AMOUNT),
    "nearest": Test("the nearest to me", _is_nearest, of_others=True),
    "active": Test("taking a turn", _is_active),
    "fighting": Test("in a fight", lambda scope, *_: bool(running_fight(scope.documents))),
    "damage type": Test(
        "{} damage",
        _is_of_type,
        Argument.DAMAGE_TYPE,
        False,
        moments=moments.DAMAGE | moments.ATTACK,
    ),
    "own type": Test(
        "damage of this one’s type",
        _is_of_own_type,
        of_creature=False,
        moments=moments.DAMAGE | moments.ATTACK,
    ),
    "caused by": Test(
        "caused by {}",
        _is_caused_by,
        Argument.CONDITION,
        False,
        moments=moments.DAMAGE | moments.HEALING,
    ),
    "to itself": Test(
        "a healing of oneself", _is_to_itself, of_creature=False, moments=moments.HEALING
    ),
    "between allies": Test(
        "done by an ally of theirs",
        _is_between_allies,
        of_creature=False,
        moments=moments.TWO_SIDED,
    ),
    "own doing": Test(
        "this one’s own doing", _is_own_doing, of_creature=False, moments=moments.TWO_SIDED
    ),
    "chosen": Test("what I chose", _is_chosen, of_creature=False, moments=moments.TWO_SIDED),
    "path": Test("a trait of the {} path", _is_of_path, Argument.TEXT, False),
    "aided by": Test("aided by a trait of the {} path", _is_aided_by, Argument.TEXT, False),
    "done with": Test("done with {}", _is_done_with, Argument.TEXT, False),
    "has entry": Test("one who has {}", _has_entry, Argument.TEXT),
    "can use": Test("able to use {}", _can_use, Argument.TEXT),
    "main target": Test(
        "the first target", _is_main_target, of_others=True, moments=moments.TWO_SIDED
    ),
    "felt": Test("borne since my turn began", _is_felt, of_creature=False),
    "using mine": Test(
        "done with an entry that I have too",
        _is_using_mine,
        of_creature=False,
        moments={Moment.HAS_TARGETED},
    ),
    "timed": Test("set to run out", _is_timed, of_creature=False),
    "condition": Test("{}", _is_condition, Argument.CONDITION, False, moments=moments.CONDITION),
    "counter": Test(
        "a change to {}", _is_counter, Argument.COUNTER, False, moments=moments.COUNTER
    ),
    "using this": Test(
        "done with this",
        _is_using_this,
        of_creature=False,
        moments=moments.DAMAGE | moments.ATTACK | {Moment.WOULD_SPEND_USE},
    ),
    COMPARE: Test("true that {}", _compares, Argument.COMPARISON, False),
    ASK: Test("so that: {}", _says_yes, Argument.TEXT, False),
}
