"""What players saw happen in the latest steps, for their screen to act out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from narrator_desk.campaign.players.creature_faces import is_disguised
from narrator_desk.campaign.players.party_sight import PartySight
from narrator_desk.campaign.players.public_map import public_token
from narrator_desk.campaign.players.public_types import (
    PublicEffect,
    PublicMove,
    PublicStep,
    PublicUse,
)
from narrator_desk.campaign.players.unseen_or_playing_dead import ViewerIds
from narrator_desk.campaign.players.visible_creatures import (
    PublicCreatures,
    evident_statuses,
    public_creatures,
)
from narrator_desk.campaign.session import Change
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import AbilityUsed, scratch
from narrator_desk.model.effects import Damage
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import PlacedCreature
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.rules.tactics import HealthEvent


def witnessed_step(
    documents: Documents, changes: Sequence[Change], map: Id, eyes: ViewerIds, private: bool = False
) -> PublicStep:
    """`changes` led to `documents`. While rolls are `private`, so are NPCs' spells and damage."""
    earlier = scratch(documents)
    for change in reversed(changes):
        earlier.changed.update(change.before)
    step = _Step(_Moment(earlier, map, eyes), _Moment(documents, map, eyes), changes, private)
    uses = filter(None, (step.use(used) for change in changes for used in change.uses))
    moves = sorted(step.moves(), key=lambda move: move.token.creature.name)
    effects = sorted(step.effects(), key=lambda effect: effect.creature.name)
    return PublicStep(tuple(moves), tuple(dict.fromkeys(uses)), tuple(effects))


@dataclass(frozen=True)
class _Moment:
    """What players see, just before or just after. Nothing is worked out until it is needed."""

    documents: Documents
    map: Id
    eyes: ViewerIds

    @cached_property
    def visible(self) -> PublicCreatures:
        return public_creatures(self.documents, self.eyes)

    @cached_property
    def sight(self) -> PartySight | None:
        map = self.documents.find(self.map, BattleMap)
        return PartySight.of(self.documents, map, self.eyes) if map else None

    def placed(self, id: Id) -> PlacedCreature | None:
        """If it is on the map and not hidden, though it may be out of sight."""
        return self.sight.field.creatures.get(id) if self.sight else None

    def in_view(self, id: Id) -> PlacedCreature | None:
        placed = self.placed(id)
        return placed if placed and id in self.visible and self.is_clear(placed.box) else None

    def is_clear(self, box: Box) -> bool:
        return bool(self.sight and self.sight.visibility.clear[box.slices].any())

    def is_known(self, box: Box) -> bool:
        remembered = self.sight and self.sight.visibility.fog.tiles.at(box[:2])
        return bool(remembered) or self.is_clear(box)

    def conditions(self, id: Id) -> list[str]:
        creature = self.documents.get(id, Creature)
        return [each.name for each in evident_statuses(self.documents, creature)]


@dataclass(frozen=True)
class _Step:
    before: _Moment
    after: _Moment
    changes: Sequence[Change]
    private: bool

    def moves(self) -> Iterator[PublicMove]:
        if not any(any(change.touched(places.Occupants)) for change in self.changes):
            return
        was = places.all_tokens(self.before.documents)
        for id, token in places.all_tokens(self.after.documents).items():
            if id in was and (was[id].x, was[id].y) != (token.x, token.y):
                old, new = self.before.placed(id), self.after.placed(id)
                if old and new and (move := self._move(old, new)):
                    yield move

    def use(self, used: AbilityUsed) -> PublicUse | None:
        """An NPC's counts only if it is plainly aimed at something, and lays no trap."""
        if not self._is_watched(used.actor):
            return None
        actor, name = self.after.visible[used.actor], without_secrets(used.name)
        tiles = () if self._lays_a_trap else self._area(used)
        if not actor.character:
            at_another = any(id != used.actor and self._is_watched(id) for id in used.targets)
            if actor.down or self.private or self._lays_a_trap or not (tiles or at_another):
                return None
            documents = self.after.documents
            name = "" if is_disguised(documents, documents.get(used.actor, Creature)) else name
        return PublicUse(actor, name, tiles) if name or tiles else None

    def effects(self) -> Iterator[PublicEffect]:
        befell: dict[Id, list[OutcomeApplied]] = defaultdict(list)
        for entry in filter(None, (change.entry for change in self.changes)):
            for event in entry.events:
                if isinstance(event, OutcomeApplied):
                    befell[event.who.id].append(event)
        for id in filter(self._is_watched, befell):
            old, new = self.before.visible[id], self.after.visible[id]
            if old.down and not new.character:  # Or one that plays dead would flinch.
                continue
            had = self.before.conditions(id)
            gained = () if new.down else (e for e in self.after.conditions(id) if e not in had)
            amounts = [self._amount(each) for each in befell[id] if isinstance(each, HealthEvent)]
            placed = self.after.in_view(id)
            effect = PublicEffect(
                creature=new,
                box=placed.box if placed else None,
                damage=sum(each for each in amounts if each > 0),
                healing=-sum(each for each in amounts if each < 0),
                conditions=tuple(gained),
                fell=new.down and not old.down,
            )
            if effect != PublicEffect(new, effect.box):
                yield effect

    def _is_watched(self, id: Id) -> bool:
        return id in self.after.visible and id in self.before.visible

    def _amount(self, event: HealthEvent) -> int:
        """Of an NPC, only the blow as it was dealt: what that cost it tells of its statblock."""
        id, source = event.who.id, event.source
        if self.after.visible[id].character:
            return event.damage_taken()
        dealt = self._is_watched(source) and source != id if source else not event.cause
        evident = dealt or event.cause in self.before.conditions(id)
        shown = evident and not self.private
        return event.outcome.amount if shown and isinstance(event.outcome, Damage) else 0

    def _move(self, old: PlacedCreature, new: PlacedCreature) -> PublicMove | None:
        """The last stretch that is in view or, of one that leaves their sight, the first."""
        before, after, id = self.before, self.after, new.id
        arrives, walked = bool(after.in_view(id)), self._path(old, new)
        end = after if arrives else before
        # A straight line is a guess, and may join only two places at which they saw it.
        if not (end.sight and end.in_view(id) and (walked or (arrives and before.in_view(id)))):
            return None
        who, path = end.visible[id], walked or _straight(old.box[:2], new.box[:2])
        looks = who.character and (not after.eyes or id in after.eyes)
        shows = after.is_known if looks else after.is_clear
        seen = _stretch(path[::-1] if arrives else path, new.box, shows)
        if len(seen) < 2 or (not walked and len(seen) < len(path)):
            return None
        token = public_token(end.documents, end.sight, new if arrives else old, who, up=False)
        return PublicMove(token, seen[::-1] if arrives else seen)

    def _path(self, old: PlacedCreature, new: PlacedCreature) -> tuple[Tile, ...]:
        """Its own, or that of what it is linked to, as a rider is to its mount."""
        (x, y), goal = old.box[:2], new.box[:2]
        paths = [each for change in self.changes for each in change.paths.items()]
        for id, path in sorted(paths, key=lambda each: each[0] != new.id):
            mover = self.after.placed(id)
            if id == new.id or (mover and mover.linked_to(new)):
                own = tuple((x + u - path[0][0], y + v - path[0][1]) for u, v in path)
                if own[-1] == goal:
                    return own
        return ()

    def _area(self, used: AbilityUsed) -> tuple[Tile, ...]:
        after, area = self.after, used.area
        if not (area and after.sight and after.in_view(used.actor) and after.is_clear(area.origin)):
            return ()
        tiles = area.tiles(after.sight.field.map.sight_barriers())
        return tuple(sorted(tile for tile in tiles if after.is_clear(Box(*tile))))

    @cached_property
    def _lays_a_trap(self) -> bool:
        old = {zone.id for zone in places.all_zones(self.before.documents)}
        return any(not (e.revealed or e.id in old) for e in places.all_zones(self.after.documents))


def _stretch(path: Sequence[Tile], size: Box, shows: Callable[[Box], bool]) -> tuple[Tile, ...]:
    return tuple(takewhile(lambda tile: shows(Box(*tile, *size[2:])), path))


def _straight(start: Tile, goal: Tile) -> tuple[Tile, ...]:
    (x, y), (across, down) = start, (goal[0] - start[0], goal[1] - start[1])
    steps = max(abs(across), abs(down), 1)
    shares = (number / steps for number in range(steps + 1))
    return tuple((round(x + across * share), round(y + down * share)) for share in shares)
