"""A fight as tactics see it: who is in it, how they are, and where."""

from dataclasses import dataclass
from functools import cached_property

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.effects import status_key
from narrator_desk.model.encounters import Encounter, Member, Side, Standing, Zone
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.illumination import Illumination, illuminate
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.rules.registry import system_of
from narrator_desk.tactics.geometry import Geometry, geometry_of
from narrator_desk.tactics.profiles import Profile, Profiles
from narrator_desk.tactics.status_worth import worth_of


@dataclass(slots=True, eq=False)
class Fighter:
    id: Id
    side: Side
    hidden: bool
    creature: Creature
    health: int = 0
    full: int = 0
    box: Box | None = None
    out: bool = False
    """Whether it is down, and past healing."""
    unseen: bool = False
    """Whether a condition hides it, or has it taken for dead."""
    borne: frozenset[str] = frozenset()
    """The keys of its statuses."""
    known_profile: Profile | None = None


class Board:
    """Call `refresh` after an edit, to take in what it has changed."""

    def __init__(self, documents: Documents, fight: Id, profiles: Profiles, map: Id | None) -> None:
        self.documents, self.fight, self.profiles, self._map = documents, fight, profiles, map
        self.system = system_of(documents)
        self.tactics, self.distance = self.system.tactics, self.system.language.distance
        self.fighters: dict[Id, Fighter] = {}
        self.layout: Layout | None = None
        """None when it is played with no map."""
        self._roster: tuple[Member, ...] = ()
        self._laid: tuple[Document | None, ...] = ()
        self._occupants = places.occupants_id(map or "")
        self.refresh()

    def refresh(self) -> None:
        lookup, fight = self.documents.lookup, self.documents.get(self.fight, Encounter)
        self._skill = fight.enemy_skill
        if fight.roster is not self._roster:
            self._enrol(fight.roster)
        for fighter in self.fighters.values():
            if (now := lookup(fighter.id)) is not fighter.creature and isinstance(now, Creature):
                self._update(fighter, now)
        if self._map:
            laid = lookup(self._map), lookup(self._occupants)
            if not self._laid or laid[0] is not self._laid[0] or laid[1] is not self._laid[1]:
                self._laid = laid
                self._lay_out(self.documents.get(self._map, BattleMap))

    def profile(self, fighter: Fighter) -> Profile:
        if not fighter.known_profile:
            fighter.known_profile = self.profiles.of(self.documents, fighter.creature)
        return fighter.known_profile

    def temperament(self, fighter: Fighter) -> Temperament:
        return fighter.creature.temperament or self.profile(fighter).temperament

    def skill(self, fighter: Fighter) -> EnemySkill:
        """Players are taken to do their best."""
        return self._skill if fighter.side is Side.ENEMY else EnemySkill.RUTHLESS

    def stands(self, side: Side) -> bool:
        return any(each.health for each in self.fighters.values() if each.side is side)

    def _enrol(self, roster: tuple[Member, ...]) -> None:
        self._roster, self._laid, before = roster, (), self.fighters
        self.fighters = {}
        for member in (each for each in roster if each.standing is Standing.FIGHTING):
            id = member.creature
            if self.tactics.must_be_beaten(self.documents, id):
                creature = self.documents.get(id, Creature)
                fighter = before.get(id) or Fighter(id, member.side, member.hidden, creature)
                fighter.side, fighter.hidden = member.side, member.hidden
                self.fighters[id] = fighter
                self._update(fighter, creature)

    def _update(self, fighter: Fighter, now: Creature) -> None:
        if now.statuses or fighter.borne:
            found = (self.system.conditions.find(self.documents, each) for each in now.statuses)
            fighter.unseen = any(each.conceals or each.feigns for each in found if each)
            fighter.borne = frozenset(map(status_key, now.statuses))
        fighter.creature, fighter.known_profile = now, None
        fighter.health = self.tactics.health(self.documents, fighter.id)
        fighter.out = not fighter.health and self.system.language.is_out(self.documents, now)
        fighter.full = fighter.health + now.wounds

    def _lay_out(self, map: BattleMap) -> None:
        same = self.layout and self.layout.geometry.map is map
        geometry = self.layout.geometry if self.layout and same else geometry_of(map)
        self.layout = Layout(self.documents, Battlefield.of(self.documents, map), geometry)
        field, body = self.layout.field, self.tactics.body
        for id, fighter in self.fighters.items():
            placed = field.creatures.get(id)
            if placed and placed.token.link:
                placed = field.creatures.get(body(self.documents, id), placed)
            fighter.box = placed.box if placed else None


class Layout:
    """The map while nobody moves. Its `field` is good only for where they stand."""

    def __init__(self, documents: Documents, field: Battlefield, geometry: Geometry) -> None:
        self._documents, self.field, self.geometry = documents, field, geometry
        self._perils: dict[Id, frozenset[Tile]] = {}

    def light_on(self, box: Box) -> LightLevel:
        """Dim light hinders nobody."""
        level = self._illumination.on(box)
        return LightLevel.VISIBLE if level is LightLevel.DIM else level

    def perils(self, fighter: Fighter) -> frozenset[Tile]:
        """The harmful ground that it knows of. Enemies know the traps of their own place."""
        if not (self.field.zones or self.field.map.hazards):
            return frozenset()
        if fighter.id not in self._perils:
            home, field = fighter.side is Side.ENEMY, self.field
            known = [e.id for e in field.map.hazards if e.outcomes and (e.revealed or home)]
            zones = (e for e in field.zones if e.affects(Member(fighter.id, fighter.side)))
            known += (e.id for e in zones if self.knows_of(fighter, e) and self._harms(e))
            self._perils[fighter.id] = frozenset().union(*(field.hazard_tiles[id] for id in known))
        return self._perils[fighter.id]

    def knows_of(self, fighter: Fighter, zone: Zone) -> bool:
        layer = self.field.creatures.get(zone.status.source or "") if zone.status else None
        return zone.revealed or fighter.side is (layer.member.side if layer else Side.ENEMY)

    def _harms(self, zone: Zone) -> bool:
        return bool(
            zone.outcomes or (zone.status and sum(worth_of(self._documents, zone.status)) < 0)
        )

    @cached_property
    def _illumination(self) -> Illumination:
        return illuminate(self.field)
