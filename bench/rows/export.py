"""Writing files for others, against the least that the libraries need for the same bytes."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
from msgspec import structs
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPdfWriter, QTextDocument

from bench.measure import seconds, side_by_side
from bench.scenes import crowded
from bench.table import Row, Within
from narrator_desk.exchange import campaign_zip
from narrator_desk.grid.region import Region
from narrator_desk.grid.walls import Wall
from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.tables import table
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.contents import Contents
from narrator_desk.ui.core.exports import PrintJob, Version
from narrator_desk.ui.drawing.paper import cards_and_rosters, document_to_pages
from narrator_desk.ui.features.sharing.command_line_export import save
from narrator_desk.ui.shell.app import application_for_pictures


def _row(
    name: str, ours: Callable[[], object], against: str, theirs: Callable[[], object], times: float
) -> Row:
    mine, baseline = side_by_side(lambda: seconds(ours), lambda: seconds(theirs), 3)
    return Row(name, mine, against, baseline, Within(times, or_seconds=0.05))


def _printed_by_qt(html: str) -> None:
    document, file = QTextDocument(), QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    document.setHtml(html)
    document.print_(QPdfWriter(file))


def _zipped(contents: Contents) -> None:
    with zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("all.json", msgspec.json.encode(contents.documents))


def _pdf_row(name: str, job: PrintJob, html: str) -> Row:
    with TemporaryDirectory() as scratch:
        ours = partial(save, job, Path(scratch, "printed.pdf"))
        return _row(name, ours, "QTextDocument.print", partial(_printed_by_qt, html), 2)


def _long_walls_row() -> Row:
    """Four times the walls, each from one side of the map to the other."""

    def job(count: int) -> PrintJob:
        map, height = BattleMap.blank("Walls", 100, 100), Random(count).randint
        walls = (Wall.between((0, height(0, 100)), (100, height(0, 100))) for _ in range(count))
        ground = map.ground.painted(Region.filling(map.box), Ground.STONE)
        map = structs.replace(map, ground=ground, walls=map.walls.changed(walls))
        contents = Contents((*crowded(SYSTEMS["mythlight"], 10), map))
        return PrintJob(contents, lambda name: None, [map], version=Version.PLAYERS)

    with TemporaryDirectory() as scratch:
        few, many = (seconds(partial(save, job(n), Path(scratch, "map.png"))) for n in (250, 1000))
    return Row("Players' PNG with 1,000 map-long walls", many, "250 of them", few, Within(4))


def rows() -> Iterator[Row]:
    application_for_pictures()
    contents = Contents(crowded(SYSTEMS["mythlight"], 5000))
    job = PrintJob(contents, lambda name: None)
    statblocks: list[Creature] = with_role(job.documents, Role.STATBLOCK)[:200]
    html = "".join(block.html for each in statblocks for block in cards_and_rosters.card(job, each))
    yield _pdf_row("PDF of 200 cards", replace(job, chosen=statblocks), html)
    long = table.Table(name="Long", rows=tuple(table.Row(f"Result {n}") for n in range(5000)))
    html = "".join(block.html for block in document_to_pages.random_table(job, long))
    yield _pdf_row("PDF of a table of 5,000 rows", replace(job, chosen=[long]), html)
    yield _long_walls_row()
    yield _row(
        "Campaign file of 5,000 documents",
        lambda: campaign_zip.write_zip(campaign_zip.ZipKind.CAMPAIGN, contents, job.images),
        "msgspec and zipfile",
        lambda: _zipped(contents),
        3,
    )
