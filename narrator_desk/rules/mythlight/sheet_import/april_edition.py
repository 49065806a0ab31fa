"""The April edition of the web sheet, which stores its totals."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from narrator_desk.model.figures import half
from narrator_desk.rules.mythlight.catalogue_entries import Trait, Weapon
from narrator_desk.rules.mythlight.constants import FINAL_BLOWS_RESISTED, FLUENT, MAX_GRACE
from narrator_desk.rules.mythlight.documents import Character, Grace
from narrator_desk.rules.mythlight.enums import (
    Attribute,
    EditionKey,
    Feat,
    Layer,
    Proficiency,
    Stat,
)
from narrator_desk.rules.mythlight.sheet_import import gear_traits_spells, weapons, web_sheet
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm
from narrator_desk.rules.mythlight.sheet_import.totals import (
    Total,
    points,
    with_entries,
    with_points,
    with_total,
)
from narrator_desk.rules.mythlight.sheet_import.weapons import WeaponRow
from narrator_desk.rules.sheet_formats import SheetFormat

_TOTALS = {
    Stat.HEALTH: "health_max",
    Stat.ARMOR: "armor_total",
    Stat.MANA: "max_mana",
    Stat.SPELL_ATTACK: "spell_attack",
    Stat.SPELL_DAMAGE: "spell_damage",
    Stat.SPELL_CS: "spell_dc",
}
_LISTS = {
    "main": "",
    "potionIngredients": "",
    "potionRecipes": "Recipe: ",
    "craftComponents": "",
    "craftRecipes": "Recipe: ",
}
_PROFICIENCIES = {each.replace("finesse", "ranged").replace(" ", "_"): each for each in Proficiency}
_WEAPON_ROWS = 9


def read(boxes: Mapping[str, object]) -> web_sheet.WebSheet:
    file = WebForm(boxes)
    form = file.part("form")
    keys = "character_name", "character_species", "level_input", "speed_input"
    character = web_sheet.new_character(form, *keys)
    character = _with_belongings(file, form, _with_learning(file, _with_scores(form, character)))
    rows = list(_weapon_rows(form))
    armed = tuple(_weapon(form, character, row) for row in rows)
    totals = {stat: form.figure(key) for stat, key in _TOTALS.items()}
    if not form.amount("level_input"):
        totals[Stat.HEALTH] = totals[Stat.MANA] = None
    character = web_sheet.with_totals(form, replace(character, weapons=armed), totals)
    character = with_points(character, Stat.ENCUMBRANCE, form.amount("backpack_capacity"))
    shown = web_sheet.figures_shown(character)
    counted = list(_bonuses_of_traits(form, character))
    for feat, bonus in ((Feat(each.figure), each.amount) for each in counted):
        character = with_points(character, feat, points(character, feat) - bonus)
    _notice_spell_damage(form, shown)
    # The page starts both at 0, and few players ever fill them in.
    health, mana = form.figure("health_current") or None, form.figure("current_mana") or None
    web_sheet.notice_current_values(form, character, shown, health, mana)
    known = {"Tools": form.text("tools_textarea")}
    character = web_sheet.with_notes(form, character, known | gear_traits_spells.gear_notes(form))
    return web_sheet.WebSheet(character, shown, health, mana, rows, form.notices, counted)


def _with_scores(form: WebForm, character: Character) -> Character:
    trained = {each: form.amount(f"{key}_input") for key, each in _PROFICIENCIES.items()}
    spoken = re.split(r"[,;\n]", form.text("languages_textarea"))
    marks = range(1, FINAL_BLOWS_RESISTED + 1)
    character = replace(
        character,
        path=form.text("character_path"),
        attributes={each: form.amount(f"{each.value}_base") for each in Attribute},
        languages=dict.fromkeys(filter(None, map(str.strip, spoken)), FLUENT),
        proficiencies={each: points for each, points in trained.items() if points},
        guard=form.count("guard_input"),
        grace=Grace(form.count("grace_input", MAX_GRACE)),
        final_blows=sum(form.ticked(f"final_blow_resistance_{mark}") for mark in marks),
    )
    for feat in Feat:
        given = form.figure(*(f"{feat.attribute.value}_{name}" for name in _names(feat)))
        if given is not None:
            character = with_total(character, feat, given)
    return character


def _names(feat: Feat) -> tuple[str, ...]:
    return (feat.value, "charm") if feat is Feat.SPEECH else (feat.value,)


def _bonuses_of_traits(form: WebForm, character: Character) -> Iterator[web_sheet.PageBonus]:
    """The page adds any that a trait's text mentions, due or not. Its rules add what is due."""
    unknown = [each for each in with_entries(character).traits if not each.basis]
    for feat in Feat:
        bonus = form.amount(*(f"{name}_mod_trait" for name in _names(feat)))
        texts = (each.text.casefold() for each in unknown)
        if bonus and any(not text or name in text for text in texts for name in _names(feat)):
            form.notice(
                f"{feat} includes {bonus:+} from a trait. The web sheet sometimes adds such a "
                "bonus wrongly, so check it with the player."
            )
        elif bonus:
            yield web_sheet.PageBonus(feat, bonus, "a trait that mentions it")


def _notice_spell_damage(form: WebForm, shown: Mapping[Total, int]) -> None:
    given, by_the_book = shown[Stat.SPELL_DAMAGE], max(half(shown[Feat.ARCANE]), 0)
    if given != by_the_book:
        form.notice(
            f"Spell damage is {given}, as on the sheet, which works it out from Spirit. "
            f"The rulebook gives {by_the_book}, half of Arcane."
        )


def _with_learning(file: WebForm, character: Character) -> Character:
    own = file.part("custom")
    invented = {trait.name: trait for trait in gear_traits_spells.own_traits(own.rows("traits"))}
    listed = {
        name: Trait(name=name, layer=Layer.PATH if name.startswith("Path:") else Layer.TRAIT)
        for name in file.words("traits")
    }
    traits = tuple((listed | invented).values())
    ids, spells = file.words("spells"), tuple(gear_traits_spells.own_spells(own.rows("spells")))
    named = (name for name in listed if name not in invented)
    web_sheet.notice_unknown(file, EditionKey.APRIL, (*named, *ids))
    caster = bool(ids or spells) or any("spellcaster" in each.name.casefold() for each in traits)
    return replace(character, traits=traits, spells=spells, catalogue_ids=tuple(ids), caster=caster)


def _with_belongings(file: WebForm, form: WebForm, character: Character) -> Character:
    return replace(
        character,
        **{slot: gear_traits_spells.gear(form, slot, "value") for slot in gear_traits_spells.SLOTS},
        coins=gear_traits_spells.coins(form),
        inventory=tuple(gear_traits_spells.items(file.part("inventory"), _LISTS)),
    )


def _weapon_rows(form: WebForm) -> Iterator[WeaponRow]:
    for n in range(1, _WEAPON_ROWS + 1):
        name, damage = form.text(f"weapon_{n}_name"), form.text(f"weapon_{n}_damage")
        selector = form.text("proficiency_selector" + (f"_{n}" if n > 1 else "")).lower()
        if name or damage:
            attack, notes = form.text(f"attack_{n}"), form.text(f"weapon_{n}_notes")
            trained = _PROFICIENCIES.get(selector.replace("finesse", "ranged"))
            yield WeaponRow(name or f"Weapon {n}", attack, damage, notes, trained)


def _weapon(form: WebForm, character: Character, row: WeaponRow) -> Weapon:
    """An attack that is just the proficiency is left to follow it."""
    weapon = weapons.read(row, form)
    points = character.proficiencies.get(row.proficiency, 0) if row.proficiency else 0
    return replace(weapon, stated_attack=None) if weapon.stated_attack == points else weapon


APRIL = SheetFormat(("form", "character_name"), read, EditionKey.APRIL.value)
