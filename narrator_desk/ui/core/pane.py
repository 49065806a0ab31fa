"""What every pane is, and where it sits in each workspace."""

from collections.abc import Callable, Mapping
from enum import Enum, auto

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.session import Change
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Campaign, Document
from narrator_desk.model.effects import Condition
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.places import Occupants
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.tab_order import focus_first


class Workspace(Labelled):
    RUN = "run", "Run"
    PREPARE = "prepare", "Prepare"
    DOWNTIME = "downtime", "Downtime"


class DockArea(Enum):
    LEFT = auto()
    CENTRE = auto()
    BOTTOM = auto()
    RIGHT = auto()


RUN, PREPARE, DOWNTIME = Workspace
LEFT, CENTRE, BOTTOM, RIGHT = DockArea


class Pane(QWidget):
    """Holds no state of the campaign. Its dock calls `refresh` when that is worth the work."""

    captioned = Signal(str)
    """A few words for the right of its title bar."""
    shows: tuple[type[Document], ...] = (Campaign, Creature, Encounter, Occupants, Condition)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.unsent = desk, desk.unsent

    def concerns(self, change: Change) -> bool:
        return any(any(change.touched(kind)) for kind in self.shows)

    def refresh(self) -> None:
        raise NotImplementedError

    def follow_narrator(self) -> None:
        """The narrator has selected or opened something else."""
        self.refresh()

    def follow_view(self, in_view: bool) -> None:
        """It has come into view, or gone out of it and should stop any work of its own."""

    def open(self, document: Document) -> None:
        """Show a document of a kind that its `PaneType` opens."""
        raise NotImplementedError

    def document(self) -> Document | None:
        """The one on show, for another feature to act on."""
        return None

    def begin_naming(self) -> None:
        """Something new is on show, and its name is the next thing to type."""
        focus_first(self)

    def is_complete(self) -> bool:
        """Whether all that it has to show has been drawn."""
        return True


class PaneType(Struct, frozen=True):
    key: str
    title: str
    path: str
    """Its class, as `feature.module:Name`. It is imported when first shown."""
    rank: int
    """Of the panes in one area, the lowest is in front."""
    areas: Mapping[Workspace, DockArea]
    beside: str = ""
    """The pane that it is stacked with when it is opened in a workspace that lacks it."""
    opens: tuple[type[Document], ...] = ()
    """The kinds that `Desk.open` brings here, unless another pane names a narrower one."""
    serves: Callable[[RuleSystem], object] = lambda game: True
    """Whether a game has any use for it."""
    buttons: tuple[str, ...] = ()
    """The labels of those that no command's title holds, for the command bar to find."""
    slow: bool = False
    """Whether it is built after the others as the desk starts."""
