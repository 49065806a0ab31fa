"""The form of one outcome: damage, healing, a condition or a change to a counter."""

from collections.abc import Callable

from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.effects import (
    ChangeCounter,
    Damage,
    GiveCondition,
    Healing,
)
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.fields import Choice, Number
from narrator_desk.ui.kit.form import Form, UnionEditor
from narrator_desk.ui.kit.layout import STRETCH


def outcome_editor(desk: Desk) -> UnionEditor:
    kinds: dict[str, tuple[object, Callable[[], Form]]] = {
        "Damage": (Damage(1), lambda: _damage(desk)),
        "Healing": (Healing(1), _healing),
        "Condition": (_default_condition(desk), lambda: _condition_outcome(desk)),
    }
    if counters := desk.system.counters:
        kinds["Counter"] = ChangeCounter(counters[0], 1), lambda: _counter(desk)
    return UnionEditor(kinds)


def _conditions(desk: Desk) -> Choice:
    return Choice(lambda: choice_labels(desk.system.conditions.all(desk.documents)), "Condition")


def _default_condition(desk: Desk) -> GiveCondition:
    first = next(iter(desk.system.conditions.all(desk.documents)), None)
    return GiveCondition(first.name, first.id) if first else GiveCondition("Marked")


def _damage(desk: Desk) -> Form:
    form, types = Form(), lambda: desk.system.damage_type_options(desk.documents)
    amount = form.field("Amount", Number(), "amount")
    return form.with_row(amount, (form.field("Type", Choice(types), "type"), 1))


def _healing() -> Form:
    form = Form()
    return form.with_row(form.field("Amount", Number(), "amount"), STRETCH)


def _counter(desk: Desk) -> Form:
    form = Form()
    amount = form.field("Amount", Number(-99), "amount")
    return form.with_row(amount, (form.field("Of", Choice(desk.system.counters), "counter"), 1))


def _condition_outcome(desk: Desk) -> Form:
    """The name goes with the condition, so that it still reads well if that is deleted."""
    form, which, stacks = Form(), _conditions(desk), Number(1, 99)
    form.link(
        which,
        lambda outcome: outcome.condition,
        lambda id: form.change(condition=id, name=which.currentText()),
    )
    return form.with_row((which, 1), form.bind(stacks, "stacks", name="Stacks"))
