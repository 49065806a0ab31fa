"""The Tonight pane: the evening's plan, with what it links to a click away."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from narrator_desk.campaign import evenings_and_quests, fights
from narrator_desk.model.document_filter import DocumentFilter, starred_name
from narrator_desk.model.documents import Document, by_name
from narrator_desk.model.encounters import Encounter, Stage
from narrator_desk.model.journal import SessionPlan, evenings_of
from narrator_desk.model.journal_links import linked
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.random_table_actions import draw
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons, link_to
from narrator_desk.ui.features.journal import commands
from narrator_desk.ui.features.journal.editor_with_toolbar import PageText
from narrator_desk.ui.kit.buttons import Button, ButtonSpec, MenuButton
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import px


class TonightPane(Pane):
    shows = (Document,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.text, self.chips = PageText(desk), LinkButtons()
        self.evening = Button("", self._toggle_evening)
        plans = MenuButton("⋯", self._menu_items, hint="Show it, or choose another plan")
        person = Button("Improvise", partial(desk.run, "improvise"), hint="Improvise a person (I)")
        top = row((self.evening, 1), person, plans, gap=4)
        self._links = scrolled(column(self.chips, STRETCH))
        self.empty = EmptyState(
            "The plan for tonight’s game appears here.",
            Button("New session plan", partial(commands.new_plan, desk)),
        )
        self.setLayout(column(top, (self.text, 3), (self.empty, 3), (self._links, 1), margin=6))

    def refresh(self) -> None:
        now = evenings_of(self.desk.documents)
        plan = self.desk.documents.find(now.plan, SessionPlan)
        self.empty.show_if(not plan, self.text)
        self.captioned.emit(plan.name if plan else "")
        verb, number = ("End", now.evenings) if now.playing else ("Start", now.evenings + 1)
        self.evening.set_text(f"{verb} evening {number}")
        targets = map(self.text.lookup, linked(plan.text) if plan else ())
        self.chips.display([self._link_button(each) for each in targets if each])
        self._fit()
        if plan:
            self.text.show_page(plan)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def follow_narrator(self) -> None:
        pass

    def _fit(self) -> None:
        """The plan has whatever room its buttons do not need."""
        needed = self.chips.heightForWidth(self.width() - px(12))
        self._links.setMaximumHeight(0 if self.chips.isHidden() else needed + px(8))

    def _link_button(self, document: Document) -> ButtonSpec:
        """A chip plays what can be played. The link in the text opens it."""
        if isinstance(document, Encounter) and document.stage is not Stage.ENDED:
            start = partial(fights.start, encounter=document.id)
            offer = partial(self.desk.offer, f"Start {document.name}", start)
            return f"▶ {document.name}", "Start or resume this fight", offer
        if isinstance(document, Table):
            return f"⚄ {document.name}", "Draw on this table", partial(draw, self.desk, document)
        return link_to(self.desk, document)

    def _toggle_evening(self) -> None:
        playing = evenings_of(self.desk.documents).playing
        (commands.end_evening if playing else commands.start_evening)(self.desk)

    def _menu_items(self) -> list[MenuItem]:
        desk = self.desk
        plans = DocumentFilter(by_name(desk.documents.all(SessionPlan))).matching()
        items = [*self.text.show_menu_items(), None] if self.text.isVisible() else []
        for plan in plans:
            edit = partial(evenings_and_quests.choose_plan, plan=plan.id)
            items.append((starred_name(plan), partial(desk.do, "Choose tonight’s plan", edit)))
        return [*items, None, ("New session plan", partial(commands.new_plan, desk))]
