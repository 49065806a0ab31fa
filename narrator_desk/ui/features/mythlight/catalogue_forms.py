"""The forms of weapons, traits, spells and gear, in the catalogue and on a creature's sheet."""

from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.belongings import Coins
from narrator_desk.model.money import read_coins
from narrator_desk.model.rule_language.rules import Period, Runs
from narrator_desk.model.wording import split_commas
from narrator_desk.rules.mythlight.abilities.read_rules import how_much_runs
from narrator_desk.rules.mythlight.catalogue_entries import Area, Origin
from narrator_desk.rules.mythlight.catalogue_shipped import is_revised
from narrator_desk.rules.mythlight.characters import origins
from narrator_desk.rules.mythlight.constants import WEIGHTS, WORN
from narrator_desk.rules.mythlight.enums import ActionType, Feat, Layer, Proficiency, School
from narrator_desk.rules.mythlight.item_enums import Aspect, GearType, Quality, WeaponProperty
from narrator_desk.rules.mythlight.rolling import damage
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.rule_form.rule_list import bound_rules
from narrator_desk.ui.core.widgets.rule_form.uses_field import UsesField
from narrator_desk.ui.kit.fields import (
    Checkbox,
    Choice,
    MultiChoice,
    MultilineText,
    Number,
    OptionalNumber,
    ParsedText,
    Text,
)
from narrator_desk.ui.kit.form import Form, labelled, section
from narrator_desk.ui.kit.labels import Label, tooltip
from narrator_desk.ui.kit.layout import STRETCH, LayoutItem, column, framed, row
from narrator_desk.ui.kit.text_card import CardSection, TextCard
from narrator_desk.ui.kit.theme import px

_FEATS = {str(feat): feat for feat in Feat}
_SCHOOLS = {"None": None} | {each.label: each for each in School}
_REFRESHES = {
    "Each scene": Period.ROUND,
    "After a fight": Period.FIGHT,
    "On a rest": Period.REST,
    "On sleep": Period.DAY,
    "Never: it is used up": Period.NEVER,
}
_REVISED = "⚠ The author has changed this since the desk’s rules for it were written. Check them."


def weapon_form(desk: Desk, trained: bool = True) -> Form:
    """Only a character is `trained`, with proficiencies and an off hand."""
    form = Form()
    name = form.field("Name", Text(), "name")
    head = row((name, 1), (_damage(form), 1), form.field("Range", Number(1, 999, 56), "range"))
    modifier = form.field("To hit", Number(-99, 99, 56), "modifier")
    reach = form.bind(Checkbox("Reach", "Melee range 2"), "reach")
    details = row(modifier, reach, STRETCH, gap=12)
    if trained:
        kinds = Choice({"None: improvised": None} | {str(each): each for each in Proficiency})
        off_hand = form.bind(Checkbox("Off-hand"), "off_hand")
        stowed = form.bind(Checkbox("Stowed", "Carried, and not in hand"), "stowed")
        details = column(
            row(
                (form.field("Proficiency", kinds, "proficiency"), 1),
                modifier,
                form.field("Or total bonus", OptionalNumber(), "stated_attack"),
                _weight(form),
            ),
            row(
                (_needs(form), 1),
                labelled("", reach),
                labelled("", off_hand),
                labelled("", stowed),
                gap=12,
            ),
            row(
                (
                    form.field(
                        "Properties",
                        MultiChoice(lambda: {e.label: e for e in WeaponProperty}),
                        "properties",
                    ),
                    1,
                ),
                form.field("Shots", Number(0, 999, 56), "shots"),
                *_worth(form),
            ),
        )
    text = form.bind(Text("Anything else that it does"), "text")
    return form.with_column(head, details, text, bound_rules(desk, form), STRETCH)


def trait_form(desk: Desk) -> Form:
    form = Form()
    origin = form.field("Comes from", Choice(Layer), "layer")
    mana = form.field("Mana", Number(0, 99, 56), "mana")
    unique = Checkbox("Unique", "It cannot go with another unique trait of its family")
    kin = row(
        (form.field("Family", Text("Such as Spellcasting"), "family"), 1),
        labelled("", form.bind(unique, "unique")),
        (form.field("Gives proficiency with", tool_names(), "tools"), 1),
    )
    head = origin, form.field("Points", Number(0, 99, 56), "cost")
    opens = form.field("Opens the school", Choice(_SCHOOLS), "school")
    return _power(desk, form, (*head, opens), mana, about=kin)


def spell_form(desk: Desk) -> Form:
    form = Form()
    ritual = Checkbox("Ritual", "Outside combat, for time instead of Mana")
    school = form.field("School", Choice(_SCHOOLS), "school")
    upcast = row(
        form.field("Each upcast adds to the area", Number(0, 99, None), "upcast_size"),
        labelled("", form.bind(ritual, "ritual")),
        STRETCH,
    )
    return _power(desk, form, (form.field("Level", Number(0, 4, 56), "level"), school), more=upcast)


def gear_form(desk: Desk) -> Form:
    form = Form()
    bonus = form.field("Armor bonus", Number(-9, 99, None), "armor")
    worn = row(bonus, form.field("Needs Fortitude", Number(0, 99, None), "fortitude"), STRETCH)
    tool = row(
        form.field("Aids", Choice({"Nothing": None} | _FEATS), "aids"),
        form.field("By", Number(1, 9, 56), "bonus"),
        labelled("", form.bind(Checkbox("Takes no proficiency"), "simple")),
        STRETCH,
    )
    ingredients = ParsedText(split_commas, ", ".join, "Such as Bone x2, Leather")
    cs = form.field("CS to make", Number(0, 99), "cs")
    recipe = column(
        row(cs, (form.field("Made in", Text(), "workplace"), 1)),
        form.field("Ingredients", ingredients, "ingredients"),
    )
    made = GearType.POTION, GearType.CRAFT, GearType.RECIPE
    ingredient = row(
        (
            form.field(
                "Aspects", MultiChoice(lambda: {each.label: each for each in Aspect}), "aspects"
            ),
            1,
        ),
        form.field("Quality", Choice(Quality), "quality"),
    )
    about = column(
        form.when(
            framed(row(*_worth(form), STRETCH)), lambda gear: gear.sort is not GearType.RECIPE
        ),
        form.when(framed(ingredient), lambda gear: gear.sort is GearType.INGREDIENT),
        form.when(_damage(form), lambda gear: gear.sort is GearType.WEAPON_PREFIX),
        form.when(framed(recipe), lambda gear: gear.sort in made or gear.ingredients),
        form.when(framed(worn), lambda gear: gear.sort in WORN or gear.armor),
        form.when(framed(tool), lambda gear: gear.sort is GearType.TOOL or gear.aids),
    )
    sort = form.field("Sort", Choice(GearType), "sort")
    head = sort, _weight(form)
    return _power(desk, form, head, about=about)


def origin_form(desk: Desk) -> Form:
    def show(card: TextCard, origin: Origin) -> None:
        grants = CardSection("Grants", origins.trait_lines(desk.documents, origin))
        card.display([CardSection("", [(origin.name, ""), ("", origin.text)]), grants])

    form = Form()
    return form.with_column(form.watch(TextCard(), show), STRETCH)


def _power(
    desk: Desk,
    form: Form,
    head: tuple[QWidget, ...],
    *cost: LayoutItem,
    about: QLayout | None = None,
    more: QLayout | None = None,
) -> Form:
    """`about` tells what it is, and `more` what using it does."""
    uses = form.field("Uses", UsesField(desk), "uses")
    refresh = form.when(form.field("Back", Choice(_REFRESHES), "refresh"), lambda power: power.uses)
    name = form.field("Name", Text(), "name")
    reach = form.field("Range, or 0 for self", Number(0, 999, None), "range")
    sure = Checkbox("Needs no roll", "It reaches the unwilling with no roll against Armor")
    # On a creature's sheet there is room beside the name for only one field.
    title = column(name, row(*head, STRETCH)) if len(head) > 1 else row((name, 1), *head)
    return form.with_column(
        title,
        form.bind(MultilineText("What it does", lines=3), "text"),
        _revision(form),
        form.when(form.field("Ruling", Text(), "ruling"), lambda power: power.ruling),
        section("Rules", bound_rules(desk, form), corner=_runs(form)),
        _needs(form),
        *([about] if about else []),
        row(form.field("Takes", Choice(ActionType), "use"), *cost, uses, refresh, STRETCH),
        section(
            "When it is used",
            row(
                reach, *_area(form), form.field("To hit", Number(-99, 99, 56), "modifier"), STRETCH
            ),
            form.bind(sure, "sure"),
            *([more] if more else []),
        ),
        STRETCH,
        gap=10,
    )


def _runs(form: Form) -> Choice:
    runs = Choice(Runs, "How much runs")
    runs.setToolTip(tooltip("Unless its rules run it whole, its text is logged when it is used"))
    return form.link(runs, how_much_runs, lambda new: form.change(runs=new))


def _weight(form: Form) -> QWidget:
    def weights() -> dict[str, float]:
        own = getattr(form.value, "weight", 0)
        return {**WEIGHTS} | ({} if own in WEIGHTS.values() else {f"{own:g}": own})

    return form.field("Weight", Choice(weights), "weight")


def _worth(form: Form) -> tuple[QWidget, QWidget]:
    price = ParsedText(read_coins, lambda coins: "" if coins == Coins() else str(coins), "5 gold")
    price.setFixedWidth(px(90))
    return form.field("Price", price, "price"), form.field(
        "Durability", OptionalNumber(), "durability"
    )


def _damage(form: Form) -> QWidget:
    parts = ParsedText(damage.read_parts, damage.as_text, "2 Slash + 1 Fire")
    return form.field("Damage", parts, "damage")


def _area(form: Form) -> tuple[QWidget, QWidget]:
    shape, size = Choice({"None": None} | {each.title(): each for each in Shape}), Number(0, 99, 56)

    def choose(chosen: Shape | None, tiles: int) -> None:
        form.change(area=chosen and Area(chosen, tiles))

    form.link(shape, lambda p: p.area and p.area.shape, lambda new: choose(new, size.value()))
    form.link(size, lambda p: p.area.size if p.area else 1, lambda n: choose(shape.value(), n))
    return labelled("Area", shape), form.when(labelled("Size", size), lambda power: power.area)


def _revision(form: Form) -> QWidget:
    return form.when(Label(_REVISED, ink="bad", wrap=True), is_revised)


def _needs(form: Form) -> QWidget:
    return form.field("Needs", Text("Such as Level 6, Might 2 or Long Legs"), "needs")


def tool_names() -> ParsedText:
    return ParsedText(split_commas, ", ".join, "Such as Lockpicks, Brewing tools")
