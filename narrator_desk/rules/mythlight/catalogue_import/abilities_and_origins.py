"""Traits, spells, species and paths, each from one row of a catalogue."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Attack, on
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Origin, Spell, Trait
from narrator_desk.rules.mythlight.catalogue_import import effects_from_prose, fields
from narrator_desk.rules.mythlight.catalogue_import.fields import prose, with_heading
from narrator_desk.rules.mythlight.enums import (
    ActionType,
    GearType,
    Layer,
    WeaponKind,
)
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm

_A_WEAPON_ATTACK = (on(Moment.USED, Attack(WeaponKind.ANY)),)
_OF_A_PATH, _OF_A_SPECIES = "Path: ", "Species"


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
    proposal = effects_from_prose.for_trait(text, fields.scales(scaling), use is ActionType.ATTACK)
    family, unique = fields.family(row.text("parameters"))
    needs = fields.needs(row.text("parameters"))
    if family == _OF_A_SPECIES:
        # Such as `Dinqui: Heavy Flight`, of which a species has several.
        family, unique, needs = "", False, name.partition(":")[0]
    return Trait(
        name=name,
        key=row.text("id"),
        filing=tagged("Trait", *row.words("tags")),
        text=fields.without_symbols(prose(text, scaling)),
        needs=needs,
        family=family,
        unique=unique,
        cost=fields.first_number(row.text("cost")),
        layer=Layer.PATH if name.startswith(_OF_A_PATH) else Layer.TRAIT,
        use=use,
        uses=fields.uses(symbols, scaling or text),
        rules=_A_WEAPON_ATTACK if use is ActionType.ATTACK else (),
        proposal=proposal,
    )


def spell(row: WebForm, cast: bool = True) -> Spell:
    text, upcast = prose(row.text("description")), prose(row.text("upcast"))
    tiles, area = fields.reach(row.text("range"))
    return Spell(
        name=row.text("name"),
        key=row.text("id"),
        filing=tagged("Spell", row.text("category")),
        text=prose(text, with_heading("Upcast", upcast)),
        level=min(fields.first_number(row.text("cost")), 4),
        use=fields.use_of_type(row.text("type")),
        range=tiles,
        area=area,
        ritual="ritual" in f"{row.text('type')} {text}".casefold(),
        proposal=effects_from_prose.for_spell(text, upcast, area, cast),
    )


def craft(row: WebForm) -> Gear:
    """An artisan's device, which is listed as a spell is."""
    like = spell(row, cast=False)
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
        cs=fields.tier_cs(row.text("category")),
        ingredients=materials,
        use=like.use,
        range=like.range,
        area=like.area,
        proposal=like.proposal,
    )


def species(row: WebForm) -> Origin:
    return Origin(
        name=row.text("name"),
        filing=tagged("Species"),
        text=prose(*row.words("description")),
        traits=_innate(map(trait, row.rows("trait"))),
    )


def path(row: WebForm) -> Origin:
    feature = trait(row.part("feature"))
    steps = (
        with_heading(f"At {step.text('investment')} points", step.text("description"))
        for step in row.part("breakpoints").parts().values()
    )
    return Origin(
        name=row.text("name"),
        key=row.text("id"),
        path=True,
        filing=tagged("Path"),
        text=prose(
            row.text("summary"), row.text("description"), ", ".join(row.words("bonuses")), *steps
        ),
        traits=_innate([replace(feature, name=_OF_A_PATH + feature.name)] if feature.name else ()),
    )


def _innate(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    return tuple(replace(each, cost=0, layer=Layer.PATH, filing=TagsAndFlags()) for each in traits)
