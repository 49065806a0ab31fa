"""NPCs by role and rank, within the rulebook's budgets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id, Value
from narrator_desk.model.npc_ranks import USUAL_PARTY, CombatRole, Rank
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.model.wording import signed
from narrator_desk.refusal import Refusal
from narrator_desk.resource_paths import resource
from narrator_desk.rules.engine.summons import all_statblocks
from narrator_desk.rules.mythlight import catalogue_contents, catalogue_copies, figures
from narrator_desk.rules.mythlight.abilities import ability_text
from narrator_desk.rules.mythlight.catalogue_entries import (
    CatalogueEntry,
    DamagePart,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.catalogue_shipped import match_key
from narrator_desk.rules.mythlight.characters import npc_budgets
from narrator_desk.rules.mythlight.documents import Combatant, DelayKind, Npc, TurnDelay
from narrator_desk.rules.mythlight.enums import Attribute, DamageType
from narrator_desk.rules.mythlight.rolling import attacks, weapon_choice
from narrator_desk.rules.statblock_interface import ENTRIES_BY_RANK, Description, Outline

P = TypeVar("P", Trait, Spell)

_USUAL_HEALTH, _USUAL_ARMOR, _USUAL_ATTACK = 8, 8, 3
_BLOWS_TO_FELL = 4
"""A character, by a standard NPC."""
_SPELL_DAMAGE, _NPC_EDGE, _TRAIT_POINT = 2.0, 1.0, 0.14
"""What `strength` reckons with. They make it agree with forecasts."""
_FEROCITY = 1.35
"""What each step multiplies damage by."""
_STEP = {Rank.MINION: 1, Rank.STANDARD: 2, Rank.BOSS: 3}
"""Damage is in proportion to it, and each adds 1 Armor."""


class _Role(Value, frozen=True):
    """A standard NPC's figures."""

    attributes: Mapping[Attribute, int]
    armor: int
    movement: int
    delay: int
    damage: float
    """As a multiple of the usual."""
    range: int = 1
    resists: tuple[DamageType, ...] = ()
    weak: tuple[DamageType, ...] = ()


def build(documents: Documents, outline: Outline) -> Npc:
    role, size = _roles()[outline.role], _party_size(documents)
    health = figures.party_health(documents) / size or _USUAL_HEALTH
    damage = max(round(health / _BLOWS_TO_FELL * role.damage * _FEROCITY**outline.ferocity), 1)
    harm = outline.harm if outline.harm in tuple(DamageType) else ""
    standard = Npc(
        name=outline.name,
        attributes=_focused(role.attributes, outline.ferocity),
        weapons=(
            Weapon(name=outline.weapon, damage=(DamagePart(str(damage), harm),), range=role.range),
        ),
        resistances=role.resists,
        weaknesses=role.weak,
        health=round(health),
        pinned=True,
        armor=role.armor,
        delay=TurnDelay(turns=role.delay),
        movement=role.movement,
    )
    most = ENTRIES_BY_RANK[outline.rank]
    traits = _named(documents, Trait, outline.abilities)[:most]
    # An NPC has no Mana, so nothing else would keep it from its best spell on every Action.
    spells = (
        replace(each, uses=1, refresh=Period.FIGHT) if each.level and not each.uses else each
        for each in _named(documents, Spell, outline.spells)[:most]
    )
    npc = replace(with_rank(documents, standard, outline.rank), traits=traits, spells=tuple(spells))
    if npc.rank is Rank.BOSS:
        turns = min(max(npc.delay.turns - int(outline.ferocity / 2), 1), size)
        npc = replace(npc, delay=replace(npc.delay, turns=turns))
    return catalogue_copies.with_serials(npc)


def rank(npc: Creature) -> Rank:
    assert isinstance(npc, Npc)
    return npc.rank


def with_rank(documents: Documents, npc: Creature, rank: Rank) -> Npc:
    """A boss has the whole pool of Health, and two turns in a scene."""
    assert isinstance(npc, Npc)
    old, size = npc.rank, _party_size(documents)
    if rank is old:
        return npc

    def scaled(part: DamagePart) -> DamagePart:
        if not part.amount.isdecimal() or part.amount == "0":
            return part
        return replace(part, amount=str(_scaled(int(part.amount), _STEP[rank], _STEP[old])))

    delay = replace(npc.delay, kind=DelayKind.FIXED) if old is Rank.BOSS else npc.delay
    return replace(
        npc,
        rank=rank,
        attributes=_attributes(npc, rank),
        health=_scaled(npc.health, old.against(size), rank.against(size)),
        armor=max(npc.armor + _STEP[rank] - _STEP[old], 0),
        delay=TurnDelay(DelayKind.RECURSIVE, (size + 1) // 2) if rank is Rank.BOSS else delay,
        weapons=tuple(replace(e, damage=tuple(map(scaled, e.damage))) for e in npc.weapons),
    )


def strength(documents: Documents, id: Id) -> float:
    creature = documents.get(id, Combatant)

    def dealt(weapon: Weapon) -> float:
        damage = sum(formulas.likely(part.amount, lambda _: 0) for part in weapon.damage)
        return damage * _chance(attacks.attack_bonus(documents, creature, weapon).value)

    turns, best = 1.0, max(map(dealt, creature.weapons or [weapon_choice.main_weapon(creature)]))
    if creature.spells:
        damage = _SPELL_DAMAGE + figures.spell_damage(documents, creature).value
        best = max(best, damage * _chance(figures.spell_attack(documents, creature).value))
    if isinstance(creature, Npc) and creature.delay.kind is DelayKind.RECURSIVE:
        turns = _party_size(documents) / max(creature.delay.turns, 1)
    if isinstance(creature, Npc):
        best *= _NPC_EDGE + _TRAIT_POINT * sum(each.cost for each in creature.traits)
    hit = _chance(_USUAL_ATTACK, figures.armor(documents, creature).value)
    return sqrt(figures.max_health(documents, creature).value / hit * max(best, 0.1) * turns)


def health_range(documents: Documents, id: Id, count: int) -> tuple[int, int]:
    """A share of the easy pool to one of the hard, and enough to pay for traits and spells."""
    npc, whole = documents.get(id, Npc), figures.party_health(documents)
    whole = whole or USUAL_PARTY * _USUAL_HEALTH
    least, *_, most = (
        -(-whole * n // (2 * count)) for n in figures.HALVES_OF_PARTY_HEALTH.values()
    )
    least = max(least, 2 * max(sum(each.cost for each in npc.traits), len(npc.spells)))
    return least, max(least, most)


def describe(documents: Documents, id: Id) -> Description:
    npc = documents.get(id, Npc)
    weapon = weapon_choice.main_weapon(npc)
    scores = " · ".join(f"{which.label} {signed(n)}" for which, n in npc.attributes.items() if n)
    return Description(
        f"Movement {figures.movement(documents, npc).value} · {scores}",
        f"{weapon.name}: {ability_text.about_weapon(documents, npc, weapon)}",
        {each.name: str(ability_text.about(documents, npc, each)) for each in npc.traits},
        {each.name: str(ability_text.about(documents, npc, each)) for each in npc.spells},
    )


@cache
def _roles() -> Mapping[CombatRole, _Role]:
    stored = resource("roles", "mythlight.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[CombatRole, _Role])


def _party_size(documents: Documents) -> int:
    return len(party(documents)) or USUAL_PARTY


def _named(documents: Documents, kind: type[P], names: Sequence[str]) -> tuple[P, ...]:
    """From the catalogue, or else as some statblock has it."""
    listed: list[CatalogueEntry] = []
    for npc in all_statblocks(documents):
        listed += npc.powers() if isinstance(npc, Npc) else ()
    listed += catalogue_contents.entries(documents)
    known = {match_key(each.name): each for each in listed if isinstance(each, kind)}
    for name in names:
        if match_key(name) not in known:
            raise Refusal(f"The catalogue has no {kind.__name__.lower()} called “{name}”.")
    return tuple(catalogue_copies.copy_of(known[match_key(name)]) for name in names)


def _focused(usual: Mapping[Attribute, int], steps: int) -> dict[Attribute, int]:
    """With a point moved to the highest for each step, or away from it."""
    scores = Counter(usual)
    main, *others = (which for which, _ in scores.most_common())
    for _ in range(abs(steps)):
        giver = max(others, key=scores.__getitem__) if steps > 0 else main
        taker = main if steps > 0 else min(others, key=scores.__getitem__)
        if scores[giver] > (giver is main):
            scores.update({giver: -1, taker: 1})
    return dict(scores)


def _attributes(npc: Npc, rank: Rank) -> dict[Attribute, int]:
    """The highest gains or loses what the ranks' budgets differ by, but only toward the new one."""
    budget = npc_budgets.attribute_points(replace(npc, rank=rank))
    change = budget.allowed - npc_budgets.attribute_points(npc).allowed
    scores = Counter(npc.attributes or {Attribute.BODY: 0})
    scores[scores.most_common(1)[0][0]] += max(min(change, budget.left), 0)
    for _ in range(-max(change, budget.left)):
        scores[scores.most_common(1)[0][0]] -= 1
    return dict(scores)


def _scaled(figure: int, times: int, over: int) -> int:
    return max(int(figure * times / over + 0.5), 1)


def _chance(bonus: int, armor: int = _USUAL_ARMOR) -> float:
    """That 2d6 reaches it, as a straight line."""
    return min(max(0.57 + 0.12 * (7 + bonus - armor), 0.1), 0.95)
