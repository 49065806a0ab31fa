"""The opponent that tactics must beat: it walks to the nearest foe, and attacks."""

from functools import partial

from narrator_desk.campaign.map import moves_and_reminders
from narrator_desk.forecast.simulated_fight import SimulatedFight
from narrator_desk.grid.sight import sees
from narrator_desk.grid.tiles import Box, king_distance
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.system import ActionVerb
from narrator_desk.rules.tactics import Spent
from narrator_desk.tactics.answers import answering
from narrator_desk.tactics.plans import Walk


class AgainstBaseline(SimulatedFight):
    """One side is played by the baseline, which takes its Reactions as the other does."""

    def __init__(self, side, *args):
        self._side = side
        super().__init__(*args)

    def take_turn(self, actors):
        fighters = [self.board.fighters[id] for id in actors if id in self.board.fighters]
        if any(each.side is not self._side for each in fighters):
            super().take_turn(actors)
            return
        for me in fighters:
            self._try(me, "stand", ())
            for _ in range(2):
                foe = me.health and self._nearest(me)
                if not foe or self._attack(me, foe) or not self._walk(me, foe):
                    break

    def _nearest(self, me):
        foes = [e for e in self.board.fighters.values() if e.health and e.side.opposes(me.side)]
        return min(foes, key=lambda each: king_distance(me.box, each.box), default=None)

    def _attack(self, me, foe):
        """With the first weapon that reaches."""
        offered = self.board.system.actions.offered(self.draft, me.id, [foe.id])
        weapons = [e.key for e in offered if e.verb is ActionVerb.ATTACK and not e.group]
        in_sight = sees(self.board.layout.field.map.sight_barriers(), me.box, foe.box)
        return in_sight and any(self._try(me, key, [foe.id]) for key in weapons)

    def _try(self, me, key, targets):
        offered = self.board.system.actions.offered(self.draft, me.id, targets)
        edit = next((each.edit for each in offered if each.key == key), None)
        done = edit and self.draft.attempt(partial(answering, given={"attackers": 1}, edit=edit))
        self.settle()
        return done

    def _walk(self, me, foe):
        """One move along the shortest way to its side."""
        draft, tactics = self.draft, self.board.tactics
        field = Battlefield.under(draft, me.id)
        walker = tactics.walker(draft, field, me.id, Spent())
        routes = walker.gait.routes(field, me.id, walker.blockers(field.map.box))
        start, size = me.box[:2], me.box[2:]
        taken = [e.box for e in self.board.fighters.values() if e.health and e is not me]

        def is_free(tile):
            return not any(Box(*tile, *size).meets(box) for box in taken)

        costs = routes.within(start, 60)
        free = filter(is_free, costs)
        goal = min(free, key=lambda t: king_distance(Box(*t, *size), foe.box), default=None)
        path = routes.cheapest([start, goal]).tiles[1:] if goal else ()
        stops = [t for t in path if costs[t] <= tactics.one_move(draft, me.id) and is_free(t)]
        if not (stops and any(walker.budgets)):
            return False
        mover = self.board.system.maps.mover(draft, field, me.id, MoveType.WALK)
        move = mover.preview([start, *path[: path.index(stops[-1]) + 1]])
        moved = draft.attempt(partial(moves_and_reminders.make_move, move=move))
        self.settle(Walk(me.id, move.path))
        return moved
