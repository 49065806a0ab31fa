"""What the narrator can change of how the fights are played, and what the forecast assumes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.forecast.inputs import SIDES, ForecastInputs
from narrator_desk.forecast.report import Report, assumptions
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.tactics.edits import FARTHEST_APART, set_apart, set_enemy_skill, set_temperament
from narrator_desk.tactics.profiles import temperament_of
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.fields import Choice, Number, Segments
from narrator_desk.ui.kit.labels import ElidedLabel, Label, caption, hint
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.widget_pool import WidgetPool


class TacticsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._inputs: ForecastInputs | None = None
        self.skill, self.method = Segments({e.label: e for e in EnemySkill}), hint()
        self.skill.edited.connect(self._set_skill)
        self.temperaments = WidgetPool(rows := column(gap=4), lambda _: _TemperamentRow(desk))
        skill = column(caption("The enemies are"), row(self.skill, STRETCH), gap=4)
        tempers = column(caption("Temperaments"), rows, gap=4)
        controls = framed(column(skill, tempers, STRETCH, gap=14))
        self.setLayout(row((controls, 1), (column(self.method, STRETCH), 1), gap=20))

    def display(self, report: Report) -> None:
        if (inputs := report.inputs) is self._inputs:
            return
        self._inputs, documents = inputs, self._desk.documents
        self.skill.display(report.forecast.skill)
        self.method.setText("\n\n".join(assumptions(inputs)))
        kinds = [
            (name, ids)
            for side in reversed(SIDES)
            for name, alike in inputs.kinds(side).items()
            if (ids := [each.id for each in alike if documents.lookup(each.id)])
        ]
        for line, (name, ids) in self.temperaments.paired(kinds):
            line.display(name, ids)

    def _set_skill(self, skill: EnemySkill) -> None:
        if self._inputs:
            edit = partial(set_enemy_skill, encounter=self._inputs.encounter, skill=skill)
            self._desk.do("Set the enemies’ skill", edit)


class _TemperamentRow(QWidget):
    """For all the creatures of one kind."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._ids = desk, list[Id]()
        self.name, self.choice = ElidedLabel(), Choice()
        self.choice.setFixedWidth(px(210))
        self.choice.edited.connect(self._set)
        self.setLayout(row((self.name, 1), self.choice))

    def display(self, name: str, ids: list[Id]) -> None:
        self._ids, documents = ids, self._desk.documents
        given = {documents.get(id, Creature).temperament for id in ids}
        usual = f"By role: {temperament_of(documents, ids[0]).label.lower()}"
        self.name.setText(f"{len(ids)} × {name}" if len(ids) > 1 else name)
        self.choice.setAccessibleName(f"Temperament of {name}")
        own = {each.label: each for each in Temperament}
        self.choice.options = {usual if given == {None} else "By role": None, **own}
        self.choice.display(given.pop() if len(given) == 1 else "Various")

    def _set(self, temperament: Temperament | str | None) -> None:
        if temperament is None or isinstance(temperament, Temperament):
            still_there = list(filter(self._desk.documents.lookup, self._ids))
            edit = partial(set_temperament, creatures=still_there, temperament=temperament)
            self._desk.do("Set a temperament", edit)


class StartingDistance(QWidget):
    """Shown only for a fight on the plain field."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._encounter = desk, ""
        self.tiles = Number(1, FARTHEST_APART, name="Tiles between the sides")
        self.tiles.setKeyboardTracking(False)
        self.tiles.edited.connect(self._set)
        self.setLayout(row(Label("No map: they start"), self.tiles, Label("tiles apart"), STRETCH))

    def display(self, inputs: ForecastInputs) -> None:
        self._encounter = inputs.encounter
        self.tiles.display(inputs.apart)
        self.setVisible(bool(inputs.apart))

    def _set(self, tiles: int) -> None:
        edit = partial(set_apart, encounter=self._encounter, tiles=tiles)
        self._desk.do("Set the starting distance", edit, run=("apart", self._encounter))
