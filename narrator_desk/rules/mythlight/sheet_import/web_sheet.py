"""A web sheet once it is read, whichever its edition."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised, short_list, signed, unicode_minus
from narrator_desk.rules.mythlight import catalogue_copies, catalogue_shipped
from narrator_desk.rules.mythlight.abilities.choices import ELEMENTS
from narrator_desk.rules.mythlight.catalogue_entries import Trait, Weapon
from narrator_desk.rules.mythlight.catalogue_shipped import match_key
from narrator_desk.rules.mythlight.constants import FOR_CASTERS
from narrator_desk.rules.mythlight.documents import BLANK_CAMPAIGN, Character
from narrator_desk.rules.mythlight.editions.in_use import species_of
from narrator_desk.rules.mythlight.editions.published import APRIL
from narrator_desk.rules.mythlight.enums import Choosing, EditionKey, Feat, Stat
from narrator_desk.rules.mythlight.figures import has_mana
from narrator_desk.rules.mythlight.rolling import damage
from narrator_desk.rules.mythlight.sheet_import import update_character
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm
from narrator_desk.rules.mythlight.sheet_import.totals import (
    TOTALS,
    Total,
    figures_now,
    points,
    total,
    with_entries,
    with_points,
    with_total,
)
from narrator_desk.rules.mythlight.sheet_import.weapons import WeaponRow

UNNAMED = "Unnamed character"
_HIGHEST_TOTAL, _MOST_NAMED = 9_999, 8
_TYPED_IN = Stat.HEALTH, Stat.ARMOR, Stat.MANA, Stat.MOVEMENT, Stat.ENCUMBRANCE
"""Those to which a player may have added by hand what the page leaves out."""


@dataclass(frozen=True)
class PageBonus:
    """What the player's page adds to a figure, by its key, for a trait or a Breakpoint."""

    figure: str
    amount: int
    source: str


@dataclass(frozen=True)
class WebSheet:
    character: Character
    """Unhurt, with the names and numbers of its entries, and nothing in its figures from them."""
    shown: Mapping[Total, int]
    """What the player's page showed."""
    health: int | None
    mana: int | None
    """What is left, or nothing for full."""
    rows: Sequence[WeaponRow]
    remarks: Sequence[str]
    counted: Sequence[PageBonus]
    portrait: str = ""
    element: str = ""
    """For any trait that has one to choose."""

    @property
    def name(self) -> str:
        return self.character.name

    @cached_property
    def notices(self) -> list[str]:
        return [*self.remarks, *self._differences()]

    def figures(self) -> dict[str, object]:
        character, shown = self._in_play, self.shown
        weapons = zip(self.rows, character.weapons, strict=True)
        return {
            "species": character.species,
            "level": character.level,
            "max_health": shown[Stat.HEALTH],
            "health": _left(shown[Stat.HEALTH], self.health),
            "armor": shown[Stat.ARMOR],
            "movement": shown[Stat.MOVEMENT],
            "max_mana": shown[Stat.MANA],
            "mana": _left(shown[Stat.MANA], self.mana),
            "spell_attack": shown[Stat.SPELL_ATTACK],
            "spell_damage": shown[Stat.SPELL_DAMAGE],
            "spell_cs": shown[Stat.SPELL_CS],
            "encumbrance_limit": shown[Stat.ENCUMBRANCE],
            "caster": has_mana(character),
            "feats": {feat.title(): shown[feat] for feat in Feat},
            "weapons": [
                {"name": row.name, "attack": row.attack, "damage": row.damage, "range": read.range}
                for row, read in weapons
            ],
            "traits": [trait.name for trait in self._chosen_traits()],
            "spells": [spell.name for spell in character.spells],
        }

    def preview(self) -> list[str]:
        character, figures = self._in_play, self.figures()
        who = [f"Level {character.level} {character.species}".strip(), character.path]
        vitals = [
            f"Health {figures['health']}/{figures['max_health']}",
            f"Armor {figures['armor']}",
            f"Movement {figures['movement']}",
            f"Mana {figures['max_mana']}" if figures["caster"] else "",
        ]
        lists = {"trait": character.traits, "spell": character.spells, "item": character.inventory}
        brought = [pluralised(len(things), word) for word, things in lists.items() if things]
        if any(self._differences()):
            vitals[0] = f"their page shows {vitals[0]}"
        lines = (who + vitals, list(self._weapons()), brought)
        return [" · ".join(filter(None, line)) for line in lines if line]

    def creature(self, draft: Draft, portrait: str | None) -> Creature:
        known = None if self.name == UNNAMED else update_character.find_character(draft, self.name)
        updates = known and draft.ask.whether(
            "update", f"Update {known.name}, who is already here", True
        )
        sheet = replace(self.character, portrait=portrait)
        for stat, amount in self._typed_in.items():
            question = (
                f"The {signed(amount)} {stat} typed on the sheet is from its traits: count it once"
            )
            if draft.ask.whether(f"once {stat.value}", question, True):
                sheet = _with_less(sheet, stat, amount)
        if known and updates:
            character = update_character.merged(draft, known, sheet)
            as_on_sheet = self._with_wounds(character, draft)
            character = update_character.with_current_values(draft, known, character, as_on_sheet)
        else:
            character = catalogue_copies.with_known_entries(draft, replace(sheet, id=new_id()))
            character = self._with_wounds(character, draft)
        character = self._with_element(draft, character)
        return replace(character, imported=update_character.snapshot(sheet))

    @cached_property
    def _in_play(self) -> Character:
        return self._with_wounds(with_entries(self.character))

    @cached_property
    def _typed_in(self) -> dict[Stat, int]:
        """Each bonus on the sheet that is just what the desk would add to the page's figure."""
        character = self.character
        typed = {stat: character.bonuses.get(stat, 0) for stat in _TYPED_IN}
        typed[Stat.MOVEMENT] = (character.movement or 0) - species_of(character).movement
        now = figures_now(replace(self._in_play, wounds=0)) if max(typed.values()) > 0 else {}
        return {s: n for s, n in typed.items() if n > 0 and now[s].value - self.shown[s] == n}

    def _differences(self) -> Iterator[str]:
        character = self._in_play
        for stat, amount in self._typed_in.items():
            character = _with_less(character, stat, amount)
        names = {each.name for each in character.traits}
        for which, figure in figures_now(character).items():
            matters = which not in FOR_CASTERS or has_mana(character)
            if matters and figure.value != (shown := self.shown[which]):
                ours = ((e.shown(), e.label) for e in figure.terms if e.label in names)
                theirs = ((signed(e.amount), e.source) for e in self.counted if e.figure == which)
                yield (
                    f"{which} is {unicode_minus(figure.value)} at the desk{_because(ours)}, "
                    f"and {unicode_minus(shown)} on the player’s page{_because(theirs)}."
                )

    def _chosen_traits(self) -> list[Trait]:
        """Without what a species, a path or a Breakpoint brings, unless the sheet names it."""
        named = {match_key(each.name) for each in self.character.traits}
        return [
            each
            for each in self._in_play.traits
            if match_key(each.name) in named or (each.keys and not each.investment)
        ]

    def _with_element(self, draft: Draft, character: Character) -> Character:
        def chosen(trait: Trait) -> Trait:
            if trait.chooses is not Choosing.ELEMENT or trait.chosen == self.element:
                return trait
            change = f"{trait.name}: {trait.chosen.title()} → {self.element.title()}"
            follows = not trait.chosen or draft.ask.whether(f"element {trait.id}", change)
            return replace(trait, chosen=self.element) if follows else trait

        traits = map(chosen, character.traits) if self.element in ELEMENTS else character.traits
        return replace(character, traits=tuple(traits))

    def _with_wounds(
        self, character: Character, documents: Documents = BLANK_CAMPAIGN
    ) -> Character:
        """Whoever is full on the page is full at the desk, whatever the campaign's formulas."""

        def spent(stat: Stat, written: int | None) -> int:
            left = _left(self.shown[stat], written)
            return (
                max(total(character, stat, documents) - left, 0) if left < self.shown[stat] else 0
            )

        wounds, mana = spent(Stat.HEALTH, self.health), spent(Stat.MANA, self.mana)
        return replace(character, wounds=wounds, mana_spent=mana)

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
    character = Character(name=" ".join(form.text(name).split()), species=_species(form, species))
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


def _species(form: WebForm, key: str) -> str:
    """The box takes any words, such as `Hill dwarf`."""
    written = form.text(key)
    known = {match_key(each.name): each.name for each in APRIL.origins.species.values()}
    if not written or written.casefold() in known:
        return written
    named = {known[word] for word in re.findall(r"\w+", match_key(written)) if word in known}
    if len(named) != 1:
        form.notice(f"The desk comes with no species called “{written}”, and so no traits for it.")
        return written
    form.notice(f"The species, “{written}”, is read as {min(named)}, and kept in the notes.")
    form.unread.append(f"species: {written}")
    return min(named)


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


def figures_shown(character: Character) -> dict[Total, int]:
    """Of one whose scores are those on the page."""
    shown = {each: total(character, each) for each in TOTALS}
    limit = (
        character.level
        + shown[Feat.MIGHT]
        + shown[Feat.BRAWN]
        + points(character, Stat.ENCUMBRANCE)
    )
    return shown | {Stat.MOVEMENT: character.movement or 0, Stat.ENCUMBRANCE: limit}


def notice_current_values(
    form: WebForm,
    character: Character,
    shown: Mapping[Total, int],
    health: int | None,
    mana: int | None,
) -> None:
    for stat, left in (Stat.HEALTH, health), (Stat.MANA, mana):
        if stat is Stat.MANA and not has_mana(with_entries(character)):
            form.notice("With no spells or spellcaster trait, this character has no Mana to spend.")
        elif left is None:
            form.notice(f"Current {stat} was never filled in, so it is full.")
        elif left > (most := shown[stat]):
            form.notice(f"Current {stat} is {left}, above the maximum of {most}, so it is full.")


def notice_unknown(form: WebForm, edition: EditionKey, words: Iterable[str]) -> None:
    """Of the names and numbers of its traits and spells."""
    if unknown := [each for each in words if not catalogue_shipped.called(edition, each)]:
        form.notice(
            f"The desk comes with no trait or spell for {short_list(unknown, _MOST_NAMED)}. "
            "Import the author’s newest catalogue, before or after the sheet, to fill them in."
        )


def _least(character: Character, stat: Stat) -> int:
    if stat is Stat.HEALTH:
        return character.level
    return 0 if stat in (Stat.ARMOR, Stat.MANA, Stat.SPELL_DAMAGE) else -_HIGHEST_TOTAL


def _because(bonuses: Iterable[tuple[str, str]]) -> str:
    listed = "; ".join(f"{amount} for {source}" for amount, source in bonuses)
    return listed and f" ({listed})"


def _left(most: int, written: int | None) -> int:
    return most if written is None else min(max(written, 0), most)


def _with_less(character: Character, stat: Stat, amount: int) -> Character:
    if stat is Stat.MOVEMENT:
        return replace(character, movement=(character.movement or 0) - amount)
    return with_points(character, stat, points(character, stat) - amount)
