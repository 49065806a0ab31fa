"""A fight from its first turn to its last, with all that ticks on the way."""

from msgspec.structs import replace

from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Expiry, Moment
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import Did, Marked, TurnBegan, who
from narrator_desk.refusal import Refusal
from narrator_desk.rules import statuses, timers
from narrator_desk.rules.mythlight import figures, outcomes
from narrator_desk.rules.mythlight.abilities import uses
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import (
    Character,
    Combatant,
    Fight,
    Grace,
    Npc,
    Seat,
    Turn,
)
from narrator_desk.rules.mythlight.fight import order, seats
from narrator_desk.rules.mythlight.fight.lineup import lineup as lineup
from narrator_desk.rules.mythlight.fight.lineup import rows, schedule
from narrator_desk.rules.mythlight.followers import companions, morale, seating, ties
from narrator_desk.rules.mythlight.words import Refresh

CLEAR, RUN_OUT, KEEP = "Clear", "Run out", "Keep"
_LONGEST_RUN_OUT = 100


def new_encounter(name: str) -> Fight:
    return Fight(name=name)


def cleared(encounter: Encounter) -> Encounter:
    assert isinstance(encounter, Fight)
    return replace(encounter, round=0, active=None, taken=(), earlier=0, seats={})


def rewind(draft: Draft, encounter: Id) -> None:
    for pair in draft.get(encounter, Fight).mounted:
        if all((npc := draft.find(id, Npc)) and npc.owner == encounter for id in pair):
            seating.board(draft, *pair)
    draft.put(replace(draft.get(encounter, Fight), mounted=()))


def start(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    everyone = (figures.of(draft, member.creature) for member in fight.roster)
    mounted = tuple((rider.id, each.id) for each in everyone for rider in ties.riders(draft, each))
    fight = _seat_newcomers(draft, draft.put(replace(fight, mounted=mounted)))
    _settle(draft, fight)
    if any(id in fight.seats for id in fight.ambushers):
        draft.tell(Marked("Ambush!"))
    else:
        _open_scene(draft, fight)
    _advance(draft, encounter)


def next_turn(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    if fight.active:
        taker = draft.find(fight.active, Combatant)
        carrier = ties.carrier(draft, taker) if taker else None
        timers.turn_ends(draft, fight, fight.active, *([carrier.id] if carrier else ()))
    _advance(draft, encounter)


def roster_changed(draft: Draft, encounter: Id) -> None:
    fight = _seat_newcomers(draft, draft.get(encounter, Fight))
    if not fight.active or fight.active in fight.fighting():
        return
    if draft.campaign.encounter == encounter:
        next_turn(draft, encounter)
    else:
        # Nothing may tick in a fight that is paused.
        draft.put(replace(fight, active=None))


def reorder(draft: Draft, encounter: Id, creature: Id, before: Id | None) -> None:
    fight = draft.get(encounter, Fight)
    moved = fight.member(creature)
    if moved and creature != before:
        roster = [member for member in fight.roster if member is not moved]
        places = (n for n, member in enumerate(roster) if member.creature == before)
        roster.insert(next(places, len(roster)), moved)
        draft.put(replace(fight, roster=tuple(roster)))


def set_turn(draft: Draft, encounter: Id, round: int, slot: int | None) -> None:
    fight = draft.get(encounter, Fight)
    if slot is not None:
        fight = _at_row(draft, fight, slot)
    elif fight.round == order.AMBUSH:
        # An ambusher's extra turn is not its turn in the scene.
        fight = replace(order.next_scene(fight), active=None)
    draft.put(replace(fight, round=round))


def end_round(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    if fight.round != order.AMBUSH:
        for id in fight.fighting():
            if not fight.seats[id].ticked and _is_incapacitated(draft, id):
                # Its skipped turn is at the bottom of the order.
                _turn_starts_for(draft, id)
            _scene_ends_for(draft, id)
        takers = {id for id in fight.fighting() if not figures.is_out(draft, figures.of(draft, id))}
        timers.round_ends(draft, fight.seats, takers)


def end(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    _settle(draft, fight)
    for member in fight.roster:
        uses.refresh(draft, member.creature, Refresh.FIGHT)
    everyone = (figures.of(draft, member.creature) for member in fight.roster)
    lasting = [each.id for each in everyone if each.role is not Role.EXTRA]
    if not any(_timed(draft, id) for id in lasting):
        return
    choice = draft.ask.pick("Timed conditions", (CLEAR, RUN_OUT, KEEP), CLEAR)
    for id in lasting:
        if choice == RUN_OUT:
            _run_out(draft, id)
        for key in _timed(draft, id) if choice != KEEP else ():
            statuses.lift(draft, id, key)


def set_ambush(draft: Draft, encounter: Id, creatures: tuple[Id, ...], ambush: bool) -> None:
    fight = draft.get(encounter, Fight)
    others = tuple(id for id in fight.ambushers if id not in creatures)
    draft.put(replace(fight, ambushers=others + creatures if ambush else others))


def _is_incapacitated(draft: Draft, id: Id) -> bool:
    npc = draft.find(id, Npc)
    return bool(npc and npc.companion and figures.is_down(draft, npc))


def _at_row(draft: Draft, fight: Fight, slot: int) -> Fight:
    listed = rows(draft, fight)
    number = listed[slot][1] if 0 <= slot < len(listed) else None
    if number is None:
        raise Refusal("That creature has no turn in this scene.")
    turns = schedule(draft, fight)[: number + 1]
    for turn in turns[len(fight.taken) :]:
        fight = order.with_turn(draft, fight, turn)
    id = turns[-1].creature
    actions = max(figures.actions(draft, figures.of(draft, id)).value, 0)
    seated = {**fight.seats, id: _refreshed(fight.seats[id], actions)}
    return replace(fight, taken=tuple(turns), active=id, seats=seated)


def _seat_newcomers(draft: Draft, fight: Fight) -> Fight:
    """Give each a seat and, unless it is pinned, fix an extra's Health at its share of the pool."""
    joining = [id for id in fight.fighting() if id not in fight.seats]
    fight = companions.brought(draft, fight, [id for id in joining if draft.find(id, Character)])
    for master in filter(None, (ties.controller(draft, figures.of(draft, id)) for id in joining)):
        companions.flag_excess(draft, fight, master)
    share, seated = figures.share(draft, fight), {}
    for id in (member.creature for member in fight.roster):
        seated[id] = fight.seats.get(id) or order.newcomer(fight, id)
        npc = None if id in fight.seats else draft.find(id, Npc)
        if share and npc and npc.owner and not npc.pinned:
            draft.put(replace(npc, health=share.amount))
    draft.put(replace(fight, seats=seated))
    if draft.campaign.encounter == fight.id:
        _keep_together(draft, fight, [id for id in fight.fighting() if id not in fight.seats])
    return draft.get(fight.id, Fight)


def _keep_together(draft: Draft, fight: Fight, newcomers: list[Id]) -> None:
    """A companion arrives beside its controller, and nobody rides what is not in the fight."""
    for id in newcomers:
        if master := ties.controller(draft, figures.of(draft, id)):
            seating.stand_beside(draft, id, master.id)
    for member in fight.roster:
        carrier = ties.carrier(draft, figures.of(draft, member.creature))
        if carrier and not fight.member(carrier.id):
            seating.alight(draft, member.creature)


def _settle(draft: Draft, fight: Fight) -> None:
    """Neither Grace nor Morale is carried into a fight, or out of it."""
    for member in fight.roster:
        morale.renew(draft, member.creature)
        if character := draft.find(member.creature, Character):
            draft.put(replace(character, grace=Grace()))


def _advance(draft: Draft, encounter: Id) -> None:
    """Begin the next turn that is not skipped. Never play through more than one scene's end."""
    may_end_scene = True
    while True:
        fight = draft.get(encounter, Fight)
        if turn := next(order.coming(draft, fight), None):
            if _begin(draft, fight, turn):
                return
        elif may_end_scene and fight.fighting():
            may_end_scene = False
            end_round(draft, encounter)
            _open_scene(draft, draft.get(encounter, Fight))
        else:
            draft.put(replace(fight, active=None))
            return


def _open_scene(draft: Draft, fight: Fight) -> None:
    draft.tell(Marked(f"Scene {draft.put(order.next_scene(fight)).round}"))


def _begin(draft: Draft, fight: Fight, turn: Turn) -> bool:
    """Start a turn, and say whether there is anything to do in it."""
    id = turn.creature
    fight = draft.put(order.with_turn(draft, fight, turn))
    awake = not figures.is_down(draft, figures.of(draft, id))
    if awake:
        draft.tell(TurnBegan(who(figures.of(draft, id))))
    timers.turn_starts(draft, fight, id)
    met = fight.seats[id].met
    new = tuple(each.key for each in figures.of(draft, id).statuses if each.key not in met)
    if not fight.seats[id].ticked:
        _turn_starts_for(draft, id)
        _share_turn(draft, fight, id)
    else:
        _another_turn_starts_for(draft, id, new)
    still_out = not awake and figures.is_down(draft, figures.of(draft, id))
    if not awake and not still_out:
        draft.tell(TurnBegan(who(figures.of(draft, id))))
    actions = _take_actions(draft, id)
    fight = draft.get(fight.id, Fight)
    seat = replace(_refreshed(fight.seats[id], actions), held=None, passed=still_out)
    seats.reseat(draft, fight, id, replace(seat, ticked=True, met=met + new))
    if not actions:
        timers.turn_ends(draft, fight, id)
    return actions > 0


def _share_turn(draft: Draft, fight: Fight, id: Id) -> None:
    """The turn of a rider or a driver is also that of what carries it."""
    carrier = ties.carrier(draft, figures.of(draft, id))
    if carrier and (driver := ties.rider(draft, carrier)) and driver.id == id:
        seating.gather(draft, carrier.id)
        timers.turn_starts(draft, fight, carrier.id)
        _turn_starts_for(draft, carrier.id)


def _refreshed(seat: Seat, actions: int) -> Seat:
    return replace(seat, actions=actions, spent=0, attacks=0, movement=0, driven=False, wielded="")


def _take_actions(draft: Draft, id: Id) -> int:
    """A Stunned stack is used up by the Action that it removes."""
    creature = figures.of(draft, id)
    if figures.is_down(draft, creature):
        return 0
    actions = figures.actions(draft, creature).value
    stunned = sum(
        status.stacks
        for status in creature.statuses
        if CONDITIONS.expiry(draft, status) is Expiry.STACK_PER_ACTION
    )
    if actions <= 0:
        draft.tell(Did(who(creature), "has no Actions, and is skipped"))
    if stunned:
        CONDITIONS.wear(draft, id, Expiry.STACK_PER_ACTION, max(stunned + min(actions, 0), 0))
    return max(actions, 0)


def _turn_starts_for(draft: Draft, id: Id) -> None:
    _tick(draft, id, Moment.TURN_START)
    CONDITIONS.turn_starts(draft, id)


def _another_turn_starts_for(draft: Draft, id: Id, keys: tuple[str, ...]) -> None:
    """A condition acts once a scene, so only those that are new since its last turn do."""
    creature = figures.of(draft, id)
    new = replace(creature, statuses=tuple(s for s in creature.statuses if s.key in keys))
    for cause, outcome in statuses.ticks(CONDITIONS.sources(draft, new), Moment.TURN_START):
        outcomes.apply(draft, id, outcome, cause=cause)
    for status in new.statuses:
        if CONDITIONS.expiry(draft, status) is Expiry.STACK_EACH_TURN:
            statuses.lift(draft, id, status.key, 1)
    statuses.revise(draft, id, lambda status: replace(status, felt=True))


def _scene_ends_for(draft: Draft, id: Id) -> None:
    creature = figures.of(draft, id)
    if creature.statuses or creature.passives or creature.used:
        _tick(draft, id, Moment.ROUND_END)
        CONDITIONS.round_ends(draft, id)
        uses.refresh(draft, id, Refresh.SCENE)


def _tick(draft: Draft, id: Id, moment: Moment) -> None:
    creature = figures.of(draft, id)
    due = [
        tick for layer in figures.layers(draft, creature) for tick in statuses.ticks(layer, moment)
    ]
    if due and not figures.is_out(draft, creature):
        for cause, outcome in due:
            outcomes.apply(draft, id, outcome, cause=cause)


def _timed(draft: Draft, id: Id) -> list[str]:
    return [each.key for each in figures.of(draft, id).statuses if CONDITIONS.is_timed(draft, each)]


def _run_out(draft: Draft, id: Id) -> None:
    """Play a creature's scenes through with nothing but its conditions acting."""
    for _ in range(_LONGEST_RUN_OUT):
        if not _timed(draft, id):
            return
        _turn_starts_for(draft, id)
        CONDITIONS.wear(draft, id, Expiry.STACK_PER_ACTION)
        _scene_ends_for(draft, id)
        timers.round_ends(draft, [id], fighting=())
