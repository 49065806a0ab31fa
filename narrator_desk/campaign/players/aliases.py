"""Letting the players know an NPC or a person by another name."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from narrator_desk.campaign.roster import base_name
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page, Person
from narrator_desk.model.journal_links import link, relabelled
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_secrets import MARK, without_secrets
from narrator_desk.model.name_search import name_key
from narrator_desk.model.shops import Shop, keeper_of
from narrator_desk.model.tables.draws import Draw, Draws
from narrator_desk.model.tables.mentions import Mention, MentionKind, mentions, replace_mentions
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal

Someone = Creature | Person
KNOWN_AS, REVEAL, HIDE = "Players know it as", "Reveal true name", "Hide true name"


def known_name(documents: Documents, document: Document) -> str:
    """The name by which players know any document. A copy's number is no part of it."""
    return alias_of(documents, document) or _public(_true_name(document))


def alias_of(documents: Documents, document: Document) -> str:
    """The alias that stands in for its name and portrait now, or nothing if players know those."""
    name = _true_name(document)
    for each in _with_statblocks(documents, document):
        # To reveal the Vampire is not to reveal Count Vladek, who was made from it.
        if each.revealed and _true_name(each) == name:
            return ""
        if alias := each.alias.strip():
            return _public(alias)
    return ""


def alias_for_name(documents: Documents, name: str) -> str:
    """The alias of whoever has this true name, for words that know them by nothing else."""
    everyone: list[Document] = [*documents.all(Creature), *documents.all(Person)]
    namesakes = (each for each in everyone if name_key(each.name) == name_key(name))
    return next(filter(None, (alias_of(documents, each) for each in by_name(namesakes))), "")


def given_alias(documents: Documents, document: Document) -> str:
    """Its own alias or else its statblock's, whether or not the true name has been revealed."""
    aliases = (each.alias.strip() for each in _with_statblocks(documents, document))
    return next(filter(None, aliases), "")


def draw_as_known(documents: Documents, draw: Draw) -> Draw:
    npcs = (documents.lookup(id) for id, _ in draw.named)
    known = {npc.id: known_name(documents, npc) for npc in npcs if npc}
    names = {name: known.get(id, name) for id, name in draw.named if name}
    if not names:
        return draw
    # In one pass and the longest first, since one name can be part of another.
    any_name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    results = tuple(any_name.sub(lambda found: names[found[0]], each) for each in draw.results)
    named = tuple((id, known.get(id, name)) for id, name in draw.named)
    return replace(draw, results=results, named=named)


def give_alias(draft: Draft, ids: Sequence[Id]) -> None:
    alias = draft.ask.words("alias", KNOWN_AS, given_alias(draft, _someone(draft, ids[0]))).strip()
    for id in ids:
        set_alias(draft, id, alias)


def set_alias(draft: Draft, id: Id, alias: str) -> None:
    """A new alias hides a name that was revealed. One that is only its statblock's is not kept."""
    someone = draft.put(replace(_someone(draft, id), alias=""))
    if alias:
        hidden = replace(someone, revealed=False)
        draft.put(hidden if alias == alias_of(draft, hidden) else replace(hidden, alias=alias))


def reveal_name(draft: Draft, ids: Sequence[Id]) -> None:
    """The only edit by which players come to see a name that was under an alias."""
    disguised = [each for id in ids if alias_of(draft, each := _someone(draft, id))]
    if not disguised:
        raise Refusal("There is no alias to lift: the players see the true name already.")
    for each in disguised:
        draft.put(replace(each, revealed=True))


def hide_name(draft: Draft, ids: Sequence[Id]) -> None:
    """Go back to the alias, and ask for one where there is none to go back to."""
    everyone = [draft.put(replace(_someone(draft, id), revealed=False)) for id in ids]
    if bare := [each.id for each in everyone if not alias_of(draft, each)]:
        give_alias(draft, bare)


def keep_aliases(draft: Draft, before: Documents) -> None:
    """Whoever an edit has left with no alias, and has not revealed, keeps the one that they had."""
    for id in [id for id, new in draft.changed.items() if new is None]:
        # An extra also goes when it is taken off a roster, or with its encounter.
        if isinstance(gone := before.lookup(id), Someone):
            leave_alias(draft, gone)
    if not any(_may_lose_alias(before, id, new) for id, new in draft.changed.items()):
        return
    # Those that were edited come first, so that their copies go on looking the alias up.
    for id in (*draft.changed, *(each.id for each in draft.all(Document))):
        old, new = before.lookup(id), draft.lookup(id)
        if not (old and isinstance(new, Someone)) or new.revealed or given_alias(draft, new):
            continue
        if alias := alias_of(before, old):
            draft.put(replace(new, alias=alias))
            if isinstance(old, Someone) and old.alias:
                draft.flag(f"Players know {new.name} as {alias} until you reveal the true name.")


def leave_alias(draft: Draft, gone: Document) -> None:
    """What linked to someone who is deleted is left with the words that players know."""
    if not (alias := alias_of(draft, gone)):
        return
    known = replace(gone, name=alias)

    def is_meant(each: Mention) -> bool:
        same_name = each.kind is MentionKind.NPC and name_key(each.name) == name_key(gone.name)
        return each.key == gone.id if each.key else same_name

    def unlinked(each: Mention) -> Mention:
        return replace(each, name=alias, key="") if is_meant(each) else each

    for page in draft.all(Page):
        text = relabelled(page.text, known).replace(link(known), escaped(alias))
        draft.put(replace(page, text=text))
    for table in draft.all(Table):
        if any(is_meant(each) for row in table.rows for each in mentions(row.text)):
            rows = (replace(row, text=replace_mentions(row.text, unlinked)) for row in table.rows)
            draft.put(replace(table, rows=tuple(rows)))
    for shop in draft.all(Shop):
        if keeper_of(draft, shop) == gone.id:
            draft.put(replace(shop, keeper=alias))
    for draws in draft.all(Draws):
        latest = (draw_as_known(draft, e) if gone.id in dict(e.named) else e for e in draws.latest)
        draft.put(replace(draws, latest=tuple(latest)))


def _public(name: str) -> str:
    """A name that is all secret still needs a word to stand for it."""
    return (without_secrets(name) or "Someone") if MARK in name else name


def _true_name(document: Document) -> str:
    return base_name(document) if isinstance(document, Creature) else document.name


def _with_statblocks(documents: Documents, document: Document | None) -> Iterator[Someone]:
    """Someone, then their statblock, then the one that it was copied from."""
    met: set[Id] = set()
    while isinstance(document, Someone) and document.id not in met:
        yield document
        met.add(document.id)
        document = documents.find(document.statblock, Creature)


def _may_lose_alias(before: Documents, id: Id, new: Document | None) -> bool:
    old = before.lookup(id)
    if not (isinstance(old, Someone) and given_alias(before, old)):
        return False
    if not isinstance(new, Someone):
        return True
    return (old.alias, old.statblock) != (new.alias, new.statblock)


def _someone(documents: Documents, id: Id) -> Someone:
    return documents.find(id, Person) or documents.get(id, Creature)
