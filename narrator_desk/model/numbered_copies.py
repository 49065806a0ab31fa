"""Telling the copies of a statblock apart: Rat 1, Rat 2."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Member

_NUMBERED = re.compile(r"(.*?)(?: (\d{1,9}))?", re.DOTALL)


def new_names(draft: Draft, roster: Iterable[Member], stem: str, count: int) -> list[str]:
    """Carry on from the highest number in use. A lone Rat becomes Rat 1 when it gets company."""
    others = [draft.get(member.creature, Creature) for member in roster]
    numbered = (name_and_number(other.name) for other in others)
    highest = max((number for name, number in numbered if name == stem), default=0)
    for other in others:
        if other.name == stem and not highest and other.role is Role.EXTRA:
            draft.put(replace(other, name=f"{stem} 1"))
        highest = max(highest, other.name == stem)
    if count == 1 and not highest:
        return [stem]
    return [f"{stem} {highest + number}" for number in range(1, count + 1)]


def name_and_number(name: str) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(name)
    assert match
    return match[1], int(match[2] or 0)
