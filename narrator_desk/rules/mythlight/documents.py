"""What Mythlight stores: characters, NPCs and fights."""

from collections.abc import Mapping
from enum import StrEnum

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Id, Value
from narrator_desk.model.effects import Effect, Infliction
from narrator_desk.model.encounters import Encounter
from narrator_desk.rules.mythlight.words import (
    Attribute,
    Difficulty,
    Feat,
    Layer,
    Proficiency,
    Rank,
    Stat,
)


class Part(Value, frozen=True):
    """Damage of one type. The amount is a number, or dice."""

    amount: str = "1"
    type: str = ""


class Attack(Value, frozen=True, kw_only=True):
    name: str
    damage: tuple[Part, ...] = (Part(),)
    range: int = 1
    """In tiles. A weapon of range 1 is a melee weapon."""
    modifier: int = 0
    inflicts: tuple[Infliction, ...] = ()
    text: str = ""


class Weapon(Attack, frozen=True, kw_only=True):
    proficiency: Proficiency | None = None
    stated_attack: int | None = None
    """The whole attack bonus, from a sheet that does not say how it is made."""
    reach: bool = False
    off_hand: bool = False

    @property
    def melee(self) -> bool:
        return self.range <= 1


class Spell(Attack, frozen=True, kw_only=True):
    damage: tuple[Part, ...] = ()
    range: int = 5
    level: int = 0
    resist: Feat | None = None
    """The feat that resists it. With none, it is rolled against Armor."""
    healing: int = 0
    """A spell that heals, or that only gives helpful conditions, needs no roll."""


class Trait(Value, frozen=True, kw_only=True):
    name: str
    cost: int = 1
    text: str = ""
    layer: Layer = Layer.TRAIT
    effects: tuple[Effect, ...] = ()


class Gear(Value, frozen=True):
    """Something worn for its Armor."""

    name: str = ""
    armor: int = 0


class Grace(Value, frozen=True):
    points: int = 0
    delayed: bool = False


class Combatant(Creature, frozen=True, kw_only=True):
    attributes: Mapping[Attribute, int] = {}
    movement: int = 5
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    traits: tuple[Trait, ...] = ()
    weaknesses: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    guard: int = 0
    fatigue: int = 0
    dead: bool = False


class Character(Combatant, frozen=True, kw_only=True, tag="mythlight character"):
    role: Role = Role.CHARACTER
    level: int = 1
    species: str = ""
    path: str = ""
    feats: Mapping[Feat, int] = {}
    """Points on top of the attribute."""
    proficiencies: Mapping[Proficiency, int] = {}
    armor: Gear = Gear()
    shield: Gear = Gear()
    cloak: Gear = Gear()
    bonuses: Mapping[Stat, int] = {}
    """What the player's sheet has beyond the rulebook's formula."""
    stated: Mapping[Stat, int] = {}
    """Figures that the narrator gives outright, in place of the formula."""
    caster: bool = False
    mana_spent: int = 0
    grace: Grace = Grace()
    final_blows: int = 0
    catalogue_ids: tuple[str, ...] = ()
    """Spells and traits that an imported sheet knows only by their place in a catalogue."""
    imported: Mapping[str, str] = {}
    """What the last imported sheet said, to tell its changes from the narrator's own."""


class DelayKind(StrEnum):
    FIXED = "Fixed"
    RECURSIVE = "Recursive"


class TurnDelay(Value, frozen=True):
    kind: DelayKind = DelayKind.FIXED
    turns: int = 2


class Npc(Combatant, frozen=True, kw_only=True, tag="mythlight npc"):
    rank: Rank = Rank.STANDARD
    health: int = 8
    pinned: bool = False
    """Whether it keeps that Health in an encounter, instead of a share of the pool."""
    armor: int = 8
    delay: TurnDelay = TurnDelay()
    actions: int = 2


class Turn(Value, frozen=True):
    creature: Id
    player: bool


class Seat(Value, frozen=True):
    """One creature's place in a fight, and what it has left to spend."""

    joined: int = 0
    """How many player turns had begun when it joined."""
    latecomer: bool = False
    place: int | None = None
    """The place that a Fixed latecomer took with its first turn."""
    passed: bool = False
    """Whether its place in this scene went by while it was unconscious."""
    actions: int = 0
    spent: int = 0
    attacks: int = 0
    reactions: int = 0
    """Attacks made this turn, and Reactions used this scene."""
    movement: int = 0
    """What is left of this turn's Move actions."""
    held: str | None = None
    """The trigger of a held Action."""
    endured: bool = False
    """Whether an Orc has already refused to drop."""
    ticked: bool = False
    """Whether its start-of-turn effects have happened in this scene."""


class Fight(Encounter, frozen=True, kw_only=True, tag="mythlight encounter"):
    """`round` is the scene, and scene 0 is the ambush."""

    difficulty: Difficulty = Difficulty.MODERATE
    ambushers: tuple[Id, ...] = ()
    taken: tuple[Turn, ...] = ()
    """The turns begun in this scene, the active one last."""
    earlier: int = 0
    """Player turns in earlier scenes."""
    seats: Mapping[Id, Seat] = {}
