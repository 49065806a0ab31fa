"""Pages of the journal as Markdown that needs no campaign to be read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.journal import Page, Person, Place, Quest
from narrator_desk.model.journal_links import PICTURE, words_only
from narrator_desk.model.markdown import escaped
from narrator_desk.model.wording import signed


def details(documents: Documents, page: Page) -> list[tuple[str, str]]:
    """The fields of a page that are filled in, each as a label and a value, in plain text."""
    return [(label, value) for label, value in _fields(documents, page) if value.strip()]


def markdown(documents: Documents, page: Page, pictures: str) -> str:
    """Links become the names that they show. `pictures` is the folder that has the pictures."""
    fields = (f"- **{_line(label)}:** {_line(value)}" for label, value in details(documents, page))
    # `words_only` drops pictures, but leaves alone those that already lead out of the campaign.
    text = PICTURE.sub(lambda found: f"![]({quote(pictures)}/{found[1]})", page.text)
    parts = f"# {_line(page.name)}", "\n".join(fields), words_only(text, documents.lookup)
    return "\n\n".join(filter(None, parts)) + "\n"


def _fields(documents: Documents, page: Page) -> Iterator[tuple[str, str]]:
    if isinstance(page, Quest):
        yield "Main quest" if page.main else "Side quest", page.state.label
        yield "Leads to", _names(documents, page.leads_to)
    if isinstance(page, Person):
        yield from (("Occupation", page.occupation), ("Quirk", page.quirk), ("Goal", page.goal))
        yield "Statblock", _names(documents, [page.statblock])
        scores = ((documents.lookup(id), score) for id, score in page.reputation.items())
        yield "Reputation", ", ".join(f"{who.name} {signed(n)}" for who, n in scores if who)
    if isinstance(page, Person | Place):
        yield "Languages", ", ".join(page.languages)
    if isinstance(page, Place):
        yield "Maps", _names(documents, page.maps)
        for sight in page.sights:
            words: Sequence[str] = sight.about, _names(documents, [sight.link])
            if sight.name or any(words):
                yield sight.name or "Also", " · ".join(filter(None, words)) or "—"


def _names(documents: Documents, ids: Iterable[Id | None]) -> str:
    return ", ".join(each.name for id in ids if id and (each := documents.lookup(id)))


def _line(text: str) -> str:
    return escaped(re.sub(r"\s+", " ", text).strip())
