"""What happened. Log lines are rendered from these; rule systems add their own."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct, field

from narrator_desk.model.documents import Document, Id, Value, new_id
from narrator_desk.model.effects import Outcome, Status


class Emphasis(StrEnum):
    """How much a line stands out in the log."""

    QUIET = "quiet"
    PLAIN = "plain"
    HEADING = "heading"


class NamedRef(Value, frozen=True):
    """A creature or another document, with the name that it had at the time."""

    id: Id
    name: str

    def __str__(self) -> str:
        return self.name


def ref(document: Document) -> NamedRef:
    return NamedRef(document.id, document.name)


class Event(Value, frozen=True, tag_field="event"):
    """Each stored subclass gives itself a `tag`. Only a `Roll` can ever reach the players."""

    emphasis: ClassVar[Emphasis] = Emphasis.PLAIN

    def line(self) -> str:
        raise NotImplementedError


class PublicRoll(Struct, frozen=True, kw_only=True):
    """All that is public of a roll. It names creatures by id, since a name may be a secret."""

    actor: Id | None = None
    target: Id | None = None
    """Whom an attack is on."""
    action: str
    faces: tuple[int, ...] = ()
    outcome: str
    success: bool | None = None


class Roll(Event, frozen=True, kw_only=True):
    """An event that players may be shown."""

    seen: bool = False
    """Whether they were. The session decides it when the roll is made, once and for all."""

    def public_roll(self) -> PublicRoll:
        raise NotImplementedError


class Noted(Event, frozen=True, tag="noted"):
    text: str

    def line(self) -> str:
        return self.text


class NarratorNote(Noted, frozen=True, tag="narrator note"):
    """Typed by the narrator, and not told by a rule."""


class Heading(Event, frozen=True, tag="marked"):
    """A fight or a round begins or ends."""

    emphasis = Emphasis.HEADING
    text: str

    def line(self) -> str:
        return self.text


class Narrated(Event, frozen=True, tag="did"):
    """A creature does or undergoes something that has no figures, such as `flees`."""

    who: NamedRef
    what: str

    def line(self) -> str:
        return f"{self.who} {self.what}."


class RuleNoted(Event, frozen=True, tag="rule"):
    """A rule does something that is not an outcome, such as lessening damage on its way."""

    who: NamedRef
    rule: str
    what: str

    def line(self) -> str:
        return f"{self.who}’s {self.rule}: {self.what.rstrip('.')}."


class TurnBegan(Event, frozen=True, tag="turn"):
    emphasis = Emphasis.QUIET
    who: NamedRef

    def line(self) -> str:
        return f"{self.who}’s turn."


class DiceRolled(Roll, frozen=True, tag="rolled"):
    shown: str
    total: int

    def line(self) -> str:
        return f"Rolled {self.shown} = {self.total}."

    def public_roll(self) -> PublicRoll:
        return PublicRoll(action=self.shown, outcome=str(self.total))


class OutcomeApplied(Event, frozen=True, kw_only=True):
    """An outcome was applied to a creature. Subclasses record enough to reverse it later."""

    who: NamedRef
    outcome: Outcome
    source: Id | None = None
    cause: str = ""
    """The rule that brought it about."""
    id: Id = field(default_factory=new_id)

    def because(self) -> str:
        return f" from {self.cause}" if self.cause else ""


class StatusGained(OutcomeApplied, frozen=True, kw_only=True, tag="afflicted"):
    """A condition or tag is given."""

    before: Status | None
    after: Status

    def line(self) -> str:
        grown = self.before and self.after.stacks != self.before.stacks
        return f"{self.who} gains {self.outcome}{self.because()}" + (
            f", now {self.after}." if grown else "."
        )


class StatusEnded(Event, frozen=True, tag="lifted"):
    who: NamedRef
    name: str

    def line(self) -> str:
        return f"{self.name} ends on {self.who}."


class TakenBack(Event, frozen=True, tag="amended"):
    """The narrator has taken back an earlier outcome."""

    original: Id
    text: str

    def line(self) -> str:
        return f"Taken back: {self.text}"


SHARED_EVENTS: tuple[type[Event], ...] = (
    *(Noted, NarratorNote, Heading, Narrated, TurnBegan, DiceRolled),
    *(StatusGained, StatusEnded, RuleNoted, TakenBack),
)
