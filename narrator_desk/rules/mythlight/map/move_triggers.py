"""What a move runs into: opportunity attacks and Slippery ground."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, pairwise

from narrator_desk.grid.pathfinding import bends
from narrator_desk.grid.sight import sees
from narrator_desk.grid.tiles import Box, Tile, straight_distance
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import GiveCondition
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.ground import Footing
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.moves import Threat, TimedReminder, footprints, token_at
from narrator_desk.rules.mythlight import figures, outcomes
from narrator_desk.rules.mythlight.conditions import PRONE
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Fact, Feat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.house_rules import SLIPPERY_CS
from narrator_desk.rules.mythlight.rolling import attacks, checks, range_cover_light, weapon_choice

OPPORTUNITY, SLIP = "opportunity", "slip"


def threats(documents: Documents, field: Battlefield, mover: Id, area: Box) -> list[Threat]:
    """The enemies who have a Reaction to strike with, and may be near enough to an area."""
    fight = action_economy.fight_of(documents, mover)
    if not fight or modifiers.is_on(
        documents, field.creatures[mover].creature, Switch.PROVOKES_NOTHING
    ):
        return []
    found = []
    for enemy in range_cover_light.enemies(
        documents, field, mover, area.grown(weapon_choice.LONGEST_REACH)
    ):
        creature, state = documents.get(enemy.id, Combatant), fight.turn_states.get(enemy.id)
        if state and state.reactions < figures.reactions(documents, creature).value:
            reach = weapon_choice.reach_of(weapon_choice.melee_weapons(creature)[0])
            found.append(Threat(enemy, followers.occupied_box(documents, field, enemy.id), reach))
    return found


def opportunities(
    documents: Documents, field: Battlefield, mover: Id, path: Sequence[Tile]
) -> Iterator[TimedReminder]:
    """Each enemy may strike once, as the last of the mover leaves its melee range."""
    parts = field.parts(mover)
    steps = [footprints(parts, place) for place in path]
    swept = reduce(Box.joined, chain(*steps))
    for threat in threats(documents, field, mover, swept):
        enemy = threat.enemy
        held = (_in_range(field, threat, parts, boxes) for boxes in steps)
        for step, (before, after) in enumerate(pairwise(held)):
            if before and not after:
                text = f"{enemy.creature.name}: opportunity attack on {before.creature.name}"
                at, paid = token_at(parts[0], path[step]), {"cost": Cost.REACTION}
                yield step, Reminder(text, enemy.id, OPPORTUNITY, (before.id,), paid, at=at)
                break


def slips(
    documents: Documents, field: Battlefield, mover: Id, path: Sequence[Tile]
) -> Iterator[TimedReminder]:
    placed = field.creatures[mover]
    text = f"{placed.creature.name} turns on Slippery ground: Reflex {SLIPPERY_CS.value(documents)}"
    everywhere = modifiers.is_on(documents, documents.get(mover, Combatant), Switch.SLIPS)
    for step in bends(path):
        (box,) = footprints([placed], path[step])
        if everywhere or any(field.ground_at(t).footing is Footing.SLIPPERY for t in box.tiles()):
            yield step, Reminder(text, mover, SLIP, at=token_at(placed, path[step]))


def resolve_reminder(draft: Draft, reminder: Reminder) -> bool:
    """Roll what fell due, and say whether the move goes on."""
    actor = reminder.actor
    if reminder.action == OPPORTUNITY:
        (target,) = reminder.targets
        weapon = weapon_choice.choose_melee_weapon(draft, actor)
        # It falls on the mount, unless the attacker has Reach.
        target = followers.declared_target(draft, target) if weapon.reach else target
        attacks.with_weapon(draft, actor, weapon, target, Fact.OPPORTUNITY)
        return True
    upright = checks.passes(draft, actor, Feat.REFLEX, SLIPPERY_CS.value(draft))
    if not upright:
        outcomes.apply(draft, actor, GiveCondition("Prone", PRONE))
    return upright


def _in_range(
    field: Battlefield, threat: Threat, parts: Sequence[PlacedCreature], boxes: Sequence[Box]
) -> PlacedCreature | None:
    _, enemy, reach = threat
    for part, box in zip(parts, boxes, strict=True):
        if straight_distance(enemy, box) <= reach and sees(field.map.sight_barriers(), enemy, box):
            return part
    return None
