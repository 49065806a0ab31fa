"""In format 1, Mythlight's entries were only the author's prose. Now the desk has their rules.

Each is linked to the shipped entry of its name, and takes all that the narrator has not set.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace

from narrator_desk.model.documents import Document
from narrator_desk.model.effects import Status
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Attack, Runs, on
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.abilities.read_rules import toggles
from narrator_desk.rules.mythlight.catalogue_copies import is_bare, with_each, with_serials
from narrator_desk.rules.mythlight.catalogue_corrections import news
from narrator_desk.rules.mythlight.catalogue_entries import (
    Basis,
    CatalogueEntry,
    Gear,
    HeldEntry,
    Origin,
    Power,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.catalogue_import.merging import EDITED, checksum, text_digest
from narrator_desk.rules.mythlight.catalogue_shipped import E
from narrator_desk.rules.mythlight.characters.breakpoints import with_breakpoints
from narrator_desk.rules.mythlight.documents import Character, Npc, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import species_of
from narrator_desk.rules.mythlight.enums import EditionKey, Feat, Layer, Stat
from narrator_desk.rules.mythlight.sheet_import.totals import (
    TOTALS,
    Total,
    figures_now,
    points,
    total,
    with_entries,
    with_points,
    with_total,
)
from narrator_desk.rules.mythlight.sheet_import.update_character import last_import, snapshot
from narrator_desk.store.migration.json_rows import Json, Rows, objects, of_kind

_POWERS = "mythlight trait", "mythlight spell"
_CREATURES = "mythlight character", "mythlight npc", "mythlight vehicle"
_ENTRIES = (*_POWERS, "mythlight gear", "mythlight weapon", "mythlight origin")
_JULY_ID = re.compile(r"[pt][A-Z]?\d+|lotd.*")
_SUGGESTED = "damage", "healing", "resist", "partial", "upcast", "area", "upcast_size", "effects"
"""In the order of a suggestion's fields. `span` and `tools` came after them."""
_AFTER_A_SUGGESTION = (
    "level",
    "upcast",
    "upcast_size",
    "ritual",
    "cost",
    "layer",
    "family",
    "unique",
)
_WITH_RULES = "rules", "runs", "use", "range", "area", "sure", "modifier", "upcast_size"
"""What the narrator's own effects were written to go with."""
_RAN_BY_SPECIES = "Flight", "Stone-Enduring", "Natural Armor", "Relentless"
"""What these traits do was in force already, as part of the species."""
_A_PLAIN_ATTACK = (on(Moment.USED, Attack("any")),)
_NO_MARK = -1
"""No field has it, so one that is marked with it counts as changed, and stays."""
_DAMAGED = TypeError, AttributeError, KeyError, ValueError, IndexError, msgspec.MsgspecError
"""Decoding the row says what is wrong with it."""


def mark_edits(rows: Rows) -> None:
    """For first: a digest is of an entry's old JSON. One that was changed becomes `EDITED`."""
    with suppress(*_DAMAGED):
        imported = {id: row for id, row in rows.items() if "digest" in row}
        edited = {id for id, row in imported.items() if not _is_as_imported(row)}
        for each in objects(list(rows.values())):
            if each.get("kind", _POWERS[0]) in _ENTRIES and each.get("digest"):
                entry = imported.get(each.get("id", ""))
                same = entry and each["id"] not in edited and _content(each) == _content(entry)
                each["digest"] = text_digest(each.get("text", "")) if same else EDITED


def upgrade(rows: Rows) -> None:
    for row in rows.values():
        with suppress(*_DAMAGED):
            _upgrade_fields(row)
            for field, text in row.get("imported", {}).items():
                _upgrade_fields(value := decode(text))
                row["imported"][field] = encode(value).decode()
    for row in of_kind(rows, *_ENTRIES):
        with suppress(*_DAMAGED):
            _store(
                row,
                _linked(
                    msgspec.convert(row, Trait | Spell | Gear | Weapon | Origin), EditionKey.APRIL
                ),
            )
    for row in of_kind(rows, *_CREATURES):
        with suppress(*_DAMAGED):
            _store(row, _upgraded(msgspec.convert(row, Character | Npc | Vehicle)))


def _is_as_imported(row: Json) -> bool:
    """Neither filing it nor accepting the desk's own suggestion counts as a change."""
    read = {field: each for field, each in row.items() if field not in ("id", "digest")}
    read |= {"filing": {"tags": row["filing"].get("tags", [])}} if "filing" in row else {}
    tried = (read, _unaccepted(read, keep="area"), _unaccepted(read))
    return any(checksum(each) == row["digest"] for each in tried)


def _unaccepted(read: Json, keep: str = "") -> Json:
    """As it would have been with its effects only suggested."""
    attack = read.get("use") == "Attack"
    fields = (each for each in (*_SUGGESTED, "span", "tools") if each in read and each != keep)
    proposal = {field: read[field] for field in fields}
    own = {k: v for k, v in read.items() if k not in proposal or (attack and k == "span")}
    first = {field: each for field, each in own.items() if field not in _AFTER_A_SUGGESTION}
    return first | {"proposal": proposal} | own


def _content(entry: Json) -> Json:
    return {k: v for k, v in entry.items() if k not in ("kind", "filing", "digest")}


def _upgrade_fields(value: object) -> None:
    for each in objects(value):
        if each.get("kind") in _ENTRIES:
            each |= {"keys": [key]} if (key := each.pop("key", "")) else {}


def _store(row: Json, document: Document) -> None:
    row.clear()
    row.update(decode(encode(document)))


def _linked(entry: E, usual: EditionKey) -> E:
    """Only July's traits and paths had ids such as `t41`. The editions shared their spells."""
    july = isinstance(entry, Trait | Origin) and any(map(_JULY_ID.fullmatch, entry.keys))
    editions = (EditionKey.JULY,) if july else (usual, *EditionKey)
    found = (_counterpart(entry, each) for each in editions)
    if not (_is_the_authors(entry) and (shipped := next(filter(None, found), None))):
        return entry
    as_imported = entry.digest not in ("", EDITED) or not (entry.digest or _has_effects(entry))
    marks = catalogue_shipped.marks(entry) if as_imported else {}
    if not as_imported and _has_effects(entry):
        marks = dict.fromkeys(_WITH_RULES, _NO_MARK)
    elif not as_imported and isinstance(entry, Power):
        # A plain attack was all that the desk knew to make of a trait that is one.
        marks = {
            field: n for field, n in catalogue_shipped.marks(entry).items() if field == "rules"
        }
    marks |= dict.fromkeys(("name", "traits", *["text"] * bool(entry.text)), _NO_MARK)
    digest = "" if entry.digest == EDITED else entry.digest
    began = replace(entry, digest=digest, basis=Basis(shipped.id, tuple(marks.items())))
    linked = catalogue_shipped.up_to_date(began)
    runs = {"runs": Runs.PART} if marks.get("runs") == _NO_MARK else {}
    return replace(linked, id=linked.id or shipped.id, keys=shipped.keys, **runs)


def _counterpart(entry: E, edition: EditionKey) -> E | None:
    if isinstance(entry, Trait) and ": " in entry.name and entry.keys:
        entry = replace(entry, species=entry.name.partition(":")[0])
    return catalogue_shipped.counterpart(entry, edition)


def _is_the_authors(entry: CatalogueEntry) -> bool:
    """Imported from his lists, brought by a species or a path, or only named on a sheet."""
    brought = isinstance(entry, Trait) and not entry.id and entry.layer is Layer.PATH
    return bool(entry.digest) or brought or (isinstance(entry, Trait) and is_bare(entry))


def _has_effects(entry: CatalogueEntry) -> bool:
    return isinstance(entry, HeldEntry) and entry.rules not in ((), _A_PLAIN_ATTACK)


def _upgraded(creature: Character | Npc) -> Character | Npc:
    if not isinstance(creature, Character):
        return with_each(
            creature, lambda held: _linked(held, EditionKey.APRIL) if held.digest else held
        )
    before = (
        _as_july(creature) if any(map(_JULY_ID.fullmatch, creature.catalogue_ids)) else creature
    )

    def linked(held: HeldEntry) -> HeldEntry:
        if isinstance(held, Trait) and held.layer is Layer.PATH and not held.id:
            of_species = _linked(replace(held, species=species_of(before).name), before.edition)
            held = of_species if of_species.basis else held
        return held if held.basis else _linked(held, before.edition)

    after = with_serials(with_breakpoints(with_entries(with_each(before, linked))))
    after = replace(after, statuses=tuple(_statuses(before, after)))
    ran = [e for e in after.traits if e.species and e.name in _RAN_BY_SPECIES]
    before = replace(before, traits=(*(e for e in before.traits if e not in ran), *ran))
    after = _counted_once(before, after) if before.imported else after
    return replace(after, news=tuple(news(before, after)))


def _statuses(before: Character, after: Character) -> Iterator[Status]:
    """What was switched on by rules that have now given way is left as a mere tag."""
    switched = [{key for each in one.traits for key in toggles(each)} for one in (before, after)]
    for status in after.statuses:
        yield replace(status, rules=()) if status.key in switched[0] - switched[1] else status


def _as_july(character: Character) -> Character:
    """The difference between the editions' formulas was kept among its bonuses."""

    def converted(old: Character) -> Character:
        new = replace(old, edition=EditionKey.JULY)
        for stat in (each for each in TOTALS if isinstance(each, Stat)):
            new = with_total(new, stat, total(old, stat))
        return new

    return _with_last_sheet(converted(character), converted)


def _counted_once(before: Character, after: Character) -> Character:
    """An April sheet's feats had its traits in them. July's totals were put right by hand."""
    last = last_import(before) or before
    for which in TOTALS:
        gain = total(after, which) - total(before, which)
        if isinstance(which, Feat) and before.edition is EditionKey.APRIL:
            if gain > 0:
                less = partial(_with_less, which=which, amount=gain)
                after = _with_last_sheet(less(after), less)
        elif (by_hand := min(points(before, which) - points(last, which), gain)) > 0:
            after = _with_less(after, which, by_hand)
    gain = figures_now(after)[Stat.MOVEMENT].value - figures_now(before)[Stat.MOVEMENT].value
    if (on_sheet := min((before.movement or 0) - species_of(before).movement, gain)) > 0:
        slower = partial(replace, movement=(before.movement or 0) - on_sheet)
        after = _with_last_sheet(slower(after), slower)
    return after


def _with_less(character: Character, which: Total, amount: int) -> Character:
    return with_points(character, which, points(character, which) - amount)


def _with_last_sheet(character: Character, change: Callable[[Character], Character]) -> Character:
    """So that a newer sheet does not take the change for the narrator's."""
    last = last_import(character)
    return replace(character, imported=snapshot(change(last))) if last else character
