"""Powers and creatures in words, with their figures worked out."""

from narrator_desk.model.wording import pluralised
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import maneuver_list, spell_list, uses
from narrator_desk.rules.simple_attack.abilities.formulas import Scale, duration, fill, look_up
from narrator_desk.rules.simple_attack.abilities.power_types import WEAPON, Maneuver, Power, Step
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.constants import AREAS, MAX_LEVEL, RANGES, odd, tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Training, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Aptitude, Discipline, Element, Verb, When

_STEPS = {
    Verb.DAMAGE: "{amount} {element}damage",
    Verb.HALF_DAMAGE: "half damage",
    Verb.HEAL: "{amount} healing",
    Verb.LIFT: "ends {amount} {condition}",
    Verb.MOVE: "moved {amount} ft",
    Verb.HOBBLE: "−1 for as many rounds as the damage",
    Verb.SLAY: "destroyed",
    Verb.RAISE: "dead under {lasts}",
    Verb.TELEPORT: "{near} range, erring on 1 in 6, or {far} range, on 1 in 2",
    Verb.COUNTER: "stops magic up to circle {amount}",
    Verb.READ_DEFENSES: "identifies {amount} of its Defenses",
    Verb.READ_ABILITIES: "identifies all its abilities",
}
_CONDITIONS = {
    c.PENALTY: "−{amount}",
    c.FEAR: "−{amount} from fear",
    c.GRABBED: "−{amount}",
    c.TRIPPED: "−{amount}",
    c.GRAPPLED: "grappled at −{amount}",
    c.GRAPPLING: "the user is at −1",
    c.SWAYED: "{amount} passing damage",
    c.LINGERING: "{amount} {element}damage a round",
    c.SHROUDED: "{amount}d6 {element}damage a round",
    c.MENDING: "{amount} healing a round",
    c.SLOW_HEAL: "{amount}d6 healing a round",
    c.ENERGY_SWORD: "{amount} damage {element}weapon",
    c.RESISTANT: "{amount} less {element}damage",
    c.SHIELDED: "mental effects {amount} less",
}


def power_of(known: Known) -> Power:
    return (
        spell_list.spell_of(known) if isinstance(known, Magic) else maneuver_list.maneuver_of(known)
    )


def title(known: Known) -> str:
    return spell_list.title(known) if isinstance(known, Magic) else maneuver_list.title(known)


def with_pips(creature: Combatant, known: Known) -> str:
    limit = uses.limit_of(creature, known)
    return title(known) + (f" {limit.pips(creature)}" if limit else "")


def element_of(known: Known) -> str:
    return (known.element if isinstance(known, Magic) else "") or power_of(known).element


def rounds_of(known: Known) -> int:
    """How many turns it takes. A dose is ready to use."""
    if isinstance(known, Training):
        return maneuver_list.maneuver_of(known).rounds
    return known.circle if spell_list.spell_of(known).ritual and not known.dose else 1


def power_text(creature: Combatant, learned: Known) -> str:
    """What it is, then what it does for this creature."""
    power, scale = power_of(learned), figures.scale(creature, learned)
    parts = details(power, scale, element_of(learned))
    if rounds_of(learned) > 1:
        parts.append(f"takes {rounds_of(learned)} rounds")
    line = "; ".join(parts)
    return f"{fill(power.text, scale)} {line[:1].upper()}{line[1:]}{'.' if line else ''}".strip()


def details(power: Power, scale: Scale, element: str = "") -> list[str]:
    reach = [f"{look_up(RANGES, power.range, scale)} range"] if power.range else []
    reach += [f"{look_up(AREAS, power.area, scale)} area"] if power.area else []
    parts = [(" or " if power.aim is Aim.EITHER else ", ").join(reach)]
    if power.targets and power.aim is Aim.SEVERAL:
        most = fill(power.targets, scale)
        parts.append(f"up to {most} targets".replace(" 1 targets", " 1 target"))
    parts += ["can miss"] if power.aim is Aim.ROLL else []
    parts += [_step(step, scale, element) for step in power.steps]
    if isinstance(power, Maneuver):
        parts += [f"costs {power.hp} hp"] if power.hp else []
        waiver = f", or {power.waiver.lower()}" if power.waiver else ""
        parts += [f"{fill(power.uses, scale)} per {power.per}{waiver}"] if power.uses else []
    return [part for part in parts if part]


def weapon(creature: Combatant, held: Weapon) -> str:
    element = f"{Element.label_of(held.element)} " if held.element else ""
    parts = [f"{figures.base_damage(creature, held).amount} {element}damage"]
    parts += [f"+{held.dice}d6"] if held.dice else []
    parts += [f"−{held.penalty} for 1 round"] if held.penalty else []
    return ", ".join(parts + (["ranged"] if held.ranged else []))


def statblock(creature: Combatant) -> list[tuple[str, str]]:
    """Everything that a creature can do, under headings."""
    notable = (s for s in creature.skills if s.aptitude in (Aptitude.TALENT, Aptitude.FLAW))
    nature = [f"+{creature.miss_chance} miss chance"] if creature.miss_chance else []
    nature += [f"healed by {Element.label_of(element)}" for element in creature.healed_by]
    lines = {
        "Attacks": [f"{w.name} ({weapon(creature, w)})" for w in figures.weapons(creature)],
        "Abilities": [] if figures.is_minion(creature) else classes.abilities(creature.levels),
        "Nature": nature + (["harmed by Heal magic"] if creature.undead else []),
        "Defenses": [d.name + (" (Strong)" if d.strong else "") for d in creature.defenses],
        "Magic": [title(each) for each in creature.magic],
        "Maneuvers": [title(each) for each in creature.maneuvers],
        "Skills": [f"{skill.name} ({skill.aptitude})" for skill in notable],
    }
    return [(heading, ", ".join(items)) for heading, items in lines.items() if items]


def rank(creature: Combatant) -> str:
    level = figures.level(creature)
    over = f" The rules stop at level {MAX_LEVEL}." if level > MAX_LEVEL else ""
    return f"[lvl] {level} · [odd] {odd(level)} · [tier] {tier(level)}{over}"


def defenses_due(creature: Combatant) -> str:
    weak = sum(not each.strong for each in creature.defenses)
    due = pluralised(figures.weak_defenses_due(creature), "Weak Defense")
    return "" if figures.is_minion(creature) else f"{weak} of {due} learned."


def favored_due(creature: Combatant) -> str:
    due = level_and_learn.lacks_favored_weapon(creature)
    return "Tick Favored on the weapon that deals a Soldier’s damage." if due else ""


def magic_kept(creature: Combatant) -> str:
    kept = f"Each costs 1 hp, and {level_and_learn.magic_kept(creature)} outlast a long gap."
    return kept if creature.magic else ""


def maneuvers_due(creature: Combatant) -> str:
    owed = {each: level_and_learn.maneuvers_owed(creature, each) for each in Discipline}
    return " ".join(
        f"{pluralised(abs(n), each.label)} {'to choose' if n > 0 else 'more than its class gives'}."
        for each, n in owed.items()
        if n and creature.levels
    )


def _step(step: Step, scale: Scale, element: str) -> str:
    amount = "its usual" if step.amount == WEAPON else fill(step.amount, scale)
    if amount == "0":
        amount = "1" if step.does is Verb.INFLICT else "the crit dice as"
    lasts, rule = duration(step.lasts, scale), c.CONDITIONS.built_in.get(step.condition)
    pattern = _STEPS.get(step.does) or _CONDITIONS.get(step.condition, "{condition}")
    text = pattern.format(
        amount=amount,
        element=f"{Element.label_of(element)} " if element else "",
        condition=rule.name.lower() if rule else "its effect",
        lasts=lasts,
        near=look_up(RANGES, "[circle-1]", scale),
        far=look_up(RANGES, "[circle+1]", scale),
    )
    if step.does is Verb.TELL:
        text = step.says.replace("{}", amount)
    if lasts and step.does is Verb.INFLICT:
        text += f" for {lasts}"
    if step.needs:
        text += f" if at −{fill(step.needs, scale)}"
    return " ".join((f"on a crit {text}" if step.when is When.CRIT else text).split())
