"""Each character's chance at each Challenge Score."""

from math import prod

from PySide6.QtWidgets import QWidget

from narrator_desk.model.creatures import party
from narrator_desk.model.wording import percent
from narrator_desk.rules.tactics import Checks
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.fields import Choice, Number
from narrator_desk.ui.kit.form import labelled
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled
from narrator_desk.ui.kit.read_only_grid import Cell, ReadOnlyGrid

_COLUMNS = 11


class CheckGrid(QWidget):
    def __init__(self, desk: Desk, checks: Checks) -> None:
        super().__init__()
        self._desk, self._checks = desk, checks
        self.feat, self.ledger, self.note = (
            Choice(checks.feats),
            ReadOnlyGrid("Chances", inline=True),
            hint(),
        )
        self.advantage, self.grace, self.first = Number(-9, 9), Number(0, 6), Number(0, 99)
        self.feat.load(checks.feats[0])
        self.first.load(4)
        fields = {"Feat": self.feat, "Advantage": self.advantage, "Grace": self.grace}
        fields["From CS"] = self.first
        for field in self.feat, self.advantage, self.grace, self.first:
            field.edited.connect(lambda: self.refresh())
        asking = row(*(labelled(label, field) for label, field in fields.items()), STRETCH)
        page = column(asking, self.ledger, self.note, STRETCH, margin=8)
        self.setLayout(column(scrolled(page)))

    def refresh(self) -> None:
        documents, first = self._desk.documents, self.first.value()
        scores, feat = range(first, first + _COLUMNS), self.feat.value()
        aids = self.advantage.value(), self.grace.value()
        rows = [
            (each.name, self._checks.chances(documents, each.id, feat, scores, *aids))
            for each in party(documents)
        ]
        self.note.setText(
            "Conditions and Fatigue are counted. Grace is spent whenever it would help."
            if rows
            else "Nobody in the party is present."
        )
        if len(rows) > 1:
            columns = list(zip(*(chances for _, chances in rows), strict=True))
            rows.append(("Anyone", [1 - prod(1 - p for p in each) for each in columns]))
            rows.append(("Everyone", [prod(each) for each in columns]))
        entries = [[Cell(name), *(Cell(percent(p), heat=p) for p in each)] for name, each in rows]
        self.ledger.load([f"CS {score}" for score in scores], entries)
