"""A Mythlight creature in words."""

from collections.abc import Iterable, Iterator, Mapping

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import ability_text
from narrator_desk.rules.mythlight.catalogue_entries import Power, Weapon
from narrator_desk.rules.mythlight.conditions import immunity_label
from narrator_desk.rules.mythlight.constants import FLUENT
from narrator_desk.rules.mythlight.documents import Character, Combatant, DelayKind, Npc, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Attribute
from narrator_desk.rules.mythlight.followers import relations
from narrator_desk.ui.kit.text_card import CardSection

CardLine = tuple[str, str]


def card(documents: Documents, creature: Creature) -> list[CardSection]:
    assert isinstance(creature, Combatant)

    def lines(entries: Iterable[Weapon | Power]) -> list[CardLine]:
        return [line(documents, creature, each) for each in entries]

    casts = creature.spells or (isinstance(creature, Character) and figures.has_mana(creature))
    spells = [_spell_figures(documents, creature), *lines(creature.spells)] if casts else []
    about = [*_abilities(documents, creature), *_defences(creature)]
    about += _relations(documents, creature)
    gear = "Modifications" if isinstance(creature, Vehicle) else "Gear"
    return [
        CardSection("", about),
        CardSection("Attacks", lines(creature.weapons)),
        CardSection("Traits", lines(creature.traits)),
        CardSection("Spells", spells),
        CardSection(gear, lines(creature.gear)),
    ]


def line(documents: Documents, owner: Combatant, entry: Weapon | Power) -> CardLine:
    if isinstance(entry, Weapon):
        return entry.name, str(ability_text.about_weapon(documents, owner, entry))
    return entry.name, str(ability_text.about(documents, owner, entry))


def written_languages(scores: Mapping[str, int]) -> str:
    """One that is spoken fluently has no score after it."""
    return ", ".join(name if n >= FLUENT else f"{name} {n}" for name, n in scores.items())


def _relations(documents: Documents, creature: Combatant) -> Iterator[CardLine]:
    if aboard := relations.riders(documents, creature):
        yield "Carries", ", ".join(each.name for each in aboard)
    if master := relations.controller(documents, creature):
        yield "Companion of", master.name
    if isinstance(creature, Character) and creature.languages:
        yield "Speaks", written_languages(creature.languages)


def _abilities(documents: Documents, creature: Combatant) -> Iterator[CardLine]:
    if isinstance(creature, Vehicle):
        return
    if (is_npc := isinstance(creature, Npc)) or not edition_of(documents).has_feats:
        own = tuple(Attribute)[:3] if is_npc else Attribute
        scores = (figures.attribute(documents, creature, each) for each in own)
        yield "", " · ".join(f"{score.label} {signed(score.amount)}" for score in scores)
        if isinstance(creature, Npc) and not (creature.companion or creature.mount):
            yield "Turn Delay", _delay(creature)
        return
    for attribute in Attribute:
        totals = (figures.feat(documents, creature, feat) for feat in attribute.feats)
        yield "", " · ".join(f"{t.name}\N{NO-BREAK SPACE}{signed(t.value)}" for t in totals)


def _delay(npc: Npc) -> str:
    turns = pluralised(npc.delay.turns, "player turn")
    if npc.delay.kind is DelayKind.RECURSIVE:
        return f"every {pluralised(max(npc.delay.turns, 1), 'player turn')}"
    return f"after {turns}" if npc.delay.turns else "acts first"


def _defences(creature: Combatant) -> list[CardLine]:
    lists = {
        "Weak to": creature.weaknesses,
        "Resists": creature.resistances,
        "Immune to": creature.immunities,
    }
    return [(lead, ", ".join(map(immunity_label, types))) for lead, types in lists.items() if types]


def _spell_figures(documents: Documents, caster: Combatant) -> CardLine:
    attack, harm, cs = (
        figure(documents, caster).value
        for figure in (figures.spell_attack, figures.spell_damage, figures.spell_cs)
    )
    return "", f"Attack {signed(attack)} · Damage {signed(harm)} · CS {cs}"
