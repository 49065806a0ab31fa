"""Whose turn it is, as it would be if those whom the players cannot see were not in the fight."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from msgspec.structs import replace

from narrator_desk.campaign import roster
from narrator_desk.campaign.players.playing_dead import among_the_fallen, is_playing_dead
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import Encounter, running_fight
from narrator_desk.model.turn_marker import HELD_MARKER, HeldTurnMarker, TurnMarker
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase, TurnRow


def whose_turn(documents: Documents, fight: Encounter, cast: Collection[Id]) -> TurnMarker:
    """Through the turn of one who is unseen or plays dead, the marker stays on the turn before."""
    feigning = _feigning(documents, cast)
    marker = _marker_among(documents, fight, set(cast) - feigning)
    return among_the_fallen(documents, fight, marker, feigning) if feigning else marker


def _feigning(documents: Documents, ids: Collection[Id]) -> set[Id]:
    return {id for id in ids if is_playing_dead(documents, documents.get(id, Creature))}


def _marker_among(documents: Documents, fight: Encounter, cast: Collection[Id]) -> TurnMarker:
    slots = system_of(documents).turns.lineup(documents, fight.id)
    if all(slot.creature in cast for slot in slots):
        return _marker(fight.round, slots)
    rows = tuple(slot.creature for slot in slots if slot.creature in cast)
    without = replace(_without_unseen(documents, fight, cast, slots), order=rows)
    if any(id in cast for id in _in_phase(slots, Phase.ACTIVE)):
        return without
    stayed = _stayed(documents, fight, slots, cast)
    if not stayed:
        return without
    order = (id for id in (*stayed.order, *rows) if id in rows)
    return replace(stayed, order=tuple(order), next=without.up)


def hold_marker(draft: Draft) -> None:
    """If an edit has passed the turn to an unseen creature, note where the marker was."""
    fight, before = running_fight(draft), running_fight(draft.base)
    if not fight or not before or before.id != fight.id or _moment(before) == _moment(fight):
        return
    seen = shown(draft).keys()
    if fight.active not in (cast := seen - _feigning(draft, seen)):
        slots = system_of(draft).turns.lineup(draft.base, before.id)
        plain = _marker(before.round, [slot for slot in slots if slot.creature in cast])
        if marker := plain if plain.up else _stayed(draft.base, before, slots, cast):
            draft.put(HeldTurnMarker(during=_moment(fight), marker=marker))


def _moment(fight: Encounter) -> tuple[Id, int, Id | None]:
    return fight.id, fight.round, fight.active


def _stayed(
    documents: Documents, fight: Encounter, slots: Sequence[TurnRow], cast: Collection[Id]
) -> TurnMarker | None:
    held = documents.find(HELD_MARKER, HeldTurnMarker)
    if held and held.during == _moment(fight) and any(id in cast for id in held.marker.up):
        return held.marker
    return _stepped_back(fight, slots, cast)


def _stepped_back(
    fight: Encounter, slots: Sequence[TurnRow], cast: Collection[Id]
) -> TurnMarker | None:
    """The turn before, by the order alone, for when a creature vanishes in the midst of its own."""
    order = tuple(slot.creature for slot in slots)
    earlier = list(takewhile(lambda slot: slot.phase is not Phase.ACTIVE, slots))
    if up := _last_turn(earlier, cast):
        return TurnMarker(fight.round, order, up)
    return TurnMarker(fight.round - 1, order, _last_turn(slots, cast)) if fight.round > 1 else None


def _last_turn(slots: Sequence[TurnRow], cast: Collection[Id]) -> tuple[Id, ...]:
    """Those in view who share the last turn that has any."""
    turns: list[list[Id]] = []
    for slot in slots:
        if not slot.follows:
            turns.append([])
        if slot.phase is not Phase.OUT and slot.creature in cast:
            turns[-1].append(slot.creature)
    return tuple(next(filter(None, reversed(turns)), ()))


def _without_unseen(
    documents: Documents, fight: Encounter, cast: Collection[Id], slots: Sequence[TurnRow]
) -> TurnMarker:
    """Ask the rules, on a draft that is thrown away. They pass on a turn whose taker has gone."""
    draft, turns = scratch(documents), system_of(documents).turns
    roster.set_roster(draft, fight.id, (each for each in fight.roster if each.creature in cast))
    if draft.get(fight.id, Encounter).active in _in_phase(slots, Phase.OUT):
        turns.next_turn(draft, fight.id)  # A gang's turn has gone to one of its fallen.
    return _marker(draft.get(fight.id, Encounter).round, turns.lineup(draft, fight.id))


def _marker(round: int, slots: Sequence[TurnRow]) -> TurnMarker:
    order = tuple(slot.creature for slot in slots)
    return TurnMarker(round, order, _in_phase(slots, Phase.ACTIVE), _in_phase(slots, Phase.NEXT))


def _in_phase(slots: Sequence[TurnRow], phase: Phase) -> tuple[Id, ...]:
    return tuple(slot.creature for slot in slots if slot.phase is phase)
