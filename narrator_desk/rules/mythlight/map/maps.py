"""Mythlight on a map. What needs numpy is imported only when a map is in play."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from narrator_desk.grid.templates import Template
from narrator_desk.grid.tiles import Box, offset, straight_distance
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.events import Did, who
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.wording import counted
from narrator_desk.rules import statuses
from narrator_desk.rules.moves import Gait, Move, Mover
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import powers, spells
from narrator_desk.rules.mythlight.conditions import PRONE
from narrator_desk.rules.mythlight.entries import Power, Spell
from narrator_desk.rules.mythlight.fight import seats
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.map import strides
from narrator_desk.rules.mythlight.rolling import attacks, circumstances, damage
from narrator_desk.rules.system import Deed

gaits = tuple(Gait)


def mover(documents: Documents, field: Battlefield, id: Id, gait: Gait) -> Mover:
    from narrator_desk.rules.mythlight.map import movement

    piece, bearer = field.pieces[id], followers.piece(documents, field, id)
    if bearer is not piece and bearer.linked_to(piece):
        return movement.Carried(movement.Mover(documents, field, bearer.id, gait), piece, bearer)
    return movement.Mover(documents, field, id, gait)


def pay(draft: Draft, move: Move) -> None:
    creature = followers.body(draft, move.creature)
    id, own = creature.id, strides.allowance(draft, creature.id)
    fight = seats.fight_of(draft, own.payer)
    steps = sum(sum(offset(Box(*a), Box(*b))) for a, b in pairwise(move.places))
    tiles = counted(steps, "tile")
    if move.gait is Gait.FORCED:
        what = f"is moved {tiles}"
    elif move.gait is Gait.JUMP:
        strides.take_move(draft, own.payer, own.paid_with)
        what = f"jumps {tiles}"
    else:
        strides.spend(draft, id, move.cost)
        rough = move.cost - own.standing - steps
        what = f"{'flies' if strides.is_flying(creature) else 'moves'} {tiles}"
        what += f", {rough} of them Rough" * bool(rough)
        what += f": {move.cost} of {own.bought(move.cost)} Movement"
        if own.standing:
            statuses.lift(draft, id, PRONE)
    if fight:
        draft.tell(Did(who(creature), what))


def settle(draft: Draft, reminder: Reminder) -> bool:
    from narrator_desk.rules.mythlight.map import perils

    return perils.settle(draft, reminder)


def measure(documents: Documents, stops: Sequence[Box]) -> str:
    """As range is measured, and as it is walked when that is further."""
    direct = sum(straight_distance(a, b) for a, b in pairwise(stops))
    walked = sum(sum(offset(a, b)) for a, b in pairwise(stops))
    return counted(direct, "tile") + (f" · {walked} on foot" if walked != direct else "")


def line_of_fire(documents: Documents, actor: Id, target: Id) -> list[str]:
    return circumstances.read(documents, actor, target).in_brief()


def area_deeds(documents: Documents, actor: Id, area: Template, caught: Sequence[Id]) -> list[Deed]:
    """Those whose own area has this shape come first."""

    def deed(number: int, power: Power) -> Deed:
        def edit(draft: Draft) -> None:
            if isinstance(power, Spell):
                spells.cast(draft, actor, power, caught, area)
            else:
                powers.use(draft, actor, power, caught, area)

        return Deed(f"power {number}", power.name, edit, hint=power.text)

    held = figures.of(documents, actor).powers()
    able = [each for each in held if isinstance(each, Spell) or each.area]
    able.sort(key=lambda each: not (each.area and each.area.shape is area.shape))
    known = (deed(number, power) for number, power in enumerate(able))
    another = partial(spells.cast_another, actor=actor, targets=caught, area=area)
    return [*known, Deed("spell", "Another spell", another)]


def strike_cover(draft: Draft, actor: Id) -> int:
    """Cover is hit without a roll, by a melee attack."""
    weapon = attacks.choose_melee_weapon(draft, actor)
    seats.spend(draft, actor, attack=True)
    harm = attacks.weigh_damage(draft, figures.of(draft, actor), weapon, ())
    return sum(part.amount for part in damage.rolled(draft, weapon.damage, harm)) if harm else 0
