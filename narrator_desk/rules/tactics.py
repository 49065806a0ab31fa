"""What a game supplies for exact odds and for the forecast."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Protocol, Self

from msgspec import Struct

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Outcome
from narrator_desk.model.events import OutcomeApplied, ref
from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.simulation_state import SimulationState


class HealthEvent(OutcomeApplied, frozen=True, kw_only=True):
    """The base of a game's events for damage and healing, from which the forecast counts."""

    before: int
    after: int

    @classmethod
    def new(
        cls, who: Creature, outcome: Outcome, source: Id | None, health: tuple[int, int], **own: Any
    ) -> Self:
        """`health` is before and after, and `own` holds the fields of the subclass."""
        before, after = health
        return cls(who=ref(who), outcome=outcome, source=source, before=before, after=after, **own)

    def damage_taken(self) -> int:
        """What got through its defences. Healing counts below 0."""
        return self.before - self.after


class AttackResult(Struct, frozen=True):
    """What came of one attack."""

    damage: int
    hit: bool
    critical: bool


class Checks(Protocol):
    """For a game whose checks are made against a score that the narrator sets."""

    def rolled(self, documents: Documents) -> tuple[str, Mapping[str, str]]:
        """The word for what a check adds, and for each label the feat to ask `chances` about."""

    def chances(
        self,
        documents: Documents,
        id: Id,
        feat: str,
        scores: Sequence[int],
        advantage: int = 0,
        grace: int = 0,
    ) -> list[float]:
        """A creature's chance at each score."""

    def party_chances(self, documents: Documents, feat: str, score: int) -> str:
        """A line to show beside the score."""


class Tactics(Protocol):
    """How creatures fight when nobody plays them, and how the result of an attack is read."""

    @property
    def description(self) -> Sequence[str]:
        """The tactics, in a few sentences for the narrator."""

    @property
    def resource_name(self) -> str: ...

    def take_turn(self, draft: Draft, battle: SimulationState, /) -> None:
        """Do all that the active creature does, by real edits. `draft.base` never changes."""

    def unused_abilities(self, documents: Documents, id: Id) -> Sequence[str]:
        """What the creature has that these tactics cannot use. The documents never change."""

    def must_be_beaten(self, documents: Documents, id: Id, /) -> bool:
        """Whether it must be beaten, unlike a wagon."""

    def health(self, documents: Documents, id: Id) -> int:
        """0 for one who is down."""

    def resource_spent(self, documents: Documents, id: Id) -> int:
        """How much is gone of what `resource_name` names."""

    def set_health(self, draft: Draft, id: Id, health: int) -> None:
        """Give an NPC a maximum of its own."""

    def rulebook_health(self, documents: Documents, encounter: Id, id: Id, /) -> Term:
        """The maximum that the rulebook would give an NPC, and why."""

    def roll_key(
        self, documents: Documents, actor: Id, faces: Faces, roll_target: RollTarget, /
    ) -> Hashable:
        """A key shared by any two attack rolls that the rules treat the same."""

    def see_through(self, draft: Draft, /) -> None:
        """Finish an attack that has only been begun on this draft, as a ritual is."""

    def attack_result(self, draft: Draft, target: Id) -> AttackResult:
        """Read off a draft on which an attack has been made. Damage may exceed the Health left."""
