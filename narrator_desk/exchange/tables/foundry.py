"""Foundry VTT's RollTable JSON, from version 0.7 to 13."""

import re
from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct, field

from narrator_desk.campaign.tables.editing import check_size, read_dice
from narrator_desk.exchange.file_reading import decode_json
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.tables.cell_markup import from_html
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.tables.rolls import choose_dice, dice_named
from narrator_desk.exchange.tables.table_from_grid import FoundTable
from narrator_desk.model.tables.mentions import Mention, MentionKind, mentions
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal

Ids = Collection[str | None]
"""Of the tables in the file."""
_SIGNS = re.compile(rb'"results"\s*:\s*\['), re.compile(rb'"(?:formula|range|replacement)"\s*:')
_LINK = re.compile(r"(?:@|&(?=Reference))(\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE = re.compile(r"\[\[(?:/\w+ +)?((?:[^\[\]]|\[[^\[\]]*\])+)\]\](?:\{([^}]*)\})?")
_FLAVOUR = re.compile(r"\[[^\]]*\]|#.*")
_LINKED = "1", "2", "document", "pack"
_NO_THING = re.compile(r"(?i)spell|feat(?!h)|class|condition|effect|journal|scene|macro")
"""Foundry keeps spells and the like as items, but they are no loot."""
_KINDS = {"Actor": MentionKind.NPC, "Item": MentionKind.ITEM, "RollTable": MentionKind.TABLE}


class _Count(Struct):
    formula: str | int | None = None


class _BetterTables(Struct):
    """A popular module keeps here how many times a result counts."""

    count: _Count | None = field(default=None, name="brt-result-formula")


class _Flags(Struct):
    better: _BetterTables | None = field(default=None, name="better-rolltables")


class _Result(Struct, rename="camel"):
    type: int | str | None = 0
    text: str | None = None
    name: str | None = None
    description: str | None = None
    range: list[int | None] | None = None
    weight: Annotated[float, Meta(ge=-1e9, le=1e9)] | None = None
    drawn: bool | None = False
    collection: str | None = None
    document_collection: str | None = None
    result_id: str | None = None
    document_id: str | None = None
    document_uuid: str | None = None
    flags: _Flags | None = None


class _RollTable(Struct):
    results: list[_Result]
    name: str | None = None
    description: str | None = None
    formula: str | None = None
    replacement: bool | None = True
    id: str | None = field(default=None, name="_id")


def recognises(data: bytes) -> bool:
    return all(sign.search(data) for sign in _SIGNS)


def read(data: bytes, name: str, progress: OnProgress) -> ImportedTables:
    file: _RollTable | list[_RollTable]
    file = decode_json(data, _RollTable | list[_RollTable], "Foundry table")  # type: ignore[arg-type]
    tables = file if isinstance(file, list) else [file]
    # An exported table loses its id, except in the name of its file.
    named = re.search(r"-([A-Za-z0-9]{16})$", name)
    source = named[1] if named and len(tables) == 1 else ""
    ids = {each.id for each in tables}
    return ImportedTables(name, {"": list}, [_read_table(it, name, source, ids) for it in tables])


def _read_table(given: _RollTable, name: str, source: str, ids: Ids) -> FoundTable:
    check_size(len(given.results))
    rows = [_row(result, ids) for result in given.results]
    ranged = [row for row in rows if row.low is not None]
    rolled, notices = "", list[str]()
    if ranged:
        rows = _with_ranges(rows, max(row.high or 0 for row in ranged))
        rolled, notices = _dice(given.formula or "", rows)
    source = given.id or source
    linked = {each.name: each for row in rows for each in mentions(row.text) if each.key}
    if others := [name for name, each in linked.items() if each.key not in (source, *ids)]:
        notices.append(f"It links to {', '.join(others[:8])}, now or when they are imported.")
    table = Table(
        name=" ".join((given.name or "").split()) or name,
        dice=rolled,
        rows=tuple(rows),
        repeats=given.replacement is not False,
        notes=_LINK.sub(lambda link: link[3] or link[2], from_html(given.description or "")),
        source=source,
    )
    return FoundTable(table, notices)


def _dice(formula: str, rows: list[Row]) -> tuple[str, list[str]]:
    if not formula.strip():
        return choose_dice(rows, [], "")
    try:
        return read_dice(formula), []
    except Refusal:
        rolled, _ = choose_dice(rows, dice_named(formula), "")
        return rolled, [f"The desk cannot roll “{formula}”, so it rolls {rolled}."]


def _with_ranges(rows: list[Row], end: int) -> list[Row]:
    """A row that has only a weight takes that many totals after the last."""
    ranged = []
    for row in rows:
        low, high = (end + 1, end := end + row.weight) if row.low is None else (row.low, row.high)
        ranged.append(Row(row.text, low, high, used=row.used))
    return ranged


def _row(result: _Result, ids: Ids) -> Row:
    ends = [end for end in result.range or () if end is not None]
    low, high = (min(ends), max(ends)) if ends else (None, None)
    weight = max(round(result.weight or 1), 1)
    return Row(_text(result, ids), low, high, weight, used=bool(result.drawn))


def _text(result: _Result, ids: Ids) -> str:
    name, more = (_words(it or "", ids) for it in (result.name or result.text, result.description))
    location = result.document_uuid or result.document_collection or result.collection or ""
    if name and str(result.type) in _LINKED:
        key = result.document_id or result.result_id or location.rpartition(".")[2]
        better = result.flags.better if result.flags else None
        count = better.count.formula if better and better.count else ""
        name = _mention(location, name, key, str(count or ""))
    return name if more in ("", result.name) else f"{name}: {more}" if name else more


def _words(html: str, ids: Ids) -> str:
    text = _INLINE.sub(_inline, from_html(html)) if "[[" in html else from_html(html)
    text = _LINK.sub(lambda link: _link(link, ids), text)
    return text.replace("\n", " — " if text.count("\n") == 1 else "\n")


def _inline(found: re.Match[str]) -> str:
    formula = _FLAVOUR.sub("", found[1]).strip()
    rolls = all(each.kind is MentionKind.DICE for each in mentions(f"[[{formula}]]"))
    return f"[[{formula}]]" if rolls else found[2] or formula


def _link(found: re.Match[str], ids: Ids) -> str:
    kind, address, label = found.groups()
    key, location = address.rpartition(".")[2], f"{kind}.{address}"
    if key in ids or (kind == "Compendium" and re.search("(?i)table|oracle", address)):
        return _mention("RollTable", label or key, key)
    linked = kind in ("UUID", "Compendium", *_KINDS) and _kind_in(location)
    return _mention(location, label or key, key) if linked else label or key


def _mention(location: str, name: str, key: str, count: str = "") -> str:
    """A compendium's name may not say what is in it, and then it is taken to hold tables."""
    kind = _kind_in(location)
    pack = location.removesuffix(key)
    unknown = not kind and re.search(r"(?i)item|equipment|monster", pack)
    if unknown or (kind in (None, MentionKind.ITEM) and _NO_THING.search(pack)):
        return name
    kind = kind or MentionKind.TABLE
    keyed = kind is MentionKind.TABLE and re.fullmatch(r"[\w-]+", key)
    return str(Mention(kind, name or key, "" if count == "1" else count, key if keyed else ""))


def _kind_in(location: str) -> MentionKind | None:
    return next((_KINDS[part] for part in reversed(location.split(".")) if part in _KINDS), None)
