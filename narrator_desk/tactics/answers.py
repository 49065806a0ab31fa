"""How edits are answered when tactics make them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache

from narrator_desk.dice.rolling import DiceSource, seeded
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.figures import Figure
from narrator_desk.model.questions import Answers, Faces, Options, Reaction, Remark, RollTarget, S

Given = Mapping[str, bool | int | str]
_NO_DICE = seeded(0)


class EagerAnswers(Answers):
    """Takes every Reaction, and spends whatever helps."""

    def __init__(self, throw: DiceSource) -> None:
        super().__init__(throw)
        self.reactions: list[tuple[Id, str]] = []
        self.reacts = True

    def offer(self, key: str, label: str, helps: bool) -> bool:
        return helps

    def reaction(self, key: str, offer: Reaction) -> bool:
        if self.reacts:
            self.reactions.append((offer.creature, offer.name))
        return self.reacts


class LoadedDice(Answers):
    """Every roll fails, succeeds or is critical, as `luck` is 0, 1 or 2. Other dice are middling.

    If nothing says what rides on the first throw, it is low, high or the highest.
    """

    def __init__(self, luck: int) -> None:
        super().__init__(_NO_DICE)
        self.first: RollTarget | None = None
        self.throws = 0
        self._luck, self._high = luck, False

    def dice(
        self,
        key: str,
        label: str,
        count: int,
        sides: int = 6,
        roll_target: RollTarget | None = None,
    ) -> Faces:
        self.throws += 1
        if roll_target:
            self.first = self.first or roll_target
            return _faces_for(roll_target, count, sides, self._luck)
        if self.throws == 1:
            return Faces(((sides // 4 + 1, sides * 2 // 3 or 1, sides)[self._luck],) * count)
        return Faces(tuple(self._middling(count, sides)))

    def _middling(self, count: int, sides: int) -> Iterator[int]:
        for _ in range(count):
            self._high = not self._high
            yield max(min(sides // 2 + self._high, sides - 1), 1)


@lru_cache(maxsize=1024)
def _faces_for(roll: RollTarget, count: int, sides: int, luck: int) -> Faces:
    """The middle one of the throws that come out that way."""
    if not count or luck == 2:
        return Faces((sides,) * count)
    throws = [Faces(Faces.adding_to(total, count).values) for total in range(count, count * sides)]
    fitting = [each for each in throws if roll.verdict(each)[1] == bool(luck)] or throws
    return fitting[(len(fitting) - luck) // 2]


def answering(draft: Draft, given: Given, edit: Edit) -> None:
    """Make an edit with these in the place of the desk's own proposals."""
    outer = draft.ask
    draft.ask = _Proposing(outer, given) if given else outer
    try:
        edit(draft)
    finally:
        draft.ask = outer


def attempt(draft: Draft, edit: Edit) -> bool:
    """Make an edit if it is legal. Reactions are let go if they are all that is wrong with it."""
    if not isinstance(answers := draft.ask, EagerAnswers):
        return draft.attempt(edit)
    taken = len(answers.reactions)
    if (made := draft.attempt(edit)) or len(answers.reactions) == taken:
        return made
    del answers.reactions[taken:]
    answers.reacts = False
    made, answers.reacts = draft.attempt(edit), True
    return made


class _Proposing(Answers):
    def __init__(self, outer: Answers, given: Given) -> None:
        self._outer, self._given = outer, given

    def within(self, key: str) -> AbstractContextManager[None]:  # type: ignore[override]
        return self._outer.within(key)

    def pick(self, key: str, label: str, options: Options[S], proposal: S) -> S:
        if key in self._given:
            keys = options.values() if isinstance(options, Mapping) else options
            proposal = next((each for each in keys if each == self._given[key]), proposal)
        return self._outer.pick(key, label, options, proposal)

    def spot(self, label: str, creature: Id, named: Mapping[str, Tile], proposal: Tile) -> Tile:
        return self._outer.spot(label, creature, named, proposal)

    def amount(self, key: str, label: str, proposal: int, low: int = 0, high: int = 999) -> int:
        return self._outer.amount(key, label, int(self._given.get(key, proposal)), low, high)

    def whether(self, key: str, label: str, proposal: bool = False) -> bool:
        return self._outer.whether(key, label, bool(self._given.get(key, proposal)))

    def offer(self, key: str, label: str, helps: bool) -> bool:
        given = key in self._given
        return self.whether(key, label) if given else self._outer.offer(key, label, helps)

    def reaction(self, key: str, offer: Reaction) -> bool:
        return self._outer.reaction(key, offer)

    def words(
        self, key: str, label: str, proposal: str = "", suggestions: Sequence[str] = ()
    ) -> str:
        return self._outer.words(key, label, str(self._given.get(key, proposal)), suggestions)

    def review(self, key: str, figure: Figure, remark: Remark | None = None) -> Figure:
        return self._outer.review(key, figure, remark)

    def dice(
        self,
        key: str,
        label: str,
        count: int,
        sides: int = 6,
        roll_target: RollTarget | None = None,
    ) -> Faces:
        return self._outer.dice(key, label, count, sides, roll_target)
