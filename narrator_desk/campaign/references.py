"""What documents say of each other. It is read from their JSON, so that no kind needs code."""

import re
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote, unquote

import msgspec

from narrator_desk.model.documents import D, Document, Documents, Id

_STRING = re.compile(r'"kind":"[^"\\]*"|"([^"\\]*(?:\\.[^"\\]*)*)"')
# Within text an id ends a link, as in `[Inn](doc:ID)` and `[[Gems|ID]]`, or begins
# one to a block, as in `[[ID#^beast]]`.
_LINKED = re.compile(r"(?<=[:|])[\w%.~-]+(?=[)\]?#])|(?<=\[\[)[\w.~-]+(?=#?\^)")


def mentioned(documents: Documents, document: Document) -> list[Document]:
    """Those that it names, in a field or in a link, in order."""
    ids: list[Id] = []
    for text in dict.fromkeys(_STRING.findall(msgspec.json.encode(document).decode())):
        ids += text, *map(unquote, _LINKED.findall(text))
    found = (documents.lookup(id) for id in dict.fromkeys(ids) if id != document.id)
    return [each for each in found if each]


def with_dependencies(
    documents: Documents, chosen: Iterable[Document], follows: Callable[[Document, Document], bool]
) -> list[Document]:
    """Each of the chosen, and after it all that it leads to by the mentions that are followed."""
    found: dict[Id, Document] = {}
    waiting = list(chosen)[::-1]
    while waiting:
        if (document := waiting.pop()).id not in found:
            found[document.id] = document
            named = mentioned(documents, document)
            waiting += (each for each in reversed(named) if follows(document, each))
    return list(found.values())


def with_new_ids(document: D, ids: Mapping[Id, Id]) -> D:
    """The document with new ids in the place of old ones, wherever it mentions them."""

    def link(found: re.Match[str]) -> str:
        new = ids.get(unquote(found[0]))
        return quote(new, safe="") if new else found[0]

    def string(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        return f'"{ids.get(found[1]) or _LINKED.sub(link, found[1])}"'

    encoded = _STRING.sub(string, msgspec.json.encode(document).decode())
    return msgspec.json.decode(encoded, type=type(document))
