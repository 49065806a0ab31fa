"""What tactics and exact odds are told of Mythlight."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.figures import Term
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.props import CoverGrade
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.moves import MoveType, Walker
from narrator_desk.rules.mythlight import dying, figures, restrictions
from narrator_desk.rules.mythlight.conditions import CHARMED, FEARED, MADNESS, TAUNT
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Grace, Npc
from narrator_desk.rules.mythlight.enums import Brightness, Cover, Stat, Switch
from narrator_desk.rules.mythlight.events import Attacked, Checked, Hurt
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.map import move_costs
from narrator_desk.rules.mythlight.rolling.core_roll import Challenge, Verdict
from narrator_desk.rules.mythlight.rolling.range_cover_light import Circumstances
from narrator_desk.rules.mythlight.tactics import turn_options
from narrator_desk.rules.tactics import AttackResult, Budget, Hindrance, Spent

resource_name = "Mana"
description = (
    "Characters upcast while their Mana lasts, and spend Grace whenever it makes a success. NPCs "
    "cast at the level that is written. The Charmed lose their turn, and nobody holds an Action. "
    "Mounts and vehicles carry their riders, but neither attack nor are attacked.",
)
figure_worths: dict[str, float] = {
    **dict.fromkeys((Stat.ACTIONS, Stat.DAMAGE), 0.35),
    **dict.fromkeys((Stat.ACCURACY, Stat.SPELL_ATTACK, Stat.SPELL_DAMAGE), 0.12),
    **dict.fromkeys((Stat.MOVEMENT, Stat.REACTIONS, Stat.MIDNIGHT, Stat.SPELL_CS), 0.03),
    Stat.ARMOR: 0.08,
    Stat.ATTACKS: 0.7,
    Stat.ATTACK_ADVANTAGE: 0.35,
    Stat.EXPOSURE: -0.3,
    Stat.FATIGUE: -0.1,
    **dict.fromkeys((Switch.CANNOT_ACT, Switch.NO_HARM, Switch.NO_ATTACKS), -0.9),
    **dict.fromkeys((Switch.UNTARGETABLE, Switch.INTANGIBLE, Switch.SURE_HIT), 0.5),
    Switch.NO_WEAPON_ATTACKS: -0.6,
    **dict.fromkeys((Switch.NO_SPELLS, Switch.NO_TRAITS), -0.15),
}
condition_worths = {CHARMED: -1.0, FEARED: -0.5, TAUNT: -0.1, MADNESS: -0.05}
body_cover = CoverGrade.REINFORCED
options, abilities = turn_options.options, turn_options.abilities


def rested(documents: Documents, creature: Combatant) -> Combatant:
    whole = replace(
        creature, wounds=0, statuses=(), used={}, fired={}, guard=0, fatigue=0, final_blows=0
    )
    if isinstance(whole, Character):
        return replace(whole, dead=False, riding=None, mana_spent=0, grace=Grace())
    return replace(whole, dead=False, riding=None, companion=None, riders=(), morale=None)


def actors(documents: Documents, encounter: Id) -> Sequence[Id]:
    active = documents.get(encounter, Fight).active
    return [active] if active else []


def budget(documents: Documents, creature: Combatant, spent: Spent) -> Budget:
    fight = action_economy.fight_of(documents, creature.id)
    if not fight or (creature.statuses and fear_and_charm.charmer_of(documents, creature)):
        return Budget(-1)
    state = fight.turn_states[creature.id]
    able = not state.attacks or state.attacks < figures.attacks(documents, creature).value
    if able and creature.statuses:
        able = not restrictions.forbids(documents, creature, Switch.NO_ATTACKS, Switch.NO_HARM)
    return Budget(state.actions - state.spent, able and followers.will_attack(documents, creature))


def is_under_way(creature: Combatant) -> bool:
    return False


def resolves(documents: Documents, reminder: Reminder) -> bool:
    return True


def body(documents: Documents, id: Id) -> Id:
    return followers.moving_body(documents, id).id


def one_move(documents: Documents, id: Id) -> int:
    return move_costs.allowance(documents, id).movement


def walker(documents: Documents, field: Battlefield, id: Id, spent: Spent) -> Walker:
    from narrator_desk.rules.mythlight.map.movement import Mover  # Keeps numpy out of loading.

    body = followers.placed_body(documents, field, id).id
    mover = Mover(documents, field, body, MoveType.WALK)
    return mover.walker() if mover.is_steered_by(id) else replace(mover.walker(), budgets=())


def hurry(draft: Draft, id: Id) -> None:
    """A move pays for itself."""


def may_harm(documents: Documents, user: Combatant, target: Combatant) -> bool:
    if figures.is_down(documents, target):
        return dying.is_worn_by_damage(documents, target)
    taunt, fight = user.status(TAUNT), action_economy.fight_of(documents, user.id)
    return not (taunt and fight and taunt.source != target.id and taunt.source in fight.fighting())


def hindered(
    documents: Documents, pair: tuple[Id, Id], roll: RollTarget, by: Hindrance
) -> RollTarget:
    if not (isinstance(roll, Challenge) and roll.attack):
        return roll
    lights = Brightness[by.own_light.name], Brightness[by.their_light.name]
    cover = Cover(by.cover) if by.cover else Cover.NONE
    around = Circumstances(by.distance, cover, *lights, by.crowded)
    terms = around.advantage(documents, *(documents.get(id, Combatant) for id in pair))
    return replace(
        roll,
        bonus=roll.bonus + around.penalty(documents).amount,
        advantage=roll.advantage + sum(term.amount for term in terms),
    )


def must_be_beaten(documents: Documents, id: Id) -> bool:
    npc = documents.find(id, Npc)
    if not npc:
        return True
    loose = npc.mount and not npc.companion
    return not (loose or followers.is_transport(documents, npc))


def health(documents: Documents, id: Id) -> int:
    creature = documents.get(id, Combatant)
    return 0 if creature.dead else figures.health(documents, creature)


def shield(documents: Documents, id: Id) -> int:
    return documents.get(id, Combatant).guard


def resource_spent(documents: Documents, id: Id) -> int:
    character = documents.find(id, Character)
    return character.mana_spent if character else 0


def set_health(draft: Draft, id: Id, health: int) -> None:
    """Its traits may add to the figure that is written down."""
    npc = draft.get(id, Npc)
    added = figures.max_health(draft, npc).value - figures.base_health(draft, npc).amount
    draft.put(replace(npc, health=max(health - added, 1), pinned=True))


def rulebook_health(documents: Documents, encounter: Id, id: Id) -> Term:
    share = figures.health_share(documents, documents.get(encounter, Fight))
    return share or Term("base", "with no party", 0)


def roll_key(documents: Documents, actor: Id, faces: Faces, roll_target: RollTarget) -> Hashable:
    """Rules can read the total, and under a house rule each six of a Midnight counts."""
    return sum(faces.values), faces.values.count(6)


def see_through(draft: Draft) -> None:
    """Every attack is over at once."""


def attack_result(draft: Draft, target: Id) -> AttackResult:
    events = draft.events
    verdicts = [each.result.verdict for each in events if isinstance(each, Attacked)]
    checks = (each for each in events if isinstance(each, Checked) and each.who.id == target)
    hit = any(v.succeeds for v in verdicts) or not all(c.result.verdict.succeeds for c in checks)
    damage = sum(each.taken for each in events if isinstance(each, Hurt) and each.who.id == target)
    return AttackResult(damage, hit or damage > 0, Verdict.MIDNIGHT in verdicts)
