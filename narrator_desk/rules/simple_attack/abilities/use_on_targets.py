"""Finding whom a power reaches, and letting it land."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import apply_power, formulas
from narrator_desk.rules.simple_attack.abilities.formulas import Scale
from narrator_desk.rules.simple_attack.abilities.maneuver_list import ATTACK
from narrator_desk.rules.simple_attack.abilities.power_types import Power, Spell
from narrator_desk.rules.simple_attack.documents import Combatant, Weapon
from narrator_desk.rules.simple_attack.enums import Aim
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.rolling import attacks
from narrator_desk.rules.simple_attack.rolling.attacks import Hit, PowerUse


def attack(
    draft: Draft, actor: Id, targets: Sequence[Id], weapon: Weapon | None, power: Power = ATTACK
) -> None:
    """A weapon attack, or a move that anyone can try."""
    need_target(draft, targets)
    scale = Scale(figures.level(draft.get(actor, Combatant)))
    use = gang_up(draft, PowerUse(actor, weapon.name if weapon else power.name, power, scale))
    _roll(draft, attacks.declare(draft, use, weapon) if weapon else use, targets)


def gang_up(draft: Draft, use: PowerUse) -> PowerUse:
    """Spend the action of the user and, for an attack, of as many of its gang as join in."""
    is_attack = use.power.aim in (Aim.STRIKE, Aim.ROLL)
    gang = action_economy.gang(draft, use.actor) if is_attack else [use.actor]
    most = len(gang)
    count = draft.ask.amount("attackers", "Attackers", most, 1, most) if most > 1 else 1
    action_economy.act(draft, gang[:count])
    return replace(use, attackers=count)


def perform(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> None:
    aim = use.power.aim
    if aim is Aim.EITHER:
        aim = draft.ask.pick("shape", "Shape", (Aim.AREA, Aim.ONE), Aim.AREA)
    if aim is Aim.WILLING:
        avoided = targets and draft.ask.whether("avoids", "The target avoids it")
        aim = Aim.ROLL if avoided else Aim.ONE
    if aim in (Aim.ROLL, Aim.STRIKE):
        need_target(draft, targets)
        if aim is Aim.STRIKE:
            use = attacks.declare(draft, use, _choose_weapon(draft, use.actor))
        _roll(draft, use, targets)
        return
    reached = _reached(draft, use, aim, targets)
    names = ", ".join(draft.get(id, Combatant).name for id in reached)
    verb = "casts" if isinstance(use.power, Spell) else "uses"
    whom = "" if reached in ([], [use.actor]) else f" on {names}"
    draft.narrate(use.actor, f"{verb} {use.name}{whom}")
    apply_power.apply(draft, replace(use, area=aim is Aim.AREA), [Hit(id) for id in reached])


def _roll(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> None:
    use = attacks.with_penalty(draft, use)
    apply_power.apply(draft, use, attacks.roll_attacks(draft, use, targets))


def _choose_weapon(draft: Draft, actor: Id) -> Weapon:
    held = figures.weapons(draft.get(actor, Combatant))
    if len(held) == 1:
        return held[0]
    id = draft.ask.choose("weapon", "With", numbered_names((each.name, each.id) for each in held))
    return next(each for each in held if each.id == id)


def _reached(draft: Draft, use: PowerUse, aim: Aim, targets: Sequence[Id]) -> list[Id]:
    if aim in (Aim.SELF, Aim.PASSIVE):
        return [use.actor]
    candidates = action_economy.possible_targets(draft, use.actor, targets)
    if aim is Aim.ONE:
        if use.power.harms:
            need_target(draft, targets)
        last = targets[-1] if targets else use.actor
        return [draft.ask.choose("target", "Target", candidates, last)]
    likely = {*targets, *_whole_sides(draft, use.actor)}
    ticked = [
        id
        for name, id in candidates.items()
        if (id in targets or not figures.is_gone(draft, draft.get(id, Combatant)))
        and draft.ask.whether(id, name, id in likely)
    ]
    if not ticked and use.power.steps:
        raise Refusal(f"Tick everyone whom {use.name} reaches.")
    if use.power.targets:
        most = formulas.roll(draft.ask, "targets", "Targets", use.power.targets, use.scale)
        if len(ticked) > most:
            draft.flag(f"{use.name} reaches only {pluralised(most, 'target')}.")
    return ticked


def _whole_sides(draft: Draft, actor: Id) -> list[Id]:
    """One tick for all the foes, and one for all the allies."""
    fight = action_economy.fight_of(draft, actor)
    own = fight and fight.member(actor)
    if not fight or not own:
        return []
    foes, allies = draft.ask.whether("foes", "All foes"), draft.ask.whether("allies", "All allies")
    return [
        each.creature
        for each in fight.roster
        if (foes and each.side.opposes(own.side)) or (allies and each.side is own.side)
    ]
