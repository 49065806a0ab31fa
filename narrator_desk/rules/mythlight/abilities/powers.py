"""Using a trait, a spell or a piece of gear: what it costs, and whichever roll it calls for."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict, replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, tile_at
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter, GiveCondition, Healing, Timer, status_key
from narrator_desk.model.events import Noted
from narrator_desk.model.figures import Figure, Term, sum_terms
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.rules import statuses
from narrator_desk.rules.missing_target import need_target, no_target
from narrator_desk.rules.mythlight import counters, figures, level_scaling, outcomes
from narrator_desk.rules.mythlight.abilities import suggested_effects, uses
from narrator_desk.rules.mythlight.catalogue_entries import AidedWeapon, Power, Spell, Weapon
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.constants import ANY_RANGE
from narrator_desk.rules.mythlight.documents import Character, Combatant, Vehicle
from narrator_desk.rules.mythlight.enums import ActionType, Counter, EffectDuration, Stat
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.rolling import attacks, checks, range_cover_light

_FREE = ActionType.PASSIVE, ActionType.FREE, ActionType.AT_REST
_COSTS = dict.fromkeys(_FREE, Cost.FREE) | {ActionType.REACTION: Cost.REACTION}


def is_usable(power: Power) -> bool:
    """Whether there is anything to do with it, besides having it."""
    waits = bool(power.effects) and power.span is not EffectDuration.ALWAYS
    suggested = bool(power.proposal and power.proposal.effects)
    return power.use is not ActionType.PASSIVE or bool(power.uses) or waits or suggested


def may_harm(documents: Documents, power: Power) -> bool:
    """Counting what its prose proposes, which is accepted only as it is used."""
    power = suggested_effects.accepted(power)
    reaches = bool(power.range or power.area)
    attacks_with = bool(power.damage or power.resist) or power.span is EffectDuration.ONE_ATTACK
    return attacks_with or (reaches and _is_harmful(documents, power))


def label(documents: Documents, owner: Combatant, power: Power) -> str:
    if is_on(owner, power):
        return f"End {power.name}"
    left = uses.uses_left(documents, owner, power)
    return power.name if left is None else f"{power.name} ({left} left)"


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
    power = suggested_effects.offer(draft, owner, power)
    if power.span is EffectDuration.ONE_ATTACK:
        _with_a_weapon(draft, actor, power, targets)
    else:
        targets, area = aim(draft, actor, power, targets, area, owner)
        unwilling = spend(draft, actor, power, targets)
        take_effect(draft, actor, power, targets, area, unwilling)
    uses.spend(draft, owner, power)
    if power.mana and draft.find(actor, Character):
        counters.adjust(draft, actor, ChangeCounter(Counter.MANA, -power.mana))


def switched_off(draft: Draft, owner: Id, power: Power) -> bool:
    """Using again what is switched on ends it, for nothing."""
    on = is_on(draft.get(owner, Combatant), power)
    if on:
        statuses.remove(draft, owner, tag_key(power))
    return on


def aim(
    draft: Draft, actor: Id, power: Power, targets: Sequence[Id], area: Template | None, owner: Id
) -> tuple[Sequence[Id], Template | None]:
    """What does no harm falls on its owner, when it has no range or nobody else is chosen."""
    harmless = not (_is_harmful(draft, power) or power.resist or power.area or area)
    if harmless and not (power.range and targets):
        return [owner], None
    targets, area = _targets_and_area(draft, actor, power, targets, area)
    if area and power.healing and not power.damage:
        targets = [id for id in targets if not action_economy.are_opposed(draft, actor, id)]
    if power.damage and not targets:
        draft.flag("Nobody is in the area." if area else no_target(draft))
    return targets, area


def spend(draft: Draft, actor: Id, power: Power, targets: Sequence[Id]) -> bool:
    """Pay its Action or Reaction, and say whether it has to be rolled against Armor."""
    unwilling = bool(targets) and not power.resist and _is_unwelcome(draft, actor, power, targets)
    if power.use is ActionType.AT_REST and action_economy.fight_of(draft, actor):
        draft.flag(f"{power.name} is used during a rest.")
    attack = unwilling or power.use is ActionType.ATTACK
    action_economy.spend(draft, actor, attack=attack, usual=_COSTS.get(power.use))
    return unwilling


def take_effect(
    draft: Draft,
    actor: Id,
    power: Power,
    targets: Sequence[Id],
    area: Template | None,
    unwilling: bool,
    upcast: Sequence[Term] = (),
) -> None:
    user = draft.get(actor, Combatant)
    bonus = figures.spell_damage(draft, user).value if isinstance(power, Spell) else None
    extra = upcast if bonus is None else [Term("spell", "Spell damage", bonus), *upcast]
    power = _as_used(power, figures.level(draft, user), on_self=list(targets) == [actor])
    # What comes from its owner, such as a retort, reaches whoever the narrator says.
    reach = power.range or (power.area.size if power.area else ANY_RANGE)
    if unwilling:
        any_hit, ranged = False, power.range > 1
        for target in targets if area else [followers.declared_target(draft, id) for id in targets]:
            aid = attack_bonus(draft, user, power, draft.get(target, Combatant))
            hit = attacks.roll_attack(draft, actor, power, target, aid, extra, reach, ranged, area)
            any_hit |= hit
        if any_hit:
            _note_text(draft, power)
        return
    for target in (each for each in targets if each != actor):
        around = range_cover_light.read(draft, actor, target, area)
        aimed = power.range > 1 and not area
        if problem := around.obstacle(reach) if aimed else around.out_of_reach(reach):
            draft.flag(problem)
    _log_use(draft, user, power)
    harm = attacks.review_damage(draft, user, power, extra)
    resisted = _resisted(draft, user, power, targets)
    healing = Healing(power.healing + sum(term.amount for term in upcast))
    for target, passed in zip(targets, resisted, strict=True):
        if not passed or power.partial:
            felt = replace(power, inflicts=()) if passed else power
            dealt = harm and _damage_against(draft, user, power, draft.get(target, Combatant), harm)
            attacks.apply_hit(draft, actor, felt, target, dealt)
        if power.healing and not passed:
            outcomes.apply(draft, target, healing, actor)
    if not (resisted and all(resisted)):
        _note_text(draft, power)


def _as_used(power: Power, level: int, on_self: bool) -> Power:
    """At its user's level, with its lasting effects among what it inflicts."""
    power = level_scaling.outcome_at(power, level)
    if not on_self:
        power = replace(power, effects=level_scaling.effects_at(power.effects, level))
    return replace(power, inflicts=(*power.inflicts, *_lasting_tags(power)))


def _resisted(draft: Draft, user: Combatant, power: Power, targets: Sequence[Id]) -> list[bool]:
    """Whether each target passes the check that the power allows, if it allows one."""
    if not (targets and power.resist):
        return [False] * len(targets)
    at_party = any(draft.find(id, Character) for id in targets)
    chances = partial(checks.party_chances, draft, power.resist) if at_party else None
    cs = draft.ask.review("cs", figures.spell_cs(draft, user), chances).value
    return checks.check(draft, targets, power.resist, cs)


def _damage_against(
    documents: Documents, user: Combatant, power: Power, target: Combatant, harm: Figure
) -> Figure:
    """The damage that all share, with what counts only against this one."""
    shared = figures.attack_modifiers(documents, user, Stat.DAMAGE, power, None)
    own = figures.attack_modifiers(documents, user, Stat.DAMAGE, power, target)
    return sum_terms(harm.name, (*harm.terms, *(term for term in own if term not in shared)))


def _with_a_weapon(draft: Draft, actor: Id, power: Power, targets: Sequence[Id]) -> None:
    need_target(draft, targets)
    user = draft.get(actor, Combatant)
    held = user.weapons or (attacks.UNARMED,)
    power = level_scaling.outcome_at(power, figures.level(draft, user))
    weapon = attacks.choose_weapon(draft, held) if len(held) > 1 else held[0]
    _log_use(draft, user, power)
    boosted = replace(
        AidedWeapon(**asdict(weapon), aid=power),
        damage=weapon.damage + power.damage,
        inflicts=weapon.inflicts + power.inflicts,
    )
    attacks.with_weapon(draft, actor, boosted, followers.declared_target(draft, targets[-1]))
    _note_text(draft, power)


def attack_bonus(
    documents: Documents, user: Combatant, power: Power, victim: Combatant
) -> Sequence[Term]:
    """Anything but a spell is aimed as an improvised weapon is."""
    if not isinstance(power, Spell):
        improvised = Weapon(name=power.name, range=power.range)
        base = attacks.attack_bonus(documents, user, improvised, target=victim).terms
        return (*base, Term("power", power.name, power.modifier))
    accuracy = figures.attack_modifiers(documents, user, Stat.ACCURACY, power, victim)
    focus = Term("focus", "Focus", power.modifier)
    return (*figures.spell_attack(documents, user).terms, focus, *accuracy)


def _lasting_tags(power: Power) -> list[GiveCondition]:
    """Effects that last for a while are kept as a tag of the power's name."""
    if power.span is EffectDuration.TOGGLED:
        return [GiveCondition(power.name, effects=power.effects)]
    if power.effects and power.span is EffectDuration.TIMED:
        return [GiveCondition(power.name, timer=Timer(count=power.scenes), effects=power.effects)]
    return []


def is_on(owner: Combatant, power: Power) -> bool:
    return power.span is EffectDuration.TOGGLED and bool(owner.status(tag_key(power)))


def tag_key(power: Power) -> str:
    """The key of the status that holds its lasting effects."""
    return status_key(GiveCondition(power.name))


def _is_harmful(documents: Documents, power: Power) -> bool:
    rules = (CONDITIONS.find(documents, infliction) for infliction in power.inflicts)
    return bool(power.damage) or any(rule and not rule.helpful for rule in rules)


def _is_unwelcome(draft: Draft, actor: Id, power: Power, targets: Sequence[Id]) -> bool:
    if _is_harmful(draft, power):
        return True
    foes = not power.healing and any(action_economy.are_opposed(draft, actor, id) for id in targets)
    likely = isinstance(power, Spell) or bool(power.effects)
    return foes and draft.ask.whether("unwilling", "Unwilling", likely)


def _log_use(draft: Draft, user: Combatant, power: Power) -> None:
    draft.narrate(user, f"{'casts' if isinstance(power, Spell) else 'uses'} {power.name}")


def _note_text(draft: Draft, power: Power) -> None:
    """What the desk cannot run is left to the narrator. An imported text may outdo its figures."""
    runs = power.damage or power.healing or power.effects or power.inflicts
    if power.text and (power.digest or not runs):
        draft.tell(Noted(f"{power.name}: {' '.join(power.text.split())}"))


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
    everyone, own = field.creatures, followers.placed_body(draft, field, actor)
    template = placed or _template(power, own, everyone.get(targets[0]) if targets else None)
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


def _template(power: Power, own: PlacedCreature, mark: PlacedCreature | None) -> Template | None:
    if not (area := power.area):
        return None
    if area.shape.is_aimed:
        return Template.aimed(area.shape, own.box, area.size, mark.box.centre) if mark else None
    if not power.range:
        return Template(area.shape, own.box, area.size)
    return Template(area.shape, Box(*tile_at(mark.box.centre)), area.size) if mark else None
