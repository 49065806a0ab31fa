"""Paying for movement: each Move action gives full Movement, and what is left lasts the turn."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Tile, straight_distance
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import half
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.company import side_of
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import counters, figures
from narrator_desk.rules.mythlight.conditions import PRONE
from narrator_desk.rules.mythlight.documents import Combatant, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Fact, Stat
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.rolling import range_cover_light


class Allowance(Struct, frozen=True):
    """What a creature has to move with."""

    payer: Id
    """Whose Actions it takes: its own, or those of whoever rides or drives."""
    movement: int
    """For each Move action, once it is on its feet."""
    standing: int
    """What it costs to get up first."""
    left: int = 0
    """From a Move that it has already paid for."""
    actions: int = 0
    paid_with: Cost = Cost.ACTION

    @property
    def jump(self) -> int:
        return half(self.movement)

    def budgets(self) -> list[int]:
        """What it can spend on tiles with no further Action, with one, with two…"""
        totals = (self.left + self.movement * moves for moves in range(self.actions + 1))
        return [total - self.standing for total in totals if total > self.standing]

    def moves_for(self, cost: int) -> int:
        """How many more Move actions it takes."""
        short = max(cost - self.left, 0)
        return -(-short // self.movement) if self.movement else min(short, 1)

    def eased(self, cost: int, bonus: int) -> int:
        """What a way costs, if each Move action that it takes goes this much further on it."""
        if bonus <= 0 or not self.movement:
            return cost
        moves = replace(self, movement=self.movement + bonus).moves_for(cost)
        return min(cost, self.left + self.movement * moves)

    def strides(self, so_far: int, steps: int, cost: int) -> tuple[int, int]:
        """The tiles of the last Move action that a way takes, and the most of any that it takes.

        What is left over goes on with the Move that has come `so_far`.
        """
        moves = self.moves_for(cost)
        if not moves:
            return so_far + steps, so_far + steps
        last = cost - self.left - self.movement * (moves - 1)
        carried_on = so_far + steps * self.left // cost if self.left else 0
        return steps * last // cost, max(carried_on, min(steps * self.movement // cost, steps))

    def available(self, cost: int) -> int:
        """The Movement at hand after those Actions, as far as it has them."""
        return self.left + self.movement * min(self.moves_for(cost), self.actions)


def allowance(documents: Documents, id: Id) -> Allowance:
    creature = followers.moving_body(documents, id)
    id = next(iter(followers.riders(documents, creature)), creature).id
    fight = action_economy.fight_of(documents, id)
    upright = tuple(status for status in creature.statuses if status.key != PRONE)
    movement = figures.movement(documents, replace(creature, statuses=upright)).value
    standing = movement if edition_of(documents).standing_takes_action else half(movement)
    own = Allowance(id, movement, standing if creature.status(PRONE) else 0)
    if not fight:
        return own
    state = fight.turn_states[id]
    if fight.active == id:
        left = state.movement if movement or isinstance(creature, Vehicle) else 0
        actions = max(state.actions - state.spent, 0)
        moves = min(actions, int(not state.driven)) if creature.has_cabin else actions
        return replace(own, left=left, actions=moves)
    if state.held is not None:
        return replace(own, actions=1, paid_with=Cost.HELD)
    return replace(own, actions=max(figures.actions(documents, creature).value, 0))


def bonus_on(documents: Documents, id: Id, path: Sequence[Tile]) -> int:
    """The Movement that rules add for going this way: from enemies, or after or to an ally."""
    creature, fight = documents.get(id, Combatant), action_economy.fight_of(documents, id)

    def added(*facts: Fact) -> int:
        move = Happening(id, id, frozenset(facts))
        return sum(
            [term.amount for term in modifiers.terms(documents, creature, Stat.MOVEMENT, move)]
        )

    matters = added(Fact.RETREAT, Fact.TRAIL, Fact.TO_BONDED) != (usual := added())
    if not (matters and fight and (field := Battlefield.under(documents, id))):
        return 0
    foes = [each.box for each in range_cover_light.enemies(documents, field, id)]
    bonded = [field.creatures[e.chosen].box for e in creature.traits if e.chosen in field.creatures]

    def gained_on(others: Sequence[Box]) -> int:
        before, after = (
            min((straight_distance(Box(*end), other) for other in others), default=0)
            for end in (path[0], path[-1])
        )
        return before - after

    side, states = side_of(documents, id), fight.turn_states.items()
    trodden = {
        t for who, s in states if who != id and side_of(documents, who) is side for t in s.trail
    }
    ways = {
        Fact.RETREAT: gained_on(foes) < 0,
        Fact.TRAIL: trodden.issuperset(path[1:-1]),
        Fact.TO_BONDED: gained_on(bonded) > 0,
    }
    return added(*(fact for fact, holds in ways.items() if holds)) - usual


def rough_ignored(documents: Documents, id: Id, path: Sequence[Tile]) -> int:
    """How many of the Rough tiles on this way cost no more than others, by a rule."""
    most = figures.changed(documents, documents.get(id, Combatant), Stat.ROUGH_TILES, 0, None)
    if not (most and (field := Battlefield.under(documents, id))):
        return 0
    fight = action_economy.fight_of(documents, id)
    rough = sum([field.ground_at(tile).footing is Footing.ROUGH for tile in path[1:]])
    return min(rough, max(most - (fight.turn_states[id].rough if fight else 0), 0))


def spend(draft: Draft, id: Id, cost: int) -> None:
    """Take Movement from what is left over, and then from as many Move actions as it needs."""
    own = allowance(draft, id)
    for _ in range(moves := min(own.moves_for(cost), max(own.actions, 1))):
        take_move(draft, own.payer, own.paid_with)
    free = moves * action_economy.free_tiles(draft, draft.get(own.payer, Combatant))
    action_economy.update(draft, own.payer, movement=max(own.available(cost) - cost, 0) + free)


def take_move(draft: Draft, id: Id, cost: Cost | None = None) -> None:
    """A vehicle burns Fuel for it, and a Big or Large one has only one Move a turn."""
    action_economy.spend(draft, id, cost=cost)
    vehicle = followers.moving_body(draft, id)
    if vehicle.id == id or not isinstance(vehicle, Vehicle):
        return
    counters.burn_fuel(draft, vehicle.id)
    if vehicle.has_cabin and (fight := action_economy.fight_of(draft, id)):
        if fight.turn_states[id].driven:
            draft.flag(f"{vehicle.name} has had its Move this turn.")
        action_economy.update(draft, id, driven=True)
