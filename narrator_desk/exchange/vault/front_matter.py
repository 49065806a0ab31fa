"""The YAML at the head of a note: its tags, what the desk wrote there, and all the rest.

Each property is read by itself, so that one which is damaged spoils no other, and those that
the desk has no use for are kept as they were written.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
import yaml

from narrator_desk.model.document_filter import read_tags
from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.journal import Note, Page, Person, Place, Quest, SessionPlan

DESK = "narrator-desk"
"""The property that says which page a note was exported from."""
_BLOCK = re.compile(r"---[ \t]*\n((?s:.*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTY = re.compile(r"(?m)^(?=[^\s#-][^\n]*:)")
_LONGEST = 4_000
"""Of a property in YAML, whose parser goes as deep as its brackets do."""
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_Kinds = Note | SessionPlan | Quest | Place | Person


class Exported(msgspec.Struct, omit_defaults=True):
    """What Obsidian has no place for."""

    kind: str
    id: str
    name: str = ""
    folder: str = ""
    """These two, if a file cannot be called so."""
    filing: TagsAndFlags | None = None
    links: dict[str, str] = {}
    """The ids of what it links to outside the vault, by name."""


class FrontMatter:
    def __init__(self, note: str) -> None:
        block = _BLOCK.match(note)
        self.body = note[block.end() :] if block else note
        parts = filter(None, _PROPERTY.split(block[1] or "")) if block else ()
        self._parts = [(part.partition(":")[0].strip("\"' ").lower(), part) for part in parts]
        self.damaged: list[str] = []
        """The properties that were wanted, and could not be read."""
        self.exported = self._exported()
        self.tags = read_tags(",".join(self._words("tags", "tag", parted_by=r"[,\s]+")))
        self.aliases = self._words("aliases", "alias", parted_by=",")

    def page(self) -> Page:
        """Of the kind that it was exported as, with the fields of that kind."""
        page: Page = Note(name="")
        if self.exported:
            try:
                page = msgspec.convert({"kind": self.exported.kind, "name": ""}, _Kinds)
                given = {key: self._value(key) for key in _own_fields(page)}
                fields = {key: value for key, value in given.items() if value is not None}
                page = msgspec.convert(msgspec.to_builtins(page) | fields, _Kinds, strict=False)
            except msgspec.ValidationError:
                page = Note(name="")
                self.damaged.append(DESK)
        used = {DESK, "tags", "tag", *_own_fields(page)}.difference(self.damaged)
        rest = "".join(part for key, part in self._parts if key not in used)
        return msgspec.structs.replace(page, properties=rest.strip("\n"))

    def _exported(self) -> Exported | None:
        if (value := self._value(DESK)) is not None:
            with suppress(msgspec.ValidationError):
                exported = msgspec.convert(value, Exported, strict=False)
                if re.fullmatch(r"[\w.~-]{1,100}", exported.id):
                    return exported
            self.damaged.append(DESK)
        return None

    def _words(self, *keys: str, parted_by: str) -> list[str]:
        words: list[Any] = []
        for value in map(self._value, keys):
            words += re.split(parted_by, value) if isinstance(value, str) else value or ()
        return [each.strip() for each in words if isinstance(each, str) and each.strip()]

    def _value(self, key: str) -> Any:
        """Text, or lists and mappings of it: a tag `no` or `1e3` is neither false nor a number."""
        if not (part := next((part for each, part in self._parts if each == key), "")):
            return None
        with suppress(ValueError, RecursionError):
            value = json.loads(part.partition(":")[2], parse_int=str, parse_float=str)
            msgspec.json.encode(value)  # Half of a character cannot be stored.
            return str(value).lower() if isinstance(value, bool) else value
        # People write tags with their sign, which to YAML begins a comment.
        part = part.replace("#", "") if key.startswith("tag") else part
        with suppress(yaml.YAMLError, ValueError, RecursionError):
            if len(part) < _LONGEST and not re.search(r"(?:^|[\s\[,])\*\w", part):  # No aliases.
                read = yaml.load(part, _LOADER)
                if isinstance(read, dict) and read and msgspec.json.encode(read):
                    return next(iter(read.values())) or None
        self.damaged.append(key)
        return None


def write(page: Page, exported: Exported) -> str:
    blank = type(page)(name="")
    fields = {key: getattr(page, key) for key in _own_fields(page)}
    filled = {key: value for key, value in fields.items() if value != getattr(blank, key)}
    tags = {"tags": obsidian_tags(page.filing.tags)} if page.filing.tags else {}
    # A line of dashes among the narrator's own would end the block, and show what follows it.
    own = re.sub(r"(?m)^(?=---|\.\.\.)", "# ", page.properties)
    lines = "---", own, *_lines(tags | filled | {DESK: exported}), "---\n"
    return "\n".join(filter(None, lines))


def obsidian_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """There, a tag has no spaces."""
    return tuple(re.sub(r"[\s,#]+", "-", tag) for tag in tags)


def _lines(properties: Mapping[str, object]) -> list[str]:
    """JSON is YAML too."""
    encoded = ((key, msgspec.json.encode(value)) for key, value in properties.items())
    return [f"{key}: {msgspec.json.format(value, indent=0).decode()}" for key, value in encoded]


def _own_fields(page: Page) -> list[str]:
    return [key for key in page.__struct_fields__ if key not in Page.__struct_fields__]
