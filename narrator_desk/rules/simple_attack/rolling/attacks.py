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
from narrator_desk.rules.simple_attack.abilities import seals, uses
from narrator_desk.rules.simple_attack.abilities.formulas import Scale
from narrator_desk.rules.simple_attack.abilities.power_types import Power, Spell
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Element, Perk, Stat
from narrator_desk.rules.simple_attack.events import Attacked, Verdict
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.house_rules import CHALLENGE_DAMAGE
from narrator_desk.rules.simple_attack.rolling import defenses, skills, visibility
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
    gang: tuple[Id, ...] = ()
    """Everyone who joins in, the actor first."""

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
    defended: bool = False
    resistance: int = 0


def declare(draft: Draft, use: PowerUse, weapon: Weapon) -> PowerUse:
    """Settle what a weapon attack spends. Uses go when declared, even on a miss."""
    attacker = draft.get(use.actor, Combatant)
    extra, blitz = uses.extra_attacks(attacker), uses.blitz(attacker)
    swords = [s for s in figures.statuses_of(attacker, c.ENERGY_SWORD) if s.key == weapon.id]
    once = any(not sword.timer for sword in swords)
    seals.flag(draft, attacker, weapon.id, *([] if weapon.unarmed else [seals.WEAPONS]))
    if extra.size and not once and _declares(draft, attacker, extra, f"+{tier(extra.size)}"):
        use = replace(use, attacks=1 + tier(extra.size))
    if blitz.size and _declares(draft, attacker, blitz, f"+{blitz.size}d6"):
        use = replace(use, blitz=blitz.size)
    base = figures.base_damage(attacker, weapon)
    higher = base.amount > 1 or use.blitz
    if higher and not skills.challenge(draft, attacker, CHALLENGE_DAMAGE):
        base, use = Term("base", "plain attack", 1), replace(use, blitz=0)
    for sword in swords:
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
    unseen_by = _only_surprised(draft, use.actor, aimed) if use.attacks > 1 else ()
    for number, id in enumerate(aimed if call == BY_DICE else odds):
        roll = replace(odds[id], best=hits[id].face) if id in hits else odds[id]
        if number and id in unseen_by:
            roll = replace(roll, advantageous=False)
        verdict, face, defended = _attack(draft, use, id, roll, call)
        if verdict is not Verdict.MISS:
            was = hits.get(id) or Hit(id, 0, blitzed=not number, called=not face, defended=defended)
            crits = was.crits + (verdict is Verdict.CRIT)
            hits[id] = replace(was, hits=was.hits + 1, crits=crits, face=max(was.face, face))
        if face == 1:
            break
    if use.power.aim is not Aim.WILLING:
        come_out(draft, *(use.gang or [use.actor]))
    return list(hits.values())


def come_out(draft: Draft, *attackers: Id) -> None:
    """An attack of any kind ends invisibility, and a pretence of death."""
    for id in attackers:
        c.CONDITIONS.wear_off(draft, id, Expiry.AFTER_ATTACK)


def _unseen(creature: Combatant, by: Combatant) -> bool:
    return bool(creature.status(c.INVISIBLE)) and not by.status(c.TRUE_SIGHT)


def _only_surprised(draft: Draft, actor: Id, targets: Sequence[Id]) -> list[Id]:
    """Those against whom the advantage goes with the invisibility, after the first attack."""
    attacker, aimed = draft.get(actor, Combatant), (draft.get(id, Combatant) for id in targets)
    return [
        t.id for t in aimed if _unseen(attacker, t) and not figures.has(draft, t, Stat.EXPOSURE)
    ]


def _declares(draft: Draft, attacker: Combatant, limit: uses.UseLimit, gives: str) -> bool:
    left = limit.left(attacker)
    if not draft.ask.offer(limit.key, f"{limit.name} {gives} ({left} left)", helps=left > 0):
        return False
    seals.flag(draft, attacker, limit.key)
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

    exposed = figures.has(draft, target, Stat.EXPOSURE) or _unseen(attacker, target)
    advantageous = whether("advantageous", "Advantageous", exposed)
    defended = bool(target.defenses) and defenses.applies(
        draft, attacker, target, _kind(use, attacker), of
    )
    if target.status(c.TUMBLING):
        defended |= whether("defense", "Defense: Tumble", not _unseen(attacker, target))
    seen = visibility.between(draft, use.actor, id)
    covered = whether("cover", "Cover", seen.covered)
    unseen = _unseen(target, attacker)
    why = "Invisible" if unseen else "Hard to see"
    unclear = (unseen or seen.hard_to_see) and whether("hard to see", why, True)
    terms = [Term("nature", "hard to hit", target.miss_chance)]
    terms += figures.modifiers(draft, target, Stat.MISS_CHANCE)
    terms += Term("cover", "cover", covered), Term("light", why.lower(), unclear)
    figure = sum_terms(f"Miss chance{whose}", terms, floor=0)
    miss_chance = draft.ask.review(f"miss chance{of}", figure).value
    _flag_problems(draft, attacker, target)
    if use.power.touch or (use.weapon and not use.weapon.ranged):
        visibility.flag_out_of_reach(draft, use.gang or (use.actor,), id)
    return AttackRoll(use.penalty, miss_chance + defended, advantageous, defended)


def _kind(use: PowerUse, attacker: Combatant) -> defenses.AttackKind:
    words = [attacker.name, use.bare_name, Element.label_of(use.element)]
    words += ["undead"] if attacker.undead else []
    if weapon := use.weapon:
        words += weapon.name, weapon.style, "ranged missile" if weapon.ranged else "melee"
        words.append("unarmed fist" if weapon.unarmed else "weapon")
    elif isinstance(use.power, Spell):
        words += use.power.school, "spell magic ritual"
    elif use.power.mental:
        words.append("social manipulation")
    key = f"{attacker.statblock or attacker.id} {weapon.name if weapon else use.bare_name}"
    return defenses.AttackKind(key, " ".join(words))


def _flag_problems(draft: Draft, attacker: Combatant, target: Combatant) -> None:
    for status in figures.statuses_of(attacker, c.GOADED, c.SHAKEN):
        source = draft.find(status.source, Combatant)
        if source and (source.id == target.id) == (status.condition == c.SHAKEN):
            draft.flag(f"{attacker.name} is {status.condition} by {source.name}.")


def _attack(
    draft: Draft, use: PowerUse, id: Id, odds: AttackRoll, call: str
) -> tuple[Verdict, int, bool]:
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
            return Verdict.HIT, face, False
        outcomes.break_ritual(draft, id)
    return verdict, face, odds.defended


def _negated(draft: Draft, target: Combatant, mental: bool) -> bool:
    training = figures.perk(target, Perk.MENTAL_COUNTER if mental else Perk.PARRY)
    limit = training and uses.limit_of(target, training)
    if not (training and limit and limit.left(target) and figures.can_act(draft, target)):
        return False
    if not draft.ask.offer(f"negate {target.id}", f"{target.name} uses {limit.name}", helps=True):
        return False
    uses.spend(draft, target.id, limit)
    if not skills.maneuver_works(draft, target, training):
        draft.narrate(target, f"gets nothing from {limit.name}")
        return False
    draft.narrate(target, f"negates the crit with {limit.name}")
    return True
