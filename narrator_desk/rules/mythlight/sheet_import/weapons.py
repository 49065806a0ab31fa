"""Weapons from a sheet's free text, with the range and damage type that their names suggest."""

import re

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.enums import DamageType, EditionKey, Proficiency
from narrator_desk.rules.mythlight.rolling import damage
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm

# How a word of the name ends, its range and its damage type. The first that fits wins.
_KINDS = (
    ("longbow|rifle|musket|arquebus", 12, DamageType.PUNCTURE),
    ("bow|carbine", 8, DamageType.PUNCTURE),
    ("pistol|revolver|gun|blunderbuss|flintlock", 6, DamageType.PUNCTURE),
    ("sling|slingshot", 6, DamageType.BLUNT),
    ("javelin|dart|shuriken|harpoon", 5, DamageType.PUNCTURE),
    ("greataxe|battleaxe|cleaver|halberd", 1, DamageType.CLEAVE),
    ("sword|axe|hatchet|sabre|saber|scimitar|blade|glaive|scythe", 1, DamageType.SLASH),
    ("sickle|whip|claw|cutlass|katana|machete|claymore", 1, DamageType.SLASH),
    ("dagger|knife|knives|shiv|rapier|spear|pike|lance|trident|pick|bite", 1, DamageType.PUNCTURE),
    ("hammer|maul|mace|club|cudgel|staff|flail|fist|spanner|wrench", 1, DamageType.BLUNT),
    ("rock|stone|bola|boomerang", 5, DamageType.BLUNT),
)
_THROWN_RANGE, _FIREARM_RANGE = 5, 6
_STATED_RANGE = re.compile(r"\brange\W{0,3}(\d{1,3})|\b(\d{1,3}) ?(?:tiles|units)\b", re.I)
_REACH = re.compile(r"\b(reach|pike|halberd|glaive|lance|whip)\b", re.I)
_OFF_HAND = re.compile(r"\boff.?hand\b", re.I)
_LEADING_NUMBER = re.compile(r"[+-]?\d{1,3}(?!\d|d\d)", re.ASCII | re.I)
_LEADING_AMOUNT = re.compile(r"\d?d[1-9]\d?\b|\d{1,3}", re.ASCII | re.I)
# These say how heavy or how old a weapon is more often than what it deals.
_NOT_A_TYPE_IN_PROSE = {DamageType.LIGHT, DamageType.DARK}


class WeaponRow(Struct, frozen=True):
    """A weapon as the player wrote it."""

    name: str
    attack: str
    damage: str
    notes: str
    proficiency: Proficiency | None = None


def read(row: WeaponRow, form: WebForm) -> Weapon:
    tiles, type = _proposed(row)
    attack, whole_attack = _attack(row.attack)
    parts, whole_damage = _damage(row.damage)
    kept = [row.notes] if row.notes else []
    if not whole_attack:
        kept.append(f"Attack: {row.attack}")
        taken = "improvised" if attack is None else f"{attack:+}"
        form.notice(f"{row.name}’s attack, “{row.attack}”, is read as {taken} and kept as a note.")
    parts = tuple(replace(part, type=part.type or type) for part in parts)
    if not whole_damage:
        kept += [f"Damage: {row.damage}"] if row.damage else []
        given = f"“{row.damage}”, kept as a note," if row.damage else "which is blank,"
        form.notice(f"{row.name}’s damage, {given} is read as {damage.as_text(parts)}.")
    described = f"{row.name} {row.notes}"
    listed = _listed(row.name) or Weapon(name="")
    return Weapon(
        name=row.name,
        properties=listed.properties,
        shots=listed.shots,
        price=listed.price,
        damage=parts,
        range=tiles,
        text="\n".join(kept),
        proficiency=row.proficiency,
        stated_attack=attack,
        reach=tiles == 1 and (listed.reach or bool(_REACH.search(described))),
        off_hand=bool(_OFF_HAND.search(described)),
    )


def _listed(name: str) -> Weapon | None:
    """The catalogue's, for what a sheet does not say. July lists the most."""
    found = (catalogue_shipped.counterpart(Weapon(name=name), e) for e in reversed(EditionKey))
    return next(filter(None, found), None)


def _proposed(row: WeaponRow) -> tuple[int, str]:
    firearm = row.proficiency and row.proficiency.endswith("firearm")
    fitting = (kind[1:] for kind in _KINDS if re.search(rf"({kind[0]})s?\b", row.name, re.I))
    tiles, type = next(fitting, (_FIREARM_RANGE, DamageType.PUNCTURE) if firearm else (1, ""))
    if listed := _listed(row.name):
        tiles, type = listed.range, listed.damage[0].type
    if tiles == 1 and re.search(r"\bthrow(ing|n)\b", row.name, re.I):
        tiles = _THROWN_RANGE
    # A hand axe that "can be thrown, range 4" is still a melee weapon.
    stated = _STATED_RANGE.search(row.notes)
    if stated and (tiles > 1 or not re.search("throw|reach", row.notes, re.I)):
        tiles = max(int(stated[1] or stated[2]), 1)
    named = map(damage.damage_type, re.findall(r"\w+", row.notes))
    types = (word for word in named if word in set(DamageType) - _NOT_A_TYPE_IN_PROSE)
    return tiles, next(types, type)


def _attack(text: str) -> tuple[int | None, bool]:
    """The bonus, and whether that is all that the text says."""
    plain = text.replace("−", "-").replace(" ", "").removeprefix("2d6")
    found = _LEADING_NUMBER.match(plain)
    return (int(found[0]), found[0] == plain) if found else (None, not text)


def _damage(text: str) -> tuple[tuple[DamagePart, ...], bool]:
    """The damage, and whether that is all that the text says."""
    try:
        parts = damage.read_parts(text)
    except Refusal:
        parts = ()
    if parts and all(part.type in ("", *DamageType) for part in parts):
        return parts, True
    found = _LEADING_AMOUNT.match(text)
    return (DamagePart(parts[0].amount if parts else found[0].lower() if found else "1"),), False
