"""What can be done in a keyed room, a click each."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import fights, loot
from narrator_desk.campaign.map import traps
from narrator_desk.campaign.map.rooms import Room
from narrator_desk.campaign.map.traps import Trap
from narrator_desk.model import reminders
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.encounters import Encounter, Stage, running_fight
from narrator_desk.model.journal_links import linked
from narrator_desk.model.markdown import unmarked
from narrator_desk.model.markdown_secrets import excerpt, passages
from narrator_desk.model.room_keys import KeyLine, LineKind
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.random_table_actions import draw
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons, link_to
from narrator_desk.ui.core.widgets.loot_buttons import LootButtons
from narrator_desk.ui.kit.buttons import ButtonSpec
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import column
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import TextStyle

_REMINDER_COMMANDS = (
    ("Resolve", "resolve"),
    ("By hand", "resolve by hand"),
    ("Skip", "skip reminder"),
)


def play_button(desk: Desk, document: Document) -> ButtonSpec:
    """It plays what can be played. The link in the text opens it."""
    if isinstance(document, Encounter) and document.stage is not Stage.ENDED:
        start = partial(fights.start, encounter=document.id)
        offer = partial(desk.offer, f"Start {document.name}", start)
        return f"▶ {document.name}", "Start or resume this fight", offer
    if isinstance(document, Table):
        return f"⚄ {document.name}", "Draw on this table", partial(draw, desk, document)
    return link_to(desk, document)


class RoomButtons(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        titles = "Show", "Fight", "Checks", "Traps", "See"
        self.passages, self.fights, self.checks, self.traps, self.links = map(LinkButtons, titles)
        self.loot, self.fallen = LootButtons(desk, "Loot"), LootButtons(desk, "The fallen")
        rows = self.passages, self.fights, self.checks, self.traps, self.loot, self.fallen
        self.reminder, self.due = Label("", TextStyle.SMALL, "accent", wrap=True), LinkButtons()
        self.setLayout(column(self.reminder, self.due, *rows, self.links))

    def display(self, room: Room) -> None:
        desk, documents = self._desk, self._desk.documents
        self._show_reminder()
        self.passages.display(list(self._passages(room)))
        playing = running_fight(documents)
        groups = (e for e in room.encounters() if e.stage is not Stage.ENDED and e is not playing)
        self.fights.display([self._fight(each, joins=bool(playing)) for each in groups])
        checks = enumerate(room.lines(LineKind.CHECK))
        self.checks.display([self._check(number, line) for number, line in checks])
        self.traps.display([self._trap(*each) for each in enumerate(traps.traps_of(room))])
        self.loot.show_loot(loot.in_key(room))
        self.fallen.show_loot(loot.of_the_beaten(documents, (t.creature for t in room.tokens())))
        named = filter(None, map(available_documents.lookup(desk), linked(room.text)))
        self.links.display([play_button(desk, e) for e in named if not isinstance(e, Encounter)])

    def _show_reminder(self) -> None:
        """The key covers the turn order, where a hazard that was stepped on would wait unseen."""
        first = next(iter(reminders.waiting(self._desk.documents)), None)
        first = None if self._desk.in_preparation else first
        self.reminder.set_or_hide(first.text if first else "")
        steps = [(text, "", partial(self._desk.run, key)) for text, key in _REMINDER_COMMANDS]
        self.due.display(steps if first else [])

    def _passages(self, room: Room) -> Iterator[ButtonSpec]:
        for span in passages(room.text):
            words = " ".join(unmarked(excerpt(room.text, *span)).split())
            if room.page:
                show = partial(self._desk.players.preview_page, room.page, room.in_page(span))
                yield f"“{words}”", "Show the players these words. You see it first", show

    def _fight(self, group: Encounter, joins: bool) -> ButtonSpec:
        meet = partial(self._desk.run, "meet group", group)
        if joins and group.stage is Stage.PREPARED:
            return f"+ {group.name}", "They join the fight that is running", meet
        return f"▶ {group.name}", "Start or resume this fight", meet

    def _check(self, number: int, line: KeyLine) -> ButtonSpec:
        desk, words = self._desk, ", ".join(phrase.words for phrase in line.phrases)

        def roll(ids: Sequence[Id]) -> None:
            given = desk.system.read_check(desk.documents, words)
            desk.offer(words, desk.system.actions.check(ids).edit, given)

        items = [(name, partial(roll, ids)) for name, ids in self._who()]
        return self.checks.with_menu(number, words, line.rest or "Choose who rolls", items)

    def _trap(self, number: int, trap: Trap) -> ButtonSpec:
        desk, items = self._desk, list[MenuItem]()
        for name, ids in self._who():
            spring = partial(traps.spring, trap=trap, victims=ids)
            items.append((f"Spring it on {name}", partial(desk.offer, trap.name, spring)))
        items.append(None)
        hidden = trap.hazard and not trap.hazard.revealed
        for verb, edit in ("Reveal", traps.reveal), ("Disarm", traps.disarm):
            if hidden or edit is traps.disarm:
                step = partial(desk.do, f"{verb} {trap.name}", partial(edit, trap=trap))
                items.append((f"{verb} it", step))
        hint = (trap.line and trap.line.rest) or "Spring, reveal or disarm it"
        return self.traps.with_menu(number, trap.name, hint, items)

    def _who(self) -> Iterator[tuple[str, list[Id]]]:
        present = party(self._desk.documents)
        yield from ((each.name, [each.id]) for each in present)
        if len(present) > 1:
            yield "Everyone", [each.id for each in present]
