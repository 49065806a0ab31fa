"""The special steps that potions and combat crafts take."""

from collections.abc import Callable

from msgspec.structs import replace

from narrator_desk.model import money, places
from narrator_desk.model.belongings import Coins
from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Healing
from narrator_desk.model.encounters import Standing
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.newcomers import appear_at
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import shifts, steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import catalogue_copies, counters, outcomes
from narrator_desk.rules.mythlight.abilities import powers
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.conditions import POISON
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.items import charges, goods
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import EXCHANGE_RATE

_COVER_RANGE, _COVER_WIDTH = 2, 3
_HEALED_BY_A_STACK = 2


def _drain_poison(scope: Scope, id: Id, tiles: int) -> None:
    draft, drained = scope.draft, 0
    for other in dict.fromkeys((id, *scope.at(id).members(f"everyone within {tiles} of target"))):
        if poison := draft.get(other, Combatant).status(POISON):
            statuses.remove(draft, other, poison.key)
            drained += poison.stacks
    if drained:
        doer, cause = steps.doer_and_cause(scope, id)
        healing = Healing(_HEALED_BY_A_STACK * drained)
        outcomes.heal(draft, id, healing, doer, cause, scope.source.facts)


def _deploy_cover(scope: Scope, id: Id, durability: int) -> None:
    """It lies across the line from its owner, with its middle on the chosen tile."""
    draft = scope.draft
    draft.narrate(id, f"sets up Half cover, {_COVER_WIDTH} tiles wide, of Durability {durability}")
    if not (field := Battlefield.under(draft, id)):
        return
    x, y = shifts.choose_tile(draft, field, id, _COVER_RANGE, f"{scope.name} at", free=True)
    own, ways = field.creatures[id].box, ("North to south", "East to west")
    across = draft.ask.position("facing", "Running", ways, abs(x - own.x) < abs(y - own.y))
    width, height = (_COVER_WIDTH, 1) if across else (1, _COVER_WIDTH)
    x = min(max(x - width // 2, 0), max(field.map.box.width - width, 0))
    y = min(max(y - height // 2, 0), max(field.map.box.height - height, 0))
    cover = Prop(
        x=x, y=y, name=scope.name, look="barricade", grade=CoverGrade.HALF, durability=durability
    )
    cover = replace(cover, width=width, height=height)
    draft.put(replace(field.map, props=(*field.map.props, cover)))


def _destroy_cover(scope: Scope, id: Id, _: int) -> None:
    draft, area = scope.draft, scope.use.area if scope.use else None
    if not (area and (field := Battlefield.under(draft, id))):
        return
    tiles, standing = area.tiles(field.map.sight_barriers()), field.map.obstacles
    weak = (each for each in standing if each.grade is not CoverGrade.REINFORCED)
    if hit := [each for each in weak if not tiles.isdisjoint(each.box.tiles())]:
        draft.put(replace(field.map, props=tuple(e for e in field.map.props if e not in hit)))
        draft.tell(Noted(f"{scope.name} destroys the cover there."))


def _return_to_bed(scope: Scope, id: Id, _: int) -> None:
    """Tokens are often left on one map while the party sleeps somewhere else, so it is asked."""
    draft, bed = scope.draft, scope.draft.get(id, Combatant).slept_at
    map, token = draft.find(bed[0], BattleMap) if bed else None, places.token_of(draft, id)
    if bed and map and token and draft.ask.whether("bed", f"Last slept on {map.name}", True):
        draft.narrate(id, "teleports to where it last slept")
        appear_at(draft, id, map.id, bed[1:])
        if token.map == map.id:
            return
    else:
        draft.narrate(id, "vanishes to where it last slept")
        places.take_off(draft, [id])
    if fight := action_economy.fight_of(draft, id):
        roster = (
            replace(e, standing=Standing.FLED) if e.creature == id else e for e in fight.roster
        )
        draft.put(replace(fight, roster=tuple(roster)))
        system_of(draft).turns.roster_changed(draft, fight.id)


def _wear(scope: Scope, id: Id, points: int) -> None:
    """The thing whose rule this is. What breaks by its own rules is gone."""
    creature = scope.draft.get(id, Combatant)
    for held in (each for each in creature.powers() if isinstance(each, Gear)):
        if held.durability and powers.source_of(held).key == scope.source.key:
            left = replace(held, durability=max(held.durability - points, 0))
            kept = catalogue_copies.with_replaced(creature, held, left)
            scope.draft.put(kept if left.durability else goods.without(creature, held))
            scope.draft.narrate(id, f"has {left.durability} Durability left in {held.name}")
            return


def _gain_gold(scope: Scope, id: Id, gold: int) -> None:
    if gold > 0:
        creature = scope.draft.get(id, Combatant)
        scope.draft.put(replace(creature, coins=money.add_coins(creature.coins, Coins(gold=gold))))
        scope.draft.narrate(id, f"gains {gold} gold ({scope.name})")


def _pay_gold(scope: Scope, id: Id, gold: int) -> None:
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    rate = EXCHANGE_RATE.value(draft)
    if (due := money.worth(Coins(gold=gold), rate)) > money.worth(creature.coins, rate):
        draft.flag(f"{creature.name} has less than {gold} gold.")
    if gold > 0:
        draft.put(replace(creature, coins=money.after_paying(creature.coins, due, rate)[0]))
        draft.narrate(id, f"pays {gold} gold ({scope.name})")


EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
    "gain gold": ("gains {amount} gold", _gain_gold),
    "pay gold": ("pays {amount} gold", _pay_gold),
    "wear": ("takes {amount} off the Durability of this item", _wear),
    "die": ("dies", lambda scope, id, _: counters.set_dead(scope.draft, id, dead=True)),
    "drain poison": (
        "ends all Poison within {amount} tiles, and heals 2 for each stack",
        _drain_poison,
    ),
    "deploy cover": (
        "sets up Half cover within 2 tiles, 3 tiles wide, of Durability {amount}",
        _deploy_cover,
    ),
    "destroy cover": ("destroys all cover in the area that is not Reinforced", _destroy_cover),
    charges.DETONATE: ("sets off the blast, for {amount} damage to all in it", charges.detonate),
    "detonate pairs": (
        "sets off any two that lie on one tile, for {amount} damage each",
        charges.detonate_pairs,
    ),
    "return to bed": ("teleports to the place of its last sleep", _return_to_bed),
}
