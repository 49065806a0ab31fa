"""Who acts when: player characters in the narrator's order, and NPCs by Turn Delay.

The rest of a scene is worked out afresh from the turns already taken, so the roster can change at
any moment without a turn starting or ending.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, takewhile

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import (
    Character,
    Combatant,
    DelayKind,
    Fight,
    Npc,
    Turn,
    TurnState,
)
from narrator_desk.rules.mythlight.followers import hooks as followers

AMBUSH = 0


def upcoming(documents: Documents, fight: Fight) -> Iterator[Turn]:
    """The turns still to be taken in this scene."""
    extra = (Turn(id, False, extra=True) for id in fight.extra_turns if id in fight.fighting())
    return chain(extra, _traded(documents, fight))


def _traded(documents: Documents, fight: Fight) -> Iterator[Turn]:
    """Two who have traded places take each other's turns, for as long as both are up."""
    if not fight.swapped:
        return _own_turns(documents, fight)
    places = {
        id: id
        for id in fight.fighting()
        if not figures.is_down(documents, documents.get(id, Combatant))
    }
    for one, other in fight.swapped:
        if one in places and other in places:
            places[one], places[other] = places[other], places[one]
    holders = {place: id for id, place in places.items()}
    taken = tuple(replace(e, creature=places.get(e.creature, e.creature)) for e in fight.taken)
    turns = _own_turns(documents, replace(fight, taken=taken))
    return (replace(each, creature=holders.get(each.creature, each.creature)) for each in turns)


def _own_turns(documents: Documents, fight: Fight) -> Iterator[Turn]:
    creatures = [documents.get(id, Combatant) for id in fight.fighting()]
    acted = {turn.creature for turn in fight.taken if not turn.extra}
    players = [each for each in creatures if isinstance(each, Character)]
    npcs = [n for n in creatures if isinstance(n, Npc) and not followers.is_transport(documents, n)]
    npcs = [each for each in npcs if not figures.is_down(documents, each)]
    if fight.round == AMBUSH:
        ambushers = [each for each in (*players, *npcs) if each.id in fight.ambushers]
        alert = [each for each in (*players, *npcs) if each.id in fight.alert]
        return (Turn(each.id, False) for each in (*ambushers, *alert) if each.id not in acted)
    by_delay = partial(_by_delay, documents, fight, players, acted)
    return followers.turns_in_order(players, npcs, acted, by_delay)


def _by_delay(
    documents: Documents, fight: Fight, players: list[Character], acted: set[Id], npcs: list[Npc]
) -> Iterator[Turn]:
    if not players:
        return (Turn(npc.id, False) for npc in npcs if npc.id not in acted)
    waiting = [each for each in players if each.id not in acted]
    states, is_down = fight.turn_states, partial(figures.is_down, documents)
    waiting.sort(key=lambda each: (is_down(each), states[each.id].passed))
    skipped = (each for each in players if each.id in acted and states[each.id].passed)
    roused = (Turn(each.id, False) for each in skipped if not is_down(each))
    # One revived after its turn was skipped acts last, and has been counted already.
    return chain(_interleave(fight, [each.id for each in waiting], npcs, set(acted)), roused)


def with_turn(documents: Documents, fight: Fight, turn: Turn) -> Fight:
    """The fight with one turn more, and the places that this turn settles."""
    states, actor = dict(fight.turn_states), documents.get(turn.creature, Combatant)
    if turn.extra:
        waiting = tuple(id for id in fight.extra_turns if id != actor.id)
        return replace(fight, taken=(*fight.taken, turn), active=actor.id, extra_turns=waiting)
    if turn.player:
        acted = {each.creature for each in fight.taken}
        for id in takewhile(lambda id: id != actor.id, fight.fighting()):
            ahead = None if id in acted else documents.find(id, Character)
            if ahead and figures.is_down(documents, ahead):
                states[id] = replace(states[id], passed=True)
    state = states[actor.id]
    if isinstance(actor, Character):
        states[actor.id] = replace(state, passed=figures.is_down(documents, actor))
    elif state.latecomer and state.place is None:
        states[actor.id] = replace(state, place=player_turns(fight))
    return replace(fight, taken=(*fight.taken, turn), active=actor.id, turn_states=states)


def newcomer(fight: Fight, id: Id) -> TurnState:
    """A character who arrives in mid-scene acts at its end. An ambush is before the fight."""
    late = fight.round != AMBUSH and bool(fight.taken)
    waits = late and all(turn.creature != id for turn in fight.taken)
    return TurnState(fight.earlier + player_turns(fight), latecomer=late, passed=waits)


def player_turns(fight: Fight) -> int:
    """How many have begun in this scene."""
    return sum(turn.player for turn in fight.taken)


def next_scene(fight: Fight) -> Fight:
    turn_states = {
        id: replace(state, reactions=0, spare_reactions=0, passed=False, begun=0, trail=())
        for id, state in fight.turn_states.items()
    }
    earlier = fight.earlier + player_turns(fight)
    return replace(fight, round=fight.round + 1, taken=(), earlier=earlier, turn_states=turn_states)


def fixed_position(fight: Fight, npc: Npc) -> int | None:
    """After which player turn a Fixed NPC acts. Nothing while a latecomer waits for its first."""
    state = fight.turn_states[npc.id]
    return state.place if state.latecomer else npc.delay.turns


def _interleave(fight: Fight, players: list[Id], npcs: list[Npc], acted: set[Id]) -> Iterator[Turn]:
    counted = player_turns(fight)
    just_acted = {t.creature for t in takewhile(lambda t: not t.player, reversed(fight.taken))}
    for player in (*players, None):
        for npc in npcs:
            spent = just_acted if npc.delay.kind is DelayKind.RECURSIVE else acted
            if npc.id not in spent and _is_due(fight, npc, counted):
                acted.add(npc.id)
                yield Turn(npc.id, False)
        if player:
            yield Turn(player, True)
            counted, just_acted = counted + 1, set()
    for npc in npcs:
        fixed = npc.delay.kind is DelayKind.FIXED and fixed_position(fight, npc) is not None
        if fixed and npc.id not in acted:
            yield Turn(npc.id, False)


def _is_due(fight: Fight, npc: Npc, counted: int) -> bool:
    waited = fight.earlier + counted - fight.turn_states[npc.id].joined
    if npc.delay.kind is DelayKind.RECURSIVE:
        # What falls due on a scene's last player turn is played in that scene, not the next.
        return counted > 0 and waited > 0 and waited % max(npc.delay.turns, 1) == 0
    after = fixed_position(fight, npc)
    return waited >= npc.delay.turns if after is None else counted >= after
