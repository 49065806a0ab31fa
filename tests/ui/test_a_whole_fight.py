"""From the players' real sheets to the last blow, by clicks and keys."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.dice.rolling import seeded
from narrator_desk.model.creatures import characters
from narrator_desk.model.encounters import Side

BRUNHILD, ZOE = "Brunhild Ironvein", "Zoë Quillfeather"
ELOISE, PIM = "Éloïse Varenne", "Pim Søndergaard"

PLAY_UNTIL_KILLED = """
import sys
from pathlib import Path
from narrator_desk.ui.shell.app import QApplication, Settings, CampaignSwitcher
from tests.ui.narrator import Narrator

narrator = Narrator(CampaignSwitcher(QApplication([]), Settings()))
narrator.shell.open(Path(sys.argv[1]))
narrator.sit_down()
narrator.press("Space", "Space", "Space")
while narrator.window.saved.text() != "Saved":
    narrator.settle()
print(ascii(narrator.turn_order()), narrator.active(), sep="|", flush=True)
QApplication.exec()
"""


def build_encounter(narrator):
    narrator.press("Ctrl+2")
    builder = narrator.pane("Encounters")
    narrator.click("New encounter", builder)
    narrator.type("Toll gate")
    narrator.click("Moderate", builder)
    for name, delay, turns in ("Sentry", "Fixed", 2), ("Hound", "Recursive", 3):
        narrator.fill("Add by name", name, builder)
        narrator.press("Return")
        narrator.choose("Turn Delay", delay, builder)
        narrator.fill("Turns", turns, builder)
    narrator.click("Start the fight", builder)


def standing(narrator, side):
    rows = narrator.pane("Turn order").list.rows
    return [row.creature.name for row in rows if row.side is side and not row.vitals.down]


def test_four_real_sheets_fight_a_fixed_and_a_recursive_npc_to_the_end(narrator, real_files, qtbot):
    narrator.desk.session.throw = seeded(3)
    narrator.drop(sorted((real_files / "sheets" / "april").glob("0[1-4]*")))
    qtbot.waitUntil(lambda: QApplication.activeWindow() not in (None, narrator.window))
    qtbot.waitUntil(lambda: "Reading" not in narrator.reads(QApplication.activeWindow()))
    narrator.press("Return")
    narrator.window.activateWindow()
    assert QTest.qWaitForWindowActive(narrator.window)
    build_encounter(narrator)

    names = [row.split(",")[0] for row in narrator.turn_order()]
    assert names == [BRUNHILD, ZOE, "Sentry", ELOISE, "Hound", PIM]
    assert "24 of 24" in narrator.row("Sentry")  # 18 + 12 + 9 + 9, shared between two.

    for _ in range(120):
        party, enemies = standing(narrator, Side.PARTY), standing(narrator, Side.ENEMY)
        if not enemies:
            break
        narrator.select(enemies[0] if narrator.active() in party else party[-1])
        narrator.press("Return", "Return", "Space")
    wounds = [each.wounds for each in characters(narrator.desk.documents)]
    narrator.press("Ctrl+E")

    assert standing(narrator, Side.ENEMY) == []
    assert "Hound is defeated" in narrator.log()
    assert "Toll gate ends" in narrator.log()
    assert any(wounds)
    assert [each.wounds for each in characters(narrator.desk.documents)] == wounds
    assert not any("Grace" in row for row in narrator.turn_order())


def test_killed_in_mid_fight_the_desk_reopens_on_the_same_turn(open_desk):
    narrator = open_desk(name=None)
    folder, first = narrator.desk.store.folder, narrator.active()
    narrator.window.close()
    command = [sys.executable, "-c", PLAY_UNTIL_KILLED, folder]
    checkout = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=checkout, stdout=subprocess.PIPE, text=True) as desk:
        seen = desk.stdout.readline().strip()
        desk.kill()
    narrator.shell.open(folder)
    assert seen == f"{narrator.turn_order()!a}|{narrator.active()}"
    assert narrator.active() != first
