"""What the game's own steps know of the use that they are part of."""

from msgspec import Struct

from narrator_desk.model.documents import Id
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack.abilities.power_types import Power
from narrator_desk.rules.simple_attack.documents import Weapon


class Hit(Struct, frozen=True):
    """How an attack reached one target."""

    target: Id
    hits: int = 0
    crits: int = 0
    face: int = 0
    """The best attack roll, or 0 if the narrator called the result and will give the amount."""
    blitzed: bool = False
    defended: bool = False


class PowerUse(Struct, frozen=True):
    power: Power | None = None
    gang: tuple[Id, ...] = ()
    """Everyone who joins in, the user first."""
    weapon: Weapon | None = None
    """If it has been chosen already."""
    spread: bool = False
    """Whether the targets share one action's attacks, instead of each getting its own."""
    potency: int = 1
    hit: Hit | None = None
    """For the steps that follow a hit."""
    resistances: dict[Id, int] = {}
    """Each target's, once it has been worked out."""


def use_of(scope: Scope) -> PowerUse:
    """A rule that acts by itself has a plain one."""
    return scope.use.details if scope.use and scope.use.details else PowerUse()


def bare_name(scope: Scope) -> str:
    """Without its circle."""
    return scope.name.rstrip("0123456789 ") or scope.name
