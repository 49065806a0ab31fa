"""What a narrator can draw on: the campaign's documents, and those that come with the desk."""

from collections.abc import Callable
from functools import cache

from narrator_desk.exchange.bestiary import bestiary, starter_entries
from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import Document, Id, by_name
from narrator_desk.ui.desk import Desk


def npcs(desk: Desk) -> list[Creature]:
    """The campaign's own first. One that came with the desk gives way to its edited copy."""
    unedited = (each for each in bestiary(desk.system) if not desk.documents.lookup(each.id))
    return [*with_role(desk.documents, Role.STATBLOCK, Role.INDIVIDUAL), *by_name(unedited)]


def named(desk: Desk) -> list[Document]:
    """All that can be searched for, or linked to."""
    unedited = (each for each in _shipped(desk) if not desk.documents.lookup(each.id))
    return [each for each in (*desk.documents, *unedited) if each.noun()]


def lookup(desk: Desk) -> Callable[[Id], Document | None]:
    shipped = cache(lambda: {each.id: each for each in _shipped(desk)})
    return lambda id: desk.documents.lookup(id) or shipped().get(id)


def _shipped(desk: Desk) -> list[Document]:
    from narrator_desk.exchange.tables.shipped import tables
    from narrator_desk.rules.reference import articles

    entries = starter_entries(desk.system.key) if desk.system.catalogues else ()
    return [*bestiary(desk.system), *entries, *tables(), *articles(desk.system.key)]
