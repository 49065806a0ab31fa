"""What a creature is offered in the Action pane."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Did, who
from narrator_desk.refusal import Refusal
from narrator_desk.rules import statuses
from narrator_desk.rules.mythlight import (
    attacks,
    checks,
    circumstances,
    counters,
    damage,
    figures,
    seats,
    spells,
    strides,
)
from narrator_desk.rules.mythlight.conditions import PRONE, RESTRAINED
from narrator_desk.rules.mythlight.documents import Character, Combatant, Weapon
from narrator_desk.rules.system import Deed

_MORE = "More"


def offered(documents: Documents, actor: Id, targets: Sequence[Id]) -> list[Deed]:
    creature = figures.of(documents, actor)
    return [
        *_final_blow(documents, actor, targets),
        *_weapons(documents, creature, targets),
        *_spells(creature, targets),
        check([actor]),
        *_others(documents, creature),
    ]


def check(actors: Sequence[Id]) -> Deed:
    return Deed("check", "Check", partial(checks.free_check, actors=actors))


def _final_blow(documents: Documents, actor: Id, targets: Sequence[Id]) -> Iterator[Deed]:
    victim = documents.find(targets[-1], Character) if targets else None
    if victim and not victim.dead and figures.is_down(documents, victim):
        blow = partial(counters.final_blow, actor=actor, target=victim.id)
        yield Deed("final blow", "Final Blow", blow)


def _weapons(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    def attack(weapon: Weapon, draft: Draft) -> None:
        if not targets:
            raise Refusal("Click a target in the turn order or on the map.")
        attacks.with_weapon(draft, creature.id, weapon, targets[-1])

    held = creature.weapons or (attacks.UNARMED,)
    spare = [weapon for weapon in (attacks.UNARMED, attacks.THROWN) if weapon not in held]
    far = circumstances.distance(documents, creature.id, targets[-1]) if targets else 0
    in_reach = sorted(enumerate(held), key=lambda each: attacks.reach_of(each[1]) < far)
    for number, weapon in (*in_reach, *enumerate(spare, len(held))):
        hint = f"{damage.written(weapon.damage)}\n{weapon.text}".strip()
        group = "" if number < len(held) else _MORE
        yield Deed(f"weapon {number}", weapon.name, partial(attack, weapon), group, hint)


def _spells(creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    for number, spell in enumerate(creature.spells):
        cast = partial(spells.cast, actor=creature.id, spell=spell, targets=targets)
        yield Deed(f"spell {number}", spell.name, cast, "Spell", spell.text)
    another = partial(spells.cast_another, actor=creature.id, targets=targets)
    known = creature.spells or (isinstance(creature, Character) and creature.caster)
    yield Deed("spell", "Another spell", another, "Spell" if known else _MORE)


def _others(documents: Documents, creature: Combatant) -> Iterator[Deed]:
    id = creature.id
    if creature.status(PRONE):
        yield Deed("stand", "Stand up", partial(_stand_up, actor=id))
    if creature.status(RESTRAINED):
        yield Deed("escape", "Escape", partial(checks.escape, actor=id))
    if seats.fight_of(documents, id):
        yield Deed("move", "Move", partial(_move, actor=id), _MORE)
        yield Deed("hold", "Hold an Action", partial(seats.hold, id=id), _MORE)
        yield Deed("other", "Something else", partial(_something_else, actor=id), _MORE)
    if creature.dead:
        yield Deed("live", "Return to life", partial(counters.set_dead, id=id, dead=False), _MORE)
    else:
        yield Deed(counters.DIE, "Die", partial(counters.set_dead, id=id, dead=True), _MORE)


def _move(draft: Draft, actor: Id) -> None:
    left = strides.allowance(draft, actor).left
    seats.spend(draft, actor)
    creature = figures.of(draft, actor)
    tiles = draft.ask.review(figures.movement(draft, creature)).value
    if not tiles:
        draft.flag(f"{creature.name} has no Movement.")
    strides.keep(draft, actor, left + tiles)
    draft.tell(Did(who(creature), f"moves up to {tiles} tiles"))


def _stand_up(draft: Draft, actor: Id) -> None:
    own = strides.allowance(draft, actor)
    paid = own.left >= own.standing > 0
    if not paid:
        seats.spend(draft, actor)
    left = own.left + (0 if paid else own.movement) - own.standing
    statuses.lift(draft, actor, PRONE)
    strides.keep(draft, actor, left)
    draft.tell(Did(who(figures.of(draft, actor)), f"stands up, with {left} Movement left"))


def _something_else(draft: Draft, actor: Id) -> None:
    what = draft.ask.words("What").strip()
    seats.spend(draft, actor)
    draft.tell(Did(who(figures.of(draft, actor)), f"acts: {what}" if what else "acts"))
