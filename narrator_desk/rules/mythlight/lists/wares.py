"""Weapons, armor, potions and recipes, each from one row of a catalogue."""

import re

from msgspec.structs import replace

from narrator_desk.model.effects import Modify
from narrator_desk.rules.mythlight import damage, proposals
from narrator_desk.rules.mythlight.entries import Gear, Part, Weapon
from narrator_desk.rules.mythlight.lists.abilities import tagged
from narrator_desk.rules.mythlight.lists.fields import first_number, headed, prose, tier_cs
from narrator_desk.rules.mythlight.sheets.form import Form
from narrator_desk.rules.mythlight.words import Feat, Proficiency, Refresh, Sort, Use

_FAMILIES = {"m": "Melee", "r": "Finesse", "f": "Firearm"}
_WEIGHTS = {"1": "Light", "2": "Medium", "3": "Heavy"}
_ARMOR_BY_WEIGHT = {1: (1, 2), 2: (2, 3), 3: (4, 5)}
_LOWEST_STATED_ARMOR = {1: 7, 2: 9, 3: 11}
_PENALTY = re.compile(rf"[-–−](\d) ({'|'.join(Feat)})")
_SLOTS = {"body_armor": Sort.ARMOR, "shields": Sort.SHIELD}


def weapon(row: Form, group: str) -> Weapon:
    """The earlier edition groups them by proficiency, as in `m2` for Medium Melee."""
    graded = len(group) == 2 and group[0] in _FAMILIES and group[1] in _WEIGHTS
    tiles = max(first_number(row.text("range"), 1), 1)
    notes = headed("Ammunition", row.text("ammo")), ", ".join(row.words("tags"))
    needs = headed("Needs", " or ".join(row.words("requires")).title())
    type = damage.damage_type(row.text("damagetype", "damage_type"))
    return Weapon(
        name=row.text("name"),
        filing=tagged("Weapon"),
        text=prose(row.text("description"), *notes, needs),
        damage=(Part(str(first_number(row.text("damage"), 1)), "" if type == "None" else type),),
        range=tiles,
        reach=tiles == 1 and first_number(row.text("reach")) > 1,
        modifier=row.amount("accuracy"),
        proficiency=Proficiency(f"{_WEIGHTS[group[1]]} {_FAMILIES[group[0]]}") if graded else None,
        weight=int(group[1]) if graded else 0,
    )


def worn(row: Form, group: str) -> Gear:
    """Armor is listed as a whole formula, which becomes the rulebook's bonus for its weight."""
    stated, weight = row.text("armor"), min(max(first_number(group), 1), 3)
    sort = (
        Sort.ARMOR if stated else Sort.SHIELD if row.text("bonus") else _SLOTS.get(group, Sort.ITEM)
    )
    bonus = first_number(row.text("bonus"))
    if stated:
        bonus = _ARMOR_BY_WEIGHT[weight][first_number(stated) > _LOWEST_STATED_ARMOR[weight]]
        row.notice("Armor that is listed as a formula gets the rulebook’s bonus for its weight.")
    elif not bonus and sort is not Sort.ITEM:
        row.notice("Some armor and shields are listed with no bonus. Set it on their entries.")
    listed = headed("Listed as", stated), headed("Penalty", row.text("penalty"))
    return Gear(
        name=row.text("name"),
        sort=sort,
        filing=tagged(sort),
        text=prose(row.text("description"), *listed, ", ".join(row.words("tags"))),
        armor=bonus,
        fortitude=weight + 1 if stated else int(sort is Sort.SHIELD),
        weight=weight if stated or bonus else 0,
        effects=tuple(Modify(feat, -int(n)) for n, feat in _PENALTY.findall(row.text("penalty"))),
    )


def potion(row: Form) -> Gear:
    effect = prose(row.text("effect"))
    return Gear(
        name=row.text("name"),
        sort=Sort.POTION,
        filing=tagged(Sort.POTION, row.text("tier")),
        text=prose(effect, headed("Aspects", ", ".join(row.words("aspects")))),
        cs=tier_cs(row.text("tier")),
        ingredients=tuple(row.words("aspects")),
        use=Use.ACTION,
        range=1,
        uses=((1, 1),),
        refresh=Refresh.NEVER,
        proposal=proposals.read(effect),
    )


def recipe(row: Form, tiers: Form) -> Gear:
    tier = tiers.part(row.text("tier"))
    return replace(
        material(row, Sort.RECIPE),
        cs=tier.amount("craftcheck") or tier_cs(row.text("tier")),
        ingredients=tuple(row.words("components")),
        workplace=tier.text("requirements"),
    )


def material(row: Form, sort: Sort) -> Gear:
    """An ingredient, a component, a recipe or a weapon's property: things only to be read."""
    name, family = row.text("name"), row.text("category")
    listed = (headed(key.title(), ", ".join(row.words(key))) for key in ("aspects", "components"))
    given = (headed(key.title(), row.text(key)) for key in ("quality", "value", "yield"))
    return Gear(
        name=f"{family} - {name}" if sort is Sort.COMPONENT and family else name,
        sort=sort,
        filing=tagged(sort, row.text("tier")),
        text=prose(row.text("effect", "notes", "description"), *listed, *given),
    )
