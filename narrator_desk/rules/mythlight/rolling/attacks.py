"""Attack rolls against Armor, with weapons and with spells."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.effects import Damage
from narrator_desk.model.events import ref
from narrator_desk.model.figures import Figure, Term, sum_terms
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import walk
from narrator_desk.model.wording import percents
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.outcomes import BARE
from narrator_desk.rules.mythlight import dying, figures, outcomes, restrictions
from narrator_desk.rules.mythlight.abilities.weapon_rules import weapon_source
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.conditions import WEAKENED
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Attribute, Cover, Fact, Feat, Stat, Switch
from narrator_desk.rules.mythlight.events import Attacked
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.followers.conduits import standpoint
from narrator_desk.rules.mythlight.house_rules import MIDNIGHT_GROWS
from narrator_desk.rules.mythlight.item_enums import WeaponProperty
from narrator_desk.rules.mythlight.items import ammunition, wielding
from narrator_desk.rules.mythlight.rolling import aids, core_roll, damage, range_cover_light
from narrator_desk.rules.mythlight.rolling.core_roll import Challenge, RollResult, Verdict
from narrator_desk.rules.mythlight.rolling.weapon_choice import (
    THROWN,
    UNARMED,
    reach_of,
)

_VERDICTS = Verdict.SUCCESS, Verdict.FAILURE, Verdict.MIDNIGHT
_HIT = Moment.HITS, Moment.IS_HIT, Moment.PASSES
_MISSED = Moment.MISSES, Moment.IS_MISSED, Moment.FAILS
_CALLS = {"By dice": "", **{each.word(attack=True): each for each in _VERDICTS}}


class Grip(Labelled):
    PROFICIENT = "proficient", "Main hand"
    OFF_HAND = "off hand", "Off-hand"
    IMPROVISED = "improvised", "Improvised"


_GRIP_FACTS: dict[Grip | None, frozenset[str]] = {
    Grip.OFF_HAND: frozenset({Fact.OFF_HAND}),
    Grip.IMPROVISED: frozenset({Fact.IMPROVISED}),
}


class Strike(Struct, frozen=True):
    """An attack as it is made, with a weapon or a power."""

    name: str
    bonus: Callable[[Combatant], Sequence[Term]]
    """Asked of the attacker once rules have had their say."""
    damage: tuple[DamagePart, ...]
    reach: int
    damage_bonus: Sequence[Term] = ()
    damage_labels: Sequence[str] = ()
    area: Template | None = None
    after: Callable[[bool], object] | None = None
    """Told whether it hit, once its damage is dealt."""
    leaps_from: Id | None = None
    """Whom it comes from, if not its maker. Cover counts from there, and nobody crowds it."""


def weapon_attack(actor: Id, weapon: Weapon, target: Id | None = None) -> Happening:
    facts = {Fact.ATTACK, Fact.WEAPON, Fact.MELEE if weapon.melee else Fact.RANGED}
    facts |= {Fact.UNARMED} if weapon.serial == UNARMED.serial else set()
    using = (weapon_source(weapon),) if weapon.rules or weapon.traits else ()
    return Happening(
        actor, target, wielding.facts_of(weapon) | facts, damage_types(weapon.damage), using=using
    )


def damage_types(parts: Sequence[DamagePart]) -> tuple[Damage, ...]:
    """What rules can know of damage that has yet to be rolled."""
    return tuple([Damage(0, part.type) for part in parts])


def usual_grip(documents: Documents, character: Character, weapon: Weapon) -> Grip:
    if weapon.off_hand:
        return Grip.OFF_HAND
    if WeaponProperty.IMPROVISED in weapon.properties:
        return Grip.IMPROVISED
    trained = weapon.stated_attack is not None or _proficiency(documents, character, weapon) > 0
    if not edition_of(documents).has_feats:
        trained = weapon.serial not in (UNARMED.serial, THROWN.serial)
    return Grip.PROFICIENT if trained else Grip.IMPROVISED


def attack_bonus(
    documents: Documents,
    creature: Combatant,
    weapon: Weapon,
    grip: Grip | None = None,
    attack: Happening | None = None,
) -> Figure:
    """Before Fatigue and cover."""
    which = Attribute.BODY if weapon.melee else Attribute.SKILL
    attribute = figures.attribute(documents, creature, which)
    attack = attack or weapon_attack(creature.id, weapon)
    accuracy = figures.accuracy(documents, creature, attack)
    aids = Term("weapon", weapon.name, weapon.modifier), *accuracy
    terms: tuple[Term, ...] = attribute, *aids
    if modifiers.is_on(documents, creature, Switch.UNTRAINED):
        terms, grip = (attribute,), grip if grip is Grip.OFF_HAND else Grip.IMPROVISED
    if isinstance(creature, Character):
        match grip or usual_grip(documents, creature, weapon):
            case Grip.OFF_HAND if not modifiers.is_on(
                documents, creature, Switch.FULL_OFF_HAND, attack
            ):
                terms = (attribute,)
            case _ if not edition_of(documents).has_feats:
                pass
            case Grip.IMPROVISED:
                feat = Feat.MIGHT if weapon.melee else Feat.FINESSE
                knack = modifiers.terms(documents, creature, Stat.IMPROVISED_ACCURACY, attack)
                terms = figures.feat_term(documents, creature, feat), *knack
            case _ if weapon.stated_attack is not None:
                terms = (
                    Term(
                        "sheet", "On the sheet", _stated(documents, creature, weapon.stated_attack)
                    ),
                    *aids,
                )
            case _:
                terms = (
                    Term("proficiency", "Proficiency", _proficiency(documents, creature, weapon)),
                    *aids,
                )
    return sum_terms("Attack bonus", terms)


def with_weapon(draft: Draft, actor: Id, weapon: Weapon, target: Id, *facts: Fact) -> None:
    attack = weapon_attack(actor, weapon, target)
    attack.facts |= set(facts)
    attacker = draft.get(actor, Combatant)
    free = modifiers.is_on(draft, attacker, Switch.UNLIMITED_ATTACKS, attack)
    actions = figures.changed(draft, attacker, Stat.ACTION_COST, 1, attack)
    if not _is_a_further_target(draft, actor, attack):
        action_economy.spend(draft, actor, attack=not free, actions=actions)
    roll_attack(draft, attack, weapon_strike(draft, weapon, attack))
    action_economy.note_attack(draft, actor, weapon.name)
    if not weapon.melee and (others := _other_loaded(draft, actor, weapon)):
        attack.facts, attack.details = attack.facts | {Fact.SECOND_LOADED}, others
    triggers.fire(draft, attack, Moment.HAS_TARGETED)


def _other_loaded(documents: Documents, id: Id, fired: Weapon) -> list[Weapon]:
    shooter = documents.find(id, Combatant)
    loaded = ammunition.ready_to_shoot(shooter) if shooter and fired in shooter.weapons else ()
    return [each for each in loaded if each != fired and not each.stowed]


def _is_a_further_target(draft: Draft, actor: Id, attack: Happening) -> bool:
    fight = action_economy.fight_of(draft, actor)
    if not (fight and fight.active == actor):
        return False
    left = fight.turn_states[actor].further
    further = bool(left) and draft.ask.whether("further", "A further target of that attack", True)
    more = figures.changed(draft, draft.get(actor, Combatant), Stat.MORE_TARGETS, 0, attack)
    if left or more:
        action_economy.update(draft, actor, further=left - 1 if further else more)
    return further


def weapon_strike(draft: Draft, weapon: Weapon, attack: Happening) -> Strike:
    character = draft.find(attack.source, Character)
    grip = _ask_grip(draft, character, weapon) if character else None
    attack.facts = attack.facts - {Fact.OFF_HAND} | _GRIP_FACTS.get(grip, frozenset())
    wielder = draft.get(attack.source or "", Combatant)
    if wielding.hands(draft, wielder, weapon) == 1:
        attack.facts |= {Fact.ONE_HANDED}
    ammunition.fire(draft, attack.source or "", weapon)
    draft.flag(*wielding.unusable(wielder, weapon))

    def bonus(attacker: Combatant) -> Sequence[Term]:
        return attack_bonus(draft, attacker, weapon, grip, attack).terms

    return Strike(weapon.name, bonus, weapon.damage, reach_of(weapon))


def roll_attack(draft: Draft, attack: Happening, strike: Strike) -> bool:
    """Roll it, and say whether it hit."""
    actor, target, ranged = attack.source or "", attack.target or "", Fact.RANGED in attack.facts
    attack.name = strike.name
    triggers.fire(draft, attack, Moment.ATTACKS, Moment.IS_ATTACKED)
    origin = strike.leaps_from or standpoint(draft, attack, strike.reach, strike.area)
    around = range_cover_light.ask(
        draft, origin, target, strike.area, ranged, aimed=not strike.leaps_from
    )
    target = attack.target or target  # Whoever steps in takes it as it was aimed.
    attacker, victim = draft.get(actor, Combatant), draft.get(target, Combatant)
    around = _as_rules_have_it(draft, attacker, victim, attack, around)
    if any(each.investment for each in attacker.traits):  # Only a Breakpoint asks.
        attack.facts |= aids.facts(draft, attacker, attack, beyond=around.distance > strike.reach)
    bonus, attack.amount = (*strike.bonus(attacker), Term("rules", "rules", attack.amount)), 0
    if modifiers.is_on(draft, attacker, Switch.BARE_ATTACK):
        attack.facts |= {BARE}
        bonus, own = (), len(strike.damage) - len(strike.damage_labels)
        strike = replace(strike, damage=strike.damage[:own], damage_bonus=(), damage_labels=())
    if not (ranged or strike.area):
        bonus = (*bonus, followers.melee_penalty(draft, victim))
    challenge = _challenge(draft, attacker, victim, attack, bonus, around)
    attack.numbers = {**attack.numbers, "attack_bonus": challenge.bonus}
    harm = review_damage(
        draft, attacker, strike.damage, attack, strike.damage_bonus, strike.damage_labels
    )
    _flag_problems(draft, attacker, victim, strike, harm)
    restrictions.flag(draft, attacker, Switch.NO_ATTACKS, Switch.NO_HARM, during=attack)
    restrictions.flag(
        draft,
        attacker,
        *([Switch.NO_WEAPON_ATTACKS] if Fact.WEAPON in attack.facts else ()),
        during=attack,
    )
    restrictions.flag(draft, victim, *(() if strike.area else [Switch.UNTARGETABLE]), during=attack)
    # A decoy is not where its owner is, so the way to the owner says nothing.
    decoyed = not strike.area and _is_decoyed(draft, target, attack)
    reach = figures.reach(draft, attacker, strike.reach, attack)
    escaped = f"{victim.name} has moved out of reach." if target in attack.escaped else None
    if obstacle := None if decoyed else escaped or around.obstacle(reach):
        draft.flag(obstacle)
    sure = Verdict.SUCCESS if modifiers.is_on(draft, attacker, Switch.SURE_HIT, attack) else ""
    call = draft.ask.pick("result", "Result", _CALLS, Verdict.FAILURE if obstacle else sure)
    called = Verdict(call) if call else None
    result = core_roll.attempt(draft, "attack", "Attack roll", challenge, attack, called)
    draft.tell(Attacked(ref(attacker), ref(victim), strike.name, result))
    hit = result.verdict.succeeds
    due = triggers.due(draft, attack, *(_HIT if hit else _MISSED))
    if hit and harm:
        plain = modifiers.is_on(draft, attacker, Switch.PLAIN_MIDNIGHT, attack)
        times = 1 if plain else _multiplier(draft, attacker, attack, result)
        attack.numbers = {**attack.numbers, "multiplier": times}
        dealt = damage.rolled(draft, strike.damage, harm, times)
        attack.damage = outcomes.hurt(draft, target, dealt, actor, part_of=attack) or attack.damage
    turned = hit and not strike.area and _is_decoyed(draft, target, attack)
    if hit and (decoyed or turned):
        triggers.run(draft, attack, [each for each in due if _concerns_only(actor, each)])
        return hit
    if strike.after:
        strike.after(hit)
    triggers.run(draft, attack, due)
    return hit


def _is_decoyed(documents: Documents, id: Id, attack: Happening) -> bool:
    victim = documents.find(id, Combatant)
    return bool(victim and modifiers.is_on(documents, victim, Switch.DECOYED, attack))


def _concerns_only(attacker: Id, due: triggers.Due) -> bool:
    """Such as a bonus that an attack uses up, whatever it strikes."""
    rule = due.trigger.rule
    return due.owner == attacker and not (rule.to or any(step.to for step in walk(rule.do)))


def _as_rules_have_it(
    draft: Draft,
    attacker: Combatant,
    victim: Combatant,
    attack: Happening,
    around: range_cover_light.Circumstances,
) -> range_cover_light.Circumstances:
    """Cover and crowding, once the rules of both sides have changed them."""
    if Fact.RANGED in attack.facts and modifiers.is_on(draft, victim, Switch.IN_HALF_COVER, attack):
        around = around.with_cover_of_at_least(Cover.HALF)
    around = around.with_cover_raised(figures.changed(draft, victim, Stat.COVER, 0, None))
    attack.facts |= {Fact.PARTIAL_COVER} if around.penalty(draft).amount else set()
    if (
        modifiers.is_on(draft, attacker, Switch.IGNORES_COVER, attack)
        and around.cover is not Cover.FULL
    ):
        around = replace(around, cover=Cover.NONE)
    if around.crowded and modifiers.is_on(draft, attacker, Switch.IGNORES_CROWDING):
        around = replace(around, crowded=False)
    return around


def party_chances(documents: Documents, victim: Combatant) -> str:
    """A line to show beside its Armor: each character's chance with their surest weapon."""
    draft, plainly = scratch(documents), range_cover_light.Circumstances()

    def chance(attacker: Combatant, weapon: Weapon) -> float:
        attack = weapon_attack(attacker.id, weapon, victim.id)
        bonus = attack_bonus(draft, attacker, weapon, attack=attack).terms
        return core_roll.chance(_challenge(draft, attacker, victim, attack, bonus, plainly))

    present = (draft.get(each.id, Combatant) for each in party(draft))
    found = [(c.name, max(chance(c, each) for each in c.weapons or (UNARMED,))) for c in present]
    return f"To hit: {percents(found)}" if found else ""


def review_damage(
    draft: Draft,
    attacker: Combatant,
    parts: Sequence[DamagePart],
    attack: Happening,
    bonus: Sequence[Term] = (),
    labels: Sequence[str] = (),
) -> Figure | None:
    if not parts:
        return None
    attack.numbers = {**attack.numbers, "base_damage": damage.summed(parts, ()).value}
    bare = modifiers.is_on(draft, attacker, Switch.BARE_ATTACK)
    bonuses = () if bare else (*bonus, *modifiers.terms(draft, attacker, Stat.DAMAGE, attack))
    if modifiers.is_on(draft, attacker, Switch.ADDS_TRAIT_COSTS, attack) and not bare:
        bonuses = *bonuses, *aids.trait_costs(draft, attacker, attack)
    return draft.ask.review("damage", damage.summed(parts, bonuses, labels))


def _ask_grip(draft: Draft, character: Character, weapon: Weapon) -> Grip:
    """Only one weapon is fully effective, so a second in the same turn is off-hand."""
    fight, usual = (
        action_economy.fight_of(draft, character.id),
        usual_grip(draft, character, weapon),
    )
    if not fight or fight.active != character.id or len(character.weapons) < 2:
        return draft.ask.pick("grip", "Held", Grip, usual)
    state = fight.turn_states[character.id]
    second = usual is Grip.PROFICIENT and state.wielded not in ("", weapon.serial)
    grip = draft.ask.pick("grip", "Held", Grip, Grip.OFF_HAND if second else usual)
    if grip is Grip.PROFICIENT:
        action_economy.update(draft, character.id, wielded=weapon.serial)
    return grip


def _proficiency(documents: Documents, character: Character, weapon: Weapon) -> int:
    if not weapon.proficiency:
        return 0
    return max(character.proficiencies.get(weapon.proficiency, 0), _least(documents, character))


def _stated(documents: Documents, character: Character, bonus: int) -> int:
    least = _least(documents, character)
    return max(bonus, least) if least else bonus


def _least(documents: Documents, character: Character) -> int:
    return figures.changed(documents, character, Stat.LEAST_PROFICIENCY, 0, None)


def _challenge(
    draft: Draft,
    attacker: Combatant,
    victim: Combatant,
    attack: Happening,
    bonus: Sequence[Term],
    around: range_cover_light.Circumstances,
) -> Challenge:
    exposure = modifiers.terms(draft, victim, Stat.EXPOSURE, attack)
    advantage = (
        *modifiers.terms(draft, attacker, Stat.ATTACK_ADVANTAGE, attack),
        *(Term("target " + t.key, f"Target is {t.label}", t.amount, t.operation) for t in exposure),
        *around.advantage(draft, attacker, victim),
    )
    penalties = figures.fatigue_penalty(draft, attacker), around.penalty(draft)
    return Challenge(
        draft.ask.review("bonus", sum_terms("Attack bonus", (*bonus, *penalties))).value,
        draft.ask.review("advantage", sum_terms("Advantage", advantage)).value,
        draft.ask.review("armor", figures.armor(draft, victim, attack)).value,
        attack=True,
        midnight=figures.midnight_range(draft, attacker, attack),
    )


def _flag_problems(
    draft: Draft, attacker: Combatant, victim: Combatant, strike: Strike, harm: Figure | None
) -> None:
    fear_and_charm.flag_taunt(draft, attacker, [victim.id])
    fight = action_economy.fight_of(draft, attacker.id)
    harmless = harm and harm.value <= 0 and not damage.has_dice(strike.damage)
    if harmless and attacker.status(WEAKENED):
        draft.flag("An attack that would deal no damage cannot be made.")
    bond = attacker.companion if isinstance(attacker, Npc) else None
    own_turn = fight and fight.active == attacker.id
    if bond and own_turn and not followers.will_attack(draft, attacker):
        draft.flag(f"{attacker.name} was last told to {bond.order}, not to attack.")
    if (charmer := fear_and_charm.charmer_of(draft, attacker)) and charmer.id == victim.id:
        draft.flag(f"{attacker.name} is Charmed by {victim.name}.")
    is_unconscious = figures.final_blows_resisted(victim) and figures.is_down(draft, victim)
    if is_unconscious and not dying.is_worn_by_damage(draft, victim):
        draft.flag(f"Only a Final Blow can harm {victim.name} now.")


def _multiplier(
    documents: Documents, attacker: Combatant, attack: Happening, result: RollResult
) -> int:
    if result.verdict is not Verdict.MIDNIGHT:
        return 1
    grows = result.faces and MIDNIGHT_GROWS.value(documents)
    usual = max(result.faces.values.count(6), 2) if result.faces and grows else 2
    return figures.changed(documents, attacker, Stat.MIDNIGHT_DAMAGE, usual, attack)
