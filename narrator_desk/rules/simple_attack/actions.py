"""What a creature is offered in the Action pane."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.model.calendar import HOUR
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.rules import statuses
from narrator_desk.rules.simple_attack import descriptions, figures, outcomes
from narrator_desk.rules.simple_attack.abilities import (
    cast_or_maneuver,
    formulas,
    maneuver_list,
    use_on_targets,
    uses,
)
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver
from narrator_desk.rules.simple_attack.conditions import (
    ESCAPABLE,
    GRAPPLING,
    LINGERING,
    PRONE,
    SHROUDED,
)
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Known, Magic
from narrator_desk.rules.simple_attack.enums import Aim, Verb
from narrator_desk.rules.simple_attack.fight import action_economy, holds, ongoing_effects, turns
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.system import Action, ActionVerb

MAGIC, MANEUVER, _MORE = "Magic", "Maneuver", "More"


def offered(documents: Documents, actor: Id, targets: Sequence[Id]) -> list[Action]:
    creature = documents.get(actor, Combatant)
    return [
        *_urgent(documents, creature, targets),
        *_weapons(creature, targets),
        *_magic(creature, targets),
        *_maneuvers(creature, targets),
        check([actor]),
        *_others(documents, creature, targets),
    ]


def check(actors: Sequence[Id]) -> Action:
    return Action("check", "Skill", partial(skills.check, actors=actors))


def _urgent(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    living_character = isinstance(creature, Character) and not creature.dead
    if living_character and figures.is_down(documents, creature):
        yield Action(outcomes.WAKE, "Wake", partial(outcomes.wake, id=creature.id))
    if ritual := creature.ritual:
        yield Action(
            outcomes.COMPLETE,
            f"Complete {descriptions.title(ritual.known)}",
            partial(cast_or_maneuver.complete, actor=creature.id, targets=targets),
            MAGIC if ritual.left and action_economy.fight_of(documents, creature.id) else "",
            descriptions.power_text(creature, ritual.known),
            harms=descriptions.power_of(ritual.known).harms,
        )


def _weapons(creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    held = figures.weapons(creature)
    best = max(figures.likely_damage(creature, weapon) for weapon in held)
    for number, weapon in enumerate(figures.with_fists(creature)):
        attack = partial(use_on_targets.attack, actor=creature.id, targets=targets, weapon=weapon)
        own = number < len(held) or figures.likely_damage(creature, weapon) > best
        hint = descriptions.weapon(creature, weapon)
        group = "" if own else _MORE
        aimed = partial(Action, verb=ActionVerb.ATTACK, single=True, harms=True)
        yield aimed(f"weapon {number}", weapon.name, attack, group, hint, damages=own)


def _magic(creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    for number, magic in enumerate(creature.magic):
        cast = partial(cast_or_maneuver.cast, actor=creature.id, magic=magic, targets=targets)
        yield _power_action(creature, magic, f"magic {number}", cast, MAGIC)
    if (limit := uses.improvising(creature)).size:
        improvise = partial(cast_or_maneuver.improvise, actor=creature.id, targets=targets)
        yield Action("improvise", f"Improvise {limit.pips(creature)}", improvise, MAGIC, harms=True)


def _maneuvers(creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    for number, training in enumerate(creature.maneuvers):
        if maneuver_list.maneuver_of(training).aim is not Aim.PASSIVE:
            edit = partial(
                cast_or_maneuver.maneuver, actor=creature.id, training=training, targets=targets
            )
            yield _power_action(creature, training, f"maneuver {number}", edit, MANEUVER)


def _power_action(user: Combatant, known: Known, key: str, edit: Edit, group: str) -> Action:
    label, hint = descriptions.with_pips(user, known), descriptions.power_text(user, known)
    power = descriptions.power_of(known)
    damages = any(
        s.does is Verb.DAMAGE or s.condition in (LINGERING, SHROUDED) for s in power.steps
    )
    hours = (
        formulas.fill(power.hours, figures.scale(user, known))
        if isinstance(power, Maneuver)
        else ""
    )
    takes = (lambda draft: int(hours) * HOUR) if hours.isdecimal() else None
    magic = known if isinstance(known, Magic) else None
    ordered = partial(
        Action,
        verb=ActionVerb.CAST if magic else ActionVerb.USE,
        level=magic.circle if magic else None,
        single=power.aim in (Aim.ONE, Aim.WILLING, Aim.ROLL, Aim.STRIKE),
    )
    return ordered(key, label, edit, group, hint, takes, harms=power.harms, damages=damages)


def _others(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    id, fight = creature.id, action_economy.fight_of(documents, creature.id)
    if creature.status(PRONE):
        yield Action("stand", "Stand up", partial(statuses.remove, id=id, key=PRONE))
    if figures.statuses_of(creature, *ESCAPABLE):
        yield Action("escape", "Escape", partial(_escape, actor=id))
    if creature.status(GRAPPLING):
        yield Action("let go", "Let go", partial(holds.let_go, holder=id))
    for move in (maneuver_list.GRAB, maneuver_list.TRIP):
        edit = partial(use_on_targets.attack, actor=id, targets=targets, weapon=None, power=move)
        hint = "No damage. A crit gives −1."
        yield Action(move.name.lower(), move.name, edit, _MORE, hint, harms=True, single=True)
    if fight and fight.slot(id) is fight.slot(fight.active):
        yield Action("delay", "Delay", partial(turns.delay, actor=id), _MORE)
    yield Action("other", "Something else", partial(_something_else, actor=id), _MORE)
    roll = partial(ongoing_effects.roll_recurring, id=id)
    yield Action(ongoing_effects.ROLL_RECURRING, "Roll a lingering effect", roll, _MORE)
    dying = partial(outcomes.set_dead, id=id, dead=not creature.dead)
    yield Action("die", "Return to life" if creature.dead else "Die", dying, _MORE)


def _escape(draft: Draft, actor: Id) -> None:
    action_economy.act(draft, [actor])
    if skills.check(draft, [actor]):
        holds.break_free(draft, actor)


def _something_else(draft: Draft, actor: Id) -> None:
    action_economy.act(draft, [actor])
    draft.narrate(actor, draft.ask.words("what", "Does what").strip() or "acts")
