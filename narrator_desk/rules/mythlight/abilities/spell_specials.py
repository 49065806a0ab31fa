"""The special steps that cast, stretch or give up a spell."""

from collections.abc import Iterator, Sequence

from msgspec import convert, to_builtins
from msgspec.structs import replace

from narrator_desk.model.documents import Id, distinct_names, new_id
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Ending, Who
from narrator_desk.rules.engine import steps
from narrator_desk.rules.engine.company import company, distance, side_of
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import figures, restrictions
from narrator_desk.rules.mythlight.abilities import choices, costs, powers, read_rules, spells
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Spell
from narrator_desk.rules.mythlight.constants import ANY_RANGE
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, Choosing, Counter, DamageType, PowerTag
from narrator_desk.rules.mythlight.fight import action_economy

RELEASE = "release spell"


def echo(scope: Scope, id: Id, tiles: int) -> None:
    near = [e for e in company(scope.draft).sides if (distance(scope.draft, id, e) or 0) <= tiles]
    _cast_latest(scope, id, near, f"No spell has been cast within {tiles} tiles.")


def repeat(scope: Scope, id: Id, _: int) -> None:
    _cast_latest(scope, id, [id], "There is no spell to repeat.")


def _cast_latest(scope: Scope, id: Id, casters: Sequence[Id], if_none: str) -> None:
    """Outside a fight nothing is remembered, so any spell of theirs can be named."""
    draft, fight = scope.draft, action_economy.fight_of(scope.draft, id)
    held = ((e, spell) for e in casters for spell in draft.get(e, Combatant).spells)
    known = {(e, spell.name): spell for e, spell in held if read_rules.is_usable(spell)}
    heard = [known[each] for each in fight.cast if each in known][:1] if fight else known.values()
    if spell := _pick(scope, list(heard), if_none):
        spells.cast_unpaid(draft, id, spell, scope.targets, numbers=spells.FOR_NOTHING)


def steal(scope: Scope, id: Id, latest: int) -> None:
    draft, fight = scope.draft, action_economy.fight_of(scope.draft, id)
    recent = [(by, name) for by, name in (fight.cast if fight else ()) if by != id][:latest]
    casters = ((draft.find(by, Combatant), name) for by, name in recent)
    known = {name: e for by, name in casters if by for e in by.spells if e.name == name}
    usable = [each for each in known.values() if read_rules.is_usable(each)]
    if spell := _pick(scope, usable, "Nobody else has cast a spell that can be copied."):
        costs.pay_mana(draft, id, 1)
        targets = [each for each in scope.targets if each != id]
        spells.cast_unpaid(draft, id, spell, targets, counts=True)


def cast_on(scope: Scope, id: Id, level: int) -> None:
    caster = scope.draft.get(scope.owner, Combatant)
    fitting = [each for each in caster.spells if each.level == level and read_rules.is_usable(each)]
    if spell := _pick(scope, fitting, f"{caster.name} knows no spell of level {level}."):
        carried = replace(spell, sure=True, range=spell.range and ANY_RANGE)
        spells.cast_unpaid(scope.draft, caster.id, carried, [id])


def store_cantrip(scope: Scope, id: Id, _: int) -> None:
    """In a gem, which is used when its condition is met."""
    draft, owner = scope.draft, scope.draft.get(id, Combatant)
    known = [each for each in owner.spells if not each.level and read_rules.is_usable(each)]
    if not (spell := _pick(scope, known, f"{owner.name} knows no cantrip to store.")):
        return
    condition = draft.ask.words("condition", "It goes off when").strip()
    gem = replace(_charged(spell), name=f"Gem of {spell.name}", serial=new_id(), text=condition)
    draft.put(replace(owner, gear=(*owner.gear, gem)))
    draft.narrate(id, f"stores {spell.name} in a gem")


def store_spell(scope: Scope, id: Id, level: int) -> None:
    """In the item whose rule this is, which holds one. A cantrip is let go as a Reaction."""
    draft, owner, serial = scope.draft, scope.draft.get(id, Combatant), f"{scope.source.key} stored"
    known = [each for each in owner.spells if each.level == level and read_rules.is_usable(each)]
    if not (spell := _pick(scope, known, f"{owner.name} knows no spell of level {level}.")):
        return
    use = ActionType.ACTION if level else ActionType.REACTION
    stored = replace(_charged(spell), name=f"Stored {spell.name}", serial=serial, use=use)
    draft.put(replace(owner, gear=(*(e for e in owner.gear if e.serial != serial), stored)))
    draft.narrate(id, f"stores {spell.name} in {scope.name}")
    costs.pay_mana(draft, id, level)


def _charged(spell: Spell) -> Gear:
    return Gear(
        use=ActionType.FREE,
        uses=1,
        refresh=r.Period.NEVER,
        range=spell.range or ANY_RANGE,
        sure=True,
        rules=(r.on(Moment.USED, r.Special(RELEASE, what=spell.name, to=Who.SELF.value)),),
    )


def release(scope: Scope, id: Id, _: int) -> None:
    """Whoever holds the gem need not know the spell."""
    draft, name = scope.draft, scope.source.chosen
    everyone = (draft.get(id, Combatant), *draft.all(Character))
    known = [spell for each in everyone for spell in each.spells if spell.name == name]
    if spell := _pick(scope, known[:1], f"Nobody knows {name} any more."):
        targets = [each for each in scope.targets if each != id]
        spells.cast_unpaid(draft, id, spell, targets, numbers=spells.FOR_NOTHING)


def extend(scope: Scope, id: Id, _: int) -> None:
    """To one more of the side that it was cast on, the nearest first."""
    if not (scope.happening and isinstance(cast := scope.happening.details, spells.Casting)):
        return
    draft = scope.draft
    side = side_of(draft, next(iter(cast.targets), id))
    sides = company(draft).sides.items()
    ids = [e for e, own in sides if own is side and e not in cast.targets]
    ids.sort(key=lambda each: distance(draft, id, each) or 0)
    reach = figures.reach(draft, draft.get(id, Combatant), cast.spell.range, scope.happening)
    ids = [
        each for each in ids if not cast.spell.range or (distance(draft, id, each) or 0) <= reach
    ]
    others = [c for each in ids if not figures.is_out(draft, c := draft.get(each, Combatant))]
    options = {**distinct_names(others), "Nobody": ""}
    if whom := others and draft.ask.choose("whom", f"{scope.name} on", options):
        rules = tuple(_for_one_more(cast.spell))
        spell = replace(cast.spell, rules=rules, area=None, range=cast.spell.range or ANY_RANGE)
        powers.take_effect(draft, id, spell, [whom], None, cast.numbers)


def forget(scope: Scope, id: Id, mana_for_a_level: int, until: Ending) -> None:
    owner = scope.draft.get(id, Combatant)
    left = restrictions.spells_kept(owner)
    left.sort(key=lambda each: not each.level if mana_for_a_level else each.level)
    if spell := _pick(scope, left, f"{owner.name} has no spell to give up."):
        lost = r.Grant(
            (restrictions.GIVEN_UP,), f"{spell.name} given up", until.value, to=Who.SELF.value
        )
        steps.play(replace(scope, source=replace(scope.source, chosen=spell.name)), [lost])
        if mana := mana_for_a_level * spell.level:
            steps.apply(scope, id, ChangeCounter(Counter.MANA, mana))


def change_element(scope: Scope, id: Id, _: int) -> None:
    """For good, on its owner's copy. It deals the element's type of damage, or else Force."""
    draft, owner = scope.draft, scope.draft.get(id, Combatant)
    elemental = [each for each in owner.spells if not set(each.tags).isdisjoint(choices.ELEMENTS)]
    if not (spell := _pick(scope, elemental, f"{owner.name} knows no spell of an element.")):
        return
    element = draft.ask.choose(
        "element", "Element", choices.options(draft, owner, Choosing.ELEMENT)
    )
    tags = (PowerTag(element), *(each for each in spell.tags if each not in choices.ELEMENTS))
    type = element if element in tuple(DamageType) else DamageType.FORCE.value
    rules = convert(_retyped(to_builtins(r.reworded(spell.rules)), type), tuple[r.Rule, ...])
    changed = replace(spell, tags=tags, rules=rules)
    draft.put(replace(owner, spells=tuple(changed if e is spell else e for e in owner.spells)))
    draft.narrate(id, f"makes {spell.name} a spell of {element}")


def _retyped(stored: object, type: str) -> object:
    if isinstance(stored, dict):
        inner = {key: _retyped(each, type) for key, each in stored.items()}
        return inner | {"type": type} if stored.get("step") == "damage" else inner
    return [_retyped(each, type) for each in stored] if isinstance(stored, list | tuple) else stored


def _pick(scope: Scope, among: Sequence[Spell], if_none: str) -> Spell | None:
    if not among:
        scope.draft.flag(if_none)
        return None
    return among[scope.draft.ask.position("spell", scope.name, (each.name for each in among))]


def _for_one_more(spell: Spell) -> Iterator[r.Rule]:
    """What it did to others or, if it touched only its caster, all that it did."""
    used = [each for each in spell.rules if each.on is Moment.USED]
    own_only = all((step.to or rule.to) == Who.SELF for rule in used for step in rule.do)
    for rule in used:
        kept = (step for step in rule.do if own_only or (step.to or rule.to) != Who.SELF)
        yield replace(rule, to="", do=tuple(map(_for_anyone, kept)))


def _for_anyone(step: r.Step) -> r.Step:
    """The caster can be the one more, though the spell is for allies."""
    return replace(step, to="", when=tuple(each for each in step.when if each != "target ally"))
