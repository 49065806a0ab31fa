"""Traits, spells, species and paths, each from one row of a catalogue."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Origin, Spell, Trait
from narrator_desk.rules.mythlight.catalogue_import import fields
from narrator_desk.rules.mythlight.catalogue_import.fields import prose, with_heading
from narrator_desk.rules.mythlight.catalogue_shipped import PATH_FEATURE
from narrator_desk.rules.mythlight.constants import CRAFT_TIERS
from narrator_desk.rules.mythlight.enums import Layer, School
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm

_PATH_OF = re.compile("^Path of (the )?")
_OF_A_SPECIES = "Species"


def tagged(*tags: str) -> TagsAndFlags:
    return TagsAndFlags(tuple(dict.fromkeys(map(str, filter(None, tags)))))


def trait(row: WebForm) -> Trait:
    name, text = row.text("name"), prose(row.text("description"))
    # A path's feature has its symbol for a cost and its scaling for symbols. A species' trait has
    # its symbol for a type, and its scaling in its prose.
    symbols = "".join(map(row.text, ("action", "symbols", "cost", "type")))
    tables = (row.text(key) for key in ("scaling", "symbols"))
    scaling = " ".join(prose(next((each for each in tables if "[lvl" in each), "")).split())
    use = fields.use_of_symbols(symbols)
    uses, species = fields.uses(symbols, scaling or text), ""
    family, unique = fields.family(row.text("parameters"))
    needs = fields.needs(row.text("parameters"))
    if family == _OF_A_SPECIES:
        # Such as `Dinqui: Heavy Flight`, of which a species has several.
        family, unique, species = "", False, name.partition(":")[0]
    return Trait(
        name=name,
        keys=_keys(row),
        filing=tagged("Trait", *row.words("tags")),
        text=fields.without_symbols(prose(text, scaling)),
        needs=needs,
        family=family,
        unique=unique,
        cost=fields.first_number(row.text("cost")),
        layer=Layer.PATH if species or name.startswith(PATH_FEATURE) else Layer.TRAIT,
        use=use,
        uses=uses,
        refresh=Period.REST if uses else Period.DAY,
        species=species,
    )


def spell(row: WebForm) -> Spell:
    text, upcast = prose(row.text("description")), prose(row.text("upcast"))
    tiles, area = fields.reach(row.text("range"))
    return Spell(
        name=row.text("name"),
        keys=_keys(row),
        filing=tagged("Spell", row.text("category")),
        text=prose(text, with_heading("Upcast", upcast)),
        level=min(fields.first_number(row.text("cost")), 4),
        use=fields.use_of_type(row.text("type")),
        range=tiles,
        area=area,
        ritual=bool(re.search(r"\britual\b", f"{row.text('type')} {text}", re.IGNORECASE)),
        school=School.named(row.text("category")),
    )


def craft(row: WebForm) -> Gear:
    """An artisan's device, which is listed as a spell is."""
    like = spell(row)
    materials = tuple(prose(row.text("material")).splitlines())
    return Gear(
        name=like.name,
        sort=GearType.CRAFT,
        filing=tagged(GearType.CRAFT, row.text("category")),
        text=prose(
            like.text,
            with_heading("Materials", ", ".join(materials)),
            with_heading("Cost", row.text("cost")),
        ),
        cs=fields.tier_cs(row.text("category"), CRAFT_TIERS),
        ingredients=materials,
        use=like.use,
        range=like.range,
        area=like.area,
    )


def species(row: WebForm) -> Origin:
    return Origin(
        name=row.text("name"),
        filing=tagged("Species"),
        text=prose(*row.words("description")),
        traits=_innate(replace(trait(e), species=row.text("name")) for e in row.rows("trait")),
    )


def path(row: WebForm) -> Origin:
    """In April it has a feature, and in July its Breakpoints."""
    name, feature = row.text("name"), trait(row.part("feature"))
    steps = enumerate(row.part("breakpoints").parts().values(), start=1)
    traits = [_breakpoint(step, _PATH_OF.sub("", name), number) for number, step in steps]
    traits += [replace(feature, name=PATH_FEATURE + feature.name)] if feature.name else []
    return Origin(
        name=name,
        keys=_keys(row),
        path=True,
        filing=tagged("Path"),
        text=prose(row.text("summary"), row.text("description"), ", ".join(row.words("bonuses"))),
        traits=_innate(traits),
    )


def _breakpoint(row: WebForm, path: str, number: int) -> Trait:
    instead = (each.text("feat") for each in row.rows("alternative_feat_bonuses"))
    return Trait(
        name=f"{path} Breakpoint {number}",
        text=prose(row.text("description"), *(with_heading("Or", each) for each in instead)),
        paths=(path,),
        investment=max(row.amount("investment"), 1),
    )


def _innate(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    return tuple(replace(each, cost=0, layer=Layer.PATH, filing=TagsAndFlags()) for each in traits)


def _keys(row: WebForm) -> tuple[str, ...]:
    return (row.text("id"),) if row.text("id") else ()
