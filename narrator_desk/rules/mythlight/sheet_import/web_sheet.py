"""A web sheet once it is read, whichever its edition."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.rules.mythlight import catalogue_copies
from narrator_desk.rules.mythlight.catalogue_entries import Weapon
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import species_of
from narrator_desk.rules.mythlight.enums import Feat, Stat
from narrator_desk.rules.mythlight.rolling import damage
from narrator_desk.rules.mythlight.sheet_import import update_character
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm
from narrator_desk.rules.mythlight.sheet_import.totals import Total, total, with_total
from narrator_desk.rules.mythlight.sheet_import.weapons import WeaponRow

UNNAMED = "Unnamed character"
_LOWEST_FEAT, _HIGHEST_TOTAL = -99, 9_999


@dataclass(frozen=True)
class WebSheet:
    character: Character
    """Unhurt, and with the sheet's totals."""
    health: int | None
    mana: int | None
    """What is left, or nothing for full."""
    rows: Sequence[WeaponRow]
    notices: Sequence[str]
    portrait: str = ""
    doubtful: Sequence[Total] = ()
    """Totals that the player may see otherwise than the file has them."""

    @property
    def name(self) -> str:
        return self.character.name

    def figures(self) -> dict[str, object]:
        character = self.character
        most = total(character, Stat.HEALTH)
        weapons = zip(self.rows, character.weapons, strict=True)
        return {
            "species": character.species,
            "level": character.level,
            "max_health": most,
            "health": most - _spent(character, Stat.HEALTH, self.health),
            "armor": total(character, Stat.ARMOR),
            "movement": character.movement,
            "max_mana": total(character, Stat.MANA),
            "caster": character.caster,
            "feats": {feat.title(): total(character, feat) for feat in Feat},
            "weapons": [
                {"name": row.name, "attack": row.attack, "damage": row.damage, "range": read.range}
                for row, read in weapons
            ],
            "traits": [trait.name for trait in character.traits],
        }

    def preview(self) -> list[str]:
        character, figures = self.character, self.figures()
        who = [f"Level {character.level} {character.species}".strip(), character.path]
        vitals = [
            f"Health {figures['health']}/{figures['max_health']}",
            f"Armor {figures['armor']}",
            f"Movement {character.movement}",
            f"Mana {figures['max_mana']}" if character.caster else "",
        ]
        lists = {"trait": character.traits, "spell": character.spells, "item": character.inventory}
        brought = [pluralised(len(things), word) for word, things in lists.items() if things]
        lines = (who + vitals, list(self._weapons()), brought)
        return [" · ".join(filter(None, line)) for line in lines if line]

    def creature(self, draft: Draft, portrait: str | None) -> Creature:
        sheet = replace(self.character, portrait=portrait)
        known = (
            None if sheet.name == UNNAMED else update_character.find_character(draft, sheet.name)
        )
        if known and draft.ask.whether("update", f"Update {known.name}, who is already here", True):
            character = self._confirmed(draft, update_character.merged(draft.ask, known, sheet))
            as_on_sheet = self._with_wounds(character)
            character = update_character.with_current_values(
                draft.ask, known, character, as_on_sheet
            )
        else:
            character = self._with_wounds(self._confirmed(draft, replace(sheet, id=new_id())))
        character = replace(character, imported=update_character.snapshot(sheet))
        return catalogue_copies.with_known_entries(draft, character)

    def _confirmed(self, draft: Draft, character: Character) -> Character:
        for which in self.doubtful:
            low = _LOWEST_FEAT if isinstance(which, Feat) else 0
            now = total(character, which)
            wanted = draft.ask.amount(which, which.label, now, low, _HIGHEST_TOTAL)
            character = with_total(character, which, wanted)
        return character

    def _with_wounds(self, character: Character) -> Character:
        wounds = _spent(character, Stat.HEALTH, self.health)
        return replace(character, wounds=wounds, mana_spent=_spent(character, Stat.MANA, self.mana))

    def _weapons(self) -> Iterator[str]:
        for weapon in self.character.weapons:
            where = "melee" if weapon.melee else f"range {weapon.range}"
            yield f"{weapon.name} {self._bonus(weapon)}, {damage.as_text(weapon.damage)}, {where}"

    def _bonus(self, weapon: Weapon) -> str:
        if weapon.stated_attack is not None:
            return signed(weapon.stated_attack)
        points = weapon.proficiency and self.character.proficiencies.get(weapon.proficiency)
        return signed(points) if points else "improvised"


def new_character(form: WebForm, name: str, species: str, level: str, speed: str) -> Character:
    """Who the sheet is about, from the boxes with these keys."""
    character = Character(name=" ".join(form.text(name).split()), species=form.text(species))
    if not character.name:
        form.notice("The sheet has no name.")
    given, movement = form.figure(level), form.figure(speed)
    if given is None or given < 1:
        form.notice(
            f"The level is {'blank' if given is None else given}, so it is read as 1, "
            "with the Health, Armor and Mana of level 1."
        )
    if movement is None:
        movement = species_of(character).movement
        form.notice(f"Movement is blank, so it is the usual {movement}.")
    return replace(
        character,
        name=character.name or UNNAMED,
        level=max(given or 1, 1),
        movement=max(movement, 0),
        size=species_of(character).size,
    )


def with_totals(
    form: WebForm, character: Character, totals: Mapping[Stat, int | None]
) -> Character:
    """Keep the sheet's figures. One that is missing follows the rulebook."""
    for stat, given in totals.items():
        if given is not None:
            character = with_total(character, stat, max(given, _least(character, stat)))
            if (kept := total(character, stat)) != given:
                why = "1 for each level" if stat is Stat.HEALTH else "0"
                form.notice(f"The sheet’s {stat} of {given} is {kept} here: it is at least {why}.")
    return character


def with_notes(form: WebForm, character: Character, headed: Mapping[str, str]) -> Character:
    """For last, when all that cannot be read is known."""
    lines = [form.text("notes"), *(f"{head}: {text}" for head, text in headed.items() if text)]
    lines += (f"Unread on the sheet, {line}" for line in form.unread)
    return replace(character, notes="\n".join(filter(None, lines)))


def notice_current_values(
    form: WebForm, character: Character, health: int | None, mana: int | None
) -> None:
    for stat, left in (Stat.HEALTH, health), (Stat.MANA, mana):
        if stat is Stat.MANA and not character.caster:
            form.notice("With no spells or spellcaster trait, this character has no Mana to spend.")
        elif left is None:
            form.notice(f"Current {stat} was never filled in, so it is full.")
        elif left > (most := total(character, stat)):
            form.notice(f"Current {stat} is {left}, above the maximum of {most}, so it is full.")


def notice_ids(form: WebForm, kind: str, ids: Sequence[str]) -> None:
    if ids:
        form.notice(
            f"The sheet gives {pluralised(len(ids), kind)} by catalogue number alone. "
            "Their names and text come from the author’s catalogues, now or when you import them."
        )


def _least(character: Character, stat: Stat) -> int:
    if stat is Stat.HEALTH:
        return character.level
    return 0 if stat in (Stat.ARMOR, Stat.MANA, Stat.SPELL_DAMAGE) else -_HIGHEST_TOTAL


def _spent(character: Character, stat: Stat, left: int | None) -> int:
    return 0 if left is None else max(total(character, stat) - max(left, 0), 0)
