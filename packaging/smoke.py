"""Put a built desk through what a bundle can get wrong, on any system.

usage: smoke.py PROGRAM
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.folder import verify
from narrator_desk.ui.core.pane import Workspace

HOME_NAME = "Zoë 地図"
PATIENCE = 180
"""Seconds for any one step, on the slowest of machines."""
Start = Callable[..., subprocess.Popen[bytes]]
"""Starts the desk with the arguments given, and with its output in one pipe."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def finish(desk: subprocess.Popen[bytes], what: str) -> None:
    """Qt carries on after a slot raises, so a clean exit is not enough."""
    try:
        printed = desk.communicate(timeout=PATIENCE)[0].decode(errors="replace")
    finally:
        desk.kill()
    while_running = printed.partition("Exception ignored in")[0]
    if failed := desk.returncode or "Traceback" in while_running:
        print(printed)
    expect(not failed, what)


def exercise(start: Start, home: Path) -> None:
    for rules in SYSTEMS:
        finish(
            start("new", home / rules, "--sample", "--rules", rules), f"makes the {rules} sample"
        )
        for workspace in Workspace:
            picture = home / f"{rules} {workspace}.png"
            drawing = start("screenshot", home / rules, picture, "--workspace", workspace.value)
            finish(drawing, f"draws its {workspace} workspace")
    campaign, drawn, paper = home / next(iter(SYSTEMS)), home / "洞窟.webp", home / "paper.pdf"
    Image.radial_gradient("L").resize((700, 700)).save(drawn)
    drawn.chmod(0o644)
    finish(start("import", campaign, drawn), "imports a WebP map")
    maps = DocumentIndex(verify(campaign).documents).all(BattleMap)
    expect(drawn.stem in [each.name for each in maps], "the map is in the campaign")
    finish(start("forecast", campaign, "--fights", "20"), "runs a forecast")
    for printed in "party", drawn.stem:
        paper.unlink(missing_ok=True)
        finish(start("export", campaign, printed, paper), f"prints {printed!a}")
        expect(paper.read_bytes().startswith(b"%PDF"), "that is a PDF")


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (home := Path(scratch, HOME_NAME)).mkdir()

        def start(*arguments: str | Path) -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                [program, *arguments],
                env={**os.environ, "NARRATOR_DESK_HOME": str(home)},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )

        exercise(start, home)


if __name__ == "__main__":
    main(*sys.argv[1:])
