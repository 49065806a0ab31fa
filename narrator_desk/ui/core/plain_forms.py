"""The forms of a game that brings none of its own: a field for each figure."""

from PySide6.QtWidgets import QWidget

from narrator_desk.rules.plain.creatures import Combatant, figures_of
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.game_forms import GameForms
from narrator_desk.ui.kit.fields import MultilineText, Number, Text
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.layout import STRETCH, Flow, column


def plain_forms(system: RuleSystem) -> GameForms:
    kind = next(each for each in system.documents if issubclass(each, Combatant))
    return GameForms(
        sheets={kind: lambda desk: _sheet(kind)},
        card=lambda documents, creature: (),
        encounter=lambda desk: Form(),
        member=lambda desk: _member(kind),
        commands=lambda desk, window: (),
    )


def _sheet(kind: type[Combatant]) -> Form:
    form = Form()
    name, notes = form.field("Name", Text(), "name"), form.field("Notes", MultilineText(), "notes")
    return form.lay(column(name, Flow(*_figures(form, kind)), notes, STRETCH, gap=14))


def _member(kind: type[Combatant]) -> Form:
    form = Form()
    return form.lay(Flow(form.field("Name", Text(), "name"), *_figures(form, kind)))


def _figures(form: Form, kind: type[Combatant]) -> list[QWidget]:
    return [form.field(name, Number(-99), field) for name, field in figures_of(kind).items()]
