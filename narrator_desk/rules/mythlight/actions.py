"""What a creature is offered in the Action pane."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.belongings import Item
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.effects import GiveCondition
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import after_moves, modifiers
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.mythlight import counters, figures, grappling, outcomes
from narrator_desk.rules.mythlight.abilities import (
    ability_text,
    choices,
    costs,
    forms,
    powers,
    read_rules,
    rituals,
    spells,
    traps,
    weapon_rules,
)
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.conditions import FLYING, PRONE
from narrator_desk.rules.mythlight.constants import MORE, WORN
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Switch
from narrator_desk.rules.mythlight.fight import action_economy, fear_and_charm
from narrator_desk.rules.mythlight.followers import companions, mounts, taming, vehicles
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.items import (
    ammunition,
    brewing,
    charges,
    goods,
    potions,
    workshop,
)
from narrator_desk.rules.mythlight.map import fleeing, move_costs
from narrator_desk.rules.mythlight.rolling import attacks, checks, range_cover_light, weapon_choice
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
        *charges.actions(creature),
        *forms.actions(creature),
        *_packed(documents, creature, targets),
        *_making(documents, creature, targets),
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

    held = creature.weapons or (weapon_choice.UNARMED,)
    spare = [
        weapon for weapon in (weapon_choice.UNARMED, weapon_choice.THROWN) if weapon not in held
    ]
    far = range_cover_light.distance(documents, creature.id, targets[-1]) if targets else 0
    in_reach = sorted(enumerate(held), key=lambda each: weapon_choice.reach_of(each[1]) < far)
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
    """Several of one potion are one action, which uses the first."""
    held = (*creature.powers(), *weapon_rules.moves_of(creature.weapons))
    usable = [
        (n, e) for n, e in enumerate(held) if not isinstance(e, Spell) and read_rules.is_usable(e)
    ]
    piles: dict[object, list[tuple[int, Power]]] = {}
    for number, power in usable:
        used_up = isinstance(power, Gear) and power.uses and power.refresh is Period.NEVER
        piles.setdefault((power.name, power.rules) if used_up else number, []).append(
            (number, power)
        )
    for (number, power), *others in piles.values():
        use = partial(powers.use, actor=creature.id, power=power, targets=targets)
        action = _using(documents, creature, power, f"power {number}", use)
        left = (
            sum(costs.uses_left(documents, creature, e) or 0 for _, e in ((number, power), *others))
            if others
            else 0
        )
        yield replace(action, label=f"{power.name} ({left} left)") if others else action


def _using(documents: Documents, creature: Combatant, power: Power, key: str, use: Edit) -> Action:
    return Action(
        key,
        powers.label(documents, creature, power),
        use,
        "Trait" if isinstance(power, Trait) else "Gear",
        harms=powers.may_harm(documents, power),
        damages=read_rules.deals_damage(power),
        verb=ActionVerb.USE,
        title=power.name,
        single=read_rules.strikes_with_a_weapon(power),
        about=partial(ability_text.about, documents, creature, power),
    )


def _packed(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    """What can be used is used straight from the pack. Anything else is taken out first."""

    def use(pile: Item, draft: Draft) -> None:
        if isinstance(held := goods.take_out(draft, creature.id, pile), Gear):
            powers.use(draft, creature.id, held, targets)

    def take_out(pile: Item, draft: Draft) -> None:
        draft.narrate(creature, f"takes out {goods.take_out(draft, creature.id, pile).name}")

    for number, (pile, entry) in enumerate(goods.in_the_pack(documents, creature)):
        if isinstance(entry, Gear) and entry.sort not in WORN and read_rules.is_usable(entry):
            action = _using(documents, creature, entry, f"packed {number}", partial(use, pile))
            yield replace(action, label=f"{entry.name} ({pile.quantity} left)")
        else:
            yield Action(
                f"packed {number}", f"Take out {entry.name}", partial(take_out, pile), MORE
            )


def _making(documents: Documents, maker: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    id, named = maker.id, partial(Action, group=MORE, verb=ActionVerb.USE)
    if not isinstance(maker, Character):
        return
    if not action_economy.fight_of(documents, id):
        yield named("brew", "Brew a potion", partial(brewing.brew, actor=id))
        yield named("craft", "Craft an item", partial(workshop.craft, actor=id))
    elif workshop.makes_combat_crafts(documents, maker):
        make = partial(workshop.combat_craft, actor=id, targets=targets)
        yield named("combat craft", "Make a combat craft", make, harms=True)
    if len(potions.held(maker)) > 1:
        yield named("pour", "Pour potions together", partial(potions.pour, actor=id))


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
    if not places.token_of(draft, actor):
        after_moves.ask_who_is_approached(draft, actor)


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
    action_economy.spend_harmlessly(draft, actor)
    draft.narrate(actor, f"acts: {what}" if what else "acts")
