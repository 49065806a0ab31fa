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
from narrator_desk.rules.mythlight import figures, order, outcomes, seats
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import Character, Fight, Grace, Npc, Seat, Turn
from narrator_desk.rules.mythlight.lineup import lineup as lineup
from narrator_desk.rules.mythlight.lineup import rows, schedule

CLEAR, RUN_OUT, KEEP = "Clear", "Run out", "Keep"
_LONGEST_RUN_OUT = 100


def new_encounter(name: str) -> Fight:
    return Fight(name=name)


def cleared(encounter: Encounter) -> Encounter:
    assert isinstance(encounter, Fight)
    return replace(encounter, round=0, active=None, taken=(), earlier=0, seats={})


def start(draft: Draft, encounter: Id) -> None:
    fight = _seat_newcomers(draft, draft.get(encounter, Fight))
    _reset_grace(draft, fight)
    if any(id in fight.seats for id in fight.ambushers):
        draft.tell(Marked("Ambush!"))
    else:
        _open_scene(draft, fight)
    _advance(draft, encounter)


def next_turn(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    if fight.active:
        timers.turn_ends(draft, fight, fight.active)
    _advance(draft, encounter)


def roster_changed(draft: Draft, encounter: Id) -> None:
    fight = _seat_newcomers(draft, draft.get(encounter, Fight))
    if fight.active and fight.active not in fight.fighting():
        next_turn(draft, encounter)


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
    if slot is None:
        draft.put(replace(fight, round=round))
        return
    row, number = rows(draft, fight)[slot]
    creature = figures.of(draft, row.creature)
    if number is None:
        raise Refusal(f"{creature.name} has no turn in this scene.")
    taken = tuple(schedule(draft, fight)[: number + 1])
    fight = replace(fight, round=round, taken=taken, active=creature.id)
    actions = max(figures.actions(draft, creature).value, 0)
    seat = replace(fight.seats[creature.id], actions=actions, spent=0, attacks=0)
    seats.reseat(draft, fight, creature.id, seat)


def end_round(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    if fight.round != order.AMBUSH:
        for id in fight.fighting():
            _scene_ends_for(draft, id)
        timers.round_ends(draft, fight.seats, fight.fighting())


def end(draft: Draft, encounter: Id) -> None:
    fight = draft.get(encounter, Fight)
    _reset_grace(draft, fight)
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


def _seat_newcomers(draft: Draft, fight: Fight) -> Fight:
    """Give each a seat and, unless it is pinned, fix an extra's Health at its share of the pool."""
    newcomer = Seat(fight.earlier + order.player_turns(fight), latecomer=bool(fight.taken))
    for member in fight.roster:
        npc = None if member.creature in fight.seats else draft.find(member.creature, Npc)
        if npc and npc.owner and not npc.pinned and (share := figures.share(draft, fight)):
            draft.put(replace(npc, health=share.amount))
    seated = {each.creature: fight.seats.get(each.creature, newcomer) for each in fight.roster}
    return draft.put(replace(fight, seats=seated))


def _reset_grace(draft: Draft, fight: Fight) -> None:
    for member in fight.roster:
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
    first_this_scene = all(taken.creature != id for taken in fight.taken)
    fight = draft.put(_taken(draft, fight, turn))
    if not figures.is_down(draft, figures.of(draft, id)):
        draft.tell(TurnBegan(who(figures.of(draft, id))))
    timers.turn_starts(draft, fight, id)
    if first_this_scene:
        _turn_starts_for(draft, id)
    actions = _take_actions(draft, id)
    fight = draft.get(fight.id, Fight)
    seat = replace(fight.seats[id], actions=actions, spent=0, attacks=0, held=None)
    seats.reseat(draft, fight, id, seat)
    if not actions:
        timers.turn_ends(draft, fight, id)
    return actions > 0


def _taken(draft: Draft, fight: Fight, turn: Turn) -> Fight:
    """The fight with one turn more, and the places that this turn settles."""
    seated = dict(fight.seats)
    if turn.player:
        for id in fight.fighting():
            if id == turn.creature:
                break
            if (ahead := draft.find(id, Character)) and figures.is_down(draft, ahead):
                seated[id] = replace(seated[id], passed=True)
    elif seated[turn.creature].latecomer and seated[turn.creature].place is None:
        seated[turn.creature] = replace(seated[turn.creature], place=order.player_turns(fight))
    return replace(fight, taken=(*fight.taken, turn), active=turn.creature, seats=seated)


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


def _scene_ends_for(draft: Draft, id: Id) -> None:
    _tick(draft, id, Moment.ROUND_END)
    CONDITIONS.round_ends(draft, id)


def _tick(draft: Draft, id: Id, moment: Moment) -> None:
    creature = figures.of(draft, id)
    layers = figures.layers(draft, creature)
    out_for_good = creature.dead or (isinstance(creature, Npc) and figures.is_down(draft, creature))
    for layer in () if out_for_good else layers:
        for cause, outcome in statuses.ticks(layer, moment):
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
