"""Someone to meet, drawn from the tables and offered in a banner, to keep or discard."""

from functools import partial
from typing import TYPE_CHECKING

from narrator_desk.campaign import library
from narrator_desk.campaign.tables.drawing import Drawing
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Person
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.tables.actions import shipped

if TYPE_CHECKING:
    from narrator_desk.ui.window import Window

_TOPIC = "improvised"
_TABLES = "table-names", "table-trades", "table-quirks", "table-goals"


def improvise(window: "Window") -> None:
    """The campaign is untouched unless they are kept."""
    desk = window.desk
    draft = Draft(desk.documents, Answers(desk.session.throw))
    drawing = Drawing(draft, shipped(desk))
    try:
        name, trade, quirk, goal = ("".join(drawing.draw(id).results) for id in _TABLES)
    except Refusal as refusal:
        desk.say(str(refusal))
        return
    person = Person(name=name or "A stranger", occupation=trade, quirk=quirk, goal=goal)
    discard = partial(window.post, _TOPIC, "")

    def keep() -> None:
        discard()
        _keep(desk, person)

    about = "   ·   ".join(filter(None, (person.name, trade, quirk, goal)))
    steps = ("Keep", keep), ("Another", partial(improvise, window)), ("Discard", discard)
    window.post(_TOPIC, about, steps)


def _keep(desk: Desk, person: Person) -> None:
    desk.do(f"Add {person.name}", partial(library.save, document=person))
    desk.say(f"{person.name} is in the journal.")
