"""Attack rolls: who is hit, how often, and what each hit could add."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Expiry
from narrator_desk.model.events import ref
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.rules import statuses
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities import uses
from narrator_desk.rules.simple_attack.abilities.formulas import Scale
from narrator_desk.rules.simple_attack.abilities.power_types import Power
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Perk, Stat
from narrator_desk.rules.simple_attack.events import Attacked, Verdict
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.house_rules import CHALLENGE_DAMAGE
from narrator_desk.rules.simple_attack.rolling import skills, visibility
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll

BY_DICE = ""
_CALLS = {"By dice": BY_DICE, **{each.label: each for each in Verdict}}


class PowerUse(Struct, frozen=True):
    """One use of a power, with all that its figures depend on."""

    actor: Id
    name: str
    power: Power
    scale: Scale
    element: str = ""
    weapon: Weapon | None = None
    base: str = ""
    """Where the weapon's damage comes from."""
    attackers: int = 1
    attacks: int = 1
    blitz: int = 0
    penalty: int = 0
    area: bool = False
    potency: int = 1

    @property
    def bare_name(self) -> str:
        """Without its circle."""
        return self.name.rstrip("0123456789 ")


class Hit(Struct, frozen=True):
    """How a use reached one target."""

    target: Id
    hits: int = 1
    crits: int = 0
    face: int = 0
    """The best attack roll."""
    blitzed: bool = False
    called: bool = False
    """The narrator gave the result, and will give the final amount."""


def declare(draft: Draft, use: PowerUse, weapon: Weapon) -> PowerUse:
    """Settle what a weapon attack spends. Uses go when declared, even on a miss."""
    attacker = draft.get(use.actor, Combatant)
    extra, blitz = uses.extra_attacks(attacker), uses.blitz(attacker)
    if extra.size and _declares(draft, attacker, extra, f"+{tier(extra.size)}"):
        use = replace(use, attacks=1 + tier(extra.size))
    if blitz.size and _declares(draft, attacker, blitz, f"+{blitz.size}d6"):
        use = replace(use, blitz=blitz.size)
    base = figures.base_damage(attacker, weapon)
    higher = base.amount > 1 or use.blitz
    if higher and not skills.challenge(draft, attacker, CHALLENGE_DAMAGE):
        base, use = Term("base", "plain attack", 1), replace(use, blitz=0)
    for sword in figures.statuses_of(attacker, c.ENERGY_SWORD):
        if sword.name == weapon.name:
            outcomes.use_up(draft, attacker.id, sword)
    scale = replace(use.scale, weapon=base.amount)
    return replace(use, weapon=weapon, element=weapon.element, base=base.label, scale=scale)


def with_penalty(draft: Draft, use: PowerUse) -> PowerUse:
    penalty = draft.ask.review("penalty", figures.penalty(draft, draft.get(use.actor, Combatant)))
    return replace(use, penalty=penalty.value)


def roll_attacks(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> list[Hit]:
    """Make each attack of a use, and gather the hits by target."""
    aimed = _spread(draft, use, targets)
    odds = {id: _odds(draft, use, id, len(set(aimed)) > 1) for id in dict.fromkeys(aimed)}
    call = draft.ask.pick("result", "Result", _CALLS, BY_DICE)
    hits: dict[Id, Hit] = {}
    for number, id in enumerate(aimed if call == BY_DICE else odds):
        roll = replace(odds[id], best=hits[id].face) if id in hits else odds[id]
        verdict, face = _attack(draft, use, id, roll, call)
        if verdict is not Verdict.MISS:
            was = hits.get(id) or Hit(id, 0, blitzed=not number, called=not face)
            crits = was.crits + (verdict is Verdict.CRIT)
            hits[id] = replace(was, hits=was.hits + 1, crits=crits, face=max(was.face, face))
        if face == 1:
            break
    c.CONDITIONS.wear_off(draft, use.actor, Expiry.AFTER_ATTACK)
    return list(hits.values())


def _declares(draft: Draft, attacker: Combatant, limit: uses.UseLimit, gives: str) -> bool:
    left = limit.left(attacker)
    if not draft.ask.offer(limit.key, f"{limit.name} {gives} ({left} left)", helps=left > 0):
        return False
    uses.spend(draft, attacker.id, limit)
    return True


def _spread(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> list[Id]:
    """The target of each attack. Those after the first may go elsewhere."""
    if use.attacks == 1 or use.power.targets:
        return [targets[-1]] * use.attacks
    candidates = action_economy.possible_targets(draft, use.actor, targets)
    first, *rest = islice(cycle(targets), use.attacks)
    others = (
        draft.ask.choose(f"target {n}", f"Attack {n} at", candidates, id)
        for n, id in enumerate(rest, 2)
    )
    return [first, *others]


def _odds(draft: Draft, use: PowerUse, id: Id, several: bool) -> AttackRoll:
    attacker, target = draft.get(use.actor, Combatant), draft.get(id, Combatant)
    of, whose = (f" {id}", f" ({target.name})") if several else ("", "")

    def whether(key: str, label: str, proposal: bool) -> bool:
        return draft.ask.whether(key + of, label + whose, proposal)

    exposed = figures.has(draft, target, Stat.EXPOSURE) or bool(attacker.status(c.INVISIBLE))
    advantageous = whether("advantageous", "Advantageous", exposed)
    defenses = _defenses(use, attacker, target).items()
    ticked = [whether("defense", f"Defense: {name}", likely) for name, likely in defenses]
    seen = visibility.between(draft, use.actor, id)
    covered = whether("cover", "Cover", seen.covered)
    unclear = seen.hard_to_see and whether("hard to see", "Hard to see", True)
    terms = [Term("nature", "hard to hit", target.miss_chance)]
    terms += figures.modifiers(draft, target, Stat.MISS_CHANCE)
    terms += Term("cover", "cover", covered), Term("light", "hard to see", unclear)
    figure = sum_terms(f"Miss chance{whose}", terms, floor=0)
    miss_chance = draft.ask.review(f"miss chance{of}", figure).value
    _flag_problems(draft, attacker, target)
    return AttackRoll(use.penalty, miss_chance + any(ticked), advantageous, any(ticked))


def _defenses(use: PowerUse, attacker: Combatant, target: Combatant) -> dict[str, bool]:
    """The target's Defenses, and whether each seems to apply. A shared Strong one never does."""
    if not (target.defenses or target.statuses):
        return {}
    shared = {each.name.casefold() for each in attacker.defenses if each.strong}
    style = use.weapon.style if use.weapon else ""
    known_as = {name.casefold() for name in (style, use.bare_name)}
    found = {
        each.name: each.name.casefold() in known_as
        for each in target.defenses
        if not (each.strong and each.name.casefold() in shared)
    }
    return found | {"Tumble": True} if target.status(c.TUMBLING) else found


def _flag_problems(draft: Draft, attacker: Combatant, target: Combatant) -> None:
    for status in figures.statuses_of(attacker, c.GOADED, c.SHAKEN):
        source = draft.find(status.source, Combatant)
        if source and (source.id == target.id) == (status.condition == c.SHAKEN):
            draft.flag(f"{attacker.name} is {status.condition} by {source.name}.")


def _attack(
    draft: Draft, use: PowerUse, id: Id, odds: AttackRoll, call: str
) -> tuple[Verdict, int]:
    attacker, target, face = draft.get(use.actor, Combatant), draft.get(id, Combatant), 0
    blessed = odds.defended and attacker.status(c.TRUE_STRIKE)
    if blessed and draft.ask.offer("true strike", "True Strike", helps=True):
        statuses.remove(draft, attacker.id, c.TRUE_STRIKE, 1)
        odds = replace(odds, miss_chance=odds.miss_chance - 1, defended=False)
    if call == BY_DICE:
        (face,) = draft.ask.dice("attack", "Attack roll", 1, roll_target=odds).values
    verdict = odds.judge(face) if face else Verdict(call)
    who, whom = ref(attacker), ref(target)
    draft.tell(Attacked(who, whom, use.name, verdict, face, use.penalty, use.attackers))
    if verdict is Verdict.CRIT and use.power.aim is not Aim.WILLING:
        if _negated(draft, target, use.power.mental):
            return Verdict.HIT, face
        outcomes.break_ritual(draft, id)
    return verdict, face


def _negated(draft: Draft, target: Combatant, mental: bool) -> bool:
    training = figures.perk(target, Perk.MENTAL_COUNTER if mental else Perk.PARRY)
    limit = training and uses.limit_of(target, training)
    if not (limit and limit.left(target) and figures.can_act(draft, target)):
        return False
    if not draft.ask.offer(f"negate {target.id}", f"{target.name} uses {limit.name}", helps=True):
        return False
    uses.spend(draft, target.id, limit)
    draft.narrate(target, f"negates the crit with {limit.name}")
    return True
