"""Weapons, armor, potions and recipes, each from one row of a catalogue."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.rule_language.rules import Modify, Period, always
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Gear, Weapon
from narrator_desk.rules.mythlight.catalogue_import import merging
from narrator_desk.rules.mythlight.catalogue_import.abilities_and_origins import tagged
from narrator_desk.rules.mythlight.catalogue_import.fields import (
    first_number,
    prose,
    tier_cs,
    with_heading,
)
from narrator_desk.rules.mythlight.constants import CRAFT_TIERS, POTION_TIERS
from narrator_desk.rules.mythlight.enums import ActionType, Feat, Proficiency
from narrator_desk.rules.mythlight.item_enums import Aspect, GearType, Quality
from narrator_desk.rules.mythlight.rolling import damage
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm

_FAMILIES = {"m": "melee", "r": "finesse", "f": "firearm"}
_WEIGHTS = {"1": "light", "2": "medium", "3": "heavy"}
_USUAL_RANGES = {"1": 6, "2": 8, "3": 12}
_ARMOR_BY_WEIGHT = {1: (1, 2), 2: (2, 3), 3: (4, 5)}
_LOWEST_STATED_ARMOR = {1: 7, 2: 9, 3: 11}
_PENALTY = re.compile(rf"[-–−](\d) ({'|'.join(Feat).title()})")
_SLOTS = {"body_armor": GearType.ARMOR, "shields": GearType.SHIELD}


def weapon(row: WebForm, group: str) -> Weapon:
    """The earlier edition groups them by proficiency, as in `m2` for Medium Melee."""
    graded = len(group) == 2 and group[0] in _FAMILIES and group[1] in _WEIGHTS
    tiles = max(first_number(row.text("range"), 1), 1)
    notes = with_heading("Ammunition", row.text("ammo")), ", ".join(row.words("tags"))
    amount = str(first_number(row.text("damage"), 1))
    type = damage.damage_type(row.text("damagetype", "damage_type"))
    return Weapon(
        name=row.text("name"),
        filing=tagged("Weapon"),
        text=prose(row.text("description"), *notes),
        damage=(DamagePart(amount, "" if type == "None" else type),),
        range=tiles,
        reach=tiles == 1 and first_number(row.text("reach")) > 1,
        modifier=row.amount("accuracy"),
        proficiency=Proficiency(f"{_WEIGHTS[group[1]]} {_FAMILIES[group[0]]}") if graded else None,
        weight=int(group[1]) if graded else 0,
    )


def worn(row: WebForm, group: str) -> Gear:
    """Armor is listed as a whole formula, which becomes the rulebook's bonus for its weight."""
    stated, weight = row.text("armor"), min(max(first_number(group), 1), 3)
    sort = GearType.SHIELD if row.text("bonus") else _SLOTS.get(group, GearType.ITEM)
    bonus = first_number(row.text("bonus"))
    if stated:
        sort = GearType.ARMOR
        bonus = _ARMOR_BY_WEIGHT[weight][first_number(stated) > _LOWEST_STATED_ARMOR[weight]]
        _notice(
            row,
            "Armor that is listed as a formula gets the rulebook’s bonus for its weight.",
            row.text("name"),
        )
    elif not bonus and sort is not GearType.ITEM:
        _notice(
            row,
            "Some armor and shields are listed with no bonus. Set it on their entries.",
            row.text("name"),
        )
    penalties = _PENALTY.findall(row.text("penalty"))
    listed = with_heading("Listed as", stated), with_heading("Penalty", row.text("penalty"))
    return Gear(
        name=row.text("name"),
        sort=sort,
        filing=tagged(sort),
        text=prose(row.text("description"), *listed, ", ".join(row.words("tags"))),
        armor=bonus,
        fortitude=weight + 1 if stated else int(sort is GearType.SHIELD),
        weight=weight if stated or bonus else 0,
        rules=(always(*(Modify(f.lower(), -int(n)) for n, f in penalties)),) if penalties else (),
    )


def by_category(groups: WebForm) -> Iterator[Weapon | Gear]:
    """The author's lists for making up loot, which give little more than names."""
    for group in groups.lists():
        weight = next((n for n, word in _WEIGHTS.items() if word in group), "")
        rows = [row for row in groups.rows(group) if row.has("damage_type")]
        if weight:
            names = [row.text("name") for row in rows] or groups.words(group)
            _notice(
                groups, "What is listed with no figures gets the usual ones for its weight.", *names
            )
        if weight and rows:
            family = "r" if "ranged" in group else "f" if "firearm" in group else "m"
            yield from (_usual_weapon(row, family, weight) for row in rows)
        else:
            yield from (_usual_gear(name, int(weight or 0)) for name in groups.words(group))


def _notice(form: WebForm, text: str, *names: str) -> None:
    """Of what is read for those that the desk lacks. The others keep the desk's figures."""
    if not all(merging.counterparts(Gear(name=name)) for name in names):
        form.notice(text)


def _usual_weapon(row: WebForm, family: str, weight: str) -> Weapon:
    named = weapon(row, family + weight)
    tiles = 1 if family == "m" else _USUAL_RANGES[weight]
    return replace(named, damage=(replace(named.damage[0], amount=weight),), range=tiles)


def _usual_gear(name: str, weight: int) -> Gear:
    gear = Gear(name=name, sort=GearType.CLOAK if name == "Cloak" else GearType.ITEM)
    if "Shield" in name or "Buckler" in name:
        gear = replace(gear, sort=GearType.SHIELD, armor=1, fortitude=1, weight=weight or 1)
    elif weight:
        bonus = _ARMOR_BY_WEIGHT[weight][0]
        gear = replace(gear, sort=GearType.ARMOR, armor=bonus, fortitude=weight + 1, weight=weight)
    return replace(gear, filing=tagged(gear.sort))


def potion(row: WebForm) -> Gear:
    effect = prose(row.text("effect"))
    return Gear(
        name=row.text("name"),
        sort=GearType.POTION,
        filing=tagged(GearType.POTION, row.text("tier")),
        text=prose(effect, with_heading("Aspects", ", ".join(row.all_words("aspects")))),
        cs=tier_cs(row.text("tier"), POTION_TIERS),
        ingredients=tuple(row.all_words("aspects")),
        use=ActionType.ACTION,
        range=1,
        uses=1,
        refresh=Period.NEVER,
    )


def recipe(row: WebForm, tiers: WebForm) -> Gear:
    tier = tiers.part(row.text("tier"))
    return replace(
        material(row, GearType.RECIPE),
        cs=tier.amount("craftcheck") or tier_cs(row.text("tier"), CRAFT_TIERS),
        ingredients=tuple(row.words("components")),
        workplace=tier.text("requirements"),
    )


def material(row: WebForm, sort: GearType) -> Gear:
    """An ingredient, a component, a recipe or a weapon's property: things only to be read."""
    name, family = row.text("name"), row.text("category")
    listed = (with_heading(k.title(), ", ".join(row.words(k))) for k in ("aspects", "components"))
    given = (with_heading(key.title(), row.text(key)) for key in ("quality", "value", "yield"))
    return Gear(
        name=f"{family} - {name}" if sort is GearType.COMPONENT and family else name,
        sort=sort,
        aspects=tuple(filter(None, map(Aspect.named, row.words("aspects")))),
        quality=Quality.named(row.text("quality")) or Quality.ADEQUATE,
        filing=tagged(sort, row.text("tier")),
        text=prose(row.text("effect", "notes", "description"), *listed, *given),
    )
