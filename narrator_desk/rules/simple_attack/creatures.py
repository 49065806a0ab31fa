"""New creatures, and what is shown of any creature at a glance."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.wording import pluralised, unicode_minus
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities import catalogue, limits
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.conditions import KNOCKED_OUT
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Npc, Weapon
from narrator_desk.rules.system import KeyFigure, Vitals


def new_character(name: str, hp: int | None = None, defence: int | None = None) -> Character:
    return Character(name=name, stated_hp=hp or 0)


def new_npc(name: str) -> Npc:
    return Npc(name=name, minion=True, weapons=(Weapon(name="Attack"),))


def as_new(creature: Creature) -> Creature:
    assert isinstance(creature, Combatant)
    return replace(
        creature, wounds=0, statuses=(), used={}, fired={}, knockouts=0, ritual=None, dead=False
    )


def as_individual(documents: Documents, id: Id) -> Npc:
    return documents.get(id, Npc)


def summary(creature: Creature) -> str:
    assert isinstance(creature, Combatant)
    level = figures.level(creature)
    if figures.is_minion(creature):
        return f"Tier {tier(level)} minion"
    return classes.levels_text(creature.levels) or f"Level {level}"


def vitals(documents: Documents, id: Id) -> Vitals:
    creature = documents.get(id, Combatant)
    maximum = figures.full_hp(documents, creature)
    hp = max(maximum - creature.wounds, 0)
    down = creature.dead or not hp
    return Vitals(hp, maximum, down=down, chips=tuple(_chips(creature, down)), dead=creature.dead)


def key_figures(documents: Documents, id: Id) -> list[KeyFigure]:
    creature = documents.get(id, Combatant)
    maximum, penalty = figures.max_hp(documents, creature), figures.penalty(documents, creature)
    level, pools = figures.level(creature), limits.of_creature(creature)
    lines = dict(descriptions.statblock(documents, creature))
    found = [
        KeyFigure("Hp", f"{figures.hp(documents, creature)}/{maximum.value}", maximum.explain()),
        KeyFigure("Tier", str(tier(level)), f"Level {level}. {lines.get('Abilities', '')}".strip()),
        KeyFigure("Penalty", unicode_minus(-penalty.value), penalty.explain()),
        KeyFigure("Defenses", str(len(creature.defenses)), lines.get("Defenses", "None.")),
        KeyFigure(
            "Uses",
            f"{sum(p.left(creature) for p in pools)}/{sum(p.size for p in pools)}",
            "\n".join(f"{p.pips(creature)} {p.name}" for p in pools) or "Nothing is limited.",
        ),
    ]
    if isinstance(creature, Character):
        hours = f"After {pluralised(tier(level), 'KO')} in a day, each lasts 1d6 hours."
        found.append(KeyFigure("KOs", f"{creature.knockouts}/{tier(level)}", hours))
    return found


def all_figures(documents: Documents, id: Id) -> dict[str, int]:
    creature = documents.get(id, Combatant)
    left, maximum = figures.hp(documents, creature), figures.full_hp(documents, creature)
    return {
        "Health": left,
        "Max Health": maximum,
        "Hp": left,
        "Max Hp": maximum,
        "Level": figures.level(creature),
        "Tier": tier(figures.level(creature)),
        "Penalty": figures.penalty(documents, creature).value,
        "KOs": creature.knockouts,
    }


def _chips(creature: Combatant, down: bool) -> Iterator[Chip]:
    if down and not creature.status(KNOCKED_OUT):
        waking = isinstance(creature, Character)
        yield Chip("Dead" if creature.dead else "Waking" if waking else "Out", Tone.BAD)
    if ritual := creature.ritual:
        left = pluralised(ritual.left, "round") if ritual.left else "ready"
        yield Chip(f"{catalogue.title(ritual.known)} · {left}", Tone.GOOD, "A crit breaks it.")
