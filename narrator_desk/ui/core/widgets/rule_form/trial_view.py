"""What came of trying a rule."""

from PySide6.QtWidgets import QFrame

from narrator_desk.campaign.rule_writing.trial import Trial
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.theme import TextStyle, restyle
from narrator_desk.ui.kit.widget_pool import WidgetPool

_NOTHING = "Nothing came of it"
_WHY_NOT = "A dummy meets only one ally and one enemy, close by on open ground in good light."


class TrialView(QFrame):
    """What would have happened anyway is dim."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self._title = Label("", TextStyle.STRONG, wrap=True)
        self._lines = WidgetPool(column(gap=2), lambda _: Label("", TextStyle.SMALL, wrap=True))
        close = column(Button("×", self.hide, "flat", "Hide what came of it"), STRETCH)
        self.setLayout(column(row((self._title, 1), close), self._lines.layout, gap=2, margin=8))
        self.hide()

    def display(self, trial: Trial | None) -> None:
        self._title.setText(trial.scene if trial else _NOTHING)
        lines = [] if trial else [(_WHY_NOT, "dim")]
        if trial:
            lines += [(f"Supposing that {trial.supposing}.", "dim")] if trial.supposing else []
            lines += [(line, "plain" if is_new else "dim") for line, is_new in trial.log]
            lines += [(f"→ {change}", "accent") for change in trial.changes]
        for label, (text, ink) in self._lines.paired(lines):
            label.setText(text)
            restyle(label, "ink", ink)
        self.show()
