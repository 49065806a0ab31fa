"""What follows a spell's first cast: the rest of a Cosmic multicast, or a chain to others."""

from collections.abc import Sequence

from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.company import company, distance, is_walled_off, side_of
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import costs, read_rules
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, School, Stat, Switch

Cast = tuple[Spell, Sequence[Id]]
_CHAIN_TILES = 4


def is_multicast(spell: Spell) -> bool:
    """Whether each level above its own is another cast. What is switched on is only upcast."""
    once_only = not spell.level or spell.use is ActionType.REACTION or read_rules.toggles(spell)
    return spell.school is School.COSMIC and not once_only


def multicast(
    draft: Draft, actor: Id, spell: Spell, targets: Sequence[Id], casts: int, placed: bool
) -> list[Cast]:
    """The chosen targets take a cast each, and the last is proposed for any that are left.

    If its area has been `placed`, each cast of the same spell falls on all of them.
    """
    if len(targets) > casts and not spell.area:
        draft.flag(f"{casts} casts of {spell.name} cannot reach {len(targets)} targets.")
    planned: list[Cast] = [(spell, targets if placed else targets[:1])]
    for number in range(2, casts + 1):
        next_spell, whom = _spell_of(draft, actor, spell, number), targets[:number][-1:]
        if placed and next_spell is spell:
            whom = targets
        elif (whom or next_spell is not spell) and (next_spell.range or next_spell.area):
            named = distinct_names(_in_play(draft, targets))
            proposal = whom[0] if whom else _nearest_enemy(draft, actor)
            whom = [draft.ask.choose("cast on", f"Cast {number} on", named, proposal)]
        planned.append((next_spell, whom))
    return planned


def chained(draft: Draft, actor: Id, spell: Spell, targets: Sequence[Id]) -> list[Id]:
    """Whom it leaps to, in turn. Each link costs 1 Mana, and so is never proposed."""
    if spell.area or len(targets) != 1:
        return []
    casting = costs.casting(actor, spell, spell.level, targets[0])
    links, reached = (
        figures.changed(draft, draft.get(actor, Combatant), Stat.CHAIN, 0, casting),
        [*targets],
    )
    for _ in range(links):
        caster = draft.get(actor, Combatant)
        others = (each for each in _in_play(draft, ()) if each.id not in (actor, *reached))
        near = [e for e in others if _can_leap(draft, reached[-1], e.id)]
        if not near or (isinstance(caster, Character) and not figures.mana(draft, caster)):
            break
        options = {"Nobody": "", **distinct_names(near)}
        if not (id := draft.ask.choose("chain", "For 1 Mana, chain to", options)):
            break
        costs.pay_mana(draft, actor, 1)
        reached.append(id)
    return reached[1:]


def _can_leap(draft: Draft, last: Id, id: Id) -> bool:
    return (distance(draft, last, id) or 0) <= _CHAIN_TILES and not is_walled_off(draft, last, id)


def _spell_of(draft: Draft, actor: Id, first: Spell, number: int) -> Spell:
    caster = draft.get(actor, Combatant)
    if not modifiers.is_on(draft, caster, Switch.MIXED_MULTICAST):
        return first
    known = [first, *(e for e in caster.spells if is_multicast(e) and e.name != first.name)]
    return known[draft.ask.position("cast", f"Cast {number}", (each.name for each in known))]


def _nearest_enemy(draft: Draft, actor: Id) -> Id:
    """With none, the caster."""
    own = side_of(draft, actor)
    enemies = (each.id for each in _in_play(draft, ()) if own.opposes(side_of(draft, each.id)))
    return min(enemies, key=lambda id: distance(draft, actor, id) or 0, default=actor)


def _in_play(draft: Draft, chosen: Sequence[Id]) -> list[Combatant]:
    there = (draft.get(id, Combatant) for id in dict.fromkeys((*chosen, *company(draft).sides)))
    return [each for each in there if each.id in chosen or not figures.is_out(draft, each)]
