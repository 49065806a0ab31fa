"""Bringing what has been imported into view."""

from collections.abc import Sequence

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.shell.feature_list import opener


def show(desk: Desk, arrived: Sequence[Document]) -> None:
    """Creatures and catalogue entries are shown in their lists. Other panes open their first."""
    entries = desk.system.catalogues.kinds if desk.system.catalogues else ()
    firsts: dict[str, Document] = {}
    for document in arrived:
        if isinstance(document, Creature):
            desk.pane_wanted.emit("Party" if document.role is Role.CHARACTER else "Bestiary")
        elif isinstance(document, entries):
            desk.pane_wanted.emit("Catalogue")
        else:
            firsts.setdefault(opener(document).title, document)
    for document in firsts.values():
        desk.open(document)
