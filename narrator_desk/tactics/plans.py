"""A creature's turn as a list of steps, which can be shown, stored and carried out."""

from collections.abc import Iterator

from msgspec import Struct

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Tile
from narrator_desk.grid.walls import Wall
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.wording import percent, pluralised, short_list


class Walk(Struct, frozen=True):
    creature: Id
    """The one that moves, which is a rider's mount."""
    path: tuple[Tile, ...]
    """The top left tile of its footprint at each step, from where it stands."""
    actions: int = 0
    """Those that it takes."""


class OpenDoor(Struct, frozen=True):
    creature: Id
    map: Id
    door: Wall


class Use(Struct, frozen=True):
    """An attack, a spell, or any other option."""

    creature: Id
    option: str
    name: str
    detail: str = ""
    targets: tuple[Id, ...] = ()
    """One may be here several times, once for each attack."""
    area: Template | None = None
    chance: float | None = None
    """That the roll goes its way against the first target, if there is one."""
    gang: tuple[Id, ...] = ()
    """The others who join in."""


class Flee(Struct, frozen=True):
    """It leaves the fight."""

    creature: Id


Step = Walk | OpenDoor | Use | Flee


class Plan(Struct, frozen=True):
    """The rest of a turn, of one creature or of a whole gang."""

    steps: tuple[Step, ...] = ()

    def lines(self, documents: Documents) -> list[str]:
        """Such as `Ghoul 1: moves 3 tiles, Bite on Odo (72%)`, one for each who does anything."""
        turns: dict[Id, list[Step]] = {}
        for step in self.steps:
            own = turns.setdefault(step.creature, [])
            if isinstance(step, Walk) and own and isinstance(before := own[-1], Walk):
                own[-1] = Walk(step.creature, before.path + step.path[1:])
            else:
                own.append(step)
        return [_line(documents, id, steps) for id, steps in turns.items()]


def _line(documents: Documents, id: Id, steps: list[Step]) -> str:
    return f"{_name(documents, id)}: {', '.join(' '.join(_words(documents, e)) for e in steps)}"


def _words(documents: Documents, step: Step) -> Iterator[str]:
    match step:
        case Walk():
            yield f"moves {pluralised(len(step.path) - 1, 'tile')}"
        case OpenDoor():
            yield "opens the door"
        case Flee():
            yield "flees"
        case Use():
            yield from filter(None, (step.name, step.detail))
            if set(step.targets) - {step.creature}:
                names = [_name(documents, id) for id in dict.fromkeys(step.targets)]
                yield f"on {short_list(names, 3)}"
            if step.gang:
                yield f"with {len(step.gang)} more"
            if step.chance is not None:
                yield f"({percent(step.chance)})"


def _name(documents: Documents, id: Id) -> str:
    """One that is yet to be summoned has none."""
    return found.name if (found := documents.find(id, Document)) else "a newcomer"
