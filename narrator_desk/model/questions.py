"""How an edit gets each die and decision that it needs.

`Answers` replies at once, with rolled dice and the desk's own proposals. `RecordedAnswers` replies
with what the narrator has said so far, notes every question for the window to show, and stops the
edit at dice that have not been thrown. The edit is then run again with one answer more.

A question and each of its options have a key, by which answers are given and stored. Their labels
are only for showing.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol, TypeVar

from msgspec import Struct

from narrator_desk.dice.notation import Expression
from narrator_desk.dice.rolling import DiceSource, Rolled
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Id, Value, numbered_names
from narrator_desk.model.figures import Figure, Term, sum_terms

T = TypeVar("T")
S = TypeVar("S", bound=str | int)
Options = Mapping[str, S] | Iterable[S]
"""Keys by their labels, or keys that print as their labels, such as an enum's members."""
Remark = Callable[[int], str]
"""What is worth showing beside a figure of this value. It is asked for only if anyone looks."""


class Faces(Value, frozen=True):
    """Dice as they fell. When only their sum was given, the faces are a guess."""

    values: tuple[int, ...]
    guessed: bool = False

    @classmethod
    def adding_to(cls, total: int, count: int) -> "Faces":
        """The most even faces, which are a critical only if the total allows nothing else."""
        low, extra = divmod(total, count)
        return cls((low + 1,) * extra + (low,) * (count - extra), guessed=count > 1)

    def __str__(self) -> str:
        shown = [sum(self.values)] if self.guessed or not self.values else self.values
        return " + ".join(map(str, shown))


class OddsBar(Struct, frozen=True):
    """The chance of one total, and how much of that chance succeeds or is a critical success."""

    total: int
    chance: float
    success: float
    critical: float = 0


class RollTarget(Protocol):
    """What rides on a throw."""

    def __hash__(self) -> int: ...

    @property
    def bonus(self) -> int: ...

    def bars(self) -> Sequence[OddsBar]:
        """None for a roll that cannot fail, which takes one line in a list."""

    def verdict(self, faces: Faces) -> tuple[str, bool]:
        """A word for the result, and whether it is a success."""


class BonusRoll(Protocol):
    """One of several rolls, of which only the highest counts."""

    def __hash__(self) -> int: ...

    def roll(self, ask: "Answers") -> Term: ...

    def parts(self) -> Sequence["BonusRoll"]:
        """Rolls of a die each, which add up to the same."""


class FigureOverride(Struct, frozen=True):
    """The narrator's changes to a figure: terms struck out by key, and an amount added."""

    struck: frozenset[str] = frozenset()
    added: int = 0

    def of(self, figure: Figure) -> Figure:
        terms = (term for key, term in figure.keyed().items() if key not in self.struck)
        kept = sum_terms(figure.name, terms)
        floor = kept.value if figure.floor is None else max(kept.value, figure.floor)
        # What is added counts from the figure as shown, even if that was held up by its floor.
        extra = Term("narrator", "narrator", self.added + floor - kept.value if self.added else 0)
        return sum_terms(figure.name, (*kept.terms, extra), figure.floor)


Answer = bool | int | str | Faces | FigureOverride


class Question(Struct, frozen=True):
    key: str
    """With a number after it from the second time that it is asked."""
    label: str


class ChoiceQuestion(Question, frozen=True):
    options: Mapping[str, str | int]
    """Keys by their labels."""
    answer: str | int


class SpotQuestion(ChoiceQuestion, frozen=True):
    """Where a creature goes, which can be answered on the map."""

    creature: Id
    tiles: Mapping[Tile, str]
    """The key of the option that each tile stands for."""


class NumberQuestion(Question, frozen=True):
    low: int
    high: int
    answer: int


class YesNoQuestion(Question, frozen=True):
    answer: bool


class Reaction(Struct, frozen=True):
    """A rule that a creature may take up now."""

    creature: Id
    creature_name: str
    name: str
    cost: str
    effect: str

    @property
    def title(self) -> str:
        return f"{self.creature_name}: {self.name}"

    def __str__(self) -> str:
        """Such as `Yevna: Stone Guard, 1 Mana, −2`."""
        return ", ".join(filter(None, (self.title, self.cost, self.effect)))


class ReactionQuestion(YesNoQuestion, frozen=True):
    reaction: Reaction


class TextQuestion(Question, frozen=True):
    answer: str
    suggestions: Sequence[str] = ()


class FigureQuestion(Question, frozen=True):
    figure: Figure
    answer: FigureOverride
    remark: str = ""


class DiceQuestion(Question, frozen=True):
    count: int
    sides: int
    roll_target: RollTarget | None
    answer: Faces | None


class Unanswered(Exception):
    """Stops an edit at dice that only the narrator can supply."""


def all_at_once(rolls: Iterable[Callable[[], T]]) -> list[T]:
    """Ask for every roll before stopping at any, so that they make one list to fill in."""
    results, waiting = [], False
    for roll in rolls:
        try:
            results.append(roll())
        except Unanswered:
            waiting = True
    if waiting:
        raise Unanswered
    return results


class Answers:
    """Rolls every die and accepts every proposal."""

    def __init__(self, throw: DiceSource) -> None:
        self._throw = throw
        self._prefix = ""

    @contextmanager
    def within(self, key: str) -> Iterator[None]:
        """Give questions keys of their own, so that what a rule adds to an edit moves no dice."""
        outer, self._prefix = self._prefix, f"{key}: "
        try:
            yield
        finally:
            self._prefix = outer

    def pick(self, key: str, label: str, options: Options[S], proposal: S) -> S:
        return proposal

    def choose(self, key: str, label: str, named: Mapping[str, S], proposal: S | None = None) -> S:
        """The first is proposed, unless the proposal is among them."""
        keys = list(named.values())
        return self.pick(key, label, named, keys[keys.index(proposal) if proposal in keys else 0])

    def position(self, key: str, label: str, names: Iterable[str], proposal: int = 0) -> int:
        """Pick among things that have no key but their position in a list."""
        indexes = numbered_names((name, index) for index, name in enumerate(names))
        return self.pick(key, label, indexes, proposal)

    def spot(self, label: str, creature: Id, named: Mapping[str, Tile], proposal: Tile) -> Tile:
        return proposal

    def amount(self, key: str, label: str, proposal: int, low: int = 0, high: int = 999) -> int:
        return proposal

    def level(self, key: str, label: str, proposal: int, low: int = 0, high: int = 999) -> int:
        """The amount that an order means by `at level 2`."""
        return self.amount(key, label, proposal, low, high)

    def whether(self, key: str, label: str, proposal: bool = False) -> bool:
        return proposal

    def offer(self, key: str, label: str, helps: bool) -> bool:
        """Whether to spend something scarce. The desk never proposes it, even when it `helps`."""
        return self.whether(key, label)

    def reaction(self, key: str, offer: Reaction) -> bool:
        """Whether it is taken. The desk never proposes it."""
        return False

    def words(
        self, key: str, label: str, proposal: str = "", suggestions: Sequence[str] = ()
    ) -> str:
        return proposal

    def review(self, key: str, figure: Figure, remark: Remark | None = None) -> Figure:
        """Show a figure, whose terms the narrator may strike out or add to."""
        return figure

    def dice(
        self,
        key: str,
        label: str,
        count: int,
        sides: int = 6,
        roll_target: RollTarget | None = None,
    ) -> Faces:
        return Faces(tuple(self._throw(count, sides)))

    def roll(self, key: str, label: str, expression: Expression) -> Rolled:
        return expression.roll(lambda count, sides: self.dice(key, label, count, sides).values)

    def best(self, additions: Sequence[BonusRoll]) -> list[Term]:
        """Roll them all. The one that counts comes first."""
        return sorted([each.roll(self) for each in additions], key=lambda term: -term.amount)


class RecordedAnswers(Answers):
    """Answers by key from `given`. Missing dice are thrown if `rolling`, else stop the edit."""

    def __init__(
        self, throw: DiceSource, given: Mapping[str, Answer], rolling: bool = False
    ) -> None:
        super().__init__(throw)
        self.given = dict(given)
        self.asked: list[Question] = []
        self.keeps_dice = False
        """Whether dice that were thrown still count when a roll has come to need more or fewer."""
        self._rolling = rolling
        self._times: Counter[str] = Counter()

    def pick(self, key: str, label: str, options: Options[S], proposal: S) -> S:
        key, given = self._recall(key)
        named = options if isinstance(options, Mapping) else {str(each): each for each in options}
        answer = next((option for option in named.values() if option == given), proposal)
        self.asked.append(ChoiceQuestion(key, label, named, answer))
        return answer

    def spot(self, label: str, creature: Id, named: Mapping[str, Tile], proposal: Tile) -> Tile:
        key, given = self._recall(f"spot {creature}")
        tiles = {(x, y): f"{x},{y}" for x, y in named.values()}
        answer = next((tile for tile, option in tiles.items() if option == given), proposal)
        options = {words: tiles[tile] for words, tile in named.items()}
        self.asked.append(SpotQuestion(key, label, options, tiles[answer], creature, tiles))
        return answer

    def amount(self, key: str, label: str, proposal: int, low: int = 0, high: int = 999) -> int:
        key, given = self._recall(key)
        answer = min(max(given, low), high) if isinstance(given, int) else proposal
        self.asked.append(NumberQuestion(key, label, low, high, answer))
        return answer

    def whether(self, key: str, label: str, proposal: bool = False) -> bool:
        key, given = self._recall(key)
        answer = given if isinstance(given, bool) else proposal
        self.asked.append(YesNoQuestion(key, label, answer))
        return answer

    def reaction(self, key: str, offer: Reaction) -> bool:
        key, given = self._recall(key)
        self.asked.append(ReactionQuestion(key, str(offer), given is True, offer))
        self.keeps_dice |= given is True
        return given is True

    def words(
        self, key: str, label: str, proposal: str = "", suggestions: Sequence[str] = ()
    ) -> str:
        key, given = self._recall(key)
        answer = given if isinstance(given, str) else proposal
        self.asked.append(TextQuestion(key, label, answer, suggestions))
        return answer

    def review(self, key: str, figure: Figure, remark: Remark | None = None) -> Figure:
        key, given = self._recall(key)
        answer = given if isinstance(given, FigureOverride) else FigureOverride()
        amended = answer.of(figure)
        said = remark(amended.value) if remark else ""
        self.asked.append(FigureQuestion(key, figure.name, figure, answer, said))
        return amended

    def dice(
        self,
        key: str,
        label: str,
        count: int,
        sides: int = 6,
        roll_target: RollTarget | None = None,
    ) -> Faces:
        key, given = self._recall(key)
        if self.keeps_dice and isinstance(given, Faces) and len(given.values) != count:
            more = max(count - len(given.values), 0) if self._rolling else 0
            faces = *given.values[:count], *self._throw(more, sides)
            given = Faces(faces, given.guessed)
            if more:
                self.given[key] = given
        answer = given if isinstance(given, Faces) and _are_possible(given, count, sides) else None
        if answer is None and (self._rolling or not count):
            answer = self.given[key] = super().dice(key, label, count, sides)
        self.asked.append(DiceQuestion(key, label, count, sides, roll_target, answer))
        if answer is None:
            raise Unanswered
        return answer

    def reactions(self) -> list[ReactionQuestion]:
        return [each for each in self.asked if isinstance(each, ReactionQuestion)]

    def questions(self) -> list[Question]:
        """Those that are to be put to the narrator. Nobody waits for a Reaction."""
        return [each for each in self.asked if not isinstance(each, ReactionQuestion)]

    def next_key(self, key: str) -> str:
        """What a question will be known by, the next time that it is asked."""
        key = self._prefix + key
        return key + f" #{self._times[key] + 1}" if self._times[key] else key

    def _recall(self, key: str) -> tuple[str, Answer | None]:
        numbered = self.next_key(key)
        self._times[self._prefix + key] += 1
        return numbered, self.given.get(numbered)


def _are_possible(faces: Faces, count: int, sides: int) -> bool:
    return len(faces.values) == count and all(1 <= face <= sides for face in faces.values)
