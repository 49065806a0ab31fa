"""Orders that hand out entries of the catalogue: `give odo gumption`, `give a sling to odo`."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from narrator_desk.campaign.orders import clauses, name_matching
from narrator_desk.campaign.orders.clauses import Guess, NotFound
from narrator_desk.campaign.orders.order import Order
from narrator_desk.campaign.orders.order_effects import NUMBER_WORD, parse_number
from narrator_desk.campaign.orders.targets import Group, TargetFinder, guesses, join_names
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.name_search import sort_key
from narrator_desk.model.wording import counted
from narrator_desk.rules.catalogue_interface import Listing
from narrator_desk.rules.registry import system_of

_GIVE = re.compile(r"give (.+)", re.IGNORECASE)
_GAP = re.compile(r" (to )?", re.IGNORECASE)
_COUNTED = re.compile(rf"(?:the|([1-9][0-9]?|{NUMBER_WORD})(?: ?[x×])?) (.+)", re.IGNORECASE)
_AT_LEVEL = re.compile(r" (?:at )?(?:level|circle)(?= [0-9]+$)", re.IGNORECASE)
_MOST_GAPS, _MOST_READINGS = 24, 12


def listings(documents: Documents, bundled: BundledDocuments) -> list[Listing]:
    """By name. Of those that share one, an order means the first."""
    found = system_of(documents).listings(documents, list(bundled()))
    return sorted(found, key=lambda each: sort_key(each.name))


class EntryFinder:
    def __init__(self, documents: Documents, bundled: BundledDocuments) -> None:
        self._documents, self._bundled = documents, bundled

    @cached_property
    def named(self) -> list[tuple[str, Listing]]:
        """Every entry, and after them each more exact form of one."""
        entries = listings(self._documents, self._bundled)
        forms = [
            Listing(entry.type, name, entry.runs, give)
            for entry in entries
            for name, give in entry.forms().items()
            if name != entry.name
        ]
        return [(each.name, each) for each in (*entries, *forms)]

    def find(self, words: str) -> tuple[int, list[Listing]]:
        """How many, and of what. Its type may follow a name, to tell it from another."""
        if found := name_matching.exactly(words, self.named):
            return 1, found
        several = _COUNTED.fullmatch(words)
        count = parse_number(several[1] or "1") if several else 1
        bare = _AT_LEVEL.sub("", several[2] if several else words)
        spellings = [bare, *name_matching.singular_forms(bare)]
        typed = [(f"{name} {each.type}", each) for name, each in self.named]
        for find, named in (
            (name_matching.exactly, self.named),
            (name_matching.exactly, typed),
            (name_matching.meant, self.named),
        ):
            for spelling in spellings:
                if found := find(spelling, named):
                    return count, found
        raise NotFound(f"Nothing in the catalogue is called “{words}”.", 1)


def read(text: str, finder: TargetFinder, bundled: BundledDocuments) -> list[Order]:
    if not (match := _GIVE.fullmatch(text)):
        return []
    words, entries = match[1], EntryFinder(finder.documents, bundled)
    return clauses.readings(_ways(words, finder), partial(_orders, finder, entries))


def _ways(words: str, finder: TargetFinder) -> Iterator[tuple[str, str]]:
    """Who and what, since only their names tell where the one ends and the other begins."""
    gaps = list(islice(_GAP.finditer(words), _MOST_GAPS))
    if finder.selected() or not gaps:
        yield "", words
    for gap in reversed(gaps):
        before, after = words[: gap.start()], words[gap.end() :]
        yield before, words[gap.start() + 1 :]
        if gap[1]:
            yield after, before


def _orders(finder: TargetFinder, entries: EntryFinder, way: tuple[str, str]) -> Iterator[Guess]:
    who, what = way
    groups = finder.named(who, understood=0) if who else [finder.selected()]
    if not groups[0]:
        raise NotFound("Say who gets what, as in “give odo sling”.")
    try:
        count, found = entries.find(what)
    except NotFound as failure:
        # The longer the name that was understood, the less is wrongly blamed.
        raise NotFound(str(failure), len(who)) from failure
    names = [each.name for each in found]
    for group in groups[:_MOST_READINGS]:
        for entry in found[:_MOST_READINGS]:
            exact = name_matching.words(what) == name_matching.words(entry.name)
            label = f"{entry.name} ({entry.type})" if names.count(entry.name) > 1 else entry.name
            label = counted(count, label)
            edit = partial(_give, group=group, gifts=[entry] * count)
            whom = join_names(group)
            order = Order(f"Give {whom} {label}", f"Give {entry.name} to {whom}", edit)
            yield guesses(who, group) + (not exact) + (not who), order


def _give(draft: Draft, group: Group, gifts: Sequence[Listing]) -> None:
    for creature in group:
        for gift in gifts:
            gift.give(draft, creature.id)
