"""Companions: making them, commanding them, and bringing them into their controllers' fights."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.creatures import Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.map.newcomers import stand_beside
from narrator_desk.model.rule_language.rules import Build
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import modifiers, status_steps, summons
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import catalogue_copies, creatures, figures
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.documents import Character, Combatant, Companion, Npc
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import (
    Attribute,
    Bond,
    CompanionCommand,
    Fact,
    Stat,
    Switch,
)
from narrator_desk.rules.mythlight.fight import action_economy, turn_order
from narrator_desk.rules.mythlight.followers import mounts, relations
from narrator_desk.rules.system import Action

_SIMPLE = (CompanionCommand.FOLLOW, CompanionCommand.STAY, CompanionCommand.RETREAT)
_IN_FLIGHT = (CompanionCommand.HIDE, CompanionCommand.SEEK_COVER)
_COMPLEX = tuple(each for each in CompanionCommand if each not in _SIMPLE + _IN_FLIGHT)


def new_crafted(name: str, durability: int) -> Npc:
    return Npc(
        name=name,
        health=durability,
        attributes=dict.fromkeys((Attribute.BODY, Attribute.SKILL, Attribute.MIND), 2),
        weapons=(Weapon(name="Attack", damage=(DamagePart("1"),)),),
    )


def add_companion(
    draft: Draft, controller: Id, pattern: Npc, bond: Bond, name: str, built: Status | None = None
) -> Id:
    """A statblock is copied. A creature that is already in play becomes the companion itself."""
    master, fight = draft.get(controller, Character), action_economy.fight_of(draft, controller)
    if pattern.role is Role.STATBLOCK:
        npc = catalogue_copies.with_serials(pattern.copied())
    else:
        npc = creatures.as_individual(draft, pattern.id)
    others = sum(map(_counts_to_limit, relations.companions(draft, controller)))
    active = bond is Bond.SUMMONED or others < figures.companion_limit(draft, master)
    # What is summoned in a fight ends with it.
    owner = fight.id if fight and bond is Bond.SUMMONED else None
    npc = replace(npc, name=name, role=Role.EXTRA if owner else Role.INDIVIDUAL, owner=owner)
    tie = Companion(controller, bond, active=active)
    npc = draft.put(replace(npc, pinned=True, actions=2, companion=tie))
    if built:
        statuses.put(draft, npc.id, built)
        npc = draft.get(npc.id, Npc)
    summary = f"Health {figures.health(draft, npc)}, Armor {figures.armor(draft, npc).value}"
    draft.narrate(master, f"has a {bond.label.lower()} companion, {name}: {summary}")
    needs_trait = bond is Bond.TAMED and edition_of(draft).has_taming
    if active and needs_trait and not modifiers.is_on(draft, master, Switch.TAMED_FIGHT):
        draft.flag(f"{master.name} needs a trait such as Beast Whisperer for {name} to fight.")
    if not active:
        draft.flag(f"{master.name} has a combat companion already, so {name} stays out of fights.")
    if fight and (active or fight.member(npc.id)):
        fight = relations.with_follower(fight, npc.id, controller)
        state = fight.turn_states.get(npc.id) or turn_order.newcomer(fight, npc.id)
        action_economy.put_state(draft, fight, npc.id, state)
        stand_beside(draft, npc.id, controller)
    return npc.id


def build(scope: Scope, step: Build) -> None:
    draft, maker = scope.draft, scope.owner
    if not (step.brief or draft.find(maker, Character)):
        draft.flag("Only a player character can have a companion.")
        return
    pattern = new_crafted(step.name, max(_durability(scope, step), 1))
    strike = (Weapon(name="Strike", damage=(DamagePart("1", step.type),)),) if step.type else ()
    numbers = status_steps.numbers_for(scope, step.rules)
    built = Status("Built", source=maker, rules=step.rules, numbers=numbers)
    pattern = replace(pattern, weapons=strike, pinned=True)
    if step.brief:
        summons.call_up(scope, pattern, 1, borne=(replace(built, name=step.name),))
    else:
        add_companion(draft, maker, pattern, Bond.CRAFTED, step.name, built)


def _durability(scope: Scope, step: Build) -> int:
    """A trait builds it on the spot, but an item that is started up may be another's work."""
    maker, plain = scope.draft.get(scope.owner, Combatant), scope.value(step.health)
    sturdier = figures.changed(scope.draft, maker, Stat.DURABILITY, plain, None)
    if sturdier == plain or Fact.TRAIT in scope.source.facts:
        return sturdier
    return sturdier if scope.asks(f"{scope.name}: {maker.name} made it", True) else plain


def actions(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    """One for each companion in the fight, and for a fleeing mount that is pointed at."""
    fight = action_economy.fight_of(documents, creature.id)
    near = fight.fighting() if fight and isinstance(creature, Character) else targets
    for npc in filter(None, (documents.find(id, Npc) for id in near)):
        own = npc.companion and npc.companion.controller == creature.id
        if (own and not npc.dead) or (npc.id in targets and mounts.is_fleeing(npc)):
            edit = partial(command, actor=creature.id, id=npc.id)
            yield Action(f"command {npc.id}", f"Command {npc.name}", edit)


def command(draft: Draft, actor: Id, id: Id) -> None:
    """A complex command costs an Action. A fleeing mount heeds only two."""
    npc = draft.get(id, Npc)
    heeded = _IN_FLIGHT if mounts.is_fleeing(npc) else (*_COMPLEX, *_SIMPLE)
    given = draft.ask.pick("command", "Command", heeded, heeded[0])
    if given in _COMPLEX:
        action_economy.spend_harmlessly(draft, actor)
    if figures.is_down(draft, npc):
        draft.flag(f"{npc.name} is incapacitated.")
    if npc.companion:
        draft.put(replace(npc, companion=replace(npc.companion, order=given)))
    draft.narrate(actor, f"commands {npc.name}: {given}")


def _counts_to_limit(npc: Npc) -> bool:
    bond = npc.companion
    return bool(bond and bond.active and bond.bond is not Bond.SUMMONED and not npc.dead)
