"""The one choke point: from a campaign to what its players may see."""

from collections.abc import Iterator, Sequence
from itertools import islice

from narrator_desk.campaign.players.concealment import Viewers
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
    eyes: Viewers = frozenset(),
) -> PlayerView:
    """Only the encounter on the table counts, whatever else the narrator has open."""
    cast, fight = public_creatures(documents, eyes), running_fight(documents)
    marker = whose_turn(documents, fight, cast) if fight else None
    rolls = tuple(islice(_public_rolls(log, cast), ROLLS))
    plan: PublicMap | None = None
    if chosen := players_map(documents, map, eyes):
        from narrator_desk.campaign.players.public_map import plan_of  # Keeps numpy out of loading.

        plan = plan_of(documents, chosen, eyes, cast, marker.up if marker else ())
    order = public_turn_order(documents, fight, cast, marker) if fight and marker else None
    return PlayerView(order, rolls, plan)


def players_map(documents: Documents, chosen: Id | None, eyes: Viewers) -> BattleMap | None:
    """The narrator's choice, or else the table's map, unless the viewers are all on others."""
    fight = current_encounter(documents)
    if (map := documents.find(chosen, BattleMap)) or not fight:
        return map
    viewers = (id for id in documents.campaign.party_order if not eyes or id in eyes)
    theirs = [token.map for id in viewers if (token := fight.token(id))]
    return documents.find(fight.map if fight.map in theirs or not theirs else theirs[0], BattleMap)


def _public_rolls(log: Sequence[LogEntry], cast: PublicCreatures) -> Iterator[RollLine]:
    """A roll leaves the screen with the creatures that it names."""
    for entry in reversed(log):
        for event in reversed(entry.events):
            if isinstance(event, Roll) and event.seen:
                told = event.public_roll()
                if all(id is None or id in cast for id in (told.actor, told.target)):
                    yield RollLine(_headline(told, cast), told.faces, told.outcome, told.success)


def _headline(account: PublicRoll, cast: PublicCreatures) -> str:
    """What an NPC rolled for is part of its statblock."""
    action = without_secrets(account.action)
    if account.actor is None:
        return action
    actor = cast[account.actor]
    who = f"{actor.name} → {cast[account.target].name}" if account.target else actor.name
    return f"{who} · {action}" if actor.character else who
