"""A Mythlight creature in words."""

from collections.abc import Iterator

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.figures import counted, signed
from narrator_desk.rules.mythlight import attacks, damage, figures
from narrator_desk.rules.mythlight.documents import (
    Attack,
    Character,
    Combatant,
    DelayKind,
    Npc,
    Spell,
    Weapon,
)
from narrator_desk.rules.mythlight.words import Attribute
from narrator_desk.ui.widgets.card import Passage

Line = tuple[str, str]


def card(documents: Documents, creature: Creature) -> list[Passage]:
    assert isinstance(creature, Combatant)
    spells = [(spell.name, _spell(spell)) for spell in creature.spells]
    casts = spells or (isinstance(creature, Character) and creature.caster)
    return [
        Passage("", [*_abilities(documents, creature), *_defences(creature)]),
        Passage("Attacks", [(w.name, _weapon(documents, creature, w)) for w in creature.weapons]),
        Passage("Traits", [(trait.name, trait.text) for trait in creature.traits]),
        Passage("Spells", [_spell_figures(documents, creature), *spells] if casts else []),
    ]


def _abilities(documents: Documents, creature: Combatant) -> Iterator[Line]:
    if isinstance(creature, Npc):
        scores = (figures.attribute(creature, each) for each in tuple(Attribute)[:3])
        yield "", " · ".join(f"{score.label} {signed(score.amount)}" for score in scores)
        yield "Turn Delay", _delay(creature)
        return
    for attribute in Attribute:
        totals = (figures.feat(documents, creature, feat) for feat in attribute.feats)
        yield (
            "",
            " · ".join(f"{total.name}\N{NO-BREAK SPACE}{signed(total.value)}" for total in totals),
        )


def _delay(npc: Npc) -> str:
    turns = counted(npc.delay.turns, "player turn")
    if npc.delay.kind is DelayKind.RECURSIVE:
        return f"every {counted(max(npc.delay.turns, 1), 'player turn')}"
    return f"after {turns}" if npc.delay.turns else "acts first"


def _defences(creature: Combatant) -> list[Line]:
    lists = {
        "Weak to": creature.weaknesses,
        "Resists": creature.resistances,
        "Immune to": creature.immunities,
    }
    return [(lead, ", ".join(types)) for lead, types in lists.items() if types]


def _weapon(documents: Documents, creature: Combatant, weapon: Weapon) -> str:
    bonus = signed(attacks.attack_bonus(documents, creature, weapon).value)
    reach = f"range {weapon.range}" if not weapon.melee else "Reach" * weapon.reach
    return _sentence(weapon, f"{bonus} to hit", reach)


def _spell(spell: Spell) -> str:
    level = f"level {spell.level}" if spell.level else "cantrip"
    healing = f"heals {spell.healing}" if spell.healing else ""
    resist = f"{spell.resist} resists" if spell.resist else ""
    return _sentence(spell, level, f"range {spell.range}", resist, healing)


def _sentence(attack: Attack, *first: str) -> str:
    harm = damage.written(attack.damage)
    harm += " damage" if attack.damage and not attack.damage[-1].type else ""
    clauses = filter(None, (*first, harm, *map(str, attack.inflicts)))
    return f"{', '.join(clauses)}. {attack.text}".strip()


def _spell_figures(documents: Documents, caster: Combatant) -> Line:
    attack, harm, cs = (
        figure(documents, caster).value
        for figure in (figures.spell_attack, figures.spell_damage, figures.spell_cs)
    )
    return "", f"Attack {signed(attack)} · Damage {signed(harm)} · CS {cs}"
