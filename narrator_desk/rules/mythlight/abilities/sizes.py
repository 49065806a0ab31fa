"""Rules that change a creature's size. The size is stored, as the map and every rule read it."""

from msgspec.structs import replace

from narrator_desk.model.creatures import Size
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.newcomers import make_room
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Stat

_SIZES = tuple(Size)


def shifted(size: Size, steps: int) -> Size:
    return _SIZES[min(max(_SIZES.index(size) + steps, 0), len(_SIZES) - 1)]


def settle(draft: Draft) -> None:
    for creature in list(draft.changed.values()):
        if not isinstance(creature, Combatant):
            continue
        wanted = sum([term.amount for term in modifiers.terms(draft, creature, Stat.SIZE)])
        if wanted == creature.grown:
            continue
        own = shifted(creature.size, -creature.grown)
        size = shifted(own, wanted)
        if size is not creature.size:
            grown = _SIZES.index(size) - _SIZES.index(own)
            draft.narrate(draft.put(replace(creature, size=size, grown=grown)), f"is now {size}")
            if size.tiles > creature.size.tiles:
                make_room(draft, creature.id)
