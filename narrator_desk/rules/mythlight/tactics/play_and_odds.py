"""How Mythlight's creatures fight when nobody plays them, and what odds need to know."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.model.questions import Faces, RollTarget
from narrator_desk.rules.mythlight import actions, figures
from narrator_desk.rules.mythlight.abilities import costs, powers, read_rules, spells
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell, Weapon
from narrator_desk.rules.mythlight.conditions import PRONE, TAUNT
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Npc
from narrator_desk.rules.mythlight.events import Attacked, Checked, Hurt
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.followers import companions, mounts
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.rolling import attacks
from narrator_desk.rules.mythlight.rolling.core_roll import Verdict
from narrator_desk.rules.mythlight.tactics import ability_ratings
from narrator_desk.rules.mythlight.tactics.ability_ratings import Option
from narrator_desk.rules.simulation_state import AREA_TARGETS, SimulationState
from narrator_desk.rules.tactics import AttackResult

resource_name = "Mana"
description = (
    "With each Action a creature heals an ally who is at a third of their Health or less. "
    "Otherwise it uses the weapon, spell, trait or gear that promises the most damage, with a "
    "little more for a new condition. A spare Action goes on standing up, setting a companion on "
    "the enemy, or a helpful power.",
    "Turn Delay, extra attacks and taunts are obeyed. The Feared lose an Action, and the Charmed "
    "their turn. Mana and uses are spent freely, and Grace whenever it turns a failure into a "
    "success.",
    "Every Reaction that is offered is taken. Nobody flees, upcasts, holds an Action or strikes a "
    "Final Blow. Mounts and vehicles neither attack nor are attacked.",
)

_CONDITION = 1
"""The damage that a new condition is taken to be worth."""
_MOST_ACTIONS = 12
"""In one turn, since some cost no Action."""


def take_turn(draft: Draft, battle: SimulationState) -> None:
    fight = draft.get(battle.encounter, Fight)
    if fight.reminders:
        _resolve_reminders(draft, battle, fight)
    if not (id := fight.active) or id not in battle.sides:
        return
    creature = draft.get(id, Combatant)
    if fear_and_charm.charmer_of(draft, creature):
        return
    if fear_and_charm.must_flee(draft, creature):
        action_economy.spend(draft, id, cost=Cost.ACTION)
        action_economy.update(draft, id, fled=True)
    for _ in range(_MOST_ACTIONS):
        state = draft.get(fight.id, Fight).turn_states[id]
        able = state.spent < state.actions and battle.refresh() and battle.health[id]
        if not (able and _act(draft, battle, draft.get(id, Combatant), state.attacks)):
            return


def unused_abilities(documents: Documents, id: Id) -> list[str]:
    body = followers.moving_body(documents, id)
    mounted = (gear.name for gear in body.gear if body.id != id and read_rules.is_usable(gear))
    return [*ability_ratings.options_of(documents, id).unused, *mounted]


def must_be_beaten(documents: Documents, id: Id) -> bool:
    npc = documents.find(id, Npc)
    if not npc:
        return True
    loose = npc.mount and not npc.companion
    return not (loose or followers.is_transport(documents, npc))


def health(documents: Documents, id: Id) -> int:
    creature = documents.get(id, Combatant)
    return 0 if creature.dead else figures.health(documents, creature)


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


def _resolve_reminders(draft: Draft, battle: SimulationState, fight: Fight) -> None:
    draft.put(replace(fight, reminders=()))
    for reminder in fight.reminders:
        mounts.resolve_reminder(draft, reminder)
        battle.refresh()


def _act(draft: Draft, battle: SimulationState, creature: Combatant, attacked: int) -> bool:
    """Do one thing, unless there is nothing worth doing."""
    known = ability_ratings.options_of(draft.base, creature.id)
    may_attack = not attacked or attacked < figures.attacks(draft, creature).value

    def ready(option: Option) -> bool:
        return (may_attack or not option.attack) and _can_pay(draft, creature, option)

    buffs = [each for each in known.buffs if each.is_new_to(creature) and ready(each)]
    if free := [each for each in buffs if each.free]:
        return _use(draft, creature, free[0], [creature.id])
    for cure in filter(ready, known.cures):
        if patients := _patients(draft, battle, creature, cure):
            return _use(draft, creature, cure, patients)
    harms = [n for n, each in enumerate(known.harms) if ready(each)]
    if harms and followers.will_attack(draft, creature) and _harm(draft, battle, creature, harms):
        return True
    if creature.status(PRONE):
        actions.stand_up(draft, creature.id)
        return True
    commanded = _command(draft, battle, creature)
    return commanded or bool(buffs and _use(draft, creature, buffs[0], [creature.id]))


def _can_pay(documents: Documents, user: Combatant, option: Option) -> bool:
    power = option.ability
    if isinstance(power, Weapon):
        return True
    used_up = isinstance(power, Gear) and power not in user.powers()
    return not used_up and costs.can_pay(documents, user, power)


def _patients(draft: Draft, battle: SimulationState, healer: Combatant, cure: Option) -> list[Id]:
    ailing = battle.in_danger(healer.id)
    reached = [id for id in ailing if cure.ability.range or cure.wide or id == healer.id]
    return [id for id in reached if not figures.is_out(draft, draft.get(id, Combatant))]


def _harm(draft: Draft, battle: SimulationState, attacker: Combatant, ready: Sequence[int]) -> bool:
    """Go for the first foe that it can do anything to. `ready` holds places among its harms."""
    harms, foes = (
        ability_ratings.options_of(draft.base, attacker.id).harms,
        battle.foes(attacker.id),
    )
    if (taunt := attacker.status(TAUNT)) and taunt.source in foes:
        foes = [taunt.source]
    for place, id in enumerate(foes):
        target, damages = (
            draft.get(id, Combatant),
            ability_ratings.damages(draft.base, attacker.id, id),
        )
        best, most, caught = None, 0, min(len(foes) - place, AREA_TARGETS)
        for number in ready:
            option = harms[number]
            worth = damages[number] + _CONDITION * option.is_new_to(target)
            if (worth := worth * caught if option.wide else worth) > most:
                best, most = option, worth
        if best:
            return _use(draft, attacker, best, foes[place:])
    return False


def _command(draft: Draft, battle: SimulationState, controller: Combatant) -> bool:
    for id in _companions(draft.base, controller.id):
        if battle.health.get(id) and not followers.will_attack(draft, draft.get(id, Combatant)):
            companions.command(draft, controller.id, id)
            return True
    return False


@lru_cache(maxsize=2048)
def _companions(opening: Documents, controller: Id) -> list[Id]:
    return [each.id for each in followers.companions(opening, controller)]


def _use(draft: Draft, user: Combatant, option: Option, among: Sequence[Id]) -> bool:
    ability, targets = option.ability, among[: AREA_TARGETS if option.wide else 1]
    if isinstance(ability, Weapon):
        attacks.with_weapon(draft, user.id, ability, targets[0])
    elif isinstance(ability, Spell):
        spells.cast(draft, user.id, ability, targets)
    else:
        powers.use(draft, user.id, ability, targets)
    return True
