"""A cell that is half typed when the narrator turns to something else."""

import pytest

from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.table import Table
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.folder import verify
from narrator_desk.ui.kit.editable_grid import EditableGrid

LEAVING = {
    "quit": lambda narrator: narrator.window.close(),
    "another document": lambda narrator: narrator.desk.open(narrator.named("Two")),
    "another campaign": lambda narrator: narrator.shell.create(SYSTEMS["mythlight"], "Other"),
}


def type_a_row(narrator, kind=Shop, pane="Shops"):
    narrator.window.run("prepare workspace")
    narrator.desk.do("Add", lambda draft: [draft.put(kind(name=name)) for name in ("One", "Two")])
    narrator.desk.open(narrator.named("One"))
    narrator.pane(pane).findChild(EditableGrid).setFocus()
    narrator.type("zebra")


def with_the_row(documents):
    return [each.name for each in documents if "zebra" in repr(each)]


@pytest.mark.parametrize("way", LEAVING)
def test_it_is_saved_where_it_was_typed(narrator, way):
    type_a_row(narrator)
    store = narrator.desk.store
    LEAVING[way](narrator)
    store.close()
    assert with_the_row(verify(store.folder).documents) == ["One"]


def test_a_copy_of_the_campaign_has_it(narrator):
    type_a_row(narrator, Table, "Tables")
    menu = narrator.window.menus["Campaign"]
    next(each for each in menu.actions() if each.text() == "Duplicate campaign").trigger()
    assert narrator.desk.documents.campaign.name == "Test copy"
    assert with_the_row(narrator.desk.documents) == ["One"]


def test_the_undo_button_takes_back_the_typing_and_nothing_else(narrator):
    type_a_row(narrator, Table, "Tables")
    narrator.desk.undo()
    assert narrator.named("One").rows == ()
    narrator.desk.redo()
    assert with_the_row(narrator.desk.documents) == ["One"]


def test_it_does_not_land_in_the_document_that_follows_a_deleted_one(narrator):
    type_a_row(narrator)
    narrator.desk.do("Delete", lambda draft: draft.remove(narrator.named("One").id))
    narrator.settle()
    narrator.window.setFocus()
    assert with_the_row(narrator.desk.documents) == []
