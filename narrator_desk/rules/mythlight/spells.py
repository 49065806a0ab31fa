"""Casting a spell: its Mana, and whichever roll it calls for."""

from collections.abc import Sequence

from narrator_desk.grid.templates import Template
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Adjustment, Healing
from narrator_desk.model.events import Did, who
from narrator_desk.model.figures import Term
from narrator_desk.rules.mythlight import (
    attacks,
    checks,
    circumstances,
    counters,
    figures,
    outcomes,
    seats,
)
from narrator_desk.rules.mythlight.conditions import CONDITIONS, MADNESS
from narrator_desk.rules.mythlight.documents import Character, Part, Spell
from narrator_desk.rules.mythlight.words import DAMAGE_TYPES, Counter, Feat, Stat

_ARMOR, _UNTYPED = "Armor", "Untyped"
_UNLOCKING_LEVELS = (1, 3, 6, 9)


def cast(
    draft: Draft, actor: Id, spell: Spell, targets: Sequence[Id], area: Template | None = None
) -> None:
    unwilling = bool(targets) and _is_hostile(draft, spell)
    seats.spend(draft, actor, attack=unwilling and not spell.resist)
    if not _pay(draft, actor, spell):
        return
    caster = figures.of(draft, actor)
    power = [Term("Spell damage", figures.spell_damage(draft, caster).value)]
    if unwilling and not spell.resist:
        bonus = (
            *figures.spell_attack(draft, caster).terms,
            Term("Focus", spell.modifier),
            *figures.modifiers(draft, caster, Stat.ACCURACY),
        )
        for target in targets:
            ranged = spell.range > 1
            attacks.strike(draft, actor, spell, target, bonus, power, spell.range, ranged, area)
        return
    for target in targets:
        if fault := circumstances.read(draft, actor, target, area).out_of_reach(spell.range):
            draft.flag(fault)
    draft.tell(Did(who(caster), f"casts {spell.name}"))
    harm = attacks.weigh_damage(draft, caster, spell, power)
    if targets and spell.resist:
        cs = draft.ask.review(figures.spell_cs(draft, caster)).value
        resisted = checks.check(draft, targets, spell.resist, cs)
        targets = [id for id, passed in zip(targets, resisted, strict=True) if not passed]
    for target in targets:
        attacks.land(draft, actor, spell, target, harm)
        if spell.healing:
            outcomes.apply(draft, target, Healing(spell.healing), actor)


def cast_another(
    draft: Draft, actor: Id, targets: Sequence[Id], area: Template | None = None
) -> None:
    """A spell that is not written down, whose figures the player reads out."""
    name = draft.ask.words("Spell").strip() or "a spell"
    base, healing = draft.ask.amount("Base damage", 1), draft.ask.amount("Healing", 0)
    types = (_UNTYPED, *DAMAGE_TYPES, *draft.campaign.damage_types)
    type = draft.ask.pick("Type", types, _UNTYPED)
    against = draft.ask.pick("Against", (_ARMOR, *Feat), _ARMOR)
    spell = Spell(
        name=name,
        damage=(Part(str(base), "" if type == _UNTYPED else type),) if base and not healing else (),
        range=999,
        resist=None if against == _ARMOR else Feat(against),
        healing=healing,
    )
    cast(draft, actor, spell, targets, area)


def _is_hostile(documents: Documents, spell: Spell) -> bool:
    rules = (CONDITIONS.rule(documents, infliction) for infliction in spell.inflicts)
    return bool(spell.damage) or any(rule and not rule.helpful for rule in rules)


def _pay(draft: Draft, actor: Id, spell: Spell) -> bool:
    """NPCs have no Mana. In Madness a d6 sets the cost, and a spell not paid for is lost."""
    caster = draft.find(actor, Character)
    if not caster:
        return True
    mad, mana = caster.status(MADNESS), figures.mana(draft, caster)
    cost = draft.ask.dice("Madness", 1).values[0] if mad else draft.ask.amount("Mana", spell.level)
    if cost > mana and mad:
        draft.tell(Did(who(caster), f"cannot pay {cost} Mana in Madness, and loses the spell"))
        return False
    unlocked = sum(caster.level >= level for level in _UNLOCKING_LEVELS)
    if cost > unlocked and not mad:
        draft.flag(f"{caster.name} can cast spells up to level {unlocked}.")
    if cost:
        counters.adjust(draft, actor, Adjustment(Counter.MANA, -cost))
    return True
