"""The turn order as it would be if those whom the players cannot see were not in it."""

from collections.abc import Sequence
from typing import NamedTuple

from narrator_desk.campaign import roster
from narrator_desk.campaign.players.cast import Cast
from narrator_desk.campaign.players.view import Cue, Face, Order, Turn
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Standing
from narrator_desk.model.questions import Answers
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase, Slot, Vitals

_WOUNDS = (1, "unhurt"), (0.5, "hurt"), (0.25, "wounded"), (0, "badly wounded")
"""Each word, with the least share of its Health that an NPC has while the word holds."""


class Marker(NamedTuple):
    """Where the players take the fight to be."""

    round: int
    order: Sequence[Id]
    up: Sequence[Id]
    next: Sequence[Id]


def whose_turn(documents: Documents, fight: Encounter, cast: Cast) -> Marker:
    """Through an unseen creature's turn, the marker stays on the turn before it."""
    slots = system_of(documents).turns.lineup(documents, fight.id)
    if all(slot.creature in cast for slot in slots):
        return _marker(fight.round, slots)
    without = _without_unseen(documents, fight, cast)
    if any(id in cast for id in _in_phase(slots, Phase.ACTIVE)):
        return without
    order = [slot.creature for slot in slots if slot.creature in cast]
    if up := _last_turn(slots, cast, Phase.DONE):
        return Marker(fight.round, order, up, without.up)
    if fight.round > 1:
        last = _last_turn(slots, cast, Phase.WAITING, Phase.NEXT)
        return Marker(fight.round - 1, order, last, without.up)
    return without


def order_of(documents: Documents, fight: Encounter, cast: Cast, marker: Marker) -> Order:
    system = system_of(documents)
    standings = {member.creature: member.standing for member in fight.roster}
    turns = []
    for id in dict.fromkeys(marker.order):
        cue = Cue.UP if id in marker.up else Cue.NEXT if id in marker.next else Cue.WAITING
        turns.append(_turn(documents, documents.get(id, Creature), cast[id], cue, standings[id]))
    heading = f"{system.round_word} {marker.round}" if marker.round else system.opening_word
    return Order(heading, tuple(turns))


def wound_word(vitals: Vitals) -> str:
    if vitals.down:
        return "down"
    return next(word for least, word in _WOUNDS if vitals.health >= least * vitals.maximum)


def _marker(round: int, slots: Sequence[Slot]) -> Marker:
    order = [slot.creature for slot in slots]
    return Marker(round, order, _in_phase(slots, Phase.ACTIVE), _in_phase(slots, Phase.NEXT))


def _without_unseen(documents: Documents, fight: Encounter, cast: Cast) -> Marker:
    """Ask the rules, on a draft that is thrown away. They pass on a turn whose taker has gone."""
    draft = Draft(documents, Answers(seeded(0)))
    roster.set_roster(draft, fight.id, (each for each in fight.roster if each.creature in cast))
    slots = system_of(documents).turns.lineup(draft, fight.id)
    return _marker(draft.get(fight.id, Encounter).round, slots)


def _in_phase(slots: Sequence[Slot], phase: Phase) -> list[Id]:
    return [slot.creature for slot in slots if slot.phase is phase]


def _last_turn(slots: Sequence[Slot], cast: Cast, *phases: Phase) -> list[Id]:
    """Those in view who share the last turn that is in one of some phases."""
    turns: list[list[Id]] = []
    for slot in slots:
        if not slot.follows:
            turns.append([])
        if slot.phase in phases and slot.creature in cast:
            turns[-1].append(slot.creature)
    return next(filter(None, reversed(turns)), [])


def _turn(
    documents: Documents, creature: Creature, face: Face, cue: Cue, standing: Standing
) -> Turn:
    """Tags and the narrator's own conditions can say anything, so only the game's are named."""
    system = system_of(documents)
    vitals = system.creatures.vitals(documents, creature.id)
    rules = (system.conditions.built_in.get(each.condition or "") for each in creature.statuses)
    evident = (rule.name for rule in rules if rule and (face.character or not rule.helpful))
    conditions = tuple(dict.fromkeys(evident))
    if face.character:
        share = vitals.health / max(vitals.maximum, 1)
        return Turn(face, cue, f"{vitals.health} / {vitals.maximum}", share, conditions)
    state = wound_word(vitals) if standing is Standing.FIGHTING else standing.value
    return Turn(face, cue, state, None, conditions)
