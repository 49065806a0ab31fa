"""What can be done with a draw: give out its loot, start its fight, or show it to the players."""

from msgspec.structs import replace

from narrator_desk.campaign import belongings, fights, roster
from narrator_desk.campaign.players.aliases import draw_as_known
from narrator_desk.campaign.tables.links import BundledDocuments, LinkResolver
from narrator_desk.model.belongings import Coins
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Stage, running_fight
from narrator_desk.model.party_stash import STASH
from narrator_desk.model.tables.draws import Draw, DrawRevealed, draws_of
from narrator_desk.model.tables.secret_text import public
from narrator_desk.refusal import Refusal


def give_loot(draft: Draft, draw: Draw, to: Id) -> None:
    belongings.receive(draft, to, draw.items, draw.coins)
    _update(draft, replace(draw, items=(), coins=Coins()))


def share_loot(draft: Draft, draw: Draw) -> None:
    """The coins go evenly to those present, and the items to the stash."""
    belongings.split_coins(draft, draw.coins)
    give_loot(draft, replace(draw, coins=Coins()), STASH)


def reveal(draft: Draft, draw: Draw) -> None:
    shown = replace(draw, results=tuple(filter(None, map(public, draw.results))))
    if not shown.results:
        raise Refusal("There is nothing in this draw for the players to see.")
    draft.tell(DrawRevealed("; ".join(draw_as_known(draft, shown).results), seen=True))


def start_fight(draft: Draft, draw: Draw, bundled: BundledDocuments) -> None:
    """Start the draw's first encounter, with its NPCs. NPCs alone join a running fight."""
    links = LinkResolver(draft, bundled)
    encounter = _encounter(draft, draw)
    for foe in draw.foes:
        if not (creature := links.document(foe.creature, Creature)):
            raise Refusal(f"{foe.name} is no longer in the campaign.")
        if not draft.get(encounter, Encounter).member(creature.id):
            roster.add_to_roster(draft, encounter, creature, foe.count)
    if not ((now := running_fight(draft)) and now.id == encounter):
        fights.start(draft, encounter)
    _update(draft, replace(draw, foes=(), encounters=draw.encounters[1:], fought=encounter))


def _encounter(draft: Draft, draw: Draw) -> Id:
    if draw.encounters:
        prepared = draft.get(draw.encounters[0], Encounter)
        if prepared.stage is Stage.ENDED:
            fights.reset(draft, prepared.id)
        return prepared.id
    now = running_fight(draft)
    return now.id if now else fights.create(draft, f"Fight with {draw.foes[0].name}")


def _update(draft: Draft, draw: Draw) -> None:
    draws = draws_of(draft)
    latest = tuple(draw if each.id == draw.id else each for each in draws.latest)
    draft.put(replace(draws, latest=latest))
