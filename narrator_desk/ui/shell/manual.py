"""The manual: the pages of docs/, read without leaving the desk or going online."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from narrator_desk.model.markdown import parser
from narrator_desk.resource_paths import manual_folder
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import column, framed, row
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import px

_READ_FIRST = (
    "desk",
    "fights",
    "party",
    "npcs",
    "map",
    "props",
    "tokens",
    "player-screen",
    "importing",
)
_READ_LAST = "installing", "command-line", "architecture", "performance"


class Page(NamedTuple):
    name: str
    """As in a link, without its `.md`."""
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")


def bundled_pages() -> list[Page]:
    found = {path.stem: path.read_text(encoding="utf-8") for path in manual_folder().glob("*.md")}
    order = *_READ_FIRST, *sorted(found.keys() - {*_READ_FIRST, *_READ_LAST}), *_READ_LAST
    return [Page(name, found[name]) for name in order if name in found]


class Manual(QDialog):
    def __init__(self, parent: QWidget, pages: Sequence[Page], *buttons: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Narrator Desk manual")
        self._pages = {page.name: page for page in pages}
        self.search = Text("Search the manual")
        self.contents: ItemList[Page] = ItemList("Pages", inline=True)
        self.reader = QTextBrowser()
        self._note = hint()
        self.reader.setOpenLinks(False)
        self.reader.setSearchPaths([str(manual_folder())])
        self.reader.document().setDefaultStyleSheet(_style())
        self.reader.document().setDocumentMargin(px(20))
        side = framed(column(self.search, (self.contents, 1), self._note, *buttons))
        side.setFixedWidth(px(250))
        self.setLayout(row(side, (self.reader, 1), gap=8, margin=8))
        self.resize(QSize(px(1000), px(760)).boundedTo(self.screen().availableSize() * 0.9))
        self.search.edited.connect(self._narrow)
        self.contents.picked.connect(self._read)
        self.reader.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        self._narrow("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._find_next()
        else:
            super().keyPressEvent(event)

    def _narrow(self, words: str) -> None:
        """List the pages that have the words, those with the most first."""
        wanted = " ".join(words.casefold().split())
        texts = {page: " ".join(page.text.casefold().split()) for page in self._pages.values()}
        counts = {page: text.count(wanted) if wanted else 0 for page, text in texts.items()}
        found = [page for page in counts if counts[page] or not wanted]
        found.sort(key=lambda page: -counts[page])
        self.contents.display([(page.title, str(counts[page] or ""), page) for page in found])
        if found:
            self._read(found[0])
        else:
            self._note.set_or_hide("No page has those words.")

    def _read(self, page: Page) -> None:
        self.contents.setCurrentRow([listed for _, _, listed in self.contents.rows].index(page))
        self.reader.setHtml(_markup(page.text))
        self._note.set_or_hide("Enter finds the next." if self.search.text().strip() else "")
        self._find_next()

    def _find_next(self) -> None:
        words = " ".join(self.search.text().split())
        if words and not self.reader.find(words):
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(words)

    def _follow(self, link: QUrl) -> None:
        if page := self._pages.get(link.path().removesuffix(".md")) if link.isRelative() else None:
            self.search.clear()
            self._narrow("")
            self._read(page)
        elif link.path() or not link.isRelative():
            self._note.set_or_hide(f"That is outside the manual, at {link.toString()}")
            return
        self.reader.scrollToAnchor(link.fragment())


def _markup(text: str) -> str:
    """The manual's lines are wrapped for a text editor, so their ends are not kept."""
    markup = parser().render(text).replace("<br />", "")
    markup = markup.replace("<table>", '<table width="100%" cellspacing="0">')
    return re.sub(r"(<h\d>)(.*?)(?=</h\d>)", _anchored, markup)


def _anchored(heading: re.Match[str]) -> str:
    """Name a heading as GitHub does, so that the same links work in both."""
    name = re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading[2]).lower().replace(" ", "-")
    return f'{heading[1]}<a name="{name}">{heading[2]}</a>'


def _style() -> str:
    colours = theme.colours
    return f"""
        h2, h3 {{ color: {colours.accent_text}; margin-top: {px(22)}px; font-size: large; }}
        p, li {{ line-height: 125%; }}
        table {{ border-collapse: collapse; }}
        th {{ color: {colours.dim}; text-align: left; }}
        th, td {{ padding: {px(5)}px; border-bottom: 1px solid {colours.line}; }}
        code {{ background: {colours.raised}; }}
        pre {{ white-space: pre-wrap; }}
        img {{ max-width: 100%; }}
    """
