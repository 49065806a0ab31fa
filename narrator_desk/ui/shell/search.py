"""What the command bar finds for some text: orders, commands, documents, rules and the log."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from heapq import nsmallest
from itertools import islice

from narrator_desk.campaign import orders
from narrator_desk.campaign.downtime.time_skip import TimeSkip
from narrator_desk.campaign.orders.time_phrases import parse_skip
from narrator_desk.campaign.session import LogEntry
from narrator_desk.campaign.text_search import DocumentSearch, LogSearch, is_verbatim
from narrator_desk.exchange.tables.bundled import bundled_for_orders
from narrator_desk.model.document_filter import list_rank, name_and_tags, read_tags
from narrator_desk.model.documents import Document
from narrator_desk.model.events import DiceRolled
from narrator_desk.model.name_search import NameFinder, name_key
from narrator_desk.model.rule_articles import Article
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core import available_documents, tags_and_pins
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.shell.menus import shown_shortcuts

_MOST, _MOST_PASSAGES, _MOST_LINES = 10, 3, 2
_NOTHING = "Nothing by that name. Try “2d6+3”, “heal odo 4” or “add 3 thugs”."


@dataclass(frozen=True)
class SearchResult:
    text: str
    aside: str
    run: Callable[[], object] | None
    """Nothing for a line that only says what is wrong."""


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
        """What is found, or else a line that says that nothing is."""
        return self.find(text) or ([SearchResult(_NOTHING, "", None)] if text.strip() else [])

    def find(self, text: str) -> list[SearchResult]:
        """Orders come first, unless the text is plainly the start of some name."""
        if not text.strip():
            return []
        if text.casefold().startswith(tags_and_pins.TAGGING):
            return [self._tagging(read_tags(text[len(tags_and_pins.TAGGING) :]))]
        ordered = self._orders(text)
        if text.lstrip()[0] in "+0123456789" and ordered:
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
        return [*begun, *ordered, *holding, *verbatim, *near, *mended][:_MOST]

    def _orders(self, text: str) -> list[SearchResult]:
        desk = self._desk
        try:
            read = orders.read(
                text, desk.documents, desk.selection, bundled_for_orders(desk.system)
            )
        except Refusal as refusal:
            return [SearchResult(str(refusal), "", None)]
        found = [SearchResult(e.reading, "Enter", partial(self._run_order, e)) for e in read]
        if skip := parse_skip(text):
            # A rest is taken at once. A longer stretch has projects and events to look at first.
            ahead = SearchResult(f"Look ahead to {skip}", "Enter", partial(self._propose, skip))
            found.insert(len(found) if skip.activity.is_restful else 0, ahead)
        return found

    def _propose(self, skip: TimeSkip) -> None:
        self._desk.show_pane("clock")
        self._desk.skip_wanted.emit(skip)

    def _run_order(self, order: orders.Order) -> None:
        draft = self._desk.apply(
            order.name, order.carry_out, order.answers(self._desk.session.throw)
        )
        if draft and draft.events and isinstance(draft.events[0], DiceRolled):
            self._desk.say(" ".join(event.line() for event in draft.events[:3]))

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
