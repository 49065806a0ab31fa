"""New creatures, and what is shown of any creature at a glance."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.figures import Figure, minus, signed
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc, Part, Weapon
from narrator_desk.rules.mythlight.words import FINAL_BLOWS_RESISTED, Attribute, Feat, Rank, Stat
from narrator_desk.rules.system import Chip, Fact, Tone, Vitals


def new_character(name: str, health: int | None = None, armor: int | None = None) -> Character:
    stated = {Stat.HEALTH: health, Stat.ARMOR: armor}
    return Character(name=name, stated={k: v for k, v in stated.items() if v is not None})


def new_npc(name: str) -> Npc:
    return Npc(
        name=name,
        attributes={Attribute.BODY: 2, Attribute.SKILL: 1, Attribute.MIND: 1},
        weapons=(Weapon(name="Attack", damage=(Part("2"),)),),
    )


def renewed(creature: Creature) -> Creature:
    assert isinstance(creature, Combatant)
    return replace(creature, wounds=0, statuses=(), guard=0, fatigue=0, dead=False)


def made_individual(documents: Documents, id: Id) -> Npc:
    npc = documents.get(id, Npc)
    return replace(npc, health=figures.base_health(documents, npc).amount, pinned=True)


def summary(creature: Creature) -> str:
    if isinstance(creature, Character):
        return f"Level {creature.level} {creature.species}".strip()
    assert isinstance(creature, Npc)
    rank = "" if creature.rank is Rank.STANDARD else f" {creature.rank.lower()}"
    delay = f"{creature.delay.kind} {creature.delay.turns}"
    return f"{creature.size}{rank} · Armor {creature.armor} · {delay}"


def vitals(documents: Documents, id: Id) -> Vitals:
    creature = figures.of(documents, id)
    maximum = figures.max_health(documents, creature).value
    health = max(maximum - creature.wounds, 0)
    down = creature.dead or not health
    return Vitals(health, maximum, creature.guard, down, tuple(_chips(creature, down)))


def facts(documents: Documents, id: Id) -> list[Fact]:
    creature = figures.of(documents, id)
    maximum = figures.max_health(documents, creature)
    health = Fact(
        "Health", f"{figures.health(documents, creature)}/{maximum.value}", maximum.explain()
    )
    armor = _plain(figures.armor(documents, creature))
    movement = _plain(figures.movement(documents, creature))
    if not isinstance(creature, Character):
        return [health, armor, movement, _plain(figures.actions(documents, creature))]
    senses = (figures.feat(documents, creature, each) for each in (Feat.AWARENESS, Feat.INSIGHT))
    delayed = "The next failure gives none." if creature.grace.delayed else "A failure gives one."
    return [
        health,
        armor,
        *(Fact(sense.name, signed(sense.value), sense.explain()) for sense in senses),
        Fact("Grace", str(creature.grace.points), f"Grace {creature.grace.points}. {delayed}"),
        _mana(documents, creature),
        movement,
    ]


def _plain(figure: Figure) -> Fact:
    return Fact(figure.name, minus(max(figure.value, 0)), figure.explain())


def _mana(documents: Documents, character: Character) -> Fact:
    if not figures.has_mana(character):
        return Fact("Mana", "–", "Only spellcasters have Mana.")
    maximum = figures.max_mana(documents, character)
    return Fact("Mana", f"{figures.mana(documents, character)}/{maximum.value}", maximum.explain())


def _chips(creature: Combatant, down: bool) -> Iterator[Chip]:
    character = creature if isinstance(creature, Character) else None
    if down:
        yield Chip(
            "Dead" if creature.dead else "Unconscious" if character else "Defeated", Tone.BAD
        )
    if character and character.final_blows and not character.dead:
        resisted = f"{character.final_blows}/{FINAL_BLOWS_RESISTED}"
        yield Chip(f"Final Blows {resisted}", Tone.BAD, "The fifth kills.")
    if character and character.grace.points:
        yield Chip(f"Grace {character.grace.points}", Tone.GOOD, "Spent whole, after a roll.")
    if creature.fatigue:
        yield Chip(f"Fatigue {creature.fatigue}", Tone.BAD, "Lowers every check and attack.")
