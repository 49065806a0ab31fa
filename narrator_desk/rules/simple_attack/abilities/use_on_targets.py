"""Finding whom a power reaches, and letting it land."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import apply_power, formulas
from narrator_desk.rules.simple_attack.abilities.formulas import Scale
from narrator_desk.rules.simple_attack.abilities.maneuver_list import ATTACK
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver, Power, Spell
from narrator_desk.rules.simple_attack.documents import Combatant, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Discipline, Verb
from narrator_desk.rules.simple_attack.fight import action_economy, holds
from narrator_desk.rules.simple_attack.rolling import attacks, visibility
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
    return replace(use, attackers=count, gang=tuple(gang[:count]))


def perform(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> None:
    aim = use.power.aim
    if _is_denied(draft, use, targets):
        return
    if aim is Aim.EITHER:
        aim = draft.ask.pick("shape", "Shape", (Aim.AREA, Aim.ONE), Aim.AREA)
    if aim is Aim.WILLING:
        avoided = targets and draft.ask.whether("avoids", "The target avoids it")
        aim = Aim.ROLL if avoided else Aim.ONE
    if aim in (Aim.ROLL, Aim.STRIKE):
        need_target(draft, targets)
        if aim is Aim.STRIKE:
            _flag_second_hold(draft, use, targets[-1])
            art = isinstance(use.power, Maneuver) and use.power.discipline is Discipline.ART
            use = attacks.declare(draft, use, _choose_weapon(draft, use.actor, art))
        _roll(draft, use, targets)
        return
    reached = _reached(draft, use, aim, targets)
    names = ", ".join(draft.get(id, Combatant).name for id in reached)
    verb = "casts" if isinstance(use.power, Spell) else "uses"
    whom = "" if reached in ([], [use.actor]) else f" on {names}"
    draft.narrate(use.actor, f"{verb} {use.name}{whom}")
    apply_power.apply(draft, replace(use, area=aim is Aim.AREA), [Hit(id) for id in reached])
    if use.power.touch:
        for id in reached:
            visibility.flag_out_of_reach(draft, [use.actor], id)
    if use.power.harms or any(step.condition == c.SWAYED for step in use.power.steps):
        attacks.come_out(draft, use.actor)


def _is_denied(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> bool:
    """Deny Escape stops movement magic, unless the narrator says that it has been left behind."""
    if not (use.power.travel or any(step.does is Verb.TELEPORT for step in use.power.steps)):
        return False
    involved = [use.actor] if use.power.aim is Aim.SELF else [use.actor, *targets]
    if not any(draft.get(id, Combatant).status(c.ANCHORED) for id in involved):
        return False
    draft.flag(f"Deny Escape stops {use.name}.")
    denied = draft.ask.whether("denied", "Stopped by Deny Escape", True)
    if denied:
        draft.narrate(use.actor, f"gets nothing from {use.name}: escape is denied")
    return denied


def _flag_second_hold(draft: Draft, use: PowerUse, target: Id) -> None:
    user = draft.get(use.actor, Combatant)
    if user.status(c.GRAPPLING) and any(s.condition == c.GRAPPLED for s in use.power.steps):
        for other in holds.held_by(draft, user.id):
            if other.id != target:
                draft.flag(f"{user.name} is already grappling {other.name}.")


def _roll(draft: Draft, use: PowerUse, targets: Sequence[Id]) -> None:
    use = attacks.with_penalty(draft, use)
    apply_power.apply(draft, use, attacks.roll_attacks(draft, use, targets))


def _choose_weapon(draft: Draft, actor: Id, art: bool) -> Weapon:
    user = draft.get(actor, Combatant)
    held = figures.with_fists(user)
    if len(held) == 1:
        return held[0]
    named = numbered_names((each.name, each.id) for each in held)
    arts = [each for each in held if not (art and each.ranged)] or held
    likely = max(arts, key=lambda each: figures.likely_damage(user, each)) if art else held[0]
    id = draft.ask.choose("weapon", "With", named, likely.id)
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
