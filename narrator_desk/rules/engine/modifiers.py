"""What the rules that always hold do to a creature: its own, and the auras that it is in."""

from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.figures import Figure, Operation, Term
from narrator_desk.model.rule_language import phrases
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Modify, Prevent, Resist, Resistance
from narrator_desk.rules.engine import when
from narrator_desk.rules.engine.company import company, is_too_far
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.rule_index import Lasting, index_of, subject, wielded
from narrator_desk.rules.engine.scope import Scope

_IN_ORDER = {operation: place for place, operation in enumerate(Operation)}


def terms(
    documents: Documents, creature: Creature, figure: str, happening: Happening | None = None
) -> list[Term]:
    """Layer by layer, and within each: add, multiply, halve, set."""
    if not (holding := _holding(documents, creature, figure, happening)):
        return []
    found = [
        (held.source.layer, _IN_ORDER[step.operation], _term(held, step, scope, amount))
        for held, scope, amount in holding
        if isinstance(step := held.step, Modify)
    ]
    if len(found) > 1:
        found.sort(key=lambda each: each[:2])
    return [term for _, _, term in found]


def is_on(
    documents: Documents, creature: Creature, switch: str, happening: Happening | None = None
) -> bool:
    """A switch is a figure that counts when it is above 0."""
    holding = _holding(documents, creature, switch, happening)
    return bool(holding) and sum([amount for _, _, amount in holding]) > 0


def prevents(documents: Documents, creature: Creature, condition: Id) -> bool:
    return bool(_holding(documents, creature, subject(Prevent(condition)), None))


def resistances(documents: Documents, creature: Creature, type: str) -> set[Resistance]:
    found = _holding(documents, creature, subject(Resist(type)), None)
    return {held.step.how for held, _, _ in found if isinstance(held.step, Resist)}


def kept_figures(documents: Documents, creature: Creature, *figures: str) -> dict[Hashable, Figure]:
    """Where to keep what is worked out from these and the creature's `state` alone.

    If anything around it could change them, what is put there is not kept.
    """
    index = index_of(documents, creature)
    if figures not in index.figures:
        held = (each for figure in figures for each in index.lasting.get(figure, ()))
        index.figures[figures] = {} if all(each.fixed is not None for each in held) else None
    kept = index.figures[figures]
    return kept if kept is not None and company(documents).auras.keys().isdisjoint(figures) else {}


def _holding(
    documents: Documents, creature: Creature, about: str, happening: Happening | None
) -> list[tuple[Lasting, Scope | None, int]]:
    """Each step that holds now, with its amount, and the scope that it needed if any."""
    own = index_of(documents, creature).lasting.get(about, [])
    if happening and happening.using and happening.source == creature.id:
        own = own + wielded(documents, creature, happening).lasting.get(about, [])
    auras = company(documents).auras.get(about)
    if not (own or auras):
        return []
    found: list[tuple[Lasting, Scope | None, int]]
    found = [(each, None, each.fixed) for each in own if each.fixed is not None]
    # A rule may read a figure that reads this one. The second time round, only the fixed count.
    reading = creature.id, about
    if (auras or len(found) < len(own)) and reading not in documents.reading:
        documents.reading.add(reading)
        try:
            for held, scope in _scopes(documents, creature, own, auras or [], happening):
                if when.holds(scope, held.when):
                    found.append((held, scope, scope.value(getattr(held.step, "amount", 0))))
        finally:
            documents.reading.remove(reading)
    return found


def _scopes(
    documents: Documents,
    creature: Creature,
    own: list[Lasting],
    auras: list[tuple[Id, Lasting]],
    happening: Happening | None,
) -> Iterator[tuple[Lasting, Scope]]:
    sides = (happening.target, happening.source) if happening else ()
    against = tuple(id for id in sides if id and id != creature.id)[:1]
    for held in own:
        if held.fixed is None:
            scope = Scope(documents, creature.id, held.source, Moment.ALWAYS, happening, against)
            yield held, replace(scope, creature=creature)
    felt: set[str] = set()
    for owner, held in auras if auras and creature.id in company(documents).sides else ():
        # Auras of one name do not add up.
        if held.source.name in felt or is_too_far(
            documents, owner, creature.id, phrases.group(held.to)
        ):
            continue
        scope = Scope(documents, owner, held.source, happening=happening, targets=against)
        scope = replace(scope, recipients=(creature.id,))
        if scope.includes(phrases.group(held.to), creature.id):
            bearer = documents.get(owner, Creature)
            if scope.language.can_act(documents, bearer) and when.holds(scope, held.when):
                felt.add(held.source.name)
                yield held, scope


def _term(held: Lasting, step: Modify, scope: Scope | None, amount: int) -> Term:
    key, name = held.source.key, held.source.name
    if scope and held.to:
        bearer = scope.documents.get(scope.owner, Creature)
        key, name = f"{key} {bearer.id}", f"{bearer.name}’s {name}"
    return Term(key, name, amount, step.operation)
