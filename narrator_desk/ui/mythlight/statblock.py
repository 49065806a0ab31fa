"""The NPC statblock builder."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from narrator_desk.model.creatures import Role, Size
from narrator_desk.rules.mythlight import budgets, figures
from narrator_desk.rules.mythlight.budgets import Budget
from narrator_desk.rules.mythlight.documents import DelayKind, Npc
from narrator_desk.rules.mythlight.words import CHALLENGE_SCORES, Attribute, Rank
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.mythlight import parts
from narrator_desk.ui.widgets.fields import Choice, Flag, Number, Prose, Text
from narrator_desk.ui.widgets.form import Form, labelled, section
from narrator_desk.ui.widgets.layout import STRETCH, column, row
from narrator_desk.ui.widgets.text import Label, caption, restyle

_NPC_ATTRIBUTES = Attribute.BODY, Attribute.SKILL, Attribute.MIND
_ARMOR_SCALE = {f"{tier} ({cs})": cs for tier, cs in CHALLENGE_SCORES.items()}


def statblock_form(desk: Desk) -> Form:
    form, documents = Form(), desk.documents
    attributes = (form.field(a, Number(-9, 99), "attributes", a) for a in _NPC_ATTRIBUTES)
    return form.lay(
        column(
            column(
                form.field("Name", Text(), "name"),
                row(
                    (form.field("Size", Choice(Size), "size"), 1),
                    (form.field("Rank", Choice(Rank), "rank"), 1),
                    form.field("Movement", Number(0, 99), "movement"),
                    form.field("Actions", Number(1, 99), "actions"),
                ),
                _health_and_delay(desk, form),
                _armor(form),
                _individual(form),
            ),
            section(
                "Attributes",
                row(*attributes, STRETCH),
                aside=_budget(form, "points", budgets.attribute_points),
            ),
            section("Damage", parts.defences(desk, form)),
            parts.weapons(desk, form, trained=False),
            parts.traits(
                desk, form, _budget(form, "points", partial(budgets.trait_points, documents))
            ),
            parts.spells(desk, form, _budget(form, "spells", partial(budgets.spells, documents))),
            section("Notes", form.bind(Prose("Tactics, looks, what it wants"), "notes")),
            STRETCH,
            gap=14,
        )
    )


def member_form(desk: Desk) -> Form:
    form = Form()
    return form.lay(_health_and_delay(desk, form))


def _health_and_delay(desk: Desk, form: Form) -> QLayout:
    """Typing a Health pins it. Unpinned, an encounter gives it a share of the pool."""
    health = Number(1, 9999, 58)
    health.edited.connect(lambda n: form.edited.emit(replace(form.value, health=n, pinned=True)))
    form.follow(
        health, lambda field, npc: field.load(figures.base_health(desk.documents, npc).amount)
    )
    pin = Flag("Pin", "Keep this Health in an encounter, instead of a share of the party’s pool")
    pin.edited.connect(
        lambda on: form.edited.emit(replace(form.value, health=health.value(), pinned=on))
    )
    form.follow(pin, lambda field, npc: field.load(npc.pinned))
    return row(
        labelled("Health", health),
        labelled("", pin),
        (form.field("Turn Delay", Choice(DelayKind), "delay", "kind"), 1),
        form.field("Turns", Number(0, 99, 52), "delay", "turns"),
    )


def _armor(form: Form) -> QLayout:
    """The tier shown is the nearest, since each covers two points either way."""
    tier = Choice(_ARMOR_SCALE)
    tier.edited.connect(lambda cs: form.edited.emit(replace(form.value, armor=cs)))
    form.follow(
        tier,
        lambda field, npc: field.load(
            min(_ARMOR_SCALE.values(), key=lambda cs: abs(cs - npc.armor))
        ),
    )
    return row(
        form.field("Armor", Number(0, 99, 58), "armor"), (labelled("On the CS scale", tier), 1)
    )


def _individual(form: Form) -> Flag:
    flag = Flag("A named individual", "It joins encounters in person, and keeps its wounds")

    def choose(named: bool) -> None:
        role = Role.INDIVIDUAL if named else Role.STATBLOCK
        form.edited.emit(replace(form.value, role=role, pinned=named or form.value.pinned))

    def show(field: Flag, npc: Npc) -> None:
        field.load(npc.role is Role.INDIVIDUAL)
        field.setVisible(npc.role is not Role.EXTRA)

    flag.edited.connect(choose)
    return form.follow(flag, show)


def _budget(form: Form, noun: str, reckon: Callable[[Npc], Budget]) -> Label:
    def show(label: Label, npc: Npc) -> None:
        budget = reckon(npc)
        over = budget.used - budget.allowed
        label.setText(f"{budget.used} of {budget.allowed} {noun}" + (f", {over} over" * (over > 0)))
        restyle(label, "ink", "bad" if over > 0 else "dim")

    return form.follow(caption(), show)
