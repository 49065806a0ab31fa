"""Making one row of the turn order out of several NPCs of one name."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.campaign.players.public_types import PublicTurn, TurnCue
from narrator_desk.model.numbered_copies import name_and_number


def with_gangs_folded(turns: Sequence[PublicTurn], room: int) -> list[PublicTurn]:
    """Those who take one turn share a row. So do all of a name who wait, if rows are too few."""
    rows: list[list[PublicTurn]] = []
    for turn in turns:
        if not (turn.in_gang and rows and _kind(rows[-1][0]) == _kind(turn)):
            rows.append([])
        rows[-1].append(turn)
    if len(rows) > room:
        alike: dict[object, list[PublicTurn]] = {}
        for number, row in enumerate(rows):
            key = number if row[0].creature.character else (_kind(row[0]), _cue(row))
            alike.setdefault(key, []).extend(row)
        rows = list(alike.values())
    return [_shared(row) if len(row) > 1 else row[0] for row in rows]


def _kind(turn: PublicTurn) -> str:
    return name_and_number(turn.creature.name)[0]


def _cue(row: Sequence[PublicTurn]) -> TurnCue:
    return next(cue for cue in TurnCue if any(turn.cue is cue for turn in row))


def _shared(row: Sequence[PublicTurn]) -> PublicTurn:
    name, down = f"{_kind(row[0])} ×{len(row)}", all(turn.creature.down for turn in row)
    states = Counter(turn.state for turn in row)
    counted = ", ".join(f"{count} {state}" for state, count in states.items())
    return PublicTurn(
        creature=replace(row[0].creature, name=name, down=down),
        cue=_cue(row),
        state=counted if len(states) > 1 else row[0].state,
        health=None,
        conditions=tuple(dict.fromkeys(each for turn in row for each in turn.conditions)),
        in_gang=True,
    )
