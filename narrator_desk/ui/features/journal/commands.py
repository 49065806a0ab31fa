"""The Journal menu."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from narrator_desk.campaign import evenings_and_quests
from narrator_desk.campaign.session import Change
from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.journal import Note, Page, Person, Place, Quest, evenings_of
from narrator_desk.model.map.room_areas import room_of
from narrator_desk.model.places import Occupants
from narrator_desk.ui.core import document_actions, tags_and_pins
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import lazy


class Format(NamedTuple):
    key: str
    title: str
    shortcut: str
    button: str = ""
    """Without one, it is in the Style menu."""
    hint: str = ""


FORMATS = (
    Format("title", "Title", "Ctrl+Shift+T"),
    Format("heading", "Heading", "Ctrl+Shift+J"),
    Format("subheading", "Subheading", "Ctrl+Shift+B"),
    Format("text", "Text", "Ctrl+Shift+N"),
    Format("bold", "Bold", "Ctrl+B", "B"),
    Format("italic", "Italic", "Ctrl+I", "I"),
    Format("strike", "Strike", "Ctrl+Shift+X", "S"),
    Format("bullets", "Bulleted list", "Ctrl+Shift+L", "•", "Or begin a line with “- ”"),
    Format("numbers", "Numbered list", "Ctrl+Shift+M", "1.", "Or begin a line with “1. ”"),
    Format("quote", "Read aloud", "Ctrl+Shift+A", "Read aloud", "Words to read to the players"),
    Format("secret", "Secret", "Ctrl+Shift+E", "Secret", "Hide from players, or end a secret"),
    Format("link", "Insert a link", "Ctrl+Shift+K", "Link", "To anything. Or type [["),
    Format("picture", "Insert a picture…", "Ctrl+Shift+G", "Picture", "Or paste or drop one"),
    Format("table", "Insert a table", "Ctrl+Shift+Y", "Table", "Tab goes to the next cell"),
)


def commands(desk: Desk) -> Iterator[Command]:
    row, improvise = partial(Command, Menu.JOURNAL), lazy("journal.random_person:improvise")
    yield from page_commands(desk)
    for key, title, shortcut, *_ in FORMATS:
        run = partial(lazy("journal.editor_with_toolbar:apply_format"), desk, key)
        yield Command(f"{Menu.JOURNAL}/Format", f"format {key}", title, run, pane_shortcut=shortcut)
    export = partial(lazy("journal.vault_export:export_journal"), desk)
    yield row("export vault", "Export as an Obsidian vault…", export)
    yield row("improvise", "Improvise a person", partial(improvise, desk), ("I",))
    yield row("room key", "Open the room’s key", partial(_open_room, desk))
    yield row("start evening", "Start the evening", partial(start_evening, desk), starts_group=True)
    yield row("end evening", "End the evening", partial(end_evening, desk))
    title = "Show the open page or the selection to the players…"
    yield row("show page", title, partial(_show, desk), ("Ctrl+Shift+H",), starts_group=True)


def page_commands(desk: Desk) -> Iterator[Command]:
    def make(kind: type[Page], title: str) -> None:
        document_actions.make(desk, kind(name=title))

    def foundations() -> None:
        document_actions.make(desk, evenings_and_quests.foundations_note())

    row = partial(Command, Menu.JOURNAL)
    for kind in Note, Quest, Place, Person:
        title = f"New {kind(name='').kind_name}"
        yield row(f"new {kind.__name__}", title, partial(make, kind, title))
    yield row("new plan", "New session plan", partial(new_plan, desk))
    yield row("new foundations", "New campaign foundations", foundations)


def new_page_items(desk: Desk) -> list[tuple[str, Callable[[], object]]]:
    return [
        *((each.title, each.run) for each in page_commands(desk)),
        ("Generate a settlement…", partial(desk.run, "generate settlement")),
        ("Generate tonight’s plan…", partial(desk.run, "generate plan")),
    ]


def new_plan(desk: Desk) -> None:
    document_actions.make_by(desk, "New session plan", evenings_and_quests.add_plan)


def start_evening(desk: Desk) -> None:
    if desk.do("Start the evening", evenings_and_quests.begin_evening):
        number = evenings_of(desk.documents).evenings
        backed_up = desk.store.back_up_now(f"Start of evening {number}")
        desk.say(f"Evening {number} has begun. {backed_up}")


def end_evening(desk: Desk) -> None:
    end = partial(evenings_and_quests.end_evening, log=desk.session.log, today=date.today())
    if document_actions.make_by(desk, "End the evening", end, naming=False):
        number = evenings_of(desk.documents).evenings
        backed_up = desk.store.back_up_now(f"End of evening {number}", lasting=True)
        desk.say(f"{backed_up} Here is a recap to edit.")


def follow_party(desk: Desk, change: Change) -> None:
    """Whoever walks into another keyed room brings its key to hand. A fight stays in front."""
    documents = desk.documents
    if not any(change.touched(Occupants)):
        return
    was = (each for each in change.before.values() if isinstance(each, Occupants))
    before = {token.creature: token for each in was for token in each.tokens}
    tokens = filter(None, (places.token_of(documents, id) for id in documents.campaign.party_order))
    for token in (each for each in tokens if places.occupants_id(each.map) in change.after):
        room = room_of(documents, token)
        if room and room != room_of(documents, before.get(token.creature)):
            desk.turn_to_room(room)
            if not running_fight(documents):
                desk.room_entered.emit()
            return


def _open_room(desk: Desk, map: Id = "", pin: Id = "", naming: bool = False) -> None:
    if map:
        desk.turn_to_room((map, pin))
    pane = desk.show_pane("tonight")
    desk.room_changed.emit()
    if pane.key.isHidden():
        desk.say("No room has a key yet. Press Rooms above the map, and click in one.")
    elif naming:
        pane.begin_naming()


def _show(desk: Desk) -> None:
    """The selection if there is one, in whichever pane, and else all of the page in use."""
    id, span = desk.players.selected or (None, None)
    page, opened = desk.documents.find(id, Page), tags_and_pins.latest(desk)
    if page and (span or not isinstance(opened, Page)):
        desk.players.preview_page(page, span)
    elif isinstance(opened, Page):
        desk.players.preview_page(opened)
    else:
        desk.say("Open a page of the journal first.")
