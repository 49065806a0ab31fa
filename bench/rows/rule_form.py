"""Writing a rule: a keystroke beside five of them, a menu, the list to copy from, and Try."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from bench import scenes
from bench.desk import frame, pane_of, window_on
from bench.table import FRAME, Row, Within, frame_rows
from narrator_desk.model.effects import Condition
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, on
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.features.bestiary.sheet_pane import SheetPane

_THORNS = on(Moment.IS_HIT, DealDamage("1 + level", "fire"), when=("melee",), to="source")
_CLICKS = {"+ if": 2, "Copy rules from…": 6, "Try": 12}
"""The frames that each may take."""


def rows() -> Iterator[Row]:
    for system in SYSTEMS.values():
        with window_on(scenes.fight_of(system, 8)) as window:
            document_actions.make(window.desk, Condition(name="Thorny", rules=(_THORNS,) * 5))
            sheet = pane_of(window, "sheet", SheetPane)
            keys = [frame(partial(sheet.form.change, text="a" * count)) for count in range(1, 30)]
            clicks = {text: median(_click(sheet, text) for _ in range(5)) for text in _CLICKS}
        yield from frame_rows(f"Keystroke beside five rules, {system.name}", keys)
        for text, seconds in clicks.items():
            work = f"Rule form, {text}, {system.name}"
            yield Row(work, seconds, "a frame", FRAME, Within(_CLICKS[text]))


def _click(sheet: QWidget, text: str) -> float:
    buttons: list[QPushButton] = list(sheet.findChildren(QPushButton))
    seconds = frame(next(each for each in buttons if each.text() == text).click)
    if menu := QApplication.activePopupWidget():
        menu.close()
    return seconds
