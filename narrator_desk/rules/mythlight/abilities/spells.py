"""Casting a spell: its Mana, upcasting, rituals and Madness."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.model.calendar import MINUTE, duration_text
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.names import names_in
from narrator_desk.model.rule_language.rules import Check, DealDamage, Heal, Step, on
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import costs, powers
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.mythlight.conditions import MADNESS
from narrator_desk.rules.mythlight.constants import ANY_RANGE, HIGHEST_SPELL_LEVEL
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import Feat, Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.registry import system_of


def cast(
    draft: Draft,
    actor: Id,
    spell: Spell,
    targets: Sequence[Id],
    area: Template | None = None,
    ritual: bool = False,
) -> None:
    if powers.switched_off(draft, actor, spell):
        return
    caster = draft.get(actor, Combatant)
    level = _level(draft, caster, spell, ritual)
    numbers = _upcast(draft, caster, spell, level)
    if spell.area:
        grown = spell.area.size + numbers["upcast"] * spell.upcast_size
        spell = replace(spell, area=replace(spell.area, size=grown))
    targets, area = powers.aim(draft, actor, spell, targets, area, actor)
    spell = powers.spend(draft, actor, spell, targets)
    costs.spend_use(draft, actor, spell)
    paid = (
        _pay(draft, actor, spell, level)
        if not ritual
        else 0
        if _ritual_works(draft, caster)
        else None
    )
    if paid is not None and (casting := _cast_off(draft, actor, spell, targets, numbers, paid)):
        powers.take_effect(draft, actor, spell, targets, area, {**numbers, "mana_paid": paid})
        triggers.fire(draft, casting, Moment.HAS_CAST)


def cast_at_a_moment(draft: Draft, actor: Id, spell: Spell) -> Mapping[str, int] | None:
    """Pay for one that is cast in answer to something. Returns its numbers, unless it is lost."""
    caster = draft.get(actor, Combatant)
    level = _level(draft, caster, spell, ritual=False) if _can_upcast(spell) else spell.level
    numbers = _upcast(draft, caster, spell, level)
    paid = _pay(draft, actor, spell, level)
    if paid is None or not (casting := _cast_off(draft, actor, spell, (), numbers, paid)):
        return None
    triggers.fire(draft, casting, Moment.HAS_CAST)
    return {**numbers, "mana_paid": paid}


def cast_another(
    draft: Draft, actor: Id, targets: Sequence[Id], area: Template | None = None
) -> None:
    """A spell that is not written down, whose figures the player reads out."""
    name = draft.ask.words("spell", "Spell").strip() or "a spell"
    base = draft.ask.amount("damage", "Base damage", 1)
    healing = draft.ask.amount("healing", "Healing", 0)
    type = draft.ask.choose("type", "Type", system_of(draft).damage_type_options(draft))
    against = draft.ask.choose("against", "Against", {"Armor": "", **{f.label: f for f in Feat}})
    does: tuple[Step, ...] = (DealDamage(f"{base} + spell_damage", type),) if base else ()
    does = (Heal(healing),) if healing else does
    rule = on(Moment.USED, *((Check(against, failed=does),) if against else does))
    cast(
        draft,
        actor,
        Spell(name=name, range=ANY_RANGE, rules=(rule,) if rule.do else ()),
        targets,
        area,
    )


def ritual_time(draft: Draft, actor: Id, spell: Spell) -> int:
    seconds = draft.ask.amount("minutes", "Minutes", 10 * max(spell.level, 1), low=1) * MINUTE
    draft.narrate(actor, f"begins a ritual of {duration_text(seconds)}")
    return seconds


def _level(draft: Draft, caster: Combatant, spell: Spell, ritual: bool) -> int:
    """The Mana paid is the level cast. Others are asked only when the level matters."""
    level, highest = spell.level, HIGHEST_SPELL_LEVEL
    if isinstance(caster, Character) and not (ritual or _is_mad(draft, caster)):
        level = draft.ask.level("mana", "Mana", level, high=99)
    elif _can_upcast(spell):
        level = draft.ask.level("level", "Level", level, level, max(highest, level))
    if level > (unlocked := figures.highest_spell_level(caster)):
        draft.flag(f"{caster.name} can cast spells up to level {unlocked}.")
    return level


def _is_mad(draft: Draft, caster: Combatant) -> bool:
    return bool(caster.status(MADNESS)) or modifiers.is_on(draft, caster, Switch.ALWAYS_MAD)


def _can_upcast(spell: Spell) -> bool:
    return bool(spell.upcast_size) or not names_in(spell.rules).isdisjoint(
        ("upcast", "spell_level")
    )


def _upcast(draft: Draft, caster: Combatant, spell: Spell, level: int) -> dict[str, int]:
    free = figures.changed(
        draft, caster, Stat.FREE_UPCAST, 0, costs.casting(caster.id, spell, level)
    )
    level += free if spell.level else 0
    above = max(min(level, HIGHEST_SPELL_LEVEL) - spell.level, 0)
    if above:
        draft.narrate(caster, f"upcasts {spell.name} to level {spell.level + above}")
    return {"upcast": above, "spell_level": spell.level + above}


def _cast_off(
    draft: Draft,
    actor: Id,
    spell: Spell,
    targets: Sequence[Id],
    numbers: Mapping[str, int],
    paid: int,
) -> Happening | None:
    """Nothing, if a rule stops it."""
    casting = costs.casting(actor, spell, numbers["spell_level"], next(iter(targets), None))
    casting.numbers = {**casting.numbers, "mana_paid": paid}
    return None if triggers.fire(draft, casting, Moment.CASTS).cancelled else casting


def _ritual_works(draft: Draft, caster: Combatant) -> bool:
    """It takes time in the place of Mana."""
    if action_economy.fight_of(draft, caster.id):
        draft.flag("A ritual cannot be cast during combat.")
    checked = draft.ask.whether("checked", "Needs an Arcane check")
    return not checked or checks.passes(draft, caster.id, Feat.ARCANE)


def _pay(draft: Draft, actor: Id, spell: Spell, level: int) -> int | None:
    """What was paid. In Madness a d6 sets the cost, and a spell not paid for is lost."""
    caster = draft.find(actor, Character)
    if not caster:
        return 0
    mad = _is_mad(draft, caster)
    cost = (
        draft.ask.dice("madness", "Madness", 1).values[0]
        if mad
        else costs.mana(draft, caster, spell, level)
    )
    if mad and cost > figures.mana(draft, caster):
        draft.narrate(caster, f"cannot pay {cost} Mana in Madness, and loses the spell")
        return None
    costs.pay_mana(draft, actor, cost, costs.facts_of(spell))
    return cost
