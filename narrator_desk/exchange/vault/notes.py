"""A note as it is read, and which page of a campaign it is a version of."""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from narrator_desk.exchange.vault.files import without_ending
from narrator_desk.exchange.vault.front_matter import Exported, FrontMatter, obsidian_tags
from narrator_desk.exchange.vault.note_links import tags_in, with_marks_paired
from narrator_desk.model.document_filter import read_tags
from narrator_desk.model.documents import Id, TagsAndFlags
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Origin, Page, tidy_folder
from narrator_desk.model.markdown import unmarked
from narrator_desk.model.markdown_secrets import MARK

_ALIKE = 70
"""In percent, for two texts to be taken for versions of one."""
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\\/:*?"<>|#^\[\]]|%(?=%)|^\.|\.(?=(?:md|markdown)$)', re.I)
_RESERVED = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_LONGEST_NAME = 200
"""In bytes."""


@dataclass
class ReadNote:
    page: Page
    """With no lasting id, and its links as the note has them."""
    origin: Origin
    text: str
    """The whole file."""
    aliases: Sequence[str]
    exported: Exported | None
    damaged: bool
    pictures: dict[str, str] = field(default_factory=dict)


def read_note_text(vault: str, path: str, text: str) -> ReadNote:
    matter, path = FrontMatter(text), without_ending(path)
    page, body, exported = matter.page(), matter.body, matter.exported
    folder, name = posixpath.split(path)
    if exported:
        # What Obsidian could not hold is taken back, unless it has been changed there.
        same_name = re.fullmatch(rf"{re.escape(file_name(exported.name))}(?: \d+)?", name)
        name = exported.name if exported.name and same_name else name
        folder = exported.folder if folder_path(exported.folder) == folder else folder
        filing = exported.filing or TagsAndFlags()
        if obsidian_tags(filing.tags) != matter.tags:
            filing = replace(filing, tags=matter.tags)
    else:
        filing = TagsAndFlags(read_tags(",".join((*matter.tags, *tags_in(body)))))
    body = with_secrets_paired(body, matter)
    page = replace(page, name=name, folder=tidy_folder(folder), filing=filing, text=body)
    origin = Origin(vault, path, checksum(text))
    return ReadNote(page, origin, text, matter.aliases, exported, bool(matter.damaged))


def with_secrets_paired(text: str, matter: FrontMatter) -> str:
    """The desk's own secrets may begin within code."""
    return text if matter.exported and text.count(MARK) % 2 == 0 else with_marks_paired(text)


def file_name(name: str) -> str:
    """One that every system can hold, and that Obsidian can link to."""
    safe = _NOT_IN_A_NAME.sub("-", name.strip()).encode()[:_LONGEST_NAME].decode(errors="ignore")
    return ("-" if _RESERVED.match(safe) else "") + (safe.rstrip(". ") or "Untitled")


def folder_path(folder: str) -> str:
    return "/".join(file_name(part) for part in folder.split("/") if part.strip())


def checksum(content: object) -> str:
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]


def earlier_pages(draft: Draft, notes: Sequence[ReadNote]) -> list[Page | None]:
    """The page that each note was exported from or imported as. No page is given twice."""
    free = {page.id: page for page in draft.all(Page)}
    namesakes: dict[str, list[tuple[Origin, Page]]] = {}
    for page in sorted(free.values(), key=lambda each: each.id):
        if page.origin:
            namesakes.setdefault(_name(page.origin), []).append((page.origin, page))
    earlier = _exported_from(free, notes)

    def candidates(number: int) -> Iterable[tuple[Origin, Page]]:
        named = () if earlier[number] else namesakes.get(_name(notes[number].origin), ())
        return (each for each in named if each[1].id in free)

    for is_same in _same_path, _same_from_another_top, _moved:
        for number, note in enumerate(notes):
            pages = (page for origin, page in candidates(number) if is_same(origin, note.origin))
            if found := next(pages, None):
                earlier[number] = free.pop(found.id)
    mostly_known = 2 * sum(map(bool, earlier)) >= len(notes) > 1
    for number, note in enumerate(notes):
        for origin, page in candidates(number):
            if _is_confirmed(draft, note, origin, page, mostly_known):
                earlier[number] = free.pop(page.id)
                break
    return earlier


def _exported_from(free: dict[Id, Page], notes: Sequence[ReadNote]) -> list[Page | None]:
    """A note that was copied in Obsidian has the id of its original, whose name is the page's."""
    ids = [note.exported.id if note.exported else "" for note in notes]
    pairs = zip(ids, notes, strict=True)
    named = [
        free.pop(id) if id in free and free[id].name == it.page.name else None for id, it in pairs
    ]
    return [page or free.pop(id, None) for id, page in zip(ids, named, strict=True)]


def _is_confirmed(draft: Draft, note: ReadNote, old: Origin, page: Page, likely: bool) -> bool:
    """A note may have been moved and changed, and a vault may be a copy under another name."""
    new, alike = note.origin, _are_alike(page, note.page)
    if not (alike if old.vault == new.vault else old.path == new.path or alike):
        return False
    label = f"“{new.path}” is a newer “{posixpath.join(old.vault, old.path)}”, not another page"
    return draft.ask.whether(f"same {new.path}", label, likely or (alike and old.path == new.path))


def _name(origin: Origin) -> str:
    return posixpath.basename(origin.path).casefold()


def _whole(origin: Origin) -> str:
    return f"/{origin.vault}/{origin.path}".casefold()


def _same_path(old: Origin, new: Origin) -> bool:
    return _whole(old) == _whole(new) and bool(new.vault or old.note == new.note)


def _same_from_another_top(old: Origin, new: Origin) -> bool:
    """As when one folder of a vault is dropped, after the whole."""
    shorter, longer = sorted((_whole(old), _whole(new)), key=len)
    return shorter != longer and longer.endswith(shorter)


def _moved(old: Origin, new: Origin) -> bool:
    return old.note == new.note


def _are_alike(page: Page, other: Page) -> bool:
    from rapidfuzz.fuzz import ratio

    return ratio(*(unmarked(each.text[:5000]) for each in (page, other))) >= _ALIKE
