"""What a creature is offered in the Action pane."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import GiveCondition
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.mythlight import counters, figures, grappling, outcomes
from narrator_desk.rules.mythlight.abilities import (
    ability_text,
    choices,
    forms,
    powers,
    read_rules,
    rituals,
    spells,
    traps,
)
from narrator_desk.rules.mythlight.catalogue_entries import Spell, Trait, Weapon
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.conditions import FLYING, PRONE
from narrator_desk.rules.mythlight.constants import MORE, WORN
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Switch
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.followers import companions, mounts, taming, vehicles
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.items import ammunition
from narrator_desk.rules.mythlight.map import fleeing, move_costs
from narrator_desk.rules.mythlight.rolling import attacks, checks, range_cover_light
from narrator_desk.rules.system import Action, ActionVerb


def offered(documents: Documents, actor: Id, targets: Sequence[Id]) -> list[Action]:
    creature = documents.get(actor, Combatant)
    return [
        *mounts.urgent_actions(documents, creature, targets),
        *_flight(documents, creature),
        *_final_blow(documents, actor, targets),
        *_weapons(documents, creature, targets),
        *_spells(documents, creature, targets),
        *_powers(documents, creature, targets),
        *forms.actions(creature),
        *traps.actions(documents, creature),
        *_choices(documents, creature, targets),
        *companions.actions(documents, creature, targets),
        *mounts.actions(documents, creature, targets),
        *vehicles.actions(documents, creature, targets),
        check([actor]),
        *_of_a_character(documents, creature, targets),
        *grappling.actions(documents, creature, targets),
        *taming.actions(documents, creature, targets),
        *_others(documents, creature),
    ]


def check(actors: Sequence[Id]) -> Action:
    return Action("check", "Check", partial(checks.free_check, actors=actors))


def _flight(documents: Documents, creature: Combatant) -> Iterator[Action]:
    if fright := fear_and_charm.must_flee(documents, creature):
        flee = partial(fleeing.flee, actor=creature.id, fright=fright.id)
        yield Action("flee", f"Flee from {fright.name}", flee)


def _final_blow(documents: Documents, actor: Id, targets: Sequence[Id]) -> Iterator[Action]:
    victim = documents.find(targets[-1], Combatant) if targets else None
    if victim and not figures.health(documents, victim) and not figures.is_out(documents, victim):
        blow = partial(counters.final_blow, actor=actor, target=victim.id)
        yield Action("final blow", "Final Blow", blow)


def _weapons(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    def attack(weapon: Weapon, draft: Draft) -> None:
        need_target(draft, targets)
        target = followers.declared_target(draft, targets[-1])
        attacks.with_weapon(draft, creature.id, weapon, target)

    held = creature.weapons or (attacks.UNARMED,)
    spare = [weapon for weapon in (attacks.UNARMED, attacks.THROWN) if weapon not in held]
    far = range_cover_light.distance(documents, creature.id, targets[-1]) if targets else 0
    in_reach = sorted(enumerate(held), key=lambda each: attacks.reach_of(each[1]) < far)
    for number, weapon in (*in_reach, *enumerate(spare, len(held))):
        own, edit = number < len(held), partial(attack, weapon)
        group = "" if own else MORE
        aimed = partial(Action, verb=ActionVerb.ATTACK, single=True, harms=True)
        about = partial(ability_text.about_weapon, documents, creature, weapon) if own else None
        key, label = f"weapon {number}", ammunition.label(creature, weapon)
        yield aimed(key, label, edit, group, damages=own, about=about, title=weapon.name)
    for weapon in ammunition.to_reload(creature):
        reload = partial(ammunition.reload, actor=creature.id, weapon=weapon)
        yield Action(
            f"reload {weapon.serial}", f"Reload {weapon.name}", reload, verb=ActionVerb.USE
        )


def _spells(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    for number, spell in enumerate(creature.spells):
        if not read_rules.is_usable(spell):
            continue
        cast = partial(spells.cast, actor=creature.id, spell=spell, targets=targets)
        label, harms = powers.label(documents, creature, spell), powers.may_harm(documents, spell)
        key, damages = f"spell {number}", read_rules.deals_damage(spell)
        casting = partial(Action, group="Spell", harms=harms, verb=ActionVerb.CAST)
        about = partial(ability_text.about, documents, creature, spell)
        yield casting(key, label, cast, damages=damages, title=spell.name, about=about)
        if rituals.is_offered(documents, creature, spell):
            ritual = rituals.Ritual(creature.id, spell, targets)
            rite, time = ritual.cast, ritual.time
            label, title = f"{label} as a ritual", f"{spell.name} as a ritual"
            about = partial(about, ritual=True)
            yield casting(f"ritual {number}", label, rite, takes=time, title=title, about=about)
    another = partial(spells.cast_another, actor=creature.id, targets=targets)
    known = creature.spells or (isinstance(creature, Character) and figures.has_mana(creature))
    yield Action("spell", "Another spell", another, "Spell" if known else MORE, harms=True)


def _powers(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    for number, power in enumerate(creature.powers()):
        if not isinstance(power, Spell) and read_rules.is_usable(power):
            use = partial(powers.use, actor=creature.id, power=power, targets=targets)
            key, label = f"power {number}", powers.label(documents, creature, power)
            group = "Trait" if isinstance(power, Trait) else "Gear"
            harms = powers.may_harm(documents, power)
            strikes = read_rules.strikes_with_a_weapon(power)
            damages = read_rules.deals_damage(power)
            using = partial(Action, verb=ActionVerb.USE, title=power.name, single=strikes)
            about = partial(ability_text.about, documents, creature, power)
            yield using(key, label, use, group, harms=harms, damages=damages, about=about)


def _choices(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    for trait in choices.waiting(documents, creature):
        choose = partial(choices.choose, id=creature.id, trait=trait, targets=targets)
        yield Action(f"choose {trait.name}", f"Choose for {trait.name}", choose)


def _of_a_character(
    documents: Documents, creature: Combatant, targets: Sequence[Id]
) -> Iterator[Action]:
    if not isinstance(creature, Character):
        return
    id = creature.id
    if listener := documents.find(targets[-1], Npc) if targets else None:
        talk = partial(checks.persuade, actor=id, listener=listener.id)
        group = MORE if action_economy.fight_of(documents, id) else ""
        yield Action("social", "Social check", talk, group)
    for number, gear in enumerate(creature.gear):
        if gear.sort in WORN:
            on = gear.serial in creature.worn_too
            change = partial(equipment.take_off if on else equipment.wear, id=id, gear=gear)
            label = f"{'Take off' if on else 'Put on'} {gear.name}"
            yield Action(f"wear {number}", label, change, MORE)


def _fly_or_land(draft: Draft, actor: Id) -> None:
    if draft.get(actor, Combatant).status(FLYING):
        statuses.remove(draft, actor, FLYING)
    else:
        outcomes.apply(draft, actor, GiveCondition("Flying", FLYING))


def _others(documents: Documents, creature: Combatant) -> Iterator[Action]:
    id = creature.id
    if creature.status(PRONE):
        yield Action("stand", "Stand up", partial(stand_up, actor=id))
    if modifiers.is_on(documents, creature, Switch.FLIGHT):
        label = "Land" if creature.status(FLYING) else "Fly"
        yield Action("fly", label, partial(_fly_or_land, actor=id), MORE, verb=ActionVerb.USE)
    if action_economy.fight_of(documents, id):
        yield Action("move", "Move", partial(_move, actor=id), MORE)
        yield Action("hold", "Hold an Action", partial(action_economy.hold, id=id), MORE)
        yield Action("other", "Something else", partial(_something_else, actor=id), MORE)
    if creature.dead:
        yield Action("live", "Return to life", partial(counters.set_dead, id=id, dead=False), MORE)
    else:
        yield Action(counters.DIE, "Die", partial(counters.set_dead, id=id, dead=True), MORE)


def _move(draft: Draft, actor: Id) -> None:
    own = move_costs.allowance(draft, actor)
    actor, left = own.payer, own.left
    creature = draft.get(actor, Combatant)
    tiles = draft.ask.review("movement", figures.movement(draft, creature)).value
    if not tiles:
        draft.flag(f"{creature.name} has no Movement.")
    move_costs.take_move(draft, actor)
    action_economy.update(
        draft, actor, movement=left + tiles + action_economy.free_tiles(draft, creature), fled=True
    )
    draft.narrate(creature, f"moves up to {tiles} tiles")


def stand_up(draft: Draft, actor: Id) -> None:
    own = move_costs.allowance(draft, actor)
    paid = own.left >= own.standing > 0 and not edition_of(draft).standing_takes_action
    if not paid:
        action_economy.spend(draft, actor)
    left = own.left + (0 if paid else own.movement) - own.standing
    statuses.remove(draft, actor, PRONE)
    action_economy.update(draft, actor, movement=left)
    draft.narrate(actor, f"stands up, with {left} Movement left" if left else "stands up")


def _something_else(draft: Draft, actor: Id) -> None:
    what = draft.ask.words("what", "What").strip()
    action_economy.spend(draft, actor)
    draft.narrate(actor, f"acts: {what}" if what else "acts")
