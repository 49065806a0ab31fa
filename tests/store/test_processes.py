"""What only a real process can show: being killed, and starting under another locale."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from narrator_desk.refusal import Refusal
from narrator_desk.store.store import Store

ROOT = Path(__file__).parents[2]
KILLS = int(os.environ.get("KILLS", 5))

# Each step changes a document, an image and the log together, and prints its number once saved.
EDIT_FOREVER = """
import sys
from pathlib import Path
from narrator_desk.model.events import Noted
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.store.saver import SaveKind
from narrator_desk.store.store import Store

def step(draft):
    wounds = draft.get("Ghoul", Npc).wounds + 1
    portrait = draft.attach(b"%d " % wounds * 5000, "png")
    draft.put(Npc(id="Ghoul", name="Ghoul", wounds=wounds, portrait=portrait))
    draft.tell(Noted(str(wounds)))

store = Store.open(Path(sys.argv[1]))
while True:
    store.session.apply("Step", step)
    if len(store.session.log) % 5 == 0:
        store.back_up("Step")
    store.flush()
    assert store.state.kind is SaveKind.SAVED
    print(len(store.session.log), flush=True)
"""

SAVE_AND_RELOAD = r"""
import sys
from narrator_desk.model.documents import Campaign
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.store import folder, paths
from narrator_desk.store.store import Store

assert sys.platform != "linux" or sys.getfilesystemencoding() == "ascii"
name = "\xde\xf3rr"
path = paths.free_folder(name)
folder.create(path, [Campaign(name=name, rules="mythlight")])
store = Store.open(path)
store.session.apply("Add", lambda draft: draft.put(Npc(name=name)))
store.close()
store = Store.open(path)
assert [npc.name for npc in store.session.documents.all(Npc)] == [name]
assert len(store.backups()) == 3
store.close()
"""


def test_a_kill_in_mid_write_loses_nothing_shown_as_saved_and_frees_the_lock(folder, desk):
    chance = random.Random(1)
    for _ in range(KILLS):
        command = [sys.executable, "-c", EDIT_FOREVER, folder]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as child:
            try:
                shown = child.stdout.readline()
                with pytest.raises(Refusal, match="already open"):
                    Store.open(folder)
                time.sleep(chance.uniform(0, 0.05))
            finally:
                child.kill()
            saved = int((shown + child.stdout.read()).split()[-1])
        assert desk.saved(folder) == {"Ghoul"}
        store = desk.open(folder)
        ghoul = store.session.documents.lookup("Ghoul")
        assert ghoul.wounds in (saved, saved + 1)
        assert desk.lines(store.session.log) == [str(n + 1) for n in range(ghoul.wounds)]
        assert store.asset(ghoul.portrait) == b"%d " % ghoul.wounds * 5000
        assert all(backup.read().documents for backup in store.backups()[:3])
        store.close()


@pytest.mark.skipif(sys.platform == "win32", reason="the home folder is not set by a variable")
def test_a_home_folder_and_a_name_beyond_ascii_work_under_a_locale_that_is_not_utf_8(tmp_path):
    home = tmp_path / "Zoë 地図"
    env = {"HOME": str(home), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", SAVE_AND_RELOAD], cwd=ROOT, env=env, check=True)
    (database,) = home.rglob("campaign.json")
    assert "Þórr" in database.read_text(encoding="utf-8")
