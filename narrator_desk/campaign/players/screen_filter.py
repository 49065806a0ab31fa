"""The one choke point: from a campaign to what its players may see."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from msgspec.structs import replace

from narrator_desk.campaign.players.apparent_turn import whose_turn
from narrator_desk.campaign.players.public_types import (
    PlayerView,
    PublicCreature,
    PublicTurn,
    PublicTurnOrder,
    RollLine,
    TurnCue,
)
from narrator_desk.campaign.players.unseen_or_playing_dead import PARTY, ViewerIds
from narrator_desk.campaign.players.visible_creatures import (
    PublicCreatures,
    evident_statuses,
    public_creatures,
)
from narrator_desk.campaign.session import LogEntry
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Encounter, Standing, running_fight
from narrator_desk.model.events import PublicRoll, Roll
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.players_turn_marker import TurnMarker
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import TurnRow, Vitals

ROLLS = 4
_WOUNDS = (1, "unhurt"), (0.5, "hurt"), (0.25, "wounded"), (0, "badly wounded")
"""Each word, with the least share of its Health that an NPC has while the word holds."""


def player_view(
    documents: Documents, log: Sequence[LogEntry], map: Id | None = None, eyes: ViewerIds = PARTY
) -> PlayerView:
    """Only what is on the table counts, whatever else the narrator has open."""
    visible, fight = public_creatures(documents, eyes), running_fight(documents)
    marker = whose_turn(documents, fight, visible) if fight else None
    rolls = tuple(islice(_public_rolls(log, visible), ROLLS))
    shown = None
    if chosen := players_map(documents, map, eyes):
        # Keeps numpy out of loading.
        from narrator_desk.campaign.players.public_map import public_map

        shown = public_map(documents, chosen, eyes, visible, marker.up if marker else ())
    order = _turn_order(documents, fight, visible, marker) if fight and marker else None
    return PlayerView(order, rolls, shown)


def players_map(documents: Documents, chosen: Id | None, eyes: ViewerIds) -> BattleMap | None:
    """The narrator's choice, or else the map on the table, unless the viewers are all on others."""
    if map := documents.find(chosen, BattleMap):
        return map
    table = places.table_map(documents)
    if not table and running_fight(documents):
        return None
    viewers = (each.id for each in party(documents) if not eyes or each.id in eyes)
    theirs = [token.map for id in viewers if (token := places.token_of(documents, id))]
    return documents.find(table if table in theirs or not theirs else theirs[0], BattleMap)


def _public_rolls(log: Sequence[LogEntry], visible: PublicCreatures) -> Iterator[RollLine]:
    """A roll leaves the screen with the creatures that it names."""
    for entry in reversed(log):
        for event in reversed(entry.events):
            if isinstance(event, Roll) and event.seen:
                public = event.public_roll()
                if all(id is None or id in visible for id in (public.actor, public.target)):
                    headline = _headline(public, visible)
                    yield RollLine(headline, public.faces, public.outcome, public.success)


def _headline(roll: PublicRoll, visible: PublicCreatures) -> str:
    """What an NPC rolled for is part of its statblock."""
    action = without_secrets(roll.action)
    if roll.actor is None:
        return action
    actor = visible[roll.actor]
    who = f"{actor.name} → {visible[roll.target].name}" if roll.target else actor.name
    return f"{who} · {action}" if actor.character else who


def _turn_order(
    documents: Documents, fight: Encounter, visible: PublicCreatures, marker: TurnMarker
) -> PublicTurnOrder:
    system = system_of(documents)
    standings = {member.creature: member.standing for member in fight.roster}
    cues = dict.fromkeys(marker.order, TurnCue.WAITING)
    cues |= dict.fromkeys(marker.next, TurnCue.NEXT) | dict.fromkeys(marker.up, TurnCue.UP)
    order = dict.fromkeys(marker.order)
    turns = tuple(_turn(documents, id, visible[id], cues[id], standings[id]) for id in order)
    gangs = _gangs(system.turns.lineup(documents, fight.id))
    same = (False, *(a in gangs and gangs[a] == gangs.get(b) for a, b in pairwise(order)))
    turns = tuple(replace(turn, in_gang=gang) for turn, gang in zip(turns, same, strict=False))
    heading = f"{system.round_word} {marker.round}" if marker.round else system.opening_word
    return PublicTurnOrder(heading, turns)


def _gangs(rows: Sequence[TurnRow]) -> dict[Id, Id]:
    """The first of its gang, for each who is in one."""
    first: dict[Id, Id] = {}
    for above, row in pairwise(rows):
        if row.folds:
            first[row.creature] = first.setdefault(above.creature, above.creature)
    return first


def wound_word(vitals: Vitals) -> str:
    return next(word for least, word in _WOUNDS if vitals.health >= least * vitals.maximum)


def _turn(
    documents: Documents, id: Id, public: PublicCreature, cue: TurnCue, standing: Standing
) -> PublicTurn:
    system, creature = system_of(documents), documents.get(id, Creature)
    vitals = system.creatures.vitals(documents, id)
    conditions = tuple(each.name for each in evident_statuses(documents, creature))
    if public.character:
        share = vitals.health / max(vitals.maximum, 1)
        return PublicTurn(public, cue, f"{vitals.health} / {vitals.maximum}", share, conditions)
    wounds = "down" if public.down else wound_word(vitals)
    state = wounds if standing is Standing.FIGHTING else standing.label
    return PublicTurn(public, cue, state, None, conditions)
