"""What a creature is offered in the Action pane."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.model.calendar import HOUR
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.rule_language import formulas
from narrator_desk.rules import statuses
from narrator_desk.rules.simple_attack import descriptions, figures, outcomes
from narrator_desk.rules.simple_attack.abilities import (
    cast_or_maneuver,
    catalogue,
    limits,
    sources,
    use_on_targets,
)
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver
from narrator_desk.rules.simple_attack.conditions import GRAPPLING, PRONE
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Known, Magic
from narrator_desk.rules.simple_attack.enums import Aim, Stat
from narrator_desk.rules.simple_attack.fight import action_economy, holds, turns, waiting_dice
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.system import Action, ActionVerb

MAGIC, MANEUVER, _MORE = "Magic", "Maneuver", "More"


def offered(documents: Documents, actor: Id, targets: Sequence[Id]) -> list[Action]:
    creature = documents.get(actor, Combatant)
    return [
        *_urgent(documents, creature, targets),
        *_weapons(documents, creature, targets),
        *_magic(documents, creature, targets),
        *_maneuvers(documents, creature, targets),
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
            f"Complete {catalogue.title(ritual.known)}",
            partial(cast_or_maneuver.complete, actor=creature.id, targets=targets),
            MAGIC if ritual.left and action_economy.fight_of(documents, creature.id) else "",
            about=partial(descriptions.about, documents, creature, ritual.known),
            harms=use_on_targets.harms(documents, catalogue.power_of(ritual.known)),
        )


def _weapons(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    usual = figures.worth_wielding(documents, creature)
    for number, weapon in enumerate(figures.with_fists(documents, creature)):
        attack = partial(use_on_targets.attack, actor=creature.id, targets=targets, weapon=weapon)
        own = number < len(usual)
        hint = descriptions.weapon(creature, weapon)
        group = "" if own else _MORE
        aimed = partial(Action, verb=ActionVerb.ATTACK, single=True, harms=True)
        yield aimed(f"weapon {number}", weapon.name, attack, group, hint, damages=own)


def _magic(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    for number, magic in enumerate(creature.magic):
        cast = partial(cast_or_maneuver.cast, actor=creature.id, magic=magic, targets=targets)
        yield _power_action(documents, creature, magic, f"magic {number}", cast, MAGIC)
    if (limit := limits.improvising(creature)).size:
        improvise = partial(cast_or_maneuver.improvise, actor=creature.id, targets=targets)
        yield Action("improvise", f"Improvise {limit.pips(creature)}", improvise, MAGIC, harms=True)


def _maneuvers(
    documents: Documents, creature: Combatant, targets: Sequence[Id]
) -> Iterator[Action]:
    for number, training in enumerate(creature.maneuvers):
        if catalogue.maneuver_of(training).aim is not Aim.PASSIVE:
            edit = partial(
                cast_or_maneuver.maneuver, actor=creature.id, training=training, targets=targets
            )
            yield _power_action(documents, creature, training, f"maneuver {number}", edit, MANEUVER)


def _power_action(
    documents: Documents, user: Combatant, known: Known, key: str, edit: Edit, group: str
) -> Action:
    power, magic = catalogue.power_of(known), known if isinstance(known, Magic) else None
    hours = power.hours if isinstance(power, Maneuver) and not formulas.has_dice(power.hours) else 0
    return Action(
        key,
        descriptions.with_pips(user, known),
        edit,
        group,
        about=partial(descriptions.about, documents, user, known),
        takes=(lambda _: sources.likely(hours, user, known) * HOUR) if hours else None,
        harms=use_on_targets.harms(documents, power),
        damages=use_on_targets.deals_damage(documents, power),
        verb=ActionVerb.CAST if magic else ActionVerb.USE,
        level=magic.circle if magic else None,
        single=power.aim is Aim.ONE,
    )


def _others(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    id, fight = creature.id, action_economy.fight_of(documents, creature.id)
    if creature.status(PRONE):
        yield Action("stand", "Stand up", partial(statuses.remove, id=id, key=PRONE))
    if figures.statuses_with(documents, creature, Stat.ESCAPABLE):
        yield Action("escape", "Escape", partial(escape, actor=id))
    if creature.status(GRAPPLING):
        yield Action("let go", "Let go", partial(holds.let_go, holder=id))
    for key, move in catalogue.MOVES.items():
        edit = partial(use_on_targets.untrained_move, actor=id, key=key, targets=targets)
        yield Action(key, move.name, edit, _MORE, move.text, harms=True, single=True)
    if fight and fight.slot(id) is fight.slot(fight.active):
        yield Action("delay", "Delay", partial(turns.delay, actor=id), _MORE)
    yield Action("other", "Something else", partial(_something_else, actor=id), _MORE)
    roll = partial(waiting_dice.roll, id=id, source=targets[-1] if targets else None)
    yield Action(waiting_dice.ROLL, "Roll a lingering effect", roll, _MORE)
    dying = partial(outcomes.set_dead, id=id, dead=not creature.dead)
    yield Action("die", "Return to life" if creature.dead else "Die", dying, _MORE)


def escape(draft: Draft, actor: Id) -> None:
    action_economy.act(draft, [actor])
    if skills.check(draft, [actor]):
        holds.break_free(draft, actor)


def _something_else(draft: Draft, actor: Id) -> None:
    action_economy.act(draft, [actor])
    draft.narrate(actor, draft.ask.words("what", "Does what").strip() or "acts")
