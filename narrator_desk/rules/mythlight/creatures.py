"""New creatures, and what is shown of any creature at a glance."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.figures import Figure
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.model.wording import signed, unicode_minus
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.mythlight import catalogue_copies, dying, figures, outcomes
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Stat
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.system import KeyFigure, Vitals


def new_character(name: str, health: int | None = None, armor: int | None = None) -> Character:
    stated = {Stat.HEALTH: health, Stat.ARMOR: armor}
    return Character(name=name, stated={k: v for k, v in stated.items() if v is not None})


def new_npc(name: str) -> Npc:
    return Npc(
        name=name,
        attributes={Attribute.BODY: 2, Attribute.SKILL: 1, Attribute.MIND: 1},
        weapons=(Weapon(name="Attack", damage=(DamagePart("2"),)),),
    )


def as_new(creature: Creature) -> Creature:
    assert isinstance(creature, Combatant)
    whole = replace(creature, wounds=0, statuses=(), guard=0, fatigue=0, final_blows=0, dead=False)
    whole = replace(catalogue_copies.with_serials(whole), used={}, fired={}, riding=None)
    if isinstance(whole, Vehicle):
        whole = replace(whole, fuel_used=0, visible=())
    if not isinstance(whole, Npc):
        return whole
    # Every enemy copied from a statblock would otherwise be somebody's companion.
    bond = None if whole.role is Role.STATBLOCK else whole.companion
    return replace(whole, riders=(), morale=None, taming=None, companion=bond)


def as_individual(documents: Documents, id: Id) -> Npc:
    """Until its fight starts, it goes on taking its share of the pool."""
    npc = documents.get(id, Npc)
    base = figures.base_health(documents, npc)
    return replace(npc, health=base.amount, pinned=base.key != "pool")


def summary(creature: Creature) -> str:
    if isinstance(creature, Character):
        return f"Level {creature.level} {creature.species}".strip()
    if isinstance(creature, Vehicle):
        tiles = f"{creature.length}×{creature.width}"
        return f"{creature.build} vehicle · {tiles} · Armor {creature.armor}"
    assert isinstance(creature, Npc)
    if creature.companion:
        return f"{creature.companion.bond} companion"
    if creature.mount:
        return f"{creature.size} mount · Movement {creature.movement}"
    rank = "" if creature.rank is Rank.STANDARD else f" {creature.rank.label.lower()}"
    delay = f"{creature.delay.kind} {creature.delay.turns}"
    return f"{creature.size}{rank} · Armor {creature.armor} · {delay}"


def vitals(documents: Documents, id: Id) -> Vitals:
    creature = documents.get(id, Combatant)
    maximum = figures.max_health(documents, creature).value
    health = max(maximum - creature.wounds, 0)
    down = creature.dead or (not health and figures.is_down(documents, creature))
    if morale := followers.morale_of(documents, creature):
        health, maximum = morale.left, morale.most
    own = _chips(creature, down)
    chips = (*own, *followers.chips(documents, creature), *_load_chips(documents, creature))
    return Vitals(health, maximum, figures.guard(documents, creature), down, chips, creature.dead)


def key_figures(documents: Documents, id: Id) -> list[KeyFigure]:
    creature = documents.get(id, Combatant)
    left, maximum = figures.health(documents, creature), figures.max_health(documents, creature)
    health = _out_of(outcomes.health_word(creature), left, maximum)
    if morale := followers.morale_of(documents, creature):
        why = f"In the place of Health {health.shown}."
        health = KeyFigure("Morale", f"{morale.left}/{morale.most}", why)
    armor = _key_figure(figures.armor(documents, creature))
    movement = _key_figure(figures.movement(documents, creature))
    if isinstance(creature, Vehicle):
        tank, load = figures.max_fuel(documents, creature), equipment.cargo(documents, creature)
        fuel = _out_of("Fuel", figures.fuel(documents, creature), tank)
        seats = KeyFigure("Seats", f"{len(followers.riders(documents, creature))}/{creature.seats}")
        capacity = KeyFigure("Capacity", str(creature.capacity), load.text)
        return [health, armor, movement, fuel, seats, capacity]
    if not isinstance(creature, Character):
        return [health, armor, movement, _key_figure(figures.actions(documents, creature))]
    # Where there are no feats, these come out as Style and Skill.
    asked = Feat.AWARENESS, Feat.INSIGHT if edition_of(documents).has_feats else Feat.REFLEX
    senses = (figures.feat(documents, creature, each) for each in asked)
    delayed = "The next failure gives none." if creature.grace.delayed else "A failure gives one."
    return [
        health,
        armor,
        *(KeyFigure(sense.name, signed(sense.value), sense.explain()) for sense in senses),
        KeyFigure("Grace", str(creature.grace.points), f"Grace {creature.grace.points}. {delayed}"),
        _mana(documents, creature),
        movement,
    ]


def all_figures(documents: Documents, id: Id) -> dict[str, int]:
    creature = documents.get(id, Combatant)
    character = creature if isinstance(creature, Character) else None
    caster = character if character and figures.has_mana(character) else None
    summed = {
        Stat.ARMOR: figures.armor,
        Stat.MOVEMENT: figures.movement,
        Stat.ACTIONS: figures.actions,
        Stat.ATTACKS: figures.attacks,
        Stat.REACTIONS: figures.reactions,
        Stat.SPELL_DAMAGE: figures.spell_damage,
        Stat.SPELL_CS: figures.spell_cs,
    }
    found = {
        "Health": figures.health(documents, creature),
        "Max Health": figures.max_health(documents, creature).value,
        "Guard": figures.guard(documents, creature),
        "Mana": figures.mana(documents, caster) if caster else 0,
        "Max Mana": figures.max_mana(documents, caster).value if caster else 0,
        **{stat.label: max(of(documents, creature).value, 0) for stat, of in summed.items()},
        Stat.SPELL_ATTACK.label: figures.spell_attack(documents, creature).value,
        "Level": figures.level(documents, creature),
        "Fatigue": creature.fatigue,
        "Final Blows": creature.final_blows,
        **{each.label: figures.attribute(documents, creature, each).amount for each in Attribute},
        **{each.label: figures.feat(documents, creature, each).value for each in Feat},
    }
    if character:
        limit = figures.encumbrance_limit(documents, character).value
        found |= {"Grace": character.grace.points, Stat.ENCUMBRANCE.label: limit}
    if morale := followers.morale_of(documents, creature):
        found["Morale"] = morale.left
    if isinstance(creature, Vehicle):
        found["Fuel"] = figures.fuel(documents, creature)
    return found


def _key_figure(figure: Figure) -> KeyFigure:
    return KeyFigure(figure.name, unicode_minus(max(figure.value, 0)), figure.explain())


def _mana(documents: Documents, character: Character) -> KeyFigure:
    if not figures.has_mana(character):
        return KeyFigure("Mana", "–", "Only spellcasters have Mana.")
    left, maximum = figures.mana(documents, character), figures.max_mana(documents, character)
    return _out_of("Mana", left, maximum)


def _out_of(name: str, left: int, maximum: Figure) -> KeyFigure:
    return KeyFigure(name, f"{left}/{maximum.value}", maximum.explain())


def _chips(creature: Combatant, down: bool) -> Iterator[Chip]:
    character = creature if isinstance(creature, Character) else None
    if down:
        yield Chip("Dead" if creature.dead else dying.down_words(creature)[0], Tone.BAD)
    if creature.final_blows and not creature.dead:
        resisted = f"{creature.final_blows}/{figures.final_blows_resisted(creature)}"
        yield Chip(f"Final Blows {resisted}", Tone.BAD, "One more than it can resist kills.")
    if character and character.grace.points:
        yield Chip(f"Grace {character.grace.points}", Tone.GOOD, "Spent whole, after a roll.")
    if creature.fatigue:
        yield Chip(f"Fatigue {creature.fatigue}", Tone.BAD, "Lowers every check and attack.")


def _load_chips(documents: Documents, creature: Combatant) -> Iterator[Chip]:
    if isinstance(creature, Character) and figures.overload(documents, creature):
        yield equipment.load_text(documents, creature)
    elif isinstance(creature, Vehicle):
        load = equipment.cargo(documents, creature)
        if load.tone is Tone.BAD:
            yield load
