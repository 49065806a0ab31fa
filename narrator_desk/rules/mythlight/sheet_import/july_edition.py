"""The July edition of the web sheet, which follows later rules and stores few totals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from narrator_desk.rules.mythlight.constants import FATAL_FATIGUE, FINAL_BLOWS_RESISTED, MAX_GRACE
from narrator_desk.rules.mythlight.documents import Character, Grace
from narrator_desk.rules.mythlight.enums import Attribute, EditionKey, Feat, Stat
from narrator_desk.rules.mythlight.sheet_import import (
    gear_traits_spells,
    july_page,
    weapons,
    web_sheet,
)
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm
from narrator_desk.rules.mythlight.sheet_import.totals import Total
from narrator_desk.rules.mythlight.sheet_import.weapons import WeaponRow
from narrator_desk.rules.mythlight.sheet_import.web_sheet import PageBonus
from narrator_desk.rules.sheet_formats import SheetFormat

_BONUSES = {
    Stat.HEALTH: "maxHP_bonus",
    Stat.ARMOR: "armor_bonus",
    Stat.MANA: "mana_bonus",
    Stat.SPELL_ATTACK: "spell_atk_bonus",
    Stat.SPELL_DAMAGE: "spell_dmg_bonus",
    Stat.SPELL_CS: "spell_cs_bonus",
    Stat.ENCUMBRANCE: "inv_backpack_bonus",
}
_PLACEHOLDER_SPELLS = "s1", "s2"
_LISTS = {
    "inventory_items": "",
    "inv_potions_ingredients": "",
    "inv_potions_recipes": "Recipe: ",
    "inv_crafts_components": "",
    "inv_crafts_recipes": "Recipe: ",
}
_SLOTS = (*gear_traits_spells.SLOTS, "artifact")


def read(boxes: Mapping[str, object]) -> web_sheet.WebSheet:
    form = WebForm(boxes)
    character = web_sheet.new_character(form, "charName", "charRace", "charLevel", "speed")
    character = replace(character, edition=EditionKey.JULY)
    character = _with_belongings(form, _with_learning(form, _with_scores(form, character)))
    rows = list(_weapon_rows(form))
    character = replace(character, weapons=tuple(weapons.read(row, form) for row in rows))
    health, mana = form.figure("currentHealth"), form.figure("currentMana")
    character, shown, counted = _as_on_the_page(form, character, health)
    web_sheet.notice_current_values(form, character, shown, health, mana)
    age = {"Age": form.text("charAge")}
    character = web_sheet.with_notes(
        form, character, age | gear_traits_spells.gear_notes(form, _SLOTS)
    )
    portrait = form.text("portraitDataUrl")
    element = form.text("selectedElement").casefold()
    return web_sheet.WebSheet(
        character, shown, health, mana, rows, form.notices, counted, portrait, element
    )


def _with_scores(form: WebForm, character: Character) -> Character:
    points = {feat: form.amount(f"{feat.attribute.value}_{feat.value}_mod") for feat in Feat}
    bonuses = {stat: form.amount(key) for stat, key in _BONUSES.items()}
    return replace(
        character,
        bonuses={stat: amount for stat, amount in bonuses.items() if amount},
        breakpoints=july_page.choices(form),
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
    web_sheet.notice_unknown(form, EditionKey.JULY, (*trait_ids, *spell_ids))
    spells = tuple(gear_traits_spells.own_spells(form.rows("customSpells")))
    traits = tuple(gear_traits_spells.own_traits(form.rows("customTraits")))
    trained = any("spellcaster" in trait.name.casefold() for trait in traits)
    return replace(
        character,
        spells=spells,
        traits=traits,
        catalogue_ids=(*trait_ids, *spell_ids),
        caster=bool(spell_ids or spells) or trained,
    )


def _with_belongings(form: WebForm, character: Character) -> Character:
    return replace(
        character,
        **{slot: gear_traits_spells.gear(form, slot, "def") for slot in _SLOTS},
        coins=gear_traits_spells.coins(form, "inv_"),
        inventory=tuple(gear_traits_spells.items(form, _LISTS)),
    )


def _as_on_the_page(
    form: WebForm, character: Character, health: int | None
) -> tuple[Character, dict[Total, int], list[PageBonus]]:
    """The figures that the player saw. Of the stored ones, only Movement has traits in it."""
    speed = character.movement or 0

    def figures(counted: Iterable[PageBonus]) -> dict[Total, int]:
        added: Counter[str] = Counter()
        for each in counted:
            added[each.figure] += each.amount
        page = replace(
            character,
            attributes={key: n + added[key] for key, n in character.attributes.items()},
            feats={feat: character.feats.get(feat, 0) + added[feat] for feat in Feat},
            bonuses={stat: character.bonuses.get(stat, 0) + added[stat] for stat in _BONUSES},
        )
        return web_sheet.figures_shown(page)

    counted = list(july_page.additions(form, character, speed, hurt=False))
    if health is not None and 2 * health <= figures(counted)[Stat.HEALTH]:
        counted = list(july_page.additions(form, character, speed, hurt=True))
    faster = sum(each.amount for each in counted if each.figure == Stat.MOVEMENT)
    on_foot = max(speed - faster, 0) if form.text("speed") else speed
    return replace(character, movement=on_foot), figures(counted), counted


def _weapon_rows(form: WebForm) -> Iterator[WeaponRow]:
    for number, row in enumerate(form.rows("weapons"), start=1):
        if row.text("name", "damage"):
            most = row.amount("ammo_max")
            ammunition = f"Ammunition {row.amount('ammo_cur')}/{most}" if most else ""
            notes = "\n".join(filter(None, (row.text("notes"), ammunition)))
            name = row.text("name") or f"Weapon {number}"
            yield WeaponRow(name, row.text("attack"), row.text("damage"), notes)


JULY = SheetFormat(("charName",), read, EditionKey.JULY.value)
