"""The steps that Mythlight plays in its own way: attacks, checks to resist, and damage."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Damage, Healing
from narrator_desk.model.figures import Figure, Term, sum_terms
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language import rules as r
from narrator_desk.rules.engine import modifiers, steps, when
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import figures, outcomes
from narrator_desk.rules.mythlight.abilities import weapon_rules
from narrator_desk.rules.mythlight.catalogue_entries import (
    DamagePart,
    Gear,
    Power,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.conditions import FEARED
from narrator_desk.rules.mythlight.constants import ANY_RANGE
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import Fact, Feat, Stat
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.item_enums import Aspect, GearType, WeaponKind
from narrator_desk.rules.mythlight.items import ammunition
from narrator_desk.rules.mythlight.rolling import (
    attack_as_score,
    attacks,
    checks,
    damage,
    weapon_choice,
)

NUMBERS = {
    "upcast": "Upcast",
    "spell_level": "The spell’s level",
    "mana_paid": "The Mana paid",
    "casts": "The casts of a multicast",
    "different_targets": "The different targets of a multicast",
    "total": "The roll’s total",
    "margin": "The roll’s margin",
    "grace_spent": "The Grace spent",
    "guard_lost": "The Guard lost",
    "health_lost": "The Health lost",
    "best_two": "The best two dice",
    "attack_bonus": "The attack’s bonus",
    "base_damage": "The base damage",
    "multiplier": "The Midnight multiplier",
    "spell_harm": "The spell’s damage",
    "accuracy_given": "The Accuracy that it gives",
    "minutes": "The minutes rested",
    "stride": "The distance moved in one Action",
    "dashed": "The tiles dashed",
    "obstructions": "The obstructions crossed",
    "thickest": "The tiles of the thickest",
    "entry_range": "The entry’s range",
    "put_out": "The fires put out",
    "excess": "The healing left over",
    "tier": "The recipe’s tier",
    "aspects": "The recipe’s different aspects",
    **{f"{each.value}_parts": f"The recipe’s {each} ingredients" for each in Aspect},
}
"""Those that are not a creature's."""
OF_A_CAST = "spell_level", "mana_paid", "casts", "different_targets"

_OF_WEAPON = {"weapon": weapon_choice.main_weapon, "ranged weapon": weapon_choice.ranged_weapon}
"""As types of damage, those of its owner's weapons."""
_OWN_DAMAGE = {
    "weapon_damage": weapon_choice.main_weapon,
    "ranged_damage": weapon_choice.ranged_weapon,
}
"""Damage that names one of these is dealt by an attack with that weapon."""

_OWN_AID = " attack"
"""Ends the key of the bonuses that an attack step gives its own attack."""


@dataclass
class PowerUse:
    """A power being used on purpose, and what has come of it so far."""

    power: Power
    leaps_from: Id | None = None
    """Whom a chain has struck last."""
    landed: list[bool] = field(default_factory=list)
    """For each roll, whether it went the user's way."""
    boosted: set[Id] = field(default_factory=set)
    """Who has already taken its user's bonus to damage, which counts once."""
    shared: dict[r.DealDamage, Figure] = field(default_factory=dict)
    """Damage that the narrator has reviewed, once for all who take it."""
    attack_roll: Figure | None = None
    """The one that all its targets must match."""

    @property
    def reach(self) -> int:
        """What comes from its owner, such as a retort, reaches whoever the narrator says."""
        return self.power.range or (self.power.area.size if self.power.area else ANY_RANGE)


def attack(scope: Scope, step: r.Attack) -> None:
    """What a rule adds to the attack bears the rule's name."""
    if step.by:
        for id in scope.members(step.by):
            attack(replace(scope, owner=id, use=None), replace(step, by=""))
        return
    draft, area = scope.draft, scope.use.area if scope.use else None
    weapon = _weapon(scope, WeaponKind(step.weapon)) if step.weapon else None
    aid = replace(scope.source, key=scope.source.key + _OWN_AID, rules=(r.always(*step.bonuses),))
    for id in scope.recipients:
        target = id if area else followers.declared_target(draft, id)
        here = scope.at(target)
        added = [each for each in step.damage if when.holds(here, each.when)]
        made, strike = (
            _with_weapon(here, weapon, added, step.instead)
            if weapon
            else _with_power(here, added, step.feat)
        )
        made.numbers = _of_the_spell(scope.source.numbers)
        made.facts |= scope.source.facts | ({Fact.AREA} if area else set())
        made.using, made.damage = (
            (*made.using, scope.source, aid),
            attacks.damage_types(strike.damage),
        )
        after = partial(_after_attack, replace(here, happening=made), step)
        attacks.roll_attack(draft, made, replace(strike, area=area, after=after))


def check(scope: Scope, step: r.Check) -> None:
    draft, feat, ids = scope.draft, Feat(step.feat), scope.recipients
    score = figures.spell_cs(draft, draft.get(scope.owner, Combatant))
    if step.weapon and ids:
        score = _attack_roll(scope, WeaponKind(step.weapon))
    elif step.score:
        score = sum_terms("CS", [Term("rule", scope.name, scope.value(step.score))])
    at_party = any(draft.find(id, Character) for id in ids)
    chances = partial(checks.party_chances, draft, feat, among=ids) if at_party else None
    cs = draft.ask.review("cs", score, chances).value
    against = _happening(scope, None)
    if any(isinstance(each, r.Give | r.Grant) for each in r.walk(step.failed)):
        against.facts |= {Fact.AGAINST_A_CONDITION}
    if any(isinstance(e, r.Give) and e.condition == FEARED for e in r.walk(step.failed)):
        against.facts |= {Fact.FEAR}
    passed = checks.check(draft, ids, feat, cs, against=against)
    if how := _use(scope):
        how.landed += [not each for each in passed]
    for wanted, then in (False, step.failed), (True, step.passed):
        if those := [id for id, each in zip(ids, passed, strict=True) if each == wanted]:
            steps.play(scope.at(*those), then)


def _attack_roll(scope: Scope, kind: WeaponKind) -> Figure:
    how = _use(scope) or PowerUse(Trait(name=scope.name))
    if how.attack_roll is None:
        weapon = _meant(scope, lambda owner: suitable_weapons(owner, kind)[0])
        how.attack_roll = attack_as_score.roll(
            scope.draft, scope.owner, weapon, scope.recipients[0]
        )
    return how.attack_roll


def deal_damage(scope: Scope, step: r.DealDamage) -> None:
    """What is used or cast gains its user's bonuses, as an attack does. Other damage does not."""
    draft, how, status = scope.draft, _use(scope), scope.source.status
    spent = how.boosted if how and not step.again else set()
    boosted = [id for id in scope.recipients if how and id != scope.owner and id not in spent]
    plain = tuple(id for id in scope.recipients if id not in boosted)
    for id in boosted:
        assert how
        how.boosted.add(id)
        _deal_with_bonuses(steps.on(scope, id), how, step, id)
    for id, amount in steps.amounts(replace(scope, recipients=plain), step.amount) if plain else ():
        type = _type(scope, step)
        dealt = Damage(amount, type, residual=bool(status and status.condition == type))
        if amount > 0:
            (doer, cause), blow = steps.doer_and_cause(scope, id), _happening(scope, id)
            blow.numbers = {**blow.numbers, "base_damage": amount}
            if not how and id != scope.owner and _is_being_cast(scope):
                dealt = _with_bonuses(scope, dealt, blow)
            else:
                blow.facts |= {Fact.INDIRECT}
            outcomes.hurt(draft, id, [dealt], doer, cause, blow)


def _is_being_cast(scope: Scope) -> bool:
    """As a Reaction is, and not what a spell has left behind."""
    return not scope.source.status and "mana_paid" in scope.source.numbers


def _with_bonuses(scope: Scope, dealt: Damage, blow: Happening) -> Damage:
    user, blow.damage = scope.draft.get(scope.owner, Combatant), (dealt,)
    total = figures.changed(scope.draft, user, Stat.DAMAGE, dealt.amount, blow)
    return replace(dealt, amount=max(total, 0))


def heal(scope: Scope, step: r.Heal) -> None:
    for id, amount in steps.amounts(scope, step.amount):
        if amount > 0:
            doer, cause = steps.doer_and_cause(scope, id)
            outcomes.heal(scope.draft, id, Healing(amount), doer, cause, scope.source.facts)


def power_bonus(
    documents: Documents, user: Combatant, power: Power, made: Happening
) -> Sequence[Term]:
    """Anything but a spell is aimed as an improvised weapon is. A crafted one takes Accuracy."""
    if not isinstance(power, Spell):
        improvised = Weapon(name=power.name, range=power.range)
        base = attacks.attack_bonus(documents, user, improvised, attack=made).terms
        # An improvised attack takes no Accuracy, but for what its own rule gives it.
        given = modifiers.terms(documents, user, Stat.ACCURACY, made)
        crafted = isinstance(power, Gear) and power.sort is GearType.CRAFT
        own = (e for e in given if (crafted or e.key.endswith(_OWN_AID)) and e not in base)
        return (*base, Term("power", power.name, power.modifier), *own)
    accuracy = figures.accuracy(documents, user, made)
    focus = Term("focus", "Focus", power.modifier)
    return (*figures.spell_attack(documents, user).terms, focus, *accuracy)


def _type(scope: Scope, step: r.DealDamage) -> str:
    if not (held := _OF_WEAPON.get(step.type)):
        return scope.damage_type(step.type) or scope.source.type
    weapon = _meant(scope, held)
    return weapon.damage[0].type if weapon.damage else ""


def _meant(scope: Scope, usual: Callable[[Combatant], Weapon]) -> Weapon:
    owner = scope.draft.get(scope.owner, Combatant)
    return next(iter(weapon_rules.having(owner.weapons, scope.source.key)), usual(owner))


def _use(scope: Scope) -> PowerUse | None:
    return scope.use.details if scope.use else None


def _happening(scope: Scope, target: Id | None) -> Happening:
    wide = {Fact.AREA} if scope.use and scope.use.area else set()
    facts, numbers = scope.source.facts | wide, scope.source.numbers
    return Happening(
        scope.owner, target, facts, using=(scope.source,), numbers=_of_the_spell(numbers)
    )


def _of_the_spell(numbers: Mapping[str, int]) -> dict[str, int]:
    """Those that other rules may read."""
    return {name: numbers[name] for name in OF_A_CAST if name in numbers}


def _deal_with_bonuses(scope: Scope, how: PowerUse, step: r.DealDamage, id: Id) -> None:
    draft, user = scope.draft, scope.draft.get(scope.owner, Combatant)
    part, named = _part(scope, step, explained=True)
    anyone, this_one = _happening(scope, None), _happening(scope, id)
    times = 1
    for name in _OWN_DAMAGE.keys() & formulas.names(step.amount):
        made = scope.happening if scope.happening and Fact.WEAPON in scope.happening.facts else None
        armed = made or attacks.weapon_attack(user.id, _meant(scope, _OWN_DAMAGE[name]))
        anyone.facts = this_one.facts = anyone.facts | armed.facts
        times = armed.numbers.get("multiplier", 1)
        this_one.numbers = {**this_one.numbers, "multiplier": times}
    anyone.damage = this_one.damage = attacks.damage_types([part])
    this_one.numbers = {**this_one.numbers, "base_damage": damage.summed([part], named).value}
    common = modifiers.terms(draft, user, Stat.DAMAGE, anyone)
    if step not in how.shared or steps.depends_on_target(step.amount):
        how.shared[step] = draft.ask.review("damage", damage.summed([part], (*named, *common)))
    own = (
        term for term in modifiers.terms(draft, user, Stat.DAMAGE, this_one) if term not in common
    )
    harm = sum_terms("Damage", (*how.shared[step].terms, *own))
    dealt = damage.rolled(draft, [part], harm, times)
    outcomes.hurt(draft, id, dealt, user.id, part_of=this_one)


def suitable_weapons(owner: Combatant, kind: WeaponKind) -> list[Weapon]:
    """For an attack step. The first is proposed."""
    held = sorted(
        owner.weapons, key=lambda e: not (e.melee or e in ammunition.ready_to_shoot(owner))
    )
    return {
        WeaponKind.ANY: held,
        WeaponKind.MELEE: [each for each in held if each.melee],
        WeaponKind.RANGED: [each for each in held if not each.melee] or [weapon_choice.THROWN],
    }.get(kind) or [weapon_choice.UNARMED]


def _weapon(scope: Scope, kind: WeaponKind) -> Weapon:
    owner = scope.draft.get(scope.owner, Combatant)
    suitable = weapon_rules.having(owner.weapons, scope.source.key) or suitable_weapons(owner, kind)
    if kind is WeaponKind.OTHER_RANGED:
        shot = scope.happening
        suitable = (
            shot.details if shot and Fact.SECOND_LOADED in shot.facts else [weapon_choice.THROWN]
        )
    return weapon_choice.choose_weapon(scope.draft, suitable) if len(suitable) > 1 else suitable[0]


def _with_weapon(
    scope: Scope, weapon: Weapon, added: Sequence[r.DealDamage], instead: bool
) -> tuple[Happening, attacks.Strike]:
    made = attacks.weapon_attack(scope.owner, weapon, scope.targets[0])
    strike = attacks.weapon_strike(scope.draft, weapon, made)
    own_type = weapon.damage[0].type if weapon.damage else ""
    parts = (_part(scope, replace(each, type=each.type or own_type))[0] for each in added)
    labels, own = [scope.name] * len(added), () if instead else strike.damage
    return made, replace(strike, damage=(*own, *parts), damage_labels=labels)


def _with_power(
    scope: Scope, added: Sequence[r.DealDamage], feat: str
) -> tuple[Happening, attacks.Strike]:
    """A rule that was set off has no range to be held to."""
    kind = Spell if Fact.SPELL in scope.source.facts else Trait
    how = _use(scope) or PowerUse(kind(name=scope.name, range=0))
    tiles = how.power.range if _use(scope) else scope.number("distance")
    facts = frozenset({Fact.ATTACK, Fact.RANGED if tiles > 1 else Fact.MELEE})
    made = Happening(scope.owner, scope.targets[0], facts)
    parts = [_part(scope, each, explained=not place) for place, each in enumerate(added)]

    def bonus(user: Combatant) -> Sequence[Term]:
        if feat:
            accuracy = modifiers.terms(scope.draft, user, Stat.ACCURACY, made)
            return (figures.feat_term(scope.draft, user, Feat(feat)), *accuracy)
        return power_bonus(scope.draft, user, how.power, made)

    named = parts[0][1] if parts else ()
    strike = attacks.Strike(scope.name, bonus, tuple(p for p, _ in parts), how.reach, named)
    return made, replace(strike, leaps_from=how.leaps_from)


def _after_attack(scope: Scope, step: r.Attack, hit: bool) -> None:
    if how := _use(scope):
        how.landed.append(hit)
    struck = scope.happening and scope.happening.target
    steps.play(scope.at(struck) if struck else scope, step.hit if hit else step.miss)


def _part(
    scope: Scope, step: r.DealDamage, explained: bool = False
) -> tuple[DamagePart, list[Term]]:
    """If it is `explained`, each number that it names is a term apart from the part itself."""
    labels = {**scope.language.names, **NUMBERS}
    dice, flat, named = [], 0, []
    for addend in formulas.addends(step.amount):
        names = sorted(formulas.names(addend) - {"level"})
        if formulas.is_plain_dice(addend):
            dice.append(scope.shown(addend))
        elif explained and names:
            named.append(Term(names[0], labels.get(names[0], scope.name), scope.value(addend)))
        else:
            flat += scope.value(addend)
    amount = " + ".join((*dice, *([str(flat)] if flat or not dice else ())))
    return DamagePart(amount, _type(scope, step)), named
