"""Notes that take no more of a crowded pane than their words need."""

from narrator_desk.ui.kit.fields import MultilineText
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import once

_MOST_LINES = 4


class NotesField(MultilineText):
    """Grows with its text, and scrolls past a few lines."""

    def __init__(self) -> None:
        super().__init__(lines=1)
        self.setAccessibleName("Notes")
        # Not at once, since the text is still being laid out when it tells of its size.
        fit = once(self, self._fit)
        self.document().documentLayout().documentSizeChanged.connect(lambda: fit.start())

    def _fit(self) -> None:
        lines = min(self.document().lineCount(), _MOST_LINES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + px(20))
