"""What a feature hands the shell: its panes, commands and exports."""

from collections.abc import Callable, Iterable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Document
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.game_forms import GameForms, plain_forms
from narrator_desk.ui.core.pane import PaneType

if TYPE_CHECKING:
    from narrator_desk.ui.core.exports import Export

_PACKAGE = "narrator_desk.ui.features"


class Feature(Struct, frozen=True):
    panes: Sequence[PaneType] = ()
    commands: Callable[[Desk], Iterable[Command]] = lambda desk: ()
    exports: Callable[[], Sequence["Export"]] = tuple
    start: Callable[[Desk], object] = lambda desk: None
    """Called once for each window."""
    button: Callable[[Desk], QWidget] | None = None
    """For the top bar."""
    forms: GameForms | None = None
    """Only a game has these."""


def named(path: str) -> Any:
    """What `feature.module:name` names."""
    return resolve_name(f"{_PACKAGE}.{path}")


def lazy(path: str) -> Callable[..., Any]:
    """The same, imported when first called, to keep the start short."""
    return lambda *arguments, **options: named(path)(*arguments, **options)


def features_of(system: RuleSystem) -> list[Feature]:
    """All that are listed, but those of other games."""
    others = {key.replace("-", "_") for key in SYSTEMS if key != system.key}
    names = (name for name in resolve_name(f"{_PACKAGE}:FEATURES") if name not in others)
    return [named(f"{name}.feature:FEATURE") for name in names]


def panes_of(system: RuleSystem) -> list[PaneType]:
    panes = (pane for each in features_of(system) for pane in each.panes if pane.serves(system))
    return sorted(panes, key=lambda pane: pane.rank)


def pane_for(system: RuleSystem, document: Document) -> PaneType:
    panes = panes_of(system)
    return next(pane for kind in type(document).__mro__ for pane in panes if kind in pane.opens)


def exports_of(system: RuleSystem) -> list["Export"]:
    return [export for each in features_of(system) for export in each.exports()]


def forms_of(system: RuleSystem) -> GameForms:
    own = (each.forms for each in features_of(system) if each.forms)
    return next(own, None) or plain_forms(system)
