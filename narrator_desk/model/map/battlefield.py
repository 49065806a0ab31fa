"""One map with one encounter's creatures on it: who stands where, and what lies underfoot."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tiles import Box, Point, Tile
from narrator_desk.model import encounters
from narrator_desk.model.creatures import Creature, Presence, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Encounter, Member, Side, Stage, Standing, Token, Zone
from narrator_desk.model.map.battle_map import BattleMap, Hazard


class PlacedCreature(Struct, frozen=True):
    """A creature as it stands on the map."""

    creature: Creature
    member: Member
    token: Token

    @property
    def id(self) -> Id:
        return self.creature.id

    @property
    def box(self) -> Box:
        return Box(self.token.x, self.token.y, *self.creature.footprint)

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
    def of(cls, documents: Documents, encounter: Encounter | None, map: BattleMap) -> "Battlefield":
        """Those who have fled, and characters who are away, are not on it."""
        if not encounter:
            return cls(map, {})
        # Once a fight is over, the party is the party again, whatever became of it there.
        over = documents.campaign.party_order if encounter.stage is Stage.ENDED else ()
        members = {each.creature: each for each in encounter.roster if each.creature not in over}
        creatures = {}
        for token in (token for token in encounter.tokens if token.map == map.id):
            creature = documents.find(token.creature, Creature)
            member = creature and (members.get(creature.id) or _bystander(creature))
            if creature and member and member.standing is not Standing.FLED:
                creatures[creature.id] = PlacedCreature(creature, member, token)
        return cls(map, creatures, tuple(zone for zone in encounter.zones if zone.map == map.id))

    @classmethod
    def under(cls, documents: Documents, creature: Id) -> "Battlefield | None":
        """Where a creature of the current encounter stands, if it is on a map."""
        encounter = encounters.current_encounter(documents)
        token = encounter and encounter.token(creature)
        map = token and documents.find(token.map, BattleMap)
        field = cls.of(documents, encounter, map) if map else None
        return field if field and creature in field.creatures else None

    def without_hidden(self) -> "Battlefield":
        """As it would be if the hidden creatures, and so their lights, were not there."""
        shown = {id: placed for id, placed in self.creatures.items() if not placed.member.hidden}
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
        carried = (
            replace(light, x=placed.box.centre[0], y=placed.box.centre[1])
            for placed in self.creatures.values()
            if (light := placed.token.light)
        )
        return [*self.map.lights(), *carried]

    @cached_property
    def zone_hazards(self) -> tuple[Hazard, ...]:
        """Each zone as the hazard that it makes, as far as the walls now let it reach."""
        return tuple(
            Hazard(
                id=zone.id, name=zone.name, outcomes=zone.outcomes, revealed=zone.revealed
            ).covering(zone.template.tiles(self.map.sight_barriers()))
            for zone in self.zones
        )

    @property
    def hazards(self) -> tuple[Hazard, ...]:
        return (*self.map.hazards, *self.zone_hazards)

    @cached_property
    def hazard_tiles(self) -> Mapping[Id, frozenset[Tile]]:
        return {hazard.id: hazard.tiles for hazard in self.hazards}


def _bystander(creature: Creature) -> Member | None:
    """The party is on no roster until a fight starts."""
    present = creature.role is Role.CHARACTER and creature.presence is Presence.PRESENT
    return Member(creature.id, Side.PARTY) if present else None
