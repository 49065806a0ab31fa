"""Forms for the shared vocabulary of effects, and for a condition written in it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.effects import (
    ChangeCounter,
    Damage,
    Expiry,
    GiveCondition,
    Healing,
    Modify,
    Moment,
    Prevent,
    Tick,
)
from narrator_desk.model.figures import Operation
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.fields import Checkbox, Choice, MultilineText, Number, Text
from narrator_desk.ui.kit.form import Editor, Form, ListEditor, UnionEditor, section
from narrator_desk.ui.kit.layout import STRETCH, row


def condition_form(desk: Desk) -> Form:
    form = Form()
    stacks = form.bind(Checkbox("Stacks"), "stacking")
    helps = form.bind(Checkbox("Helps its bearer"), "helpful")
    return form.with_column(
        form.field("Name", Text(), "name"),
        form.field("What it does", MultilineText(), "text"),
        row(stacks, helps, STRETCH, gap=16),
        form.field("Wears off", Choice(_in_game_words(desk, Expiry)), "expiry"),
        section("Effects", form.bind(effect_rows(desk), "effects")),
        STRETCH,
        gap=12,
    )


def effect_rows(desk: Desk, by_level: Callable[[], Editor] | None = None) -> ListEditor:
    """`by_level` makes the field for amounts at higher levels, where the game has them."""
    first = Modify(next(iter(desk.system.figures.values())), 1)
    tick = Tick(Moment.TURN_START, Damage(1))
    kinds = {
        "Changes a figure": (first, lambda: _modify(desk, by_level)),
        "Happens again and again": (tick, lambda: _tick(desk, by_level)),
        "Keeps a condition away": (Prevent(""), lambda: _prevent(desk)),
    }
    return ListEditor("effect", lambda: UnionEditor(kinds), lambda: first)


def condition_rows(desk: Desk) -> ListEditor:
    make, new = partial(_condition_outcome, desk), partial(_default_condition, desk)
    return ListEditor("condition", make, new, boxed=False)


def outcome_editor(desk: Desk) -> UnionEditor:
    kinds: dict[str, tuple[object, Callable[[], Form]]] = {
        "Damage": (Damage(1), lambda: _damage(desk)),
        "Healing": (Healing(1), _healing),
        "Condition": (_default_condition(desk), lambda: _condition_outcome(desk)),
    }
    if counters := desk.system.counters:
        kinds["Counter"] = ChangeCounter(counters[0], 1), lambda: _counter(desk)
    return UnionEditor(kinds)


def _in_game_words(desk: Desk, options: type[Expiry | Moment]) -> dict[str, Expiry | Moment]:
    word = desk.system.round_word.lower()
    return {each.label.replace("round", word).capitalize(): each for each in options}


def _conditions(desk: Desk) -> Choice:
    return Choice(lambda: choice_labels(desk.system.conditions.all(desk.documents)), "Condition")


def _default_condition(desk: Desk) -> GiveCondition:
    first = next(iter(desk.system.conditions.all(desk.documents)), None)
    return GiveCondition(first.name, first.id) if first else GiveCondition("Marked")


def _modify(desk: Desk, by_level: Callable[[], Editor] | None) -> Form:
    form = Form()
    figure = form.field("Figure", Choice(desk.system.figures), "figure")
    how = form.field("How", Choice(Operation), "operation")
    amount = form.field("Amount", Number(-99, 99), "amount")
    per_stack = form.bind(Checkbox("For each stack"), "per_stack")
    against = Choice(lambda: {"Against anyone": None} | _prefixed("Against", desk))
    foot = row(form.bind(against, "against", name="Against"), per_stack, STRETCH, gap=12)
    return form.with_column(row((figure, 1), how, amount), *_by_level_field(form, by_level), foot)


def _by_level_field(form: Form, by_level: Callable[[], Editor] | None) -> list[QWidget]:
    return [form.field("Amount at higher levels", by_level(), "later")] if by_level else []


def _prefixed(word: str, desk: Desk) -> dict[str, Id | None]:
    named = distinct_names(desk.system.conditions.all(desk.documents))
    return {f"{word} {name}": id for name, id in named.items()}


def _tick(desk: Desk, by_level: Callable[[], Editor] | None) -> Form:
    form = Form()
    when = form.field("When", Choice(_in_game_words(desk, Moment)), "at")
    growth = form.field("+1 per so many stacks", Number(), "grows_every")
    outcome = form.bind(outcome_editor(desk), "outcome")
    return form.with_column(row((when, 1), growth), outcome, *_by_level_field(form, by_level))


def _prevent(desk: Desk) -> Form:
    form = Form()
    return form.with_row(form.field("Condition", _conditions(desk), "condition"))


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
