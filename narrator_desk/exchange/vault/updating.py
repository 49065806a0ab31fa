"""Whether a note replaces its page, by which of the two has changed since the last import."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.exchange.vault import page_tables
from narrator_desk.exchange.vault.notes import ReadNote, checksum
from narrator_desk.exchange.vault.page_tables import page_key
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import pluralised

_MOST_ASKED = 30
_NAME_IN_LINK = re.compile(r"\[(?:\\.|[^\[\]\\])*\](?=\(doc:(?![^\s()]*\?label))")


def in_place_of(page: Page, old: Page | None, note: ReadNote) -> Page:
    """A pin stays, and so does the folder of a note that comes without the rest of its vault."""
    if not old or note.exported:
        return page
    filing = replace(old.filing, tags=page.filing.tags)
    moved = not old.origin or (
        old.origin.path != note.origin.path and old.origin.vault == note.origin.vault
    )
    folder = page.folder if moved else old.folder
    return replace(
        old,
        name=page.name,
        text=page.text,
        properties=page.properties,
        folder=folder,
        filing=filing,
        origin=page.origin
        if moved or not old.origin
        else replace(old.origin, note=note.origin.note),
    )


def adds_nothing(note: ReadNote, page: Page, old: Page) -> bool:
    """An export that comes back as it went, or the same note without its pictures."""
    if note.exported and _checksum(old) == _checksum(page):
        return True
    return _note_of(page) == _note_of(old) and len(page.assets()) < len(old.assets())


def pages_to_take(
    draft: Draft, pairs: Sequence[tuple[Page, Page | None]], untouched: Collection[Id]
) -> list[Page]:
    """A note that has not changed has nothing to say to a page that has."""
    taken, disputed = [], []
    for page, old in pairs:
        if not old or old.id in untouched:
            taken.append(page)
        elif _checksum(page) != _checksum(old) and _note_of(page) != _note_of(old):
            disputed.append(page)
    for page in disputed[:_MOST_ASKED]:
        label = f"Replace “{page.name}”, and lose what was changed in it here"
        taken += [page] if draft.ask.whether(f"replace {page.id}", label) else []
    if rest := disputed[_MOST_ASKED:]:
        label = f"Replace {pluralised(len(rest), 'more page')}, and lose what was changed here"
        taken += rest if draft.ask.whether("replace the rest", label) else []
    return taken


def _note_of(page: Page) -> str:
    return page.origin.note if page.origin else ""


def _checksum(page: Page, tables: Iterable[Table] = ()) -> str:
    """Of all that a newer note would replace. A link shows the name of its target, as it is."""
    filing, text = type(page.filing)(page.filing.tags), _NAME_IN_LINK.sub("", page.text)
    rows = sorted(
        (
            each.place,
            each.name,
            each.dice,
            [(it.low, it.high, it.weight, it.text) for it in each.rows],
        )
        for each in tables
    )
    return checksum((replace(page, origin=None, filing=filing, text=text), rows))


def _with_tables(page: Page, tables: Mapping[str, Mapping[str, Table]]) -> str:
    return _checksum(page, tables.get(page_key(page.id), {}).values())


def is_untouched(page: Page, tables: Mapping[str, Mapping[str, Table]]) -> bool:
    return page.origin is not None and page.origin.page == _with_tables(page, tables)


def note_checksums(draft: Draft, ids: Iterable[Id]) -> None:
    """And leave out of the change whatever has come out just as it was."""
    tables = page_tables.by_page(draft)
    for page in (draft.get(id, Page) for id in ids):
        if page.origin:
            draft.put(replace(page, origin=replace(page.origin, page=_with_tables(page, tables))))
    for id in [id for id, each in draft.changed.items() if each == draft.base.lookup(id)]:
        del draft.changed[id]


def flag_counts(draft: Draft, earlier: Sequence[Page], notes: int) -> None:
    if earlier:
        updated = sum(_checksum(each) != _checksum(draft.get(each.id, Page)) for each in earlier)
        same, new = len(earlier) - updated, notes - len(earlier)
        draft.flag(f"Pages: {new:,} new, {updated:,} updated, {same:,} left as they are.")
