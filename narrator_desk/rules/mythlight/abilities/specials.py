"""What only Mythlight's rules can do, as the `special` step names it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.effects import damage_label
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Ending
from narrator_desk.model.rule_language.rules import Motion, Redirect, Resistance, Shift, Special
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import uses
from narrator_desk.rules.engine import shifts, steps
from narrator_desk.rules.engine.company import distance
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import grappling, outcomes
from narrator_desk.rules.mythlight.abilities import (
    costs,
    counter_steps,
    damage_specials,
    forms,
    map_specials,
    powers,
    spell_specials,
    status_specials,
    traps,
)
from narrator_desk.rules.mythlight.characters import points_and_levels
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.fight.action_economy import Cost
from narrator_desk.rules.mythlight.fight.turns import Turns
from narrator_desk.rules.mythlight.items import ammunition, craft_specials, made_by_rules
from narrator_desk.rules.mythlight.items import specials as item_specials
from narrator_desk.rules.mythlight.rolling import weapon_choice


def play(scope: Scope, step: Special) -> None:
    if step.what:
        scope = replace(scope, source=replace(scope.source, chosen=step.what))
    for id, amount in steps.amounts(scope, step.amount):
        _EFFECTS[step.effect][1](scope, id, amount)


def _extra_action(scope: Scope, id: Id, amount: int) -> None:
    if fight := action_economy.fight_of(scope.draft, id):
        action_economy.update(scope.draft, id, actions=fight.turn_states[id].actions + amount)
        scope.draft.narrate(id, f"gains {pluralised(amount, 'Action')} ({scope.name})")


def _extra_turn(scope: Scope, id: Id, _: int) -> None:
    if fight := action_economy.fight_of(scope.draft, id):
        scope.draft.put(replace(fight, extra_turns=(*fight.extra_turns, id)))
        scope.draft.narrate(id, f"takes an extra turn next ({scope.name})")


def _swap_turns(scope: Scope, id: Id, _: int) -> None:
    """If its owner's turn has begun, the other takes it over."""
    draft, own = scope.draft, scope.owner
    if not (fight := action_economy.fight_of(draft, own)) or id == own:
        return
    if fight.active == own and fight.turn_states[own].spent:
        draft.flag(f"{draft.get(own, Combatant).name} has acted this turn already.")
    other, begun = {own: id, id: own}, fight.active == own
    taken = (
        replace(e, creature=other.get(e.creature, e.creature))
        for e in fight.taken[: -1 if begun else None]
    )
    draft.put(replace(fight, taken=tuple(taken), swapped=(*fight.swapped, (own, id))))
    if begun:
        Turns().advance(draft, fight.id)


def _same_attack(scope: Scope, id: Id, _: int) -> None:
    draft, own = scope.draft, scope.owner
    names = {each.name for each in scope.happening.using} if scope.happening else set()
    for trait in [each for each in draft.get(own, Combatant).traits if each.name in names][:1]:
        targets, area = powers.aim(draft, own, trait, [id], None, own)
        costs.spend_use(draft, own, trait)
        powers.take_effect(draft, own, powers.as_rolled(draft, own, trait, targets), targets, area)


def _regain_trait_use(scope: Scope, id: Id, amount: int) -> None:
    draft = scope.draft
    for _ in range(amount):
        creature = draft.get(id, Combatant)
        spent = {
            each.serial: each.name for each in creature.traits if creature.used.get(each.serial)
        }
        if not spent:
            return
        options = numbered_names((name, key) for key, name in spent.items())
        key = draft.ask.choose("regained", f"{scope.name} restores", options)
        uses.regain(draft, id, key, 1)
        draft.narrate(id, f"regains a use of {spent[key]} ({scope.name})")


def _take_attack(scope: Scope, id: Id, _: int) -> None:
    if scope.happening and scope.moment is Moment.IS_ATTACKED:
        steps.play(replace(scope, recipients=(id,)), [Redirect()])


def _drag(scope: Scope, id: Id, _: int) -> None:
    held = grappling.partner(scope.draft, id)
    if held and (apart := distance(scope.draft, id, held) or 0) > 1:
        shifts.shift(scope.at(held), Shift(Motion.PULL, apart - 1))


def _level_up(scope: Scope, id: Id, levels: int) -> None:
    for _ in range(levels if scope.draft.find(id, Character) else 0):
        points_and_levels.level_up(scope.draft, id, points_and_levels.LevelUpChoices())


def _shoot(scope: Scope, id: Id, _: int) -> None:
    shooter = scope.draft.get(id, Combatant)
    if (weapon := weapon_choice.ranged_weapon(shooter)) is weapon_choice.THROWN:
        scope.draft.flag(f"{shooter.name} has no ranged weapon.")
    ammunition.fire(scope.draft, id, weapon)


def _reveal_passive(scope: Scope, id: Id, _: int) -> None:
    other = scope.draft.get(id, Combatant)
    known = [each.name for each in other.traits if each.use is ActionType.PASSIVE]
    for how, listed in zip(
        Resistance, (other.resistances, other.weaknesses, other.immunities), strict=True
    ):
        known += (f"{how.label} to {damage_label(each)}" for each in listed)
    told = known[scope.draft.ask.position("passive", "Reveals", known)] if known else ""
    steps.note(
        scope,
        f"of {other.name}, tell this: {told}" if told else f"{other.name} has no passive effect",
    )


def _use_path_trait(scope: Scope, id: Id, _: int) -> None:
    draft, owner = scope.draft, scope.draft.get(id, Combatant)
    paths = {path for each in owner.traits if each.name == scope.name for path in each.paths}
    on_oneself = (e for e in owner.traits if e.use is ActionType.ACTION and not e.range)
    known = [each for each in on_oneself if paths.intersection(each.paths)]
    if usable := [each for each in known if costs.can_pay(draft, owner, each)] or known:
        trait = usable[draft.ask.position("trait", scope.name, (each.name for each in usable))]
        powers.use(draft, id, replace(trait, use=ActionType.FREE), ())


_EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
    "extra action": ("has {amount} more of this turn’s Actions", _extra_action),
    "extra turn": ("takes an extra turn next", _extra_turn),
    "regain trait use": ("regains {amount} of the spent uses of any traits", _regain_trait_use),
    "level up": ("gains {amount} levels, whose points are then spent on the sheet", _level_up),
    "spend reaction": (
        "spends its Reaction",
        lambda scope, id, _: action_economy.spend(scope.draft, id, cost=Cost.REACTION),
    ),
    "reveal passive": ("has one of its passive effects revealed", _reveal_passive),
    "shoot": ("fires a ranged weapon", _shoot),
    "drag": ("drags along whoever is held", _drag),
    "take attack": ("takes the attack instead", _take_attack),
    "double effect": ("has twice as much of it", status_specials.double_effect),
    "double time": ("has it for twice as long", status_specials.double_time),
    "prolong": (
        "keeps it longer, by {amount} of its scenes",
        partial(status_specials.prolong, way=1),
    ),
    "shorten": (
        "loses it sooner, by {amount} of its scenes, though never the last",
        partial(status_specials.prolong, way=-1),
    ),
    "bar repeat": (
        "cannot repeat that attack or spell until its next turn ends",
        status_specials.bar_repeat,
    ),
    "spare gain": (
        "ignores the first {amount} of it from each source, until sleep",
        status_specials.spare_gain,
    ),
    "change element": ("changes the element of a known spell", spell_specials.change_element),
    "use path trait": ("uses a trait of this path at once, with no Action", _use_path_trait),
    "lose health": (
        "pays {amount} in Health",
        lambda scope, id, amount: outcomes.lose_health(
            scope.draft, id, amount, scope.name, scope.source.facts
        ),
    ),
    "grapple": (
        "is grappled by me, if I win the contest",
        lambda scope, id, _: grappling.attempt(scope.draft, scope.owner, id),
    ),
    "echo spell": (
        "casts again, for nothing, the last spell cast within {amount} tiles",
        spell_specials.echo,
    ),
    "repeat spell": ("casts my last spell again, for nothing", spell_specials.repeat),
    "cast spell": ("is struck by a spell of mine of level {amount}", spell_specials.cast_on),
    "extend spell": ("extends the spell to one more target", spell_specials.extend),
    "forget spell": (
        "gives up a spell until a rest",
        lambda scope, id, _: spell_specials.forget(scope, id, 0, Ending.REST),
    ),
    "burn spell": (
        "gives up a spell until sleep, for {amount} Mana a level",
        partial(spell_specials.forget, until=Ending.SLEEP),
    ),
    "transform": (
        "turns into a chosen creature for {amount} hour, or longer with Fortitude checks, with "
        "its size, Health, Armor, Movement, Body, Skill, attacks and traits",
        lambda scope, id, hours: forms.transform(scope.draft, id, hours, scope.name),
    ),
    "revert": ("changes back", lambda scope, id, _: forms.revert(scope.draft, id)),
    "use component": (
        "uses up {amount} of the components that are carried",
        made_by_rules.use_component,
    ),
    "use named component": (
        "uses up {amount} × {what}",
        made_by_rules.use_named_component,
    ),
    "gain component": ("makes {amount} × {what}", made_by_rules.gain_component),
    "copy item": ("makes a copy of an item, with no prefixes", made_by_rules.copy_item),
    "store cantrip": (
        "stores a cantrip in a gem, to go off once on a named condition",
        spell_specials.store_cantrip,
    ),
    "store spell": (
        "stores a spell of level {amount} in this for later, at its cost in Mana",
        spell_specials.store_spell,
    ),
    spell_specials.RELEASE: ("casts {what} for nothing", spell_specials.release),
    "conjure component": ("has one more component, until sleep", made_by_rules.conjure_component),
    "conjure component briefly": (
        "has one more component, until a rest",
        partial(made_by_rules.conjure_component, until=Moment.RESTS),
    ),
    "make weapon": (
        "makes a melee or thrown weapon whose Blunt damage is {amount}, and which lasts one hit",
        made_by_rules.make_weapon,
    ),
    "improvise weapon": (
        "improvises a melee or thrown weapon whose Blunt damage is {amount}, for one hit",
        partial(made_by_rules.make_weapon, proficient=False),
    ),
    "hand over weapon": (
        "takes a weapon of mine, with my proficiency in it until the fight ends",
        made_by_rules.hand_over_weapon,
    ),
    made_by_rules.END_LOAN: ("loses the proficiency that came with it", made_by_rules.end_loan),
    "imbue weapon": (
        "has the damage of one weapon raised by {amount} until a rest",
        made_by_rules.imbue_weapon,
    ),
    made_by_rules.FADE: ("loses what was imbued in this weapon", made_by_rules.fade),
    made_by_rules.VANISH: ("loses this item", made_by_rules.vanish),
    "swap turns": ("trades turns with me for the rest of the fight", _swap_turns),
    "same attack": ("is attacked by me with the same trait, for no Action", _same_attack),
    "spring trap": (
        "springs an allied trap within {amount} tiles",
        lambda scope, _, tiles: traps.spring_within(scope, tiles),
    ),
    "steal spell": (
        "pays 1 Mana to cast one of the last {amount} spells that others have cast",
        spell_specials.steal,
    ),
    **counter_steps.EFFECTS,
    **damage_specials.EFFECTS,
    **map_specials.EFFECTS,
    **item_specials.EFFECTS,
    **craft_specials.EFFECTS,
}
WORDS = {key: words for key, (words, _) in _EFFECTS.items()}
