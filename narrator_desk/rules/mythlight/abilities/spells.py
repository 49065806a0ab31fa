"""Casting a spell: its Mana, upcasting, rituals and Madness."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.names import names_in
from narrator_desk.model.rule_language.rules import Check, DealDamage, Heal, Step, on
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import figures, restrictions
from narrator_desk.rules.mythlight.abilities import costs, further_casts, powers, read_rules
from narrator_desk.rules.mythlight.abilities.further_casts import Cast
from narrator_desk.rules.mythlight.abilities.rolled_steps import OF_A_CAST, PowerUse
from narrator_desk.rules.mythlight.catalogue_entries import Area, Spell
from narrator_desk.rules.mythlight.conditions import MADNESS
from narrator_desk.rules.mythlight.constants import ANY_RANGE, HIGHEST_SPELL_LEVEL
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Fact, Feat, Growth, PowerTag, School, Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.rolling import checks, range_cover_light
from narrator_desk.rules.registry import system_of

_REMEMBERED = 12
"""How many of a fight's latest spells are kept, for another to copy."""
FOR_NOTHING = {Fact.FREE_CAST.value: 1}
"""Among the numbers of a cast whose cost is waived."""


class Casting(Struct, frozen=True):
    """The `details` of a spell that is being cast."""

    spell: Spell
    targets: Sequence[Id]
    numbers: Mapping[str, int]


def cast(
    draft: Draft,
    actor: Id,
    spell: Spell,
    targets: Sequence[Id],
    area: Template | None = None,
    ritual_level: int | None = None,
) -> None:
    if powers.switched_off(draft, actor, spell):
        return
    caster = draft.get(actor, Combatant)
    spell, written = costs.as_known(draft, caster, spell), spell
    several = further_casts.is_multicast(spell)
    ritual, aimed = ritual_level is not None, len(targets) if several and not spell.area else 0
    level = ask_level(draft, caster, spell, False, aimed) if ritual_level is None else ritual_level
    spell, numbers = _grown(draft, spell, _upcast(draft, caster, spell, level))
    if spell.level < written.level and edition_of(draft, caster).spells_name_their_bonus:
        numbers["spell_damage"] = 0
    casts: list[Cast] = [(spell, targets)] * (1 + several * numbers["upcast"])
    if casts[1:]:
        casts = further_casts.multicast(draft, actor, spell, targets, len(casts), bool(area))
        reached = {id for _, whom in casts for id in whom}
        numbers = _as_written(spell) | {"casts": len(casts), "different_targets": len(reached)}
    targets, first_area = powers.aim(draft, actor, spell, casts[0][1], area, actor)
    rolled = powers.spend(draft, actor, spell, targets)
    costs.spend_use(draft, actor, spell)
    if ritual and not _ritual_works(draft, caster):
        return
    if (paid := 0 if ritual else _pay(draft, actor, spell, level)) is None:
        return
    numbers |= FOR_NOTHING if ritual else {}
    chain = further_casts.chained(draft, actor, spell, targets)
    _take_hold(draft, actor, rolled, targets, first_area, {**numbers, "mana_paid": paid}, chain)
    attacked = read_rules.must_attack(rolled)
    for number, (each, whom) in enumerate(casts[1:], 2):
        where = area if each is spell else None
        if where and where.shape.is_aimed and draft.ask.whether("turn", f"Turn cast {number}"):
            whom, where = (), None
        attacked |= cast_unpaid(draft, actor, each, whom, where, numbers, counts=not attacked)


def cast_unpaid(
    draft: Draft,
    actor: Id,
    spell: Spell,
    targets: Sequence[Id],
    area: Template | None = None,
    numbers: Mapping[str, int] = {},
    counts: bool = False,
) -> bool:
    """A cast that is paid for already. One that `counts` can be an attack: say whether it was."""
    targets, area = powers.aim(draft, actor, spell, targets, area, actor)
    rolled = powers.as_rolled(draft, actor, spell, targets)
    if counted := counts and read_rules.must_attack(rolled):
        action_economy.count_attack(draft, actor)
    _take_hold(
        draft, actor, rolled, targets, area, {**_as_written(spell), **numbers, "mana_paid": 0}
    )
    return counted


@contextmanager
def cast_at_a_moment(
    draft: Draft, actor: Id, spell: Spell, upcast: int = 0
) -> Iterator[Mapping[str, int] | None]:
    """Pay for one that is cast in answer to something. Gives its numbers, unless it is lost."""
    caster = draft.get(actor, Combatant)
    level = ask_level(draft, caster, spell, ritual=False) if can_upcast(spell) else spell.level
    level = max(level, spell.level + upcast) if upcast else level
    numbers = _upcast(draft, caster, spell, level)
    paid = _pay(draft, actor, spell, level)
    numbers["mana_paid"] = paid or 0
    if paid is None or not (casting := _cast_off(draft, actor, spell, (), numbers)):
        yield None
        return
    waiting = _waiting_for_its_end(draft, casting)
    yield numbers
    triggers.run(draft, casting, waiting)


def cast_another(
    draft: Draft, actor: Id, targets: Sequence[Id], area: Template | None = None
) -> None:
    """A spell that is not written down, whose figures the player reads out."""
    name = draft.ask.words("spell", "Spell").strip() or "a spell"
    base = draft.ask.amount("damage", "Base damage", 1)
    healing = draft.ask.amount("healing", "Healing", 0)
    type = draft.ask.choose("type", "Type", system_of(draft).damage_type_options(draft))
    against = draft.ask.choose("against", "Against", {"Armor": "", **{f.label: f for f in Feat}})
    is_named = edition_of(draft, draft.get(actor, Combatant)).spells_name_their_bonus
    boosted = is_named and draft.ask.whether("named bonus", "It names the Spell damage bonus")
    damage = f"{base} + spell_damage" if boosted or not is_named else base
    does: tuple[Step, ...] = (DealDamage(damage, type),) if base else ()
    does = (Heal(f"{healing} + spell_damage" if boosted else healing),) if healing else does
    rule = on(Moment.USED, *((Check(against, failed=does),) if against else does))
    cast(
        draft,
        actor,
        Spell(name=name, level=int(boosted), range=ANY_RANGE, rules=(rule,) if rule.do else ()),
        targets,
        area,
    )


def _take_hold(
    draft: Draft,
    actor: Id,
    spell: Spell,
    targets: Sequence[Id],
    area: Template | None,
    numbers: Mapping[str, int],
    chain: Sequence[Id] = (),
) -> None:
    """What it grants waits for the next spell, and is not used up by this one."""
    moved = dict(draft.paths)
    if not (casting := _cast_off(draft, actor, spell, targets, numbers)):
        return
    waiting = _waiting_for_its_end(draft, casting)
    away = casting.escaped | (
        set() if draft.paths == moved else _out_of_reach(draft, actor, spell, targets, area)
    )
    for id in filter(away.__contains__, targets):
        draft.narrate(id, f"is out of the reach of {spell.name}")
    caught = [id for id in targets if id not in away]
    powers.take_effect(draft, actor, spell, caught, area, numbers)
    for last, id in pairwise((*targets[:1], *chain)):
        link = powers.as_rolled(draft, actor, replace(spell, range=ANY_RANGE), [id])
        powers.take_effect(draft, actor, link, [id], None, numbers, leaps_from=last)
    triggers.run(draft, casting, waiting)


def _waiting_for_its_end(draft: Draft, casting: Happening) -> list[triggers.Due]:
    """Statuses come first, so that what aided the spell does not aid a trait that answers it."""
    due = triggers.due(draft, casting, Moment.HAS_CAST)
    return sorted(due, key=lambda each: not each.trigger.source.status)


def _out_of_reach(
    draft: Draft, actor: Id, spell: Spell, targets: Sequence[Id], area: Template | None
) -> set[Id]:
    """After someone has moved in answer to it. An attack finds its own range as it is rolled."""
    field = Battlefield.under(draft, actor)
    if not field or (read_rules.must_attack(spell) and not area):
        return set()
    tiles = area.tiles(field.map.sight_barriers()) if area else None
    user, use = draft.get(actor, Combatant), costs.casting(actor, spell, spell.level)
    reach = figures.reach(draft, user, PowerUse(spell).reach, use)

    def is_away(id: Id) -> bool:
        if tiles is None:
            return bool(range_cover_light.read(draft, actor, id).out_of_reach(reach))
        return tiles.isdisjoint(field.creatures[id].box.tiles())

    return {id for id in targets if id in field.creatures and is_away(id)}


def _as_written(spell: Spell) -> dict[str, int]:
    return {"upcast": 0, "spell_level": spell.level}


def _grown(draft: Draft, spell: Spell, numbers: dict[str, int]) -> tuple[Spell, dict[str, int]]:
    """With the area that upcasting gives it."""
    if not (spell.area and spell.upcast_size and (levels := numbers["upcast"])):
        return spell, numbers
    if spell.growth is Growth.INSTEAD:
        levels = draft.ask.amount("chosen", "Levels put into its area", 0, 0, levels)
        numbers = {**numbers, "upcast": numbers["upcast"] - levels}
    return replace(spell, area=_wider(spell, spell.area, levels)), numbers


def area_at(spell: Spell, upcast: int) -> Area | None:
    """Unless its caster chooses to put levels into it."""
    grows = spell.growth is not Growth.INSTEAD
    return _wider(spell, spell.area, upcast) if spell.area and grows else spell.area


def _wider(spell: Spell, area: Area, levels: int) -> Area:
    more = spell.upcast_size * (1 if spell.growth is Growth.ONCE else levels)
    return replace(area, size=area.size + more)


def ask_level(draft: Draft, caster: Combatant, spell: Spell, ritual: bool, casts: int = 0) -> int:
    """The Mana paid is the level cast. Others are asked only when the level matters."""
    level, highest = spell.level, HIGHEST_SPELL_LEVEL
    enough = level if ritual else max(min(level + casts - 1, highest), level)
    if isinstance(caster, Character) and not (ritual or _is_mad(draft, caster)):
        level = draft.ask.level("mana", "Mana", enough, high=99)
    elif can_upcast(spell):
        level = draft.ask.level("level", "Level", enough, level, max(highest, level))
    if level > (unlocked := figures.highest_spell_level(caster)):
        draft.flag(f"{caster.name} can cast spells up to level {unlocked}.")
    if level and spell.id and not (spell.level or edition_of(draft, caster).upcasts_cantrips):
        draft.flag("A cantrip cannot be upcast.")
    return level


def _is_mad(draft: Draft, caster: Combatant) -> bool:
    return bool(caster.status(MADNESS)) or modifiers.is_on(draft, caster, Switch.ALWAYS_MAD)


def can_upcast(spell: Spell) -> bool:
    named = not names_in(spell.rules).isdisjoint(("upcast", "spell_level"))
    return named or bool(spell.upcast_size) or further_casts.is_multicast(spell)


def _upcast(draft: Draft, caster: Combatant, spell: Spell, level: int) -> dict[str, int]:
    free = figures.changed(
        draft, caster, Stat.FREE_UPCAST, 0, costs.casting(caster.id, spell, level)
    )
    level += free if spell.level else 0
    above = max(min(level, HIGHEST_SPELL_LEVEL) - spell.level, 0)
    if above > free:
        casting = costs.casting(caster.id, spell, spell.level)
        restrictions.flag(draft, caster, Switch.NO_UPCAST, during=casting)
    if above and spell.school is School.COSMIC:
        draft.narrate(caster, f"multicasts {spell.name}, {above + 1} times")
    elif above:
        draft.narrate(caster, f"upcasts {spell.name} to level {spell.level + above}")
    return {"upcast": above, "spell_level": spell.level + above}


def _cast_off(
    draft: Draft,
    actor: Id,
    spell: Spell,
    targets: Sequence[Id],
    numbers: Mapping[str, int],
) -> Happening | None:
    """Nothing, if a rule stops it."""
    casting = costs.casting(actor, spell, numbers["spell_level"], next(iter(targets), None))
    casting.numbers = {name: numbers[name] for name in OF_A_CAST if name in numbers}
    if FOR_NOTHING.keys() <= numbers.keys():
        casting.facts |= {Fact.FREE_CAST}
    if fight := action_economy.fight_of(draft, actor):
        draft.put(replace(fight, cast=((actor, spell.name), *fight.cast)[:_REMEMBERED]))
    casting.details, casting.other_targets = Casting(spell, targets, numbers), tuple(targets[1:])
    if not triggers.fire(draft, casting, Moment.CASTS).cancelled:
        return casting
    stopped = Happening(casting.cancelled_by, actor, casting.facts)
    stopped.numbers = {**casting.numbers, "spell_harm": _harm(draft, actor, spell, numbers)}
    triggers.fire(draft, stopped, Moment.STOPS_SPELL)
    return None


def _harm(draft: Draft, actor: Id, spell: Spell, numbers: Mapping[str, int]) -> int:
    """The most that any one of its steps would have dealt."""
    scope = Scope(
        draft, actor, powers.source_for(draft, draft.get(actor, Combatant), spell, numbers)
    )
    dealt = (each.amount for each in read_rules.used_steps(spell) if isinstance(each, DealDamage))
    return max(map(scope.value, dealt), default=0)


def _ritual_works(draft: Draft, caster: Combatant) -> bool:
    """It takes time in the place of Mana."""
    if action_economy.fight_of(draft, caster.id):
        draft.flag("A ritual cannot be cast during combat.")
    checked = draft.ask.whether("checked", "Needs an Arcane check")
    if not checked:
        return True
    cs, rite = checks.challenge_score(draft, Feat.ARCANE), frozenset({PowerTag.RITUAL})
    return all(checks.check(draft, [caster.id], Feat.ARCANE, cs, against=Happening(facts=rite)))


def _pay(draft: Draft, actor: Id, spell: Spell, level: int) -> int | None:
    """What was paid. In Madness a d6 sets the cost, and a spell not paid for is lost."""
    caster = draft.find(actor, Character)
    if not caster:
        return 0
    mad = _is_mad(draft, caster)
    cost = (
        draft.ask.dice("madness", "Madness", 1).values[0]
        if mad
        else costs.mana(draft, caster, spell, level)
    )
    if mad and cost > figures.mana(draft, caster):
        draft.narrate(caster, f"cannot pay {cost} Mana in Madness, and loses the spell")
        return None
    costs.pay_mana(draft, actor, cost, costs.casting(actor, spell, level))
    return cost
