"""A few words on what a version of a campaign holds, to tell it from the others."""

from collections import Counter
from collections.abc import Iterable

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.wording import pluralised, short_list, shortened
from narrator_desk.store.contents import Contents

_EVENT_WIDTH, _MOST_NAMED = 48, 3


def last_event(contents: Contents) -> str:
    events = next((entry.events for entry in reversed(contents.log) if entry.events), ())
    return f"“{shortened(events[0].line().rstrip('.'), _EVENT_WIDTH)}”" if events else ""


def titles(documents: Iterable[Document]) -> str:
    """The first few that the narrator knows by name."""
    named = (each.name for each in documents if each.kind_name or isinstance(each, Creature))
    return short_list(sorted(set(named)), _MOST_NAMED)


def summary(contents: Contents) -> str:
    roles = Counter(each.role for each in contents.documents if isinstance(each, Creature))
    counts = {
        "character": roles[Role.CHARACTER],
        "NPC": roles[Role.STATBLOCK] + roles[Role.INDIVIDUAL],
        "encounter": sum(isinstance(each, Encounter) for each in contents.documents),
    }
    return ", ".join(pluralised(number, noun) for noun, number in counts.items())
