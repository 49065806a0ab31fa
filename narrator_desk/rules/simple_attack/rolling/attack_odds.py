"""What an attack roll needs against one target: advantage, Defenses, cover and sight."""

from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities.power_types import Spell
from narrator_desk.rules.simple_attack.abilities.power_use import bare_name
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Element, Fact, Stat
from narrator_desk.rules.simple_attack.rolling import defenses, visibility
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from narrator_desk.rules.simple_attack.rolling.strike import Strike


class ByRules(NamedTuple):
    """What the rules of both sides make of an attack, before the narrator has a say."""

    advantageous: bool
    defenses: list[Term]
    miss_chance: list[Term]


def by_rules(strike: Strike, id: Id) -> ByRules:
    draft, happening = strike.scope.draft, strike.at(id)
    target = draft.get(id, Combatant)
    exposed = modifiers.is_on(draft, target, Stat.EXPOSURE, happening)
    return ByRules(
        exposed or modifiers.is_on(draft, strike.attacker, Stat.ADVANTAGE, happening),
        modifiers.terms(draft, target, Stat.DEFENSE, happening),
        modifiers.terms(draft, target, Stat.MISS_CHANCE, happening),
    )


def ask(strike: Strike, id: Id, ruled: ByRules, several: bool) -> AttackRoll:
    draft, attacker = strike.scope.draft, strike.attacker
    target = draft.get(id, Combatant)
    of, whose = (f" {id}", f" ({target.name})") if several else ("", "")

    def whether(key: str, label: str, proposal: bool) -> bool:
        return draft.ask.whether(key + of, label + whose, proposal)

    advantageous = whether("advantageous", "Advantageous", ruled.advantageous)
    defended = bool(target.defenses) and defenses.applies(
        draft, attacker, target, _kind(strike), of
    )
    for term in ruled.defenses:
        defended |= term.amount > 0 and whether("defense", f"Defense: {term.label}", True)
    seen = visibility.between(draft, attacker.id, id)
    covered = whether("cover", "Cover", seen.covered)
    unclear = seen.hard_to_see and whether("hard to see", "Hard to see", True)
    terms = [Term("nature", "hard to hit", target.miss_chance), *ruled.miss_chance]
    terms += Term("cover", "cover", covered), Term("light", "hard to see", unclear)
    figure = sum_terms(f"Miss chance{whose}", terms, floor=0)
    miss_chance = draft.ask.review(f"miss chance{of}", figure).value
    _flag_problems(strike, target)
    return AttackRoll(strike.penalty, miss_chance + defended, advantageous, defended)


def updated(odds: AttackRoll, was: ByRules, now: ByRules) -> AttackRoll:
    """With what rules have changed since the narrator was asked."""
    if now.advantageous != was.advantageous:
        odds = replace(odds, advantageous=now.advantageous)
    harder = sum_terms("", now.miss_chance).value - sum_terms("", was.miss_chance).value
    guards = len(now.defenses) > len(was.defenses) and not odds.defended
    miss_chance = max(odds.miss_chance + harder + guards, 0)
    return replace(odds, miss_chance=miss_chance, defended=odds.defended or guards)


def better(one: AttackRoll, other: AttackRoll) -> AttackRoll:
    """For the attacker, in each respect."""
    easier = min(one, other, key=lambda odds: odds.miss_chance)
    return replace(easier, advantageous=one.advantageous or other.advantageous)


def _kind(strike: Strike) -> defenses.AttackKind:
    attacker, power, name = strike.attacker, strike.use.power, bare_name(strike.scope)
    words = [attacker.name, name, Element.label_of(strike.element)]
    words += ["undead"] if attacker.undead else []
    if weapon := strike.weapon:
        words += weapon.name, weapon.style, "ranged missile" if weapon.ranged else "melee"
        words.append("unarmed fist" if weapon.unarmed else "weapon")
    elif isinstance(power, Spell):
        words += power.school, "spell magic ritual"
    elif Fact.MENTAL in strike.facts:
        words.append("social manipulation")
    key = f"{attacker.statblock or attacker.id} {weapon.name if weapon else name}"
    return defenses.AttackKind(key, " ".join(words))


def _flag_problems(strike: Strike, target: Combatant) -> None:
    draft, attacker, power = strike.scope.draft, strike.attacker, strike.use.power
    for term in modifiers.terms(draft, attacker, Stat.FORBIDDEN, strike.at(target.id)):
        status = attacker.status(term.key)
        if status and (giver := draft.find(status.source, Combatant)):
            draft.flag(f"{attacker.name} is {term.label.lower()} by {giver.name}.")
        else:
            draft.flag(f"{term.label} keeps {attacker.name} from attacking {target.name}.")
    if power and power.helpless and figures.can_act(draft, target):
        draft.flag(f"{target.name} is not unconscious.")
    if Fact.MELEE in strike.facts:
        visibility.flag_out_of_reach(draft, strike.attackers, target.id)
