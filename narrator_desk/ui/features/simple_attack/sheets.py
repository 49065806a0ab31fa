"""The character sheet, the NPC builder, and their few fields in the encounter builder."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.model.creatures import Role, Size
from narrator_desk.model.encounters import Side
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.rules.engine.interface import UseLimit
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities import limits
from narrator_desk.rules.simple_attack.characters import classes, statblocks
from narrator_desk.rules.simple_attack.constants import MAX_LEVEL, MAX_PENALTY
from narrator_desk.rules.simple_attack.documents import Combatant, Defense, Npc, Skill, Weapon
from narrator_desk.rules.simple_attack.enums import Aptitude, Class
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.simple_attack import commands, power_forms
from narrator_desk.ui.kit.buttons import Button, ButtonPool, ButtonSpec
from narrator_desk.ui.kit.fields import (
    Checkbox,
    Choice,
    MultiChoice,
    MultilineText,
    Number,
    Segments,
    Text,
)
from narrator_desk.ui.kit.form import Form, ListEditor, labelled, section
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, framed, row

_RANKS = {"Minion": Rank.MINION, "Major NPC": Rank.STANDARD, "Boss": Rank.BOSS}
_ROLES = {"A statblock to copy": Role.STATBLOCK, "A named individual": Role.INDIVIDUAL}


def character_form(desk: Desk) -> Form:
    form = Form()
    first_hp = form.field("Hp at level 1", Number(7, 12, 80), "first_hp")
    head = row((form.field("Name", Text(), "name"), 1), first_hp, _stated_hp(form))
    return form.with_sections(
        head,
        _classes(desk, form),
        _uses(form),
        _weapons(desk, form),
        _skills(desk, form),
        _defenses(form),
        *_powers(desk, form),
        form.field("Notes", MultilineText(), "notes"),
    )


def npc_form(desk: Desk) -> Form:
    def change_rank(rank: Rank) -> None:
        form.edited.emit(statblocks.with_rank(desk.documents, form.value, rank))

    form = Form()
    rank = labelled("Rank", form.link(Segments(_RANKS), statblocks.rank, change_rank))
    classed = form.when(framed(_classes(desk, form)), lambda npc: not npc.minion)
    return form.with_sections(
        form.field("Name", Text(), "name"),
        Flow(rank, _tier(form), _stated_hp(form), form.field("Size", Choice(Size), "size")),
        form.when(form.bind(Segments(_ROLES), "role"), lambda npc: not npc.owner),
        classed,
        _uses(form),
        _weapons(desk, form),
        _nature(desk, form),
        _defenses(form),
        *_powers(desk, form),
        _skills(desk, form),
        form.field("Notes", MultilineText(), "notes"),
    )


def member_form(desk: Desk) -> Form:
    form = Form()
    return form.with_row((form.field("Name", Text(), "name"), 1), _tier(form), _stated_hp(form))


def encounter_form(desk: Desk) -> Form:
    form = Form()
    sides = Segments({"Nobody": None, "Party": Side.PARTY, "Enemy": Side.ENEMY})
    label = "Prepared or in ambush: +1d6 initiative"
    return form.with_row(form.field(label, sides, "prepared"), STRETCH)


def _wizard_buttons(desk: Desk, form: Form, *titles: str) -> QWidget:
    def run(title: str) -> None:
        commands.grow(desk, title, form.value)

    return framed(row(*(Button(f"{each}…", partial(run, each), "flat") for each in titles), gap=0))


def _tier(form: Form) -> QWidget:
    return form.when(form.field("Tier", Number(1, 5), "tier"), figures.is_minion)


def _stated_hp(form: Form) -> QWidget:
    hp = Number(0, 9999, 88)
    hp.setSpecialValueText("By rule")
    return form.field("Maximum hp", hp, "stated_hp")


def _classes(desk: Desk, form: Form) -> QLayout:
    def set_level(which: Class, level: int) -> None:
        form.change(levels={c: n for c, n in {**form.value.levels, which: level}.items() if n})

    def field(which: Class) -> QWidget:
        level = Number(0, MAX_LEVEL, 76)
        form.link(level, lambda creature: creature.levels.get(which), partial(set_level, which))
        return labelled(which.label, level)

    merged = form.live_label(Label(wrap=True), lambda c: ", ".join(classes.abilities(c.levels)))
    level_up = _wizard_buttons(desk, form, "Level up")
    rank_text = form.live_label(hint(), descriptions.rank)
    return section("Classes", Flow(*map(field, Class)), rank_text, merged, corner=level_up)


def _uses(form: Form) -> QWidget:
    return form.when(framed(section("Daily uses", form.bind(UseButtons()))), limits.of_creature)


def _weapons(desk: Desk, form: Form) -> QLayout:
    rows = ListEditor("weapon", partial(_weapon, desk), lambda: Weapon(name="Weapon"))
    due = form.live_label(hint(), descriptions.favored_due)
    return section("Weapons", due, form.bind(rows, "weapons"))


def _weapon(desk: Desk) -> Form:
    form = Form()
    figures_of = Flow(
        form.field("Element", power_forms.element_choice(desk), "element"),
        form.field("Adds d6s", Number(0, 20), "dice"),
        form.field("Penalty", Number(0, MAX_PENALTY), "penalty"),
        form.field("Style, for Defenses", Text("such as claws"), "style"),
    )
    kinds = Flow(
        form.bind(Checkbox("Favored", "A Soldier deals [odd] damage with it."), "favored"),
        form.bind(Checkbox("Ranged", "A Blitzer’s [odd] damage is only for melee."), "ranged"),
        form.bind(Checkbox("Unarmed", "Mastered Style applies to it."), "unarmed"),
        gap=12,
    )
    damage = form.field("Damage", Number(0, 99), "damage")
    head = row((form.field("Name", Text(), "name"), 1), damage)
    return form.with_column(head, figures_of, kinds)


def _skills(desk: Desk, form: Form) -> QLayout:
    rows = ListEditor("skill", _skill, lambda: Skill("New skill"), boxed=False)
    merge = _wizard_buttons(desk, form, "Merge two skills")
    return section("Skills", form.bind(rows, "skills"), corner=merge)


def _skill() -> Form:
    form = Form()
    name = form.bind(Text("Skill"), "name")
    aptitude = form.bind(Choice(Aptitude), "aptitude", name="Talent or Flaw")
    backstory = Checkbox("Backstory", "With good plot hooks, a Talent is never lost.")
    return form.with_row((name, 1), aptitude, form.bind(backstory, "backstory"))


def _defenses(form: Form) -> QLayout:
    rows = ListEditor("Defense", _defense, lambda: Defense(""), boxed=False)
    due = form.live_label(hint(), descriptions.defenses_due)
    return section("Defenses", due, form.bind(rows, "defenses"))


def _defense() -> Form:
    form = Form()
    against = form.bind(Text("Against what"), "name")
    strong = form.bind(Segments({"Weak": False, "Strong": True}), "strong")
    return form.with_row((against, 1), strong)


def _nature(desk: Desk, form: Form) -> QLayout:
    elements = MultiChoice(lambda: desk.system.all_damage_types(desk.documents))
    miss = form.field("Miss chance", Number(0, 4, 76), "miss_chance")
    return section(
        "Nature",
        row(miss, (form.field("Healed by", elements, "healed_by"), 1)),
        form.bind(Checkbox("Undead: Heal magic damages it"), "undead"),
    )


def _powers(desk: Desk, form: Form) -> tuple[QWidget, QWidget]:
    def is_built(creature: Npc) -> bool:
        return bool(creature.magic) or not figures.is_minion(creature)

    magic = section(
        "Magic",
        form.live_label(hint(), descriptions.magic_kept),
        form.bind(power_forms.magic_rows(desk, form), "magic"),
        form.bind(Checkbox("Writes a spellbook"), "spellbook"),
        corner=_wizard_buttons(desk, form, "Design a spell"),
    )
    maneuvers = section(
        "Maneuvers",
        form.live_label(hint(), descriptions.maneuvers_due),
        form.bind(power_forms.maneuver_rows(desk, form), "maneuvers"),
    )
    return form.when(framed(magic), is_built), framed(maneuvers)


class UseButtons(QWidget):
    """Edits a creature. A click spends one use and, when none is left, gives them all back."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = ButtonPool(Flow(gap=4))
        self.setLayout(self.buttons.layout)

    def display(self, creature: Combatant) -> None:
        self.buttons.display(self._button(creature, pool) for pool in limits.of_creature(creature))

    def _button(self, creature: Combatant, pool: UseLimit) -> ButtonSpec:
        def spend() -> None:
            refilled = replace(creature, used={**creature.used, pool.key: 0})
            self.edited.emit(pool.after_use(creature) if left else refilled)

        left = pool.left(creature)
        click = "spend one" if left else "get them back"
        hint = f"{left} of {pool.size} left this {pool.per}. Click to {click}."
        return f"{pool.name}  {pool.pips(creature)}", hint, spend
