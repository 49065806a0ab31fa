"""The Journal pane: every page on the left, and the open one on the right."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.session import Change
from narrator_desk.model.documents import Document, Id, by_name
from narrator_desk.model.journal import Note, Page, Person, Place, Quest, SessionPlan, evenings_of
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons, link_to
from narrator_desk.ui.features.journal import commands
from narrator_desk.ui.features.journal.editor_with_toolbar import FormatBar, PageText, ShowButton
from narrator_desk.ui.features.journal.page_header_forms import FORMS, FilingForm
from narrator_desk.ui.features.journal.page_list import PageList
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Choice, Text
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.layout import column, framed, row, scrolled, show_only
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.tab_order import fix_tab_order, focus_first
from narrator_desk.ui.kit.theme import TextStyle, px

_KINDS: dict[str, type[Page]] = {
    "Everything": Page,
    "Notes": Note,
    "Session plans": SessionPlan,
    "Quests": Quest,
    "Places": Place,
    "People": Person,
}
_SIDE_BY_SIDE = 500
"""The least width for both the list and a page. Below it they take turns."""
_MANY_SIGHTS, _LONG_TEXT = 4, 1500


class JournalPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._open: Id | None = None
        self._filing: Id | None = None
        """The page whose folder is on show, though it may have none."""
        self._forms: dict[type[Page], Form] = {}
        self._stale = True
        """Whether more has changed than typing changes, which is the text of the open page."""
        self._browsing = self._picking = False
        """Whether the list has the turn in a narrow pane, and whether it is opening a page."""
        self.kind = Choice(_KINDS, "Kind of page")
        self.kind.display(Page)
        self.kind.edited.connect(self._list)
        self.pages = PageList(desk)
        self.pages.picked.connect(self._pick)
        self.pages.taken.connect(self._stop_browsing)
        self.pages.list.itemClicked.connect(self._stop_browsing)
        self.pages.wanted.connect(partial(self._browse, True))
        self.pages.counted.connect(self.captioned)
        new = MenuButton("New ▾", partial(commands.new_page_items, desk), "primary")
        self._sidebar = framed(column(row((self.kind, 1), new), (self.pages, 1), margin=8))
        self.title = autosave(desk, Form())
        name = self.title.bind(Text("Name"), "name")
        name.setFont(theme.font(TextStyle.TITLE))
        more = MenuButton("⋯", self._menu_items, hint="More for this page")
        self._back = Button("‹ Pages", partial(self._browse, True), hint="List the pages")
        self.text, self.backlinks = PageText(desk), LinkButtons("Linked from")
        self._fields_shown = self._fields_wanted = True
        self._fields = Button("", self._toggle_fields)
        show = ShowButton(self.text)
        self.title.with_layout(row(self._back, (name, 1), self._fields, show, more))
        name.returnPressed.connect(self.text.begin_writing)
        self.text.setMinimumHeight(px(160))
        self._details = column()
        self.filing = autosave(desk, FilingForm(desk))
        parts = (
            self.title,
            self.filing,
            self._details,
            FormatBar(self.text),
            (self.text, 1),
            self.backlinks,
        )
        self._page = scrolled(column(*parts, margin=8))
        self.empty = EmptyState(
            "Notes, quests, places and people, linked to each other and to everything else.",
            *(Button(title, make) for title, make in commands.new_page_items(desk)),
        )
        self.setLayout(row((self._sidebar, 1), (self._page, 1), (self.empty, 1), gap=0))

    def concerns(self, change: Change) -> bool:
        typed = self._open in change.after and self.text.saving
        self._stale = self._stale or not typed
        return bool(change.after)

    def refresh(self) -> None:
        self._open = self._open or evenings_of(self.desk.documents).plan
        page = self.desk.documents.find(self._open, Page)
        stale, self._stale = self._stale, False
        self._arrange()
        if stale:
            self._list()
        if page:
            self.title.display(page)
            self.text.show_page(page)
            self._show_details(page)
        if page and stale:
            sources = document_edits.referrers(self.desk.documents, page.id)
            self.backlinks.display([link_to(self.desk, each) for each in sources])

    def follow_narrator(self) -> None:
        pass

    def open(self, document: Document) -> None:
        if document.id != self._open:
            self._fields_shown = self._fields_wanted and not _would_hide_its_text(document)
        self._open, self._stale, self._browsing = document.id, True, self._picking
        if not isinstance(document, self.kind.value()):
            self.kind.display(Page)
        self.refresh()
        fix_tab_order(self)

    def begin_naming(self) -> None:
        focus_first(self.title)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        documents, narrow = self.desk.documents, self.width() < px(_SIDE_BY_SIDE)
        page = documents.find(self._open, Page)
        alone = narrow and (self._browsing or not page) and bool(documents.all(Page))
        self._sidebar.setVisible(alone or not narrow)
        self._sidebar.setMaximumWidth(self.width() if alone else max(self.width() // 4, px(210)))
        self._page.setVisible(bool(page) and not alone)
        self.empty.setVisible(not page and not alone)
        self._back.setVisible(narrow)

    def _browse(self, browsing: bool) -> None:
        hidden, self._browsing = self._page.isHidden(), browsing
        self._arrange()
        if hidden != self._page.isHidden():
            (self.pages if browsing else self._back).setFocus()

    def _stop_browsing(self) -> None:
        if self.pages.current():
            self._browse(False)

    def _pick(self, page: Page) -> None:
        """An arrow key opens each page that it passes, and must not take the list away."""
        self._picking = self._page.isHidden()
        self.desk.open(page)
        self._picking = False

    def _list(self) -> None:
        self.pages.display(by_name(self.desk.documents.all(self.kind.value())))
        self.pages.set_current(self._open)

    def _toggle_fields(self) -> None:
        self._fields_shown = self._fields_wanted = not self._fields_shown
        self.refresh()

    def _show_details(self, page: Page) -> None:
        kind = type(page)
        if kind in FORMS and kind not in self._forms:
            self._forms[kind] = autosave(self.desk, FORMS[kind](self.desk))
            self._details.addWidget(self._forms[kind])
        filed = bool(page.folder or page.properties or page.id == self._filing)
        self._filing = page.id if filed else None
        self.filing.display(page)
        self.filing.setVisible(filed and self._fields_shown)
        self._fields.setVisible(kind in FORMS or filed)
        self._fields.set_text("Hide fields" if self._fields_shown else "Show fields")
        wanted = kind if self._fields_shown else None
        show_only(self._details, {form: each is wanted for each, form in self._forms.items()})
        if kind in self._forms:
            self._forms[kind].display(page)

    def _menu_items(self) -> list[MenuItem]:
        page = self.desk.documents.get(self.title.value.id, Page)
        return [("Move to a folder…", self._begin_filing), *self.pages.menu_items(page)]

    def _begin_filing(self) -> None:
        self._filing, self._fields_shown = self._open, True
        self.refresh()
        focus_first(self.filing)


def _would_hide_its_text(page: Document) -> bool:
    """Whether its fields would fill the pane, when there is much to read below them."""
    return (
        isinstance(page, Place) and len(page.sights) >= _MANY_SIGHTS and len(page.text) > _LONG_TEXT
    )
