"""The one choke point: from a campaign to what its players may see."""

from collections.abc import Iterator, Sequence
from itertools import islice

from narrator_desk.campaign.players.cast import Cast, cast_of
from narrator_desk.campaign.players.marker import whose_turn
from narrator_desk.campaign.players.order import order_of
from narrator_desk.campaign.players.view import Plan, PlayerView, PublicRoll
from narrator_desk.campaign.players.visibility import Eyes
from narrator_desk.campaign.session import Entry
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import on_table, running
from narrator_desk.model.events import Account, Roll
from narrator_desk.model.map.maps import BattleMap

ROLLS = 4


def screen(
    documents: Documents, log: Sequence[Entry], map: Id | None = None, eyes: Eyes = frozenset()
) -> PlayerView:
    """Only the encounter on the table counts, whatever else the narrator has open."""
    cast, fight = cast_of(documents, eyes), running(documents)
    marker = whose_turn(documents, fight, cast) if fight else None
    rolls = tuple(islice(_public_rolls(log, cast), ROLLS))
    plan: Plan | None = None
    if chosen := players_map(documents, map, eyes):
        from narrator_desk.campaign.players.plan import plan_of  # Keeps numpy out of loading.

        plan = plan_of(documents, chosen, eyes, cast, marker.up if marker else ())
    order = order_of(documents, fight, cast, marker) if fight and marker else None
    return PlayerView(order, rolls, plan)


def players_map(documents: Documents, chosen: Id | None, eyes: Eyes) -> BattleMap | None:
    """The narrator's choice, or else the table's map, unless the viewers are all on others."""
    fight = on_table(documents)
    if (map := documents.find(chosen, BattleMap)) or not fight:
        return map
    viewers = (id for id in documents.campaign.party_order if not eyes or id in eyes)
    theirs = [token.map for id in viewers if (token := fight.token(id))]
    return documents.find(fight.map if fight.map in theirs or not theirs else theirs[0], BattleMap)


def _public_rolls(log: Sequence[Entry], cast: Cast) -> Iterator[PublicRoll]:
    """A roll leaves the screen with the creatures that it names."""
    for entry in reversed(log):
        for event in reversed(entry.events):
            if isinstance(event, Roll) and event.seen:
                told = event.account()
                if all(id is None or id in cast for id in (told.actor, told.target)):
                    yield PublicRoll(_headline(told, cast), told.faces, told.outcome, told.success)


def _headline(account: Account, cast: Cast) -> str:
    """What an NPC rolled for is part of its statblock."""
    if account.actor is None:
        return account.deed
    actor = cast[account.actor]
    who = f"{actor.name} → {cast[account.target].name}" if account.target else actor.name
    return f"{who} · {account.deed}" if actor.character else who
