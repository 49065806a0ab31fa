"""What the command bar finds for some text: orders, commands, documents, rules and the log."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from heapq import nsmallest
from itertools import islice

from narrator_desk.campaign.session import LogEntry
from narrator_desk.campaign.text_search import DocumentSearch, LogSearch, is_verbatim
from narrator_desk.model.document_filter import list_rank, name_and_tags, read_tags
from narrator_desk.model.documents import Document
from narrator_desk.model.name_search import NameFinder, name_key
from narrator_desk.model.rule_articles import Article
from narrator_desk.ui.core import available_documents, tags_and_pins
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.shell import order_results
from narrator_desk.ui.shell.menus import shown_shortcuts
from narrator_desk.ui.shell.order_results import SearchResult

_MOST, _MOST_PASSAGES, _MOST_LINES = 10, 3, 2
_NOTHING = "Nothing by that name. Try “2d6+3”, “heal odo 4” or “add 3 thugs”."


class Search:
    """Gathers the names when the narrator starts to type, and keeps them until a change."""

    def __init__(self, desk: Desk, commands: Sequence[Command]) -> None:
        self._desk, self._commands = desk, commands
        self._finder: NameFinder[Command | Document] | None = None
        self._documents: list[Document] = []
        self._passages, self._log = DocumentSearch[Document](), LogSearch()

    def forget(self) -> None:
        self._finder = None

    def results(self, text: str) -> list[SearchResult]:
        """Examples before anything is typed. Then what is found, or a line to say nothing is."""
        if text.strip() in ("", "?"):
            return order_results.examples(self._desk)
        return self.find(text) or [SearchResult(_NOTHING, "", None)]

    def find(self, text: str) -> list[SearchResult]:
        """Orders come first, unless the text is plainly the start of some name."""
        if not text.strip():
            return []
        if text.casefold().startswith(tags_and_pins.TAGGING):
            return [self._tagging(read_tags(text[len(tags_and_pins.TAGGING) :]))]
        ordered = order_results.readings(self._desk, text)
        if ordered and (text.lstrip()[0] in "+0123456789" or text.casefold() == "add "):
            return ordered[:_MOST]
        whole = text.strip().casefold()
        things = nsmallest(_MOST, self._names().find(text), key=lambda it: not _is_named(it, whole))
        inside = list(self._inside(text, things))
        ranks: list[list[SearchResult]] = [[], [], []]
        begun, holding, near = ranks
        for thing in things[: _MOST - len(inside)]:
            ranks[_likeness(thing, text)].append(self._found(thing))
        verbatim = [each for each in inside if is_verbatim(each.text, text)]
        mended = [each for each in inside if each not in verbatim]
        # `Next turn` is a command too, and `start an` is the beginning of one.
        titles = {each.text for each in begun}
        ordered = [e for e in ordered if e.text not in titles and (e.run or not begun)]
        return [*begun, *ordered, *holding, *verbatim, *near, *mended][:_MOST]

    def _tagging(self, tags: tuple[str, ...]) -> SearchResult:
        if not (document := tags_and_pins.latest(self._desk)):
            return SearchResult("Open something first.", "", None)
        reading = f"Tag {document.name}: {' '.join(f'#{tag}' for tag in tags) or 'no tags'}"
        tag = partial(tags_and_pins.tag, self._desk, document, tags)
        return SearchResult(reading, "Enter", tag)

    def _names(self) -> NameFinder[Command | Document]:
        if not self._finder:
            self._documents = sorted(available_documents.named(self._desk), key=list_rank)
            commands = ((each.title, each) for each in self._commands)
            documents = ((_sought_as(each), each) for each in self._documents)
            self._finder = NameFinder([*commands, *documents])
        return self._finder

    def _inside(self, text: str, named: Sequence[Command | Document]) -> Iterator[SearchResult]:
        """What is written in documents that were not found by name, and then in the log."""
        desk, shown = self._desk, set(map(id, named))
        written = self._passages.find(self._documents, text)
        for found, at in islice((e for e in written if id(e[0]) not in shown), _MOST_PASSAGES):
            yield SearchResult(f"{found.name}: {at}", _aside(found), partial(desk.open, found))
        for entry, line in islice(self._log.find(desk.session.log, text), _MOST_LINES):
            when = f"log, {datetime.fromtimestamp(entry.time):%d %b}"
            yield SearchResult(line, when, partial(self._show_in_log, entry))

    def _show_in_log(self, entry: LogEntry) -> None:
        self._desk.show_pane("log")
        self._desk.entry_wanted.emit(entry)

    def _found(self, thing: Command | Document) -> SearchResult:
        if isinstance(thing, Command):
            aside = shown_shortcuts(thing) or thing.top_menu
            return SearchResult(thing.title, aside, thing.run)
        return SearchResult(thing.name, _aside(thing), partial(self._desk.open, thing))


def _is_named(thing: Command | Document, whole: str) -> bool:
    """A name typed in full comes before the longer ones that it begins, unless it is archived."""
    if isinstance(thing, Command):
        return thing.title.rstrip("…").casefold() == whole
    return thing.name.casefold() == whole and not thing.filing.archived


def _likeness(thing: Command | Document, text: str) -> int:
    """0 if the text begins its name, 1 if the words are in it, and 2 if it is only near."""
    name = name_key(thing.title if isinstance(thing, Command) else _sought_as(thing))
    # `poison` is an order for the selection before it is a rule to read.
    if name.startswith(name_key(text)) and not isinstance(thing, Article):
        return 0
    return 1 if all(word in name for word in name_key(text).split()) else 2


def _sought_as(document: Document) -> str:
    """With its kind, so that `cover rule` and `crypt map` each find one thing."""
    return f"{name_and_tags(document)} {document.kind_name}"


def _aside(document: Document) -> str:
    mark = "archived " if document.filing.archived else "★ " if document.filing.pinned else ""
    return mark + document.kind_name
