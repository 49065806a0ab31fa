"""The one choke point: from a campaign to what its players may see."""

from collections.abc import Iterator, Sequence
from itertools import islice

from narrator_desk.campaign.players.concealment import ViewerIds
from narrator_desk.campaign.players.public_turn_order import public_turn_order
from narrator_desk.campaign.players.public_types import PlayerView, PublicMap, RollLine
from narrator_desk.campaign.players.turn_marker import whose_turn
from narrator_desk.campaign.players.visible_creatures import PublicCreatures, public_creatures
from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import current_encounter, running_fight
from narrator_desk.model.events import PublicRoll, Roll
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.markdown_secrets import without_secrets

ROLLS = 4


def player_view(
    documents: Documents,
    log: Sequence[LogEntry],
    map: Id | None = None,
    eyes: ViewerIds = frozenset(),
) -> PlayerView:
    """Only the current encounter counts, whatever else the narrator has open."""
    visible, fight = public_creatures(documents, eyes), running_fight(documents)
    marker = whose_turn(documents, fight, visible) if fight else None
    rolls = tuple(islice(_public_rolls(log, visible), ROLLS))
    shown: PublicMap | None = None
    if chosen := players_map(documents, map, eyes):
        from narrator_desk.campaign.players.public_map import (
            public_map,  # Keeps numpy out of loading.
        )

        shown = public_map(documents, chosen, eyes, visible, marker.up if marker else ())
    order = public_turn_order(documents, fight, visible, marker) if fight and marker else None
    return PlayerView(order, rolls, shown)


def players_map(documents: Documents, chosen: Id | None, eyes: ViewerIds) -> BattleMap | None:
    """The narrator's choice, or else the encounter's map, unless the viewers are all on others."""
    fight = current_encounter(documents)
    if (map := documents.find(chosen, BattleMap)) or not fight:
        return map
    viewers = (id for id in documents.campaign.party_order if not eyes or id in eyes)
    theirs = [token.map for id in viewers if (token := fight.token(id))]
    return documents.find(fight.map if fight.map in theirs or not theirs else theirs[0], BattleMap)


def _public_rolls(log: Sequence[LogEntry], visible: PublicCreatures) -> Iterator[RollLine]:
    """A roll leaves the screen with the creatures that it names."""
    for entry in reversed(log):
        for event in reversed(entry.events):
            if isinstance(event, Roll) and event.seen:
                public = event.public_roll()
                if all(id is None or id in visible for id in (public.actor, public.target)):
                    yield RollLine(
                        _headline(public, visible), public.faces, public.outcome, public.success
                    )


def _headline(roll: PublicRoll, visible: PublicCreatures) -> str:
    """What an NPC rolled for is part of its statblock."""
    action = without_secrets(roll.action)
    if roll.actor is None:
        return action
    actor = visible[roll.actor]
    who = f"{actor.name} → {visible[roll.target].name}" if roll.target else actor.name
    return f"{who} · {action}" if actor.character else who
