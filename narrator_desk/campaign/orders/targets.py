"""Who an order is aimed at."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice, product

from narrator_desk import limits
from narrator_desk.campaign.orders import name_matching
from narrator_desk.campaign.orders.name_matching import MatchQuality
from narrator_desk.model.creatures import Creature, Role, party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Side, Stage, Standing, current_encounter
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

Group = tuple[Creature, ...]

_AND = re.compile(r",|&|\band\b", re.IGNORECASE)
_RUN = re.compile(r"\b([0-9]{1,3})[-–]([0-9]{1,3})\b")
_ARTICLE = re.compile(r"^(?:all (?:of )?)?(?:the )?(?=.)", re.IGNORECASE)
_SIDES = {
    "party": (Side.PARTY,),
    "enemies": (Side.ENEMY,),
    **dict.fromkeys(("everyone", "everybody", "all"), tuple(Side)),
}
_NAMED_IN_FULL = 6


class TargetFinder:
    """The creatures that can be named: those at the table, then those elsewhere in the campaign."""

    def __init__(self, documents: Documents, selection: Sequence[Id]) -> None:
        self.documents = documents
        self._selection = selection
        self._encounter = current_encounter(documents)

    @cached_property
    def near(self) -> list[Creature]:
        roster = self._encounter.roster if self._encounter else ()
        ids = [member.creature for member in roster] + [each.id for each in party(self.documents)]
        return [self.documents.get(id, Creature) for id in dict.fromkeys(ids)]

    @cached_property
    def far(self) -> list[Creature]:
        near, lasting = {each.id for each in self.near}, (Role.CHARACTER, Role.INDIVIDUAL)
        everyone = self.documents.all(Creature)
        return [each for each in everyone if each.role in lasting and each.id not in near]

    def selected(self) -> Group:
        found = (self.documents.find(id, Creature) for id in dict.fromkeys(self._selection))
        return tuple(each for each in found if each and each.role is not Role.STATBLOCK)

    def called(self, text: str) -> list[Creature]:
        """Those who have just this name."""
        typed = name_matching.words(text)
        return [each for each in self.near if name_matching.words(each.name) == typed]

    def meant(self, text: str) -> list[Group]:
        """Each set of creatures that a name or a list of names could mean, the likeliest first."""
        parts = _listed(text)
        if len(parts) != 1 and (whole := self.called(text)):
            return [(each,) for each in whole]
        choices = islice(product(*map(self._one, parts or [text])), limits.CREATURES_IN_ENCOUNTER)
        merged = ({each.id: each for group in choice for each in group} for choice in choices)
        return [tuple(group.values()) for group in {frozenset(g): g for g in merged}.values()]

    def _one(self, text: str) -> list[Group]:
        bare = _ARTICLE.sub("", text)
        if sides := _SIDES.get(bare.casefold()):
            return [self._on_sides(sides, bare), *((each,) for each in self.called(text))]
        typed = name_matching.words(bare)
        near, far = (name_matching.matches(typed, _named(each)) for each in (self.near, self.far))
        closest = min((fit for fit, _ in near), default=MatchQuality.INITIALS)
        if closest > MatchQuality.WORDS and (groups := self._plural(bare)):
            return groups + [(each,) for each in name_matching.best(near + far, MatchQuality.WORDS)]
        found = name_matching.best(near) + name_matching.best(far, closest)
        found = found or name_matching.mistyped(typed, _named(self.near + self.far))
        if not found:
            raise Refusal(f"Nobody here is called “{text}”.")
        return [(each,) for each in found]

    def _plural(self, text: str) -> list[Group]:
        """Goblins are all who have that word in their name, or else only Goblin 1, 2 and 3."""
        for typed in map(name_matching.words, name_matching.singular_forms(text)):
            rated = name_matching.matches(typed, _named(self.near))
            if kin := self._in_play(each for fit, each in rated if fit <= MatchQuality.WORDS):
                plain = tuple(each for each in kin if name_matching.unnumbered(each.name) == typed)
                return [kin, plain] if plain else [kin]
        return []

    def _on_sides(self, sides: tuple[Side, ...], word: str) -> Group:
        fight = self._encounter
        roster = fight.roster if fight and fight.stage is not Stage.ENDED else ()
        taken = {each.id: Side.PARTY for each in party(self.documents)}
        taken |= {member.creature: member.side for member in roster}
        if group := self._in_play(each for each in self.near if taken.get(each.id) in sides):
            return group
        raise Refusal(f"There is nobody here for “{word}” to mean.")

    def _in_play(self, creatures: Iterable[Creature]) -> Group:
        """A crowd leaves out those who have left the fight, and NPCs who are defeated."""
        fight, vitals = self._encounter, system_of(self.documents).creatures.vitals
        roster = fight.roster if fight and fight.stage is not Stage.ENDED else ()
        gone = {each.creature for each in roster if each.standing is not Standing.FIGHTING}
        return tuple(
            each
            for each in creatures
            if each.id not in gone
            and (each.role is Role.CHARACTER or not vitals(self.documents, each.id).down)
        )


def join_names(group: Group) -> str:
    """Such as `Odo, Isolde and Yevna`."""
    said = [each.name for each in group[:_NAMED_IN_FULL]]
    if len(group) > _NAMED_IN_FULL:
        said[-1] = f"{len(group) - _NAMED_IN_FULL + 1} others"
    return f"{', '.join(said[:-1])} and {said[-1]}" if len(said) > 1 else said[0]


def _listed(text: str) -> list[str]:
    """The names in a list, where a bare number goes with the name before it: `ghoul 1, 2`."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, _AND.split(_RUN.sub(_spelled_out, text)))):
        before = parts[-1].rstrip("0123456789 ") if parts and part.isdigit() else ""
        parts.append(f"{before} {part}".strip())
    return list(dict.fromkeys(parts))


def _spelled_out(run: re.Match[str]) -> str:
    """`2-4` is `2, 3, 4`."""
    return ", ".join(map(str, range(int(run[1]), int(run[2]) + 1))) or run[0]


def _named(creatures: Iterable[Creature]) -> list[tuple[str, Creature]]:
    return [(each.name, each) for each in creatures]
