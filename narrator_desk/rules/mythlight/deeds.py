"""What a creature is offered in the Action pane."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Infliction
from narrator_desk.model.events import Did, who
from narrator_desk.rules import statuses
from narrator_desk.rules.mythlight import counters, figures, outcomes
from narrator_desk.rules.mythlight.abilities import powers, spells
from narrator_desk.rules.mythlight.building import equipment
from narrator_desk.rules.mythlight.building.species import species_of
from narrator_desk.rules.mythlight.conditions import FLYING, PRONE, RESTRAINED
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.entries import Spell, Trait, Weapon
from narrator_desk.rules.mythlight.fight import seats
from narrator_desk.rules.mythlight.followers import companions, mounts, vehicles
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.map import strides
from narrator_desk.rules.mythlight.rolling import attacks, checks, circumstances, damage
from narrator_desk.rules.mythlight.words import MORE, WORN
from narrator_desk.rules.system import Deed
from narrator_desk.rules.targets import need_target


def offered(documents: Documents, actor: Id, targets: Sequence[Id]) -> list[Deed]:
    creature = figures.of(documents, actor)
    return [
        *mounts.urgent(documents, creature, targets),
        *_final_blow(documents, actor, targets),
        *_weapons(documents, creature, targets),
        *_spells(documents, creature, targets),
        *_powers(documents, creature, targets),
        *companions.deeds(documents, creature, targets),
        *mounts.deeds(documents, creature, targets),
        *vehicles.deeds(documents, creature, targets),
        check([actor]),
        *_of_a_character(documents, creature, targets),
        *_others(documents, creature),
    ]


def check(actors: Sequence[Id]) -> Deed:
    return Deed("check", "Check", partial(checks.free_check, actors=actors))


def _final_blow(documents: Documents, actor: Id, targets: Sequence[Id]) -> Iterator[Deed]:
    victim = documents.find(targets[-1], Combatant) if targets else None
    if victim and figures.is_down(documents, victim) and not figures.is_out(documents, victim):
        blow = partial(counters.final_blow, actor=actor, target=victim.id)
        yield Deed("final blow", "Final Blow", blow)


def _weapons(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    def attack(weapon: Weapon, draft: Draft) -> None:
        need_target(draft, targets)
        attacks.with_weapon(
            draft, creature.id, weapon, followers.declared_target(draft, targets[-1])
        )

    held = creature.weapons or (attacks.UNARMED,)
    spare = [weapon for weapon in (attacks.UNARMED, attacks.THROWN) if weapon not in held]
    far = circumstances.distance(documents, creature.id, targets[-1]) if targets else 0
    in_reach = sorted(enumerate(held), key=lambda each: attacks.reach_of(each[1]) < far)
    for number, weapon in (*in_reach, *enumerate(spare, len(held))):
        hint = f"{damage.written(weapon.damage)}\n{weapon.text}".strip()
        group = "" if number < len(held) else MORE
        edit = partial(attack, weapon)
        yield Deed(f"weapon {number}", weapon.name, edit, group, hint, harms=True)


def _spells(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    for number, spell in enumerate(creature.spells):
        cast = partial(spells.cast, actor=creature.id, spell=spell, targets=targets)
        label, harms = powers.label(documents, creature, spell), powers.may_harm(documents, spell)
        yield Deed(f"spell {number}", label, cast, "Spell", spell.text, harms=harms)
        if spell.ritual and not powers.is_on(creature, spell):
            rite = partial(cast, ritual=True)
            time = partial(spells.ritual_time, actor=creature.id, spell=spell)
            label = f"{label} as a ritual"
            yield Deed(f"ritual {number}", label, rite, "Spell", spell.text, time, harms)
    another = partial(spells.cast_another, actor=creature.id, targets=targets)
    known = creature.spells or (isinstance(creature, Character) and figures.has_mana(creature))
    yield Deed("spell", "Another spell", another, "Spell" if known else MORE, harms=True)


def _powers(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Deed]:
    for number, power in enumerate(creature.powers()):
        if not isinstance(power, Spell) and powers.is_usable(power):
            use = partial(powers.use, actor=creature.id, power=power, targets=targets)
            label = powers.label(documents, creature, power)
            yield Deed(
                f"power {number}",
                label,
                use,
                "Trait" if isinstance(power, Trait) else "Gear",
                power.text,
                harms=powers.may_harm(documents, power),
            )


def _of_a_character(
    documents: Documents, creature: Combatant, targets: Sequence[Id]
) -> Iterator[Deed]:
    if not isinstance(creature, Character):
        return
    id = creature.id
    if listener := documents.find(targets[-1], Npc) if targets else None:
        talk = partial(checks.persuade, actor=id, listener=listener.id)
        yield Deed("social", "Social check", talk, MORE if seats.fight_of(documents, id) else "")
    for number, gear in enumerate(creature.gear):
        if gear.sort in WORN:
            on = gear.serial in creature.worn_too
            change = partial(equipment.take_off if on else equipment.wear, id=id, gear=gear)
            yield Deed(
                f"wear {number}", f"{'Take off' if on else 'Put on'} {gear.name}", change, MORE
            )
    if species_of(creature).flies:
        yield Deed(
            "fly",
            "Land" if creature.status(FLYING) else "Fly",
            partial(_fly_or_land, actor=id),
            MORE,
        )


def _fly_or_land(draft: Draft, actor: Id) -> None:
    if figures.of(draft, actor).status(FLYING):
        statuses.lift(draft, actor, FLYING)
    else:
        outcomes.apply(draft, actor, Infliction("Flying", FLYING))


def _others(documents: Documents, creature: Combatant) -> Iterator[Deed]:
    id = creature.id
    if creature.status(PRONE):
        yield Deed("stand", "Stand up", partial(stand_up, actor=id))
    if creature.status(RESTRAINED):
        yield Deed("escape", "Escape", partial(checks.escape, actor=id))
    if seats.fight_of(documents, id):
        yield Deed("move", "Move", partial(_move, actor=id), MORE)
        yield Deed("hold", "Hold an Action", partial(seats.hold, id=id), MORE)
        yield Deed("other", "Something else", partial(_something_else, actor=id), MORE)
    if creature.dead:
        yield Deed("live", "Return to life", partial(counters.set_dead, id=id, dead=False), MORE)
    else:
        yield Deed(counters.DIE, "Die", partial(counters.set_dead, id=id, dead=True), MORE)


def _move(draft: Draft, actor: Id) -> None:
    own = strides.allowance(draft, actor)
    actor, left = own.payer, own.left
    creature = figures.of(draft, actor)
    tiles = draft.ask.review("movement", figures.movement(draft, creature)).value
    if not tiles:
        draft.flag(f"{creature.name} has no Movement.")
    strides.take_move(draft, actor)
    strides.keep(draft, actor, left + tiles)
    draft.tell(Did(who(creature), f"moves up to {tiles} tiles"))


def stand_up(draft: Draft, actor: Id) -> None:
    own = strides.allowance(draft, actor)
    paid = own.left >= own.standing > 0
    if not paid:
        seats.spend(draft, actor)
    left = own.left + (0 if paid else own.movement) - own.standing
    statuses.lift(draft, actor, PRONE)
    strides.keep(draft, actor, left)
    draft.tell(Did(who(figures.of(draft, actor)), f"stands up, with {left} Movement left"))


def _something_else(draft: Draft, actor: Id) -> None:
    what = draft.ask.words("what", "What").strip()
    seats.spend(draft, actor)
    draft.tell(Did(who(figures.of(draft, actor)), f"acts: {what}" if what else "acts"))
