"""What a move sets off: the zones that it enters, and the rules that wait for it."""

from collections.abc import Iterable, Mapping
from functools import reduce

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box
from narrator_desk.model import places, reminders
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.encounters import Reminder, Zone
from narrator_desk.model.events import Noted
from narrator_desk.model.figures import Operation
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import modifiers, triggers, zones
from narrator_desk.rules.engine.company import company, side_of
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.moves import Move, MoveType
from narrator_desk.rules.registry import system_of

_NO_MOVEMENT = r.Modify("movement", 0, Operation.SET)


def after_move(
    draft: Draft, move: Move, by_rule: bool = False, numbers: Mapping[str, int] | None = None
) -> None:
    """The token has arrived. What needs a roll waits, unless a rule is being played anyway."""
    meet(draft, move.reminders, by_rule)
    _cross_zones(draft, move)
    if move.move_type is not MoveType.FORCED and len(move.path) > 1:
        moved = Happening(move.creature, move.creature, amount=len(move.path) - 1)
        moved.numbers = numbers or {}
        triggers.fire(draft, moved, Moment.MOVES)
        for other in _approached(draft, move):
            triggers.fire(
                draft, Happening(move.creature, other), Moment.APPROACHES, Moment.IS_APPROACHED
            )


def ask_who_is_approached(draft: Draft, mover: Id) -> None:
    """With no map to tell. It is asked only where a rule waits for it."""
    for id in [each for each in company(draft).sides if each != mover]:
        meeting = Happening(mover, id)
        waiting = triggers.due(draft, meeting, Moment.APPROACHES, Moment.IS_APPROACHED)
        opposed = waiting and side_of(draft, mover).opposes(side_of(draft, id))
        label = f"Comes next to {draft.get(id, Creature).name}"
        if opposed and draft.ask.whether(f"ask approaches {id}", label):
            triggers.run(draft, meeting, waiting)


def _cross_zones(draft: Draft, move: Move) -> None:
    """For rules that count the tiles of their zone that were entered."""
    zones_here = (each for each in places.all_zones(draft) if each.status)
    counting = [
        e for e in zones_here if e.status and r.steps_on(e.status.rules, Moment.CROSSES_ZONE)
    ]
    if not (counting and (field := Battlefield.under(draft, move.creature))):
        return
    own = field.creatures[move.creature]
    for zone in (
        each for each in counting if each.map == field.map.id and each.affects(own.member)
    ):
        under = (Box(*place, *own.box[2:]).tiles() for place in move.path[1:])
        if count := sum(not field.hazard_tiles[zone.id].isdisjoint(tiles) for tiles in under):
            _come_into(draft, own.id, zone, Moment.CROSSES_ZONE, count)


def _approached(draft: Draft, move: Move) -> list[Id]:
    """Those whom it came next to on its way, and did not start next to."""
    field, apart = Battlefield.under(draft, move.creature), system_of(draft).language.distance
    if not field:
        return []
    own = field.creatures[move.creature]
    start, *later = (Box(*place, *own.box[2:]) for place in move.path)
    swept = reduce(Box.joined, later).grown(1)
    near = (e for e in field.creatures.values() if e.box.meets(swept) and not e.linked_to(own))
    return [e.id for e in near if min(apart(b, e.box) for b in later) <= 1 < apart(start, e.box)]


def meet(draft: Draft, met: Iterable[Reminder], by_rule: bool = False) -> None:
    """In order. A zone waits too if it lies beyond something that may yet stop the mover."""
    zones.settle(draft)
    held_up: set[Id] = set()
    for each in met:
        zone, mover = _zone(draft, each.zone), each.at.creature if each.at else each.actor
        if not (zone and zone.status):
            if each.zone and not zone:
                continue
            reminders.add(draft, [each])
            held_up.add(mover)
            if zone:
                enter(draft, each.actor, zone.id)
        elif not _on_entry(zone):
            enter(draft, each.actor, zone.id)
        elif by_rule or not (mover in held_up or _needs_the_narrator(zone) or _holds(draft, zone)):
            if not system_of(draft).creatures.vitals(draft, each.actor).down:
                draft.tell(Noted(f"{each.text}."))
                enter(draft, each.actor, zone.id)
        else:
            reminders.add(draft, [each])
            held_up.add(mover)


def resolve(draft: Draft, reminder: Reminder) -> None:
    """A zone of the narrator's own was entered as the move was made."""
    if (zone := _zone(draft, reminder.zone)) and zone.status:
        enter(draft, reminder.actor, zone.id)


def enter(draft: Draft, id: Id, zone_id: Id) -> None:
    if not (zone := _zone(draft, zone_id)) or not _take_its_turn(draft, zone):
        return
    if not zone.trap:
        _come_into(draft, id, zone)
    elif not zone.waits or draft.ask.whether(
        f"ask {zone.id}", f"{zone.name}: its condition is met"
    ):
        spring(draft, zone, id)


def _take_its_turn(draft: Draft, zone: Zone) -> bool:
    """Say whether it may act. One that acts only so often is counted by whoever laid it."""
    owner = draft.find(zone.status.source, Creature) if zone.once and zone.status else None
    if not (owner and zone.once):
        return True
    if zone.id in owner.fired:
        return False
    draft.put(replace(owner, fired={**owner.fired, zone.id: zone.once}))
    return True


def spring(draft: Draft, trap: Zone, entering: Id | None = None) -> None:
    """It acts on all who are in it, and loses a point of Durability."""
    field = Battlefield.of(draft, draft.get(trap.map, BattleMap))
    tiles = field.hazard_tiles[trap.id]
    everyone = [each for each in field.creatures.values() if trap.affects(each.member)]
    inside = (each.id for each in everyone if not tiles.isdisjoint(each.box.tiles()))
    caught = dict.fromkeys(filter(None, (entering, *inside)))
    near = (e.id for e in everyone if not tiles.isdisjoint(e.box.grown(trap.spread).tiles()))
    for id in caught:
        _come_into(draft, id, trap)
    for id in (each for each in near if each not in caught):
        _come_into(draft, id, _only_its_damage(trap))
    if trap.trap > 1:
        places.put_zone(draft, replace(trap, trap=trap.trap - 1))
    else:
        places.remove_zones(draft, [trap.id])
        draft.tell(Noted(f"{trap.name} is sprung, and leaves the map."))
    zones.settle(draft)


def _only_its_damage(trap: Zone) -> Zone:
    def lessened(rule: r.Rule) -> r.Rule:
        harm = tuple(step for step in rule.do if isinstance(step, r.DealDamage))
        return replace(rule, do=harm) if rule.on is Moment.ENTERS_ZONE else rule

    assert trap.status
    return replace(trap, status=replace(trap.status, rules=tuple(map(lessened, trap.status.rules))))


def _come_into(
    draft: Draft, id: Id, zone: Zone, moment: Moment = Moment.ENTERS_ZONE, tiles: int = 0
) -> None:
    """One who only passes through bears the zone's rules for just this moment."""
    creature = draft.get(id, Creature)
    if zone.status and zone.status not in creature.statuses:
        others = (each for each in creature.statuses if each.key != zone.status.key)
        draft.put(replace(creature, statuses=(*others, zone.status)))
    happening = Happening(id, id, amount=tiles)
    due = triggers.due(draft, happening, moment)
    borne = ((each, each.trigger.source.status) for each in due)
    triggers.run(draft, happening, [e for e, s in borne if not s or s.zone in (None, zone.id)])
    zones.settle(draft)


def _zone(draft: Draft, id: Id | None) -> Zone | None:
    return next((zone for zone in places.all_zones(draft) if zone.id == id), None) if id else None


def _on_entry(zone: Zone) -> list[r.Step]:
    return r.steps_on(zone.status.rules, Moment.ENTERS_ZONE) if zone.status else []


def _holds(draft: Draft, zone: Zone) -> bool:
    """Whether it takes the Movement of whoever enters, who then gets no further."""
    known = system_of(draft).conditions
    given = (Status("", e.condition) for e in _on_entry(zone) if isinstance(e, r.Give))
    rules = (rule for e in given if (found := known.find(draft, e)) for rule in found.rules)
    return _NO_MOVEMENT in r.steps_on(rules, Moment.ALWAYS)


def is_held(draft: Draft, id: Id) -> bool:
    """Whether a rule has set its Movement to 0."""
    terms = modifiers.terms(draft, draft.get(id, Creature), _NO_MOVEMENT.figure)
    return any(each.operation is Operation.SET and not each.amount for each in terms)


def _needs_the_narrator(zone: Zone) -> bool:
    asks = (isinstance(step, r.Check | r.Attack | r.Choose) for step in _on_entry(zone))
    return zone.waits or any(asks)
