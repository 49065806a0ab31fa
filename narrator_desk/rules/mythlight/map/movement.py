"""Planning a move: edge to edge, round those in the way, at the price of the ground."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.ground import SOLID, Ground
from narrator_desk.model.map.props import CoverGrade
from narrator_desk.model.map.routes import CreatureRoutes, edge_steps, straight
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import moves
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.moves import (
    NO_WAY,
    Gait,
    Move,
    MoveType,
    TimedReminder,
    Walker,
    price_on_foot,
)
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import sizes
from narrator_desk.rules.mythlight.conditions import FLYING
from narrator_desk.rules.mythlight.documents import Combatant, Vehicle
from narrator_desk.rules.mythlight.enums import Switch
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.map import move_costs, move_triggers
from narrator_desk.rules.mythlight.rolling import range_cover_light


class Mover:
    def __init__(
        self, documents: Documents, field: Battlefield, id: Id, move_type: MoveType
    ) -> None:
        creature = documents.get(id, Combatant)
        if modifiers.is_on(documents, creature, Switch.SQUEEZES):
            smaller = replace(creature, size=sizes.shifted(creature.size, -1))
            squeezed = replace(field.creatures[id], creature=smaller)
            field = Battlefield(field.map, {**field.creatures, id: squeezed}, field.zones)
        if own := [each for each in field.zones if each.follows == id and each.terrain]:
            spare = [each for each in own if field.creatures[id].member.side not in each.sides]
            zones = tuple(each for each in field.zones if each not in spare)
            field = Battlefield(field.map, field.creatures, zones)
        self._documents, self._field, self._body = documents, field, field.creatures[id]
        inert = isinstance(creature, Vehicle) and not followers.riders(documents, creature)
        self._type = MoveType.FORCED if inert or figures.is_down(documents, creature) else move_type
        self._name, self._flying = creature.name, bool(creature.status(FLYING))
        self._has_cabin = creature.has_cabin
        self._own = move_costs.allowance(documents, id)
        self._fight = action_economy.fight_of(documents, self._own.payer)
        self._fright = fear_and_charm.must_flee(
            documents, documents.get(self._own.payer, Combatant)
        )
        self._walks_only = modifiers.is_on(documents, creature, Switch.WALKS_ONLY)
        airborne = self._flying or self._type is not MoveType.WALK
        sure_footed = modifiers.is_on(documents, creature, Switch.IGNORES_ROUGH)
        on_foot = _price_when_sure_footed if sure_footed else price_on_foot
        if not sure_footed and modifiers.is_on(documents, creature, Switch.IGNORES_RUBBLE):
            on_foot = _price_when_sure_on_earth
        intangible = modifiers.is_on(documents, creature, Switch.INTANGIBLE)
        stopped_by = () if intangible else [CoverGrade.FULL] if self._flying else CoverGrade
        price = _price_in_the_air if airborne else on_foot
        self._gait = Gait(price, frozenset(stopped_by), through_walls=intangible)

    def preview(self, stops: Sequence[Tile]) -> Move:
        walked = self._routes.cheapest(stops) if self._type is MoveType.WALK else None
        return self._along(*walked) if walked else self._along(straight(stops), None)

    def walker(self) -> Walker:
        own = self._own
        totals = (own.left + own.movement * moves for moves in range(own.actions + 1))
        budgets = [max(total - own.standing, 0) for total in totals]
        threats = partial(move_triggers.threats, self._documents, self._field, self._body.id)
        return Walker(self._body.id, self._gait, budgets, self._along, self._blockers, threats)

    @cached_property
    def _routes(self) -> CreatureRoutes:
        return self._gait.routes(self._field, self._body.id, self._blockers(self._field.map.box))

    def _along(self, path: tuple[Tile, ...], walked: int | None) -> Move:
        """`walked` is what its ground costs, if it is a way that was found on foot."""
        steps = sum(edge_steps(a, b) for a, b in pairwise(path))
        is_straight = self._type is not MoveType.WALK
        clear = self._routes.is_clear(path) if is_straight else walked is not None
        cost, rough = steps if walked is None else walked, 0
        problems = [*self._landing_problems(path[-1])] or ([] if clear else [NO_WAY])
        if self._type is MoveType.WALK:
            cost -= min(
                move_costs.rough_ignored(self._documents, self._body.id, path), cost - steps
            )
            rough = cost - steps
            cost += self._own.standing
            cost = self._own.eased(cost, move_costs.bonus_on(self._documents, self._body.id, path))
        if self._type is not MoveType.FORCED:
            problems += (*self._cost_problems(cost), *self._fear_problems(path))
        reminders = moves.in_order(self._reminders(path, followed=clear))
        caption = self._caption(steps, cost)
        return Move(
            self._body.id, self._type, path, caption, cost, tuple(problems), reminders, rough
        )

    def reach(self, stops: Sequence[Tile]) -> list[frozenset[Tile]]:
        if self._type is MoveType.JUMP:
            return [frozenset(self._landings(stops))]
        so_far = self._routes.cheapest(stops) if self._type is MoveType.WALK else None
        if not so_far or not (budgets := [each - so_far.cost for each in self._own.budgets()]):
            return []
        costs = self._routes.within(stops[-1], budgets[-1])
        return [
            frozenset(place for place, cost in costs.items() if low < cost <= high)
            for low, high in pairwise((0, *budgets))
        ]

    def zone_reminders(self) -> list[Reminder]:
        return [] if self._flying else moves.zone_reminders(self._field, self._body.id)

    def is_steered_by(self, id: Id) -> bool:
        return self._own.payer == id

    def in_one_move(self) -> set[Tile]:
        start = self._body.box[:2]
        return {start, *self._routes.within(start, self._own.movement - self._own.standing)}

    def _others(self, area: Box) -> Iterator[PlacedCreature]:
        everyone = self._field.creatures.values()
        return (each for each in everyone if each.box.meets(area) and self._is_stopped_by(each))

    def _is_stopped_by(self, other: PlacedCreature) -> bool:
        """The conscious block the way, but not that of a Small or Tiny one two sizes smaller."""
        if isinstance(other.creature, Vehicle):
            return not other.linked_to(self._body)
        size, is_big = self._body.creature.size, other.box.width > 1
        beside_tiny = size is Size.TINY and other.creature.size is Size.MEDIUM
        slips = beside_tiny or (is_big and size in (Size.TINY, Size.SMALL))
        if slips or other.linked_to(self._body):
            return False
        return range_cover_light.is_conscious(self._documents, other)

    def _blockers(self, area: Box) -> list[Box]:
        passes = modifiers.is_on(self._documents, self._body.creature, Switch.PASSES_THROUGH)
        return [] if self._flying or passes else [other.box for other in self._others(area)]

    def _landings(self, stops: Sequence[Tile]) -> Iterator[Tile]:
        start = stops[-1]
        left = self._own.jump - sum(edge_steps(a, b) for a, b in pairwise(stops))
        for place in Box(*start).grown(left).tiles():
            near = 0 < edge_steps(start, place) <= left and not any(self._landing_problems(place))
            if near and self._routes.is_clear(straight((start, place))):
                yield place

    def _landing_problems(self, place: Tile) -> Iterator[str]:
        map = self._field.map
        for box in moves.footprints(self._field.parts(self._body.id), place):
            there = (each.creature.name for each in self._others(box))
            grounds = (map.ground_at(tile) for tile in box.tiles())
            price = _price_in_the_air if self._flying else price_on_foot
            if name := next(there, None):
                yield f"{name} is in that space."
            elif (closed := next((each for each in grounds if not price(each)), None)) is not None:
                yield f"{closed.label} is impassable."

    def _cost_problems(self, cost: int) -> Iterator[str]:
        own, name, jumping = self._own, self._name, self._type is MoveType.JUMP
        needed = 1 if jumping else own.moves_for(cost)
        payer = self._documents.get(own.payer, Combatant).name
        if not (own.movement or own.left):
            yield f"{name} has no Movement."
        elif jumping and self._walks_only:
            yield f"{name} cannot jump."
        elif jumping and own.standing:
            yield f"{name} is Prone, and must stand before jumping."
        elif jumping and cost > own.jump:
            yield f"{name} can jump {pluralised(own.jump, 'tile')}."
        elif self._fight and needed > own.actions and self._has_cabin:
            yield f"{name} has one Move a turn, of {pluralised(own.movement, 'tile')}."
        elif self._fight and not own.actions and needed:
            yield f"{payer} has no Actions left."
        elif self._fight and needed > own.actions:
            yield f"That takes {needed} Actions, and {payer} has {own.actions}."
        if self._fight and self._fight.active != own.payer and own.paid_with is Cost.ACTION:
            yield f"It is not {payer}’s turn."

    def _fear_problems(self, path: Sequence[Tile]) -> Iterator[str]:
        if self._fright and not fear_and_charm.leads_away(self._documents, self._own.payer, path):
            yield f"{self._name} is Feared, and has yet to move away from {self._fright.name}."

    def _reminders(self, path: Sequence[Tile], followed: bool) -> Iterator[TimedReminder]:
        """When no way was found, nothing is known of what lay between the ends."""
        field, id, steps = self._field, self._body.id, list(enumerate(path))[1:]
        on_the_floor = followed and self._type is not MoveType.JUMP
        if not self._flying:
            yield from moves.hazards_met(field, id, steps if on_the_floor else steps[-1:])
        if self._type is MoveType.WALK and followed and not self._flying:
            yield from move_triggers.slips(self._documents, field, id, path)
        if self._type is not MoveType.FORCED:
            yield from move_triggers.opportunities(self._documents, field, id, path)

    def _caption(self, steps: int, cost: int) -> str:
        own, tiles = self._own, pluralised(steps, "tile")
        if self._type is MoveType.FORCED:
            return f"Forced {tiles}"
        if self._type is MoveType.JUMP:
            return f"Jump {steps} of {pluralised(own.jump, 'tile')}"
        words = ["Stands"] * bool(own.standing) + [f"Flies {tiles}" if self._flying else tiles]
        if self._fight:
            words.append(f"{cost} of {own.available(cost)} Movement")
            words.append(pluralised(needed, "Action") if (needed := own.moves_for(cost)) else "")
        elif cost != steps:
            words.append(f"{cost} Movement")
        return " · ".join(filter(None, words))


class Carried:
    """Dragging a rider or a passenger moves whatever carries it."""

    def __init__(self, mover: Mover, rider: PlacedCreature, carrier: PlacedCreature) -> None:
        self._mover, self._id = mover, rider.id
        self._offset = rider.token.x - carrier.token.x, rider.token.y - carrier.token.y

    def preview(self, stops: Sequence[Tile]) -> Move:
        move = self._mover.preview(self._shifted(stops, -1))
        return replace(move, creature=self._id, path=self._shifted(move.path, 1))

    def reach(self, stops: Sequence[Tile]) -> list[frozenset[Tile]]:
        bands = self._mover.reach(self._shifted(stops, -1))
        return [frozenset(self._shifted(band, 1)) for band in bands]

    def zone_reminders(self) -> list[Reminder]:
        """They fall on the carrier, and only in its driver's turn."""
        return self._mover.zone_reminders() if self._mover.is_steered_by(self._id) else []

    def _shifted(self, path: Iterable[Tile], way: int) -> tuple[Tile, ...]:
        return tuple((x + way * self._offset[0], y + way * self._offset[1]) for x, y in path)


def _price_when_sure_footed(ground: Ground) -> int:
    return min(price_on_foot(ground), 1)


def _price_when_sure_on_earth(ground: Ground) -> int:
    return 1 if ground in (Ground.RUBBLE, Ground.MUD) else price_on_foot(ground)


def _price_in_the_air(ground: Ground) -> int:
    return 0 if ground in SOLID else 1
