"""The form of whichever document is open, with a live card beside a creature's."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QStackedWidget

from narrator_desk.campaign import document_edits
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import scratch
from narrator_desk.model.effects import Condition
from narrator_desk.model.journal import Page
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import forms_of
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.alias_field import AliasField
from narrator_desk.ui.core.widgets.creature_stat_tiles import FigureTiles
from narrator_desk.ui.core.widgets.face_picker import FaceButton
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons, link_to
from narrator_desk.ui.core.widgets.rule_form.condition_form import condition_form
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.kit.tab_order import focus_first
from narrator_desk.ui.kit.text_card import CardSection, TextCard
from narrator_desk.ui.kit.theme import TextStyle, px


def _is_character(document: Document | None) -> bool:
    return isinstance(document, Creature) and document.role is Role.CHARACTER


class SheetPane(Pane):
    shows = (Document,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._forms: dict[type[Document], tuple[Form, QScrollArea]] = {}
        self._shown: Document | None = None
        self._pages = QStackedWidget()
        self.portrait, self.facts, self.card = FaceButton(desk), FigureTiles(desk), TextCard()
        self.name, self.summary = Label("", TextStyle.TITLE, wrap=True), hint()
        head = row(self.portrait, (column(self.name, self.summary, gap=0), 1))
        self._side = scrolled(column(head, self.facts, self.card, STRETCH, margin=10))
        self._side.setFixedWidth(px(298))
        self.delete = Button("Delete", self._delete, "flat")
        self.backlinks = LinkButtons("In the journal")
        duplicate = Button("Duplicate", self._duplicate, "flat")
        self._alias = AliasField(desk)
        tools = row(self._alias, (self.backlinks, 9), STRETCH, duplicate, self.delete, margin=8)
        self.to_choose = Label(ink="accent", wrap=True)
        self.to_choose.setContentsMargins(px(10), px(6), px(10), px(2))
        pages = row((self._pages, 1), self._side, gap=0)
        self._body = framed(column(self.to_choose, (pages, 1), tools, gap=0))
        self.empty = EmptyState(
            "Pick a statblock in the Bestiary, or double-click a character in the Party.",
            Button("New statblock", partial(document_actions.statblock, desk)),
            Button("New character", partial(document_actions.character, desk)),
        )
        self.setLayout(column(self._body, self.empty))
        desk.selected.connect(self._follow_selection)

    @property
    def form(self) -> Form:
        assert self.desk.opened
        return self._page(type(self.desk.opened))[0]

    def refresh(self) -> None:
        desk, document = self.desk, self.desk.opened
        self.empty.show_if(not document, self._body)
        if not document:
            self.captioned.emit("")
            return
        form, page = self._page(type(document))
        if not self._shown or self._shown.id != document.id:
            page.verticalScrollBar().setValue(0)
        self._shown = document
        self._pages.setCurrentWidget(page)
        form.display(document)
        self._show_alias(document)
        stored = bool(desk.documents.lookup(document.id))
        self.delete.setEnabled(stored)
        self.captioned.emit("" if stored else "Comes with the desk. Editing makes it yours.")
        pages = document_edits.referrers(desk.documents, document.id, Page)
        self.backlinks.display([link_to(desk, each) for each in pages])
        self._fit()
        left = ""
        if isinstance(document, Creature):
            self._show_card(document)
            if document.role is Role.CHARACTER:
                left = desk.system.still_to_choose(desk.documents, document)
        self.to_choose.set_or_hide(left)

    def open(self, document: Document) -> None:
        self.desk.opened = document
        self.desk.context_changed.emit()

    def follow_narrator(self) -> None:
        if self.desk.opened is not self._shown:
            self.refresh()

    def begin_naming(self) -> None:
        focus_first(self.form)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _follow_selection(self) -> None:
        """To a character who is clicked. Out of sight, it leaves only another character."""
        desk, shown = self.desk, self.desk.opened
        clicked = [desk.documents.find(id, Creature) for id in desk.selection]
        follows = not self.visibleRegion().isEmpty() or _is_character(shown)
        if follows and len(clicked) == 1 and _is_character(clicked[0]):
            desk.opened = desk.latest = clicked[0]

    def _fit(self) -> None:
        self._side.setVisible(isinstance(self.desk.opened, Creature) and self.width() >= px(690))

    def _page(self, kind: type[Document]) -> tuple[Form, QScrollArea]:
        if kind not in self._forms:
            make = condition_form if kind is Condition else forms_of(self.desk.system).sheets[kind]
            form = autosave(self.desk, make(self.desk))
            self._forms[kind] = form, scrolled(column(form, margin=10))
            self._pages.addWidget(self._forms[kind][1])
        return self._forms[kind]

    def _show_alias(self, document: Document) -> None:
        """A character has the field only once it has been given an alias from the menu."""
        wanted = False
        if isinstance(document, Creature):
            self._alias.display(document)
            wanted = document.role is not Role.CHARACTER or bool(document.alias)
        self._alias.setVisible(wanted)

    def _show_card(self, creature: Creature) -> None:
        desk = self.desk
        documents = scratch(desk.documents)
        documents.put(creature)
        self.portrait.display(creature)
        self.name.setText(creature.name)
        self.summary.setText(desk.system.creatures.summary(creature))
        self.facts.display(desk.system.creatures.key_figures(documents, creature.id))
        notes = CardSection("Notes", [("", creature.notes)] if creature.notes else [])
        self.card.display([*forms_of(desk.system).card(documents, creature), notes])

    def _duplicate(self) -> None:
        if self.desk.opened:
            document_actions.duplicate(self.desk, self.desk.opened, naming=True)

    def _delete(self) -> None:
        if self.desk.opened:
            document_actions.delete(self.desk, self.desk.opened)
