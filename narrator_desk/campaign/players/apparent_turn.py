"""Whose turn it is, as it would be if those whom the players cannot see were not in the fight."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from msgspec.structs import replace

from narrator_desk.campaign import roster
from narrator_desk.campaign.players.unseen_or_playing_dead import is_playing_dead
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import Encounter, running_fight
from narrator_desk.model.players_turn_marker import HELD_MARKER, HeldTurnMarker, TurnMarker
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase, TurnRow


def whose_turn(documents: Documents, fight: Encounter, visible: Collection[Id]) -> TurnMarker:
    """Through the turn of one who is unseen or plays dead, the marker stays on the turn before."""
    feigning = _feigning(documents, visible)
    marker = _marker_among(documents, fight, set(visible) - feigning)
    if not feigning:
        return marker
    # Their rows are at the foot of the order, where those who are out of the fight go.
    rows = system_of(documents).turns.lineup(documents, fight.id)
    out = set(_in_phase(rows, Phase.OUT)) & set(marker.order) | feigning
    last = [each.creature for each in fight.roster if each.creature in out]
    return replace(marker, order=(*(id for id in marker.order if id not in last), *last))


def _feigning(documents: Documents, ids: Collection[Id]) -> set[Id]:
    return {id for id in ids if is_playing_dead(documents, documents.get(id, Creature))}


def _marker_among(documents: Documents, fight: Encounter, visible: Collection[Id]) -> TurnMarker:
    rows = system_of(documents).turns.lineup(documents, fight.id)
    if all(row.creature in visible for row in rows):
        return _marker(fight.round, rows)
    visible_order = tuple(row.creature for row in rows if row.creature in visible)
    without = replace(_without_unseen(documents, fight, visible, rows), order=visible_order)
    if any(id in visible for id in _in_phase(rows, Phase.ACTIVE)):
        return without
    if not (held_marker := _held_marker(documents, fight, rows, visible)):
        return without
    order = (id for id in (*held_marker.order, *visible_order) if id in visible_order)
    return replace(held_marker, order=tuple(order), next=without.up)


def hold_marker(draft: Draft) -> None:
    """If an edit has passed the turn to an unseen creature, note where the marker was."""
    fight, before = running_fight(draft), running_fight(draft.base)
    if not fight or not before or before.id != fight.id or _turn_key(before) == _turn_key(fight):
        return
    seen = shown(draft).keys()
    if fight.active not in (visible := seen - _feigning(draft, seen)):
        rows = system_of(draft).turns.lineup(draft.base, before.id)
        plain = _marker(before.round, [row for row in rows if row.creature in visible])
        if marker := plain if plain.up else _held_marker(draft.base, before, rows, visible):
            draft.put(HeldTurnMarker(during=_turn_key(fight), marker=marker))


def _turn_key(fight: Encounter) -> tuple[Id, int, Id | None]:
    return fight.id, fight.round, fight.active


def _held_marker(
    documents: Documents, fight: Encounter, rows: Sequence[TurnRow], visible: Collection[Id]
) -> TurnMarker | None:
    held = documents.find(HELD_MARKER, HeldTurnMarker)
    if held and held.during == _turn_key(fight) and any(id in visible for id in held.marker.up):
        return held.marker
    return _previous_turn(fight, rows, visible)


def _previous_turn(
    fight: Encounter, rows: Sequence[TurnRow], visible: Collection[Id]
) -> TurnMarker | None:
    """The turn before, by the order alone, for when a creature vanishes in the midst of its own."""
    order = tuple(row.creature for row in rows)
    earlier = list(takewhile(lambda row: row.phase is not Phase.ACTIVE, rows))
    if up := _last_turn(earlier, visible):
        return TurnMarker(fight.round, order, up)
    up = _last_turn(rows, visible)
    return TurnMarker(fight.round - 1, order, up) if fight.round > 1 else None


def _last_turn(rows: Sequence[TurnRow], visible: Collection[Id]) -> tuple[Id, ...]:
    """Those in view who share the last turn that has any."""
    turns: list[list[Id]] = []
    for row in rows:
        if not row.follows:
            turns.append([])
        if row.phase is not Phase.OUT and row.creature in visible:
            turns[-1].append(row.creature)
    return tuple(next(filter(None, reversed(turns)), ()))


def _without_unseen(
    documents: Documents, fight: Encounter, visible: Collection[Id], rows: Sequence[TurnRow]
) -> TurnMarker:
    """Ask the rules, on a draft that is thrown away. They pass on a turn whose taker has gone."""
    draft, turns = scratch(documents), system_of(documents).turns
    roster.set_roster(draft, fight.id, (each for each in fight.roster if each.creature in visible))
    if draft.get(fight.id, Encounter).active in _in_phase(rows, Phase.OUT):
        turns.next_turn(draft, fight.id)  # A gang's turn has gone to one of its fallen.
    return _marker(draft.get(fight.id, Encounter).round, turns.lineup(draft, fight.id))


def _marker(round: int, rows: Sequence[TurnRow]) -> TurnMarker:
    order = tuple(row.creature for row in rows)
    return TurnMarker(round, order, _in_phase(rows, Phase.ACTIVE), _in_phase(rows, Phase.NEXT))


def _in_phase(rows: Sequence[TurnRow], phase: Phase) -> tuple[Id, ...]:
    return tuple(row.creature for row in rows if row.phase is phase)
