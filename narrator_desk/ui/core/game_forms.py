"""The forms in which a game's creatures and encounters are edited."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents
from narrator_desk.rules.plain.creatures import Combatant, figures_of
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.fields import MultilineText, Number, Text
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.layout import Flow
from narrator_desk.ui.kit.text_card import CardSection


class GameForms(Struct, frozen=True):
    sheets: dict[type[Document], Callable[[Desk], Form]]
    """The whole form of each kind of document that opens in the Sheet pane."""
    card: Callable[[Documents, Creature], Sequence[CardSection]]
    """What there is to read about a creature, beyond its facts."""
    encounter: Callable[[Desk], Form]
    """The encounter's own settings, in the encounter builder."""
    member: Callable[[Desk], Form]
    """The few fields of an NPC that are worth changing from the encounter builder."""


def plain_forms(system: RuleSystem) -> GameForms:
    """For a game that brings none of its own: a field for each figure."""
    kind = next(each for each in system.documents if issubclass(each, Combatant))
    return GameForms(
        sheets={kind: lambda desk: _sheet(kind)},
        card=lambda documents, creature: (),
        encounter=lambda desk: Form(),
        member=lambda desk: _member(kind),
    )


def _sheet(kind: type[Combatant]) -> Form:
    form = Form()
    name, notes = form.field("Name", Text(), "name"), form.field("Notes", MultilineText(), "notes")
    return form.with_sections(name, Flow(*_figures(form, kind)), notes)


def _member(kind: type[Combatant]) -> Form:
    form = Form()
    return form.with_layout(Flow(form.field("Name", Text(), "name"), *_figures(form, kind)))


def _figures(form: Form, kind: type[Combatant]) -> list[QWidget]:
    return [form.field(name, Number(-99), field) for name, field in figures_of(kind).items()]
