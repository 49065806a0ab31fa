"""Mythlight on a map. What needs numpy is imported only when a map is in play."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, offset, straight_distance
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import after_moves
from narrator_desk.rules.moves import Move, Mover, MoveType
from narrator_desk.rules.mythlight.abilities import ability_text, powers, read_rules, spells
from narrator_desk.rules.mythlight.catalogue_entries import Power, Spell
from narrator_desk.rules.mythlight.conditions import FLYING, PRONE
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.map import move_costs
from narrator_desk.rules.mythlight.rolling import attacks, damage, range_cover_light, weapon_choice
from narrator_desk.rules.system import Action

move_types = tuple(MoveType)
diagonal_steps = False


def mover(documents: Documents, field: Battlefield, id: Id, move_type: MoveType) -> Mover:
    from narrator_desk.rules.mythlight.map import movement

    own, body = field.creatures[id], followers.placed_body(documents, field, id)
    carried = body is not own and body.linked_to(own)
    mover = movement.Mover(documents, field, body.id if carried else id, move_type)
    return movement.Carried(mover, own, body) if carried else mover


def pay_for_move(draft: Draft, move: Move) -> None:
    creature = followers.moving_body(draft, move.creature)
    id, own = creature.id, move_costs.allowance(draft, creature.id)
    fight = action_economy.fight_of(draft, own.payer)
    steps = sum(sum(offset(Box(*a), Box(*b))) for a, b in pairwise(move.path))
    tiles = pluralised(steps, "tile")
    if move.move_type is MoveType.FORCED:
        what = f"is moved {tiles}"
    elif move.move_type is MoveType.JUMP:
        move_costs.take_move(draft, own.payer, own.paid_with)
        what = f"jumps {tiles}"
    else:
        move_costs.spend(draft, id, move.cost)
        _count_stride(draft, move, own, steps)
        what = f"{'flies' if creature.status(FLYING) else 'moves'} {tiles}"
        what += f", {move.rough} of them Rough" * bool(move.rough)
        what += f": {move.cost} of {own.available(move.cost)} Movement"
        if own.standing:
            statuses.remove(draft, id, PRONE)
    if fight:
        draft.narrate(creature, what)
    if move.move_type is not MoveType.FORCED and fear_and_charm.leads_away(
        draft, own.payer, move.path
    ):
        action_economy.update(draft, own.payer, fled=True)


def _count_stride(draft: Draft, move: Move, own: move_costs.Allowance, steps: int) -> None:
    if fight := action_economy.fight_of(draft, move.creature):
        last, most = own.strides(fight.turn_states[move.creature].stride, steps, move.cost)
        action_economy.update(draft, move.creature, stride=last, longest_stride=most)


def resolve_reminder(draft: Draft, reminder: Reminder) -> bool:
    from narrator_desk.rules.mythlight.map import move_triggers

    return move_triggers.resolve_reminder(draft, reminder)


def after_move(draft: Draft, move: Move, by_rule: bool = False) -> None:
    fight = action_economy.fight_of(draft, move.creature)
    if fight and move.move_type is not MoveType.FORCED:
        steps = sum(sum(offset(Box(*a), Box(*b))) for a, b in pairwise(move.path))
        state = fight.turn_states[move.creature]
        trail = (*state.trail, *move.path)
        rough = state.rough + move_costs.rough_ignored(draft, move.creature, move.path)
        action_economy.update(
            draft, move.creature, moved=state.moved + steps, trail=trail, rough=rough
        )
    stride = len(move.path) - 1
    if fight and move.move_type is MoveType.WALK and not by_rule:
        stride = fight.turn_states[move.creature].longest_stride
    after_moves.after_move(draft, move, by_rule, {"stride": stride})


def measure(documents: Documents, stops: Sequence[Box]) -> str:
    """As range is measured, and as it is walked when that is further."""
    direct = sum(straight_distance(a, b) for a, b in pairwise(stops))
    walked = sum(sum(offset(a, b)) for a, b in pairwise(stops))
    return pluralised(direct, "tile") + (f" · {walked} on foot" if walked != direct else "")


def line_of_fire(documents: Documents, actor: Id, target: Id) -> list[str]:
    return range_cover_light.read(documents, actor, target).in_brief(documents)


def area_actions(
    documents: Documents, actor: Id, area: Template, caught: Sequence[Id]
) -> list[Action]:
    """Those whose own area has this shape come first."""

    def action(number: int, power: Power) -> Action:
        def edit(draft: Draft) -> None:
            if isinstance(power, Spell):
                spells.cast(draft, actor, power, caught, area)
            else:
                powers.use(draft, actor, power, caught, area)

        about = partial(ability_text.about, documents, owner, power)
        return Action(f"power {number}", power.name, edit, about=about)

    owner = documents.get(actor, Combatant)
    held = filter(read_rules.is_usable, owner.powers())
    able = [each for each in held if isinstance(each, Spell) or each.area]
    able.sort(key=lambda each: not (each.area and each.area.shape is area.shape))
    known = (action(number, power) for number, power in enumerate(able))
    another = partial(spells.cast_another, actor=actor, targets=caught, area=area)
    return [*known, Action("spell", "Another spell", another)]


def attack_cover(draft: Draft, actor: Id) -> int:
    """Cover is hit without a roll, by a melee attack."""
    weapon = weapon_choice.choose_melee_weapon(draft, actor)
    action_economy.spend(draft, actor, attack=True)
    attack = attacks.weapon_attack(actor, weapon)
    harm = attacks.review_damage(draft, draft.get(actor, Combatant), weapon.damage, attack)
    return sum(part.amount for part in damage.rolled(draft, weapon.damage, harm)) if harm else 0
