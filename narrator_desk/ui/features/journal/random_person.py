"""Someone to meet, drawn from the tables and offered in a banner, to keep or discard."""

from functools import partial

import msgspec

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Person
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_secrets import secret
from narrator_desk.model.questions import Answers
from narrator_desk.model.tables.secret_text import for_narrator, private, public
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.random_table_actions import bundled

_TOPIC = "improvised"
_Drawn = tuple[str, str, str, str]
_TABLES = "table-names", "table-trades", "table-quirks", "table-goals"


def improvise(desk: Desk) -> None:
    """The campaign is untouched unless they are kept."""
    draft = Draft(desk.documents, Answers(desk.session.throw))
    drawing = TableRoller(draft, bundled(desk))
    try:
        drawn = ["".join(drawing.draw(id).results) for id in _TABLES]
    except Refusal as refusal:
        desk.say(str(refusal))
        return
    desk.unsent.put(_TOPIC, msgspec.json.encode(drawn).decode())
    resume(desk)


def resume(desk: Desk) -> None:
    """Offer whoever was drawn last, and has been neither kept nor discarded."""
    try:
        name, trade, quirk, goal = msgspec.json.decode(desk.unsent.get(_TOPIC), type=_Drawn)
    except msgspec.DecodeError:
        return
    # A name can reach the players, as a person's other fields cannot.
    person = Person(
        name=public(name) or "A stranger",
        occupation=for_narrator(trade),
        quirk=for_narrator(quirk),
        goal=for_narrator(goal),
        text=secret(escaped(private(name))) if private(name) else "",
    )

    def discard() -> None:
        desk.unsent.put(_TOPIC, "")
        desk.post(_TOPIC, "")

    def keep() -> None:
        discard()
        desk.do(f"Add {person.name}", partial(document_edits.save, document=person))
        desk.say(f"{person.name} is in the journal.")

    about = "   ·   ".join(filter(None, map(for_narrator, (name, trade, quirk, goal))))
    steps = ("Keep", keep), ("Another", partial(improvise, desk)), ("Discard", discard)
    desk.post(_TOPIC, about, steps)
