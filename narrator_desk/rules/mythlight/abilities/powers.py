"""Using a trait, a spell or a piece of gear: what it costs, and whichever roll it calls for."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.model.rule_language.rules import (
    Attack,
    Check,
    DealDamage,
    Give,
    Grant,
    Heal,
    LayZone,
    Motion,
    Rule,
    Runs,
    Shift,
    Step,
    on,
)
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import interface, modifiers, shifts, triggers
from narrator_desk.rules.engine.interface import Happening, RuleSource, Use
from narrator_desk.rules.missing_target import need_target, no_target
from narrator_desk.rules.mythlight import figures, restrictions
from narrator_desk.rules.mythlight.abilities import choices, costs, read_rules, weapon_rules
from narrator_desk.rules.mythlight.abilities.rolled_steps import PowerUse
from narrator_desk.rules.mythlight.catalogue_entries import Area, Gear, Power, Spell, Trait
from narrator_desk.rules.mythlight.documents import Combatant, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import (
    ActionType,
    Cover,
    Fact,
    Layer,
    Stat,
    Switch,
)
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.followers import conduits
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.items import wielding
from narrator_desk.rules.mythlight.rolling import range_cover_light
from narrator_desk.rules.mythlight.rolling.attacks import weapon_attack
from narrator_desk.rules.mythlight.rolling.weapon_choice import ranged_weapon
from narrator_desk.rules.registry import system_of

P = TypeVar("P", bound=Power)

_LAYERS = {
    Layer.PATH: interface.Layer.ORIGIN,
    Layer.TRAIT: interface.Layer.TRAIT,
    Layer.ITEM: interface.Layer.ITEM,
}
_FREE = ActionType.PASSIVE, ActionType.FREE, ActionType.AT_REST
_OF_A_WEAPON = "weapon_damage", "weapon_accuracy"
"""In a weapon's own move, these are that weapon's."""
_COSTS = dict.fromkeys(_FREE, Cost.FREE) | {ActionType.REACTION: Cost.REACTION}


def may_harm(documents: Documents, power: Power) -> bool:
    attacks_with = read_rules.has(power, DealDamage, Check, Attack)
    return attacks_with or (
        bool(power.range or power.area) and read_rules.is_harmful(documents, power)
    )


def label(documents: Documents, owner: Combatant, power: Power) -> str:
    if read_rules.is_on(owner, power):
        return f"End {power.name}"
    left = costs.uses_left(documents, owner, power)
    return power.name if left is None else f"{power.name} ({left} left)"


def source_of(power: Power, numbers: Mapping[str, int] = {}) -> RuleSource:
    layer = _LAYERS[power.layer] if isinstance(power, Trait) else interface.Layer.ITEM
    if isinstance(power, Trait) and power.investment:
        layer = interface.Layer.MILESTONE
    key = power.serial or power.id or power.name
    facts, chosen = costs.facts_of(power), power.chosen if isinstance(power, Trait) else ""
    return RuleSource(key, power.name, power.rules, layer, numbers, facts=facts, chosen=chosen)


def source_for(
    documents: Documents, owner: Combatant, power: Power, numbers: Mapping[str, int] = {}
) -> RuleSource:
    """As its owner uses it. Where spells name their damage bonus, no cantrip has one."""
    cantrip = isinstance(power, Spell) and not numbers.get("spell_level", power.level)
    if cantrip and edition_of(documents, owner).spells_name_their_bonus:
        numbers = {**numbers, "spell_damage": 0}
    if isinstance(power, Gear) and (weapons := weapon_rules.having(owner.weapons, power.id)):
        number, armed = system_of(documents).language.number, replace(owner, weapons=(weapons[0],))
        numbers = {**numbers, **{name: number(documents, armed, name) for name in _OF_A_WEAPON}}
    return source_of(power, numbers)


def use(
    draft: Draft,
    actor: Id,
    power: Power,
    targets: Sequence[Id],
    area: Template | None = None,
    owner: Id | None = None,
) -> None:
    """The `owner` of a modification is its vehicle."""
    owner = owner or actor
    if switched_off(draft, owner, power):
        return
    power = choices.for_a_use(draft, owner, power, targets)
    power = power if targets else _with_no_target(draft, actor, power)
    draft.flag(*wielding.unusable(draft.get(owner, Combatant), power))
    targets, area = aim(draft, actor, power, targets, area, owner)
    rolled = spend(draft, actor, power, targets)
    costs.spend_use(draft, owner, power)
    costs.pay_mana(draft, actor, power.mana)
    if take_effect(draft, actor, rolled, targets, area):
        _splash(draft, actor, power, targets)


def switched_off(draft: Draft, owner: Id, power: Power) -> bool:
    """Using again what is switched on ends it, for nothing."""
    on = read_rules.is_on(draft.get(owner, Combatant), power)
    for key in read_rules.toggles(power) if on else ():
        restrictions.flag(draft, draft.get(owner, Combatant), Switch.NO_DISMISSING)
        statuses.remove(draft, owner, key)
    return on


def aim(
    draft: Draft, actor: Id, power: Power, targets: Sequence[Id], area: Template | None, owner: Id
) -> tuple[Sequence[Id], Template | None]:
    """What does no harm falls on its owner, when it has no range or nobody else is chosen."""
    if targets[1:] and not area and read_rules.has_one_target(power):
        user, use = draft.get(actor, Combatant), _as_a_happening(actor, power)
        if len(targets) > (most := figures.changed(draft, user, Stat.MORE_TARGETS, 1, use)):
            draft.flag(f"{power.name} has {pluralised(most, 'target')}, not {len(targets)}.")
    if read_rules.strikes_with_a_weapon(power) and not (power.area or area):
        need_target(draft, targets)
        return targets[-1:], None
    drunk = Fact.POTION in costs.facts_of(power) and not targets
    harmless = not ((read_rules.is_harmful(draft, power) and not drunk) or power.area or area)
    if harmless and not (power.range and targets):
        return [owner], None
    targets, area = _targets_and_area(draft, actor, power, targets, area)
    damages = read_rules.deals_damage(power)
    if area and read_rules.has(power, Heal) and not damages:
        targets = [id for id in targets if not action_economy.are_opposed(draft, actor, id)]
    unplaced = power.area and not area and not read_rules.has(power, LayZone)
    aimed = not area and power.range and read_rules.has(power, Check, Give, Grant)
    if (damages or unplaced or aimed) and not targets:
        draft.flag("Nobody is in the area." if area else no_target(draft))
    return targets, area


def as_rolled(draft: Draft, actor: Id, power: P, targets: Sequence[Id]) -> P:
    """As an attack, if it is rolled against the Armor of these targets."""
    if not (targets and _needs_a_roll(draft, actor, power, targets)):
        return power
    return replace(power, rules=_as_an_attack(power.rules), runs=read_rules.how_much_runs(power))


def spend(draft: Draft, actor: Id, power: P, targets: Sequence[Id]) -> P:
    """Pay its Action or Reaction. It comes back as an attack if it is rolled against Armor."""
    power = as_rolled(draft, actor, power, targets)
    if power.use is ActionType.AT_REST and action_economy.fight_of(draft, actor):
        draft.flag(f"{power.name} is used during a rest.")
    harm = [Switch.NO_HARM] if read_rules.is_harmful(draft, power) else []
    harm += [] if read_rules.deals_damage(power) or power.use in _FREE else [Switch.ONLY_DAMAGE]
    user, use = draft.get(actor, Combatant), _as_a_happening(actor, power)
    restrictions.flag(draft, user, *restrictions.of_power(power), *harm, during=use)
    attack = read_rules.must_attack(power) or power.use is ActionType.ATTACK
    usual, spending = _COSTS.get(power.use), Happening(actor, actor, costs.facts_of(power))
    if Fact.POTION in spending.facts and list(targets) == [actor]:
        spending.facts |= {Fact.DRUNK}
    if not usual and triggers.fire(draft, spending, Moment.WOULD_SPEND_ACTION).cancelled:
        usual = Cost.FREE
    attack = attack and not modifiers.is_on(draft, user, Switch.UNLIMITED_ATTACKS, use)
    actions = figures.changed(draft, user, Stat.ACTION_COST, power.actions, use)
    action_economy.spend(draft, actor, attack=attack, usual=usual, actions=actions, facts=use.facts)
    return power


def _as_a_happening(actor: Id, power: Power) -> Happening:
    armed = {Fact.WEAPON} if read_rules.strikes_with_a_weapon(power) else set()
    numbers = {"spell_level": power.level} if isinstance(power, Spell) else {}
    facts = costs.facts_of(power) | armed
    return Happening(actor, facts=facts, using=(source_of(power),), numbers=numbers)


def take_effect(
    draft: Draft,
    actor: Id,
    power: Power,
    targets: Sequence[Id],
    area: Template | None,
    numbers: Mapping[str, int] = {},
    leaps_from: Id | None = None,
) -> bool:
    """Say whether it has landed. If so, what its rules do not run is left to the narrator."""
    how, attacks = PowerUse(power, leaps_from), read_rules.must_attack(power)
    if not attacks:
        _flag_reach(draft, actor, how, targets, area)
    if read_rules.strikes_with_a_weapon(power) or not attacks:
        draft.narrate(actor, f"{'casts' if isinstance(power, Spell) else 'uses'} {power.name}")
    user, using = draft.get(actor, Combatant), _as_a_happening(actor, power)
    further = figures.changed(draft, user, Stat.RADIUS, 0, using)
    if (unrolled := read_rules.attacks_without_a_roll(power)) and actor not in targets:
        fear_and_charm.flag_taunt(draft, user, targets)
    use = Use(tuple(targets), area, how, how.reach, further)
    triggers.use(draft, actor, source_for(draft, user, power, numbers), use)
    if chose_to_attack := bool(how.landed) and not attacks and read_rules.may_attack(power):
        action_economy.count_attack(draft, actor)
    if targets and read_rules.shoots_without_a_roll(power):
        outcome = Moment.HITS if any(how.landed) else Moment.MISSES
        triggers.fire(draft, _shot(user, power, targets[0]), outcome)
    if read_rules.has(power, Attack) or power.use is ActionType.ATTACK:
        action_economy.note_attack(draft, actor, power.name)
    used = Happening(actor, actor, costs.facts_of(power) | ({Fact.ATTACK} if unrolled else set()))
    triggers.fire(draft, used, Moment.HAS_USED)
    attacked = attacks or chose_to_attack or power.use is ActionType.ATTACK
    facts = costs.facts_of(power) | ({Fact.ATTACK} if attacked else set())
    for id in (each for each in targets if each != actor):
        numbers = {"entry_range": how.reach if power.range or power.area else 0}
        aimed = Happening(actor, id, facts, using=(source_of(power),), numbers=numbers)
        triggers.fire(draft, aimed, Moment.HAS_TARGETED)
    landed = any(how.landed) or not how.landed
    if power.text and landed and read_rules.how_much_runs(power) is not Runs.ALL:
        draft.tell(Noted(f"{power.name}: {' '.join(power.text.split())}"))
    return landed


def _shot(user: Combatant, power: Power, target: Id | None = None) -> Happening:
    shot = weapon_attack(user.id, ranged_weapon(user), target)
    shot.facts, shot.name = shot.facts | costs.facts_of(power), power.name
    return shot


def _with_no_target(draft: Draft, actor: Id, power: Power) -> Power:
    """A rule can let a dash into someone go to a tile instead, with what it does for its user."""
    user, use = draft.get(actor, Combatant), _as_a_happening(actor, power)
    if not (read_rules.dashes_into(power) and modifiers.is_on(draft, user, Switch.OPEN_DASH, use)):
        return power
    own = (each for each in read_rules.used_steps(power) if each.to == Who.SELF)
    return replace(power, range=0, rules=(on(Moment.USED, Shift(Motion.DASH, power.range), *own),))


def _splash(draft: Draft, actor: Id, power: Power, targets: Sequence[Id]) -> None:
    """A thrown potion may reach those beside its target too, with no further roll."""
    thrown = Fact.POTION in costs.facts_of(power) and any(id != actor for id in targets)
    able = modifiers.is_on(draft, draft.get(actor, Combatant), Switch.SPLASHES)
    if thrown and able and not power.area:
        splash = replace(power, area=Area(), range=max(power.range, 1))
        caught, _ = _targets_and_area(draft, actor, splash, targets, None)
        if others := tuple(id for id in caught if id not in targets):
            triggers.use(draft, actor, source_of(power), Use(others, details=PowerUse(power)))


def _flag_reach(
    draft: Draft, actor: Id, how: PowerUse, targets: Sequence[Id], area: Template | None
) -> None:
    use, user = Happening(actor, facts=costs.facts_of(how.power)), draft.get(actor, Combatant)
    if read_rules.dashes_into(how.power):
        reach = figures.changed(draft, user, Stat.DASH, how.reach, None)
    elif not area and read_rules.shoots_without_a_roll(how.power):
        reach = figures.reach(draft, user, ranged_weapon(user).range, _shot(user, how.power))
    else:
        use.facts |= {Fact.RANGED} if how.power.range > 1 else set()
        use.using = (source_of(how.power),)
        reach = figures.reach(draft, user, how.reach, use)
    for target in (each for each in targets if each != actor):
        restrictions.flag(
            draft,
            draft.get(target, Combatant),
            *(() if area else [Switch.UNTARGETABLE]),
            during=use,
        )
        origin = conduits.standpoint(draft, Happening(actor, target, use.facts), reach, area)
        around = range_cover_light.read(draft, how.leaps_from or origin, target, area)
        if how.power.unseen:
            around = replace(around, in_sight=None, cover=Cover.NONE)
        aimed = how.power.range > 1 and not area
        if problem := around.obstacle(reach) if aimed else around.out_of_reach(reach):
            draft.flag(problem)


def _needs_a_roll(draft: Draft, actor: Id, power: Power, targets: Sequence[Id]) -> bool:
    """What has no roll of its own is rolled against the Armor of the unwilling."""
    if power.sure or read_rules.has(power, Attack, Check):
        return False
    friends = not any(action_economy.are_opposed(draft, actor, id) for id in targets)
    if friends and Fact.POTION in costs.facts_of(power):
        return False
    if read_rules.is_harmful(draft, power):
        return True
    if read_rules.has(power, Heal) or (power.rules and not read_rules.steps_on_targets(power)):
        return False
    foes = any(action_economy.are_opposed(draft, actor, id) for id in targets)
    likely = isinstance(power, Spell) or read_rules.has(power, Grant)
    return foes and draft.ask.whether("unwilling", "Unwilling", likely)


def _as_an_attack(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """One roll for all that falls on the targets. The rest happens whatever it comes to."""
    damage: list[DealDamage] = []
    on_a_hit: list[Step] = []
    others = []
    for rule in rules:
        for step in (each for each in rule.do if read_rules.falls_on_targets(rule, each)):
            if isinstance(inner := replace(step, to="", when=rule.when + step.when), DealDamage):
                damage.append(inner)
            else:
                on_a_hit.append(inner)
        rest = tuple(each for each in rule.do if not read_rules.falls_on_targets(rule, each))
        others += [replace(rule, do=rest)] if rest else []
    return on(Moment.USED, Attack(damage=tuple(damage), hit=tuple(on_a_hit))), *others


def _targets_and_area(
    draft: Draft, actor: Id, power: Power, targets: Sequence[Id], placed: Template | None
) -> tuple[Sequence[Id], Template | None]:
    """Whom it affects, and the area if there is one. Several chosen targets stay as chosen."""
    area = power.area
    if placed and area and (placed.shape, placed.size) != (area.shape, area.size):
        draft.flag(f"The area of {power.name} is a {area}.")
    field = Battlefield.under(draft, actor) if placed or (area and len(targets) < 2) else None
    if not field:
        return followers.caught_together(draft, targets) if area else targets, placed
    if area and not placed and (area.shape.is_aimed or not power.range):
        actor = conduits.centre(draft, Happening(actor, facts=costs.facts_of(power)))
    everyone, own = field.creatures, followers.placed_body(draft, field, actor)
    mark = everyone[targets[0]].box if targets and targets[0] in everyone else None
    if area and not (placed or targets) and (power.range or area.shape.is_aimed):
        reach = power.range or area.size
        mark = Box(*shifts.choose_tile(draft, field, actor, reach, f"{power.name} at"))
    start = own.box
    from_afar = isinstance(power, Spell) or Fact.POTION in costs.facts_of(power)
    if from_afar and area and area.shape.is_aimed and power.range and not placed:
        start = Box(*shifts.choose_tile(draft, field, actor, power.range, "From", start[:2]))
    template = placed or _template(power, start, mark)
    if not template:
        return targets, None
    draft.area = template
    aimed_at = () if placed else targets
    if not placed:
        tiles = template.tiles(field.map.sight_barriers())
        targets = [id for id, p in everyone.items() if not tiles.isdisjoint(p.box.tiles())]
    spared = _spared_by_area(field, actor, own, power, template)
    # A vehicle loses Durability only when it is targeted directly.
    spared += (id for id in targets if draft.find(id, Vehicle) and id not in aimed_at)
    return [id for id in followers.caught_together(draft, targets) if id not in spared], template


def _spared_by_area(
    field: Battlefield, actor: Id, own: PlacedCreature, power: Power, area: Template
) -> list[Id]:
    """What spreads from its user spares it, what it rides, and all who ride with it."""
    at_home = area.origin in (own.box, field.creatures[actor].box)
    spreads = at_home and (area.shape.is_aimed or not power.range)
    return [each.id for each in field.parts(actor)] if spreads else []


def _template(power: Power, own: Box, mark: Box | None) -> Template | None:
    if not (area := power.area):
        return None
    if area.shape.is_aimed:
        return Template.aimed(area.shape, own, area.size, mark.centre) if mark else None
    if not power.range:
        return Template(area.shape, own, area.size)
    return Template(area.shape, Box(*tile_at(mark.centre)), area.size) if mark else None
