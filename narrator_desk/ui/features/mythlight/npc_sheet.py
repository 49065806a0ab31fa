"""The NPC statblock builder."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from narrator_desk.model.creatures import Role, Size, characters
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.characters import npc_budgets, statblocks
from narrator_desk.rules.mythlight.constants import CHALLENGE_SCORES
from narrator_desk.rules.mythlight.documents import Companion, DelayKind, Npc
from narrator_desk.rules.mythlight.enums import Attribute, Bond
from narrator_desk.rules.mythlight.rolling import attacks
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.mythlight import sheet_sections
from narrator_desk.ui.kit.fields import Checkbox, Choice, MultilineText, Number, Text
from narrator_desk.ui.kit.form import Form, labelled, section
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row

_NPC_ATTRIBUTES = Attribute.BODY, Attribute.SKILL, Attribute.MIND
_PIN_HINT = "Keep this Health in an encounter, instead of a share of the party’s pool"
_ARMOR_SCALE = {f"{tier} ({cs})": cs for tier, cs in CHALLENGE_SCORES.items()}


def statblock_form(desk: Desk) -> Form:
    def change_rank(rank: Rank) -> None:
        form.edited.emit(statblocks.with_rank(desk.documents, form.value, rank))

    form, documents = Form(), desk.documents
    attributes = (form.field(a.label, Number(-9, 99), "attributes", a) for a in _NPC_ATTRIBUTES)
    mount = Checkbox("A mount", "Unridden, it acts last and has Armor 6 + Body")
    points = sheet_sections.budget(form, "points", npc_budgets.attribute_points)
    traits = sheet_sections.budget(form, "points", partial(npc_budgets.trait_points, documents))
    spells = sheet_sections.budget(form, "spells", partial(npc_budgets.spells, documents))
    return form.with_sections(
        column(
            form.field("Name", Text(), "name"),
            row(
                (form.field("Size", Choice(Size), "size"), 1),
                (labelled("Rank", form.link(Choice(Rank), statblocks.rank, change_rank)), 1),
                form.field("Movement", Number(0, 99), "movement"),
                form.field("Actions", Number(1, 99), "actions"),
            ),
            _health_and_delay(desk, form),
            form.when(framed(_armor(form)), lambda npc: not (npc.mount or npc.companion)),
            form.live_label(hint(), partial(_derived_armor, desk)),
            party_chances(desk, form),
            individual(form),
            form.bind(mount, "mount"),
            _bond(desk, form),
        ),
        section("Attributes", row(*attributes, STRETCH), corner=points),
        section("Damage", sheet_sections.defences(desk, form)),
        sheet_sections.weapons(desk, form, trained=False),
        sheet_sections.traits(desk, form, traits),
        sheet_sections.spells(desk, form, spells),
        sheet_sections.gear(desk, form, "Gear", Gear(name="Gear")),
        section("Notes", form.bind(MultilineText("Tactics, looks, what it wants"), "notes")),
    )


def member_form(desk: Desk) -> Form:
    form = Form()
    return form.with_layout(_health_and_delay(desk, form))


def _health_and_delay(desk: Desk, form: Form) -> QLayout:
    """Typing a Health pins it. Unpinned, an encounter gives it a share of the pool."""
    health = Number(1, 9999, 58)
    pin = Checkbox("Pin", _PIN_HINT)
    form.link(
        health,
        lambda npc: figures.base_health(desk.documents, npc).amount,
        lambda typed: form.change(health=typed, pinned=True),
    )
    form.link(pin, lambda npc: npc.pinned, lambda on: form.change(health=health.value(), pinned=on))
    return row(
        labelled("Health", health),
        labelled("", pin),
        (form.field("Turn Delay", Choice(DelayKind), "delay", "kind"), 1),
        form.field("Turns", Number(0, 99, 52), "delay", "turns"),
    )


def _armor(form: Form) -> QLayout:
    """The tier shown is the nearest, since each covers two points either way."""

    def nearest(npc: Npc) -> int:
        return min(_ARMOR_SCALE.values(), key=lambda cs: abs(cs - npc.armor))

    tier = form.link(Choice(_ARMOR_SCALE), nearest, lambda cs: form.change(armor=cs))
    armor = form.field("Armor", Number(0, 99, 58), "armor")
    return row(armor, (labelled("On the CS scale", tier), 1))


def _derived_armor(desk: Desk, npc: Npc) -> str:
    """A mount's or a companion's comes from a formula, so there is nothing to type."""
    return figures.armor(desk.documents, npc).explain() if npc.mount or npc.companion else ""


def party_chances(desk: Desk, form: Form) -> Label:
    return form.live_label(hint(), partial(attacks.party_chances, desk.documents))


def individual(form: Form) -> Checkbox:
    flag = Checkbox("A named individual", "It joins encounters in person, and keeps its wounds")

    def choose(named: bool) -> None:
        form.change(role=Role.INDIVIDUAL if named else Role.STATBLOCK)

    form.link(flag, lambda npc: npc.role is Role.INDIVIDUAL, choose)
    return form.when(flag, lambda npc: npc.role is not Role.EXTRA)


def _bond(desk: Desk, form: Form) -> QLayout:
    """Whose companion it is, if anyone's."""

    def controllers() -> dict[str, Id | None]:
        return {"Nobody": None, **distinct_names(characters(desk.documents))}

    def choose(id: Id | None) -> None:
        npc = form.value
        bond = id and replace(npc.companion or Companion(id), controller=id)
        own = {"role": Role.INDIVIDUAL} if bond and npc.role is Role.STATBLOCK else {}
        form.edited.emit(replace(npc, companion=bond, pinned=npc.pinned or bool(bond), **own))

    whose, details = Choice(controllers), Form()
    form.link(whose, lambda npc: npc.companion and npc.companion.controller, choose)
    active = details.bind(Checkbox("Joins fights"), "active")
    details.with_row(details.field("Bond", Choice(Bond), "bond"), labelled("", active))
    form.link(details, lambda n: n.companion or Companion(""), lambda c: form.change(companion=c))
    return row((labelled("Companion of", whose), 1), form.when(details, lambda npc: npc.companion))
