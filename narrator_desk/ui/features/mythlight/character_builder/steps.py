"""The steps, each a form over a `CharacterPreview` that edits its choices."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Document, Id
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.rules.mythlight import catalogue_hooks, figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Origin, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.characters import (
    creation,
    equipment,
    origins,
    point_picks,
    prerequisites,
    random_traits,
    spell_limits,
)
from narrator_desk.rules.mythlight.constants import HIGHEST_SPELL_LEVEL, LANGUAGES, WORN
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.edition import Edition
from narrator_desk.rules.mythlight.editions.species_and_paths import ANY_LANGUAGE
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Proficiency, Stat
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.ui.core.available_documents import entries
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.catalogue_picker import (
    CataloguePicker,
    MultiPicker,
    Narrowing,
)
from narrator_desk.ui.features.mythlight import creature_card
from narrator_desk.ui.features.mythlight.breakpoint_list import BreakpointList
from narrator_desk.ui.features.mythlight.character_builder.character_preview import CharacterPreview
from narrator_desk.ui.features.mythlight.point_picker import PointPicker
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Checkbox, Number, Text
from narrator_desk.ui.kit.form import Form, labelled
from narrator_desk.ui.kit.labels import Label, hint, tooltip
from narrator_desk.ui.kit.layout import STRETCH, LayoutItem, column, framed, row, scrolled
from narrator_desk.ui.kit.text_card import CardSection
from narrator_desk.ui.kit.theme import TextStyle

Choosable = Trait | Spell | Weapon | Gear
_FOR_SALE = (*WORN, GearType.TOOL, GearType.ITEM, GearType.POTION)
_SORTS_OF_STEP = "Trait", "Spell"
_FEAT_USES = {
    Feat.MIGHT: "Melee training, and carrying",
    Feat.BRAWN: "Health, and carrying",
    Feat.FORTITUDE: "Armor, and wearing more",
    Feat.FINESSE: "Bows, guns and deft hands",
    Feat.REFLEX: "Dodging, and riding",
    Feat.TINKER: "Making and mending",
    Feat.ARCANE: "Spell attack and damage",
    Feat.SPIRIT: "Spell CS, and a firm mind",
    Feat.SCHOLARSHIP: "Book learning",
    Feat.SPEECH: "Persuading, lying, cowing",
    Feat.INSIGHT: "Seeing through people",
    Feat.AWARENESS: "Noticing things",
}
_ROLL_TRAITS = "Spends the points that are left on traits from this list. Press again for others"
_NO_MAGIC = "Spells are for spellcasters. Go back for a spellcasting trait, or skip this step."


def species(desk: Desk) -> Form:
    form = Form()
    picker = _origins(desk, form, "species", lambda: origins.species(desk.documents), "species")
    language = form.field("Second language", Text("", LANGUAGES), "choices", "language")
    form.when(
        language,
        lambda preview: preview.choices.chosen_species(desk.documents).language == ANY_LANGUAGE,
    )
    return form.with_column((picker, 1), language)


def path(desk: Desk) -> Form:
    form = Form()
    return form.with_column(
        _origins(desk, form, "paths", lambda: origins.paths(desk.documents), "path")
    )


def traits(desk: Desk, edition: Edition) -> Form:
    rolled: set[Id] = set()

    def fits(entry: Document) -> bool:
        return isinstance(entry, Trait) and prerequisites.is_on_offer(form.value.character, entry)

    def can_take(trait: Trait) -> bool:
        left = form.value.budgets()["trait"].left
        return trait.cost <= max(left, 0) and not _unmet(form.value, trait)

    def choose(traits: tuple[Trait, ...]) -> None:
        form.change(choices=replace(form.value.choices, traits=traits))

    def roll() -> None:
        nonlocal rolled
        kept = tuple(each for each in form.value.choices.traits if each.id not in rolled)
        choose(kept)
        start = form.value
        new = random_traits.roll(start.draft, start.character, picker.listed(), desk.session.throw)
        rolled = {each.id for each in new}
        choose(kept + new)

    form = Form()
    picker = _multi_picker(desk, form, "traits", fits, lambda name: Trait(name=name))
    picker.narrow_by(Narrowing("path" if edition.has_breakpoints else "tag", _groups, can_take))
    dice = Button("Roll traits", roll, hint=_ROLL_TRAITS)
    head = row((hint("Points that are not spent are kept for later."), 1), dice)
    return form.with_column(head, (picker, 1))


def breakpoints(desk: Desk) -> Form:
    def choose(character: Character) -> None:
        form.change(choices=replace(form.value.choices, breakpoints=character.breakpoints))

    form = Form()
    return _page(form, form.link(BreakpointList(desk), lambda preview: preview.character, choose))


def spells(desk: Desk) -> Form:
    def fits(entry: Document) -> bool:
        highest = figures.highest_spell_level(form.value.character)
        return isinstance(entry, Spell) and entry.level <= highest

    def show(label: Label, preview: CharacterPreview) -> None:
        character = preview.character
        teachers = [each for each in character.traits if figures.grants_mana(each)]
        taught = [f"{each.name} opens {each.school} magic." for each in teachers if each.school]
        unlocked = f"Spells up to level {figures.highest_spell_level(character)} are unlocked."
        casts = teachers or (preview.before and figures.has_mana(preview.before))
        budgets = spell_limits.budgets(preview.draft, character).items()
        taken = " · ".join(f"{kind.title()}: {n.used} of {n.allowed}" for kind, n in budgets)
        text = " ".join((unlocked, *taught))
        label.setText(f"{text}\n{taken}".strip() if casts else _NO_MAGIC)

    def can_take(spell: Spell) -> bool:
        budgets = spell_limits.budgets(form.value.draft, form.value.character)
        budget = budgets.get("spells" if spell.level else "cantrips")
        has_room = budget.left > 0 if budget else figures.has_mana(form.value.character)
        return has_room and not _unmet(form.value, spell)

    form = Form()
    picker = _multi_picker(desk, form, "spells", fits)
    picker.narrow_by(Narrowing("school", _groups, can_take))
    return form.with_column(form.watch(hint(), show), (picker, 1))


def gear(desk: Desk) -> Form:
    def fits(entry: Document) -> bool:
        return isinstance(entry, Weapon) or (isinstance(entry, Gear) and entry.sort in _FOR_SALE)

    def begin_with(kit: tuple[Weapon | Gear, ...], gold: int) -> None:
        form.change(choices=replace(form.value.choices, gear=kit, gold=gold))

    def outfit() -> None:
        kit = creation.usual_gear(
            form.value.draft, form.value.character, entries(desk, form.value.character)
        )
        begin_with(kit, creation.GOLD_WITH_GEAR)

    form = Form()
    usual = Button("Usual gear", outfit, hint="A weapon, armor and tools that suit the character")
    funds = Button("Funds only", partial(begin_with, (), creation.GOLD_ALONE))
    gold = form.field("Gold", Number(0, 99_999, 80), "choices", "gold")
    head = row(labelled("Start with", usual), labelled("", funds), gold, STRETCH)
    usual.setAccessibleName(usual.text())
    return form.with_column(head, (_multi_picker(desk, form, "gear", fits), 1))


def _origins(
    desk: Desk, form: Form, noun: str, listed: Callable[[], list[Origin]], field: str
) -> QWidget:
    bonuses = partial(origins.bonuses_text, desk.documents)

    def describe(origin: Origin) -> list[CardSection]:
        lines = f"{bonuses(origin)}.", *origins.special_rules(desk.documents, origin)
        gives = [("", line) for line in lines]
        return [
            CardSection("", [(origin.name, ""), *gives]),
            CardSection("Grants", origins.trait_lines(desk.documents, origin)),
            CardSection("About", [("", origin.text)] if origin.text else []),
        ]

    picker = CataloguePicker(noun, bonuses, describe)
    form.watch(picker, lambda shown, _: shown.offer(listed()))
    return form.bind(picker, "choices", field)


def _multi_picker(
    desk: Desk,
    form: Form,
    field: str,
    fits: Callable[[Document], bool],
    by_name: Callable[[str], Choosable] | None = None,
) -> MultiPicker[Any]:
    def unmet(entry: Choosable) -> list[str]:
        return _unmet(form.value, entry)

    def about(entry: Choosable) -> str:
        if not entry.id:
            return "Not in the catalogue: take it by name"
        lacks = (f"⚠ {each}" for each in unmet(entry))
        text = dict.fromkeys(
            (*catalogue_hooks.summary(entry).split(" · "), *lacks, *_groups(entry))
        )
        return " · ".join(filter(None, text))

    def describe(entry: Choosable) -> list[CardSection]:
        _, text = creature_card.line(form.value.draft, form.value.character, entry)
        price = pluralised(entry.cost, "trait point") if isinstance(entry, Trait) else ""
        warnings = [("", f"⚠ It {each}.") for each in unmet(entry)]
        return [
            CardSection("", [(entry.name, price), ("", text[:1].upper() + text[1:]), *warnings]),
            CardSection("Needs", [("", entry.needs)] if entry.needs and not warnings else []),
            CardSection("At the desk", [("", f"{catalogue_hooks.runs(entry)}. {entry.ruling}")]),
        ]

    def index(entry: Document) -> int:
        """Spells that are open come first, by level. Gear comes after weapons, sort by sort."""
        if isinstance(entry, Spell):
            return entry.level + (HIGHEST_SPELL_LEVEL + 1) * bool(unmet(entry))
        return _FOR_SALE.index(entry.sort) + 1 if isinstance(entry, Gear) else 0

    def offer(shown: MultiPicker[Any], preview: CharacterPreview) -> None:
        known = {each.name for each in preview.before.powers()} if preview.before else set()
        fitting = (
            each
            for each in entries(desk, preview.character)
            if fits(each) and each.name not in known
        )
        shown.offer(sorted(fitting, key=index))

    picker: MultiPicker[Any] = MultiPicker(field, about, describe, by_name)
    form.bind(form.watch(picker, offer), "choices", field)
    return picker


def _unmet(preview: CharacterPreview, entry: Choosable) -> list[str]:
    return prerequisites.unmet(preview.draft, preview.character, entry)


def _groups(entry: Document) -> list[str]:
    """Its paths, its school and its other tags."""
    tags = [tag for tag in entry.filing.tags if tag not in _SORTS_OF_STEP]
    is_unofficial = isinstance(entry, Trait | Spell) and not (entry.edition or entry.digest)
    return [*tags, "Unofficial"] if is_unofficial else tags


def scores(edition: Edition, new: bool) -> Form:
    """Only a `new` character has attribute points."""
    form = Form()
    advice = f"Put up to {edition.most_in_one_attribute} points in an attribute"
    if edition.has_feats:
        advice += ", which raises its three feats. Then tick feats, for 1 more each."
    else:
        advice += ". A One Shot has no feats, and rolls the attribute in their place."

    def box(attribute: Attribute) -> QWidget:
        cell = partial(_feat, form) if edition.has_feats else lambda feat: hint(_FEAT_USES[feat])
        feats = ((cell(feat), 1) for feat in attribute.feats)
        return framed(row(_attribute(form, attribute, new), *feats, gap=10, margin=8), "box")

    later = "Tick a feat to spend a feat point on it." if edition.has_feats else ""
    last = _species_points(form) if new else _stated_health(form)
    return _page(form, hint(advice if new else later), *map(box, Attribute), last)


def proficiencies() -> Form:
    def caps_text(preview: CharacterPreview) -> str:
        caps = equipment.proficiency_caps(preview.draft, preview.character)
        kinds = {Feat.MIGHT: "Melee", Feat.FINESSE: "Finesse and Firearm"}
        return "\n".join(f"{kinds[f]}: {n} spent, and {f} allows {cap}." for f, n, cap in caps)

    def cell(kind: Proficiency) -> QWidget:
        def total(preview: CharacterPreview) -> str:
            return f"{kind} {signed(preview.character.proficiencies.get(kind, 0))}"

        points = form.bind(Number(0, 9), "choices", "proficiencies", kind, name=f"{kind} points")
        label = form.live_label(Label(), total)
        return framed(column(label, row(points, STRETCH), margin=8), "box")

    form, kinds = Form(), tuple(Proficiency)
    advice = hint(
        "Each point adds 1 to attacks with such weapons, and with none an attack is improvised. "
        "Medium needs a point in Light, and Heavy needs one in Medium."
    )
    grid = (row(*((cell(kind), 1) for kind in kinds[n : n + 3])) for n in range(0, len(kinds), 3))
    return _page(form, advice, *grid, form.live_label(Label(wrap=True), caps_text))


def _page(form: Form, *items: LayoutItem) -> Form:
    return form.with_column(scrolled(column(*items, STRETCH, margin=10)))


def _attribute(form: Form, attribute: Attribute, new: bool) -> QWidget:
    def total(preview: CharacterPreview) -> str:
        return f"{attribute} {signed(preview.character.attributes.get(attribute, 0))}"

    cell = column(form.live_label(Label("", TextStyle.STRONG, "accent"), total), gap=2)
    points = Number(0, 9)
    if new:
        form.bind(points, "choices", "points", attribute, name=f"{attribute} points")
        cell.addWidget(points)
    else:
        points.deleteLater()
    framing = framed(cell)
    framing.setFixedWidth(points.width() * 5 // 4)
    return framing


def _feat(form: Form, feat: Feat) -> QWidget:
    def spend(points: int) -> None:
        choices = form.value.choices
        feats = tuple(each for each in choices.feats if each is not feat) + (feat,) * points
        form.change(choices=replace(choices, feats=feats))

    def show(box: Checkbox, preview: CharacterPreview) -> None:
        total = figures.feat(preview.draft, preview.character, feat)
        box.setText(f"{feat} {signed(total.value)}")
        box.setToolTip(tooltip(total.explain()))
        box.display(feat in preview.choices.feats)

    box = Checkbox(feat.label)
    box.setAccessibleName(feat.label)
    box.edited.connect(spend)
    several = form.link(Number(0, 9, 52), lambda preview: preview.choices.feats.count(feat), spend)
    several.setAccessibleName(f"{feat} points")
    form.when(several, lambda preview: preview.most_in_one_feat() > 1)
    head = row(form.watch(box, show), several, STRETCH)
    return framed(column(head, hint(_FEAT_USES[feat]), gap=2))


def _species_points(form: Form) -> QWidget:
    def picks(preview: CharacterPreview) -> list[point_picks.Pick]:
        choices = preview.choices
        assert isinstance(choices, creation.CreationChoices)
        return list(point_picks.picks(choices.species_points(preview.draft), choices.species_feats))

    def choose(keys: tuple[str, ...]) -> None:
        form.change(choices=replace(form.value.choices, species_feats=keys))

    label = form.live_label(Label("", TextStyle.STRONG), lambda e: f"{e.character.species} feats")
    line = row(label, (form.link(PointPicker(), picks, choose), 1), gap=10, margin=8)
    return form.when(framed(line, "box"), picks)


def _stated_health(form: Form) -> QWidget:
    gained = form.field("Health gained", Number(0, 999), "choices", "health")
    why = hint("Its Health was typed in, so no formula raises it.")
    line = framed(row(gained, (why, 1)))
    return form.when(line, lambda preview: Stat.HEALTH in preview.character.stated)
