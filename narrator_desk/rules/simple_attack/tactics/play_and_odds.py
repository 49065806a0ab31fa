"""What tactics and exact odds are told of Simple Attack."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.events import StatusGained
from narrator_desk.model.figures import Term
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.dark_sight import sees_in_the_dark
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.moves import Walker
from narrator_desk.rules.plain import tactics as plain
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities import cast_or_maneuver
from narrator_desk.rules.simple_attack.conditions import CONTROLLED, GRAPPLED, GRAPPLING
from narrator_desk.rules.simple_attack.documents import Combatant, Fight
from narrator_desk.rules.simple_attack.enums import Fact, Stat
from narrator_desk.rules.simple_attack.events import Attacked, Hurt, Verdict
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from narrator_desk.rules.simple_attack.rolling.visibility import TargetVisibility
from narrator_desk.rules.simple_attack.tactics import damage_to_come, turn_options
from narrator_desk.rules.tactics import AttackResult, Budget, Hindrance, Spent

resource_name = "Uses"
description = (
    f"The rules measure nothing, so a move and short range are taken as {turn_options.MOVE} feet, "
    "and rough ground as twice as far. Whoever gives up their action moves twice. A room is 25 "
    "feet across, and a house 45.",
    "Minions gang up, rituals are seen through, and the knocked out wake when their time is up. "
    "The controlled lose their turn. Nobody improvises or strikes the fallen.",
)
figure_worths: dict[str, float] = {
    **dict.fromkeys((Stat.ADVANTAGE, Stat.MISS_CHANCE, Stat.DEFENSE), 0.2),
    **dict.fromkeys((Stat.DAMAGE, Stat.CONJURED_WEAPON), 0.2),
    **dict.fromkeys((Stat.PENALTY, Stat.EXPOSURE, Stat.FORBIDDEN), -0.2),
    **dict.fromkeys((Stat.WARD, Stat.TRUE_STRIKE), 0.03),
    Stat.HELPLESS: -1,
    Stat.IMMOBILE: -0.1,
}
condition_worths = {CONTROLLED: -1.0}
body_cover = None
options, abilities = turn_options.options, turn_options.abilities


def rested(documents: Documents, creature: Combatant) -> Combatant:
    """It keeps its conjured weapons."""
    held = figures.statuses_with(documents, creature, Stat.CONJURED_WEAPON)
    kept = tuple(replace(each, timer=None, age=0, felt=False, source=None) for each in held)
    return replace(
        creature, wounds=0, statuses=kept, used={}, fired={}, knockouts=0, ritual=None, dead=False
    )


def actors(documents: Documents, encounter: Id) -> Sequence[Id]:
    fight = documents.get(encounter, Fight)
    slot = fight.slot(fight.active)
    return slot.creatures if slot else ()


def budget(documents: Documents, creature: Combatant, spent: Spent) -> Budget:
    """One who acted before tactics took over has had its move too."""
    fight = action_economy.fight_of(documents, creature.id)
    busy = creature.statuses and (
        creature.status(CONTROLLED) or not figures.can_act(documents, creature)
    )
    if not fight or busy or (creature.ritual and creature.ritual.left):
        return Budget(-1)
    return Budget(0 if spent.actions else -1 if creature.id in fight.acted else 1)


def is_under_way(creature: Combatant) -> bool:
    return bool(creature.ritual)


def resolves(documents: Documents, reminder: Reminder) -> bool:
    """A ritual is completed as its caster's action, on whoever is best by then."""
    if reminder.action == outcomes.WAKE:
        return outcomes.is_due_to_wake(documents, documents.get(reminder.actor, Combatant))
    return reminder.action != outcomes.COMPLETE


def body(documents: Documents, id: Id) -> Id:
    return id


def one_move(documents: Documents, id: Id) -> int:
    return turn_options.tiles(documents, turn_options.MOVE)


def walker(documents: Documents, field: Battlefield, id: Id, spent: Spent) -> Walker:
    creature = documents.get(id, Combatant)
    held = figures.statuses_of(creature, GRAPPLED, GRAPPLING)
    stuck = held or (creature.statuses and modifiers.is_on(documents, creature, Stat.IMMOBILE))
    return plain.walker(documents, field, id, 0 if stuck else one_move(documents, id), spent)


def hurry(draft: Draft, id: Id) -> None:
    if figures.can_act(draft, draft.get(id, Combatant)):
        action_economy.act(draft, [id])


def may_harm(documents: Documents, user: Combatant, target: Combatant) -> bool:
    attack = Happening(user.id, target.id, frozenset({Fact.ATTACK}))
    forbidden = modifiers.terms(documents, user, Stat.FORBIDDEN, attack)
    return not (forbidden or figures.is_down(documents, target))


def hindered(
    documents: Documents, pair: tuple[Id, Id], roll: RollTarget, by: Hindrance
) -> RollTarget:
    if not isinstance(roll, AttackRoll):
        return roll
    dark, looker = by.their_light is LightLevel.DARK, documents.get(pair[0], Combatant)
    pierced = dark and sees_in_the_dark(documents, looker, by.distance)
    seen = TargetVisibility(True, by.cover or "", LightLevel.DIM if pierced else by.their_light)
    return replace(roll, miss_chance=roll.miss_chance + seen.covered + seen.hard_to_see)


def must_be_beaten(documents: Documents, id: Id) -> bool:
    return True


def health(documents: Documents, id: Id) -> int:
    creature = documents.get(id, Combatant)
    return 0 if creature.dead else figures.hp(documents, creature)


def shield(documents: Documents, id: Id) -> int:
    return 0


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
