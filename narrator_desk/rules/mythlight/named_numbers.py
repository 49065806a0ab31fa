"""The numbers of a creature that a formula can name."""

from collections.abc import Callable
from functools import lru_cache

from narrator_desk.dice.notation import parse
from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents
from narrator_desk.model.figures import Figure
from narrator_desk.rules.engine.company import company, side_of
from narrator_desk.rules.mythlight import counters, figures, restrictions
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import (
    Attribute,
    Counter,
    Feat,
    Stat,
)
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.items import wielding
from narrator_desk.rules.mythlight.rolling import attacks, weapon_choice

_Number = Callable[[Documents, Combatant], int]


def _figure(figure: Callable[[Documents, Combatant], Figure]) -> _Number:
    return lambda documents, creature: figure(documents, creature).value


def _feat(feat: Feat) -> _Number:
    return lambda documents, creature: figures.feat(documents, creature, feat).value


def _attribute(attribute: Attribute) -> _Number:
    return lambda documents, creature: figures.attribute(documents, creature, attribute).amount


def _counter(counter: Counter) -> _Number:
    return lambda documents, creature: counters.count(documents, creature, counter) or 0


def _max_mana(documents: Documents, creature: Combatant) -> int:
    return figures.max_mana(documents, creature).value if isinstance(creature, Character) else 0


@lru_cache(maxsize=1024)
def _mean(amount: str) -> int:
    from narrator_desk.dice.odds import odds  # Keeps the distributions out of loading.

    expression = parse(amount)
    return round(float(odds(expression).mean)) if expression.fixed is None else expression.fixed


def _weapon_damage(_: Documents, creature: Combatant) -> int:
    return sum(_mean(part.amount) for part in weapon_choice.main_weapon(creature).damage)


def _melee_damage(_: Documents, creature: Combatant) -> int:
    held = weapon_choice.melee_weapons(creature)
    return max(sum(_mean(part.amount) for part in each.damage) for each in held)


def _weapon_accuracy(documents: Documents, creature: Combatant) -> int:
    return attacks.attack_bonus(documents, creature, weapon_choice.main_weapon(creature)).value


def _ranged_damage(_: Documents, creature: Combatant) -> int:
    return sum(_mean(part.amount) for part in weapon_choice.ranged_weapon(creature).damage)


def _ranged_accuracy(documents: Documents, creature: Combatant) -> int:
    return attacks.attack_bonus(documents, creature, weapon_choice.ranged_weapon(creature)).value


def _weapon_range(documents: Documents, creature: Combatant) -> int:
    weapon = max(creature.weapons, key=weapon_choice.reach_of, default=weapon_choice.UNARMED)
    attack = attacks.weapon_attack(creature.id, weapon)
    return figures.reach(documents, creature, weapon_choice.reach_of(weapon), attack)


def _allies(documents: Documents, creature: Combatant) -> int:
    sides, own = company(documents).sides, side_of(documents, creature.id)
    others = (
        documents.get(id, Combatant) for id in sides if id != creature.id and sides[id] is own
    )
    return sum([not figures.is_out(documents, each) for each in others])


def _final_blows_left(_: Documents, creature: Combatant) -> int:
    return max(figures.final_blows_resisted(creature) - creature.final_blows, 0)


def _attacks_made(documents: Documents, creature: Combatant) -> int:
    """With the one that is being made."""
    fight = action_economy.fight_of(documents, creature.id)
    return fight.turn_states[creature.id].attacks if fight else 0


def _moved(documents: Documents, creature: Combatant) -> int:
    fight = action_economy.fight_of(documents, creature.id)
    return fight.turn_states[creature.id].moved if fight else 0


def _actions_taken(documents: Documents, creature: Combatant) -> int:
    fight = action_economy.fight_of(documents, creature.id)
    return fight.turn_states[creature.id].acted if fight else 0


def _reactions_left(documents: Documents, creature: Combatant) -> int:
    fight = action_economy.fight_of(documents, creature.id)
    spent = fight.turn_states[creature.id].reactions if fight else 0
    return max(figures.reactions(documents, creature).value - spent, 0)


def _encumbrance(documents: Documents, creature: Combatant) -> int:
    return (
        figures.encumbrance_limit(documents, creature).value
        if isinstance(creature, Character)
        else 0
    )


def _cantrips(_: Documents, creature: Combatant) -> int:
    """Those that its traits teach count though they have not been picked."""
    taught = sum(each.teaches.cantrips for each in creature.traits)
    return max(taught, sum(not each.level for each in creature.spells))


_COUNTERS = Counter.GUARD, Counter.MANA, Counter.GRACE, Counter.FATIGUE
NUMBERS: dict[str, tuple[str, _Number]] = {
    "level": ("Level", figures.level_in_rules),
    "health": ("Health", figures.health),
    "max_health": ("Maximum Health", _figure(figures.max_health)),
    "armor": ("Armor", _figure(figures.armor)),
    "movement": ("Movement", _figure(figures.movement)),
    "spell_damage": ("Spell damage", _figure(figures.spell_damage)),
    "spell_cs": ("Spell CS", _figure(figures.spell_cs)),
    "max_mana": ("Maximum Mana", _max_mana),
    "size": ("Size", lambda _, creature: tuple(Size).index(creature.size) - 1),
    "final_blows_left": ("Final Blow resistances left", _final_blows_left),
    "weapon_damage": ("Weapon damage", _weapon_damage),
    "melee_damage": ("Melee weapon’s damage", _melee_damage),
    "paths": (
        "Paths begun",
        lambda _, own: len({p for e in own.traits if e.cost for p in e.paths}),
    ),
    "weapon_accuracy": ("Weapon’s attack bonus", _weapon_accuracy),
    "weapon_range": ("Weapon’s range", _weapon_range),
    "ranged_damage": ("Ranged weapon’s damage", _ranged_damage),
    "ranged_accuracy": ("Ranged weapon’s attack bonus", _ranged_accuracy),
    "allies": ("Number of allies", _allies),
    "companions": ("Number of companions", lambda d, c: len(followers.companions(d, c.id))),
    "final_blows": ("Final Blows taken", _counter(Counter.FINAL_BLOWS)),
    "spells": ("Spells known", lambda _, creature: len(restrictions.spells_kept(creature))),
    "rage_scenes": (
        "Further scenes of Rage",
        lambda d, c: figures.changed(d, c, Stat.RAGE_SCENES, 0, None),
    ),
    "first_level_spells": (
        "Number of level 1 spells",
        lambda _, creature: sum(each.level == 1 for each in restrictions.spells_kept(creature)),
    ),
    "cantrips": ("Cantrips known", _cantrips),
    "best_proficiency": ("Highest weapon proficiency", wielding.best_proficiency),
    "best_finesse": (
        "Highest Finesse proficiency",
        lambda d, c: wielding.best_proficiency(d, c, "finesse"),
    ),
    "best_ranged": (
        "Highest ranged proficiency",
        lambda d, c: max(wielding.best_proficiency(d, c, kind) for kind in ("finesse", "firearm")),
    ),
    "medium_proficiency": (
        "Medium weapon proficiency",
        lambda d, c: wielding.best_proficiency(d, c, "medium"),
    ),
    "actions_taken": ("Actions spent in this fight", _actions_taken),
    "attacks_made": ("Attacks made this turn", _attacks_made),
    "reactions_left": ("Reactions left", _reactions_left),
    "encumbrance": ("Encumbrance limit", _encumbrance),
    "moved": ("Tiles moved this turn", _moved),
    **{each.value: (each.label, _counter(each)) for each in _COUNTERS},
    **{each.value: (each.label, _attribute(each)) for each in Attribute},
    **{each.value: (each.label, _feat(each)) for each in Feat},
}
