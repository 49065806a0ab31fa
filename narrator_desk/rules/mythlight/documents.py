"""What Mythlight stores: characters, NPCs, vehicles and fights."""

from collections.abc import Mapping

from narrator_desk.grid.tiles import Tile
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Campaign, DocumentIndex, Documents, Id, Value
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.enums import (
    Attribute,
    Bond,
    CompanionCommand,
    Difficulty,
    EditionKey,
    Feat,
    Proficiency,
    Stat,
    VehicleBuild,
)

BLANK_CAMPAIGN = DocumentIndex([Campaign(name="", rules="mythlight")])
"""For the figures of a creature that is in no campaign."""


class Grace(Value, frozen=True):
    points: int = 0
    delayed: bool = False


class Form(Value, frozen=True):
    """The creature that a character has turned into."""

    name: str
    own_wounds: int | None = None
    """Those that wait for it, if it has taken the creature's Health."""
    extended: int = 0
    """Hours."""
    overdue: bool = False
    set_aside: tuple[str, ...] = ()
    """The names of its own traits, gear and weapons that are of no use in this form."""


class Combatant(Creature, frozen=True, kw_only=True):
    attributes: Mapping[Attribute, int] = {}
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    traits: tuple[Trait, ...] = ()
    gear: tuple[Gear, ...] = ()
    """Tools, potions and the like, or a vehicle's modifications."""
    weaknesses: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    guard: int = 0
    fatigue: int = 0
    final_blows: int = 0
    dead: bool = False
    grown: int = 0
    """How many sizes of its `size` are the doing of rules."""
    slept_at: tuple[Id, int, int] | None = None
    """The map and the tile on which its token stood."""
    riding: Id | None = None
    """Its mount or vehicle, provided that this has it among its `riders`."""

    @property
    def has_cabin(self) -> bool:
        """Whether it follows the full vehicle rules, rather than those of a mount."""
        return isinstance(self, Vehicle) and self.build is not VehicleBuild.MEDIUM

    def powers(self) -> tuple[Power, ...]:
        return self.traits + self.spells + self.gear

    def in_use(self) -> tuple[Power, ...]:
        return self.powers()

    def set_aside(self) -> tuple[str, ...]:
        return ()


class Character(Combatant, frozen=True, kw_only=True, tag="mythlight character"):
    role: Role = Role.CHARACTER
    edition: EditionKey = EditionKey.APRIL
    """Whose formulas and entries it follows, whatever the campaign's."""
    level: int = 1
    species: str = ""
    path: str = ""
    breakpoints: Mapping[str, tuple[str, ...]] = {}
    """By the id of each Breakpoint whose alternative it takes, the feats or attributes picked."""
    movement: int | None = None
    """From a sheet. Otherwise it is that of the species."""
    languages: Mapping[str, int] = {}
    feats: Mapping[Feat, int] = {}
    """Points on top of the attribute."""
    proficiencies: Mapping[Proficiency, int] = {}
    tools: tuple[str, ...] = ()
    """Those that it is proficient with, besides what its traits teach."""
    armor: Gear = Gear()
    shield: Gear = Gear()
    cloak: Gear = Gear()
    artifact: Gear = Gear()
    worn_too: tuple[Id, ...] = ()
    """The serials of gear that it wears besides what is in that slot."""
    bonuses: Mapping[Stat, int] = {}
    """What the player's sheet has beyond the rulebook's formula."""
    stated: Mapping[Stat, int] = {}
    """Figures that the narrator gives outright, in place of the formula."""
    studied: tuple[str, ...] = ()
    """The names of the spells and traits that downtime has taught it, which count to no limit."""
    caster: bool = False
    mana_spent: int = 0
    grace: Grace = Grace()
    form: Form | None = None
    catalogue_ids: tuple[str, ...] = ()
    """Spells and traits that an imported sheet knows only by their place in a catalogue."""
    news: tuple[str, ...] = ()
    """What an upgrade has changed for it, until the narrator has been told."""
    imported: Mapping[str, str] = {}
    """What the last imported sheet said, to tell its changes from the narrator's own."""

    @property
    def kinds(self) -> tuple[str, ...]:
        return self.path, self.species

    def powers(self) -> tuple[Power, ...]:
        return (*self.traits, *self.spells, *self.gear, *self.in_slots())

    def in_slots(self) -> tuple[Gear, ...]:
        return self.armor, self.shield, self.cloak, self.artifact

    def second_pieces(self) -> list[Gear]:
        return [each for each in self.gear if each.serial in self.worn_too and each.sort in WORN]

    def worn(self) -> tuple[Gear, ...]:
        return *self.in_slots(), *self.second_pieces()

    def in_use(self) -> tuple[Power, ...]:
        """What has a slot does nothing while it is only carried."""
        loose = (each for each in self.gear if each.sort not in WORN)
        held = (*self.traits, *self.spells, *loose, *self.worn())
        return tuple(e for e in held if e.name not in self.set_aside()) if self.form else held

    def set_aside(self) -> tuple[str, ...]:
        return self.form.set_aside if self.form else ()


class DelayKind(Labelled):
    FIXED = "fixed", "Fixed"
    RECURSIVE = "recursive", "Recursive"


class TurnDelay(Value, frozen=True):
    kind: DelayKind = DelayKind.FIXED
    turns: int = 2


class Companion(Value, frozen=True):
    controller: Id
    bond: Bond = Bond.TAMED
    order: CompanionCommand = CompanionCommand.FOLLOW
    """The last command, which it follows until it is given another."""
    active: bool = True
    """Whether it joins its controller's fights."""


class Morale(Value, frozen=True):
    left: int
    most: int
    cause: Id | None = None
    """Who last lowered it, and so whom the mount would fear."""


class Npc(Combatant, frozen=True, kw_only=True, tag="mythlight npc"):
    rank: Rank = Rank.STANDARD
    health: int = 8
    pinned: bool = False
    """Whether it keeps that Health in an encounter, instead of a share of the pool."""
    armor: int = 8
    delay: TurnDelay = TurnDelay()
    actions: int = 2
    movement: int = 5
    companion: Companion | None = None
    taming: int | None = None
    """The CS of the next attempt to tame it, once one has been made."""
    mount: bool = False
    """A mount acts last while nobody rides it, unless it is a companion."""
    riders: tuple[Id, ...] = ()
    """The first of them drives."""
    morale: Morale | None = None
    """In the place of Health, while it is ridden."""

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("mount",) if self.mount else ()

    def is_enclosed(self, documents: Documents) -> bool:
        vehicle = documents.find(self.riding, Vehicle) if self.riding else None
        if not (vehicle and vehicle.build is VehicleBuild.LARGE and self.id in vehicle.riders):
            return False
        aboard = (documents.find(id, Character) for id in vehicle.riders)
        watched = any(each and each.riding == vehicle.id for each in aboard)
        return not (watched or self.id in vehicle.visible)


class Vehicle(Npc, frozen=True, kw_only=True, tag="mythlight vehicle"):
    """Its Health is its Durability, and its gear its modifications."""

    build: VehicleBuild = VehicleBuild.MEDIUM
    pinned: bool = True
    length: int = 1
    width: int = 1
    turned: bool = False
    """Whether its length runs north to south."""
    seats: int = 2
    visible: tuple[Id, ...] = ()
    """The occupants of a Large vehicle who can be aimed at."""
    capacity: int = 10
    fuel: int = 10
    thirst: int = 1
    """The Fuel that each Move or Deploy takes."""
    fuel_used: int = 0

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("vehicle",)

    @property
    def footprint(self) -> tuple[int, int]:
        return (self.width, self.length) if self.turned else (self.length, self.width)


class Turn(Value, frozen=True):
    creature: Id
    player: bool
    extra: bool = False
    """Whether it is besides the creature's own."""


class TurnState(Value, frozen=True):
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
    spare_reactions: int = 0
    """Those used this scene of the ones that are only for certain traits."""
    movement: int = 0
    """What is left of this turn's Move actions."""
    moved: int = 0
    """Tiles, since its turn began."""
    stride: int = 0
    """Tiles of the Move action that is under way."""
    longest_stride: int = 0
    """The most tiles of any Move action that its last walk took or went on with."""
    rough: int = 0
    """Rough tiles that rules have let it ignore since its turn began."""
    reloads: int = 0
    further: int = 0
    """Targets that this turn's last attack can still take in, for nothing."""
    fled: bool = False
    """Whether it has moved away from what it fears, this turn."""
    driven: bool = False
    """Whether it has spent a vehicle's Movement for this turn."""
    wielded: str = ""
    """The serial of the weapon that has been in its main hand since its turn began."""
    struck_with: tuple[str, ...] = ()
    """The names of the attacks that it has made in this fight."""
    trail: tuple[Tile, ...] = ()
    """Where it has gone in this scene."""
    attacked_in: tuple[int, ...] = ()
    """The last two scenes in which it attacked."""
    acted: int = 0
    """Actions spent in the whole fight."""
    held: str | None = None
    """The trigger of a held Action."""
    begun: int = 0
    """Its turns so far in this scene, so that going back over one sets off nothing again."""


class Fight(Encounter, frozen=True, kw_only=True, tag="mythlight encounter"):
    """`round` is the scene, and scene 0 is the ambush."""

    difficulty: Difficulty = Difficulty.MODERATE
    ambushers: tuple[Id, ...] = ()
    alert: tuple[Id, ...] = ()
    """Those whom the ambush did not catch out."""
    mounted: tuple[tuple[Id, Id], ...] = ()
    """Each rider and what it rode as the fight began."""
    taken: tuple[Turn, ...] = ()
    """The turns begun in this scene, the active one last."""
    extra_turns: tuple[Id, ...] = ()
    """Those who act next, besides their own turns."""
    swapped: tuple[tuple[Id, Id], ...] = ()
    """Pairs who have traded places in the order."""
    earlier: int = 0
    """Player turns in earlier scenes."""
    cast: tuple[tuple[Id, str], ...] = ()
    """The casters and names of the latest spells, the newest first."""
    turn_states: Mapping[Id, TurnState] = {}
