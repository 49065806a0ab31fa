"""How Simple Attack's creatures fight when nobody plays them, and what odds need to know."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import StatusGained
from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities import (
    cast_or_maneuver,
    catalogue,
    limits,
    use_on_targets,
)
from narrator_desk.rules.simple_attack.conditions import PRONE
from narrator_desk.rules.simple_attack.documents import Combatant, Fight, Magic
from narrator_desk.rules.simple_attack.enums import Aim
from narrator_desk.rules.simple_attack.events import Attacked, Hurt, Verdict
from narrator_desk.rules.simple_attack.fight import action_economy, waiting_dice
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from narrator_desk.rules.simple_attack.tactics import ability_ratings, damage_to_come
from narrator_desk.rules.simple_attack.tactics.ability_ratings import Option
from narrator_desk.rules.simulation_state import AREA_TARGETS, SimulationState
from narrator_desk.rules.statuses import remove
from narrator_desk.rules.tactics import AttackResult

resource_name = "Uses"
description = (
    "A creature heals an ally who is at a third of their hp or less. Otherwise it uses the weapon, "
    "magic or maneuver that promises the most damage, with a little more for a new condition.",
    "Extra attacks, Blitzer dice, Reactions and daily magic are spent at the first chance. Minions "
    "gang up, rituals are seen through, and the knocked out wake when their time is up.",
    "Nobody flees, improvises, escapes a grapple or strikes the fallen.",
)


def take_turn(draft: Draft, battle: SimulationState) -> None:
    fight = draft.get(battle.encounter, Fight)
    if fight.reminders:
        _resolve_reminders(draft, battle, fight)
    slot = fight.slot(fight.active)
    for id in slot.creatures if slot else ():
        if id in battle.sides and id not in draft.get(fight.id, Fight).acted and battle.refresh():
            creature = draft.get(id, Combatant)
            if figures.can_act(draft, creature):
                _act(draft, battle, creature)


def unused_abilities(documents: Documents, id: Id) -> list[str]:
    creature = documents.get(id, Combatant)
    improvising = limits.improvising(creature)
    return [
        *ability_ratings.options_of(documents, id).unused,
        *[improvising.name] * improvising.size,
    ]


def must_be_beaten(documents: Documents, id: Id) -> bool:
    return True


def health(documents: Documents, id: Id) -> int:
    creature = documents.get(id, Combatant)
    return 0 if creature.dead else figures.hp(documents, creature)


def resource_spent(documents: Documents, id: Id) -> int:
    return sum(documents.get(id, Combatant).used.values())


def set_health(draft: Draft, id: Id, health: int) -> None:
    draft.put(replace(draft.get(id, Combatant), stated_hp=health))


def rulebook_health(documents: Documents, encounter: Id, id: Id) -> Term:
    creature = replace(documents.get(id, Combatant), stated_hp=0, statuses=())
    why = "for a minion of its tier" if figures.is_minion(creature) else "for its level"
    return Term("base", why, figures.full_hp(documents, creature))


def roll_key(documents: Documents, actor: Id, faces: Faces, roll_target: RollTarget) -> Hashable:
    """A 1 stops further attacks, and some deal as much as the best roll that hit."""
    if not isinstance(roll_target, AttackRoll) or roll_target.contested:
        return faces
    (verdict, hit), (face,) = roll_target.verdict(faces), faces.values
    return (
        verdict,
        face == 1,
        max(face, roll_target.best) if hit and roll_target.deals_its_roll else 0,
    )


def see_through(draft: Draft) -> None:
    for caster in [each for each in draft.changed.values() if isinstance(each, Combatant)]:
        if caster.ritual and caster.ritual != draft.base.get(caster.id, Combatant).ritual:
            cast_or_maneuver.complete(draft, caster.id, ())


def attack_result(draft: Draft, target: Id) -> AttackResult:
    verdicts = {
        e.verdict for e in draft.events if isinstance(e, Attacked) and e.target.id == target
    }
    hurts = [each for each in draft.events if isinstance(each, Hurt) and each.who.id == target]
    given = (e.after for e in draft.events if isinstance(e, StatusGained) and e.who.id == target)
    later = sum(damage_to_come.of_status(draft, target, status) for status in given)
    hit = bool(hurts or later or verdicts - {Verdict.MISS})
    return AttackResult(sum(each.taken for each in hurts) + later, hit, Verdict.CRIT in verdicts)


def _resolve_reminders(draft: Draft, battle: SimulationState, fight: Fight) -> None:
    """A ritual's needs no answer, since its caster completes it as its action."""
    draft.put(replace(fight, reminders=()))
    for reminder in fight.reminders:
        battle.answers.given = reminder.answers
        creature = draft.get(reminder.actor, Combatant)
        if reminder.action == waiting_dice.ROLL:
            waiting_dice.roll(draft, creature.id, next(iter(reminder.targets), None))
        elif reminder.action == outcomes.WAKE and outcomes.is_due_to_wake(draft, creature):
            outcomes.wake(draft, creature.id)


def _act(draft: Draft, battle: SimulationState, creature: Combatant) -> None:
    battle.answers.given = {}
    if creature.statuses:
        remove(draft, creature.id, PRONE)
    if creature.ritual:
        _go_on_with_ritual(draft, battle, creature)
        return
    known = ability_ratings.options_of(draft.base, creature.id)
    for cure in known.cures:
        if cure.is_ready(creature) and (patients := _patients(draft, battle, creature, cure)):
            _use(draft, creature, cure, _aimed(battle, cure.power.aim, patients))
            return
    foes = battle.foes(creature.id)
    target = draft.get(foes[0], Combatant)
    weapon, weapon_damage = ability_ratings.best_weapon(draft, creature, target)
    ready = [each for each in known.harms if each.is_ready(creature)]
    worths = [each.worth(target, weapon_damage, len(foes)) for each in ready]
    if worths and max(worths) > weapon_damage:
        best = ready[worths.index(max(worths))]
        targets = _aimed(battle, best.power.aim, foes)
        battle.answers.given = {**battle.answers.given, "weapon": weapon.id}
        _use(draft, creature, best, targets)
    else:
        use_on_targets.attack(draft, creature.id, foes[:1], weapon)


def _go_on_with_ritual(draft: Draft, battle: SimulationState, caster: Combatant) -> None:
    assert caster.ritual
    if caster.ritual.left:
        action_economy.act(draft, [caster.id])
        return
    power = catalogue.power_of(caster.ritual.known)
    targets = (
        caster.ritual.targets if ability_ratings.helps(draft, power) else battle.foes(caster.id)
    )
    cast_or_maneuver.complete(draft, caster.id, _aimed(battle, power.aim, targets or [caster.id]))


def _patients(draft: Draft, battle: SimulationState, healer: Combatant, cure: Option) -> list[Id]:
    ailing = (draft.get(id, Combatant) for id in battle.in_danger(healer.id))
    return [
        each.id
        for each in ailing
        if not (figures.is_gone(draft, each) or each.undead or cure.is_on(each))
        and (cure.power.aim is not Aim.SELF or each.id == healer.id)
    ]


def _use(draft: Draft, user: Combatant, option: Option, targets: Sequence[Id]) -> None:
    if isinstance(option.known, Magic):
        cast_or_maneuver.cast(draft, user.id, option.known, targets)
    else:
        cast_or_maneuver.maneuver(draft, user.id, option.known, targets)


def _aimed(battle: SimulationState, aim: Aim, among: Sequence[Id]) -> Sequence[Id]:
    targets = among[: AREA_TARGETS if aim in ability_ratings.WIDE else 1]
    battle.answers.given = {"shape": Aim.AREA if len(targets) > 1 else Aim.ONE}
    return targets
