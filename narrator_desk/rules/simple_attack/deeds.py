"""What a creature is offered in the Action pane."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Did, who
from narrator_desk.rules import statuses
from narrator_desk.rules.simple_attack import describe, figures, outcomes
from narrator_desk.rules.simple_attack.abilities import aiming, casting, maneuvers, uses
from narrator_desk.rules.simple_attack.abilities.powers import Aim
from narrator_desk.rules.simple_attack.conditions import GRAPPLED, GRAPPLING, PRONE
from narrator_desk.rules.simple_attack.documents import Character, Combatant
from narrator_desk.rules.simple_attack.fight import passing, table, turns
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.system import Deed

MAGIC, MANEUVER, _MORE = "Magic", "Maneuver", "More"


def offered(documents: Documents, actor: Id, targets: Sequence[Id]) -> list[Deed]:
    creature = figures.of(documents, actor)
    return [
        *_pressing(documents, creature, targets),
        *_weapons(creature, targets),
        *_magic(creature, targets),
        *_maneuvers(creature, targets),
        check([actor]),
        *_others(documents, creature, targets),
    ]


def check(actors: Sequence[Id]) -> Deed:
    return Deed("check", "Skill", partial(skills.check, actors=actors))


def _pressing(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    if (
        isinstance(creature, Character)
        and not creature.dead
        and figures.is_down(documents, creature)
    ):
        yield Deed(outcomes.WAKE, "Wake", partial(outcomes.wake, id=creature.id))
    if ritual := creature.ritual:
        yield Deed(
            outcomes.COMPLETE,
            f"Complete {describe.title(ritual.known)}",
            partial(casting.complete, actor=creature.id, targets=targets),
            MAGIC if ritual.left and table.fight_of(documents, creature.id) else "",
            describe.known(creature, ritual.known),
            harms=describe.power_of(ritual.known).harms,
        )


def _weapons(creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    held = figures.weapons(creature)
    spare = [] if any(weapon.unarmed for weapon in held) else [figures.UNARMED]
    for number, weapon in enumerate(held + spare):
        attack = partial(aiming.attack, actor=creature.id, targets=targets, weapon=weapon)
        group = "" if number < len(held) else _MORE
        hint = describe.weapon(creature, weapon)
        yield Deed(f"weapon {number}", weapon.name, attack, group, hint, harms=True)


def _magic(creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    for number, magic in enumerate(creature.magic):
        cast = partial(casting.cast, actor=creature.id, magic=magic, targets=targets)
        label, hint = describe.with_pips(creature, magic), describe.known(creature, magic)
        harms = describe.power_of(magic).harms
        yield Deed(f"magic {number}", label, cast, MAGIC, hint, harms=harms)
    if (pool := uses.improvising(creature)).size:
        improvise = partial(casting.improvise, actor=creature.id, targets=targets)
        yield Deed("improvise", f"Improvise {pool.pips(creature)}", improvise, MAGIC, harms=True)


def _maneuvers(creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    for number, training in enumerate(creature.maneuvers):
        if maneuvers.maneuver_of(training).aim is not Aim.PASSIVE:
            edit = partial(casting.maneuver, actor=creature.id, training=training, targets=targets)
            label, hint = describe.with_pips(creature, training), describe.known(creature, training)
            harms = describe.power_of(training).harms
            yield Deed(f"maneuver {number}", label, edit, MANEUVER, hint, harms=harms)


def _others(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    id, fight = creature.id, table.fight_of(documents, creature.id)
    if creature.status(PRONE):
        yield Deed("stand", "Stand up", partial(statuses.lift, id=id, key=PRONE))
    if creature.status(GRAPPLED):
        yield Deed("escape", "Escape", partial(_escape, actor=id))
    if creature.status(GRAPPLING):
        yield Deed("let go", "Let go", partial(outcomes.release, id=id))
    for move in (maneuvers.GRAB, maneuvers.TRIP):
        edit = partial(aiming.attack, actor=id, targets=targets, weapon=None, power=move)
        hint = "No damage. A crit gives −1."
        yield Deed(move.name.lower(), move.name, edit, _MORE, hint, harms=True)
    if fight and fight.place(id) is fight.place(fight.active):
        yield Deed("delay", "Delay", partial(turns.delay, actor=id), _MORE)
    yield Deed("other", "Something else", partial(_something_else, actor=id), _MORE)
    yield Deed(passing.LINGER, "Roll a lingering effect", partial(passing.linger, id=id), _MORE)
    dying = partial(outcomes.set_dead, id=id, dead=not creature.dead)
    yield Deed("die", "Return to life" if creature.dead else "Die", dying, _MORE)


def _escape(draft: Draft, actor: Id) -> None:
    table.act(draft, [actor])
    if skills.check(draft, [actor]):
        outcomes.release(draft, actor)


def _something_else(draft: Draft, actor: Id) -> None:
    table.act(draft, [actor])
    draft.tell(
        Did(who(figures.of(draft, actor)), draft.ask.words("what", "Does what").strip() or "acts")
    )
