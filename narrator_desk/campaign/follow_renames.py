"""Keeping hold of a document that others know only by name, when that name changes."""

from msgspec.structs import replace

from narrator_desk.campaign.players.aliases import keep_aliases
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document, Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Person
from narrator_desk.model.name_search import name_key
from narrator_desk.model.shops import Shop, keeper_of
from narrator_desk.model.tables.mentions import Mention, MentionKind, mentions, replace_mentions
from narrator_desk.model.tables.table import Table


def follow_renames(draft: Draft, before: Documents, still_typing: bool) -> None:
    """While the narrator is `still_typing`, the letters so far are no name, and link nothing."""
    keep_aliases(draft, before)
    for id, new in list(draft.changed.items()):
        old = before.lookup(id)
        if isinstance(old, Shop) and isinstance(new, Shop):
            if new.keeper != old.keeper and new.keeper_page:
                draft.put(replace(new, keeper_page=None))
        elif old and new and old.name != new.name:
            if isinstance(new, Person):
                _rename_keeper(draft, before, new, still_typing)
            elif not still_typing and (kind := _mentioned_as(old)):
                _link_mentions(draft, old, kind)


def _rename_keeper(draft: Draft, before: Documents, person: Person, still_typing: bool) -> None:
    for shop in draft.all(Shop):
        kept_by = shop.keeper_page if still_typing else keeper_of(before, shop)
        if kept_by == person.id:
            draft.put(replace(shop, keeper=person.name, keeper_page=person.id))


def _mentioned_as(document: Document) -> MentionKind | None:
    if isinstance(document, Creature) and document.role in (Role.STATBLOCK, Role.INDIVIDUAL):
        return MentionKind.NPC
    return MentionKind.ENCOUNTER if isinstance(document, Encounter) else None


def _link_mentions(draft: Draft, renamed: Document, kind: MentionKind) -> None:
    """Give its id to the rows that mention it by its old name alone."""

    def linked(mention: Mention) -> Mention:
        named = mention.kind is kind and name_key(mention.name) == name_key(renamed.name)
        return replace(mention, key=renamed.id) if named and not mention.key else mention

    def rewrite(text: str) -> str:
        changes = any(linked(each) is not each for each in mentions(text))
        return replace_mentions(text, linked) if changes else text

    for table in draft.all(Table):
        if (new := table.with_links(rewrite)) is not table:
            draft.put(new)
