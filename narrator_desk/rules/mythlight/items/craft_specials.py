"""The special steps that repair, dismantle, conjure or polish a made thing."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.belongings import Item, with_fewer, with_more
from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.effects import Healing
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Ending, Who
from narrator_desk.model.wording import joined
from narrator_desk.rules.engine import steps, when
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Thing
from narrator_desk.rules.mythlight.constants import CRAFT_TIERS
from narrator_desk.rules.mythlight.documents import Combatant, Npc, Vehicle
from narrator_desk.rules.mythlight.enums import Bond, Feat, Stat
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.items import goods, materials, recipes
from narrator_desk.rules.mythlight.items.lookup import Lookup
from narrator_desk.rules.mythlight.rolling import checks

_CONJURED, _UNRIG = "Conjured", "unrig craft"


class _Craft(Struct, frozen=True):
    name: str
    cs: int
    what: Thing | Npc | None
    """Nothing, if it is on no sheet."""


def _held(creature: Combatant) -> list[Thing]:
    return [*creature.weapons, *(each for each in creature.powers() if isinstance(each, Gear))]


def _ask_craft(scope: Scope, among: list[Thing | Npc]) -> _Craft:
    """Only a thing with a recipe says how complex it is."""
    ask, options = scope.draft.ask, numbered_names((e.name, n) for n, e in enumerate(among))
    place = ask.choose("craft", "Craft", {**options, "Another craft": len(among)}) if among else 0
    what = among[place] if place < len(among) else None
    if what and not isinstance(what, Npc) and what.ingredients:
        return _Craft(what.name, what.cs, what)
    scores = {name: cs for cs, name in CRAFT_TIERS.items()}
    cs = ask.choose("complexity", "Complexity", scores, scores["Simple"])
    return _Craft(what.name if what else "The craft", cs, what)


def _whole(scope: Scope, owner: Combatant, thing: Thing) -> int:
    """The Durability that it would have if its owner made it anew."""
    listed = Lookup(scope.draft, owner).find(thing.name)
    if not (listed and listed.durability):
        return 0
    return figures.changed(scope.draft, owner, Stat.DURABILITY, listed.durability, None)


def _worn(scope: Scope, owner: Combatant) -> list[Thing]:
    lasting = ((each, each.durability) for each in _held(owner))
    return [e for e, left in lasting if left is not None and left < _whole(scope, owner, e)]


def _is_built(creature: Combatant) -> bool:
    tie = creature.companion if isinstance(creature, Npc) else None
    return bool(tie and tie.bond is Bond.CRAFTED)


def is_machine(creature: Combatant) -> bool:
    return _is_built(creature) or isinstance(creature, Vehicle)


def _ask_damaged(scope: Scope, id: Id) -> _Craft:
    worn = _worn(scope, scope.draft.get(id, Combatant))
    hurt = (each for each in followers.companions(scope.draft, id) if each.wounds)
    return _ask_craft(scope, [*worn, *filter(_is_built, hurt)])


def _restore(scope: Scope, id: Id, craft: _Craft) -> None:
    draft, owner = scope.draft, scope.draft.get(id, Combatant)
    if isinstance(craft.what, Npc):
        steps.apply(scope, craft.what.id, Healing(craft.what.wounds))
    elif craft.what:
        whole = replace(craft.what, durability=_whole(scope, owner, craft.what))
        draft.put(catalogue_copies.with_replaced(owner, craft.what, whole))
    steps.note(scope, f"{craft.name} is whole again")


def _restore_some(scope: Scope, id: Id, points: int) -> None:
    """To a machine, or else to one of the things that the creature holds."""
    draft, owner = scope.draft, scope.draft.get(id, Combatant)
    machine = is_machine(owner)
    if not machine and (worn := _worn(scope, owner)):
        thing = worn[draft.ask.position("craft", "Craft", [each.name for each in worn])]
        left = min((thing.durability or 0) + points, _whole(scope, owner, thing))
        draft.put(catalogue_copies.with_replaced(owner, thing, replace(thing, durability=left)))
        draft.narrate(id, f"has {thing.name} back at {left} Durability")
        return
    if not machine:
        draft.flag(f"{owner.name} is no craft, and holds no damaged one.")
    steps.apply(scope, id, Healing(points))


def _restore_all(scope: Scope, id: Id, _: int) -> None:
    for thing in _worn(scope, scope.draft.get(id, Combatant)):
        _restore(scope, id, _Craft(thing.name, thing.cs, thing))


def _passes(scope: Scope, id: Id, craft: _Craft) -> bool:
    return not craft.cs or checks.passes(scope.draft, id, Feat.TINKER, craft.cs)


def _mend(scope: Scope, id: Id, highest_cs: int) -> None:
    if (craft := _ask_damaged(scope, id)).cs > highest_cs:
        scope.draft.flag(f"{craft.name} is too complex for {scope.name}.")
    _restore(scope, id, craft)


def _repair(scope: Scope, id: Id, _: int) -> None:
    craft = _ask_damaged(scope, id)
    mark = f"Failed to repair {craft.name}"
    if when.statuses_named(scope, scope.draft.get(id, Combatant), mark):
        scope.draft.flag(f"{craft.name} cannot be tried again before a rest.")
    if _passes(scope, id, craft):
        _restore(scope, id, craft)
    elif craft.what:
        steps.play(scope, [r.Grant(name=mark, lasts=Ending.REST.value, to=Who.SELF.value)])


def _try_repair(scope: Scope, id: Id, _: int) -> None:
    if _passes(scope, id, craft := _ask_damaged(scope, id)):
        _restore(scope, id, craft)


def _rigging(bonus: int) -> tuple[r.Rule, ...]:
    return (
        r.always(r.Modify(Stat.DAMAGE.value, bonus), when=("using this",)),
        r.on(Moment.WOULD_HEAL, r.Change(bonus), when=("ask: Healing with it",)),
        *(r.on(each, r.Special(_UNRIG)) for each in (Moment.ROUND_ENDS, Moment.FIGHT_ENDS)),
    )


def _rig(scope: Scope, id: Id, bonus: int) -> None:
    draft, owner = scope.draft, scope.draft.get(id, Combatant)
    if not (broken := [each for each in _held(owner) if each.durability == 0]):
        draft.flag(f"{owner.name} has no broken craft.")
        return
    thing = broken[draft.ask.position("craft", "Craft", [each.name for each in broken])]
    rigged = replace(thing, durability=1, rules=(*thing.rules, *_rigging(bonus)))
    draft.put(catalogue_copies.with_replaced(owner, thing, rigged))
    draft.narrate(id, f"has {thing.name} working for this scene")


def _unrig(scope: Scope, id: Id, _: int) -> None:
    added = _rigging(0)
    for thing in _held(scope.draft.get(id, Combatant)):
        if thing.rules[-1:] == added[-1:]:
            broken = replace(thing, durability=0, rules=thing.rules[: -len(added)])
            owner = scope.draft.get(id, Combatant)
            scope.draft.put(catalogue_copies.with_replaced(owner, thing, broken))
            scope.draft.narrate(id, f"sees {thing.name} break again")


def _ask_made(scope: Scope, id: Id) -> _Craft:
    made = [e for e in _held(scope.draft.get(id, Combatant)) if not recipes.is_potion(e)]
    return _ask_craft(scope, [each for each in made if each.ingredients])


def _salvage(scope: Scope, id: Id, from_its_own: int) -> None:
    craft = _ask_made(scope, id)
    if not _passes(scope, id, craft):
        return
    if not craft.what or isinstance(craft.what, Npc):
        steps.note(scope, f"it yields a random component, or {from_its_own} if it is own work")
        return
    several = len(_components(craft.what)) > 1
    own = several and scope.asks(f"{scope.name}: Made {craft.name} personally")
    _dismantle(scope, id, craft.what, from_its_own if own else 1)


def _strip(scope: Scope, id: Id, on_a_failure: int) -> None:
    craft = _ask_made(scope, id)
    whole = _passes(scope, id, craft)
    if craft.what and not isinstance(craft.what, Npc):
        _dismantle(scope, id, craft.what, len(_components(craft.what)) if whole else on_a_failure)
    else:
        steps.note(scope, f"it yields {'all' if whole else on_a_failure} of its components")


def _components(thing: Thing) -> list[str]:
    return [e for e in materials.counted(thing.ingredients).elements() if e != materials.COIN]


def _dismantle(scope: Scope, id: Id, thing: Thing, count: int) -> None:
    """Dice say which components are saved, unless all are."""
    draft, left = scope.draft, _components(thing)
    found = left if count >= len(left) else []
    while len(found) < min(count, len(_components(thing))):
        face = draft.ask.dice("lot", "Component", 1, len(left)).values[0]
        found.append(left.pop(face - 1))
    owner = goods.without(draft.get(id, Combatant), thing)
    for name in found:
        item = goods.CatalogueGoods().find(draft, name) or Item(name)
        owner = replace(owner, inventory=with_more(owner.inventory, item))
    draft.narrate(draft.put(owner), f"dismantles {thing.name} for {joined(found) or 'nothing'}")


def _conjure(scope: Scope, id: Id, _: int) -> None:
    draft = scope.draft
    listed = Lookup(draft, draft.get(id, Combatant)).all()
    trivial = [e for e in listed if e.ingredients and not (e.cs or recipes.is_potion(e))]
    made = trivial[draft.ask.position("item", "Item", [each.name for each in trivial])]
    goods.hold(draft, id, replace(made, note=_CONJURED))
    draft.narrate(id, f"conjures {made.name}")


def _lose_conjured(scope: Scope, id: Id, _: int) -> None:
    for thing in _held(scope.draft.get(id, Combatant)):
        if thing.note == _CONJURED:
            scope.draft.put(goods.without(scope.draft.get(id, Combatant), thing))
            scope.draft.narrate(id, f"no longer has {thing.name}")


def _raise_worth(scope: Scope, id: Id, gold: int) -> None:
    """Of one thing in the pack, which leaves its pile."""
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    if not (pack := creature.inventory):
        draft.flag(f"{creature.name} has nothing in the pack.")
        return
    place = draft.ask.position("object", "Object", [each.name for each in pack])
    worth = replace(pack[place].worth, gold=pack[place].worth.gold + gold)
    dearer = replace(pack[place], quantity=1, worth=worth)
    draft.put(replace(creature, inventory=(*with_fewer(pack, place, 1), dearer)))
    draft.narrate(id, f"makes {dearer.name} worth {worth}")


EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
    "mend craft": ("repairs a craft of CS {amount} or less, with no check", _mend),
    "repair craft": (
        "rolls Tinker against a craft’s complexity to repair it, with no second try before a rest",
        _repair,
    ),
    "repair gear": ("has all damaged gear made whole", _restore_all),
    "restore durability": (
        "regains {amount} Durability, itself or in a craft that it holds",
        _restore_some,
    ),
    "try repair": ("rolls Tinker against a craft’s complexity to repair it", _try_repair),
    "strip craft": (
        "rolls Tinker against a craft’s complexity to break it up for every component,"
        " or for {amount} at random on a failure",
        _strip,
    ),
    "salvage craft": (
        "rolls Tinker against a craft’s complexity to break it up for a random component,"
        " or for {amount} if I made it",
        _salvage,
    ),
    "rig craft": (
        "gives a broken craft 1 Durability and {amount} more damage or healing, for this scene",
        _rig,
    ),
    _UNRIG: ("sees it break again", _unrig),
    "conjure craft": ("conjures a Trivial craft", _conjure),
    "lose conjured": ("loses each conjured craft", _lose_conjured),
    "raise worth": ("makes an object in the pack worth {amount} gold more", _raise_worth),
}
