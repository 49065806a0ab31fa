"""What every game's encounters have in common: a roster, reminders, and how they are laid out."""

from collections.abc import Mapping

from msgspec import field

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.light_types import Light
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Document, Documents, Id, Value, new_id
from narrator_desk.model.effects import Outcome, Status
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.rule_language.rules import Period, Terrain
from narrator_desk.model.temperaments import EnemySkill
from narrator_desk.refusal import Refusal


class Side(Labelled):
    PARTY = "party", "Party"
    ENEMY = "enemy", "Enemy"
    NEUTRAL = "neutral", "Neutral"

    def opposes(self, other: "Side") -> bool:
        return self is not other and Side.NEUTRAL not in (self, other)


class Standing(Labelled):
    FIGHTING = "fighting", "fighting"
    FLED = "fled", "fled"
    SURRENDERED = "surrendered", "surrendered"
    CAPTURED = "captured", "captured"


class Member(Value, frozen=True):
    """A creature's part in one encounter."""

    creature: Id
    side: Side = Side.ENEMY
    hidden: bool = False
    standing: Standing = Standing.FIGHTING


class Token(Value, frozen=True):
    """Where a creature stands: the top left tile of its footprint."""

    creature: Id
    map: Id
    x: int
    y: int
    light: Light | None = None
    """What it carries. The position inside it is ignored."""
    burns: int = 0
    """The seconds that its light has left, or 0 for one that never goes out."""
    link: Id | None = None
    """Shared by the parts of a colossal creature, which move together."""
    encounter: Id | None = None
    """The one that it was last put down for, whose roster gives an NPC its side."""


class Zone(Value, frozen=True):
    """An area that has stayed on the map, and does something to those who cross it."""

    name: str
    map: Id
    template: Template
    outcomes: tuple[Outcome, ...] = ()
    revealed: bool = False
    id: Id = field(default_factory=new_id)
    encounter: Id | None = None
    """The one that it was prepared or laid in, and is reset, copied and deleted with."""
    status: Status | None = None
    """For one that a rule laid: what those inside bear. Its source is who laid it."""
    sides: tuple[Side, ...] = tuple(Side)
    spared: Id | None = None
    follows: Id | None = None
    timed: bool = False
    """Whether it ends with a status of whoever laid it, which counts its time."""
    trap: int = 0
    """How many more times it can be sprung, if it is a trap."""
    waits: bool = False
    """Whether a trap is sprung only when its owner's condition is met."""
    spread: int = 0
    """How many tiles beyond a trap its damage reaches."""
    terrain: Terrain | None = None
    occupied: bool = False
    """Whether it ends as soon as whoever laid it is outside."""
    once: Period | None = None
    """If it acts only on the first to enter it in each such period."""
    returning: Id | None = None
    """Who is back in it when its time is up."""

    def affects(self, member: Member) -> bool:
        return member.side in self.sides and member.creature != self.spared


class Layout(Value, frozen=True):
    """Tokens and zones that are on no map at present."""

    tokens: tuple[Token, ...] = ()
    zones: tuple[Zone, ...] = ()


class Reminder(Value, frozen=True):
    """An action that has fallen due, and waits for the narrator without holding up play."""

    text: str
    actor: Id
    action: str
    targets: tuple[Id, ...] = ()
    answers: Mapping[str, bool | int | str] = {}
    id: Id = field(default_factory=new_id)
    at: Token | None = None
    """When a move brought it about: where the mover had got to."""
    outcomes: tuple[Outcome, ...] = ()
    """What a hazard does to the actor."""
    zone: Id | None = None
    """The zone that the actor has entered."""


class Stage(Labelled):
    PREPARED = "prepared", "Prepared"
    RUNNING = "running", "Running"
    ENDED = "ended", "Played"


class StartingState(Value, frozen=True):
    """How an extra was hurt or afflicted before its fight began."""

    creature: Id
    wounds: int
    statuses: tuple[Status, ...]


class Looted(Value, frozen=True):
    """What has been taken from an extra."""

    creature: Id
    coins: Coins = Coins()
    items: tuple[Item, ...] = ()


class Setup(Layout, frozen=True):
    """What an encounter lays out as it comes to the table."""

    posted: tuple[Id, ...] = ()
    """The characters who go to their spots even from elsewhere on the same map."""


class PreparedState(Layout, frozen=True):
    """An encounter as it stood before the fight, kept so that it can be reset."""

    roster: tuple[Member, ...] = ()
    map: Id | None = None
    starting_states: tuple[StartingState, ...] = ()
    looted: tuple[Looted, ...] = ()
    names: tuple[tuple[Id, str], ...] = ()
    """Of its extras, which are numbered afresh when reinforcements come."""

    def has(self, creature: Id) -> bool:
        return any(member.creature == creature for member in self.roster)


class Encounter(Document, frozen=True, kw_only=True):
    """Each rule system stores a subclass, which adds its turn order."""

    stage: Stage = Stage.PREPARED
    roster: tuple[Member, ...] = ()
    map: Id | None = None
    """The map that is being played on. Some tokens may be on others."""
    without_tokens: bool = False
    """Whether it is played with no tokens though it has a map, so players see who is in it."""
    setup: Setup = Setup()
    """Above all, the spots of those who are elsewhere now."""
    reminders: tuple[Reminder, ...] = ()
    opening: PreparedState = PreparedState()
    enemy_skill: EnemySkill = EnemySkill.SOUND
    apart: int = 0
    """The tiles between the sides in a forecast with no map, or 0 for one move."""
    reinforcements: tuple[Id, ...] = ()
    """The encounters whose groups have joined it. Their extras are its own until a reset."""
    notes: str = ""
    rounds_played: int = 0
    """Once it is over."""
    round: int = 0
    active: Id | None = None

    @property
    def kind_name(self) -> str:
        return "encounter"

    @property
    def is_off_the_map(self) -> bool:
        """Whether it is being played with no regard to where anyone stands."""
        return self.stage is Stage.RUNNING and (self.without_tokens or not self.map)

    def searchable_text(self) -> str:
        return self.notes

    def member(self, creature: Id | None) -> Member | None:
        for member in self.roster:
            if member.creature == creature:
                return member
        return None

    def fighting(self) -> list[Id]:
        return [each.creature for each in self.roster if each.standing is Standing.FIGHTING]


def current_encounter(documents: Documents) -> Encounter | None:
    return documents.find(documents.campaign.encounter, Encounter)


def require_encounter(documents: Documents) -> Encounter:
    if encounter := current_encounter(documents):
        return encounter
    raise Refusal("There is no encounter on the table.")


def running_fight(documents: Documents) -> Encounter | None:
    """The fight that is being played now, if there is one."""
    encounter = current_encounter(documents)
    return encounter if encounter and encounter.stage is Stage.RUNNING else None
