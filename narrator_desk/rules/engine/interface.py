"""What passes between a game and the engine: where rules come from, and what is happening."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, Tile, king_distance
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, GiveCondition, Status
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period, Rule


class Layer(IntEnum):
    """The order in which rules change a figure."""

    ORIGIN = auto()
    MILESTONE = auto()
    """What is earned on the way, such as a Breakpoint."""
    TRAIT = auto()
    ITEM = auto()
    """Spells and granted rules too."""
    CONDITION = auto()


class UseLimit(Struct, frozen=True):
    key: str
    name: str
    size: int
    per: Period = Period.DAY

    def left(self, creature: Creature) -> int:
        return max(self.size - creature.used.get(self.key, 0), 0)

    def pips(self, creature: Creature) -> str:
        left = self.left(creature)
        return "●" * left + "○" * (self.size - left)

    def text(self, creature: Creature, period: str) -> str:
        """Such as `2 of 3 left today`, with the game's own word for its period."""
        when = "today" if period == "day" else f"this {period}" if period else ""
        return f"{self.left(creature)} of {self.size} left {when}".strip()

    def after_use(self, creature: Creature) -> Creature:
        used = min(creature.used.get(self.key, 0) + 1, self.size)
        return replace(creature, used={**creature.used, self.key: used})


class Price(Protocol):
    """What it costs an entry to act at a moment: a Reaction, Mana, a use."""

    def for_rule(self, rule: Rule, /) -> "Price":
        """More, if the rule needs its spell to be upcast."""

    def text(self, documents: Documents, owner: Id, /) -> str: ...

    def can_pay(self, documents: Documents, owner: Id, /) -> bool: ...

    def further(self, documents: Documents, owner: Id, /) -> int:
        """The tiles that other rules add to how far it watches."""

    def pay(self, draft: Draft, owner: Id, /) -> AbstractContextManager[Mapping[str, int] | None]:
        """It acts within this, with numbers such as `upcast`. With None it comes to nothing."""


class RuleSource(Struct, frozen=True):
    """A trait, a spell, a condition or the like, as one creature has it."""

    key: str
    """Its uses are counted under this."""
    name: str
    rules: tuple[Rule, ...]
    layer: Layer = Layer.TRAIT
    numbers: Mapping[str, int] = {}
    """Names that mean something else in its formulas than its owner's figures."""
    price: Price | None = None
    status: Status | None = None
    type: str = ""
    """Of the damage that names none."""
    facts: frozenset[str] = frozenset()
    """What is true of whatever it does, such as that it is a spell."""
    chosen: str = ""
    """An ally's id, or the fact or the type of damage that its owner has chosen for it."""


@dataclass(slots=True, eq=False)
class Happening:
    """What `source` is doing to `target`. Rules read it, and change it while it is on its way."""

    source: Id | None = None
    target: Id | None = None
    facts: frozenset[str] = frozenset()
    """Keys of the game's `Fact`s that are true of it."""
    damage: tuple[Damage, ...] = ()
    amount: int = 0
    """The healing, the Health that would be left, or what is added to the roll."""
    condition: Id = ""
    given: GiveCondition | None = None
    name: str = ""
    """Of the attack or the spell."""
    counter: str = ""
    using: tuple[RuleSource, ...] = ()
    """The weapon or the entry that it is done with. Their rules are the source's, for this."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    wielded: tuple[object, Any] | None = None
    """The engine's index of what it is `using`."""
    escaped: frozenset[Id] = frozenset()
    """The targets who have moved out of its reach, where no map says so."""
    cancelled: bool = False
    details: Any = None
    """The game's own, for its own steps."""
    cancelled_by: Id | None = None
    reroll: bool = False
    one_die: bool = False
    """Whether the reroll is of a single die."""
    turns_a_die: bool = False
    """Whether, for the reroll, one die is only turned by 1."""
    rerolled_by: frozenset[tuple[Id, str]] = frozenset()
    """The owners and keys of the entries that have had a reroll, which each gets once."""
    other_targets: tuple[Id, ...] = ()
    """Of a spell. A rule acts once, on the first target for which it holds."""
    start: Tile | None = None
    """Where a dash began."""
    rules: tuple[Rule, ...] = ()
    """Those that have been added to a trap."""
    either: bool = False
    """Whether the first roll may be kept after all."""
    path: tuple[Tile, ...] = ()
    """The way that a rule has last moved its source."""
    answers: dict[str, bool] = field(default_factory=dict)
    """What the narrator has said of it, so that each question is put once."""


class Argument(Enum):
    """What follows the colon of a test."""

    NONE = auto()
    CONDITION = auto()
    DAMAGE_TYPE = auto()
    COUNTER = auto()
    AMOUNT = auto()
    COMPARISON = auto()
    TEXT = auto()


class Fact(Struct, frozen=True):
    """Something that a game says of a happening, which a rule can ask for by its key."""

    words: str
    """They follow `it is`: `a melee attack`."""
    moments: Collection[Moment]
    unknown_to: Collection[str] = ()
    """Opposed figures of those moments that are worked out without it."""


class CreatureTest(Struct, frozen=True):
    """Something that a game can tell of a creature."""

    words: str
    """They follow `is`: `unarmored`."""
    holds: Callable[[Documents, Any], bool]


class Use(Struct, frozen=True):
    """An entry being used on purpose, on those whom it reaches."""

    targets: tuple[Id, ...] = ()
    area: Template | None = None
    details: Any = None
    """The game's own, for its own steps."""
    reach: int = 99
    """How far off a tile may be chosen."""
    further: int = 0
    """Tiles that are added to each `within` of its owner."""


class Holder(Struct, frozen=True):
    """What an entry is, as far as that decides which rules can be written on it."""

    give: Callable[[Draft, Id], object] | None = None
    """Hands it to a creature, for its rules to be tried."""
    usable: bool = False
    reacts: bool = True
    """Whether what it offers costs a Reaction."""
    wielded: bool = False
    """Whether attacks are made with it."""
    toggles: bool = False
    """Whether using it again can end what it granted its user."""
    limited: bool = False
    """Whether it has uses to regain."""
    borne: bool = False
    """Whether it is a status, which has a giver and can end."""
    stacks: bool = False
    names: Collection[str] = ()
    """The game's `happening_names` that mean something in its formulas."""
    title: str = ""
    """What its action is called once it has been given, if not by its name."""
    damage: Amount = 2
    """What using it is first proposed to deal."""


@dataclass(frozen=True, eq=False)
class Language:
    """What of the rule language a game supports, and how its creatures are read."""

    moments: Collection[Moment]
    """Those that it raises."""
    state: Callable[[Any], Hashable]
    """Fields of a creature that, while they stay equal, give it the same `sources`."""
    sources: Callable[[Any], Sequence[RuleSource]]
    """A creature's own. The engine adds its statuses."""
    names: Mapping[str, str]
    """Of a creature's numbers, with their labels: `level`, `health`, `max_health` and any more."""
    number: Callable[[Documents, Any, str], int]
    can_act: Callable[[Documents, Any], bool]
    """Those who cannot are offered nothing, and have no aura."""
    is_out: Callable[[Documents, Any], bool]
    """The rules of those who are out do nothing but wear off."""
    limits: Callable[[Documents, Any], Iterable[UseLimit]] = lambda _documents, _creature: ()
    opposed_figures: Mapping[str, Moment] = field(default_factory=dict)
    """Those that are worked out for a happening, each with the moment whose facts it knows."""
    figures_of_a_hit: Collection[str] = ()
    """Of those, the ones that are read once the attack has hit, and so know if it is critical."""
    names_of_a_hit: Collection[str] = ()
    """The `happening_names` that only the steps after a hit have."""
    switches: Collection[str] = ()
    """Figures that are only on or off. Each one's label is all that a description says."""
    building_figures: Collection[str] = ()
    """Those by which a character is built, which a status has no say in."""
    unread_figures: Callable[[Documents], Collection[str]] = lambda _documents: ()
    """Those that the campaign's edition has no use for."""
    happening_names: Mapping[str, str] = field(default_factory=dict)
    """Numbers that only a happening or an entry has, with their labels."""
    named_at: Mapping[str, Collection[Moment]] = field(default_factory=dict)
    """For those of them that belong to a happening: the moments that have them."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    tests: Mapping[str, CreatureTest] = field(default_factory=dict)
    steps: Mapping[type, Callable[..., object]] = field(default_factory=dict)
    """Its own ways to play steps, as in `steps.HANDLERS`. Checks and attacks have no other."""
    unsupported: Collection[type] = ()
    """The engine's steps that would do nothing in it."""
    feats: Mapping[str, str] = field(default_factory=dict)
    """What a check can be of: labels by their keys."""
    weapons: Mapping[str, str] = field(default_factory=dict)
    """What an attack can be made with: labels by their keys."""
    specials: Mapping[str, str] = field(default_factory=dict)
    """What a `Special` step can do to someone, in words that may have `{amount}` and `{lasts}`."""
    holder: Callable[[Any], Holder] = lambda _entry: Holder()
    """Of any of its own entries that has `rules` and a `name`."""
    dummy: Callable[[Documents, str, int, bool], Creature] | None = None
    """From a name, its Health and whether it is an NPC: someone to try rules on, who can attack
    in every way and cast a spell."""
    settle: Callable[[Draft], object] = lambda _draft: None
    """Called after every edit, to end whatever that has left without a footing."""
    leader: Callable[[Documents, Any], Id | None] | None = None
    """Whose companion a creature is, in a game that has them."""
    round: Callable[[Documents, Any, int], int] = lambda _documents, _creature, round: round
    """What the fight's round counts as, for a creature's rules."""
    distance: Callable[[Box, Box], int] = king_distance
    """For `within`."""
