"""Finding the dice in a line, and what a click on a link does."""

from collections.abc import Iterator

from narrator_desk.dice.in_text import find_dice
from narrator_desk.model.documents import Id
from narrator_desk.model.markdown_lines import MarkdownLine, SegmentKind
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk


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


def open_link(desk: Desk, id: Id) -> None:
    if document := available_documents.lookup(desk)(id):
        desk.open(document)
    else:
        desk.say("That has been deleted. Undo, or a backup, brings it back.")
