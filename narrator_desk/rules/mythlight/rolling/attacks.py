"""Attack rolls against Armor, with weapons and with spells."""

from collections.abc import Sequence

from narrator_desk.grid.area_templates import Template
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents, Id, numbered_names
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.effects import Expiry
from narrator_desk.model.events import ref
from narrator_desk.model.figures import Figure, Term, sum_terms
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.wording import percents
from narrator_desk.rules.mythlight import figures, outcomes
from narrator_desk.rules.mythlight.catalogue_entries import Attack, DamagePart, Weapon
from narrator_desk.rules.mythlight.conditions import CONDITIONS, TAUNT
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.enums import Attribute, DamageType, Feat, Stat
from narrator_desk.rules.mythlight.events import Attacked
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.house_rules import MIDNIGHT_GROWS
from narrator_desk.rules.mythlight.rolling import core_roll, damage, range_cover_light
from narrator_desk.rules.mythlight.rolling.core_roll import Challenge, RollResult, Verdict

_ONE_BLUNT = (DamagePart("1", DamageType.BLUNT),)
UNARMED = Weapon(name="Unarmed", serial="unarmed", damage=_ONE_BLUNT)
THROWN = Weapon(name="Something thrown", serial="thrown", damage=_ONE_BLUNT, range=5)

_VERDICTS = Verdict.SUCCESS, Verdict.FAILURE, Verdict.MIDNIGHT
_CALLS = {"By dice": "", **{each.word(attack=True): each for each in _VERDICTS}}


class Grip(Labelled):
    PROFICIENT = "proficient", "Main hand"
    OFF_HAND = "off hand", "Off-hand"
    IMPROVISED = "improvised", "Improvised"


def usual_grip(character: Character, weapon: Weapon) -> Grip:
    if weapon.off_hand:
        return Grip.OFF_HAND
    trained = weapon.stated_attack is not None or _proficiency(character, weapon) > 0
    return Grip.PROFICIENT if trained else Grip.IMPROVISED


def attack_bonus(
    documents: Documents,
    creature: Combatant,
    weapon: Weapon,
    grip: Grip | None = None,
    target: Combatant | None = None,
) -> Figure:
    """Before Fatigue and cover."""
    attribute = figures.attribute(creature, Attribute.BODY if weapon.melee else Attribute.SKILL)
    accuracy = figures.attack_modifiers(documents, creature, Stat.ACCURACY, weapon, target)
    aids = Term("weapon", weapon.name, weapon.modifier), *accuracy
    terms: tuple[Term, ...] = attribute, *aids
    if isinstance(creature, Character):
        match grip or usual_grip(creature, weapon):
            case Grip.OFF_HAND:
                terms = (attribute,)
            case Grip.IMPROVISED:
                feat = Feat.MIGHT if weapon.melee else Feat.FINESSE
                terms = (figures.feat_term(documents, creature, feat),)
            case _ if weapon.stated_attack is not None:
                terms = Term("sheet", "On the sheet", weapon.stated_attack), *aids
            case _:
                terms = Term("proficiency", "Proficiency", _proficiency(creature, weapon)), *aids
    return sum_terms("Attack bonus", terms)


def reach_of(weapon: Weapon) -> int:
    return 2 if weapon.melee and weapon.reach else max(weapon.range, 1)


def melee_weapons(creature: Combatant) -> list[Weapon]:
    """The longest first, and bare hands last."""
    held = sorted((each for each in creature.weapons if each.melee), key=reach_of, reverse=True)
    return [*held, UNARMED]


def choose_melee_weapon(draft: Draft, actor: Id) -> Weapon:
    return choose_weapon(draft, melee_weapons(draft.get(actor, Combatant)))


def choose_weapon(draft: Draft, held: Sequence[Weapon]) -> Weapon:
    by_key = {each.serial or str(number): each for number, each in enumerate(held)}
    options = numbered_names((each.name, key) for key, each in by_key.items())
    return by_key[draft.ask.choose("weapon", "With", options)]


def with_weapon(draft: Draft, actor: Id, weapon: Weapon, target: Id) -> None:
    attacker, grip = draft.get(actor, Combatant), None
    action_economy.spend(draft, actor, attack=True)
    if isinstance(attacker, Character):
        grip = _ask_grip(draft, attacker, weapon)
    bonus = attack_bonus(draft, attacker, weapon, grip, draft.get(target, Combatant)).terms
    roll_attack(draft, actor, weapon, target, bonus, (), reach_of(weapon), ranged=not weapon.melee)


def roll_attack(
    draft: Draft,
    actor: Id,
    attack: Attack,
    target: Id,
    bonus: Sequence[Term],
    damage_bonus: Sequence[Term],
    reach: int,
    ranged: bool,
    area: Template | None = None,
) -> bool:
    """Roll it, and say whether it hit."""
    attacker, victim = draft.get(actor, Combatant), draft.get(target, Combatant)
    around = range_cover_light.ask(draft, actor, target, area, ranged)
    if not (ranged or area):
        bonus = (*bonus, followers.melee_penalty(draft, victim))
    challenge = _challenge(draft, attacker, victim, attack, bonus, around)
    harm = review_damage(draft, attacker, attack, damage_bonus, victim)
    _flag_problems(draft, attacker, victim, attack, harm)
    if obstacle := around.obstacle(reach):
        draft.flag(obstacle)
    call = draft.ask.pick("result", "Result", _CALLS, Verdict.FAILURE if obstacle else "")
    if not call:
        result = core_roll.attempt(draft, actor, "attack", "Attack roll", challenge)
    else:
        result = RollResult(Verdict(call))
        core_roll.record(draft, actor, result.verdict)
    draft.tell(Attacked(ref(attacker), ref(victim), attack.name, result))
    CONDITIONS.wear_off(draft, actor, Expiry.AFTER_ATTACK)
    if result.verdict.succeeds:
        apply_hit(draft, actor, attack, target, harm, _multiplier(draft, result))
    return result.verdict.succeeds


def party_chances(documents: Documents, victim: Combatant) -> str:
    """A line to show beside its Armor: each character's chance with their surest weapon."""
    draft, plainly = scratch(documents), range_cover_light.Circumstances()

    def chance(attacker: Combatant, weapon: Weapon) -> float:
        bonus = attack_bonus(draft, attacker, weapon, target=victim).terms
        return core_roll.chance(_challenge(draft, attacker, victim, weapon, bonus, plainly))

    present = (draft.get(each.id, Combatant) for each in party(draft))
    found = [(c.name, max(chance(c, each) for each in c.weapons or (UNARMED,))) for c in present]
    return f"To hit: {percents(found)}" if found else ""


def review_damage(
    draft: Draft,
    attacker: Combatant,
    attack: Attack,
    bonus: Sequence[Term],
    victim: Combatant | None = None,
) -> Figure | None:
    if not attack.damage:
        return None
    bonuses = *bonus, *figures.attack_modifiers(draft, attacker, Stat.DAMAGE, attack, victim)
    return draft.ask.review("damage", damage.summed(attack, bonuses))


def apply_hit(
    draft: Draft, actor: Id, attack: Attack, target: Id, harm: Figure | None, times: int = 1
) -> None:
    if harm:
        outcomes.hurt(draft, target, damage.rolled(draft, attack.damage, harm, times), actor)
    for infliction in attack.inflicts:
        outcomes.apply(draft, target, infliction, actor)


def _ask_grip(draft: Draft, character: Character, weapon: Weapon) -> Grip:
    """Only one weapon is fully effective, so a second in the same turn is off-hand."""
    fight, usual = action_economy.fight_of(draft, character.id), usual_grip(character, weapon)
    if not fight or fight.active != character.id or len(character.weapons) < 2:
        return draft.ask.pick("grip", "Held", Grip, usual)
    state = fight.turn_states[character.id]
    second = usual is Grip.PROFICIENT and state.wielded not in ("", weapon.serial)
    grip = draft.ask.pick("grip", "Held", Grip, Grip.OFF_HAND if second else usual)
    if grip is Grip.PROFICIENT:
        action_economy.update(draft, character.id, wielded=weapon.serial)
    return grip


def _proficiency(character: Character, weapon: Weapon) -> int:
    return character.proficiencies.get(weapon.proficiency, 0) if weapon.proficiency else 0


def _challenge(
    draft: Draft,
    attacker: Combatant,
    victim: Combatant,
    attack: Attack,
    bonus: Sequence[Term],
    around: range_cover_light.Circumstances,
) -> Challenge:
    exposure = figures.modifiers(draft, victim, Stat.EXPOSURE)
    advantage = (
        *figures.attack_modifiers(draft, attacker, Stat.ATTACK_ADVANTAGE, attack, victim),
        *(Term("target " + t.key, f"Target is {t.label}", t.amount, t.operation) for t in exposure),
        *around.advantage(attacker, victim),
    )
    penalties = figures.fatigue_penalty(draft, attacker), around.penalty()
    return Challenge(
        draft.ask.review("bonus", sum_terms("Attack bonus", (*bonus, *penalties))).value,
        draft.ask.review("advantage", sum_terms("Advantage", advantage)).value,
        draft.ask.review("armor", figures.armor(draft, victim)).value,
        attack=True,
    )


def _flag_problems(
    draft: Draft, attacker: Combatant, victim: Combatant, attack: Attack, harm: Figure | None
) -> None:
    taunt = attacker.status(TAUNT)
    fight = action_economy.fight_of(draft, attacker.id)
    taunter = taunt and draft.find(taunt.source, Combatant)
    if taunter and taunter.id != victim.id and fight and taunter.id in fight.fighting():
        draft.flag(f"{attacker.name} is taunted, and must attack {taunter.name}.")
    if harm and harm.value <= 0 and not damage.has_dice(attack.damage):
        draft.flag("An attack that would deal no damage cannot be made.")
    bond = attacker.companion if isinstance(attacker, Npc) else None
    own_turn = fight and fight.active == attacker.id
    if bond and own_turn and not followers.will_attack(draft, attacker):
        draft.flag(f"{attacker.name} was last told to {bond.order}, not to attack.")
    if figures.final_blows_resisted(victim) and figures.is_down(draft, victim):
        draft.flag(f"Only a Final Blow can harm {victim.name} now.")


def _multiplier(documents: Documents, result: RollResult) -> int:
    if result.verdict is not Verdict.MIDNIGHT:
        return 1
    return result.faces.values.count(6) if result.faces and MIDNIGHT_GROWS.value(documents) else 2
