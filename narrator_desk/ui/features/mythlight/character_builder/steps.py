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
from narrator_desk.ui.features.mythlight.character_builder.entry_picker import (
    EntryPicker,
    MultiPicker,
)
from narrator_desk.ui.features.mythlight.character_builder.preview import CharacterPreview
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Number, Text
from narrator_desk.ui.kit.form import Form, labelled
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, row
from narrator_desk.ui.kit.text_card import CardSection

Thing = Trait | Spell | Weapon | Gear
_FOR_SALE = (*WORN, GearType.TOOL, GearType.ITEM, GearType.POTION)
_SORTS_OF_STEP = "Trait", "Spell"
_NO_MAGIC = "Spells are for spellcasters. Go back for a spellcasting trait, or skip this step."


def species(desk: Desk) -> Form:
    form = Form()
    picker = _origins(form, "species", lambda: origins.species(desk.documents), "species")
    language = form.field("Second language", Text("", LANGUAGES), "choices", "language")
    form.when(language, lambda prospect: prospect.choices.kind.language == ANY_LANGUAGE)
    return form.with_column((picker, 1), language)


def path(desk: Desk) -> Form:
    form = Form()
    return form.with_column(_origins(form, "paths", lambda: origins.paths(desk.documents), "path"))


def traits(desk: Desk) -> Form:
    def fits(entry: Document) -> bool:
        return isinstance(entry, Trait) and entry.layer is not Layer.PATH

    form = Form()
    basket = _basket(desk, form, "traits", fits, lambda name: Trait(name=name))
    return form.with_column(hint("Points that are not spent are kept for later."), (basket, 1))


def spells(desk: Desk) -> Form:
    def fits(entry: Document) -> bool:
        highest = figures.highest_spell_level(form.value.character)
        return isinstance(entry, Spell) and entry.level <= highest

    def show(label: Label, prospect: CharacterPreview) -> None:
        character = prospect.character
        teachers = [each for each in character.traits if figures.grants_mana(each)]
        taught = [f"{each.name}: {each.text.splitlines()[0]}" for each in teachers if each.text]
        unlocked = f"Spells up to level {figures.highest_spell_level(character)} are unlocked."
        casts = teachers or (prospect.before and figures.has_mana(prospect.before))
        budgets = spell_schools.budgets(prospect.draft, character).items()
        taken = " · ".join(f"{kind.title()}: {n.used} of {n.allowed}" for kind, n in budgets)
        told = " ".join((unlocked, *taught))
        label.setText(f"{told}\n{taken}".strip() if casts else _NO_MAGIC)

    form = Form()
    return form.with_column(form.follow(hint(), show), (_basket(desk, form, "spells", fits), 1))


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
    return form.with_column(head, (_basket(desk, form, "gear", fits), 1))


def _origins(form: Form, noun: str, listed: Callable[[], list[Origin]], field: str) -> QWidget:
    def describe(origin: Origin) -> list[CardSection]:
        gives = [
            ("", f"{origins.gives(origin)}."),
            *(("", s) for s in origins.special_rules(origin)),
        ]
        return [
            CardSection("", [(origin.name, ""), *gives]),
            CardSection("Grants", [(each.name, each.text) for each in origin.traits]),
            CardSection("About", [("", origin.text)] if origin.text else []),
        ]

    picker = EntryPicker(noun, origins.gives, describe)
    form.follow(picker, lambda shown, _: shown.offer(listed()))
    return form.bind(picker, "choices", field)


def _basket(
    desk: Desk,
    form: Form,
    field: str,
    fits: Callable[[Document], bool],
    by_name: Callable[[str], Thing] | None = None,
) -> QWidget:
    def unmet(entry: Thing) -> list[str]:
        return prerequisites.unmet(form.value.draft, form.value.character, entry)

    def about(entry: Thing) -> str:
        if not entry.id:
            return "Not in the catalogue: take it by name"
        lacks = (f"⚠ {each}" for each in unmet(entry))
        tags = (tag for tag in entry.filing.tags if tag not in _SORTS_OF_STEP)
        told = dict.fromkeys((*catalogue.summary(entry).split(" · "), *lacks, *tags))
        return " · ".join(filter(None, told))

    def describe(entry: Thing) -> list[CardSection]:
        _, told = creature_card.line(form.value.draft, form.value.character, entry)
        price = pluralised(entry.cost, "trait point") if isinstance(entry, Trait) else ""
        warnings = [("", f"⚠ It {each}.") for each in unmet(entry)]
        return [
            CardSection("", [(entry.name, price), ("", told[:1].upper() + told[1:]), *warnings]),
            CardSection("Needs", [("", entry.needs)] if entry.needs and not warnings else []),
        ]

    def index(entry: Document) -> int:
        """Spells that are open come first. Gear comes after weapons, each sort together."""
        if isinstance(entry, Spell):
            return bool(unmet(entry))
        return _FOR_SALE.index(entry.sort) + 1 if isinstance(entry, Gear) else 0

    def offer(shown: MultiPicker[Any], prospect: CharacterPreview) -> None:
        held = {each.name for each in prospect.before.powers()} if prospect.before else set()
        fitting = (each for each in entries(desk) if fits(each) and each.name not in held)
        shown.offer(sorted(fitting, key=index))

    basket: MultiPicker[Any] = MultiPicker(field, about, describe, by_name)
    return form.bind(form.follow(basket, offer), "choices", field)
