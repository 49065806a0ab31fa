"""The Journal menu."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from narrator_desk.campaign import journal
from narrator_desk.campaign.players.aliases import as_known
from narrator_desk.model.journal import Note, Page, Person, Place, Quest, diary, words_only
from narrator_desk.ui import filing, making, stock
from narrator_desk.ui.commands.command import Command
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.player.showing import NoteHandout

if TYPE_CHECKING:
    from narrator_desk.ui.window import Window

IMPROVISE = "Improvise a person"


def commands(window: "Window") -> Iterator[Command]:
    desk, row = window.desk, partial(Command, "Journal")
    for title, make in makers(desk):
        yield row(title, make)
    yield row(IMPROVISE, partial(_improvise, window), ("I",))
    yield row("Start the evening", partial(start_evening, desk), starts_group=True)
    yield row("End the evening", partial(end_evening, desk))
    yield row("Show the open page to the players", partial(_show, desk), starts_group=True)


def makers(desk: Desk) -> list[tuple[str, Callable[[], object]]]:
    def new(kind: type[Page]) -> tuple[str, Callable[[], object]]:
        title = f"New {kind(name='').noun()}"
        return title, lambda: making.make(desk, kind(name=title))

    return [
        *(new(Note), new(Quest), new(Place), new(Person)),
        ("New session plan", partial(new_plan, desk)),
        ("New campaign foundations", lambda: making.make(desk, journal.foundations())),
    ]


def new_plan(desk: Desk) -> None:
    making.make_by(desk, "New session plan", journal.add_plan)


def start_evening(desk: Desk) -> None:
    if desk.do("Start the evening", journal.begin_evening):
        number = diary(desk.documents).evenings
        backed_up = desk.store.back_up_now(f"Start of evening {number}")
        desk.say(f"Evening {number} has begun. {backed_up}")


def end_evening(desk: Desk) -> None:
    end = partial(journal.end_evening, log=desk.session.log, today=date.today())
    if making.make_by(desk, "End the evening", end, naming=False):
        number = diary(desk.documents).evenings
        backed_up = desk.store.back_up_now(f"End of evening {number}", lasting=True)
        desk.say(f"{backed_up} Here is a recap to edit.")


def show(desk: Desk, page: Page) -> None:
    """Only its text goes. Its name, its fields and whatever it links to may all be secrets."""
    lookup = stock.lookup(desk)
    if text := words_only(page.text, lambda id: as_known(lookup(id))):
        # A page keeps its line ends, which other Markdown does only after two spaces.
        desk.players.show(NoteHandout("", re.sub(r"(?<=[^\s|])\n(?=\S)", "  \n", text)))
        desk.say(f"The players see the text of {page.name}.")
    else:
        desk.say(f"{page.name} has no text to show.")


def _improvise(window: "Window") -> None:
    from narrator_desk.ui.journal.improvising import improvise

    improvise(window)


def _show(desk: Desk) -> None:
    if isinstance(page := filing.latest(desk), Page):
        show(desk, page)
    else:
        desk.say("Open a page of the journal first.")
