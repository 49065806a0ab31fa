"""Who an order is aimed at."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from narrator_desk import limits
from narrator_desk.campaign.orders import name_matching
from narrator_desk.campaign.orders.clauses import NotFound
from narrator_desk.campaign.orders.name_matching import MatchQuality
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role, party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Side, Stage, Standing, current_encounter, running_fight
from narrator_desk.model.wording import joined
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

Group = tuple[Creature, ...]

_AND = re.compile(r"(,|&|\band\b)", re.IGNORECASE)
_NUMBER_RANGE = re.compile(r"\b([0-9]{1,3})[-–]([0-9]{1,3})\b")
_ARTICLE = re.compile(r"^(?:all (?:of )?)?(?:the )?(?=.)", re.IGNORECASE)
_SIDES = {
    "party": (Side.PARTY,),
    "enemies": (Side.ENEMY,),
    **dict.fromkeys(("everyone", "everybody", "all"), tuple(Side)),
}
_NAMED_IN_FULL, _MOST_PARTS = 6, 4


class TargetFinder:
    """The creatures that can be named: those present, then others on the map, and the named."""

    def __init__(self, documents: Documents, selection: Sequence[Id]) -> None:
        self.documents = documents
        self._selection = selection
        self._encounter = fight = current_encounter(documents)
        self._members = fight.roster if fight and fight.stage is not Stage.ENDED else ()
        self._gone = {m.creature for m in self._members if m.standing is not Standing.FIGHTING}

    @cached_property
    def present(self) -> list[Creature]:
        roster = self._encounter.roster if self._encounter else ()
        ids = [member.creature for member in roster] + [each.id for each in party(self.documents)]
        return [self.documents.get(id, Creature) for id in dict.fromkeys(ids)]

    @cached_property
    def elsewhere(self) -> list[Creature]:
        present, lasting = {each.id for each in self.present}, (Role.CHARACTER, Role.INDIVIDUAL)
        everyone = self.documents.all(Creature)
        maps = {places.table_map(self.documents), *places.maps_in_play(self.documents)}
        near = {id for id, token in places.all_tokens(self.documents).items() if token.map in maps}
        known = (each for each in everyone if each.role in lasting or each.id in near)
        return [each for each in known if each.id not in present]

    def selected(self) -> Group:
        found = (self.documents.find(id, Creature) for id in dict.fromkeys(self._selection))
        return tuple(each for each in found if each and each.role is not Role.STATBLOCK)

    def acting(self) -> list[Group]:
        """Whoever's turn it is, if anyone's."""
        fight = running_fight(self.documents)
        return [(self.documents.get(fight.active, Creature),)] if fight and fight.active else []

    def named_exactly(self, text: str) -> list[Creature]:
        return name_matching.exactly(text, _named(self.present))

    def ends_with_name(self, text: str) -> bool:
        """Whether its last words name someone, as Stone Rolling 2 may."""
        typed = name_matching.words(text)
        return any(typed[start:] in self._names for start in range(len(typed) - 1))

    def named(self, text: str, understood: int) -> list[Group]:
        """The candidates for one clause of a sentence that may have been cut wrongly."""
        try:
            return self.candidates(text)
        except Refusal as refusal:
            raise NotFound(str(refusal), understood) from refusal

    def candidates(self, text: str) -> list[Group]:
        """Each set of creatures that a name or a list of names could mean, the likeliest first."""
        parts = _split_names(text, self.is_name)
        ways = product(*map(self._for_name, parts or [text]))
        choices = islice(ways, limits.CREATURES_IN_ENCOUNTER)
        merged = ({each.id: each for group in choice for each in group} for choice in choices)
        return [tuple(group.values()) for group in {frozenset(g): g for g in merged}.values()]

    def is_name(self, text: str) -> bool:
        return name_matching.words(text) in self._names

    @cached_property
    def _names(self) -> set[name_matching.Words]:
        """With and without their numbers."""
        forms = name_matching.words, name_matching.unnumbered
        return {form(each.name) for each in self.present + self.elsewhere for form in forms}

    def _for_name(self, text: str) -> list[Group]:
        bare = text if self.is_name(text) else _ARTICLE.sub("", text)
        if sides := _SIDES.get(bare.casefold()):
            return [self._on_sides(sides, bare), *((each,) for each in self.named_exactly(text))]
        typed = name_matching.words(bare)
        present = name_matching.matches(typed, _named(self.present))
        elsewhere = name_matching.matches(typed, _named(self.elsewhere))
        closest = min((quality for quality, _ in present), default=MatchQuality.INITIALS)
        if closest > MatchQuality.WORDS and (groups := self._plural(bare)):
            singles = name_matching.best(present + elsewhere, MatchQuality.WORDS)
            return groups + [(each,) for each in singles]
        near = self.named_exactly(bare) or name_matching.best(present)
        near.sort(key=lambda each: name_matching.unnumbered(each.name) != typed)
        far = name_matching.best(elsewhere, closest)
        # A whole name beats the beginning of one, wherever its owner is.
        found = far + near if closest > MatchQuality.WORDS and self.is_name(bare) else near + far
        found = found or name_matching.mistyped(typed, _named(self.present + self.elsewhere))
        if not found:
            raise Refusal(f"Nobody here is called “{text}”.")
        return [(each,) for each in found]

    def _plural(self, text: str) -> list[Group]:
        """Goblins are all who have that word in their name, or else only Goblin 1, 2 and 3."""
        for typed in map(name_matching.words, name_matching.singular_forms(text)):
            rated = name_matching.matches(typed, _named(self.present))
            alike = (each for quality, each in rated if quality <= MatchQuality.WORDS)
            if group := tuple(filter(self._is_in_play, alike)):
                plain = tuple(one for one in group if name_matching.unnumbered(one.name) == typed)
                return [group, plain] if plain else [group]
        return []

    def _on_sides(self, sides: tuple[Side, ...], word: str) -> Group:
        taken = {each.id: Side.PARTY for each in party(self.documents)}
        taken |= {member.creature: member.side for member in self._members}
        on_them = (each for each in self.present if taken.get(each.id) in sides)
        if group := tuple(filter(self._is_in_play, on_them)):
            return group
        raise Refusal(f"There is nobody here for “{word}” to mean.")

    def _is_in_play(self, creature: Creature) -> bool:
        """A crowd leaves out those who have left the fight, and NPCs who are defeated."""
        if creature.id in self._gone:
            return False
        vitals = system_of(self.documents).creatures.vitals
        return creature.role is Role.CHARACTER or not vitals(self.documents, creature.id).down


def join_names(group: Group) -> str:
    """Such as `Odo, Isolde and Yevna`."""
    shown = [each.name for each in group[:_NAMED_IN_FULL]]
    if len(group) > _NAMED_IN_FULL:
        shown[-1] = f"{len(group) - _NAMED_IN_FULL + 1} others"
    return joined(shown)


def guesses(text: str, group: Group) -> bool:
    """Whether any of them was meant by less than its whole name."""
    typed = set(name_matching.words(text))
    return bool(text) and not all(typed.issuperset(name_matching.words(e.name)) for e in group)


def _split_names(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """The names in a list, where a bare number goes with the name before it: `ghoul 1, 2`."""
    if is_name(text):
        return [text]
    parts: list[str] = []
    for listed in filter(None, _listed(text, is_name)):
        if is_name(listed):
            parts.append(listed)
            continue
        for part in _NUMBER_RANGE.sub(_expand, listed).split(", "):
            before = parts[-1].rstrip("0123456789 ") if parts and part.isdigit() else ""
            parts.append(f"{before} {part}".strip())
    return list(dict.fromkeys(parts))


def _listed(text: str, is_name: Callable[[str], bool]) -> Iterator[str]:
    """What lies between commas and ands, unless they are part of a name: `Salt and Pepper`."""
    pieces = _AND.split(text)
    while pieces:
        ends = range(min(len(pieces), 2 * _MOST_PARTS - 1), 1, -2)
        end = next((end for end in ends if is_name("".join(pieces[:end]))), 1)
        yield "".join(pieces[:end]).strip()
        del pieces[: end + 1]


def _expand(run: re.Match[str]) -> str:
    """`2-4` is `2, 3, 4`."""
    return ", ".join(map(str, range(int(run[1]), int(run[2]) + 1))) or run[0]


def _named(creatures: Iterable[Creature]) -> list[tuple[str, Creature]]:
    return [(each.name, each) for each in creatures]
