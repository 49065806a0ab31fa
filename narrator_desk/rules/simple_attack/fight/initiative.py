"""Rolling for places in the order, and the free turns that a wide gap gives."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side, Standing
from narrator_desk.model.events import Noted
from narrator_desk.model.figures import sum_terms
from narrator_desk.model.questions import Faces, OddsBar, all_at_once
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Fight, InitiativeSlot
from narrator_desk.rules.simple_attack.enums import Stat
from narrator_desk.rules.simple_attack.rolling import skills

SURPRISE_GAP = 5
CHOSEN, TYPED = "chosen", "typed"
_WAYS = {"Initiative by dice": "", "Type totals": TYPED}
_PREPARED = {"Nobody": "", **{s.label: s for s in (Side.PARTY, Side.ENEMY)}, "Choose": CHOSEN}


class _InitiativeRoll(Struct, frozen=True):
    bonus: int = 0

    def bars(self) -> Sequence[OddsBar]:
        return ()

    def verdict(self, faces: Faces) -> tuple[str, bool]:
        return "", True


def gangs(documents: Documents, fight: Fight) -> list[tuple[Id, ...]]:
    """Like minions on one side share a place. Everyone else has their own."""
    found: dict[object, list[Id]] = {}
    for member in (each for each in fight.roster if each.standing is Standing.FIGHTING):
        creature = documents.get(member.creature, Combatant)
        kin = (gang_name(creature.name), member.side) if figures.is_minion(creature) else member
        found.setdefault(kin, []).append(creature.id)
    return [tuple(ids) for ids in found.values()]


def gang_name(name: str) -> str:
    return name.rstrip("0123456789 ") or name


def name_of(documents: Documents, creatures: Sequence[Id]) -> str:
    name = documents.get(creatures[0], Combatant).name
    return f"{gang_name(name)} ×{len(creatures)}" if len(creatures) > 1 else name


def opening_order(draft: Draft, fight: Fight) -> tuple[InitiativeSlot, ...]:
    groups = gangs(draft, fight)
    sides = {member.creature: member.side for member in fight.roster}
    ready = draft.ask.pick("prepared", "Prepared or in ambush", _PREPARED, fight.prepared or "")
    names = {ids: name_of(draft, ids) for ids in groups}
    # Questions go by name, since those who have just been added get new ids at every try.
    if draft.ask.pick("initiative", "Initiative", _WAYS, ""):
        totals = (
            draft.ask.amount(f"total {name.lower()}", name, 1, high=99) for name in names.values()
        )
        slots = list(map(InitiativeSlot, groups, totals))
    else:
        prepared = {
            g: draft.ask.whether(f"ready {name}", name) if ready == CHOSEN else sides[g[0]] == ready
            for g, name in names.items()
        }
        slots = all_at_once(partial(roll, draft, g, prepared[g], listed=True) for g in groups)
    slots.sort(key=lambda slot: rank(draft, slot))
    if slots:
        listed = ", ".join(f"{name_of(draft, p.creatures)} on {p.initiative}" for p in slots)
        draft.tell(Noted(f"Initiative: {listed}."))
    return tuple(replace(p, free_turns=_free_turns(p, slots, sides)) for p in slots)


def roll(
    draft: Draft, creatures: tuple[Id, ...], prepared: bool = False, listed: bool = False
) -> InitiativeSlot:
    """Preparation and a maneuver each roll a d6, and only the better is added."""
    first, name = draft.get(creatures[0], Combatant), name_of(draft, creatures)
    quick = bool(skills.terms(draft, first, Stat.INITIATIVE_DIE))
    bonus = sum_terms(Stat.INITIATIVE.label, skills.terms(draft, first, Stat.INITIATIVE)).value
    label, target = (name, _InitiativeRoll(bonus)) if listed else (f"Initiative of {name}", None)
    throws = [partial(draft.ask.dice, f"roll {name}", label, 1 + (prepared != quick), 6, target)]
    if prepared and quick:
        better = f"{name} adds the better"
        throws.append(partial(draft.ask.dice, f"edge {name}", better, 2, 6, _InitiativeRoll()))
    faces, *edges = all_at_once(throws)
    return InitiativeSlot(creatures, sum(faces.values) + sum(max(e.values) for e in edges) + bonus)


def rank(documents: Documents, slot: InitiativeSlot) -> tuple[int, bool]:
    """Highest first, and player characters win ties."""
    return -slot.initiative, not documents.find(slot.creatures[0], Character)


def _free_turns(
    slot: InitiativeSlot, slots: Sequence[InitiativeSlot], sides: dict[Id, Side]
) -> int:
    side = sides[slot.creatures[0]]
    foes = [other.initiative for other in slots if side.opposes(sides[other.creatures[0]])]
    return max(slot.initiative - max(foes), 0) // SURPRISE_GAP if foes else 0
