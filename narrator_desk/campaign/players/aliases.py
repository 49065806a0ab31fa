"""Letting the players know an NPC by another name."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page, relabelled
from narrator_desk.model.tables.mentions import Mention, rewritten
from narrator_desk.model.tables.table import Draw, Draws, Table


def as_known(document: Document | None) -> Document | None:
    """Under the name that players know it by, for words that are about to be shown to them."""
    alias = document.alias.strip() if isinstance(document, Creature) else ""
    return replace(document, name=alias) if document and alias else document


def draw_as_known(documents: Documents, draw: Draw) -> Draw:
    known = {id: npc.name for id, _ in draw.named if (npc := as_known(documents.lookup(id)))}
    names = {name: known.get(id, name) for id, name in draw.named if name}
    if not names:
        return draw
    # In one pass and the longest first, since one name can be part of another.
    any_name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    results = tuple(any_name.sub(lambda found: names[found[0]], each) for each in draw.results)
    named = tuple((id, known.get(id, name)) for id, name in draw.named)
    return replace(draw, results=results, named=named)


def give_alias(draft: Draft, ids: Sequence[Id]) -> None:
    """An empty alias lets them know the true name."""
    creatures = [draft.get(id, Creature) for id in ids]
    alias = draft.ask.words("Players know it as", creatures[0].alias).strip()
    for creature in creatures:
        draft.put(replace(creature, alias=alias))


def leave_alias(draft: Draft, npc: Creature) -> None:
    """A link outlives its NPC as a bare name, which must then be the one that players know."""
    known = as_known(npc)
    if not known or known is npc:
        return

    def mention(each: Mention) -> Mention:
        return replace(each, name=known.name) if each.key == npc.id else each

    for page in draft.all(Page):
        draft.put(replace(page, text=relabelled(page.text, known)))
    for table in draft.all(Table):
        if any(npc.id in row.text for row in table.rows):
            rows = (replace(row, text=rewritten(row.text, mention)) for row in table.rows)
            draft.put(replace(table, rows=tuple(rows)))
    for draws in draft.all(Draws):
        latest = (draw_as_known(draft, e) if npc.id in dict(e.named) else e for e in draws.latest)
        draft.put(replace(draws, latest=tuple(latest)))
