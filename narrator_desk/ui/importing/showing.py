"""Bringing what has been imported into view."""

from collections.abc import Sequence

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document
from narrator_desk.model.maps import BattleMap
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.desk import Desk


def show(desk: Desk, arrived: Sequence[Document]) -> None:
    if any(isinstance(each, Creature) for each in arrived):
        desk.pane_wanted.emit("Party")
    catalogues = desk.system.catalogues
    if catalogues and any(isinstance(each, catalogues.kinds) for each in arrived):
        desk.pane_wanted.emit("Catalogue")
    if maps := [each for each in arrived if isinstance(each, BattleMap)]:
        desk.pane_wanted.emit("Map")
        desk.map_wanted.emit(maps[0].id)
    if tables := [each for each in arrived if isinstance(each, Table)]:
        desk.open(tables[0])
