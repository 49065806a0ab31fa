"""The steps, each a form over a `CharacterPreview` that edits its choices."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Document
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight import catalogue, figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Origin, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.characters import creation, origins, prerequisites, spell_schools
from narrator_desk.rules.mythlight.characters.species import ANY_LANGUAGE, LANGUAGES
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.enums import GearType, Layer
from narrator_desk.ui.core.available_documents import entries
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.mythlight import creature_card
from narrator_desk.ui.features.mythlight.character_builder.catalogue_picker import (
    CataloguePicker,
    MultiPicker,
)
from narrator_desk.ui.features.mythlight.character_builder.character_preview import CharacterPreview
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Number, Text
from narrator_desk.ui.kit.form import Form, labelled
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, row
from narrator_desk.ui.kit.text_card import CardSection

Choosable = Trait | Spell | Weapon | Gear
_FOR_SALE = (*WORN, GearType.TOOL, GearType.ITEM, GearType.POTION)
_SORTS_OF_STEP = "Trait", "Spell"
_NO_MAGIC = "Spells are for spellcasters. Go back for a spellcasting trait, or skip this step."


def species(desk: Desk) -> Form:
    form = Form()
    picker = _origins(form, "species", lambda: origins.species(desk.documents), "species")
    language = form.field("Second language", Text("", LANGUAGES), "choices", "language")
    form.when(language, lambda preview: preview.choices.chosen_species.language == ANY_LANGUAGE)
    return form.with_column((picker, 1), language)


def path(desk: Desk) -> Form:
    form = Form()
    return form.with_column(_origins(form, "paths", lambda: origins.paths(desk.documents), "path"))


def traits(desk: Desk) -> Form:
    def fits(entry: Document) -> bool:
        return isinstance(entry, Trait) and entry.layer is not Layer.PATH

    form = Form()
    picker = _multi_picker(desk, form, "traits", fits, lambda name: Trait(name=name))
    return form.with_column(hint("Points that are not spent are kept for later."), (picker, 1))


def spells(desk: Desk) -> Form:
    def fits(entry: Document) -> bool:
        highest = figures.highest_spell_level(form.value.character)
        return isinstance(entry, Spell) and entry.level <= highest

    def show(label: Label, preview: CharacterPreview) -> None:
        character = preview.character
        teachers = [each for each in character.traits if figures.grants_mana(each)]
        taught = [f"{each.name}: {each.text.splitlines()[0]}" for each in teachers if each.text]
        unlocked = f"Spells up to level {figures.highest_spell_level(character)} are unlocked."
        casts = teachers or (preview.before and figures.has_mana(preview.before))
        budgets = spell_schools.budgets(preview.draft, character).items()
        taken = " · ".join(f"{kind.title()}: {n.used} of {n.allowed}" for kind, n in budgets)
        text = " ".join((unlocked, *taught))
        label.setText(f"{text}\n{taken}".strip() if casts else _NO_MAGIC)

    form = Form()
    return form.with_column(
        form.watch(hint(), show), (_multi_picker(desk, form, "spells", fits), 1)
    )


def gear(desk: Desk) -> Form:
    def fits(entry: Document) -> bool:
        return isinstance(entry, Weapon) or (isinstance(entry, Gear) and entry.sort in _FOR_SALE)

    def begin_with(kit: tuple[Weapon | Gear, ...], gold: int) -> None:
        form.change(choices=replace(form.value.choices, gear=kit, gold=gold))

    def outfit() -> None:
        kit = creation.usual_gear(form.value.draft, form.value.character, entries(desk))
        begin_with(kit, creation.GOLD_WITH_GEAR)

    form = Form()
    usual = Button("Usual gear", outfit, hint="A weapon, armor and tools that suit the character")
    funds = Button("Funds only", partial(begin_with, (), creation.GOLD_ALONE))
    gold = form.field("Gold", Number(0, 99_999, 80), "choices", "gold")
    head = row(labelled("Start with", usual), labelled("", funds), gold, STRETCH)
    usual.setAccessibleName(usual.text())
    return form.with_column(head, (_multi_picker(desk, form, "gear", fits), 1))


def _origins(form: Form, noun: str, listed: Callable[[], list[Origin]], field: str) -> QWidget:
    def describe(origin: Origin) -> list[CardSection]:
        gives = [
            ("", f"{origins.bonuses_text(origin)}."),
            *(("", s) for s in origins.special_rules(origin)),
        ]
        return [
            CardSection("", [(origin.name, ""), *gives]),
            CardSection("Grants", [(each.name, each.text) for each in origin.traits]),
            CardSection("About", [("", origin.text)] if origin.text else []),
        ]

    picker = CataloguePicker(noun, origins.bonuses_text, describe)
    form.watch(picker, lambda shown, _: shown.offer(listed()))
    return form.bind(picker, "choices", field)


def _multi_picker(
    desk: Desk,
    form: Form,
    field: str,
    fits: Callable[[Document], bool],
    by_name: Callable[[str], Choosable] | None = None,
) -> QWidget:
    def unmet(entry: Choosable) -> list[str]:
        return prerequisites.unmet(form.value.draft, form.value.character, entry)

    def about(entry: Choosable) -> str:
        if not entry.id:
            return "Not in the catalogue: take it by name"
        lacks = (f"⚠ {each}" for each in unmet(entry))
        tags = (tag for tag in entry.filing.tags if tag not in _SORTS_OF_STEP)
        text = dict.fromkeys((*catalogue.summary(entry).split(" · "), *lacks, *tags))
        return " · ".join(filter(None, text))

    def describe(entry: Choosable) -> list[CardSection]:
        _, text = creature_card.line(form.value.draft, form.value.character, entry)
        price = pluralised(entry.cost, "trait point") if isinstance(entry, Trait) else ""
        warnings = [("", f"⚠ It {each}.") for each in unmet(entry)]
        return [
            CardSection("", [(entry.name, price), ("", text[:1].upper() + text[1:]), *warnings]),
            CardSection("Needs", [("", entry.needs)] if entry.needs and not warnings else []),
        ]

    def index(entry: Document) -> int:
        """Spells that are open come first. Gear comes after weapons, each sort together."""
        if isinstance(entry, Spell):
            return bool(unmet(entry))
        return _FOR_SALE.index(entry.sort) + 1 if isinstance(entry, Gear) else 0

    def offer(shown: MultiPicker[Any], preview: CharacterPreview) -> None:
        known = {each.name for each in preview.before.powers()} if preview.before else set()
        fitting = (each for each in entries(desk) if fits(each) and each.name not in known)
        shown.offer(sorted(fitting, key=index))

    picker: MultiPicker[Any] = MultiPicker(field, about, describe, by_name)
    return form.bind(form.watch(picker, offer), "choices", field)
