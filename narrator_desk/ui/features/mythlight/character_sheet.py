"""A player character's sheet."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from narrator_desk.model.belongings import Coins
from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents
from narrator_desk.model.figures import Figure
from narrator_desk.model.wording import signed, split_commas
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.characters import (
    breakpoints,
    equipment,
    points_and_levels,
    prerequisites,
)
from narrator_desk.rules.mythlight.constants import FLUENT, FOR_CASTERS, WEIGHTS, WORN
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions import change_over
from narrator_desk.rules.mythlight.editions.edition import Edition
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.editions.published import APRIL
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Proficiency, Stat
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.change_edition import change_edition
from narrator_desk.ui.features.mythlight import catalogue_forms, creature_card, sheet_sections
from narrator_desk.ui.features.mythlight.breakpoint_list import BreakpointList
from narrator_desk.ui.features.mythlight.commands import build
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import (
    Checkbox,
    Choice,
    MultilineText,
    Number,
    OptionalNumber,
    ParsedText,
    Text,
)
from narrator_desk.ui.kit.form import Form, labelled, section
from narrator_desk.ui.kit.labels import Label, caption, hint, tooltip
from narrator_desk.ui.kit.layout import column, framed, row
from narrator_desk.ui.kit.theme import px

_HAS_FEATS = attrgetter("has_feats")
_DERIVED: dict[Stat, Callable[[Documents, Character], Figure]] = {
    Stat.HEALTH: figures.max_health,
    Stat.ARMOR: figures.armor,
    Stat.MOVEMENT: figures.movement,
    Stat.MANA: figures.max_mana,
    Stat.SPELL_ATTACK: figures.spell_attack,
    Stat.SPELL_DAMAGE: figures.spell_damage,
    Stat.SPELL_CS: figures.spell_cs,
}


def character_form(desk: Desk) -> Form:
    form = Form()
    species = Text("", sorted(each.name for each in APRIL.origins.species.values()))
    metals = Coins.__struct_fields__
    coins = (form.field(each.title(), Number(0, 999_999, None), "coins", each) for each in metals)
    path = Text("", (each.name for each in APRIL.origins.paths.values()))
    languages = ParsedText(_read_languages, creature_card.written_languages, "Common, Elven 3")
    level_up = Button("Level up…", lambda: build(desk, form.value.id))
    documents = desk.documents
    trait_points = sheet_sections.budget(
        form, "points", partial(points_and_levels.trait_points, documents)
    )
    burden = form.watch(caption(), partial(_show_load, desk))
    feat_points = sheet_sections.budget(
        form, "feat points", partial(points_and_levels.feat_points, documents)
    )

    def only(widget: QWidget, matters: Callable[[Edition], bool]) -> QWidget:
        return form.when(widget, lambda character: matters(edition_of(documents, character)))

    paths = form.link(BreakpointList(desk), lambda character: character, form.edited.emit)
    unplaced = sheet_sections.faults(form, lambda each: list(breakpoints.unfinished(each)))
    return form.with_sections(
        column(
            row(
                (form.field("Name", Text(), "name"), 1),
                form.field("Level", Number(1, 99), "level"),
                labelled("", level_up),
            ),
            row(
                (form.field("Species", species, "species"), 1),
                (only(form.field("Path", path, "path"), attrgetter("chooses_path")), 1),
                form.field("Size", Choice(Size), "size"),
            ),
            form.field("Languages", languages, "languages"),
            _other_edition(desk, form),
        ),
        sheet_sections.faults(form, partial(prerequisites.problems, desk.documents)),
        section("Attributes and feats", _feats(desk, form), corner=only(feat_points, _HAS_FEATS)),
        section("Figures", _derived(desk, form)),
        section("Armor", *(_gear(desk, form, sort) for sort in WORN)),
        section(
            "Proficiencies",
            only(framed(_proficiencies(form)), _HAS_FEATS),
            form.field("Tools", catalogue_forms.tool_names(), "tools"),
            form.live_label(hint(), _taught_text),
            sheet_sections.faults(form, partial(equipment.problems, desk.documents)),
            corner=form.live_label(caption(), partial(_caps_text, desk)),
        ),
        sheet_sections.weapons(desk, form, trained=True),
        sheet_sections.traits(desk, form, trait_points),
        only(
            framed(section("Paths and Breakpoints", paths, unplaced)), attrgetter("has_breakpoints")
        ),
        sheet_sections.spells(desk, form, form.bind(Checkbox("Has Mana"), "caster")),
        sheet_sections.gear(desk, form, "Tools and gear", Gear(name="Gear"), burden),
        section("Damage", sheet_sections.defences(desk, form)),
        section("Belongings", row(*coins), sheet_sections.inventory(desk, form)),
        section("Notes", form.bind(MultilineText(), "notes")),
    )


def _other_edition(desk: Desk, form: Form) -> QWidget:
    def notice(character: Character) -> str:
        return change_over.notice(desk.documents, character)

    change = Button("Change over…", lambda: change_edition(desk, form.value.id))
    return form.when(framed(row((form.live_label(hint(), notice), 1), change)), notice)


def _grid(*rows: tuple[QWidget, ...]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(px(6))
    for top, cells in enumerate(rows):
        for left, cell in enumerate(cells):
            grid.addWidget(cell, top, left)
    return grid


def _feats(desk: Desk, form: Form) -> QLayout:
    """Each feat has its points to edit, beside the total that they make."""

    def show(feat: Feat, label: Label, character: Character) -> None:
        total = figures.feat(desk.documents, character, feat)
        label.setText(f"{feat} {signed(total.value)}")
        label.setToolTip(tooltip(total.explain()))

    def cell(feat: Feat) -> QWidget:
        points = form.bind(Number(-9, 99), "feats", feat, name=f"{feat} points")
        shown = framed(column(form.watch(caption(), partial(show, feat)), points, gap=2))
        return form.when(shown, lambda _: edition_of(desk.documents).has_feats)

    def line(each: Attribute) -> tuple[QWidget, ...]:
        return form.field(each.label, Number(-9, 99), "attributes", each), *map(cell, each.feats)

    return _grid(*map(line, Attribute))


def _derived(desk: Desk, form: Form) -> QLayout:
    def line(stat: Stat) -> tuple[QWidget, ...]:
        def show(label: Label, character: Character) -> None:
            label.setText(_DERIVED[stat](desk.documents, character).explain())

        bonus = form.bind(OptionalNumber("bonus"), "bonuses", stat, name=f"{stat} bonus")
        stated = form.bind(OptionalNumber("set to"), "stated", stat, name=f"{stat} set to")
        cells = form.watch(Label(wrap=True), show), bonus, stated
        for cell in cells if stat in FOR_CASTERS else ():
            form.when(cell, figures.has_mana)
        return cells

    grid = _grid(*map(line, _DERIVED))
    grid.setColumnStretch(0, 1)
    return grid


def _gear(desk: Desk, form: Form, sort: GearType) -> QWidget:
    def is_shown(character: Character) -> bool:
        worn = getattr(character, slot)
        return sort in edition_of(desk.documents, character).slots or worn.name or worn.armor

    slot = WORN[sort]
    bonus = form.bind(Number(-9, 99), slot, "armor", name=f"{slot.title()} Armor")
    weight = Choice({f"Weight: {label}": n for label, n in WEIGHTS.items()})
    form.bind(weight, slot, "weight", name=f"{slot.title()} weight")
    line = row((form.bind(Text(slot.title()), slot, "name"), 1), bonus, weight)
    return form.when(framed(line), is_shown)


def _caps_text(desk: Desk, character: Character) -> str:
    trains = edition_of(desk.documents).has_feats
    caps = equipment.proficiency_caps(desk.documents, character) if trains else ()
    return " · ".join(f"{points} of {feat} {cap}" for feat, points, cap in caps)


def _taught_text(character: Character) -> str:
    taught = [tool for tool in prerequisites.tools(character) if tool not in character.tools]
    return f"From traits: {', '.join(taught)}" if taught else ""


def _show_load(desk: Desk, label: Label, character: Character) -> None:
    burden = equipment.load_text(desk.documents, character)
    label.setText(burden.text)
    label.setToolTip(tooltip(burden.hint))


def _read_languages(text: str) -> dict[str, int]:
    """One with no score after it is spoken fluently."""
    scores = {}
    for written in split_commas(text):
        name, _, score = written.rpartition(" ")
        scored = name and score in map(str, range(FLUENT + 1))
        scores[name.strip() if scored else written] = int(score) if scored else FLUENT
    return scores


def _proficiencies(form: Form) -> QLayout:
    fields = [form.field(each.label, Number(0, 99), "proficiencies", each) for each in Proficiency]
    return _grid(*(tuple(fields[first : first + 3]) for first in range(0, len(fields), 3)))
