"""The parts that a character's sheet and an NPC's statblock have in common."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.campaign.belongings import completed
from narrator_desk.model.belongings import Item
from narrator_desk.model.documents import D, Document, distinct_names
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.name_search import name_key
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight import catalogue_hooks
from narrator_desk.rules.mythlight.abilities import ability_text, choices
from narrator_desk.rules.mythlight.catalogue_entries import (
    DamagePart,
    Gear,
    Power,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.catalogue_shipped import is_revised
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Choosing
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.system import AbilityText
from narrator_desk.ui.core.available_documents import entries
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.item_cells import catalogue_names, read_weight
from narrator_desk.ui.features.mythlight import catalogue_forms
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice, MultiChoice, Number, ParsedText, Text
from narrator_desk.ui.kit.form import Form, ListEditor, section
from narrator_desk.ui.kit.labels import Label, Warnings, caption, elided_caption
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.theme import px, restyle
from narrator_desk.ui.kit.unsent_text import set_scope


def defences(desk: Desk, form: Form) -> QLayout:
    types = partial(desk.system.all_damage_types, desk.documents)

    def types_and_conditions() -> dict[str, str]:
        """The narrator's own conditions go by their names, as their own types do."""
        conditions = desk.system.conditions
        harmful = (each for each in conditions.all(desk.documents) if not each.helpful)
        keys = {c.name: c.id if c.id in conditions.built_in else c.name for c in harmful}
        return types() | {name: key for name, key in keys.items() if name not in types()}

    return row(
        (form.field("Weak to", MultiChoice(types), "weaknesses"), 1),
        (form.field("Resists", MultiChoice(types), "resistances"), 1),
        (form.field("Immune to", MultiChoice(types_and_conditions), "immunities"), 1),
    )


def weapons(desk: Desk, form: Form, trained: bool) -> QLayout:
    noun = "weapon" if trained else "attack"
    new = partial(Weapon, name=noun.title(), damage=(DamagePart("2", "Slash"),))
    rows = ListEditor(noun, partial(catalogue_forms.weapon_form, desk, trained), new)
    return section(f"{noun.title()}s", _with_catalogue(desk, form, rows, "weapons", Weapon))


def spells(desk: Desk, form: Form, corner: QWidget) -> QLayout:
    rows = _collapsed(desk, form, catalogue_forms.spell_form, Spell(name="Spell"))
    return section("Spells", _with_catalogue(desk, form, rows, "spells", Spell), corner=corner)


def traits(desk: Desk, form: Form, corner: QWidget) -> QLayout:
    rows = _collapsed(desk, form, catalogue_forms.trait_form, Trait(name="Trait"))
    return section("Traits", _with_catalogue(desk, form, rows, "traits", Trait), corner=corner)


def gear(desk: Desk, form: Form, title: str, blank: Gear, corner: QWidget | None = None) -> QLayout:
    """Modifications are offered to vehicles, and everything else to creatures."""

    def fits(entry: Gear) -> bool:
        return (entry.sort is GearType.MODIFICATION) == (blank.sort is GearType.MODIFICATION)

    rows = _collapsed(desk, form, catalogue_forms.gear_form, blank)
    return section(title, _with_catalogue(desk, form, rows, "gear", Gear, fits), corner=corner)


def inventory(desk: Desk, form: Form) -> ListEditor:
    def complete(line: Form) -> None:
        item = completed(desk.documents, line.value)
        line.change(worth=item.worth, weight=item.weight)

    def item() -> Form:
        line = Form()
        count = line.bind(Number(1, 9999, 58), "quantity", name="How many")
        weight = ParsedText(read_weight, lambda each: f"{each:g}" if each else "", "Weight")
        weight.setFixedWidth(px(64))
        name, note = line.bind(Text("Item"), "name"), line.bind(Text("Note"), "text")
        name.textEdited.connect(lambda _text: name.suggest(catalogue_names(desk)))
        name.suggest(["…"])
        name.on_chosen(partial(complete, line))
        return line.with_row(count, name, note, line.bind(weight, "weight"))

    return form.bind(ListEditor("item", item, partial(Item, ""), boxed=False), "inventory")


def budget(form: Form, noun: str, compute: Callable[..., Budget]) -> Label:
    def show(label: Label, creature: Combatant) -> None:
        points = compute(creature)
        over = points.used - points.allowed
        label.setText(f"{points.used} of {points.allowed} {noun}" + (f", {over} over" * (over > 0)))
        restyle(label, "ink", "bad" if over > 0 else "dim")

    return form.watch(caption(), show)


def faults(form: Form, compute: Callable[..., Sequence[str]]) -> Label:
    """What is against the rules, which is said and never blocked."""
    return form.watch(Warnings(), lambda warnings, value: warnings.display(compute(value)))


def _with_catalogue(
    desk: Desk,
    form: Form,
    rows: ListEditor,
    field: str,
    kind: type[D],
    fits: Callable[[D], bool] = lambda entry: True,
) -> QLayout:
    """Its rows, over a field in which to name one more from the catalogue."""
    search = Text("Or type a name from the catalogue")
    search.setAccessibleName(f"Add {field} from the catalogue")
    set_scope(search, f"add_to_{field}")

    def listed() -> dict[str, Document]:
        fitting = [e for e in entries(desk, form.value) if isinstance(e, kind) and fits(e)]
        return dict(zip(distinct_names(fitting), fitting, strict=True))

    def add() -> None:
        name, known = search.text().strip(), listed()
        alike = (entry for label, entry in known.items() if name_key(label) == name_key(name))
        entry = known.get(name) or next(alike, None)
        if name and not entry:
            desk.say(f"The catalogue has no “{name}”. Pick one of the names that it offers.")
        elif entry:
            search.clear()
            desk.do(f"Give {entry.name} to {form.value.name}", partial(_give, form.value, entry))

    search.textEdited.connect(lambda _text: search.suggest(listed()))
    search.suggest(["…"])
    search.on_chosen(add)
    return column(form.bind(rows, field), search, gap=2)


def _give(creature: Combatant, entry: Document, draft: Draft) -> None:
    # A statblock that came with the desk joins the campaign when it is first changed.
    draft.put(creature)
    catalogue_hooks.give(draft, creature.id, entry)


class _CollapsibleForm(QWidget):
    """A line that opens into its form, which is made only then. A new one begins open."""

    edited = Signal(object)

    def __init__(
        self,
        make: Callable[[], Form],
        blank: Power,
        describe: Callable[[Power], AbilityText],
        options: Callable[[Choosing], Mapping[str, str]],
        chosen: Callable[[Power], str],
    ) -> None:
        super().__init__()
        self._describe, self._options, self._chosen = describe, options, chosen
        self._make, self._blank, self._power = make, blank, blank
        self._form: Form | None = None
        self._open = False
        self._title = Button("", self._toggle, "flat")
        self._about, self._does = elided_caption(), elided_caption()
        self._choice = Choice()
        self._choice.setPlaceholderText("Choose…")
        self._choice.setFixedWidth(px(124))
        self._choice.edited.connect(self._choose)
        does = row((self._does, 1))
        does.setContentsMargins(px(20), 0, 0, 0)
        self.setLayout(column(row(self._title, (self._about, 1), self._choice), does, gap=0))

    def display(self, power: Power) -> None:
        self._power, self._open = power, self._open or power is self._blank
        text = self._describe(power)
        self._title.set_text(f"{'▾' if self._open else '▸'} {power.name[:40]}", str(text))
        points = pluralised(power.cost, "point") if isinstance(power, Trait) else ""
        remark = "changed by the author" if is_revised(power) else ""
        terms = " · ".join(filter(None, (points, text.terms, remark)))
        self._about.setText(terms)
        self._does.set_or_hide("" if self._open else " ".join(text.description.split()))
        self._show_choice(power)
        if self._open and not self._form:
            self._form = self._make()
            self._form.edited.connect(self.edited)
            self.layout().addWidget(self._form)
        if self._form:
            self._form.setVisible(self._open)
            self._form.display(power)

    def _show_choice(self, power: Power) -> None:
        kind = power.chooses if isinstance(power, Trait) else None
        self._choice.setVisible(kind is not None)
        if kind:
            self._choice.options = named = self._options(kind)
            self._choice.setAccessibleName(f"{kind.label} for {power.name}")
            self._choice.display(key if (key := self._chosen(power)) in named.values() else None)

    def _choose(self, key: str) -> None:
        if isinstance(self._power, Trait):
            self.edited.emit(replace(self._power, chosen=key))

    def _toggle(self) -> None:
        self._open = not self._open
        self.display(replace(self._power))


def _collapsed(desk: Desk, sheet: Form, make: Callable[[Desk], Form], blank: Power) -> ListEditor:
    def about(power: Power) -> AbilityText:
        documents = scratch(desk.documents)
        return ability_text.about(documents, documents.put(sheet.value), power)

    def options(kind: Choosing) -> Mapping[str, str]:
        return choices.options(desk.documents, sheet.value, kind)

    def chosen(power: Power) -> str:
        return choices.chosen(sheet.value, power)

    editor = partial(_CollapsibleForm, partial(make, desk), blank, about, options, chosen)
    return ListEditor(blank.name.lower(), editor, lambda: blank, boxed=False)
