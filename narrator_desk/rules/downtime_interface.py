"""A game between fights: how its creatures pass time, rest, trade and work on projects."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.clock import NIGHT
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.projects import Project
from narrator_desk.rules.creature_chips import Chip

ROUND = 6
"""In seconds."""
TIME_UNITS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
"""In rounds."""
ProjectPrompt = Callable[[Draft, Id, Sequence[Document]], Project]
"""Asks what a character wants to work on, perhaps from a catalogue, and proposes a project."""


class ProjectType(Struct, frozen=True):
    key: str
    label: str
    prompt: ProjectPrompt


class Attempt(Struct, frozen=True):
    """Work that a character does at once, by a roll, where a project would take its time."""

    key: str
    label: str
    edit: Callable[[Draft, Id], None]


class Downtime:
    """Times and lengths are in seconds. Each logs only what it changes.

    Unless a game says otherwise, a night's sleep heals and nothing else has any effect.
    """

    project_types: tuple[ProjectType, ...] = ()
    attempts: tuple[Attempt, ...] = ()

    def round_length(self, documents: Documents) -> int:
        """How far a round of a fight moves the clock, which may be not at all."""
        return ROUND

    @abstractmethod
    def pass_time(self, draft: Draft, id: Id, start: int, end: int) -> None:
        """Wear off whatever runs by time."""

    def adventure(self, draft: Draft, id: Id, start: int, end: int) -> None:
        """A character spends the time adventuring."""

    def rest(self, draft: Draft, id: Id, length: int) -> None:
        """Anything short of sleep."""

    def sleep(self, draft: Draft, id: Id, length: int) -> bool:
        """Say whether it was a full night's."""
        if length >= NIGHT:
            draft.put(replace(draft.get(id, Creature), wounds=0))
        return length >= NIGHT

    def wake_up(self, draft: Draft, sleepers: Sequence[Id]) -> None:
        """Offer the choices that come with a sleep that is played out."""

    def stay_awake(self, draft: Draft, id: Id, days: int) -> None:
        """A character has gone so many more whole days without sleep."""

    def stay_idle(self, draft: Draft, id: Id, before: int, after: int) -> None:
        """A character's time away from adventure has grown from one length to another."""

    def followers(self, documents: Documents, id: Id) -> Sequence[Id]:
        """Who rests whenever this character does."""
        return ()

    @abstractmethod
    def passes(self, draft: Draft, id: Id) -> bool:
        """Roll the game's plain test of ability."""

    def haggle(self, draft: Draft, id: Id, keeper: Id | None) -> bool:
        """Whether the game's social check succeeds. `keeper` is a person in the journal."""
        return self.passes(draft, id)

    def bargain(self, documents: Documents, id: Id) -> int:
        """By how many percent shops' prices favour a buyer or a seller, who may be the stash."""
        return 0

    def carried_load(self, documents: Documents, id: Id) -> Chip | None:
        """What a creature carries, such as `14 of 12, Encumbered`, if the game keeps count."""
        return None
