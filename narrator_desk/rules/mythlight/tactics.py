"""How Mythlight's creatures fight when nobody plays them."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, Modify
from narrator_desk.model.events import Affected
from narrator_desk.model.figures import Term
from narrator_desk.rules.melee import Melee, mean
from narrator_desk.rules.mythlight import attacks, deeds, figures, outcomes, spells
from narrator_desk.rules.mythlight.conditions import CONDITIONS, PRONE, TAUNT
from narrator_desk.rules.mythlight.documents import (
    Character,
    Combatant,
    Fight,
    Npc,
)
from narrator_desk.rules.mythlight.entries import Spell, Weapon
from narrator_desk.rules.mythlight.events import Hurt
from narrator_desk.rules.mythlight.words import Stat

spent_word = "Mana"
told = (
    "With each Action a creature heals an ally who is at a third of their Health or less. "
    "Otherwise it uses the weapon or spell that promises the most damage, with a little more for a "
    "new condition. A spare Action goes on a helpful spell, or on standing up.",
    "Turn Delay, extra attacks and taunts are obeyed. Mana is spent freely, and Grace whenever it "
    "turns a failure into a success.",
    "Nobody flees, holds an Action, takes a Reaction or strikes a Final Blow.",
)

_CONDITION = 1
"""The damage that a new condition is taken to be worth."""


def take_turn(draft: Draft, melee: Melee) -> None:
    fight = draft.get(melee.encounter, Fight)
    if not (id := fight.active) or id not in melee.sides:
        return
    for _ in range(fight.seats[id].actions - fight.seats[id].spent):
        if not (melee.look() and melee.health[id] and _act(draft, melee, figures.of(draft, id))):
            return


def unused(documents: Documents, id: Id) -> list[str]:
    creature = figures.of(documents, id)
    idle = [each.name for each in creature.spells if not _is_of_use(documents, each)]
    return idle + [each.name for each in creature.traits if not each.effects]


def fights(documents: Documents, id: Id) -> bool:
    return True


def health(documents: Documents, id: Id) -> int:
    creature = figures.of(documents, id)
    return 0 if creature.dead else figures.health(documents, creature)


def spent(documents: Documents, id: Id) -> int:
    character = documents.find(id, Character)
    return character.mana_spent if character else 0


def lost(event: Affected) -> int:
    return event.before - event.after if isinstance(event, Hurt) else 0


def set_health(draft: Draft, id: Id, health: int) -> None:
    """Its traits may add to the figure that is written down."""
    npc = draft.get(id, Npc)
    added = figures.max_health(draft, npc).value - figures.base_health(draft, npc).amount
    draft.put(replace(npc, health=max(health - added, 1), pinned=True))


def book_health(documents: Documents, encounter: Id, id: Id) -> Term:
    share = figures.share(documents, documents.get(encounter, Fight))
    return share or Term("with no party", 0)


def _act(draft: Draft, melee: Melee, creature: Combatant) -> bool:
    """Spend an Action, unless there is nothing worth doing."""
    castable = _castable(draft, creature)
    return (
        _heal(draft, melee, creature, castable)
        or _harm(draft, melee, creature, castable)
        or _prepare(draft, creature, castable)
    )


def _heal(draft: Draft, melee: Melee, healer: Combatant, castable: list[Spell]) -> bool:
    cures = [spell for spell in castable if spell.healing and not spell.damage]
    for id in melee.in_danger(healer.id) if cures else ():
        if not figures.is_out(draft, figures.of(draft, id)):
            spells.cast(draft, healer.id, max(cures, key=lambda spell: spell.healing), [id])
            return True
    return False


def _harm(draft: Draft, melee: Melee, attacker: Combatant, castable: list[Spell]) -> bool:
    means: list[Weapon | Spell] = [each for each in castable if _harms(draft, each)]
    attacked = draft.get(melee.encounter, Fight).seats[attacker.id].attacks
    if attacked and attacked >= figures.attacks(draft, attacker).value:
        means = [each for each in means if isinstance(each, Spell) and each.resist]
    else:
        means[:0] = attacker.weapons or (attacks.UNARMED,)
    for id in _targets(melee, attacker) if means else ():
        target = figures.of(draft, id)
        worths = [_worth(draft, attacker, each, target) for each in means]
        if max(worths) > 0:
            best = means[worths.index(max(worths))]
            if isinstance(best, Weapon):
                attacks.with_weapon(draft, attacker.id, best, id)
            else:
                spells.cast(draft, attacker.id, best, [id])
            return True
    return False


def _prepare(draft: Draft, creature: Combatant, castable: list[Spell]) -> bool:
    if creature.status(PRONE):
        next(each for each in deeds.offered(draft, creature.id, ()) if each.key == "stand").edit(
            draft
        )
        return True
    for spell in castable:
        if not _harms(draft, spell) and _is_new(draft, spell, creature, helpful=True):
            spells.cast(draft, creature.id, spell, [creature.id])
            return True
    return False


def _targets(melee: Melee, attacker: Combatant) -> list[Id]:
    foes, taunt = melee.foes(attacker.id), attacker.status(TAUNT)
    return [taunt.source] if taunt and taunt.source in foes else foes


def _castable(documents: Documents, caster: Combatant) -> list[Spell]:
    if not (caster.spells and isinstance(caster, Character)):
        return list(caster.spells)
    mana = figures.mana(documents, caster)
    return [spell for spell in caster.spells if spell.level <= mana]


def _worth(
    documents: Documents, attacker: Combatant, attack: Weapon | Spell, target: Combatant
) -> float:
    spell = attack.damage and isinstance(attack, Spell)
    bonus = figures.spell_damage(documents, attacker).value if spell else 0
    worth = _CONDITION * _is_new(documents, attack, target, helpful=False)
    for part in attack.damage:
        worth += outcomes.weigh(target, Damage(round(mean(part.amount)) + bonus, part.type))[0]
        bonus = 0
    return worth


def _harms(documents: Documents, spell: Spell) -> bool:
    return bool(spell.damage) or any(_conditions(documents, spell, helpful=False))


def _is_of_use(documents: Documents, spell: Spell) -> bool:
    helps = spell.healing or any(_conditions(documents, spell, helpful=True))
    return bool(helps) or _harms(documents, spell)


def _is_new(documents: Documents, attack: Weapon | Spell, to: Combatant, helpful: bool) -> bool:
    return bool(attack.inflicts) and not all(
        map(to.status, _conditions(documents, attack, helpful))
    )


def _conditions(documents: Documents, attack: Weapon | Spell, helpful: bool) -> Iterator[Id]:
    """Those that it gives, and that matter where nobody moves."""
    for infliction in attack.inflicts:
        rule = CONDITIONS.rule(documents, infliction)
        if rule and rule.helpful == helpful:
            moves = (isinstance(e, Modify) and e.figure == Stat.MOVEMENT for e in rule.effects)
            if rule.id == TAUNT or not all(moves):
                yield rule.id
