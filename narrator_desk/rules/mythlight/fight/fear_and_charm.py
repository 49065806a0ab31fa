"""Whom the Feared must flee and the Charmed obey, and whether they have."""

from collections.abc import Sequence
from math import dist

from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.conditions import CHARMED, FEARED, TAUNT
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.fight import action_economy


def fright_of(documents: Documents, creature: Combatant) -> Combatant | None:
    return _giver(documents, creature, FEARED)


def charmer_of(documents: Documents, creature: Combatant) -> Combatant | None:
    return _giver(documents, creature, CHARMED)


def must_flee(documents: Documents, creature: Combatant) -> Combatant | None:
    """Whom it has yet to move away from, in a turn of its own in which it can move."""
    fright = fright_of(documents, creature)
    fight = action_economy.fight_of(documents, creature.id) if fright else None
    if not fight or fight.active != creature.id or figures.is_down(documents, creature):
        return None
    state = fight.turn_states[creature.id]
    can_move = state.actions and figures.movement(documents, creature).value
    return fright if can_move and not state.fled else None


def leads_away(documents: Documents, id: Id, path: Sequence[Tile]) -> bool:
    """Whether a path ends further from what it fears than it begins, or that is off the map."""
    fright = fright_of(documents, creature := documents.get(id, Combatant))
    field = Battlefield.under(documents, id) if fright else None
    if not (fright and field and fright.id in field.creatures):
        return bool(fright)
    feared, side = field.creatures[fright.id].box, creature.size.tiles
    start, end = (
        dist(Box(*tile, side, side).centre, feared.centre) for tile in (path[0], path[-1])
    )
    return end > start


def is_won_over(documents: Documents, creature: Combatant, by: Id) -> bool:
    """Whether it is Charmed by that creature, or by one who is not that creature's enemy."""
    charmer = charmer_of(documents, creature)
    return bool(charmer and not action_economy.are_opposed(documents, charmer.id, by))


def turn_starts(draft: Draft, id: Id) -> None:
    creature = draft.get(id, Combatant)
    if fright := must_flee(draft, creature):
        draft.narrate(creature, f"is Feared, and must spend a Move getting away from {fright.name}")
    if charmer := charmer_of(draft, creature):
        draft.narrate(creature, f"is Charmed, and does as {charmer.name} says")


def turn_ends(draft: Draft, id: Id) -> None:
    """Fear that came in mid-turn waits for the next one."""
    creature = draft.get(id, Combatant)
    fright, status = must_flee(draft, creature), creature.status(FEARED)
    if fright and status and status.felt:
        draft.flag(f"{creature.name} is Feared, and has not moved away from {fright.name}.")


def _giver(documents: Documents, creature: Combatant, condition: Id) -> Combatant | None:
    """Nobody heeds itself, or one who is down."""
    status = creature.status(condition)
    giver = documents.find(status.source, Combatant) if status else None
    is_heeded = giver and giver.id != creature.id and not figures.is_down(documents, giver)
    return giver if is_heeded else None


def flag_taunt(draft: Draft, attacker: Combatant, victims: Sequence[Id]) -> None:
    taunt, fight = attacker.status(TAUNT), action_economy.fight_of(draft, attacker.id)
    taunter = taunt and draft.find(taunt.source, Combatant)
    if taunter and taunter.id not in victims and fight and taunter.id in fight.fighting():
        draft.flag(f"{attacker.name} is taunted, and must attack {taunter.name}.")
