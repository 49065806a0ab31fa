"""All that a walk could reach beyond the desk, replaced by a scratch folder and a seed."""

from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

from PIL import Image
from PySide6 import QtPrintSupport
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from narrator_desk.campaign import session
from narrator_desk.dice.rolling import seeded
from narrator_desk.model import documents
from narrator_desk.ui.features.sharing import dialog as sharing
from tests.ui.walk.markers import markers_in

_COPIED = "1-3\tA boot\n4-6\t2d6 coins", "# Inn\n\n- [ ] Ale\n\n> [[Old mill]]", "One\nTwo\n", "7"


def seed_the_desk(monkeypatch, seed):
    """Ids as well as dice, since they break ties."""
    ids, campaigns = Random(seed), count(seed)
    tokens = SimpleNamespace(token_hex=lambda size: ids.randbytes(size).hex())
    monkeypatch.setattr(documents, "secrets", tokens)
    monkeypatch.setattr(session, "seeded", lambda: seeded(next(campaigns)))


class Computer:
    """Its file dialogs offer a few files and whatever the walk has saved. It prints nothing."""

    def __init__(self, monkeypatch, folder, random):
        self._folder, self._random = folder, random
        self._stock()
        QApplication.clipboard().clear()
        for left_by_another_test in QApplication.topLevelWidgets():
            left_by_another_test.hide()
        for name, answer in {
            "getOpenFileName": lambda *_, **__: (self._or_cancel(self.file()), ""),
            "getOpenFileNames": lambda *_, **__: ([str(self.file()), str(self.file())], ""),
            "getSaveFileName": self._saved_as,
            "getExistingDirectory": lambda *_: self._or_cancel(folder),
        }.items():
            monkeypatch.setattr(QFileDialog, name, answer)
        monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
        monkeypatch.setattr(sharing, "send_to_printer", lambda *_: random.choice([None, iter(())]))
        monkeypatch.delattr(QtPrintSupport, "QPrinter")

    def file(self):
        files = sorted(each for each in self._folder.iterdir() if each.is_file())
        return self._random.choice([*files, *[self._folder / "cave.png"] * (len(files) // 2)])

    def copy(self):
        """Put something from another program on the clipboard."""
        mime, path = QMimeData(), self.file()
        self._random.choice(
            [
                lambda: mime.setText(self._random.choice(_COPIED)),
                lambda: mime.setHtml("<h2>Inn</h2><ul><li><b>Ale</b></ul><table><tr><td>1<td>2"),
                lambda: mime.setImageData(QImage(str(self._folder / "cave.png"))),
                lambda: mime.setUrls([QUrl.fromLocalFile(path)]),
            ]
        )()
        QApplication.clipboard().setMimeData(mime)

    def forget_secrets(self):
        """To paste a secret where players read is to tell it, and no fault of the desk's."""
        if markers_in(QApplication.clipboard().text()):
            QApplication.clipboard().setText(_COPIED[0])

    def _stock(self):
        self._folder.mkdir()
        Image.radial_gradient("L").resize((700, 490)).save(self._folder / "cave.png")
        (self._folder / "finds.csv").write_text("d6,Find\n1-3,A boot\n4-6,2d6 coins\n")
        (self._folder / "rumours.md").write_text("# Rumours\n\n1. The mill burns\n2. Wolves\n")
        (self._folder / "torn.json").write_text('{"name": ')

    def _saved_as(self, parent, title, start, kinds):
        return self._or_cancel(self._folder / Path(start).name), ""

    def _or_cancel(self, path):
        return str(path) if self._random.random() < 0.85 else ""
