"""The rows of the players' turn order: figures for a character, and only words for an NPC."""

from narrator_desk.campaign.players.public_types import (
    PublicCreature,
    PublicTurn,
    PublicTurnOrder,
    TurnCue,
)
from narrator_desk.campaign.players.visible_creatures import PublicCreatures
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.encounters import Encounter, Standing
from narrator_desk.model.turn_marker import TurnMarker
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Vitals

_WOUNDS = (1, "unhurt"), (0.5, "hurt"), (0.25, "wounded"), (0, "badly wounded")
"""Each word, with the least share of its Health that an NPC has while the word holds."""


def public_turn_order(
    documents: Documents, fight: Encounter, visible: PublicCreatures, marker: TurnMarker
) -> PublicTurnOrder:
    system = system_of(documents)
    standings = {member.creature: member.standing for member in fight.roster}
    turns = []
    for id in dict.fromkeys(marker.order):
        cue = (
            TurnCue.UP
            if id in marker.up
            else TurnCue.NEXT
            if id in marker.next
            else TurnCue.WAITING
        )
        turns.append(_turn(documents, documents.get(id, Creature), visible[id], cue, standings[id]))
    heading = f"{system.round_word} {marker.round}" if marker.round else system.opening_word
    return PublicTurnOrder(heading, tuple(turns))


def wound_word(vitals: Vitals) -> str:
    return next(word for least, word in _WOUNDS if vitals.health >= least * vitals.maximum)


def _turn(
    documents: Documents,
    creature: Creature,
    public: PublicCreature,
    cue: TurnCue,
    standing: Standing,
) -> PublicTurn:
    """Tags and the narrator's own conditions can say anything, so only the game's are named."""
    system = system_of(documents)
    vitals = system.creatures.vitals(documents, creature.id)
    rules = (system.conditions.built_in.get(each.condition or "") for each in creature.statuses)
    evident = (rule.name for rule in rules if rule and (public.character or not rule.helpful))
    conditions = tuple(dict.fromkeys(evident))
    if public.character:
        share = vitals.health / max(vitals.maximum, 1)
        return PublicTurn(public, cue, f"{vitals.health} / {vitals.maximum}", share, conditions)
    wounds = "down" if public.down else wound_word(vitals)
    state = wounds if standing is Standing.FIGHTING else standing.label
    return PublicTurn(public, cue, state, None, conditions)
