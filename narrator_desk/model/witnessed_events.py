"""What the players have witnessed this evening, under the names that they knew at the time."""

from enum import StrEnum, auto

from narrator_desk.model.documents import Document, Id, Value
from narrator_desk.model.events import NamedRef

STORY: Id = "story"


class StoryEventKind(StrEnum):
    FIGHT_BEGAN = auto()
    FIGHT_ENDED = auto()
    MET = auto()
    ATTACKED = auto()
    FELL = auto()
    ROSE = auto()
    DIED = auto()
    FLED = auto()
    SURRENDERED = auto()
    CAPTURED = auto()
    TIME_PASSED = auto()
    OTHER = auto()


class StoryEvent(Value, frozen=True, omit_defaults=True):
    kind: StoryEventKind
    who: NamedRef | None = None
    """Whom or what it happened to. A fight has no name."""
    by: NamedRef | None = None
    words: str = ""
    """The sentence, where the kind does not settle it."""
    at: int = 0
    """How long the log was, so that the narrator's notes can be set beside it."""


class Story(Document, frozen=True, kw_only=True, tag="story"):
    """There is one while an evening is played. Ending the evening turns it into a recap."""

    id: Id = STORY
    name: str = "The story so far"
    since: int = 0
    """How long the log was when it began. Nobody knows who saw the lines before that."""
    company: tuple[Id, ...] = ()
    """Those who were with the party from the start."""
    events: tuple[StoryEvent, ...] = ()
