"""Gestures on the largest things that the desk allows, which may take a tenth of a second."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from bench import month_six, scenes
from bench.desk import frame, pane_of, sharpen, window_on
from bench.growth import A_MOMENT, A_WAIT, AT_ONCE
from bench.rows.files import bring_in, save_as
from bench.rows.map_import import REAL_MAPS
from bench.rows.player_screen import drags, fight_on, show_players
from bench.table import Row, Within
from narrator_desk import limits
from narrator_desk.campaign import fights
from narrator_desk.campaign.map import editing as map_editing
from narrator_desk.campaign.tables import editing
from narrator_desk.exchange import new_campaigns
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.documents import Document
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.desk import ActionKey
from narrator_desk.ui.core.pane import PREPARE
from narrator_desk.ui.core.save_as import ExportJob
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.features.fight.encounter_commands import next_turn
from narrator_desk.ui.features.journal.journal_pane import JournalPane
from narrator_desk.ui.features.map.pane import MapPane
from narrator_desk.ui.features.sharing.dialog import ShareDialog
from narrator_desk.ui.features.tables.pane import TablesPane
from narrator_desk.ui.shell.window import Window

TIMES = 7


def rows() -> Iterator[Row]:
    for scene in _crowd, _long_table, _long_note, _great_map, _great_picture, _real_files:
        yield from scene()


def _row(work: str, gestures: Iterable[Callable[[], object]], patience: float = AT_ONCE) -> Row:
    return Row(work, median(map(frame, gestures)), "patience", patience, Within(1))


def _printing(window: Window, document: Document, scene: str) -> Iterator[Row]:
    """Only the start of a PDF of thousands of pages, which is then stopped."""
    dialog = ShareDialog(window.desk)
    dialog.choose([document.id])
    start = partial(save_as, dialog, window.desk.store.folder.with_name("long.pdf"))
    yield _row(f"Start a PDF of {scene}", [start], A_MOMENT)
    yield _row("Next turn, with that PDF on its way", [partial(next_turn, window.desk)] * TIMES)
    for each in dialog, *ExportJob.under_way:
        each.close()


def _crowd() -> Iterator[Row]:
    for system in SYSTEMS.values():
        creatures, map = limits.CREATURES_IN_ENCOUNTER, month_six.dungeon("Halls", 250, 250)
        with window_on(fight_on(map, system, creatures)) as window:
            desk, scene = window.desk, f"{system.name}, {creatures}"
            sharpen(window)
            yield _row(f"Next turn, {scene}", [partial(next_turn, desk)] * TIMES)
            yield _row(f"Undo, {scene}", [desk.undo] * TIMES)
            targets = fights.require_running(desk.documents).fighting()[-TIMES:]
            yield _row(f"Aim, {scene}", (partial(desk.select, [id]) for id in targets))
            yield _row(f"Roll and apply, {scene}", [partial(desk.press, ActionKey.CONFIRM)] * 2)
            yield from _shown(window, scene)


def _shown(window: Window, scene: str) -> Iterator[Row]:
    steps, drops = drags(window, show_players(window), TIMES)
    yield Row(f"Token drag, {scene}", median(steps), "patience", AT_ONCE, Within(1))
    yield Row(f"Drop shown, {scene}", median(drops), "patience", AT_ONCE, Within(2))
    window.desk.players.close()


def _long_table() -> Iterator[Row]:
    by_weight = month_six.table("Long", limits.TABLE_ROWS)
    for kind, table in ("weighted", by_weight), ("ranged", editing.by_range(by_weight)):
        with window_on([*new_campaigns.sample(month_six.SYSTEM), table]) as window:
            desk, scene = window.desk, f"{len(table.rows):,} {kind} rows"
            window.workspaces.switch(PREPARE)
            yield _row(f"Open {scene}", [partial(desk.open, table)], A_MOMENT)
            pane = pane_of(window, "tables", TablesPane)
            edits = (
                editing.with_row(table, n, replace(table.rows[n], text="Edited"))
                for n in range(TIMES)
            )
            yield _row(
                f"Edit one of {scene}", (partial(random_table_actions.save, desk, e) for e in edits)
            )
            yield _row(f"Rename {scene}", _typing(pane.editor.name))
            yield _row(f"Draw from {scene}", [pane.draw] * TIMES)
            yield from _printing(window, table, scene)


def _long_note() -> Iterator[Row]:
    note = month_six.note("Long", 1000)
    with window_on([*new_campaigns.sample(month_six.SYSTEM), note]) as window:
        window.workspaces.switch(PREPARE)
        yield _row("Open 40,000 words", [partial(window.desk.open, note)], A_MOMENT)
        yield _row("Type in 40,000 words", _typing(pane_of(window, "journal", JournalPane).text))
        yield _row("Undo in 40,000 words", [window.desk.undo], A_MOMENT)


def _typing(field: QWidget) -> list[Callable[[], object]]:
    field.setFocus()
    return [partial(QTest.keyClicks, field, key) for key in "so it goes"]


def _great_map() -> Iterator[Row]:
    map = month_six.dungeon("Great", limits.MAP_SIDE, limits.MAP_SIDE)
    with window_on(fight_on(map, month_six.SYSTEM, 8)) as window:
        yield from _map_rows(window, map, "500x500")
        yield from _shown(window, "500x500")
        yield from _printing(window, map, "500x500")


def _great_picture() -> Iterator[Row]:
    with (
        TemporaryDirectory() as scratch,
        window_on(new_campaigns.sample(month_six.SYSTEM)) as window,
    ):
        (path := Path(scratch, "great.jpg")).write_bytes(scenes.picture(limits.IMAGE_SIDE))
        scene = f"a picture {limits.IMAGE_SIDE:,} a side"
        yield _row(f"Import {scene}", [partial(bring_in, window, path)], A_WAIT)
        yield from _map_rows(window, pane_of(window, "map", MapPane).board.map, scene)


def _real_files() -> Iterator[Row]:
    """Of each kind, the one that takes longest from the drop until it is on show."""
    for folder in sorted(path for path in REAL_MAPS.parent.glob("*") if path.is_dir()):
        with window_on(new_campaigns.sample(month_six.SYSTEM)) as window:
            paths = sorted(folder.rglob("*.*"))
            slowest = max(frame(partial(bring_in, window, path)) for path in paths)
        work = f"Import the slowest of {len(paths)} real {folder.name}"
        yield Row(work, slowest, "patience", A_MOMENT, Within(1))


def _map_rows(window: Window, map: BattleMap, scene: str) -> Iterator[Row]:
    pane = pane_of(window, "map", MapPane)

    def whole() -> None:
        pane.board.fit()
        sharpen(window)

    close = Camera().centred(map.box.centre, pane.canvas.size())
    pane.board.look(close)
    sharpen(window)
    yield _row(f"Show all of {scene}", [whole], A_MOMENT)
    doors = [wall for wall in map.walls if wall.kind is WallKind.DOOR]
    edits = (
        partial(map_editing.set_door, id=map.id, wall=door, kind=door.kind, open=not door.open)
        for door in doors[:TIMES]
    )
    if doors:
        yield _row(f"Door in {scene}", (partial(window.desk.do, "Door", edit) for edit in edits))
    pane.board.look(close)
    yield _row(f"Pan {scene}", [partial(pane.canvas.pan, QPointF(-20, -15))] * TIMES)
