"""One project: its state, its terms, and its checklist."""

from PySide6.QtWidgets import QLayout

from narrator_desk.campaign.belongings import read_item
from narrator_desk.campaign.downtime import project_requirements, projects
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Id, distinct_names
from narrator_desk.model.money import read_coins
from narrator_desk.model.projects import Project, Requirement
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.features.downtime.commands import project_menu
from narrator_desk.ui.kit.buttons import ButtonPool
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Checkbox, Choice, MultilineText, Number, ParsedText, Text
from narrator_desk.ui.kit.form import Form, ListEditor, section
from narrator_desk.ui.kit.labels import Warnings, caption, hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, framed, row, scrolled
from narrator_desk.ui.kit.tab_order import fix_tab_order

_UNBROKEN = "An interruption, or a day short of its hours, starts it again"


class ProjectPane(Pane):
    shows = (Project, Creature)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._id: Id | None = None
        self.state, self.unmet = hint(), Warnings()
        self.steps = ButtonPool(Flow(gap=4), "pill")
        self.form = form = autosave(desk, Form())
        self._terms = framed(self._terms_of(form))
        name = form.bind(Text("Name"), "name")
        secret = form.bind(Checkbox("Secret", "Left out of the players’ summary"), "secret")
        notes = form.bind(MultilineText("Notes", lines=2), "notes")
        parts = name, self.state, self.unmet, self.steps.layout, self._terms, secret, notes
        form.with_column(*parts)
        self._content = scrolled(column(form, STRETCH, margin=8))
        self._empty = EmptyState("Pick a project on the timeline to see and change its terms.")
        self.setLayout(column(self._content, self._empty))

    def open(self, document: Document) -> None:
        self._id = document.id
        self.refresh()
        fix_tab_order(self)

    def refresh(self) -> None:
        documents = self.desk.documents
        project = documents.find(self._id, Project)
        owner = documents.find(project.owner, Creature) if project else None
        self._empty.show_if(not owner, self._content)
        if not (project and owner):
            return
        self.form.display(project)
        self._terms.setVisible(not project.is_finished)
        state = "Finished" if project.is_finished else project.progress_text()
        self.state.setText(f"{owner.name} · {project.type_label} · {state}")
        unmet = [] if project.is_finished else project_requirements.unmet_needs(documents, project)
        self.unmet.display(unmet)
        self.steps.display((label, "", run) for label, run in project_menu(self.desk, project))

    def _terms_of(self, form: Form) -> QLayout:
        unit = form.live_label(caption(), lambda project: f"{project.pace.title()}s needed")
        length = form.bind(Number(1, 9999), "length", name="Length")
        daily = form.field("Hours a day", Number(1, 24), "daily")
        stages = form.field("Times over", Number(1, 99), "stages")
        unbroken = form.bind(Checkbox("Unbroken", _UNBROKEN), "unbroken")
        needs = ListEditor("need", _need_form, lambda: Requirement(""), boxed=False)
        waived = form.bind(Checkbox("Go ahead anyway", "Whatever is unmet"), "waived")
        costs = form.field("Costs", ParsedText(read_coins, _price, "2 gold"), "cost")
        return column(
            row(column(unit, length, STRETCH, gap=2), daily, stages, STRETCH, gap=12),
            form.field("Starts", Choice(self._earlier), "after"),
            Flow(unbroken, form.bind(Checkbox("Ends with a check"), "checked"), gap=10),
            section("Needs", form.bind(needs, "needs"), corner=waived),
            row(costs, form.field("Also makes", ParsedText(_item, _name, "An item"), "makes")),
        )

    def _earlier(self) -> dict[str, object]:
        names = distinct_names(projects.queue_choices(self.desk.documents, self.form.value))
        return {"At once": None, **{f"After {name}": id for name, id in names.items()}}


def _need_form() -> Form:
    form = Form()
    why = "Tick it once it is to hand. One in the pack counts by itself"
    met = form.bind(Checkbox("", why), "met", name="To hand")
    used = form.bind(Checkbox("Used up", "Taken from the pack at the end"), "used_up")
    count = form.bind(Number(1, 999, width=48), "count", name="How many it needs")
    return form.with_row(met, count, (form.bind(Text("What it needs"), "name"), 1), used, gap=4)


def _price(coins: Coins) -> str:
    return "" if coins == Coins() else str(coins)


def _item(text: str) -> Item | None:
    return read_item(text) if text.strip() else None


def _name(item: Item | None) -> str:
    return str(item or "")
