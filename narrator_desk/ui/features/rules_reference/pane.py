"""The rules of the campaign's game, at hand."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextOption
from PySide6.QtWidgets import QTextBrowser

from narrator_desk.campaign.text_search import DocumentSearch
from narrator_desk.model.document_filter import DocumentFilter
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.effects import Condition
from narrator_desk.model.journal_links import addressed
from narrator_desk.model.markdown import escaped
from narrator_desk.model.rule_articles import Article
from narrator_desk.rules import reference
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.drawing.markdown import MarkdownDocument
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.layout import column, row, show_only
from narrator_desk.ui.kit.theme import px


class RulesPane(Pane):
    """Shows the contents, narrowed by what is typed, or else one article."""

    shows = (Condition,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._history: list[Id] = []
        """The articles that the narrator has gone through since the contents."""
        self._passages = DocumentSearch[Article]()
        self.search = Text(f"Look up a {desk.system.name} rule")
        self.search.textChanged.connect(self._go_to_contents)
        self.search.returnPressed.connect(self._open_first)
        self.back = Button("‹ Back", self._go_back)
        self.contents: ItemList[Article] = ItemList("Rules", inline=True)
        self.contents.clicked.connect(self._open_current)
        self.contents.taken.connect(self.open)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Rule")
        self.text.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.text.setOpenLinks(False)
        self.text.anchorClicked.connect(self._follow)
        self._article = MarkdownDocument(parent=self.text)
        self._article.setDocumentMargin(px(8))
        self.text.setDocument(self._article)
        top = row(self.back, (self.search, 1))
        self.setLayout(column(top, (self.contents, 1), (self.text, 1), margin=8))

    def refresh(self) -> None:
        every = reference.all_articles(self.desk.documents)
        shown = next((each for each in every if [each.id] == self._history[-1:]), None)
        wanted = {self.back: bool(shown), self.text: bool(shown), self.contents: not shown}
        show_only(self.layout(), wanted)
        if shown:
            markdown = f"## {escaped(shown.name)}\n\n{shown.text}"
            self._article.setDefaultFont(self.text.font())
            self._article.set_markdown(markdown, self.desk.documents.lookup)
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
        else:
            found = self._matching(every)
            self.contents.display([(each.name, each.chapter, each) for each in found])

    def follow_narrator(self) -> None:
        pass

    def open(self, document: Document) -> None:
        self._visit(document.id)

    def _matching(self, every: list[Article]) -> list[Article]:
        text = self.search.text()
        inside = (article for article, _ in self._passages.find(every, text))
        named = DocumentFilter(every).matching(text)
        return list({each.id: each for each in (*named, *inside)}.values())

    def _visit(self, id: Id) -> None:
        if [id] != self._history[-1:]:
            self._history.append(id)
        self.refresh()

    def _follow(self, url: QUrl) -> None:
        if id := addressed(url.toString()):
            self._visit(id)

    def _go_back(self) -> None:
        del self._history[-1:]
        self.refresh()

    def _go_to_contents(self) -> None:
        self._history.clear()
        self.refresh()

    def _open_first(self) -> None:
        self.contents.setCurrentRow(0)
        self._open_current()

    def _open_current(self) -> None:
        if article := self.contents.current():
            self.open(article)
