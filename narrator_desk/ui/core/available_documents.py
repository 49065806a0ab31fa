"""What a narrator can draw on: the campaign's documents, and those that come with the desk."""

from collections.abc import Callable, Iterable
from functools import cache

from narrator_desk.exchange.bundled_content import bestiary, starter_entries
from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import D, Document, Id, by_name
from narrator_desk.ui.core.desk import Desk


def npcs(desk: Desk) -> list[Creature]:
    """The campaign's own first."""
    own = with_role(desk.documents, Role.STATBLOCK, Role.INDIVIDUAL)
    return [*own, *by_name(_unedited(desk, bestiary(desk.system)))]


def entries(desk: Desk, creature: Creature | None = None) -> list[Document]:
    """The catalogue's traits, spells and gear, or those that are for one creature."""
    if not (catalogues := desk.system.catalogues):
        return []
    return catalogues.entries(desk.documents, starter_entries(desk.system.key), creature)


def named(desk: Desk) -> list[Document]:
    """All that can be searched for, or linked to."""
    return [each for each in (*desk.documents, *_unedited(desk, _bundled(desk))) if each.kind_name]


def lookup(desk: Desk) -> Callable[[Id], Document | None]:
    bundled = cache(lambda: {each.id: each for each in _bundled(desk)})
    return lambda id: desk.documents.lookup(id) or bundled().get(id)


def _unedited(desk: Desk, bundled: Iterable[D]) -> list[D]:
    """What came with the desk gives way to its edited copy."""
    return [each for each in bundled if not desk.documents.lookup(each.id)]


def _bundled(desk: Desk) -> list[Document]:
    from narrator_desk.exchange.tables.bundled import tables
    from narrator_desk.rules.reference import articles_of

    return [
        *bestiary(desk.system),
        *entries(desk),
        *tables(desk.system.key),
        *articles_of(desk.documents.campaign),
    ]
