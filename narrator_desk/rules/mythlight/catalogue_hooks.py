"""Mythlight's catalogue, as the desk sees it. The readers are imported on first use."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from narrator_desk.model.belongings import Coins
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id, TagsAndFlags, by_name, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Rule, Runs
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.refusal import Refusal
from narrator_desk.rules.catalogue_interface import CatalogueFile, Listing
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.mythlight import catalogue_contents, catalogue_shipped, figures
from narrator_desk.rules.mythlight.abilities.read_rules import how_much_runs
from narrator_desk.rules.mythlight.catalogue_copies import on_saved as on_saved
from narrator_desk.rules.mythlight.catalogue_copies import with_added, with_own_breakpoints
from narrator_desk.rules.mythlight.catalogue_corrections import catch_up as catch_up
from narrator_desk.rules.mythlight.catalogue_entries import (
    ENTRIES,
    CatalogueEntry,
    Gear,
    HeldEntry,
    Origin,
    Power,
    Spell,
    Thing,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.characters import (
    equipment,
    points_and_levels,
    prerequisites,
    spell_limits,
)
from narrator_desk.rules.mythlight.constants import ADDED_TO_ITEMS
from narrator_desk.rules.mythlight.documents import Character, Combatant, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import own_edition
from narrator_desk.rules.mythlight.followers import vehicles
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.items import goods, prefixes, recipes
from narrator_desk.rules.mythlight.rolling import damage

_BLANKS: dict[str, type[HeldEntry]] = {
    "Trait": Trait,
    "Spell": Spell,
    "Weapon": Weapon,
    "Gear": Gear,
}
_KEYS = re.compile(
    r'"(Upcast|Scaling|source_color|Aspects|craftCheck|DamageType|damage_type|breakpoints|light_armor)"\s*:'
)

kinds: tuple[type[Document], ...] = ENTRIES
type_labels = tuple(_BLANKS)
folder = "Mythlight/Assets/json"


def new_entry(sort: str) -> CatalogueEntry:
    return _BLANKS[sort](id=new_id(), name=f"New {sort.lower()}", filing=TagsAndFlags((sort,)))


def summary(entry: Document) -> str:
    """What sort of thing it is goes unsaid when a tag says so."""
    noun = entry.kind_name.capitalize()
    words = [] if noun in entry.filing.tags else [noun]
    match entry:
        case Spell():
            words.append(f"Level {entry.level}" if entry.level else "Cantrip")
        case Trait() if entry.investment:
            words.append(f"At {pluralised(entry.investment, 'point')}")
        case Trait():
            words += pluralised(entry.cost, "point") if entry.cost else "No points", entry.use.label
        case Weapon():
            words += filter(None, (damage.as_text(entry.damage), str(entry.proficiency or "")))
        case Gear() if entry.armor:
            words.append(f"Armor {signed(entry.armor)}")
    assert isinstance(entry, CatalogueEntry)
    words += _of_a_thing(entry) if isinstance(entry, Weapon | Gear) else ()
    words += [f"{entry.expansion} expansion"] * bool(entry.expansion)
    words += ["⚠ Changed by the author"] * catalogue_shipped.is_revised(entry)
    return " · ".join(words)


def _of_a_thing(entry: Thing) -> Iterator[str]:
    """The author prices only his ingredients."""
    if entry.ingredients and not (isinstance(entry, Gear) and entry.sort is GearType.RECIPE):
        yield recipes.tier_name(entry)
    if entry.price != Coins():
        shipped = entry.basis and catalogue_shipped.find(entry.basis.id)
        his = isinstance(entry, Gear) and entry.sort is GearType.INGREDIENT
        ours = isinstance(shipped, Weapon | Gear) and shipped.price == entry.price and not his
        yield f"{entry.price}" + " (our price)" * ours


def recognises(text: str) -> bool:
    return _KEYS.search(text) is not None


def read(lists: object) -> CatalogueFile:
    from narrator_desk.rules.mythlight.catalogue_import.read_file import read_lists

    return read_lists(lists)


def add_entries(draft: Draft, entries: Sequence[Document]) -> None:
    from narrator_desk.rules.mythlight.catalogue_import import merging

    merging.add_entries(draft, entries)


def entries(
    documents: Documents, bundled: Iterable[Document], creature: Creature | None = None
) -> list[Document]:
    """By name, with each expansion apart, after the core game."""
    listed = by_name(catalogue_contents.entries(documents, bundled, creature))
    return [*sorted(listed, key=lambda each: each.expansion)]


def listings(documents: Documents, bundled: Sequence[Document]) -> list[Listing]:
    return [
        Listing(e.kind_name, e.name, runs(e), partial(_give_and_log, entry=e), rules=rules_of(e))
        for e in catalogue_contents.entries(documents, bundled)
    ]


def runs(entry: Document) -> Runs:
    of_parts = set(map(how_much_runs, _parts(entry))) or {Runs.ALL}
    return of_parts.pop() if len(of_parts) == 1 else Runs.PART


def rules_of(entry: Document) -> tuple[Rule, ...]:
    return tuple(rule for each in _parts(entry) for rule in each.rules)


def in_words(documents: Documents, entry: Document) -> str:
    parts = ((each.rules, isinstance(each, Power) and each.reacts) for each in _parts(entry))
    return " ".join(describe(documents, rules, reacts=reacts) for rules, reacts in parts if rules)


def remarks(entry: Document) -> str:
    parts = _parts(entry)
    left = (each.text for each in parts if how_much_runs(each) is not Runs.ALL)
    taught = (str(each.teaches) for each in parts if isinstance(each, Trait))
    return " ".join(" ".join((*taught, *left, *(each.ruling for each in parts))).split())


def _parts(entry: Document) -> Sequence[HeldEntry]:
    """A species or a path does what its traits do."""
    if isinstance(entry, Origin):
        return _shipped_traits(entry.basis.id) if entry.basis else entry.traits
    return [entry] if isinstance(entry, HeldEntry) else []


@cache
def _shipped_traits(id: Id) -> list[Trait]:
    origin = catalogue_shipped.find(id)
    if not (isinstance(origin, Origin) and origin.edition):
        return []
    return catalogue_contents.innate_traits(catalogue_shipped.entries(origin.edition), origin)


def _give_and_log(draft: Draft, id: Id, entry: Document) -> None:
    draft.narrate(id, f"gains {entry.name}")
    give(draft, id, entry)


def give(draft: Draft, id: Id, entry: Document) -> None:
    creature = draft.get(id, Combatant)
    assert isinstance(entry, CatalogueEntry)
    entry = catalogue_contents.for_creature(draft, creature, entry)
    if isinstance(entry, Origin):
        if not isinstance(creature, Character):
            raise Refusal(f"Only a player character has a {entry.kind_name}.")
        if entry.path and own_edition(creature).has_breakpoints:
            raise Refusal(
                f"{creature.name} follows a path by taking its traits. Give one of those."
            )
        field = "path" if entry.path else "species"
        on_saved(draft, creature, draft.put(replace(creature, **{field: entry.name})))
        draft.flag("Its traits come with it. Attributes and feats stay as they are on the sheet.")
        return
    if (
        isinstance(entry, Gear)
        and entry.sort in ADDED_TO_ITEMS
        and (entry.basis or entry.sort is not GearType.PROPERTY)
    ):
        prefixes.give(draft, id, entry)
        return
    if isinstance(entry, Gear) and (packed := goods.only_for_the_pack(draft, creature, entry)):
        draft.flag(*_problems(draft, draft.put(packed), entry))
        return
    if isinstance(creature, Character):
        creature = with_own_breakpoints(draft, equipment.equipped(creature, entry))
    else:
        creature = with_added(creature, entry)
    draft.flag(*_problems(draft, draft.put(creature), entry))
    if isinstance(creature, Character) and isinstance(entry, HeldEntry):
        draft.flag(*prerequisites.problems_of(draft, creature, entry))


def _problems(draft: Draft, creature: Combatant, entry: CatalogueEntry) -> list[str]:
    if isinstance(creature, Vehicle):
        return vehicles.problems(creature)
    if not isinstance(creature, Character):
        return []
    if isinstance(entry, Spell) and entry.level > figures.highest_spell_level(creature):
        return [f"{creature.name} has not unlocked level {entry.level} spells."]
    if isinstance(entry, Spell):
        return list(spell_limits.over_budget(draft, creature))
    if isinstance(entry, Trait):
        return points_and_levels.overspent(draft, creature)
    heavy = equipment.overloaded(draft, creature)
    return [*heavy, *(equipment.problems(draft, creature) if isinstance(entry, Gear) else ())]
