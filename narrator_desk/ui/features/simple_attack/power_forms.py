"""The rows of learned magic and maneuvers, and the forms for those that the players invent."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules.simple_attack import descriptions
from narrator_desk.rules.simple_attack.abilities import catalogue, sources, spell_design
from narrator_desk.rules.simple_attack.abilities.catalogue import MANEUVERS, SPELLS, spell_of
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT, Power
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.constants import AREAS, RANGES
from narrator_desk.rules.simple_attack.documents import Magic, Training
from narrator_desk.rules.simple_attack.enums import Aim, Discipline, Element, School
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.rule_form.rule_list import bound_rules
from narrator_desk.ui.core.widgets.rule_form.uses_field import UsesField
from narrator_desk.ui.kit.fields import Checkbox, Choice, Number, Text
from narrator_desk.ui.kit.form import Form, ListEditor, labelled, section
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import Flow, column

CUSTOM = "The table’s own…"


def element_choice(desk: Desk) -> Choice:
    return Choice(lambda: desk.system.damage_type_options(desk.documents, "None"))


def magic_rows(desk: Desk, sheet: Form) -> ListEditor:
    likely = level_and_learn.likely_magic
    return ListEditor("magic", partial(_magic, desk, sheet), lambda: likely(sheet.value))


def maneuver_rows(desk: Desk, sheet: Form) -> ListEditor:
    likely = level_and_learn.likely_maneuver
    return ListEditor("maneuver", partial(_training, desk, sheet), lambda: likely(sheet.value))


def _magic(desk: Desk, sheet: Form) -> Form:
    def choose(key: str) -> None:
        magic = form.value
        if not key:
            form.change(spell=replace(spell_of(magic), lowest=1, highest=5))
            return
        circle = min(max(magic.circle, SPELLS[key].lowest), SPELLS[key].highest)
        element = (magic.element or Element.FIRE) if ELEMENT in SPELLS[key].name else ""
        form.change(spell=key, circle=circle, element=element)

    def advice(magic: Magic) -> str:
        if isinstance(magic.spell, str):
            return ""
        return spell_design.advice(spell_of(magic), sources.numbers(sheet.value, magic))

    form = Form()
    element = form.field("Element", element_choice(desk), "element")
    form.when(
        element, lambda magic: isinstance(magic.spell, Power) or ELEMENT in spell_of(magic).name
    )
    spells = {each.name: key for key, each in SPELLS.items()}
    circle_field = form.field("Circle", Number(1, 5, 56), "circle")
    head = Flow(_power_choice(form, "Magic", spells, "spell", choose), circle_field, element)
    free = form.bind(Checkbox("Backstory: costs no hp"), "backstory")
    needs = form.live_label(Label(ink="accent", wrap=True), advice)
    own = _custom_power(form, "spell", partial(_spell, desk))
    return form.with_column(head, *_described(desk, sheet, form), own, needs, free)


def _training(desk: Desk, sheet: Form) -> Form:
    def choose(key: str) -> None:
        maneuver = key or catalogue.power_of(form.value)
        form.change(maneuver=maneuver, choice="")

    form = Form()
    choice = form.field("Which", Text("terrain or Talent"), "choice")
    form.when(choice, lambda each: bool(catalogue.maneuver_of(each).choice))
    off_class = form.bind(Checkbox("Off-class: works on 4 and up"), "off_class")
    options = catalogue.options(MANEUVERS)
    head = Flow(_power_choice(form, "Maneuver", options, "maneuver", choose), choice)
    own = _custom_power(form, "maneuver", partial(_maneuver, desk))
    return form.with_column(head, *_described(desk, sheet, form), own, off_class)


def _power_choice(
    form: Form, label: str, options: dict[str, str], field: str, choose: Callable[[str], None]
) -> QWidget:
    def key(known: Magic | Training) -> str:
        chosen = getattr(known, field)
        return chosen if isinstance(chosen, str) else ""

    return labelled(label, form.link(Choice(options | {CUSTOM: ""}), key, choose))


def _described(desk: Desk, sheet: Form, form: Form) -> tuple[Label, Label]:
    """What it does for this creature, and why the rules would not allow it."""
    text, fault = hint(), Label(ink="bad", wrap=True)
    form.live_label(text, lambda known: descriptions.power_text(desk.documents, sheet.value, known))
    why_not = partial(level_and_learn.why_out_of_reach, desk.documents)
    form.live_label(fault, lambda known: why_not(sheet.value, known))
    return text, fault


def _custom_power(parent: Form, field: str, make: Callable[[], Form]) -> Form:
    """The form of a power that the players invented. It is only built when there is one."""

    def show(holder: Form, known: Magic | Training) -> None:
        holder.setVisible(custom := isinstance(getattr(known, field), Power))
        if custom:
            if not holder.layout():
                holder.with_column(holder.bind(make(), field))
            holder.display(known)

    holder = parent.watch(Form(), show)
    holder.edited.connect(parent.edited)
    return holder


def _spell(desk: Desk) -> Form:
    form = Form()
    school = form.field("School", Choice(School), "school")
    mode = form.field("Cast as", Choice({"Spell": False, "Ritual": True}), "ritual")
    return form.with_layout(_power(desk, form, school, mode))


def _maneuver(desk: Desk) -> Form:
    form = Form()
    own = (
        form.field("Kind", Choice(Discipline), "discipline"),
        form.field("Tier", Number(1, 5, 56), "tier"),
        form.field("Uses", UsesField(desk), "uses"),
        form.field(
            "Per", Choice({per.label: per for per in Period if per is not Period.TURN}), "per"
        ),
        form.field("Hp cost", Number(0, 99), "hp"),
        form.field("Element", element_choice(desk), "element"),
    )
    return form.with_layout(_power(desk, form, *own))


def _power(desk: Desk, form: Form, *own: QWidget) -> QLayout:
    return column(
        form.field("Called", Text(), "name"),
        form.field("What it is", Text(), "text"),
        Flow(
            *own,
            form.field("Aimed at", Choice(Aim), "aim"),
            form.field("Range", _circles(RANGES[:-1]), "range"),
            form.field("Area", _circles(AREAS), "area"),
            form.field("Works on", Choice({"Body": False, "Mind": True}), "mental"),
        ),
        Flow(
            form.bind(Checkbox("Touch", "On a map, it reaches the next tile."), "touch"),
            form.bind(Checkbox("Movement magic", "Deny Escape stops it."), "travel"),
            gap=12,
        ),
        section("Rules", bound_rules(desk, form)),
    )


def _circles(table: tuple[str, ...]) -> Choice:
    named: dict[str, Amount] = {name: circle for circle, name in enumerate(table, 1)}
    return Choice(
        {"unstated": 0, **named, "by circle": "circle", "by the circle below": "circle - 1"}
    )
