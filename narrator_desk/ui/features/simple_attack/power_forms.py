"""The rows of learned magic and maneuvers, and the forms for those that the players invent."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules.simple_attack import descriptions
from narrator_desk.rules.simple_attack.abilities import catalogue, sources, spell_design
from narrator_desk.rules.simple_attack.abilities.catalogue import spell_of
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT, Power
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.constants import AREAS, RANGES
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Training
from narrator_desk.rules.simple_attack.enums import Aim, Discipline, School
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.rule_form.rule_list import bound_rules
from narrator_desk.ui.core.widgets.rule_form.uses_field import UsesField
from narrator_desk.ui.features.simple_attack.power_picker import PowerPicker
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Checkbox, Choice, Number, Text
from narrator_desk.ui.kit.form import Form, ListEditor, section
from narrator_desk.ui.kit.labels import ElidedLabel, Label, hint
from narrator_desk.ui.kit.layout import Flow, column, row
from narrator_desk.ui.kit.theme import TextStyle

_Take = Callable[[Any], object]


def element_choice(desk: Desk) -> Choice:
    return Choice(lambda: desk.system.damage_type_options(desk.documents, "None"))


def magic_rows(desk: Desk, sheet: Form) -> ListEditor:
    pick = partial(_pick, desk, sheet, "magic", level_and_learn.magic_on_offer)
    rows = ListEditor("magic", partial(_magic, desk, sheet, pick), lambda: pick(rows.append))
    return rows


def maneuver_rows(desk: Desk, sheet: Form) -> ListEditor:
    pick = partial(_pick, desk, sheet, "maneuvers", level_and_learn.maneuvers_on_offer)
    rows = ListEditor("maneuver", partial(_training, desk, sheet, pick), lambda: pick(rows.append))
    return rows


def _pick(
    desk: Desk, sheet: Form, noun: str, offered: Callable[[Combatant], Sequence[Known]], take: _Take
) -> None:
    PowerPicker(sheet, desk.documents, sheet.value, noun, offered(sheet.value), take).open()


def _magic(desk: Desk, sheet: Form, pick: Callable[[_Take], None]) -> Form:
    def take(magic: Magic) -> None:
        form.change(spell=magic.spell, circle=magic.circle, element=magic.element)

    def make_own() -> None:
        form.change(spell=replace(spell_of(form.value), lowest=1, highest=5))

    def advice(magic: Magic) -> str:
        if isinstance(magic.spell, str):
            return ""
        return spell_design.advice(spell_of(magic), sources.numbers(sheet.value, magic))

    form = Form()
    element = form.field("Element", element_choice(desk), "element")
    form.when(
        element, lambda magic: isinstance(magic.spell, Power) or ELEMENT in spell_of(magic).name
    )
    circle_field = form.field("Circle", Number(1, 5, 56), "circle")
    title = _title(form, "spell", partial(pick, take), make_own)
    free = form.bind(Checkbox("Backstory: costs no hp"), "backstory")
    needs = form.live_label(Label(ink="accent", wrap=True), advice)
    own = _custom_power(form, "spell", partial(_spell, desk))
    return form.with_column(
        title, Flow(circle_field, element), *_described(desk, sheet, form), own, needs, free
    )


def _training(desk: Desk, sheet: Form, pick: Callable[[_Take], None]) -> Form:
    def take(training: Training) -> None:
        form.change(maneuver=training.maneuver, off_class=training.off_class, choice="")

    def make_own() -> None:
        form.change(maneuver=catalogue.power_of(form.value))

    form = Form()
    choice = form.field("Which", Text("terrain or Talent"), "choice")
    form.when(choice, lambda each: bool(catalogue.maneuver_of(each).choice))
    off_class = form.bind(Checkbox("Off-class: works on 4 and up"), "off_class")
    title = _title(form, "maneuver", partial(pick, take), make_own)
    own = _custom_power(form, "maneuver", partial(_maneuver, desk))
    return form.with_column(title, choice, *_described(desk, sheet, form), own, off_class)


def _title(
    form: Form, field: str, pick: Callable[[], None], make_own: Callable[[], None]
) -> QLayout:
    name = form.live_label(ElidedLabel("", TextStyle.STRONG), catalogue.title)
    change = Button("Change…", pick, "flat", f"Pick another {field} from the list")
    rewrite = Button("Rewrite", make_own, "flat", "Make it the table’s own, to change its rules")
    form.when(rewrite, lambda known: isinstance(getattr(known, field), str))
    return row((name, 1), change, rewrite, gap=0)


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
