"""The steps in which points are spent: attributes and feats, and proficiencies."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.model.wording import signed
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.characters.creation import MOST_IN_ONE
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Proficiency, Stat
from narrator_desk.ui.features.mythlight.character_builder.character_preview import CharacterPreview
from narrator_desk.ui.kit.fields import Checkbox, Number
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import Label, hint, tooltip
from narrator_desk.ui.kit.layout import STRETCH, LayoutItem, column, framed, row, scrolled
from narrator_desk.ui.kit.theme import TextStyle

_USES = {
    Feat.MIGHT: "Melee training, and carrying",
    Feat.BRAWN: "Health, and carrying",
    Feat.FORTITUDE: "Armor, and wearing more",
    Feat.FINESSE: "Bows, guns and deft hands",
    Feat.REFLEX: "Dodging, and riding",
    Feat.TINKER: "Making and mending",
    Feat.ARCANE: "Spell attack and damage",
    Feat.SPIRIT: "Spell CS, and a firm mind",
    Feat.SCHOLARSHIP: "Book learning",
    Feat.SPEECH: "Persuading, lying, cowing",
    Feat.INSIGHT: "Seeing through people",
    Feat.AWARENESS: "Noticing things",
}


def scores(new: bool) -> Form:
    """Only a `new` character has attribute points."""
    form = Form()
    advice = (
        f"Put up to {MOST_IN_ONE} points in an attribute, which raises its three feats. Then tick "
        "four feats, for 1 more each. The totals count the species and the path."
    )

    def box(attribute: Attribute) -> QWidget:
        feats = ((_feat(form, feat), 1) for feat in attribute.feats)
        return framed(row(_attribute(form, attribute, new), *feats, gap=10, margin=8), "box")

    told = hint(advice if new else "Tick a feat to spend a feat point on it.")
    return _page(form, told, *map(box, Attribute), *([] if new else [_stated_health(form)]))


def proficiencies() -> Form:
    def caps_text(preview: CharacterPreview) -> str:
        caps = equipment.proficiency_caps(preview.draft, preview.character)
        kinds = {Feat.MIGHT: "Melee", Feat.FINESSE: "Finesse and Firearm"}
        return "\n".join(f"{kinds[f]}: {n} spent, and {f} allows {cap}." for f, n, cap in caps)

    def cell(kind: Proficiency) -> QWidget:
        def total(preview: CharacterPreview) -> str:
            return f"{kind} {signed(preview.character.proficiencies.get(kind, 0))}"

        points = form.bind(Number(0, 9), "choices", "proficiencies", kind, name=f"{kind} points")
        return framed(
            column(form.live_label(Label(), total), row(points, STRETCH), margin=8), "box"
        )

    form, kinds = Form(), tuple(Proficiency)
    advice = hint(
        "Each point adds 1 to attacks with such weapons, and with none an attack is improvised. "
        "Medium needs a point in Light, and Heavy needs one in Medium."
    )
    grid = (row(*((cell(kind), 1) for kind in kinds[n : n + 3])) for n in range(0, len(kinds), 3))
    return _page(form, advice, *grid, form.live_label(Label(wrap=True), caps_text))


def _page(form: Form, *items: LayoutItem) -> Form:
    return form.with_column(scrolled(column(*items, STRETCH, margin=10)))


def _attribute(form: Form, attribute: Attribute, new: bool) -> QWidget:
    def total(preview: CharacterPreview) -> str:
        return f"{attribute} {signed(preview.character.attributes.get(attribute, 0))}"

    cell = column(form.live_label(Label("", TextStyle.STRONG, "accent"), total), gap=2)
    points = Number(0, 9)
    if new:
        points.setAccessibleName(f"{attribute} points")
        cell.addWidget(form.bind(points, "choices", "points", attribute))
    else:
        points.deleteLater()
    framing = framed(cell)
    framing.setFixedWidth(points.width() * 5 // 4)
    return framing


def _feat(form: Form, feat: Feat) -> QWidget:
    def tick(on: bool) -> None:
        choices = form.value.choices
        feats = tuple(each for each in choices.feats if each is not feat) + (feat,) * on
        form.change(choices=replace(choices, feats=feats))

    def show(box: Checkbox, preview: CharacterPreview) -> None:
        total = figures.feat(preview.draft, preview.character, feat)
        box.setText(f"{feat} {signed(total.value)}")
        box.setToolTip(tooltip(total.explain()))
        box.display(feat in preview.choices.feats)

    box = Checkbox(feat.label)
    box.setAccessibleName(feat.label)
    box.edited.connect(tick)
    return framed(column(form.watch(box, show), hint(_USES[feat]), gap=2))


def _stated_health(form: Form) -> QWidget:
    gained = form.field("Health gained", Number(0, 999), "choices", "health")
    why = hint("Its Health was typed in, so no formula raises it.")
    line = framed(row(gained, (why, 1)))
    return form.when(line, lambda preview: Stat.HEALTH in preview.character.stated)
