"""A creature's derived figures, each through the Effect Stack."""

from msgspec.structs import astuple, replace

from narrator_desk.model.creatures import Role, party
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.encounters import Side, Stage
from narrator_desk.model.figures import Figure, Operation, Term, half, sum_terms
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import constants
from narrator_desk.rules.mythlight.catalogue_entries import (
    Gear,
    Power,
    Trait,
)
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Npc, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of, own_edition, species_of
from narrator_desk.rules.mythlight.enums import Attribute, Difficulty, Feat, Stat, Switch
from narrator_desk.rules.mythlight.followers import relations

HALVES_OF_PARTY_HEALTH = {Difficulty.EASY: 1, Difficulty.MODERATE: 2, Difficulty.HARD: 4}
_OF_BODY = Attribute.BODY.feats


def level(documents: Documents, creature: Combatant) -> int:
    """An NPC counts as level 1, and a companion as its controller."""
    if isinstance(creature, Character):
        return creature.level
    master = relations.controller(documents, creature)
    return master.level if master else 1


def level_in_rules(documents: Documents, creature: Combatant) -> int:
    return changed(documents, creature, Stat.LEVEL, level(documents, creature), None)


def attribute(documents: Documents, creature: Combatant, which: Attribute) -> Term:
    terms = _attribute_terms(documents, creature, which, None, edition_of(documents).has_feats)
    return Term(which, terms[0].label, sum_terms(which.label, terms).value)


def _attribute_terms(
    documents: Documents,
    creature: Combatant,
    which: Attribute,
    check: Happening | None,
    has_feats: bool,
) -> list[Term]:
    """Where there are no feats, a rule that names one changes its attribute."""
    own = Attribute.MIND if which is Attribute.STYLE and isinstance(creature, Npc) else which
    terms = [Term(own, own.label, creature.attributes.get(own, 0))]
    for named in (own,) if has_feats else (own, *which.feats):
        terms += modifiers.terms(documents, creature, named, check)
    return terms


def feat(
    documents: Documents, creature: Combatant, which: Feat, check: Happening | None = None
) -> Figure:
    has_feats = edition_of(documents).has_feats
    parent = _attribute_terms(documents, creature, which.attribute, check, has_feats)
    if not has_feats:
        return sum_terms(parent[0].label, parent)
    points = creature.feats.get(which, 0) if isinstance(creature, Character) else 0
    base = (*parent, Term("points", "feat points", points))
    return sum_terms(which.label, (*base, *modifiers.terms(documents, creature, which, check)))


def feat_term(documents: Documents, creature: Combatant, which: Feat) -> Term:
    total = feat(documents, creature, which)
    return Term(which, total.name, total.value)


def max_health(documents: Documents, creature: Combatant) -> Figure:
    """Asked for many times in a turn, and so kept for as long as nothing can have changed it."""
    base = base_health(documents, creature) if isinstance(creature, Npc) else None
    edition = edition_of(documents, creature)
    formula, feats = base or edition, (Feat.BRAWN,) if edition.has_feats else _OF_BODY
    kept = modifiers.kept_figures(documents, creature, Stat.HEALTH, Attribute.BODY, *feats)
    if not (figure := kept.get(formula)):
        figure = kept[formula] = _max_health(documents, creature, base)
    return figure


def _max_health(documents: Documents, creature: Combatant, of_npc: Term | None) -> Figure:
    if of_npc:
        return _stacked(documents, creature, Stat.HEALTH, of_npc, floor=1)
    assert isinstance(creature, Character)
    level, brawn = creature.level, feat(documents, creature, Feat.BRAWN)
    amount = edition_of(documents, creature).levels.health_at(level)
    gained = Term("level", "level" if amount == level else f"at level {level}", amount)
    base = gained, Term("brawn", f"{brawn.name} ({brawn.value} a level)", level * brawn.value)
    lessened = any(e.amount < 0 for e in modifiers.terms(documents, creature, Stat.HEALTH))
    floor = 1 if lessened or Stat.HEALTH in creature.stated or creature.form else level
    return _stacked(documents, creature, Stat.HEALTH, *base, floor=floor)


def health(documents: Documents, creature: Combatant) -> int:
    return max(max_health(documents, creature).value - creature.wounds, 0)


def guard(documents: Documents, creature: Combatant) -> int:
    return max(creature.guard, changed(documents, creature, Stat.LEAST_GUARD, 0, None))


def is_down(documents: Documents, creature: Combatant) -> bool:
    wounds = creature.wounds
    spent = wounds > 0 and wounds >= max_health(documents, creature).value
    return creature.dead or (spent and not modifiers.is_on(documents, creature, Switch.STAYS_UP))


def can_act(documents: Documents, creature: Combatant) -> bool:
    is_stilled = creature.statuses and modifiers.is_on(documents, creature, Switch.CANNOT_ACT)
    return not (is_stilled or is_down(documents, creature))


def is_out(documents: Documents, creature: Combatant) -> bool:
    """Dead or defeated. Unlike the unconscious, it has no turn to be skipped."""
    return creature.dead or (not final_blows_resisted(creature) and is_down(documents, creature))


def final_blows_resisted(creature: Combatant) -> int:
    if isinstance(creature, Npc):
        return 1 if creature.companion else 0
    return constants.FINAL_BLOWS_RESISTED


def armor(documents: Documents, creature: Combatant, attack: Happening | None = None) -> Figure:
    vehicle = relations.carrier(documents, creature)
    if vehicle and vehicle.has_cabin:
        carried = Term("carrier", vehicle.name, armor(documents, vehicle).value)
        return sum_terms(Stat.ARMOR.label, [carried])
    if isinstance(creature, Npc):
        return _stacked(
            documents,
            creature,
            Stat.ARMOR,
            *_npc_armor(documents, creature),
            floor=0,
            during=attack,
        )
    assert isinstance(creature, Character)
    worn = dict(zip(constants.WORN.values(), creature.in_slots(), strict=True))
    base = (
        Term("base", "base", edition_of(documents, creature).armor_base),
        feat_term(documents, creature, Feat.FORTITUDE),
        *(Term(slot, gear.name or slot, gear.armor) for slot, gear in worn.items()),
        *(Term(g.serial, f"{g.name} as well", g.armor) for g in creature.second_pieces()),
    )
    return _stacked(documents, creature, Stat.ARMOR, *base, floor=0, during=attack)


def movement(documents: Documents, creature: Combatant) -> Figure:
    if carrier := relations.carrier(documents, creature):
        carried = Term("carrier", carrier.name, movement(documents, carrier).value)
        return sum_terms(Stat.MOVEMENT.label, [carried])
    assert isinstance(creature, Character | Npc)
    tiles = species_of(creature).movement if creature.movement is None else creature.movement
    own = _stacked(documents, creature, Stat.MOVEMENT, Term("base", "base", tiles), floor=0)
    if least := modifiers.terms(documents, creature, Stat.LEAST_MOVEMENT):
        kept = replace(least[0], amount=max(own.value, least[0].amount), operation=Operation.SET)
        own = sum_terms(own.name, (*own.terms, kept), 0)
    if isinstance(creature, Vehicle) and creature.thirst and not fuel(documents, creature):
        return sum_terms(own.name, (*own.terms, Term("fuel", "an empty tank", 0, Operation.SET)), 0)
    if over := overload(documents, creature):
        hindrance = Term("load", "encumbrance", 0, Operation.SET if over > 2 else Operation.HALVE)
        return sum_terms(own.name, (*own.terms, hindrance), 0)
    return own


def load(creature: Combatant) -> int:
    """The weight of all that it carries, rounded down."""
    coins = sum(astuple(creature.coins)) // 100
    carried = sum(item.weight * item.quantity for item in creature.inventory)
    carried += sum(each.weight for each in creature.powers() if isinstance(each, Gear))
    return coins + int(round(carried + sum(each.weight for each in creature.weapons), 6))


def encumbrance_limit(documents: Documents, character: Character) -> Figure:
    feats = (feat_term(documents, character, each) for each in (Feat.MIGHT, Feat.BRAWN))
    level = Term("level", "level", character.level)
    return _stacked(documents, character, Stat.ENCUMBRANCE, level, *feats, floor=1)


def overload(documents: Documents, creature: Combatant) -> int:
    """1 when a character is over the limit, 2 when over twice it, and 3 when over three times."""
    if not isinstance(creature, Character):
        return 0
    if (weight := changed(documents, creature, Stat.LOAD, load(creature), None)) <= 1:
        return 0
    return min((weight - 1) // encumbrance_limit(documents, creature).value, 3)


def max_fuel(documents: Documents, vehicle: Vehicle) -> Figure:
    return _stacked(documents, vehicle, Stat.FUEL, Term("base", "base", vehicle.fuel), floor=0)


def fuel(documents: Documents, vehicle: Vehicle) -> int:
    return max(max_fuel(documents, vehicle).value - vehicle.fuel_used, 0)


def companion_limit(documents: Documents, character: Character) -> int:
    return _stacked(documents, character, Stat.COMPANIONS, Term("base", "base", 1), floor=0).value


def highest_spell_level(caster: Combatant) -> int:
    """An NPC may cast at any level."""
    if not isinstance(caster, Character):
        return constants.HIGHEST_SPELL_LEVEL
    return sum(caster.level >= level for level in own_edition(caster).levels.spells_unlock_at)


def max_mana(documents: Documents, character: Character) -> Figure:
    edition = edition_of(documents, character)
    base = Term("level", f"at level {character.level}", edition.levels.mana_at(character.level))
    learned = [feat_term(documents, character, edition.mana_feat)] if edition.mana_feat else []
    return _stacked(documents, character, Stat.MANA, base, *learned, floor=0)


def has_mana(character: Character) -> bool:
    return character.caster or bool(character.spells) or any(map(grants_mana, character.traits))


def grants_mana(power: Power) -> bool:
    family = power.family if isinstance(power, Trait) else ""
    return family == constants.SPELLCASTING or "spellcaster" in power.name.casefold()


def mana(documents: Documents, character: Character) -> int:
    pool = max_mana(documents, character).value if has_mana(character) else 0
    return max(pool - character.mana_spent, 0)


def actions(documents: Documents, creature: Combatant) -> Figure:
    """Below 0 when Stunned takes more Actions than there are."""
    base = creature.actions if isinstance(creature, Npc) else 2
    return _stacked(documents, creature, Stat.ACTIONS, Term("base", "base", base))


def attacks(documents: Documents, creature: Combatant) -> Figure:
    return _stacked(documents, creature, Stat.ATTACKS, Term("base", "base", 1), floor=0)


def reactions(documents: Documents, creature: Combatant, use: Happening | None = None) -> Figure:
    base = Term("base", "base", 1)
    return _stacked(documents, creature, Stat.REACTIONS, base, floor=0, during=use)


def changed(
    documents: Documents, creature: Combatant, stat: Stat, base: int, during: Happening | None
) -> int:
    """A number that is not the creature's own, such as a spell's cost, as its rules leave it."""
    terms = modifiers.terms(documents, creature, stat, during)
    return sum_terms(stat.label, (Term("base", "base", base), *terms), 0).value if terms else base


def accuracy(documents: Documents, creature: Combatant, attack: Happening) -> list[Term]:
    terms = modifiers.terms(documents, creature, Stat.ACCURACY, attack)
    denied = terms and modifiers.is_on(documents, creature, Switch.NO_ACCURACY_BONUS)
    return [each for each in terms if each.amount < 0] if denied else terms


def reach(documents: Documents, creature: Combatant, tiles: int, during: Happening) -> int:
    return changed(documents, creature, Stat.RANGE, tiles, during)


def midnight_range(documents: Documents, creature: Combatant, roll: Happening) -> int:
    """How far below 12 the best two dice can be, and still make a Midnight."""
    return changed(documents, creature, Stat.MIDNIGHT, 0, roll)


def fatigue_penalty(documents: Documents, creature: Combatant) -> Term:
    own = Term("base", "Fatigue", creature.fatigue)
    levels = _stacked(documents, creature, Stat.FATIGUE, own, floor=0).value
    each = Term("base", "base", 2)
    penalty = levels and _stacked(documents, creature, Stat.FATIGUE_PENALTY, each, floor=0).value
    return Term("fatigue", f"Fatigue {levels}", -levels * penalty)


def spell_attack(documents: Documents, caster: Combatant) -> Figure:
    base = _casting_term(documents, caster, Feat.ARCANE)
    return _stacked(documents, caster, Stat.SPELL_ATTACK, base)


def spell_damage(documents: Documents, caster: Combatant) -> Figure:
    power = _casting_term(documents, caster, Feat.ARCANE)
    base = Term(power.key, f"half of {power.label}", half(power.amount))
    return _stacked(documents, caster, Stat.SPELL_DAMAGE, base, floor=0)


def spell_cs(documents: Documents, caster: Combatant) -> Figure:
    # An NPC's is the same in every edition.
    score = edition_of(documents, caster).spell_cs_base if isinstance(caster, Character) else 5
    base = Term("base", "base", score), _casting_term(documents, caster, Feat.SPIRIT)
    return _stacked(documents, caster, Stat.SPELL_CS, *base)


def party_health(documents: Documents) -> int:
    present = (documents.get(each.id, Character) for each in party(documents))
    return sum(max_health(documents, character).value for character in present)


def health_pool(documents: Documents, fight: Fight) -> int:
    return half(party_health(documents) * HALVES_OF_PARTY_HEALTH[fight.difficulty])


def health_share(documents: Documents, fight: Fight) -> Term | None:
    """The Health that the pool gives each enemy, and each ally too. Nothing without a party."""
    total = health_pool(documents, fight)
    hostile = (member.creature for member in fight.roster if member.side is Side.ENEMY)
    enemies = max(sum(not documents.find(id, Vehicle) for id in hostile), 1)
    label = f"from a {fight.difficulty} pool of {total} among {enemies}"
    return Term("pool", label, -(-total // enemies)) if total else None


def takes_share(npc: Npc) -> bool:
    """Of an encounter's pool. A named individual does until its first fight fixes its Health."""
    is_named = npc.role is Role.INDIVIDUAL and not (npc.mount or npc.companion)
    return not npc.pinned and bool(npc.owner or is_named)


def base_health(documents: Documents, npc: Npc) -> Term:
    fight = _pool_fight(documents, npc) if takes_share(npc) else None
    shared = fight and fight.stage is Stage.PREPARED and health_share(documents, fight)
    why = "pinned" if npc.pinned else "base"
    return shared or Term(why, why, npc.health)


def _pool_fight(documents: Documents, npc: Npc) -> Fight | None:
    """Of several that an individual is prepared for, the current one or else the first by name."""
    if npc.owner:
        return documents.find(npc.owner, Fight)
    prepared = (each for each in documents.all(Fight) if each.stage is Stage.PREPARED)
    fights = by_name(each for each in prepared if each.member(npc.id))
    return max(fights, key=lambda each: each.id == documents.campaign.encounter, default=None)


def _npc_armor(documents: Documents, npc: Npc) -> list[Term]:
    if npc.morale and (rider := relations.rider(documents, npc)):
        reflex = feat(documents, rider, Feat.REFLEX).value
        return [Term("ridden", "ridden", 6), Term("rider", f"{rider.name}’s Reflex", reflex)]
    if master := relations.controller(documents, npc):
        granted = modifiers.terms(documents, master, Stat.COMPANION_ARMOR)
        worn = (Term(each.serial, each.name, each.armor) for each in npc.gear)
        half_level = Term("level", f"half of {master.name}’s level", master.level // 2)
        return [Term("companion", "companion", 6), half_level, *granted, *worn]
    if npc.mount:
        return [Term("mount", "mount", 6), attribute(documents, npc, Attribute.BODY)]
    return [Term("base", "base", npc.armor)]


def _casting_term(documents: Documents, caster: Combatant, which: Feat) -> Term:
    if isinstance(caster, Npc):
        return attribute(documents, caster, Attribute.MIND)
    return feat_term(documents, caster, which)


def _stacked(
    documents: Documents,
    creature: Combatant,
    stat: Stat,
    *base: Term,
    floor: int | None = None,
    during: Happening | None = None,
) -> Figure:
    if isinstance(creature, Character):
        if stat in creature.stated:
            base = (Term("stated", "as stated", creature.stated[stat]),)
        elif stat in creature.bonuses:
            base = (*base, Term("sheet", "on the sheet", creature.bonuses[stat]))
    return sum_terms(
        stat.label, (*base, *modifiers.terms(documents, creature, stat, during)), floor
    )
