"""Each import and export through the window, in month six and at ten times that."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from bench import scenes
from bench.desk import named, paint, painted, sharpen, until, window_at
from bench.growth import A_MOMENT, A_WAIT, Work, growth_rows
from bench.month_six import campaign_folder
from bench.rows import catalogue_import, sheet_import
from bench.table import Row
from narrator_desk.model.creatures import Role, with_role
from narrator_desk.model.documents import CAMPAIGN, Document, Id
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Page
from narrator_desk.ui.core.exports import export_to
from narrator_desk.ui.core.feature import exports_of
from narrator_desk.ui.features.importing.dialog import ImportDialog
from narrator_desk.ui.features.importing.files_and_clipboard import import_files
from narrator_desk.ui.features.sharing.dialog import ShareDialog
from narrator_desk.ui.shell.window import Window

_EXPORTS = {
    "party": (".pdf",),
    "statblocks": (".pdf", ".narratorpack"),
    "encounters": (".pdf",),
    "journal": (".pdf", ".md"),
    "Long note": (".pdf",),
    "Long table": (".pdf", ".md", ".csv"),
    "Great map": (".pdf", ".png", ".uvtt"),
    "campaign": (".narrator",),
}
_BROUGHT_BACK = "statblocks.narratorpack", "Long table.md", "Long table.csv", "Great map.uvtt"


def rows() -> Iterator[Row]:
    return growth_rows(works)


def works(times: int) -> Iterator[Work]:
    with campaign_folder(times) as campaign, window_at(campaign) as window:
        files = campaign.parent
        yield from _exports(window, files)
        for name, data in (foreign := _foreign(times)).items():
            (files / name).write_bytes(data)
        for name in *_BROUGHT_BACK, *foreign:
            yield Work(f"Import {name}", partial(bring_in, window, files / name), A_MOMENT)
            window.desk.undo()
            window.desk.store.flush()
        opening = painted(window.run, "open campaign", files / "campaign.narrator")
        yield Work("Import campaign.narrator", opening, A_MOMENT)


def _exports(window: Window, files: Path) -> Iterator[Work]:
    dialog = ShareDialog(window.desk)
    dialog.show()
    _ask_for_narrators_copy(dialog, named(window, "Great map").id)
    for name, extensions in _EXPORTS.items():
        yield Work(f"Preview {name}", partial(_preview, dialog, _chosen(window, name)), A_MOMENT)
        for path in (files / f"{name}{extension}" for extension in extensions):
            yield Work(f"Export {path.name}", partial(_export, dialog, path), A_WAIT)
    dialog.close()


def _ask_for_narrators_copy(dialog: ShareDialog, map: Id) -> None:
    """It is the last under Copy, and stays chosen. Some kinds of file have no other."""
    dialog.choose([map])
    QTest.keyClick(dialog._version, Qt.Key.Key_End)
    dialog.choose([])


def _chosen(window: Window, name: str) -> list[Id]:
    """A quarter of each of the kinds of which there are many."""
    documents = window.desk.documents
    if name in ("party", "campaign"):
        return [CAMPAIGN]
    many: dict[str, Sequence[Document]] = {
        "statblocks": with_role(documents, Role.STATBLOCK),
        "encounters": documents.all(Encounter),
        "journal": documents.all(Page),
    }
    return [each.id for each in many[name][::-4]] if name in many else [named(window, name).id]


def _preview(dialog: ShareDialog, ids: list[Id]) -> None:
    dialog.choose(ids)
    until(lambda: dialog.preview.pages)


def save_as(dialog: ShareDialog, path: Path) -> None:
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")):
        dialog._save(export_to(exports_of(dialog._desk.system), path.suffix))


def _export(dialog: ShareDialog, path: Path) -> None:
    save_as(dialog, path)
    until(path.exists)


def bring_in(window: Window, path: Path) -> None:
    """From the drop until it is on show."""
    import_files(window.desk, [path])
    preview = next(e for e in window.children() if isinstance(e, ImportDialog) and e.isVisible())
    until(lambda: not preview.panels[0].job.busy)
    assert not preview.panels[0].job.trouble, preview.panels[0].job.trouble
    preview._commit()
    paint()
    sharpen(window)


def _foreign(times: int) -> dict[str, bytes]:
    """The kinds of file that the desk reads and does not write."""
    results = [
        {"type": 0, "text": f"Thing {n}", "range": [n, n]} for n in range(1, 100 * times + 1)
    ]
    foundry = {"name": "Things", "formula": f"1d{len(results)}", "results": results}
    rooms = [{"x": n % 20 * 6, "y": n // 20 * 6, "w": 5, "h": 5} for n in range(40 * times)]
    return {
        "sheet.json": sheet_import.generated(30 * times),
        "catalogue.json": catalogue_import.generated(300 * times),
        "foundry.json": json.dumps(foundry).encode(),
        "watabou.json": json.dumps({"title": "Crypt", "rects": rooms, "doors": []}).encode(),
        "picture.jpg": scenes.picture(round(2500 * times**0.5)),
    }
