"""The parts that a character's sheet and an NPC's statblock have in common."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.rules.mythlight import damage
from narrator_desk.rules.mythlight.documents import Part, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.words import Feat, Layer, Proficiency
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.widgets.effect_forms import effect_rows, infliction_rows
from narrator_desk.ui.widgets.fields import Choice, Flag, MaybeNumber, Number, Parsed, Several, Text
from narrator_desk.ui.widgets.form import Form, Rows, section
from narrator_desk.ui.widgets.layout import STRETCH, column, row


def defences(desk: Desk, form: Form) -> QLayout:
    types = partial(desk.system.all_damage_types, desk.documents)

    def types_and_conditions() -> list[str]:
        conditions = desk.system.conditions.all(desk.documents)
        return list(dict.fromkeys((*types(), *(c.name for c in conditions if not c.helpful))))

    return row(
        (form.field("Weak to", Several(types), "weaknesses"), 1),
        (form.field("Resists", Several(types), "resistances"), 1),
        (form.field("Immune to", Several(types_and_conditions), "immunities"), 1),
    )


def weapons(desk: Desk, form: Form, trained: bool) -> QLayout:
    """Only a character is `trained`, with proficiencies and an off hand."""
    noun = "weapon" if trained else "attack"
    new = partial(Weapon, name=noun.title(), damage=(Part("2", "Slash"),))
    rows = Rows(noun, partial(_weapon, desk, trained), new)
    return section(f"{noun.title()}s", form.bind(rows, "weapons"))


def spells(desk: Desk, form: Form, aside: QWidget) -> QLayout:
    rows = Rows("spell", partial(_spell, desk), partial(Spell, name="Spell"))
    return section("Spells", form.bind(rows, "spells"), aside=aside)


def traits(desk: Desk, form: Form, aside: QWidget | None = None) -> QLayout:
    rows = Rows("trait", partial(_trait, desk), partial(Trait, name="Trait"))
    return section("Traits", form.bind(rows, "traits"), aside=aside)


def _attack_head(form: Form) -> QLayout:
    harm = Parsed(damage.read_parts, damage.written, "2 Slash + 1 Fire")
    return row(
        (form.field("Name", Text(), "name"), 1),
        (form.field("Damage", harm, "damage"), 1),
        form.field("Range", Number(1, 999, 56), "range"),
    )


def _attack_foot(desk: Desk, form: Form) -> QLayout:
    text = form.bind(Text("Anything else that it does"), "text")
    return column(text, form.bind(infliction_rows(desk), "inflicts"), gap=2)


def _weapon(desk: Desk, trained: bool) -> Form:
    form = Form()
    modifier = form.field("To hit", Number(-99, 99, 56), "modifier")
    reach = form.bind(Flag("Reach", "Melee range 2"), "reach")
    details = row(modifier, reach, STRETCH, gap=12)
    if trained:
        kinds = Choice({"None: improvised": None} | {str(each): each for each in Proficiency})
        details = column(
            row(
                (form.field("Proficiency", kinds, "proficiency"), 1),
                modifier,
                form.field("Or in all", MaybeNumber(), "stated_attack"),
            ),
            row(reach, form.bind(Flag("Off-hand"), "off_hand"), STRETCH, gap=12),
        )
    return form.lay(column(_attack_head(form), details, _attack_foot(desk, form)))


def _spell(desk: Desk) -> Form:
    form = Form()
    against = Choice({"Armor": None} | {str(feat): feat for feat in Feat})
    details = row(
        (form.field("Rolled against", against, "resist"), 1),
        form.field("Level", Number(0, 4, 56), "level"),
        form.field("Heals", Number(0, 999, 56), "healing"),
        form.field("Focus", Number(-99, 99, 56), "modifier"),
    )
    return form.lay(column(_attack_head(form), details, _attack_foot(desk, form)))


def _trait(desk: Desk) -> Form:
    form = Form()
    head = row(
        (form.field("Name", Text(), "name"), 1),
        form.field("Comes from", Choice(Layer), "layer"),
        form.field("Points", Number(0, 99, 56), "cost"),
    )
    text = form.bind(Text("What it does"), "text")
    return form.lay(column(head, text, form.bind(effect_rows(desk), "effects"), gap=4))
