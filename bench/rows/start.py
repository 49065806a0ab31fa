"""From the command to the first complete frame, and the memory that it takes."""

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

# Both print the time when their first frame is painted, and leave without tidying up.
_FIRST_FRAME = """
app.processEvents()
window.grab()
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
"""
_DESK = """
import sys
from pathlib import Path
import narrator_desk.cli
from narrator_desk.ui.shell.app import QApplication, Settings, CampaignSwitcher
from narrator_desk.store.store import Store
from PySide6.QtCore import QSize
app = QApplication([])
window = CampaignSwitcher(app, Settings()).show(Store.open(Path(sys.argv[1])), QSize(1920, 1080))
"""


def rows() -> Iterator[Row]:
    system = next(iter(SYSTEMS.values()))
    bare = [sys.executable, "-c", _BARE + _FIRST_FRAME]
    with tempfile.TemporaryDirectory() as scratch:
        for name, documents, times in (
            ("the sample", new_campaigns.sample(system), 3),
            ("a party with shipped entries", _with_shipped_entries(system), 3),
            ("5,000 documents", scenes.crowded(system, 5000), 4),
        ):
            folder.create(Path(scratch, name), documents)
            ours, baseline = side_by_side(
                partial(_start, _desk(scratch, name)), partial(_start, bare), 7
            )
            yield Row(f"Start, {name}", ours, "a bare window", baseline, Within(times))
        ours, baseline = peak_memory(_desk(scratch, "the sample")), peak_memory(bare)
        yield Row("Memory, the sample", ours, "a bare window", baseline, Within(2.5), "bytes")


def _with_shipped_entries(system: RuleSystem) -> list[Document]:
    """The sample, with characters whose copies are checked against both editions on opening."""
    session = Session(new_campaigns.sample(system))
    july = {"charName": "Una", "unlockedTraits": ["t1", "t4", "t34"], "knownSpellIds": ["AC0-1"]}
    april = {"form": {"character_name": "Tam"}, "traits": ["Riposte"], "spells": ["AC0-1"]}
    for sheet in july, april:
        session.apply("Import", import_formats.read(json.dumps(sheet).encode(), "sheet").edit)
    return list(session.documents)


def _desk(scratch: str, name: str) -> list[str]:
    return [sys.executable, "-c", _DESK + _FIRST_FRAME, str(Path(scratch, name))]


def _start(command: list[str]) -> float:
    began = time.time()
    return float(output(command)) - began
