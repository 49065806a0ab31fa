"""Finding the dice in a line, and what a click on a link does."""

import re
from collections.abc import Callable, Iterator

from PySide6.QtGui import QGuiApplication

from narrator_desk.dice.in_text import find_dice
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.journal import Note, Page, tidy_folder
from narrator_desk.model.journal_links import Wikilink, addressed, as_wikilink, heading_of
from narrator_desk.model.markdown_lines import MarkdownLine, SegmentKind, read_line
from narrator_desk.model.markdown_outline import outline
from narrator_desk.model.obsidian_marks import BLOCK_ID
from narrator_desk.ui.core import available_documents, document_actions
from narrator_desk.ui.core.clicked_dice import roll_dice
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.journal.cursor_positions import position_at


def dice_in(line: MarkdownLine) -> Iterator[tuple[int, int, str]]:
    """From which offset to which, and what to roll."""
    words = "".join(
        each.source
        if each.is_text or each.kind is SegmentKind.CHARACTER
        else "\0" * len(each.source)
        for each in line.segments
    )
    words = "\0" * len(line.prefix) + words
    for start, end, _ in find_dice(words.replace("\\", " ")):
        yield start, end, words[start:end].replace("\\", "").replace(",", "")


def target_at(text: str, offset: int, at_edges: bool = False, links: bool = True) -> str:
    """A click at the edge of some dice only puts the cursor there, so they can be edited."""
    here = position_at(text, offset)
    at, segments = offset - here.line_start, here.line.segments if links else ()
    spans = [(e.start, e.end, e.address) for e in segments if e.kind is SegmentKind.LINK]
    spans += dice_in(here.line)
    return next((to for start, end, to in spans if start - at_edges < at < end + at_edges), "")


def follow(desk: Desk, target: str, named: Callable[[Wikilink], Document | None]) -> None:
    """Open a link, copy an address outside the desk, or roll dice."""
    if id := addressed(target):
        open_link(desk, id, heading_of(target))
    elif waiting := as_wikilink(target, ""):
        open_or_make(desk, waiting, named(waiting))
    elif ":" in target or "." in target or "/" in target:
        QGuiApplication.clipboard().setText(target)
        desk.say(f"Copied {target}")
    else:
        roll_dice(desk, target)


def row_of(text: str, heading: str) -> int | None:
    """Where a heading or a block id is. Links to headings leave out their punctuation."""
    lines, wanted = [*map(read_line, *outline(text))], _words(heading.rpartition("#")[2])
    if not heading.startswith("^"):
        headings = ((n, line.shown) for n, line in enumerate(lines) if line.part("heading"))
        return next((n for n, shown in headings if _words(shown) == wanted), None)
    ids = ((n, BLOCK_ID.search(line.text)) for n, line in enumerate(lines))
    row = next((n for n, id in ids if id and _words(id[0]) == wanted), None)
    if row and lines[row].text.startswith("^"):  # It follows a table, a list or a quote.
        row -= 1
        while row and lines[row - 1].text.strip():
            row -= 1
    return row


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def open_or_make(desk: Desk, link: Wikilink, named: Document | None) -> None:
    """For a link to a note that was not there when it was imported."""
    if named:
        open_link(desk, named.id, link.heading)
    elif link.embeds:
        desk.say(f"{link.page} did not come with this note. Import the whole vault to get it.")
    else:
        folder, _, name = link.page.rpartition("/")
        document_actions.make(desk, Note(name=name, folder=tidy_folder(folder)))


def open_link(desk: Desk, id: Id, heading: str = "") -> None:
    if document := available_documents.lookup(desk)(id):
        desk.open(document)
        if heading and isinstance(document, Page) and (row := row_of(document.text, heading)):
            desk.show_pane("journal").text.scroll_to(row)
    else:
        desk.say("That has been deleted. Undo, or a backup, brings it back.")
