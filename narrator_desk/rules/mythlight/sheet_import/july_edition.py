"""The July edition of the web sheet, which follows later rules and stores few totals."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from narrator_desk.model.belongings import Item
from narrator_desk.rules.mythlight.constants import FATAL_FATIGUE, FINAL_BLOWS_RESISTED, MAX_GRACE
from narrator_desk.rules.mythlight.documents import Character, Grace
from narrator_desk.rules.mythlight.enums import Attribute, EditionKey, Feat, Stat
from narrator_desk.rules.mythlight.sheet_import import gear_traits_spells, weapons, web_sheet
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm
from narrator_desk.rules.mythlight.sheet_import.totals import total
from narrator_desk.rules.mythlight.sheet_import.weapons import WeaponRow
from narrator_desk.rules.sheet_formats import SheetFormat

_HEALTH_BY_LEVEL = (6, 2, 4, 2, 2, 4, 2, 2, 4, 2, 2, 4)
_PLACEHOLDER_SPELLS = "s1", "s2"
_LISTS = {
    "inventory_items": "",
    "inv_potions_ingredients": "",
    "inv_potions_recipes": "Recipe: ",
    "inv_crafts_components": "",
    "inv_crafts_recipes": "Recipe: ",
}
_DOUBTFUL = (*Feat, Stat.HEALTH, Stat.ARMOR, Stat.MANA)


def read(boxes: Mapping[str, object]) -> web_sheet.WebSheet:
    form = WebForm(boxes)
    form.notice(
        "Traits can add to feats, Health, Armor and Mana, and so to spell figures, by amounts that "
        "this edition of the sheet does not save. Confirm them against what the player sees."
    )
    character = web_sheet.new_character(form, "charName", "charRace", "charLevel", "speed")
    character = _with_belongings(form, _with_learning(form, _with_scores(form, character)))
    rows = list(_weapon_rows(form))
    character = replace(character, weapons=tuple(weapons.read(row, form) for row in rows))
    character = web_sheet.with_totals(form, character, _totals(form, character))
    health, mana = form.figure("currentHealth"), form.figure("currentMana")
    web_sheet.notice_current_values(form, character, health, mana)
    age = {"Age": form.text("charAge")}
    character = web_sheet.with_notes(form, character, age | gear_traits_spells.gear_notes(form))
    portrait = form.text("portraitDataUrl")
    return web_sheet.WebSheet(character, health, mana, rows, form.notices, portrait, _DOUBTFUL)


def _with_scores(form: WebForm, character: Character) -> Character:
    points = {feat: form.amount(f"{feat.attribute.value}_{feat.value}_mod") for feat in Feat}
    return replace(
        character,
        attributes={each: form.amount(f"{each.value}_base") for each in Attribute},
        feats={feat: amount for feat, amount in points.items() if amount},
        guard=form.count("guardValue"),
        grace=Grace(form.count("graceValue", MAX_GRACE)),
        final_blows=form.count("finalBlowValue", FINAL_BLOWS_RESISTED),
        fatigue=form.count("exhaustion", FATAL_FATIGUE),
    )


def _with_learning(form: WebForm, character: Character) -> Character:
    spell_ids = [id for id in form.words("knownSpellIds") if id not in _PLACEHOLDER_SPELLS]
    trait_ids = form.words("unlockedTraits")
    web_sheet.notice_ids(form, "spell", spell_ids)
    web_sheet.notice_ids(form, "trait", trait_ids)
    spells = tuple(gear_traits_spells.own_spells(form.rows("customSpells")))
    traits = tuple(gear_traits_spells.own_traits(form.rows("customTraits")))
    trained = any("spellcaster" in trait.name.casefold() for trait in traits)
    return replace(
        character,
        spells=spells,
        traits=traits,
        catalogue_ids=tuple(filter(None, (form.text("selectedPathId"), *trait_ids, *spell_ids))),
        caster=bool(spell_ids or spells) or trained,
    )


def _with_belongings(form: WebForm, character: Character) -> Character:
    inventory = list(gear_traits_spells.items(form, _LISTS))
    if artifact := form.text("artifact_name"):
        inventory.append(Item(artifact, text=form.text("artifact_notes")))
    return replace(
        character,
        **{slot: gear_traits_spells.gear(form, slot, "def") for slot in gear_traits_spells.SLOTS},
        coins=gear_traits_spells.coins(form, "inv_"),
        inventory=tuple(inventory),
    )


def _totals(form: WebForm, character: Character) -> dict[Stat, int]:
    """By this edition's formulas, which are not the rulebook's."""
    level = character.level
    feat = {each: total(character, each) for each in Feat}
    worn = sum(form.amount(f"{slot}_def") for slot in (*gear_traits_spells.SLOTS, "artifact"))
    health = sum(_HEALTH_BY_LEVEL[:level]) + level * feat[Feat.BRAWN]
    return {
        Stat.HEALTH: health + form.amount("maxHP_bonus"),
        Stat.ARMOR: 4 + feat[Feat.FORTITUDE] + worn + form.amount("armor_bonus"),
        Stat.MANA: level + level // 3 + feat[Feat.SCHOLARSHIP] + form.amount("mana_bonus"),
        Stat.SPELL_ATTACK: feat[Feat.ARCANE] + form.amount("spell_atk_bonus"),
        Stat.SPELL_DAMAGE: total(character, Stat.SPELL_DAMAGE) + form.amount("spell_dmg_bonus"),
        Stat.SPELL_CS: 6 + feat[Feat.SPIRIT] + form.amount("spell_cs_bonus"),
    }


def _weapon_rows(form: WebForm) -> Iterator[WeaponRow]:
    for number, row in enumerate(form.rows("weapons"), start=1):
        if row.text("name", "damage"):
            most = row.amount("ammo_max")
            ammunition = f"Ammunition {row.amount('ammo_cur')}/{most}" if most else ""
            notes = "\n".join(filter(None, (row.text("notes"), ammunition)))
            name = row.text("name") or f"Weapon {number}"
            yield WeaponRow(name, row.text("attack"), row.text("damage"), notes)


JULY = SheetFormat(("charName",), read, EditionKey.JULY.value)
