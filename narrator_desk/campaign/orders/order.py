"""What the reading of an order comes to: an edit, and the answers that its words give."""

from collections.abc import Mapping

from msgspec import Struct

from narrator_desk.campaign.orders import name_matching
from narrator_desk.dice.rolling import DiceSource
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.questions import Faces, Options, RecordedAnswers, RollTarget, S
from narrator_desk.model.wording import joined
from narrator_desk.refusal import Refusal


class Stated(Struct, frozen=True):
    """The answers that an order gives in so many words. Other questions take their proposals."""

    faces: tuple[int, ...] = ()
    level: int | None = None
    options: tuple[str, ...] = ()
    """Words for options to pick and offers to accept, such as `grace`."""


class StatedAnswers(RecordedAnswers):
    """Notes what is stated under each question's key, so that the edit can be played again."""

    def __init__(self, throw: DiceSource, stated: Stated, rolling: bool) -> None:
        super().__init__(throw, {}, rolling)
        self._stated = stated
        self._faces, self._level = list(stated.faces), stated.level
        self._options = list(stated.options)

    def dice(
        self,
        key: str,
        label: str,
        count: int,
        sides: int = 6,
        roll_target: RollTarget | None = None,
    ) -> Faces:
        faces, self._faces = self._faces[:count], self._faces[count:]
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}. Give the face of each die.")
        missing = count - len(faces)
        if faces and (self._rolling or not missing):
            self.given[self.next_key(key)] = Faces((*faces, *self._throw(missing, sides)))
        return super().dice(key, label, count, sides, roll_target)

    def level(self, key: str, label: str, proposal: int, low: int = 0, high: int = 999) -> int:
        if (level := self._stated.level) is not None:
            if not (least := max(low, proposal)) <= level <= high:
                limit = f"lowest is {least}" if level < least else f"highest is {high}"
                raise Refusal(f"That cannot be cast at level {level}. The {limit}.")
            self.given[self.next_key(key)], self._level = level, None
        return super().level(key, label, proposal, low, high)

    def pick(self, key: str, label: str, options: Options[S], proposal: S) -> S:
        named = options if isinstance(options, Mapping) else {str(each): each for each in options}
        if meant := self._take_option(named):
            self.given[self.next_key(key)] = meant[0]
        return super().pick(key, label, named, proposal)

    def whether(self, key: str, label: str, proposal: bool = False) -> bool:
        if self._take_option({label: True}):
            self.given[self.next_key(key)] = True
        return super().whether(key, label, proposal)

    def unused(self) -> list[str]:
        """A warning for each thing that was stated and never asked for."""
        faces, level = joined([str(face) for face in self._faces]), self._level
        return [
            *([f"No die was needed for the {faces}."] if self._faces else []),
            *([f"Level {level} makes no difference to that."] if level is not None else []),
            *(f"There was no chance to use “{each}”." for each in self._options),
        ]

    def _take_option(self, named: Mapping[str, S]) -> list[S]:
        for words in self._options:
            rated = name_matching.matches(name_matching.words(words), named.items())
            if meant := name_matching.best(rated, name_matching.MatchQuality.BEGINNINGS):
                self._options.remove(words)
                return meant
        return []


class Order(Struct, frozen=True):
    """One way of reading what was typed."""

    reading: str
    """The sentence that is shown before Enter."""
    name: str
    """What the step is called in the history."""
    edit: Edit
    stated: Stated = Stated()
    certain: bool = True
    """Whether the words could be nothing but an order."""
    slow: bool = False
    """Whether it may be too much work to try out at each keystroke."""

    def answers(self, throw: DiceSource, rolling: bool = True) -> StatedAnswers:
        """Unless `rolling`, the edit stops at the first dice that were not stated."""
        return StatedAnswers(throw, self.stated, rolling)

    def carry_out(self, draft: Draft) -> None:
        """The edit, with a warning for any of its `answers` that went unused."""
        self.edit(draft)
        if isinstance(draft.ask, StatedAnswers):
            draft.flag(*draft.ask.unused())
