"""A weapon, a trait, a spell or a piece of gear in words, with its owner's own numbers."""

from narrator_desk.model.documents import Documents
from narrator_desk.model.rule_language.rules import Period, Runs
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.engine.sentences.vocabulary import IN_SIGHT
from narrator_desk.rules.mythlight.abilities import choices, costs, powers, read_rules, weapon_rules
from narrator_desk.rules.mythlight.abilities.further_casts import is_multicast
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, Growth
from narrator_desk.rules.mythlight.item_enums import WeaponProperty
from narrator_desk.rules.mythlight.rolling import attacks, damage
from narrator_desk.rules.system import AbilityText

_GROWS = {
    Growth.EACH: "per upcast",
    Growth.ONCE: "if upcast",
    Growth.INSTEAD: "per upcast, if that adds nothing else",
}
_PERIODS = {Period.ROUND: "scene", Period.NEVER: ""}


def about(
    documents: Documents, owner: Combatant, power: Power, ritual: bool = False
) -> AbilityText:
    limit, mana = costs.use_limit(documents, owner, power), costs.mana(documents, owner, power)
    level = power.level if isinstance(power, Spell) else None
    cost = (
        f"{mana} Mana" if mana else f"Level {level}" if level else "Cantrip" if level == 0 else ""
    )
    source = powers.source_for(documents, owner, power)
    does = describe(documents, power.rules, owner.id, source, bool(power.area), power.reacts)
    prose = power.text if does and read_rules.how_much_runs(power) is Runs.ALL else ""
    choice = (picked := choices.label(documents, owner, power)) and f"{picked}."
    taught = _taught(power) if isinstance(power, Trait) else ""
    description = " ".join(
        filter(None, (choice, _figures(power), does, taught, "" if prose else power.text))
    )
    uses = limit.text(owner, _PERIODS.get(limit.per, limit.per.label)) if limit else ""
    if ritual:
        return AbilityText(description, "Ritual", "No Mana", uses, prose)
    return AbilityText(description, _action(power), cost, uses, prose)


def about_weapon(documents: Documents, owner: Combatant, weapon: Weapon) -> AbilityText:
    bonus = signed(attacks.attack_bonus(documents, owner, weapon).value)
    reach = f"range {weapon.range}" if not weapon.melee else "Reach" if weapon.reach else ""
    harm = damage.as_text(weapon.damage)
    harm += " damage" if weapon.damage and not weapon.damage[-1].type else ""
    shots = f"reloaded after {pluralised(weapon.shots, 'shot')}" if weapon.shots else ""
    kinds = (each.label.lower() for each in weapon.properties)
    figures = ", ".join(
        filter(None, (f"{bonus} to hit", reach, harm, *kinds, shots, _wear(weapon)))
    )
    does = describe(documents, weapon.rules, owner.id, reacts=False)
    untrained = _untrained(documents, owner, weapon)
    traits = (
        f"{e.name}: {describe(documents, e.rules, owner.id, reacts=e.reacts) or e.text}"
        for e in weapon_rules.traits_of(weapon)
    )
    return AbilityText(
        " ".join(filter(None, (f"{figures}.", untrained, does, *traits, weapon.text)))
    )


def _untrained(documents: Documents, owner: Combatant, weapon: Weapon) -> str:
    if not (isinstance(owner, Character) and weapon.proficiency):
        return ""
    improvised = attacks.usual_grip(documents, owner, weapon) is attacks.Grip.IMPROVISED
    if not improvised or WeaponProperty.IMPROVISED in weapon.properties:
        return ""
    return f"Improvised, with no point in {weapon.proficiency}."


def _taught(trait: Trait) -> str:
    if not trait.school:
        return str(trait.teaches)
    highest = trait.teaches.highest_level
    school = f"Casts {trait.school} spells, and knows one for each point of Scholarship"
    limit = f", up to level {highest}" if highest else ""
    return f"{school}{limit}. {trait.teaches}".strip()


def _wear(held: Weapon | Gear) -> str:
    return "" if held.durability is None else f"Durability {held.durability}"


def _action(power: Power) -> str:
    """What is only had says nothing of it, and using it takes no time."""
    if power.actions > 1:
        return f"{power.actions} Actions"
    if power.use is not ActionType.PASSIVE:
        return power.use.label
    return ActionType.FREE.label if read_rules.is_usable(power) else ""


def _figures(power: Power) -> str:
    clauses: dict[str, object] = {
        f"range {power.range}": 0 < power.range < IN_SIGHT,
        "range as far as sight": power.range == IN_SIGHT,
        str(power.area): power.area,
    }
    if isinstance(power, Spell):
        wider = f"area +{power.upcast_size} {_GROWS[power.growth]}"
        clauses |= {wider: power.upcast_size, "cast once for each Mana": is_multicast(power)}
    if isinstance(power, Gear):
        clauses |= {
            f"Armor {signed(power.armor)}": power.armor,
            f"needs Fortitude {power.fortitude}": power.fortitude,
            f"{signed(power.bonus)} to {power.aids}": power.aids,
            f"weight {power.weight:g}": power.weight,
            f"in a {str(power.container).lower()}": power.container,
            _wear(power): power.durability is not None,
            "does not wear out": power.lasting,
            f"{power.quality} {' or '.join(map(str, power.aspects))}": power.aspects,
            f"adds {damage.as_text(power.damage)} damage": power.damage,
            **{
                f"+{n} to {w} figure of the narrator’s choice": n
                for n, w in zip(power.raises, ("a", "another"), strict=False)
            },
        }
    said = ", ".join(clause for clause, holds in clauses.items() if holds)
    return f"{said[0].upper()}{said[1:]}." if said else ""
