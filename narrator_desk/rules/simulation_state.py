"""A fight as tactics see it: who stands, on which side, and with how much Health."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache

from narrator_desk.dice.notation import parse
from narrator_desk.dice.rolling import DiceSource
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import D, Document, DocumentIndex, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side
from narrator_desk.model.events import Event
from narrator_desk.model.questions import Answers, Options, Reaction, S

AREA_TARGETS = 3
"""How many creatures an area reaches, since nobody has a position."""


class Focus(StrEnum):
    FIRE = "Focus fire"
    SPREAD = "Spread out"


@lru_cache(maxsize=1024)
def mean(amount: str) -> float:
    """What a number or some dice are likely to come to."""
    from narrator_desk.dice.odds import odds

    expression = parse(amount)
    return float(odds(expression).mean) if expression.fixed is None else expression.fixed


class TacticalAnswers(Answers):
    """Rolls every die, spends whatever helps, and otherwise says what is `given` or proposed."""

    def __init__(self, throw: DiceSource) -> None:
        super().__init__(throw)
        self.given: Mapping[str, bool | int | str] = {}

    def pick(self, key: str, label: str, options: Options[S], proposal: S) -> S:
        if key not in self.given:
            return proposal
        keys = options.values() if isinstance(options, Mapping) else options
        return next((each for each in keys if each == self.given[key]), proposal)

    def amount(self, key: str, label: str, proposal: int, low: int = 0, high: int = 999) -> int:
        return int(self.given[key]) if key in self.given else proposal

    def whether(self, key: str, label: str, proposal: bool = False) -> bool:
        return bool(self.given[key]) if key in self.given else proposal

    def words(
        self, key: str, label: str, proposal: str = "", suggestions: Sequence[str] = ()
    ) -> str:
        return str(self.given.get(key, proposal))

    def offer(self, key: str, label: str, helps: bool) -> bool:
        return helps

    def reaction(self, key: str, offer: Reaction) -> bool:
        return True


class TrackingDraft(Draft):
    """A draft of all that a fight needs, which notes what has been put on it."""

    def __init__(self, base: DocumentIndex, answers: TacticalAnswers) -> None:
        super().__init__(base, answers)
        self.answers = answers
        self.changed = {each.id: each for each in base}
        self.recent: dict[Id, Document] = {each.id: each for each in base}

    def put(self, document: D) -> D:
        self.changed[document.id] = self.recent[document.id] = document
        self.touched.add(document.id)
        return document


class SimulationState:
    """Everyone can reach everyone. Call `refresh` after an edit, to see what it has done."""

    def __init__(
        self,
        draft: TrackingDraft,
        encounter: Id,
        sides: Mapping[Id, Side],
        max_health: Mapping[Id, int],
        focus: Mapping[Side, Focus],
        health_of: Callable[[Documents, Id], int],
    ) -> None:
        self.encounter, self.answers = encounter, draft.answers
        self.sides, self.max_health = sides, max_health
        self.health = dict.fromkeys(sides, 0)
        self.total = dict.fromkeys(focus, 0)
        self.events: list[Event] = []
        self.fallen: set[Id] = set()
        """Those who have gone down since it began."""
        self._draft, self._focus, self._health_of = draft, focus, health_of
        self._allies = {side: [id for id in sides if sides[id] is side] for side in focus}
        self._foes = {side: [id for id in sides if sides[id] is not side] for side in focus}
        self._seen: dict[Id, object] = dict.fromkeys(sides)
        self.refresh()

    def refresh(self) -> bool:
        """Take in what has changed, and say whether both sides still stand."""
        for id, now in self._draft.recent.items():
            if id in self._seen and isinstance(now, Creature):
                state = now.wounds, now.statuses
                if state != self._seen[id]:
                    self._seen[id] = state
                    self._update_health(id)
        self._draft.recent.clear()
        # An edit may read its draft's events, and must find only its own there.
        self.events += self._draft.events
        self._draft.events.clear()
        return all(self.total.values())

    def foes(self, id: Id) -> list[Id]:
        """Those who stand against it, beginning with the one that it goes for."""
        side, health = self.sides[id], self.health
        standing = [each for each in self._foes[side] if health[each]]
        if len(standing) < 2:
            return standing
        if self._focus[side] is Focus.FIRE:
            return sorted(standing, key=health.__getitem__)
        (first,) = self.answers.dice("target", "Target", 1, len(standing)).values
        return standing[first - 1 :] + standing[: first - 1]

    def in_danger(self, id: Id) -> list[Id]:
        """Those on its side who have a third of their Health or less, the worst off first."""
        health, allies = self.health, self._allies[self.sides[id]]
        low = [each for each in allies if 3 * health[each] <= self.max_health[each]]
        return sorted(low, key=health.__getitem__)

    def _update_health(self, id: Id) -> None:
        before, vanished = self.health[id], not self._draft.lookup(id)
        after = 0 if vanished else self._health_of(self._draft, id)
        self.health[id] = after
        if vanished:  # A summons, which is past healing.
            self._allies[self.sides[id]].remove(id)
        self.total[self.sides[id]] += after - before
        if before and not after:
            self.fallen.add(id)
