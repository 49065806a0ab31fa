"""Things that a rule makes, uses up or takes away again."""

from msgspec.structs import replace

from narrator_desk.model.belongings import Item
from narrator_desk.model.documents import Id, new_id
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Modify, Special, always, on
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.abilities.weapon_rules import weapon_source
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Gear, Weapon
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import DamageType, Stat
from narrator_desk.rules.mythlight.item_enums import GearType, WeaponProperty
from narrator_desk.rules.mythlight.items import materials, wielding
from narrator_desk.rules.mythlight.items.lookup import Lookup
from narrator_desk.rules.mythlight.rolling import weapon_choice

VANISH, END_LOAN, FADE = "vanish", "end loan", "fade"
_FADES = on(Moment.RESTS, Special(FADE)), on(Moment.SLEEPS, Special(FADE))
_LOAN_ENDS = on(Moment.FIGHT_ENDS, Special(END_LOAN))
_THROWN_RANGE = 5


def use_component(scope: Scope, id: Id, amount: int, kind: str = "") -> None:
    """Many sheets list none, so it is no fault to have too few."""
    draft = scope.draft
    for missing in range(amount, 0, -1):
        creature = draft.get(id, Combatant)
        stock = materials.carried(draft, creature)
        held = list({e.name: e for e in stock if e.sort is GearType.COMPONENT}.values())
        held = [each for each in held if not kind or materials.is_exactly(each, kind)]
        if not held:
            lacking = f"{missing} × {kind}" if kind else pluralised(missing, "component")
            draft.narrate(id, f"uses {lacking} not on the sheet")
            return
        used = held[draft.ask.position("component", "Component", [each.name for each in held])]
        materials.use_up(draft, id, used)
        draft.narrate(id, f"uses up {used.name}")


def use_named_component(scope: Scope, id: Id, amount: int) -> None:
    use_component(scope, id, amount, scope.source.chosen)


def conjure_component(scope: Scope, id: Id, _: int, until: Moment = Moment.SLEEPS) -> None:
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    name = draft.ask.words("component", "Component").strip() or "Conjured component"
    fades = on(until, Special(VANISH))
    made = Gear(name=name, sort=GearType.COMPONENT, serial=new_id(), rules=(fades,))
    draft.put(replace(creature, gear=(*creature.gear, made)))
    draft.narrate(id, f"has {name} until {'sleep' if until is Moment.SLEEPS else 'a rest'}")


def gain_component(scope: Scope, id: Id, amount: int) -> None:
    _pack(scope, id, Item(scope.source.chosen, quantity=amount))


def copy_item(scope: Scope, id: Id, _: int) -> None:
    """The copy has none of the prefixes of the original."""
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    held = [each.name for each in creature.powers() if isinstance(each, Gear) and each.name]
    names = list(dict.fromkeys(held + [each.name for each in creature.inventory]))
    if not names:
        draft.flag(f"{creature.name} has nothing to copy.")
        return
    name = names[draft.ask.position("object", "Object", names)]
    listed = Lookup(draft, creature).find(name)
    plain = listed and listed.basis and catalogue_shipped.find(listed.basis.id)
    _pack(scope, id, Item(plain.name if plain else name))


def _pack(scope: Scope, id: Id, item: Item) -> None:
    creature = scope.draft.get(id, Combatant)
    scope.draft.put(replace(creature, inventory=(*creature.inventory, item)))
    scope.draft.narrate(id, f"makes {item}")


def make_weapon(scope: Scope, id: Id, damage: int, proficient: bool = True) -> None:
    draft, creature = scope.draft, scope.draft.get(id, Combatant)
    thrown = draft.ask.position("weapon kind", "Weapon", ("Melee", "Thrown"))
    made = Weapon(
        name="Makeshift missile" if thrown else "Makeshift club",
        serial=new_id(),
        damage=(DamagePart(str(damage), DamageType.BLUNT),),
        range=_THROWN_RANGE if thrown else 1,
        properties=(WeaponProperty.THROWN,) if thrown else (),
        stated_attack=wielding.best_proficiency(draft, creature) if proficient else None,
        rules=(on(Moment.HITS, Special(VANISH)),),
    )
    draft.put(replace(creature, weapons=(made, *creature.weapons)))
    draft.narrate(id, f"makes a {made.name.lower()} of {damage} Blunt")


def hand_over_weapon(scope: Scope, id: Id, _: int) -> None:
    """The giver's proficiency goes with it, until the fight ends."""
    draft, giver = scope.draft, scope.draft.get(scope.owner, Combatant)
    if id == giver.id or not giver.weapons:
        draft.flag(f"{scope.name} needs a weapon, and someone to throw it to.")
        return
    own = weapon_choice.choose_weapon(draft, giver.weapons)
    skills = giver.proficiencies if isinstance(giver, Character) else {}
    points = skills.get(own.proficiency, 0) if own.proficiency else 0
    lent = replace(own, serial=new_id())
    if points or own.stated_attack is not None:
        bonus = points if own.stated_attack is None else own.stated_attack
        lent = replace(lent, stated_attack=bonus, rules=(*own.rules, _LOAN_ENDS))
    draft.put(replace(giver, weapons=tuple(each for each in giver.weapons if each is not own)))
    taker = draft.get(id, Combatant)
    draft.put(replace(taker, weapons=(lent, *taker.weapons)))
    draft.narrate(giver, f"throws {own.name} to {taker.name}")


def end_loan(scope: Scope, id: Id, _: int) -> None:
    creature = scope.draft.get(id, Combatant)
    weapons = (
        replace(each, stated_attack=None, rules=each.rules[:-1])
        if _LOAN_ENDS in each.rules[-1:]
        else each
        for each in creature.weapons
    )
    scope.draft.put(replace(creature, weapons=tuple(weapons)))


def imbue_weapon(scope: Scope, id: Id, damage: int) -> None:
    """The bonus is the weapon's own, and goes with it from hand to hand."""
    draft, bearer = scope.draft, scope.draft.get(id, Combatant)
    if not bearer.weapons:
        draft.flag(f"{bearer.name} has no weapon.")
        return
    plain = weapon_choice.choose_weapon(draft, bearer.weapons)
    rules = (*plain.rules, always(Modify(Stat.DAMAGE.value, damage)), *_FADES)
    weapons = (replace(e, rules=rules) if e is plain else e for e in bearer.weapons)
    draft.put(replace(bearer, weapons=tuple(weapons)))
    draft.narrate(id, f"has {plain.name} imbued: +{damage} damage until a rest ({scope.name})")


def fade(scope: Scope, id: Id, _: int) -> None:
    """Takes the bonus off the weapon whose rule this is, with the rules that end it."""
    bearer = scope.draft.get(id, Combatant)
    for held in bearer.weapons:
        if _FADES[0] in held.rules and weapon_source(held).key == scope.source.key:
            at = held.rules.index(_FADES[0])
            plain = replace(held, rules=held.rules[: at - 1] + held.rules[at + len(_FADES) :])
            weapons = tuple(plain if each is held else each for each in bearer.weapons)
            scope.draft.put(replace(bearer, weapons=weapons))
            scope.draft.narrate(id, f"no longer has {held.name} imbued")
            return


def vanish(scope: Scope, id: Id, _: int) -> None:
    """The thing whose rule this is."""
    creature, key = scope.draft.get(id, Combatant), scope.source.key
    weapons = tuple(each for each in creature.weapons if each.serial != key)
    gear = tuple(each for each in creature.gear if each.serial != key)
    scope.draft.put(replace(creature, weapons=weapons, gear=gear))
    scope.draft.narrate(id, f"no longer has {scope.name}")
