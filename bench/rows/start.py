"""From the command to a window that takes keys and to the finished map, and the memory then."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench import scenes
from bench.measure import output, peak_memory, side_by_side
from bench.table import Row, Within
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.model.documents import Document
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store import folder

# Each prints the time when it has painted what it waits for, and leaves without tidying up.
_LEAVE = """
import os, time
print(time.time(), flush=True)
os._exit(0)
"""
_BARE = """
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QMainWindow
app, window = QApplication([]), QMainWindow()
for number in range(6):
    dock = QDockWidget(f"Pane {number}")
    dock.setWidget(QLabel("Pane"))
    window.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, dock)
window.resize(1920, 1080)
window.show()
app.processEvents()
"""
_TAKES_KEYS = """
import sys
from pathlib import Path
import narrator_desk.cli
from narrator_desk.ui.shell.app import QApplication, Settings, CampaignSwitcher
from narrator_desk.ui.shell.window import Window
Window.fill_screen = lambda window: window.resize(1920, 1080)
switcher, painted = CampaignSwitcher(app := QApplication([]), Settings()), []
switcher.start(Path(sys.argv[1]))
window = switcher.window
map = window.workspaces.docks["map"]
map.drawn_empty.connect(lambda: painted.append(True))
while not painted:
    app.processEvents()
"""
_FINISHED_MAP = f"""{_TAKES_KEYS}
while map.waits or not map.pane.is_complete():
    app.processEvents()
"""
_GRAB = "window.grab()"
_STAGES = ("a window that takes keys", _TAKES_KEYS, 2.5), ("the finished map", _FINISHED_MAP, 3.5)


def rows() -> Iterator[Row]:
    system = next(iter(SYSTEMS.values()))
    bare = _command(_BARE)
    with tempfile.TemporaryDirectory() as scratch:
        for name, documents in (
            ("the sample", new_campaigns.sample(system)),
            ("a party with shipped entries", _with_shipped_entries(system)),
            ("5,000 documents", scenes.crowded(system, 5000)),
        ):
            folder.create(campaign := Path(scratch, name), documents)
            for stage, script, times in _STAGES:
                desk = partial(_start, _command(script, campaign))
                ours, baseline = side_by_side(desk, partial(_start, bare))
                title = f"Start to {stage}, {name}"
                yield Row(title, ours, "a bare window", baseline, Within(times))
        ours = peak_memory(_command(_FINISHED_MAP + _GRAB, Path(scratch, "the sample")))
        baseline = peak_memory(_command(_BARE + _GRAB))
        yield Row("Memory, the sample", ours, "a bare window", baseline, Within(2.5), "bytes")


def _with_shipped_entries(system: RuleSystem) -> list[Document]:
    """The sample, with characters whose copies are checked against both editions on opening."""
    session = Session(new_campaigns.sample(system))
    july = {"charName": "Una", "unlockedTraits": ["t1", "t4", "t34"], "knownSpellIds": ["AC0-1"]}
    april = {"form": {"character_name": "Tam"}, "traits": ["Riposte"], "spells": ["AC0-1"]}
    for sheet in july, april:
        session.apply("Import", import_formats.read(json.dumps(sheet).encode(), "sheet").edit)
    return list(session.documents)


def _command(script: str, *arguments: Path) -> list[str]:
    return [sys.executable, "-c", script + _LEAVE, *map(str, arguments)]


def _start(command: list[str]) -> float:
    began = time.time()
    return float(output(command)) - began
