"""What the reading of an order comes to: an edit, and the answers that its words give."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from narrator_desk.campaign.orders import name_matching
from narrator_desk.campaign.replay import RecordedStep
from narrator_desk.dice.rolling import DiceSource
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.questions import (
    Answer,
    Faces,
    Options,
    Reaction,
    RecordedAnswers,
    RollTarget,
    S,
)
from narrator_desk.model.wording import joined
from narrator_desk.refusal import Refusal


class StatedReaction(Struct, frozen=True):
    creatures: tuple[Id, ...]
    """The first of them to be offered it takes it."""
    who: str
    name: str
    known: bool
    """Whether they had one of that name as the order was read. A weapon or a zone may lend one."""
    level: int | None = None

    def __str__(self) -> str:
        level = "" if self.level is None else f" at level {self.level}"
        return f"{self.who} reacts with {self.name}{level}"

    def fits(self, offer: Reaction) -> bool:
        find = name_matching.exactly if self.known else name_matching.meant
        return offer.creature in self.creatures and bool(find(self.name, [(offer.name, offer)]))

    def why_not_taken(self) -> str:
        if self.known:
            return f"{self.who} has no chance to react with {self.name}."
        return f"{self.who} has no Reaction called “{self.name}”."


class Stated(Struct, frozen=True):
    """The answers that an order gives in so many words. Other questions take their proposals."""

    faces: tuple[int, ...] = ()
    level: int | None = None
    options: tuple[str, ...] = ()
    """Words for options to pick and offers to accept, such as `grace`."""
    reactions: tuple[StatedReaction, ...] = ()


class StatedAnswers(RecordedAnswers):
    """Notes what is stated under each question's key, so that the edit can be played again."""

    def __init__(
        self, throw: DiceSource, stated: Stated, given: Mapping[str, Answer], rolling: bool
    ) -> None:
        super().__init__(throw, given, rolling)
        self._faces, self._options = list(stated.faces), list(stated.options)
        self._reactions = list(stated.reactions)
        self._level, self._unused_level = stated.level, stated.level
        self._reaction_level: int | None = None

    def dice(
        self,
        key: str,
        label: str,
        count: int,
        sides: int = 6,
        roll_target: RollTarget | None = None,
    ) -> Faces:
        wanted = 0 if self.next_key(key) in self.given else count
        faces, self._faces = self._faces[:wanted], self._faces[wanted:]
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}. Give the face of each die.")
        missing = count - len(faces)
        if faces and (self._rolling or not missing):
            self.given[self.next_key(key)] = Faces((*faces, *self._throw(missing, sides)))
        return super().dice(key, label, count, sides, roll_target)

    def level(self, key: str, label: str, proposal: int, low: int = 0, high: int = 999) -> int:
        level, self._reaction_level = self._reaction_level if self._prefix else self._level, None
        if level is not None:
            if not (least := max(low, proposal)) <= level <= high:
                limit = f"lowest is {least}" if level < least else f"highest is {high}"
                raise Refusal(f"That cannot be cast at level {level}. The {limit}.")
            self.given[self.next_key(key)] = level
            self._unused_level = self._unused_level if self._prefix else None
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

    def reaction(self, key: str, offer: Reaction) -> bool:
        named = next((each for each in self._reactions if each.fits(offer)), None)
        if named and not self.given.get(self.next_key(key)):
            self._reactions.remove(named)
            self.given[self.next_key(key)], self._reaction_level = True, named.level
        return super().reaction(key, offer)

    def unused(self) -> list[str]:
        """A warning for each thing stated and never asked for. An unknown Reaction is refused."""
        for each in self._reactions:
            if not each.known:
                raise Refusal(each.why_not_taken())
        faces, level = joined([str(face) for face in self._faces]), self._unused_level
        return [
            *([f"No die was needed for the {faces}."] if self._faces else []),
            *([f"Level {level} makes no difference to that."] if level is not None else []),
            *(f"There was no chance to use “{each}”." for each in self._options),
            *(each.why_not_taken() for each in self._reactions),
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
    instead_of: RecordedStep | None = None
    """For a Reaction that is taken late: the step that is made again."""
    about: Callable[[], object] = str
    """The ability that it uses, to be read."""

    def answers(self, throw: DiceSource, rolling: bool = True) -> StatedAnswers:
        """Unless `rolling`, the edit stops at the first dice that were not stated."""
        given = self.instead_of.given if self.instead_of else {}
        return StatedAnswers(throw, self.stated, given, rolling)

    def carry_out(self, draft: Draft) -> None:
        """The edit, with a warning for any of its `answers` that went unused."""
        self.edit(draft)
        if isinstance(draft.ask, StatedAnswers):
            draft.flag(*draft.ask.unused())
