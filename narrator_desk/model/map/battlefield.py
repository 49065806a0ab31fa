"""One map with everyone who is on it: who stands where, and what lies underfoot."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tiles import Box, Point, Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Presence, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import (
    Encounter,
    Member,
    Side,
    Stage,
    Standing,
    Token,
    Zone,
    current_encounter,
    running_fight,
)
from narrator_desk.model.map.battle_map import BattleMap, Hazard
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.places import Occupants
from narrator_desk.model.rule_language.rules import Terrain

if TYPE_CHECKING:
    from narrator_desk.grid.barriers import Barriers

_GOING = {Terrain.SLIPPERY: Ground.ICE, Terrain.ROUGH: Ground.RUBBLE}
"""The ground that each goes like."""


class PlacedCreature(Struct, frozen=True, dict=True):
    """A creature as it stands on the map."""

    creature: Creature
    member: Member
    token: Token
    waiting: bool = False
    """Whether its encounter has yet to come to the table, so that players know nothing of it."""

    @property
    def id(self) -> Id:
        return self.creature.id

    @cached_property
    def box(self) -> Box:
        return Box(self.token.x, self.token.y, *self.creature.footprint)

    @property
    def light(self) -> Light | None:
        """What it carries, where that now shines from."""
        light = self.token.light
        return light and replace(light, x=self.box.centre[0], y=self.box.centre[1])

    @property
    def is_secret(self) -> bool:
        return self.member.hidden or self.waiting

    @property
    def area(self) -> int:
        return self.box.width * self.box.height

    def linked_to(self, other: "PlacedCreature") -> bool:
        """Whether they are the same creature, or parts of one."""
        link = self.token.link
        return self.id == other.id or (link is not None and link == other.token.link)


@dataclass(frozen=True, eq=False)
class Battlefield:
    map: BattleMap
    creatures: Mapping[Id, PlacedCreature]
    zones: tuple[Zone, ...] = ()

    @classmethod
    def of(cls, documents: Documents, map: BattleMap) -> "Battlefield":
        """Those who have fled, and characters who are away, are not on it."""
        occupants = places.occupants_of(documents, map.id)
        if (latest := _latest.get(map.id)) and (field := latest.now(documents, map, occupants)):
            return field
        rosters = _Rosters(documents)
        placed = [rosters.placed(token) for token in occupants.tokens]
        here = {e.id: e for e in placed if e and e.member.standing is not Standing.FLED}
        field = cls(map, here, occupants.zones)
        if len(_latest) > _MOST_MAPS:
            _latest.clear()
        fight = running_fight(documents)
        if fight and all(each and rosters.is_playing(each.id) for each in placed):
            _latest[map.id] = _Latest(field, occupants.tokens, fight.roster)
        return field

    @classmethod
    def under(cls, documents: Documents, creature: Id) -> "Battlefield | None":
        """Where a creature stands, if it is on a map and the fight is not played without one."""
        if (fight := current_encounter(documents)) and fight.is_off_the_map:
            return None
        token = places.token_of(documents, creature)
        map = token and documents.find(token.map, BattleMap)
        field = cls.of(documents, map) if map else None
        return field if field and creature in field.creatures else None

    def without_hidden(self) -> "Battlefield":
        """As it would be if the hidden and the waiting, and so their lights, were not there."""
        shown = {id: placed for id, placed in self.creatures.items() if not placed.is_secret}
        return Battlefield(self.map, shown, self.zones)

    def at(self, point: Point) -> PlacedCreature | None:
        """Who is at a point. Of those who share a tile, the smallest is on top."""
        here = [placed for placed in self.creatures.values() if placed.box.holds(point)]
        return min(reversed(here), key=lambda each: max(each.box[2:]), default=None)

    def parts(self, id: Id) -> list[PlacedCreature]:
        """A creature, and then the others that are linked to it."""
        first = self.creatures[id]
        return [first, *(p for p in self.creatures.values() if p.id != id and p.linked_to(first))]

    def is_riding(self, placed: PlacedCreature) -> bool:
        """Whether it lies on a linked token of its own size, which it would wholly hide."""
        shared = placed.token.link and any(p.box == placed.box for p in self.parts(placed.id)[1:])
        return bool(shared) and self.at(placed.box.centre) is placed

    def lights(self) -> list[Light]:
        """The lamps that are lit, and what is carried."""
        return [*self.map.lights(), *filter(None, (e.light for e in self.creatures.values()))]

    @cached_property
    def light_set(self) -> frozenset[Light]:
        return frozenset(self.lights())

    @cached_property
    def zone_hazards(self) -> tuple[Hazard, ...]:
        """Each zone as the hazard that it makes, as far as the walls now let it reach."""
        return tuple(
            replace(
                _covered(zone.template, self.map.sight_barriers()),
                id=zone.id,
                name=zone.name,
                outcomes=zone.outcomes,
                revealed=zone.revealed,
            )
            for zone in self.zones
        )

    @property
    def hazards(self) -> tuple[Hazard, ...]:
        return (*self.map.hazards, *self.zone_hazards)

    @cached_property
    def hazard_tiles(self) -> Mapping[Id, frozenset[Tile]]:
        return {hazard.id: hazard.tiles for hazard in self.hazards}

    def zones_of(self, terrain: Terrain) -> Mapping[Tile, Zone]:
        laid = (zone for zone in self.zones if zone.terrain is terrain)
        return {tile: zone for zone in laid for tile in self.hazard_tiles[zone.id]}

    @cached_property
    def laid_ground(self) -> Mapping[Tile, Ground]:
        """What zones have made of the floor, where there is one."""
        return {
            tile: ground
            for terrain, ground in _GOING.items()
            for tile in self.zones_of(terrain)
            if self.map.ground_at(tile).footing is not Footing.IMPASSABLE
        }

    def ground_at(self, tile: Tile) -> Ground:
        return self.laid_ground.get(tile) or self.map.ground_at(tile)


class _Latest(Struct):
    """The last field of a map on which everyone is in the running fight. Each attack asks again."""

    field: Battlefield
    tokens: tuple[Token, ...]
    roster: tuple[Member, ...]

    def now(self, documents: Documents, map: BattleMap, there: Occupants) -> Battlefield | None:
        """Brought up to date, unless somebody has come or gone."""
        field, fight = self.field, running_fight(documents)
        if not fight or fight.roster is not self.roster or len(there.tokens) != len(self.tokens):
            return None
        changed = {}
        for token, before in zip(there.tokens, self.tokens, strict=True):
            creature, was = documents.lookup(token.creature), field.creatures.get(token.creature)
            if token.creature != before.creature or not isinstance(creature, Creature):
                return None
            if was and (creature is not was.creature or token is not was.token):
                changed[was.id] = PlacedCreature(creature, was.member, token)
        if changed or map is not field.map or there.zones is not field.zones:
            field = Battlefield(map, {**field.creatures, **changed}, there.zones)
            self.field, self.tokens = field, there.tokens
        return field


_latest: dict[Id, _Latest] = {}
_MOST_MAPS = 8


@lru_cache(maxsize=256)
def _covered(area: Template, walls: "Barriers") -> Hazard:
    return Hazard(id="", name="").covering(area.tiles(walls))


class _Rosters:
    """Finds each creature's part in its encounter, reading each roster only once."""

    def __init__(self, documents: Documents) -> None:
        self._documents, self._current = documents, documents.campaign.encounter
        self._read: dict[Id | None, tuple[Mapping[Id, Member], bool]] = {}

    def placed(self, token: Token) -> PlacedCreature | None:
        if not (creature := self._documents.find(token.creature, Creature)):
            return None
        if member := self._roster(self._current)[0].get(creature.id):
            return PlacedCreature(creature, member, token)
        own = None if creature.role is Role.CHARACTER else token.encounter or creature.owner
        if own:
            members, waiting = self._roster(own)
            member = members.get(creature.id)
            return PlacedCreature(creature, member, token, waiting) if member else None
        present = creature.presence is Presence.PRESENT
        return PlacedCreature(creature, Member(creature.id, Side.PARTY), token) if present else None

    def is_playing(self, id: Id) -> bool:
        return id in self._roster(self._current)[0]

    def _roster(self, id: Id | None) -> tuple[Mapping[Id, Member], bool]:
        if id not in self._read:
            documents = self._documents
            fight = documents.find(id, Encounter)
            # Once a fight is over, the party is the party again, whatever became of it there.
            over = documents.campaign.party_order if fight and fight.stage is Stage.ENDED else ()
            roster = (each for each in (fight.roster if fight else ()) if each.creature not in over)
            self._read[id] = {m.creature: m for m in roster}, places.is_waiting(documents, id)
        return self._read[id]
