"""What a Simple Attack campaign stores."""

from collections.abc import Mapping

from msgspec import field

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Id, Value, new_id
from narrator_desk.model.encounters import Encounter, Side
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver, Spell
from narrator_desk.rules.simple_attack.enums import Aptitude, Class


class Skill(Value, frozen=True):
    name: str
    aptitude: Aptitude = Aptitude.PLAIN
    backstory: bool = False
    """A Talent with good plot hooks, which is never lost."""


class Defense(Value, frozen=True):
    name: str
    strong: bool = False
    rulings: Mapping[str, bool] = {}
    """Whether the narrator has said that it applies, for each kind of attack."""


class Weapon(Value, frozen=True, kw_only=True):
    name: str
    damage: int = 1
    """One of 0 never deals any, whatever would be added."""
    ranged: bool = False
    favored: bool = False
    unarmed: bool = False
    element: str = ""
    dice: int = 0
    """The elemental d6s that it adds."""
    penalty: int = 0
    """What a hit gives its target for a round."""
    style: str = ""
    """The name of a Defense that would apply against it."""
    id: Id = field(default_factory=new_id)


class Magic(Value, frozen=True, tag="magic"):
    """One circle of a spell or ritual, learned."""

    spell: str | Spell
    """The key of a listed one, or the narrator's own."""
    circle: int = 1
    element: str = ""
    backstory: bool = False
    """With good plot hooks it costs no hp."""
    dose: bool = False
    """Brewed or cooked: free, and gone once used."""
    id: Id = field(default_factory=new_id)


class Training(Value, frozen=True, tag="training"):
    """A maneuver, learned."""

    maneuver: str | Maneuver
    off_class: bool = False
    choice: str = ""
    """Such as a terrain. If it is a skill, the maneuver serves that one alone."""
    id: Id = field(default_factory=new_id)


Known = Magic | Training
"""A spell, ritual or maneuver that a creature has learned."""


class Ritual(Value, frozen=True):
    """Magic, or a slow maneuver, that is under way."""

    known: Known
    left: int
    """Turns to begin before it can be completed."""
    targets: tuple[Id, ...] = ()


class Combatant(Creature, frozen=True, kw_only=True):
    levels: Mapping[Class, int] = {}
    first_hp: int = 9
    stated_hp: int = 0
    """A maximum that replaces the rule's, or 0."""
    weapons: tuple[Weapon, ...] = ()
    skills: tuple[Skill, ...] = ()
    defenses: tuple[Defense, ...] = ()
    magic: tuple[Magic, ...] = ()
    spellbook: bool = False
    maneuvers: tuple[Training, ...] = ()
    miss_chance: int = 0
    healed_by: tuple[str, ...] = ()
    undead: bool = False
    """Heal magic damages it."""
    knockouts: int = 0
    ritual: Ritual | None = None
    dead: bool = False

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(sorted(self.levels, key=lambda each: -self.levels[each]))

    @property
    def known(self) -> tuple[Known, ...]:
        return (*self.magic, *self.maneuvers)

    def skills_that_are(self, aptitude: Aptitude) -> list[str]:
        return [each.name for each in self.skills if each.aptitude is aptitude]


class Character(Combatant, frozen=True, kw_only=True, tag="simple attack character"):
    role: Role = Role.CHARACTER


class Npc(Combatant, frozen=True, kw_only=True, tag="simple attack npc"):
    minion: bool = False
    boss: bool = False
    tier: int = 1
    """A minion's. That of a major NPC follows from its classes."""


class InitiativeSlot(Value, frozen=True):
    """A place in the turn order: one creature's, or that of a gang of minions."""

    creatures: tuple[Id, ...]
    initiative: int = 0
    free_turns: int = 0
    """Surprise rounds that it has yet to finish."""
    begun: bool = False
    done: bool = False
    """Whether it has had this round's turn, or is having it. One that delays is only `begun`."""
    acted: tuple[Id, ...] = ()
    """Who had spent their action when it delayed."""


class Fight(Encounter, frozen=True, kw_only=True, tag="simple attack fight"):
    """Round 0 holds the surprise rounds."""

    prepared: Side | None = None
    """Who is expected to be ready, or in ambush."""
    order: tuple[InitiativeSlot, ...] = ()
    acted: tuple[Id, ...] = ()
    """Who has spent their action in this turn."""

    def slot(self, creature: Id | None) -> InitiativeSlot | None:
        for slot in self.order:
            if creature in slot.creatures:
                return slot
        return None
