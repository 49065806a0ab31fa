"""The special steps that potions and combat crafts take."""

from collections.abc import Callable

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Healing
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import shifts, steps, zones
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import catalogue_copies, counters, outcomes
from narrator_desk.rules.mythlight.abilities import powers
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.conditions import POISON
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.items import goods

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


def _clear_zone(scope: Scope, id: Id, _: int) -> None:
    """Those named after the rule, that the creature is in, or has laid."""
    draft, borne = scope.draft, {each.zone for each in scope.draft.get(id, Combatant).statuses}
    named = (each for each in places.all_zones(draft) if each.name.startswith(scope.name))
    gone = [e.id for e in named if e.id in borne or (e.status and e.status.source == id)]
    places.remove_zones(draft, gone)
    zones.settle(draft)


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


EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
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
    "clear zone": ("is rid of the zone of this name", _clear_zone),
}
