"""What riders do: mount and dismount, Soothe, and keep the saddle when Morale breaks."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.grid.tiles import king_distance
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter, GiveCondition
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.figures import half
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import counters, figures, outcomes
from narrator_desk.rules.mythlight.conditions import FEARED, PRONE
from narrator_desk.rules.mythlight.constants import MORE
from narrator_desk.rules.mythlight.documents import Combatant, Npc, Vehicle
from narrator_desk.rules.mythlight.enums import Counter, Feat
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import boarding, relations
from narrator_desk.rules.mythlight.followers.morale import KEEP_SEAT
from narrator_desk.rules.mythlight.house_rules import MORALE_CS
from narrator_desk.rules.mythlight.map import fleeing
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.system import Action


def urgent_actions(
    documents: Documents, creature: Combatant, targets: Sequence[Id]
) -> Iterator[Action]:
    """What comes before any attack: a Morale break, or a free seat that has been pointed at."""
    carrier = relations.carrier(documents, creature)
    steed = None if carrier else _steed(documents, creature, targets)
    if carrier and carrier.morale and not carrier.morale.left:
        yield Action(KEEP_SEAT, "Keep the saddle", partial(keep_the_saddle, id=creature.id))
    elif steed and _is_inviting(documents, creature, steed):
        yield _mounting(creature, steed, "")


def actions(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    id, carrier = creature.id, relations.carrier(documents, creature)
    if not carrier:
        steed = _steed(documents, creature, targets)
        if steed and not _is_inviting(documents, creature, steed):
            yield _mounting(creature, steed, MORE)
        return
    if carrier.morale:
        yield Action("soothe", "Soothe", partial(soothe, id=id), hint="Restores the mount’s Morale")
    label = "Get out" if carrier.has_cabin else "Dismount"
    yield Action("dismount", label, partial(dismount, id=id))


def mount(draft: Draft, id: Id, steed: Id) -> None:
    rider, carrier = draft.get(id, Combatant), draft.get(steed, Npc)
    if relations.riders(draft, rider) or relations.carrier(draft, carrier):
        raise Refusal("Nobody can ride and be ridden at the same time.")
    action_economy.spend(draft, id)
    draft.flag(*_problems(draft, rider, carrier))
    boarding.board(draft, id, steed)
    how = "gets into" if carrier.has_cabin else "mounts"
    morale = draft.get(steed, Npc).morale
    draft.narrate(rider, f"{how} {carrier.name}" + (f", Morale {morale.left}" if morale else ""))


def dismount(draft: Draft, id: Id) -> None:
    rider, carrier = draft.get(id, Combatant), _carrier(draft, id)
    action_economy.spend(draft, id)
    boarding.get_off(draft, id)
    draft.narrate(rider, f"gets {'out of' if carrier.has_cabin else 'off'} {carrier.name}")


def soothe(draft: Draft, id: Id) -> None:
    rider, steed = draft.get(id, Combatant), _carrier(draft, id)
    action_economy.spend(draft, id)
    draft.narrate(rider, f"soothes {steed.name}")
    restored = half(figures.level(draft, rider))
    counters.adjust(draft, steed.id, ChangeCounter(Counter.MORALE, restored))


def keep_the_saddle(draft: Draft, id: Id) -> None:
    rider, steed = draft.get(id, Combatant), _carrier(draft, id)
    if checks.passes(draft, id, Feat.REFLEX, MORALE_CS.value(draft)):
        recovered = max(figures.feat(draft, rider, Feat.REFLEX).value, 1)
        counters.adjust(draft, steed.id, ChangeCounter(Counter.MORALE, recovered))
        return
    for thrown in relations.riders(draft, steed):
        boarding.get_off(draft, thrown.id)
        draft.narrate(thrown, f"is thrown from {steed.name}")
        outcomes.apply(draft, thrown.id, GiveCondition("Prone", PRONE))
    cause = steed.morale.cause if steed.morale else None
    draft.put(replace(draft.get(steed.id, Npc), mount=True))
    outcomes.apply(draft, steed.id, GiveCondition("Feared", FEARED), cause)
    _flee(draft, steed.id, cause or id)


def resolve_reminder(draft: Draft, reminder: Reminder) -> None:
    """Roll for a Morale break that is still due."""
    id = reminder.actor
    if reminder.action == KEEP_SEAT and relations.carrier(draft, draft.get(id, Combatant)):
        keep_the_saddle(draft, id)


def is_fleeing(npc: Npc) -> bool:
    return npc.mount and npc.status(FEARED) is not None


def _flee(draft: Draft, id: Id, fright: Id) -> None:
    """All of its Movement, to the tile that is furthest from what frightened it."""
    steed = draft.get(id, Npc)
    if move := fleeing.furthest_move(draft, id, fright):
        fleeing.put_at_end(draft, move)
        draft.narrate(steed, f"flees from {draft.get(fright, Combatant).name}")
    else:
        draft.narrate(steed, f"flees {figures.movement(draft, steed).value} tiles")


def _problems(documents: Documents, rider: Combatant, carrier: Npc) -> Iterator[str]:
    room = carrier.seats if isinstance(carrier, Vehicle) else 1
    if len(relations.riders(documents, carrier)) >= room:
        yield f"{carrier.name} has no room for another."
    if figures.is_down(documents, carrier):
        yield f"{carrier.name} is down."
    if is_fleeing(carrier):
        yield f"{carrier.name} is fleeing, and will not be mounted."
    field = Battlefield.under(documents, rider.id)
    placed = field.creatures if field else {}
    if carrier.id in placed and king_distance(placed[rider.id].box, placed[carrier.id].box) > 1:
        yield f"{rider.name} is not beside {carrier.name}."


def _steed(documents: Documents, rider: Combatant, targets: Sequence[Id]) -> Npc | None:
    able = targets and targets[-1] != rider.id and not isinstance(rider, Vehicle)
    return documents.find(targets[-1], Npc) if able else None


def _is_inviting(documents: Documents, creature: Combatant, steed: Npc) -> bool:
    """A vehicle has no loyalty of its own, so only its crew can be against the creature."""
    vehicle = isinstance(steed, Vehicle)
    keepers = relations.riders(documents, steed) if vehicle else [steed]
    opposed = any(action_economy.are_opposed(documents, creature.id, each.id) for each in keepers)
    return (steed.mount or vehicle) and not (is_fleeing(steed) or opposed)


def _mounting(creature: Combatant, steed: Npc, group: str) -> Action:
    label = "Get in" if steed.has_cabin else "Mount"
    return Action("mount", label, partial(mount, id=creature.id, steed=steed.id), group)


def _carrier(documents: Documents, id: Id) -> Npc:
    rider = documents.get(id, Combatant)
    if carrier := relations.carrier(documents, rider):
        return carrier
    raise Refusal(f"{rider.name} is not riding.")
