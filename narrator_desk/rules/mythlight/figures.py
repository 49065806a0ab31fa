"""A creature's derived figures, each through the Effect Stack."""

from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Side, Stage
from narrator_desk.model.figures import Figure, Term, half, tally
from narrator_desk.rules import statuses
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Npc
from narrator_desk.rules.mythlight.species import species_of
from narrator_desk.rules.mythlight.words import (
    MANA_BY_LEVEL,
    Attribute,
    Difficulty,
    Feat,
    Layer,
    Stat,
)

_HALVES_OF_PARTY_HEALTH = {Difficulty.EASY: 1, Difficulty.MODERATE: 2, Difficulty.HARD: 4}


def layers(documents: Documents, creature: Combatant) -> list[list[statuses.Source]]:
    """The Effect Stack: species and path, traits, items and spells, then conditions."""
    found = []
    if traits := [trait for trait in creature.traits if trait.effects]:
        found = [[(t.name, 1, t.effects) for t in traits if t.layer is layer] for layer in Layer]
    if creature.statuses:
        found.append(CONDITIONS.sources(documents, creature))
    return found


def modifiers(documents: Documents, creature: Combatant, figure: Stat | Feat) -> list[Term]:
    return [term for layer in layers(documents, creature) for term in statuses.terms(layer, figure)]


def attribute(creature: Combatant, which: Attribute) -> Term:
    if which is Attribute.STYLE and isinstance(creature, Npc):
        which = Attribute.MIND
    return Term(which, creature.attributes.get(which, 0))


def feat(documents: Documents, creature: Combatant, which: Feat) -> Figure:
    points = creature.feats.get(which, 0) if isinstance(creature, Character) else 0
    base = (attribute(creature, which.attribute), Term("feat points", points))
    return tally(which, (*base, *modifiers(documents, creature, which)))


def feat_term(documents: Documents, creature: Combatant, which: Feat) -> Term:
    return Term(which, feat(documents, creature, which).value)


def max_health(documents: Documents, creature: Combatant) -> Figure:
    if isinstance(creature, Npc):
        return _stacked(documents, creature, Stat.HEALTH, base_health(documents, creature), floor=1)
    assert isinstance(creature, Character)
    level, brawn = creature.level, feat(documents, creature, Feat.BRAWN).value
    base = Term("level", level), Term(f"level × Brawn {brawn}", level * brawn)
    floor = 1 if Stat.HEALTH in creature.stated else level
    return _stacked(documents, creature, Stat.HEALTH, *base, floor=floor)


def health(documents: Documents, creature: Combatant) -> int:
    return max(max_health(documents, creature).value - creature.wounds, 0)


def is_down(documents: Documents, creature: Combatant) -> bool:
    return creature.dead or (creature.wounds > 0 and not health(documents, creature))


def is_out(documents: Documents, creature: Combatant) -> bool:
    """Dead or defeated. Unlike the unconscious, it has no turn to be skipped."""
    return creature.dead or (isinstance(creature, Npc) and is_down(documents, creature))


def armor(documents: Documents, creature: Combatant) -> Figure:
    if isinstance(creature, Npc):
        return _stacked(documents, creature, Stat.ARMOR, Term("base", creature.armor), floor=0)
    assert isinstance(creature, Character)
    worn = {"armor": creature.armor, "shield": creature.shield, "cloak": creature.cloak}
    species = species_of(creature)
    base = (
        Term("base", 4),
        feat_term(documents, creature, Feat.FORTITUDE),
        *(Term(gear.name or slot, gear.armor) for slot, gear in worn.items()),
        Term(species.name, 0 if creature.armor.armor else species.bare_armor),
    )
    return _stacked(documents, creature, Stat.ARMOR, *base, floor=0)


def movement(documents: Documents, creature: Combatant) -> Figure:
    return _stacked(documents, creature, Stat.MOVEMENT, Term("base", creature.movement), floor=0)


def max_mana(documents: Documents, character: Character) -> Figure:
    pool = MANA_BY_LEVEL[min(max(character.level, 1), len(MANA_BY_LEVEL)) - 1]
    return _stacked(
        documents, character, Stat.MANA, Term(f"level {character.level}", pool), floor=0
    )


def has_mana(character: Character) -> bool:
    return character.caster or bool(character.spells)


def mana(documents: Documents, character: Character) -> int:
    pool = max_mana(documents, character).value if has_mana(character) else 0
    return max(pool - character.mana_spent, 0)


def actions(documents: Documents, creature: Combatant) -> Figure:
    """Below 0 when Stunned takes more Actions than there are."""
    base = creature.actions if isinstance(creature, Npc) else 2
    return _stacked(documents, creature, Stat.ACTIONS, Term("base", base))


def attacks(documents: Documents, creature: Combatant) -> Figure:
    return _stacked(documents, creature, Stat.ATTACKS, Term("base", 1), floor=0)


def reactions(documents: Documents, creature: Combatant) -> Figure:
    return _stacked(documents, creature, Stat.REACTIONS, Term("base", 1), floor=0)


def fatigue_penalty(documents: Documents, creature: Combatant) -> Term:
    levels = _stacked(documents, creature, Stat.FATIGUE, Term("Fatigue", creature.fatigue), floor=0)
    return Term(f"Fatigue {levels.value}", -levels.value * species_of(creature).fatigue_penalty)


def spell_attack(documents: Documents, caster: Combatant) -> Figure:
    return _stacked(documents, caster, Stat.SPELL_ATTACK, _power(documents, caster, Feat.ARCANE))


def spell_damage(documents: Documents, caster: Combatant) -> Figure:
    power = _power(documents, caster, Feat.ARCANE)
    base = Term(f"half of {power.label}", half(power.amount))
    return _stacked(documents, caster, Stat.SPELL_DAMAGE, base, floor=0)


def spell_cs(documents: Documents, caster: Combatant) -> Figure:
    base = Term("base", 5), _power(documents, caster, Feat.SPIRIT)
    return _stacked(documents, caster, Stat.SPELL_CS, *base)


def party_health(documents: Documents) -> int:
    present = (documents.get(each.id, Character) for each in party(documents))
    return sum(max_health(documents, character).value for character in present)


def pool(documents: Documents, fight: Fight) -> int:
    return half(party_health(documents) * _HALVES_OF_PARTY_HEALTH[fight.difficulty])


def share(documents: Documents, fight: Fight) -> Term | None:
    """The Health that the pool gives each enemy, and each ally too. Nothing without a party."""
    total = pool(documents, fight)
    enemies = max(sum(member.side is Side.ENEMY for member in fight.roster), 1)
    label = f"from a {fight.difficulty} pool of {total} among {enemies}"
    return Term(label, -(-total // enemies)) if total else None


def of(documents: Documents, id: Id) -> Combatant:
    return documents.get(id, Combatant)


def base_health(documents: Documents, npc: Npc) -> Term:
    fight = None if npc.pinned else documents.find(npc.owner, Fight)
    shared = fight and fight.stage is Stage.PREPARED and share(documents, fight)
    return shared or Term("pinned" if npc.pinned else "base", npc.health)


def _power(documents: Documents, caster: Combatant, which: Feat) -> Term:
    if isinstance(caster, Npc):
        return attribute(caster, Attribute.MIND)
    return feat_term(documents, caster, which)


def _stacked(
    documents: Documents, creature: Combatant, stat: Stat, *base: Term, floor: int | None = None
) -> Figure:
    if isinstance(creature, Character):
        if stat in creature.stated:
            base = (Term("as stated", creature.stated[stat]),)
        elif stat in creature.bonuses:
            base = (*base, Term("on the sheet", creature.bonuses[stat]))
    return tally(stat, (*base, *modifiers(documents, creature, stat)), floor)
