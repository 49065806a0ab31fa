"""Transformations: a character takes a creature's figures, attacks and traits for some hours."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.creatures import Role, Size
from narrator_desk.model.documents import Id, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter, Status, Timer
from narrator_desk.model.figures import Operation, half
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import TimeUnit
from narrator_desk.model.rule_language.rules import Modify, always, steps_on
from narrator_desk.model.wording import split_commas
from narrator_desk.rules import statuses
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.engine import modifiers, summons, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import counters, dying, figures
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.catalogue_shipped import match_key
from narrator_desk.rules.mythlight.conditions import FLYING
from narrator_desk.rules.mythlight.documents import Character, Combatant, Form, Npc, Vehicle
from narrator_desk.rules.mythlight.enums import Attribute, Counter, Fact, Feat, Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.system import Action

_SHAPE, _CLOCK = Status("Transformed"), Status("Form holds")
_EXTEND, _BORROWED = "extend form", "form "
_WHOLE, _GUARD = "All of it", "Half its Health as Guard"
_EXTENDING_CS = 6


def transform(draft: Draft, id: Id, hours: int, cause: str) -> None:
    revert(draft, id)
    if not (character := draft.find(id, Character)):
        draft.narrate(id, "transforms: change its statblock to suit")
        return
    beast, could_fly = _choose_creature(draft), modifiers.is_on(draft, character, Switch.FLIGHT)
    parts, part = _parts(draft, character, beast), _WHOLE
    if modifiers.is_on(draft, character, Switch.PARTIAL_FORMS):
        part = draft.ask.choose("part", "Taking", {each: each for each in parts})
    whole = part == _WHOLE
    weapons = (replace(e, serial=f"{_BORROWED}{n}") for n, e in enumerate(beast.weapons) if whole)
    taken = (each for each in beast.traits if whole or each.name == part)
    traits = (replace(e, serial=_BORROWED + e.name, cost=0, paths=()) for e in taken)
    form = Form(beast.name)
    if whole:
        aside = _traits_lost(draft, character, beast, cause) | _gear_lost(draft, character)
        aside -= {each.name for each in (*beast.traits, *beast.weapons, *character.spells)}
        form = Form(beast.name, character.wounds, set_aside=tuple(sorted(aside)))
    changed = replace(
        character,
        form=form,
        wounds=0 if whole else character.wounds,
        weapons=(*weapons, *character.weapons),
        traits=(*character.traits, *traits),
    )
    draft.put(changed)
    statuses.put(draft, id, replace(_SHAPE, rules=(always(*parts[part]),) if parts[part] else ()))
    _hold(draft, id, figures.changed(draft, character, Stat.FORM_HOURS, hours, None))
    draft.narrate(id, f"transforms: {beast.name}" + ("" if whole else f" ({part})"))
    if part == _GUARD:
        counters.adjust(draft, id, ChangeCounter(Counter.GUARD, half(beast.health)), id)
    triggers.fire(draft, Happening(id, id, frozenset({Fact.TRANSFORMATION})), Moment.TRANSFORMS)
    _land(draft, id, could_fly)


def revert(draft: Draft, id: Id) -> None:
    """The form's wounds carry over. They leave at least 1 Health, unless the form has dropped."""
    before = draft.find(id, Character)
    if not (before and (form := before.form)):
        return
    dropped = figures.is_down(draft, before)
    could_fly = modifiers.is_on(draft, before, Switch.FLIGHT)
    own = replace(
        before,
        form=None,
        weapons=tuple(e for e in before.weapons if not e.serial.startswith(_BORROWED)),
        traits=tuple(e for e in before.traits if not e.serial.startswith(_BORROWED)),
        statuses=tuple(e for e in before.statuses if e.key not in (_SHAPE.key, _CLOCK.key)),
    )
    if form.own_wounds is not None:
        most = figures.max_health(draft, own).value
        # A form that was taken off by hand has no Health of its own left to go by.
        dropped = dropped and bool(before.status(_SHAPE.key))
        own = replace(own, wounds=most if dropped else min(form.own_wounds + own.wounds, most - 1))
    draft.put(own)
    action_economy.remind(draft, id, _EXTEND, "")
    draft.narrate(id, f"changes back, with {figures.health(draft, own)} Health")
    dying.on_health_change(draft, before)
    triggers.fire_for(draft, id, Moment.REVERTS)
    _land(draft, id, could_fly)


def _land(draft: Draft, id: Id, could_fly: bool) -> None:
    """If the change has cost it its wings."""
    now = draft.get(id, Character)
    if could_fly and now.status(FLYING) and not modifiers.is_on(draft, now, Switch.FLIGHT):
        statuses.remove(draft, id, FLYING)


def settle(draft: Draft) -> None:
    """A form ends with its tag or when its bearer drops. When its time is up, a check is due."""
    for id in list(draft.changed):
        character = draft.find(id, Character)
        if not (character and (form := character.form)):
            continue
        if not character.status(_SHAPE.key) or figures.is_down(draft, character):
            revert(draft, id)
        elif not (character.status(_CLOCK.key) or form.overdue):
            draft.put(replace(character, form=replace(form, overdue=True)))
            text = f"{character.name} changes back, or stays with Fortitude {_score(form)}"
            action_economy.remind(draft, id, _EXTEND, text)


def actions(creature: Combatant) -> Iterator[Action]:
    if isinstance(creature, Character) and creature.form:
        yield Action("revert", "Change back", partial(_change_back, id=creature.id))
        if creature.form.overdue:
            yield Action(_EXTEND, "Stay transformed", partial(_extend, id=creature.id))


def _change_back(draft: Draft, id: Id) -> None:
    action_economy.spend(draft, id)
    revert(draft, id)


def _extend(draft: Draft, id: Id) -> None:
    form = draft.get(id, Character).form
    assert form
    if not draft.ask.whether("stays", "Stays another hour", True):
        revert(draft, id)
        return
    if not checks.passes(draft, id, Feat.FORTITUDE, _score(form)):
        draft.narrate(id, "stays transformed, with a side effect for the narrator to choose")
    longer = replace(form, extended=form.extended + 1, overdue=False)
    draft.put(replace(draft.get(id, Character), form=longer))
    action_economy.remind(draft, id, _EXTEND, "")
    _hold(draft, id, 1)


def _score(form: Form) -> int:
    """The hour that is being added counts."""
    return _EXTENDING_CS + form.extended + 1


def _hold(draft: Draft, id: Id, hours: int) -> None:
    statuses.put(draft, id, replace(_CLOCK, timer=Timer(count=hours * TIME_UNITS[TimeUnit.HOUR])))


def _choose_creature(draft: Draft) -> Npc:
    """The campaign's own statblocks come first."""
    own = by_name(each for each in draft.all(Npc) if each.role is Role.STATBLOCK)
    names = {each.name for each in own}
    shipped = (e for e in summons.bestiary(draft.campaign.rules).values() if e.name not in names)
    known = {e.id: e for e in (*own, *shipped) if isinstance(e, Npc) and not isinstance(e, Vehicle)}
    return known[draft.ask.choose("form", "Into", distinct_names(known.values()))]


def _traits_lost(draft: Draft, character: Character, beast: Npc, cause: str) -> set[str]:
    """All but those of the transformation's own path, and those that are picked."""
    paths = {path for each in character.traits if each.name == cause for path in each.paths}
    lost = {e.name: e for e in character.traits if paths.isdisjoint(e.paths) and not _stays(e)}

    def keep(trait: Trait) -> None:
        del lost[trait.name]
        for need in split_commas(trait.needs):
            ways = {match_key(way) for way in (need, *need.split(" or "))}
            met = (e for e in lost.values() if ways & {match_key(e.name), match_key(e.family)})
            if needed := next(met, None):
                keep(needed)

    for _ in range(figures.changed(draft, character, Stat.FORM_TRAITS, 0, None)):
        options = {**{name: name for name in lost}, "Nothing": ""}
        if not (name := lost and draft.ask.choose("kept", "Keeping", options)):
            break
        keep(lost[name])
        draft.narrate(character, f"keeps {name} as a {beast.name}")
    return set(lost)


def _stays(trait: Trait) -> bool:
    """A Breakpoint, a school of spells, or a trait that the character's points depend on."""
    changed = {e.figure for e in steps_on(trait.rules, Moment.ALWAYS) if isinstance(e, Modify)}
    return bool(trait.investment or trait.school or changed & {Stat.TRAIT_POINTS, Stat.FEAT_POINTS})


def _gear_lost(draft: Draft, character: Character) -> set[str]:
    held = {each.name for each in (*character.weapons, *character.gear, *character.in_slots())}
    if modifiers.is_on(draft, character, Switch.FORM_KEEPS_ARMOR):
        held.discard(character.armor.name)
    held.discard("")
    return held if held and not draft.ask.whether("ask wields", "It can use the gear") else set()


def _parts(draft: Draft, character: Character, beast: Npc) -> dict[str, tuple[Modify, ...]]:
    """What can be taken of it, each with the figures that it replaces."""
    becomes, armor = partial(Modify, operation=Operation.SET), figures.armor(draft, beast).value
    if modifiers.is_on(draft, character, Switch.FORM_KEEPS_ARMOR):
        armor = max(armor, figures.armor(draft, character).value)
    body, skill, mind = (
        becomes(each.value, beast.attributes.get(each, 0))
        for each in (Attribute.BODY, Attribute.SKILL, Attribute.MIND)
    )
    movement = becomes(Stat.MOVEMENT.value, beast.movement)
    frame = becomes(Stat.HEALTH.value, beast.health), becomes(Stat.ARMOR.value, armor)
    mute = () if beast.spells else (Modify(Switch.NO_SPELLS.value),)
    mute = () if modifiers.is_on(draft, character, Switch.FORM_KEEPS_SPELLS) else mute
    larger = tuple(Size).index(beast.size) - tuple(Size).index(character.size) + character.grown
    size = (Modify(Stat.SIZE.value, larger),) if larger else ()
    return {
        _WHOLE: (*frame, *size, movement, body, skill, *mute),
        "Its Movement": (movement,),
        **{f"Its {each.figure.title()}": (each,) for each in (body, skill, mind)},
        _GUARD: (),
        **{each.name: () for each in beast.traits},
    }
