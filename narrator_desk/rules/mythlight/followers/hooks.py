"""The core rules' one door to mounts, vehicles and companions.

Each hook holds for any creature, so that a core rule need not ask who rides or follows whom.
"""

from collections.abc import Callable, Iterator, Sequence, Set

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box
from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Documents, Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.newcomers import stand_beside
from narrator_desk.model.map.props import CoverGrade
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Npc, Turn, Vehicle
from narrator_desk.rules.mythlight.enums import Bond, CompanionCommand, Cover, Feat, VehicleBuild
from narrator_desk.rules.mythlight.followers import boarding, morale, relations

_FIGHTING_ORDERS = CompanionCommand.ATTACK, CompanionCommand.DEFEND, CompanionCommand.SPECIAL
_BEHIND = {
    VehicleBuild.MEDIUM: CoverGrade.STURDY,
    VehicleBuild.BIG: CoverGrade.HALF,
    VehicleBuild.LARGE: CoverGrade.FULL,
}

companions, controller, riders = relations.companions, relations.controller, relations.riders
morale_of, shift_morale, after_damage = morale.current, morale.change, morale.after_damage
renew_morale, seat_riders = morale.renew, boarding.seat_riders


def moving_body(documents: Documents, id: Id) -> Combatant:
    """What moves when it moves: itself, or what carries it."""
    creature = documents.get(id, Combatant)
    return relations.carrier(documents, creature) or creature


def placed_body(documents: Documents, field: Battlefield, id: Id) -> PlacedCreature:
    """What it reaches, and is reached, from."""
    return field.creatures.get(moving_body(documents, id).id) or field.creatures[id]


def occupied_box(documents: Documents, field: Battlefield, id: Id) -> Box:
    """What it is adjacent from. A rider shares all the tiles of its mount."""
    inside = moving_body(documents, id).has_cabin
    return (field.creatures[id] if inside else placed_body(documents, field, id)).box


def driven_by(documents: Documents, id: Id) -> Npc | None:
    """What it rides or drives, which therefore shares its turn."""
    carrier = relations.carrier(documents, documents.get(id, Combatant))
    return carrier if carrier and relations.riders(documents, carrier)[0].id == id else None


def is_transport(documents: Documents, npc: Npc) -> bool:
    """A vehicle has no turns, and a mount none of its own while it is ridden."""
    return isinstance(npc, Vehicle) or bool(npc.riders and relations.riders(documents, npc))


def turns_in_order(
    players: list[Character],
    npcs: list[Npc],
    acted: Set[Id],
    by_delay: Callable[[list[Npc]], Iterator[Turn]],
) -> Iterator[Turn]:
    """A companion acts straight after its controller, and an unridden mount last."""
    if not [npc for npc in npcs if npc.companion or npc.mount]:
        yield from by_delay(npcs)
        return
    ids = {each.id for each in players}
    bonds = ((npc.id, npc.companion.controller) for npc in npcs if npc.companion)
    led = {id: by for id, by in bonds if by in ids}
    waiting = {id: by for id, by in led.items() if id not in acted}
    free = [npc for npc in npcs if npc.id not in led]
    yield from (Turn(id, False) for id, by in waiting.items() if by in acted)
    for turn in by_delay([npc for npc in free if not npc.mount]):
        yield turn
        if turn.player:
            yield from (Turn(id, False) for id, by in waiting.items() if by == turn.creature)
    yield from (Turn(npc.id, False) for npc in free if npc.mount and npc.id not in acted)


def with_followers(documents: Documents, fight: Fight, joining: Sequence[Id]) -> Fight:
    """The fight with the companions of the characters who join, and whatever they ride."""
    for id in (id for id in joining if documents.find(id, Character)):
        for npc in relations.companions(documents, id):
            lasting = npc.role is Role.INDIVIDUAL and not npc.dead
            if lasting and npc.companion and npc.companion.active and not fight.member(npc.id):
                fight = relations.with_follower(fight, npc.id, id)
        carrier = relations.carrier(documents, documents.get(id, Combatant))
        if carrier and carrier.role is Role.INDIVIDUAL and not fight.member(carrier.id):
            fight = relations.with_follower(fight, carrier.id, id)
    return fight


def after_joining(draft: Draft, fight: Fight, joining: Sequence[Id]) -> None:
    """A companion arrives beside its controller, and nobody rides what is not in the fight.

    `fight` has no turn state yet for those who are new to it.
    """
    masters = (relations.controller(draft, draft.get(id, Combatant)) for id in joining)
    for each in filter(None, masters):
        limit, own = figures.companion_limit(draft, each), relations.companions(draft, each.id)
        bonds = (npc.companion.bond for npc in own if npc.companion and npc.id in fight.fighting())
        if sum(bond is not Bond.SUMMONED for bond in bonds) > limit:
            draft.flag(f"{each.name} can have {limit} in combat, besides summoned companions.")
    if draft.campaign.encounter != fight.id:
        return
    for id in (id for id in fight.fighting() if id not in fight.turn_states):
        if master := relations.controller(draft, draft.get(id, Combatant)):
            stand_beside(draft, id, master.id)
    for member in fight.roster:
        carrier = relations.carrier(draft, draft.get(member.creature, Combatant))
        if carrier and not fight.member(carrier.id):
            boarding.get_off(draft, member.creature)


def with_riders_recorded(documents: Documents, fight: Fight) -> Fight:
    """The fight with a note of who rides what as it begins, for `rewind`."""
    everyone = (documents.get(member.creature, Combatant) for member in fight.roster)
    pairs = ((rider.id, each.id) for each in everyone for rider in riders(documents, each))
    return replace(fight, mounted=tuple(pairs))


def after_reset(draft: Draft, encounter: Id) -> None:
    for pair in draft.get(encounter, Fight).mounted:
        if all((npc := draft.find(id, Npc)) and npc.owner == encounter for id in pair):
            boarding.board(draft, *pair)
    draft.put(replace(draft.get(encounter, Fight), mounted=()))


def on_down(draft: Draft, fallen: Combatant) -> None:
    """Nobody stays on a mount that is down, nor in the saddle when down. A cabin keeps its own."""
    carrier = relations.carrier(draft, fallen)
    if not (carrier or fallen).has_cabin:
        for rider in [fallen] if carrier else relations.riders(draft, fallen):
            boarding.get_off(draft, rider.id)
            draft.narrate(rider, f"falls from {(carrier or fallen).name}")


def will_attack(documents: Documents, creature: Combatant) -> bool:
    """A companion attacks only when it has been told to, as long as anyone can tell it."""
    bond = creature.companion if isinstance(creature, Npc) else None
    return not bond or bond.order in _FIGHTING_ORDERS or not controller(documents, creature)


def declared_target(draft: Draft, target: Id) -> Id:
    """Against one who is mounted, the attacker declares which of them it is."""
    carrier = moving_body(draft, target)
    if not (aboard := relations.riders(draft, carrier)):
        return target
    return draft.ask.choose("target", "Target", distinct_names((*aboard, carrier)), target)


def melee_penalty(documents: Documents, victim: Combatant) -> Term:
    mount = relations.carrier(documents, victim)
    mounted = mount and not mount.has_cabin
    reflex = figures.feat(documents, victim, Feat.REFLEX).value if mounted else 0
    return Term("rider", "Rider’s Reflex", -max(reflex, 0))


def caught_together(documents: Documents, targets: Sequence[Id]) -> list[Id]:
    """An area that catches a rider or a mount catches both."""
    found = list(targets)
    for mount in (moving_body(documents, id) for id in targets):
        if not isinstance(mount, Vehicle):
            found += (each.id for each in (mount, *relations.riders(documents, mount)))
    return list(dict.fromkeys(found))


def vehicle_cover(documents: Documents, actor: Id, target: Id) -> tuple[Cover, str]:
    """The cover of a vehicle that the target alone is in, and its name."""
    cabin = relations.carrier(documents, documents.get(target, Combatant))
    if not (isinstance(cabin, Vehicle) and cabin.has_cabin) or actor in cabin.riders:
        return Cover.NONE, ""
    in_view = cabin.build is VehicleBuild.LARGE and target in cabin.visible
    return Cover.NONE if in_view else Cover(_BEHIND[cabin.build]), cabin.name


def cover_given(
    documents: Documents, id: Id, target: Id, usual: CoverGrade | None
) -> CoverGrade | None:
    """A rider adds nothing to what carries it, and that gives its own riders none this way."""
    creature = documents.get(id, Combatant)
    if relations.carrier(documents, creature) or documents.get(target, Combatant).riding == id:
        return None
    return _BEHIND[creature.build] if isinstance(creature, Vehicle) else usual


def chips(documents: Documents, creature: Combatant) -> Iterator[Chip]:
    if carrier := relations.carrier(documents, creature):
        yield Chip(f"{'In' if carrier.has_cabin else 'On'} {carrier.name}")
    if current := morale.current(documents, creature):
        yield Chip(f"Morale {current.left}", Tone.PLAIN if current.left else Tone.BAD)
    elif isinstance(creature, Npc) and creature.companion and not creature.dead:
        yield Chip(creature.companion.order.label, hint="The last command that it was given.")
