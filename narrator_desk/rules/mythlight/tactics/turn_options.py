"""A creature's weapons, spells, traits and gear, as options for its tactics."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.model.belongings import Item
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side
from narrator_desk.model.rule_language import phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import actions, counters, figures, grappling, restrictions
from narrator_desk.rules.mythlight.abilities import (
    costs,
    powers,
    read_rules,
    rolled_steps,
    spells,
    weapon_rules,
)
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Weapon
from narrator_desk.rules.mythlight.conditions import PRONE, RESTRAINED
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.enums import ActionType, Fact, Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.followers import companions
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.item_enums import WeaponKind
from narrator_desk.rules.mythlight.items import ammunition, goods
from narrator_desk.rules.mythlight.map import fleeing
from narrator_desk.rules.mythlight.rolling import attacks, weapon_choice
from narrator_desk.rules.tactics import Option, Timing

_OFF_TURN = ActionType.REACTION, ActionType.AT_REST
_FREE = ActionType.FREE, ActionType.PASSIVE


def options(documents: Documents, id: Id) -> list[Option]:
    user = documents.get(id, Combatant)
    found: list[Option] = []
    fists = () if any(each.melee for each in user.weapons) else (weapon_choice.UNARMED,)
    for number, weapon in enumerate((*user.weapons, *fists)):
        found += _of_weapon(documents, user, weapon, f"weapon {number}")
    for number, power in enumerate(_chosen(user)):
        if power.use not in _OFF_TURN and r.steps_on(power.rules, Moment.USED):
            option = _of_power(documents, user, power, f"power {number}")
            for armed in _with_each_weapon(user, power, option):
                found += _at_each_level(user, power, armed) if isinstance(power, Spell) else [armed]
    for number, (pile, gear) in enumerate(_packed(documents, user)):
        option = _of_power(documents, user, gear, f"packed {number}")
        found.append(replace(option, use=partial(_use_packed, pile), ready=_always, price=1))
    commands = [_COMMAND] if isinstance(user, Character) else []
    return [*found, _FLEE, _STAND, _ESCAPE, *commands, _FINAL_BLOW]


def abilities(documents: Documents, id: Id) -> list[str]:
    """What works just by being had is not among them, nor is plain gear."""
    user = documents.get(id, Combatant)
    idle = (
        e for e in user.powers() if not (e.rules or isinstance(e, Gear) or figures.grants_mana(e))
    )
    offered = (e for e in user.in_use() if any(rule.may for rule in e.rules))
    packed = (gear for _, gear in _packed(documents, user))
    wanted = {each.name for each in (*_chosen(user), *idle, *offered)}
    held = (each for each in _held(user) if each.name in wanted)
    return list(dict.fromkeys(each.name for each in (*held, *packed)))


def _held(user: Combatant) -> tuple[Power, ...]:
    return *user.powers(), *weapon_rules.moves_of(user.weapons)


def _chosen(user: Combatant) -> list[Power]:
    return [each for each in _held(user) if each.name and read_rules.is_usable(each)]


def _packed(documents: Documents, user: Combatant) -> Iterator[tuple[Item, Gear]]:
    for pile, entry in goods.in_the_pack(documents, user):
        if isinstance(entry, Gear) and entry.sort not in WORN and read_rules.is_usable(entry):
            yield pile, entry


def _of_weapon(documents: Documents, user: Combatant, weapon: Weapon, key: str) -> Iterator[Option]:
    def attack(draft: Draft, id: Id, targets: Sequence[Id], _: Template | None) -> None:
        attacks.with_weapon(draft, id, weapon, targets[-1])

    def is_loaded(_: Documents, user: Combatant) -> bool:
        return not weapon.shots or ammunition.magazine(weapon).left(user) > 0

    def is_ready(documents: Documents, user: Combatant) -> bool:
        barred = user.statuses and restrictions.forbids(documents, user, Switch.NO_WEAPON_ATTACKS)
        return not barred and is_loaded(documents, user)

    def goes_on(documents: Documents, user: Combatant) -> bool:
        fight = action_economy.fight_of(documents, user.id)
        return bool(fight and fight.turn_states[user.id].further) and is_ready(documents, user)

    def is_empty_early(documents: Documents, user: Combatant) -> bool:
        fight = None if is_loaded(documents, user) else action_economy.fight_of(documents, user.id)
        state = fight and fight.turn_states[user.id]
        return bool(state and not state.attacks and state.actions - state.spent > 1)

    made = attacks.weapon_attack(user.id, weapon)
    option = Option(
        key=key,
        name=weapon.name,
        use=attack,
        ready=is_ready,
        rules=weapon.rules,
        harms=True,
        reach=figures.reach(documents, user, weapon_choice.reach_of(weapon), made),
        ranged=not weapon.melee,
        actions=figures.changed(documents, user, Stat.ACTION_COST, 1, made),
        is_attack=not restrictions.forbids(documents, user, Switch.UNLIMITED_ATTACKS, during=made),
    )
    yield option
    if figures.changed(documents, user, Stat.MORE_TARGETS, 0, made):
        yield replace(option, key=f"{key} further", ready=goes_on, actions=0, is_attack=False)
    if weapon.shots:
        reload = Option(
            key=f"{key} reload",
            name=f"Reload {weapon.name}",
            use=lambda draft, id, *_: ammunition.reload(draft, id, weapon),
            ready=lambda documents, user: not is_loaded(documents, user),
            timing=Timing.SPARE,
        )
        yield reload
        yield replace(reload, key=f"{key} reload first", ready=is_empty_early, timing=Timing.FIRST)


def _of_power(documents: Documents, user: Combatant, power: Power, key: str) -> Option:
    def use(draft: Draft, id: Id, targets: Sequence[Id], area: Template | None) -> None:
        if isinstance(power, Spell):
            spells.cast(draft, id, power, targets, area)
        else:
            powers.use(draft, id, power, targets, area)

    def is_ready(documents: Documents, user: Combatant) -> bool:
        barred = user.statuses and (
            read_rules.is_on(user, power)
            or restrictions.forbids(documents, user, *restrictions.of_power(power))
        )
        return not barred and costs.can_pay(documents, user, power)

    harms, burst = powers.may_harm(documents, power), None if power.area else _burst(power)
    rolled = harms and not (power.sure or read_rules.has(power, r.Check))
    reach = _reach(documents, user, power)
    return Option(
        key=key,
        name=power.name,
        use=use,
        ready=is_ready,
        rules=power.rules,
        harms=harms or bool(burst and _is_hostile(burst, power)),
        reach=0 if burst else reach,
        ranged=power.range > 1,
        area=_area(power, burst),
        selective=bool(burst),
        actions=0 if power.use in _FREE else power.actions,
        is_attack=rolled or power.use is ActionType.ATTACK,
        price=costs.mana(documents, user, power) + bool(power.uses),
    )


def _reach(documents: Documents, user: Combatant, power: Power) -> int:
    if power.area and power.area.shape.is_aimed:
        return 0
    facts = costs.facts_of(power) | ({Fact.RANGED} if power.range > 1 else set())
    use = Happening(user.id, facts=facts, using=(powers.source_of(power),))
    return power.range and figures.reach(documents, user, power.range, use)


def _with_each_weapon(user: Combatant, power: Power, option: Option) -> Iterator[Option]:
    """One that strikes with a weapon goes as far as that does, unless it has an area or a dash."""
    struck = (s.weapon for s in read_rules.steps_on_targets(power) if isinstance(s, r.Attack))
    if not (kind := next(filter(None, struck), "")):
        yield option
        return
    for number, weapon in enumerate(rolled_steps.suitable_weapons(user, WeaponKind(kind))[:3]):
        own = option.area or read_rules.dashes_into(power)
        reach = option.reach if own else weapon_choice.reach_of(weapon)
        given, key = {"weapon": weapon.serial or str(number)}, f"{option.key} {number}"
        yield replace(option, key=key, given=given, reach=reach, ranged=not weapon.melee)


def _is_hostile(burst: phrases.Group, power: Power) -> bool:
    harms = any(isinstance(step, r.DealDamage | r.Check) for step in read_rules.used_steps(power))
    return burst.who is Who.ENEMIES or (harms and burst.who in (Who.OTHERS, Who.EVERYONE))


def _burst(power: Power) -> phrases.Group | None:
    """Those round its user on whom its rules fall, if it has no target."""
    if read_rules.steps_on_targets(power):
        return None
    used = (rule for rule in power.rules if rule.on is Moment.USED)
    whom = (step.to or rule.to for rule in used for step in rule.do)
    groups = (phrases.group(each) for each in whom if each)
    return next((e for e in groups if isinstance(e.within, int) and e.around is Who.SELF), None)


def _area(power: Power, burst: phrases.Group | None) -> tuple[Shape, int] | None:
    if burst and isinstance(burst.within, int):
        return Shape.RADIUS, burst.within
    return (power.area.shape, power.area.size) if power.area else None


def _at_each_level(user: Combatant, spell: Spell, option: Option) -> Iterator[Option]:
    """As it is written, a level higher, and at the highest that its caster can pay for."""
    highest = figures.highest_spell_level(user)
    if spell.level > highest:
        return
    yield option
    if not (isinstance(user, Character) and spell.level and spells.can_upcast(spell)):
        return

    def can_pay(level: int, documents: Documents, user: Character) -> bool:
        cost = costs.mana(documents, user, spell, level)
        return cost <= figures.mana(documents, user) and bool(option.ready(documents, user))

    for level in sorted({spell.level + 1, highest}) if highest > spell.level else ():
        above, area = level - spell.level, spells.area_at(spell, level - spell.level)
        yield replace(
            option,
            key=f"{option.key} at {level}",
            given={**option.given, "mana": level, "level": level},
            detail=f"at level {level}",
            ready=partial(can_pay, level),
            area=(area.shape, area.size) if area else option.area,
            price=option.price + above,
        )


def _always(documents: Documents, user: Combatant) -> bool:
    return True


def _use_packed(
    pile: Item, draft: Draft, id: Id, targets: Sequence[Id], area: Template | None
) -> None:
    if isinstance(held := goods.take_out(draft, id, pile), Gear):
        powers.use(draft, id, held, targets, area)


def _flee(draft: Draft, id: Id, *_: object) -> None:
    if fright := fear_and_charm.must_flee(draft, draft.get(id, Combatant)):
        fleeing.flee(draft, id, fright.id)


def _idle_companion(documents: Documents, user: Combatant) -> Id | None:
    fight = action_economy.fight_of(documents, user.id)
    for member in fight.roster if fight else ():
        npc = documents.lookup(member.creature) if member.side is Side.PARTY else None
        if isinstance(npc, Npc) and npc.companion and npc.companion.controller == user.id:
            fit = not (npc.riders or figures.is_down(documents, npc))
            if fit and not followers.will_attack(documents, npc):
                return npc.id
    return None


def _command(draft: Draft, id: Id, *_: object) -> None:
    companions.command(draft, id, _idle_companion(draft, draft.get(id, Combatant)) or "")


_first = partial(Option, timing=Timing.FIRST)
_FLEE = _first(
    key="flee",
    name="Flee",
    use=_flee,
    ready=lambda documents, user: user.statuses and fear_and_charm.must_flee(documents, user),
)
_STAND = _first(
    key="stand",
    name="Stand up",
    use=lambda draft, id, *_: actions.stand_up(draft, id),
    ready=lambda _, user: user.status(PRONE),
)
_ESCAPE = _first(
    key="escape",
    name="Escape",
    use=lambda draft, id, *_: grappling.escape(draft, id),
    ready=lambda documents, user: (
        user.status(RESTRAINED) and not grappling.is_holding(documents, user)
    ),
)
_COMMAND = _first(key="command", name="Command", use=_command, ready=_idle_companion)
_FINAL_BLOW = Option(
    key="final blow",
    name="Final Blow",
    use=lambda draft, id, targets, _: counters.final_blow(draft, id, targets[-1]),
    timing=Timing.ON_THE_FALLEN,
    reach=1,
)
