"""What the command bar finds for some text: orders, commands and documents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from narrator_desk.campaign import orders
from narrator_desk.exchange.bestiary import bestiary
from narrator_desk.model.creatures import Creature, characters
from narrator_desk.model.documents import Document
from narrator_desk.model.effects import Condition
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import DiceRolled
from narrator_desk.model.names import Finder
from narrator_desk.refusal import Refusal
from narrator_desk.ui.commands.command import Command
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.help import shown_keys
from narrator_desk.ui.stock import npcs

_MOST = 9


@dataclass(frozen=True)
class Found:
    text: str
    aside: str
    run: Callable[[], object] | None
    """Nothing for a line that only says what is wrong."""


class Search:
    """Made when the narrator starts to type, so that the names are gathered only once."""

    def __init__(self, desk: Desk, commands: Sequence[Command]) -> None:
        self._desk, self._commands = desk, commands
        self._finder: Finder[Command | Document] | None = None

    def find(self, text: str) -> list[Found]:
        """Orders come first, unless the text is plainly the start of some name."""
        if not text.strip():
            return []
        ordered = list(self._orders(text))
        if text.lstrip()[0] in "+0123456789" and ordered:
            return ordered[:_MOST]
        named = [self._found(each) for each in self._names().find(text, _MOST)]
        exact = [each for each in named if each.text.casefold().startswith(text.casefold())]
        return [*exact, *ordered, *(each for each in named if each not in exact)][:_MOST]

    def _orders(self, text: str) -> Iterator[Found]:
        desk = self._desk
        try:
            for order in orders.read(
                text, desk.documents, desk.selection, partial(bestiary, desk.system)
            ):
                yield Found(order.reading, "Enter", partial(self._obey, order))
        except Refusal as refusal:
            yield Found(str(refusal), "", None)

    def _obey(self, order: orders.Order) -> None:
        draft = self._desk.do(order.name, order.edit)
        if draft and draft.events and isinstance(draft.events[0], DiceRolled):
            self._desk.say(" ".join(event.line() for event in draft.events[:3]))

    def _names(self) -> Finder[Command | Document]:
        if not self._finder:
            documents = self._desk.documents
            creatures = *characters(documents), *npcs(self._desk)
            named = *creatures, *documents.all(Encounter), *documents.all(Condition)
            entries = [(command.title, command) for command in self._commands]
            self._finder = Finder([*entries, *((each.name, each) for each in named)])
        return self._finder

    def _found(self, thing: Command | Document) -> Found:
        if isinstance(thing, Command):
            return Found(thing.title, shown_keys(thing) or thing.menu.partition("/")[0], thing.run)
        if isinstance(thing, Encounter):
            return Found(thing.name, "encounter", partial(self._prepare, thing))
        kind = thing.role if isinstance(thing, Creature) else "condition"
        return Found(thing.name, kind, partial(self._desk.open, thing))

    def _prepare(self, encounter: Encounter) -> None:
        self._desk.prepare(encounter.id)
        self._desk.pane_wanted.emit("Encounters")
