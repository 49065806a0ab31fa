"""A July character's paths, and the choice that each Breakpoint offers it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight.abilities import ability_text
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.characters import breakpoints, point_picks
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.mythlight.point_picker import PointPicker
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import column, framed, row
from narrator_desk.ui.kit.theme import TextStyle
from narrator_desk.ui.kit.widget_pool import WidgetPool

_NO_PATH = "Points spent on a path’s traits reach its Breakpoints. None are spent yet."


class BreakpointList(QWidget):
    """Shows a character, and proposes it with another choice."""

    edited = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._paths = hint()
        self._rows = WidgetPool(column(), lambda _: _Breakpoint(desk, self))
        self.setLayout(column(self._paths, self._rows.layout))

    def display(self, character: Character) -> None:
        paths = breakpoints.invested(character).items()
        self._paths.setText(" · ".join(_progress(character, *each) for each in paths) or _NO_PATH)
        self._rows.take(len(reached := breakpoints.reached(character)))
        for shown, power in zip(self._rows.shown, reached, strict=True):
            shown.display(character, power)


class _Breakpoint(QWidget):
    def __init__(self, desk: Desk, owner: BreakpointList) -> None:
        super().__init__()
        self._desk, self._edited = desk, owner.edited
        self._name, self._about = Label("", TextStyle.STRONG, wrap=True), hint()
        self._which, self._points = Segments(), PointPicker()
        self._which.edited.connect(lambda instead: self._choose(() if instead else None))
        self._points.edited.connect(self._choose)
        lines = column(row((self._name, 1), self._which), self._about, self._points, margin=8)
        self.setLayout(column(framed(lines, "box")))

    def display(self, character: Character, power: Trait) -> None:
        self._character, self._id = character, power.id
        picked = character.breakpoints.get(power.id)
        count = sum(max(each.count, 0) for each in power.instead)
        other = f"{pluralised(count, 'point')} instead" if count else "Alternative"
        self._name.setText(power.name)
        self._which.options = {"Power": False, other: True}
        self._which.display(picked is not None)
        picks = [] if picked is None else list(point_picks.picks(power.instead, picked))
        self._points.display(picks)
        self._points.setVisible(bool(picks))
        taken = power if picked is None else breakpoints.alternative(character, power)
        held = next((each for each in character.traits if each.id == taken.id), taken)
        about = "" if picks else str(ability_text.about(self._desk.documents, character, held))
        self._about.set_or_hide(about)

    def _choose(self, picked: tuple[str, ...] | None) -> None:
        self._edited.emit(breakpoints.with_choice(self._character, self._id, picked))


def _progress(character: Character, path: str, points: int) -> str:
    ahead = (each for each in breakpoints.of_path(character, path) if each.investment > points)
    goal = next(ahead, None)
    return f"{path} {points}" + (f" (next at {goal.investment})" if goal else "")
