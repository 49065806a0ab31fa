"""Reading a note, or a folder or a zip of them, with the pictures that they show."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from narrator_desk import limits
from narrator_desk.exchange import import_catalogues
from narrator_desk.exchange.file_reading import decode_text
from narrator_desk.exchange.importer_interface import Import, OnProgress
from narrator_desk.exchange.picture_decoding import background_of
from narrator_desk.exchange.tables import markdown, plain_text
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.vault import files
from narrator_desk.exchange.vault.files import PathFinder, Vault
from narrator_desk.exchange.vault.front_matter import FrontMatter
from narrator_desk.exchange.vault.imported_notes import ImportedNotes
from narrator_desk.exchange.vault.note_links import embedded
from narrator_desk.exchange.vault.notes import ReadNote, read_note_text, with_secrets_paired
from narrator_desk.model.markdown_secrets import secret_spans, with_asides_marked
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.refusal import Refusal

_OBSIDIAN = re.compile(
    r"\A---\n(?s:.*?)\n---\n+\S|^> ?\[!\w+\]|!\[\[|\A[^\n]*\[\[[^\n]*\s*\Z", re.M
)
_PICTURE = re.compile(r"(?i).*\.(?:png|jpe?g|webp|gif|bmp|svg|avif)")
_MOST_NAMED, _GLANCE = 5, 5_000
_TOO_LONG = f"A note can be up to {limits.NOTE_BYTES // 10**6} MB"


def recognises(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and bool(re.search(rb"\.(?:md|MD|markdown)", data))


def read(data: bytes, name: str, progress: OnProgress) -> Import:
    vault = files.in_zip(data, name)
    return _notes_unless(lambda: import_catalogues.ZIP.read(data, name, progress), vault, progress)


def read_folder(folder: Path, progress: OnProgress) -> Import:
    """A part of a vault may show pictures from all of it."""
    vault, part = files.enclosing(folder) or (files.in_folder(folder), ".")
    if part != ".":
        own = (it for it in vault.files if it.startswith(f"{part}/") or _PICTURE.fullmatch(it))
        vault = Vault(vault.name, {path: vault.files[path] for path in own})
    return _notes_unless(lambda: import_catalogues.read_folder(folder, progress), vault, progress)


def read_note(data: bytes, name: str, path: Path | None) -> Import | None:
    """A file that is called Markdown, or other text that reads as a note and not as a table."""
    named = bool(path and files.is_note(path.name))
    if len(data) > limits.NOTE_BYTES:
        if named and not plain_text.recognises(data):
            raise Refusal(f"{_TOO_LONG}.")
        return None
    if named and (not data or b"\0" in data):
        raise Refusal("This note holds something other than text, and may be damaged.")
    text = _with_line_feeds(data.decode())
    marked = markdown.recognises(text)
    if not (named or marked or _OBSIDIAN.search(text[:_GLANCE])) or "\0" in text:
        return None
    tables = _tables(with_secrets_paired(text, FrontMatter(text)), name, marked)
    if tables and not _are_for_rolling(tables, text, marked):
        tables = None
    if tables and not named:
        return tables
    vault, within = files.around(path, "![" in text) if path else (Vault("", {}), f"{name}.md")
    notices = [] if named else ["This looks like a note, with no table to roll on."]
    return _imported(name, vault, {within: text}, notices, tables)


def _are_for_rolling(tables: ImportedTables, text: str, marked: bool) -> bool:
    if not marked:  # Any lines at all can be read as a list.
        return all(each.dice for each in tables.tables)
    return not all(each.unwanted for each in tables.found) or markdown.has_nothing_else(text)


def _tables(text: str, name: str, marked: bool) -> ImportedTables | None:
    """Lines that are not read as Markdown would not know of a secret that runs over several."""
    whole = "" if marked else with_asides_marked(text)
    if not any("\n" in whole[start:end] for start, end in secret_spans(whole)):
        with suppress(Refusal):
            return plain_text.read(text.encode(), name, float)
    return None


def _notes_unless(catalogue: Callable[[], Import], vault: Vault, progress: OnProgress) -> Import:
    """A catalogue comes with a page or two about itself."""
    if not (paths := vault.notes):
        return catalogue()
    if any(path.endswith(".json") for path in vault.files):
        with suppress(Refusal):
            return catalogue()
    if len(paths) > limits.NOTES:
        raise Refusal(f"The desk imports up to {limits.NOTES:,} notes at once.")
    files.check_extent(vault, paths)
    texts: dict[str, str] = {}
    troubles: dict[str, list[str]] = {}
    for number, path in enumerate(paths):
        progress(number / len(paths))
        try:
            texts[path], trouble = _text_of(vault.files[path])
        except Refusal as refusal:
            trouble = f"Left out. {refusal}"
        if trouble:
            troubles.setdefault(trouble, []).append(path)
    notices = [f"{short_list(each, _MOST_NAMED)}: {trouble}" for trouble, each in troubles.items()]
    if not texts:
        raise Refusal(notices[0][-500:])
    others = [path for path in vault.files if not (files.is_note(path) or _PICTURE.fullmatch(path))]
    notices += _counted(others, "file", "left out, being neither notes nor pictures")
    return _imported(vault.name, vault, texts, notices)


def _text_of(file: files.File) -> tuple[str, str]:
    if file.size > limits.NOTE_BYTES:
        raise Refusal(f"{_TOO_LONG}.")
    text, notice = decode_text(data) if (data := file.read()) else ("", "")
    if "\0" in text or (data.strip(b"\xef\xbb\xbf") and not text):
        raise Refusal("It is not text.")
    return _with_line_feeds(text), notice


def _imported(
    name: str,
    vault: Vault,
    texts: Mapping[str, str],
    notices: list[str],
    tables: ImportedTables | None = None,
) -> ImportedNotes:
    notes = [read_note_text(vault.name, path, text) for path, text in texts.items()]
    images = _with_pictures(vault, notes, notices)
    damaged = [note.page.name for note in notes if note.damaged]
    notices += _counted(damaged, "note", "with front matter that is kept, but cannot be read")
    return ImportedNotes(name, notes, images, notices, tables)


def _with_pictures(vault: Vault, notes: Iterable[ReadNote], notices: list[str]) -> dict[str, bytes]:
    """Tell each note the names of its pictures, and give those by name."""
    finder = PathFinder((path, path) for path in vault.files)
    shown = [(note, name) for note in notes for name in embedded(note.page.text)]
    wanted = [(note, name) for note, name in shown if _PICTURE.fullmatch(name)]
    paths = [finder.find(name, posixpath.dirname(note.origin.path)) for note, name in wanted]
    found = dict.fromkeys(filter(None, paths), "")
    files.check_extent(vault, found)
    images: dict[str, bytes] = {}
    for path in found:
        with suppress(Refusal):
            found[path] = background_of(data := vault.files[path].read()).asset
            images[found[path]] = data
    missing = []
    for (note, name), path_found in zip(wanted, paths, strict=True):
        if not path_found:
            missing.append(name)
        elif found[path_found]:
            note.pictures[name] = found[path_found]
    unread = [path for path, asset in found.items() if not asset]
    others = [name for _, name in shown if name and not _PICTURE.fullmatch(name)]
    notices += _counted(missing, "picture", "not found")
    notices += _counted(unread, "picture", "left out, being damaged or no PNG, JPEG or WebP")
    notices += _counted(others, "embedded note", "linked to instead")
    return images


def _counted(names: Iterable[str], noun: str, what: str) -> list[str]:
    listed = [*dict.fromkeys(names)]
    sentence = f"{pluralised(len(listed), noun)} {what}: {short_list(listed, _MOST_NAMED)}."
    return [sentence] if listed else []


def _with_line_feeds(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
