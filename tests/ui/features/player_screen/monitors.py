"""Plays with faked monitors, in a process of its own, and prints what happened as JSON.

Qt reads faked monitors only as it starts, and cannot unplug one, so its signal is sent by hand.
"""

import json
import sys

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.monitors import Monitors
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher
from tests.ui.features.player_screen.conftest import lay_the_table

app = QApplication([])
laptop, live_screen, tv = sorted(app.screens(), key=lambda screen: screen.name())
shell = CampaignSwitcher(app, Settings())
shell.create(SYSTEMS["mythlight"], "Test")
shell.window.desk.do("Set up", lay_the_table)
remote, desk = shell.players, shell.window
found = {
    "loaded": [name for name in sys.modules if "player.drawing" in name or "projector" in name]
}


def note(name):
    app.processEvents()
    window = remote.live_screen and remote.live_screen.window
    found[name] = {
        "desk": desk.isVisible() and app.screenAt(desk.geometry().center()).name(),
        "players": bool(window) and app.screenAt(window.geometry().center()).name(),
        "full": bool(window) and window.isFullScreen(),
    }


def tile():
    app.processEvents()
    remote.update(miniatures=True)
    return remote.live_screen.game.viewport(remote.live_screen.size).tile


remote.open()
note("first")
remote.open(tv, True)
remote.set_diagonal(43)
found["inch"], found["pixels"] = tile(), remote.live_screen.renderer.image.size().toTuple()
remote.set_tile("25 mm")
found["25 mm"] = tile()

for monitor in tv, live_screen:
    remote.open(monitor, True)
    remote.close()
    remote.monitors = Monitors(Settings())
    remote.open()
    note(f"remembered {monitor.name()}")
found["diagonals"] = [remote.monitors.diagonal(each) for each in (tv, live_screen)]
app.screenRemoved.emit(live_screen)
note("players unplugged")

remote.open(laptop, False)
app.screenRemoved.emit(live_screen)
note("another unplugged")

remote.open(tv, True)
app.screenRemoved.emit(laptop)
note("narrator unplugged, with a spare")
QGuiApplication.screens = staticmethod(lambda: [tv, live_screen])
app.screenRemoved.emit(live_screen)
note("narrator unplugged")
app.screenAdded.emit(laptop)
note("narrator plugged in")
QGuiApplication.screens = staticmethod(lambda: [tv, laptop])
app.screenRemoved.emit(laptop)
remote.live_screen.window.close()
note("asked for")
desk.close()
print(json.dumps(found))
