"""Bringing a known character up to date from a newer sheet.

Three versions are compared: the desk's, the sheet's, and that of the sheet imported last. What the
player has changed since is proposed. What the narrator has changed stays, unless they object.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.name_search import name_key
from narrator_desk.model.questions import Answers
from narrator_desk.model.wording import pluralised, shortened, unicode_minus
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Gear, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.characters import breakpoints
from narrator_desk.rules.mythlight.constants import FOR_CASTERS
from narrator_desk.rules.mythlight.documents import Character, Grace
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Layer, Proficiency, Stat
from narrator_desk.rules.mythlight.rolling import damage
from narrator_desk.rules.mythlight.sheet_import import totals
from narrator_desk.rules.mythlight.sheet_import.totals import Total, total, with_total

Thing = Weapon | Spell | Trait | Item
K = TypeVar("K", Attribute, Proficiency)

_PLAYERS = {
    "edition": "Edition",
    "level": "Level",
    "species": "Species",
    "size": "Size",
    "path": "Path",
    "movement": "Movement",
    "languages": "Languages",
    "armor": "Armor worn",
    "shield": "Shield",
    "cloak": "Cloak",
    "artifact": "Artifact",
    "breakpoints": "Choices at Breakpoints",
    "caster": "Spellcaster",
    "catalogue_ids": "Catalogue spells and traits",
    "notes": "Notes",
    "portrait": "Portrait",
}
_NARRATORS = {
    "coins": "Coins",
    "guard": "Guard",
    "grace": "Grace",
    "fatigue": "Fatigue",
    "final_blows": "Final Blows",
}
_LISTS = "weapons", "spells", "traits", "inventory"
_REMEMBERED = "name", "attributes", "proficiencies", "feats", "bonuses", *_PLAYERS, *_LISTS


def find_character(documents: Documents, name: str) -> Character | None:
    """The character of that name, or else one that had it when it was last imported."""
    everyone = by_name(documents.all(Character))
    matches = [each for each in everyone if name_key(each.name) == name_key(name)]
    matches += (each for each in everyone if (last := last_import(each)) and last.name == name)
    return next(iter(matches), None)


def snapshot(sheet: Character) -> dict[str, str]:
    return {field: msgspec.json.encode(getattr(sheet, field)).decode() for field in _REMEMBERED}


def merged(draft: Draft, desk: Character, sheet: Character) -> Character:
    ask, last = draft.ask, last_import(desk)
    # A character typed in by hand has no corrections: all that the sheet says is news.
    new = desk if last else replace(desk, stated={})
    last = last or replace(desk, notes="", portrait=None, **dict.fromkeys(_LISTS, ()))
    for field, label in (_PLAYERS | _NARRATORS).items():
        ours, theirs = getattr(desk, field), getattr(sheet, field)
        ours = replace(ours, serial="") if isinstance(ours, Gear) else ours
        news = field in _PLAYERS and ours == getattr(last, field)
        if _accepts(ask, field, label, ours, theirs, news):
            new = replace(new, **{field: theirs})
    for field in _LISTS:
        lists = (getattr(each, field) for each in (desk, sheet, last))
        new = replace(new, **{field: _merged_list(ask, field, *lists)})

    def is_kept(held: Spell | Trait) -> bool:
        was, still = (not set(held.keys).isdisjoint(each.catalogue_ids) for each in (desk, new))
        return still or not was

    new = replace(
        new,
        spells=tuple(filter(is_kept, new.spells)),
        traits=tuple(filter(is_kept, new.traits)),
    )
    attributes = _scores(ask, desk.attributes, sheet.attributes, last.attributes)
    trained = _scores(ask, desk.proficiencies, sheet.proficiencies, last.proficiencies)
    new = replace(new, attributes=attributes, proficiencies=trained)
    new = catalogue_copies.with_known_entries(draft, breakpoints.with_breakpoints(new, desk))
    # The sheet's totals are compared with the desk's as they would be with the same entries.
    sheet = replace(sheet, traits=new.traits, spells=new.spells, gear=new.gear)
    for which in totals.TOTALS:
        new = _total(ask, which, new, desk, sheet, last)
    return new


def with_current_values(
    draft: Draft, before: Character, desk: Character, sheet: Character
) -> Character:
    """The desk has counted every blow, so its Health and Mana stay unless the narrator says."""
    for stat, field in (Stat.HEALTH, "wounds"), (Stat.MANA, "mana_spent"):
        # A new maximum heals no one, but whoever was full stays full.
        if spent := getattr(before, field):
            left = max(total(before, stat, draft) - spent, 0)
            desk = replace(desk, **{field: max(total(desk, stat, draft) - left, 0)})
        ours, theirs = (
            max(total(desk, stat, draft) - getattr(each, field), 0) for each in (desk, sheet)
        )
        if _accepts(draft.ask, field, f"Current {stat}", ours, theirs):
            desk = replace(desk, **{field: getattr(sheet, field)})
    return desk


def last_import(character: Character) -> Character | None:
    try:
        fields = {field: msgspec.json.decode(text) for field, text in character.imported.items()}
        return msgspec.convert(fields, Character) if fields else None
    except msgspec.DecodeError:
        return None


def _scores(
    ask: Answers, desk: Mapping[K, int], sheet: Mapping[K, int], last: Mapping[K, int]
) -> dict[K, int]:
    scores = dict(desk)
    for key in {**desk, **sheet}:
        ours, theirs = desk.get(key, 0), sheet.get(key, 0)
        # A point gained at the desk is usually written on the sheet too, and must not count twice.
        if _accepts(ask, key, key.label, ours, theirs, ours == last.get(key, 0)):
            scores[key] = theirs
    return scores


def _total(
    ask: Answers, which: Total, new: Character, desk: Character, sheet: Character, last: Character
) -> Character:
    """The narrator's correction rides on top of whatever the sheet now says."""
    ours, theirs = totals.points(desk, which), totals.points(sheet, which)
    if ours == theirs and (isinstance(which, Feat) or which is Stat.ENCUMBRANCE):
        return new
    corrected = totals.with_points(new, which, theirs + ours - totals.points(last, which))
    key, before = f"total {which.value}", total(desk, which)
    if total(sheet, which) == before:
        return with_total(new, which, before)
    if which in FOR_CASTERS and not figures.has_mana(new):
        return corrected
    if (after := total(corrected, which)) != before:
        accepted = _accepts(ask, key, which.label, before, after, True)
        return corrected if accepted else with_total(new, which, before)
    if _accepts(ask, key, which.label, before, total(sheet, which)):
        return with_total(new, which, total(sheet, which))
    return corrected


def _merged_list(
    ask: Answers, field: str, desk: Sequence[Thing], sheet: Sequence[Thing], last: Sequence[Thing]
) -> tuple[Thing, ...]:
    ours, theirs, earlier = map(_by_name, (desk, sheet, last))
    kept = []
    for place, name in enumerate(ours | theirs):
        thing, offered, old = ours.get(name), theirs.get(name), earlier.get(name)
        key = f"{field} {place}"
        if thing and offered:
            kept.append(_revised(ask, key, thing, offered, old or thing))
        elif thing and (
            _from_catalogue(thing, old)
            or not ask.whether(key, f"Remove {thing.name}", old is not None)
        ):
            kept.append(thing)
        elif offered and ask.whether(key, f"Add {offered.name}", old is None):
            kept.append(offered)
    return tuple(kept)


def _from_catalogue(thing: Thing, old: Thing | None) -> bool:
    """What a species, a path or a number brought was never on the sheet by name."""
    innate = isinstance(thing, Trait) and thing.layer is Layer.PATH
    return old is None and isinstance(thing, Spell | Trait) and bool(thing.keys or innate)


def _revised(ask: Answers, key: str, thing: Thing, offered: Thing, old: Thing) -> Thing:
    """Only what the player changed, so that a range or an effect set at the desk survives."""
    before, blank = asdict(old), asdict(type(offered)(name=""))
    for field, theirs in asdict(offered).items():
        ours, label = getattr(thing, field), f"{thing.name}, {field.removeprefix('stated_')}"
        news = theirs != before[field] and (old is not thing or theirs != blank[field])
        untouched = ours == before[field]
        if news and _accepts(ask, f"{key} {field}", label, ours, theirs, untouched):
            thing = replace(thing, **{field: theirs})
    return thing


def _by_name(things: Iterable[Thing]) -> dict[tuple[str, int], Thing]:
    """Two daggers are the first Dagger and the second."""
    seen: Counter[str] = Counter()
    keyed = {}
    for thing in things:
        seen[name := name_key(thing.name)] += 1
        keyed[name, seen[name]] = thing
    return keyed


def _accepts(
    ask: Answers, key: str, label: str, ours: object, theirs: object, proposal: bool = False
) -> bool:
    """Whether the sheet differs, and is to be followed."""
    if ours == theirs:
        return False
    before, after = _shown(ours), _shown(theirs)
    vague = before == after or key in ("portrait", "breakpoints")
    change = " as on the sheet" if vague else f": {before} → {after}"
    return ask.whether(key, label + change, proposal)


def _shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return unicode_minus(value)
        case Gear(name=name, armor=armor):
            return f"{_shown(name)} {armor:+}" if name or armor else "none"
        case Grace():
            return str(value.points)
        case Coins():
            return str(value)
        case dict():
            return _shown(", ".join(value))
        case tuple([DamagePart(), *_]):
            return damage.as_text(value)
        case tuple():
            return pluralised(len(value), "id")
    text = " ".join(str(value or "none").split())
    return shortened(text, 24)
