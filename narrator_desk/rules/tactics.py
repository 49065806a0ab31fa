"""What a game supplies for exact odds, and for the tactics that play its creatures."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, Self

from msgspec import Struct

from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Outcome
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.events import OutcomeApplied, ref
from narrator_desk.model.figures import Term
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.props import CoverGrade
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.model.rule_language.rules import Rule
from narrator_desk.rules.moves import Walker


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


class Timing(Enum):
    """When tactics take an option."""

    BY_WORTH = auto()
    FIRST = auto()
    """As soon as it is ready, as standing up is."""
    SPARE = auto()
    """With an action that nothing else wants."""
    ON_THE_FALLEN = auto()
    """The same, but only by the ruthless, and on a foe who is down."""


class Option(Struct, frozen=True, kw_only=True, eq=False):
    """One way to use a weapon or an ability. What it does is found out by trying it."""

    key: str
    name: str
    """That of the weapon or the ability, which its other options share."""
    use: Callable[[Draft, Id, Sequence[Id], Template | None], object]
    """The real edit, for a user, its targets and an area."""
    given: Mapping[str, bool | int | str] = {}
    """Answers to that edit's questions, such as the level of a spell."""
    detail: str = ""
    """Those answers in words, such as `at level 3`."""
    ready: Callable[[Documents, Any], object] = lambda _documents, _user: True
    timing: Timing = Timing.BY_WORTH
    rules: tuple[Rule, ...] = ()
    harms: bool = False
    reach: int = 0
    """In tiles. With 0 it is for its user, or its area spreads from there."""
    ranged: bool = False
    """Whether cover, and a foe at its user's elbow, can hinder it."""
    area: tuple[Shape, int] | None = None
    selective: bool = False
    """Whether its rules find their own targets in that area."""
    targets: int = 1
    attacks: int = 1
    """How many it makes, each of which may go at another target."""
    actions: int = 1
    is_attack: bool = False
    """Whether it counts among the attacks that a turn allows."""
    rounds: int = 1
    price: int = 0
    """How much it spends of what is scarce, such as Mana or daily uses."""
    gang: str = ""
    """The question that asks how many of a gang join in, if they can."""
    reads_statuses: bool = False
    """Whether the target's matter in some way that its `rules` do not show."""


class Budget(NamedTuple):
    """What a creature has left of its turn."""

    actions: int
    """Below 0, it does not even move."""
    may_attack: bool = True


class Spent(NamedTuple):
    """What tactics have used of a turn, for a game that keeps no count itself."""

    actions: int = 0
    movement: int = 0


class Hindrance(NamedTuple):
    """What the map does to an attack."""

    cover: CoverGrade | None = None
    own_light: LightLevel = LightLevel.VISIBLE
    their_light: LightLevel = LightLevel.VISIBLE
    crowded: bool = False
    distance: int = 0
    """Only where it is dark."""


class Tactics(Protocol):
    """What tactics must be told of a game, and how the result of an attack is read."""

    @property
    def description(self) -> Sequence[str]:
        """What they assume of this game, in a few sentences for the narrator."""

    @property
    def resource_name(self) -> str: ...

    @property
    def figure_worths(self) -> Mapping[str, float]:
        """The share of a creature's turn that a point of each figure is worth to it."""

    @property
    def condition_worths(self) -> Mapping[str, float]:
        """The same for conditions that the core rules play, and whose own rules say nothing."""

    @property
    def body_cover(self) -> CoverGrade | None:
        """What a creature gives by standing in the line of fire."""

    def rested(self, documents: Documents, creature: Any, /) -> Creature:
        """With nothing spent or suffered. It has the same options as before."""

    def options(self, documents: Documents, id: Id, /) -> Sequence[Option]:
        """Of a rested creature, weapons first. They serve any other that is like it."""

    def abilities(self, documents: Documents, id: Id, /) -> Sequence[str]:
        """The names of all that it could choose to use, whether or not tactics know how."""

    def actors(self, documents: Documents, encounter: Id, /) -> Sequence[Id]:
        """Those who act in the turn in progress."""

    def budget(self, documents: Documents, creature: Any, spent: Spent, /) -> Budget: ...

    def is_under_way(self, creature: Any, /) -> bool:
        """Whether it has begun something that takes several rounds."""

    def resolves(self, documents: Documents, reminder: Reminder, /) -> bool:
        """Whether a reminder is played out when it falls due, and not left to a turn."""

    def body(self, documents: Documents, id: Id, /) -> Id:
        """Itself, or what carries it."""

    def one_move(self, documents: Documents, id: Id, /) -> int:
        """In tiles of firm ground."""

    def walker(self, documents: Documents, field: Battlefield, id: Id, spent: Spent, /) -> Walker:
        """How it can move now."""

    def hurry(self, draft: Draft, id: Id, /) -> None:
        """Spend the action that a move has taken, in a game whose map charges nothing."""

    def may_harm(self, documents: Documents, user: Any, target: Any, /) -> bool:
        """Asked when the user bears a status, such as a taunt, or the target is down."""

    def hindered(
        self, documents: Documents, pair: tuple[Id, Id], roll: RollTarget, by: Hindrance, /
    ) -> RollTarget:
        """What becomes of the roll of an attacker and a target who met in the open."""

    def must_be_beaten(self, documents: Documents, id: Id, /) -> bool:
        """Whether it must be beaten, unlike a wagon."""

    def health(self, documents: Documents, id: Id) -> int:
        """0 for one who is down."""

    def shield(self, documents: Documents, id: Id) -> int:
        """Whatever is lost before Health."""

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
