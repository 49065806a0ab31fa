"""What each kind of page has above its text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import evenings_and_quests
from narrator_desk.model.creatures import Creature, Role, unretired
from narrator_desk.model.documents import Document, Id, by_name
from narrator_desk.model.journal import (
    Page,
    Person,
    Place,
    PointOfInterest,
    Quest,
    QuestState,
    SessionPlan,
    evenings_of,
    tidy_folder,
)
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.alias_field import AliasField
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons, link_to
from narrator_desk.ui.features.journal.fields import Link, Links, Reputations, word_list
from narrator_desk.ui.kit.fields import Checkbox, Choice, MultilineText, ParsedText, Segments, Text
from narrator_desk.ui.kit.form import Form, ListEditor
from narrator_desk.ui.kit.labels import ElidedLabel, Label, caption, elided_caption
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.theme import TextStyle, px

_MOST_LINES = 3


class FilingForm(Form):
    """The folder of any page, and the front matter of one that came from a note."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.folder = self.bind(ParsedText(tidy_folder, str, "Such as People/Villains"), "folder")
        self.folder.setAccessibleName("Folder")
        self.folder.textEdited.connect(self._suggest)
        self.properties = self.bind(MultilineText("Properties"), "properties")
        self._front_matter = framed(row(caption("Properties"), (self.properties, 1)))
        self._with_properties: Id | None = None
        self.watch(self._front_matter, self._fit)
        tags = self.watch(elided_caption(), _show_tags)
        top = row(caption("Folder"), (self.folder, 1), (tags, 1))
        self.with_column(top, self._front_matter, gap=4)

    def _suggest(self) -> None:
        others = (each for each in self._desk.documents.all(Page) if each.id != self.value.id)
        self.folder.suggest(sorted({each.folder for each in others} - {""}))

    def _fit(self, part: QWidget, page: Page) -> None:
        """It stays while its last letter is deleted."""
        self._with_properties = page.id if page.properties else self._with_properties
        part.setVisible(self._with_properties == page.id)
        lines = min(page.properties.count("\n") + 1, _MOST_LINES)
        self.properties.setFixedHeight(lines * self.fontMetrics().lineSpacing() + px(20))


def _show_tags(label: ElidedLabel, page: Page) -> None:
    label.setText(" ".join(f"#{tag}" for tag in page.filing.tags))


def _plan(desk: Desk) -> Form:
    form, tonight = Form(), Checkbox("Tonight’s plan", "Keep it at hand in the Run workspace")

    def choose(on: bool) -> None:
        plan = form.value.id if on else None
        desk.do("Choose tonight’s plan", partial(evenings_and_quests.choose_plan, plan=plan))

    tonight.edited.connect(choose)
    form.watch(tonight, lambda box, plan: box.display(evenings_of(desk.documents).plan == plan.id))
    return form.with_layout(row(tonight, STRETCH))


def _quest(desk: Desk) -> Form:
    form, state = Form(), Choice(QuestState, "State")

    def move_on(to: str) -> None:
        edit = partial(evenings_and_quests.set_quest_state, id=form.value.id, state=QuestState(to))
        desk.do(f"Edit {form.value.name}", edit)

    def show_sources(chips: LinkButtons, quest: Quest) -> None:
        sources = (each for each in desk.documents.all(Quest) if quest.id in each.leads_to)
        chips.display([link_to(desk, each) for each in by_name(sources)])

    def follows(other: Document) -> bool:
        return isinstance(other, Quest) and other.id != form.value.id

    state.edited.connect(move_on)
    form.watch(state, lambda choice, quest: choice.display(quest.state))
    kind = form.bind(Segments({"Main quest": True, "Side quest": False}), "main")
    leads = form.field("Leads to", Links(desk, "Add a quest", follows), "leads_to")
    sources = form.watch(LinkButtons("Follows from"), show_sources)
    return form.with_column(row(kind, state, STRETCH), leads, sources)


def _place(desk: Desk) -> Form:
    form = Form()

    def warn(label: Label, place: Place) -> None:
        players = len(unretired(desk.documents))
        lacking = place.lacking(players)
        label.setText(f"⚠ {lacking} more, to have one for each player" if lacking else "")

    warning = form.watch(Label("", TextStyle.SMALL, "bad"), warn)
    point = partial(_point_of_interest, desk)
    sights = form.bind(ListEditor("point of interest", point, PointOfInterest, False), "sights")
    maps = Links(desk, "Add a map", lambda each: isinstance(each, BattleMap))
    languages = form.field("Languages", word_list("Common, Dwarven"), "languages")
    return form.with_column(
        row((languages, 1), (form.field("Maps", maps, "maps"), 1)),
        column(row(caption("Points of interest"), warning, STRETCH), sights, gap=2),
    )


def _point_of_interest(desk: Desk) -> Form:
    form = Form()
    name, about = form.bind(Text("Point of interest"), "name"), Text("What is there")
    link = form.bind(Link(desk, "Link", lambda _: True), "link")
    return form.with_column(row((name, 2), (link, 3), gap=4), form.bind(about, "about"), gap=2)


def _person(desk: Desk) -> Form:
    form = Form()

    def fights(other: Document) -> bool:
        return isinstance(other, Creature) and other.role is not Role.CHARACTER

    def words_for(label: str) -> QWidget:
        return form.field(label, Text(), label.lower())

    languages = form.field("Languages", word_list("Common, Elven"), "languages")
    statblock = form.field("Statblock", Link(desk, "Add a statblock", fights), "statblock")
    return form.with_column(
        row((words_for("Occupation"), 1), (languages, 1)),
        words_for("Quirk"),
        words_for("Goal"),
        row((form.field("Reputation", Reputations(desk), "reputation"), 2), (statblock, 1)),
        form.watch(AliasField(desk), AliasField.display),
    )


FORMS: dict[type[Page], Callable[[Desk], Form]] = {
    SessionPlan: _plan,
    Quest: _quest,
    Place: _place,
    Person: _person,
}
