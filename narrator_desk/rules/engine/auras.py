"""The ground that a creature's auras cover, for the map to show."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Documents
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.rule_language import moments, phrases
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.model.rule_language.rules import Rule
from narrator_desk.rules.engine import when
from narrator_desk.rules.engine.interface import RuleSource
from narrator_desk.rules.engine.rule_index import RuleIndex, index_of
from narrator_desk.rules.engine.scope import Scope

if TYPE_CHECKING:
    from narrator_desk.grid.barriers import Barriers

_LARGEST = 30
_OF_ITS_STATE = {"has", "half health", "full health", "down", "fighting", "active"}


class Aura(Struct, frozen=True):
    name: str
    tiles: frozenset[Tile]


def auras_of(documents: Documents, field: Battlefield, placed: PlacedCreature) -> list[Aura]:
    """What reaches out from it all the time, or every turn or round. A Reaction is no aura."""
    index, found = index_of(documents, placed.creature), dict[str, Aura]()
    if Aura not in index.figures:
        index.figures[Aura] = list(_reaching(index))
    for source, rule, within in index.figures[Aura]:
        scope = Scope(documents, placed.id, source)
        if scope.language.can_act(documents, placed.creature) and _is_on(scope, rule):
            walls, size = field.map.sight_barriers(), min(scope.value(within), _LARGEST)
            tiles = _tiles(walls, placed.box, size, scope.language.distance)
            found.setdefault(scope.name, Aura(scope.name, tiles))
    return list(found.values())


def _reaching(index: RuleIndex) -> Iterator[tuple[RuleSource, Rule, Amount]]:
    for source in index.sources:
        for rule in source.rules:
            if (rule.on is Moment.ALWAYS or rule.on in moments.CLOCK) and not rule.may:
                texts = filter(None, (rule.who, rule.to, *(step.to for step in rule.do)))
                for group in map(phrases.group, texts):
                    if group.within is not None and group.around is Who.SELF:
                        yield source, rule, group.within


def _is_on(scope: Scope, rule: Rule) -> bool:
    """Only the owner's own state is asked after. Who else is near may be a secret."""
    known = _OF_ITS_STATE | scope.language.tests.keys()

    def is_about_it(text: str) -> bool:
        return all(c.who is Who.SELF and c.test in known for c in phrases.clauses(text))

    return bool(rule.who) or when.holds(scope, filter(is_about_it, rule.when))


@lru_cache(maxsize=256)
def _tiles(
    walls: "Barriers", box: Box, size: int, distance: Callable[[Box, Box], int]
) -> frozenset[Tile]:
    from narrator_desk.grid.sight import field_of_view  # Keeps numpy out of loading.

    seen = field_of_view(walls, box, box.grown(max(size, 0)))
    return frozenset(tile for tile in seen if distance(box, Box(*tile)) <= size)
