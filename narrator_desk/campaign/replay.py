"""The steps of this turn, kept so that one can be made again with a Reaction taken late.

The steps after it are then made again too. One that the rules had a hand in runs its edit, with
the same dice, answers and new ids. Any other, such as typing or painting, repeats its changes.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.model.clock import clock_of
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.encounters import Encounter, running_fight
from narrator_desk.model.events import Event, Roll
from narrator_desk.model.questions import Answer, ReactionQuestion

Changed = Mapping[Id, Document | None]
_IDENTITIES = "id", "creature", "key", "serial"


class RecordedStep(Struct, frozen=True, eq=False):
    name: str
    edit: Edit
    given: Mapping[str, Answer]
    id_seed: int
    privacy: tuple[Privacy, Privacy]
    """That which was lasting, and that of its first roll."""
    reactions: Sequence[ReactionQuestion]
    """Taken or not."""
    flags: Sequence[str]
    previous: "RecordedStep | None"
    idle: int
    """How many steps of the history there have been since one that had a Reaction on offer."""
    before: Changed = {}
    entry: Id | None = None
    """Its entry of the log."""

    @property
    def offers(self) -> list[ReactionQuestion]:
        return [each for each in self.reactions if not each.answer]

    def and_earlier(self) -> Iterator["RecordedStep"]:
        """From the newest."""
        step: RecordedStep | None = self
        while step:
            yield step
            step = step.previous


def whose_turn(documents: Documents) -> Hashable:
    """Offers last while this stays the same. Outside a fight, that is until the clock moves."""
    fight = running_fight(documents)
    return (fight.id, fight.round, fight.active) if fight else clock_of(documents).now


def repeatable(edit: Edit, draft: Draft, had_reactions: bool) -> Edit:
    """What makes a step again, given the draft as its edit has just left it."""
    fighters = any(isinstance(each, Creature | Encounter) for each in draft.changed.values())
    rolls = any(isinstance(event, Roll) for event in draft.events)
    if had_reactions or rolls or (draft.events and fighters):
        return edit
    before = {id: draft.base.lookup(id) for id in draft.changed}
    return partial(_repeat, before, dict(draft.changed), tuple(draft.events))


def _repeat(before: Changed, after: Changed, events: Sequence[Event], draft: Draft) -> None:
    for id, document in after.items():
        if (now := draft.lookup(id)) or not before[id]:
            draft.changed[id] = merged(before[id], document, now)
    draft.events += events


def merged(before: Any, after: Any, now: Any) -> Any:
    """What is there `now`, with the parts that changed from `before` to `after` changed alike."""
    if now is before or now == before:
        return after
    if after == before:
        return now
    if not type(before) is type(after) is type(now):
        return after
    if isinstance(now, Struct):
        parts = zip(now.__struct_fields__, *map(astuple, (before, after, now)), strict=True)
        return replace(now, **{name: merged(*versions) for name, *versions in parts})
    if isinstance(now, dict):
        keys = (
            key for key in {**after, **now} if key not in before or (key in after and key in now)
        )
        return {
            key: merged(before.get(key), after[key], now.get(key)) if key in after else now[key]
            for key in keys
        }
    if isinstance(now, tuple):
        keyed = [{_identity(item): item for item in each} for each in (before, after, now)]
        if list(map(len, keyed)) == [len(before), len(after), len(now)]:
            return tuple(merged(*keyed).values())
    return after


def _identity(item: object) -> Hashable:
    """Of one of a list, such as a token, a status or an id. Numbers have only their places."""
    if isinstance(item, Struct):
        return tuple(getattr(item, name, None) for name in _IDENTITIES)
    return item if isinstance(item, str) else None
