"""From a campaign with only a party to an evening's play, counting each click and key."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map.rooms import rooms_of
from narrator_desk.model.creatures import party
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.journal import Place, Quest, SessionPlan, evenings_of
from narrator_desk.model.journal_links import linked
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.room_keys import LineKind
from narrator_desk.model.shops import Shop
from narrator_desk.model.wording import shortened
from narrator_desk.ui.features.generators.dialog import GeneratorDialog
from tests.ui.narrator import LEFT


@pytest.fixture(params=["mythlight", "simple-attack"])
def narrator(open_desk, request):
    narrator = open_desk(request.param)
    desk = narrator.desk
    for name in "Ann", "Bo", "Cy", "Di":
        hero = desk.system.new_character(desk.documents, name, 10, 8)
        desk.do("Add", lambda draft, hero=hero: document_edits.save(draft, hero))
    narrator.settle()
    return narrator


def from_the_menu(narrator, menu, item):
    """Two clicks."""
    bar = narrator.window.menuBar()
    (action,) = (each for each in bar.actions() if each.text().replace("&", "") == menu)
    QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(action).center())
    opened = QApplication.activePopupWidget()
    (row,) = (each for each in opened.actions() if each.text().startswith(item))
    QTest.mouseClick(opened, LEFT, pos=opened.actionGeometry(row).center())
    narrator.settle()
    return [menu, item]


def create(narrator):
    """One key."""
    (dialog,) = (each for each in narrator.window.findChildren(GeneratorDialog) if each.isVisible())
    dialog.activateWindow()  # As a window manager would.
    narrator.settle()
    narrator.press("Return")
    while dialog in narrator.window.findChildren(GeneratorDialog) and dialog.isVisible():
        QTest.qWait(50)  # A place is created once a forecast has fitted its leader.
    return ["Return"]


def test_a_dungeon_a_village_and_tonights_plan_take_nine_inputs_and_three_undos(narrator):
    desk, inputs = narrator.desk, []
    before = list(desk.documents)
    assert narrator.window.size().toTuple() == (1366, 768)
    for menu, item in [
        ("Map", "Generate a place"),
        ("Journal", "Generate a settlement"),
        ("Journal", "Generate tonight’s plan"),
    ]:
        inputs += from_the_menu(narrator, menu, item) + create(narrator)
    assert len(inputs) == 9

    documents = desk.documents
    (map,) = documents.all(BattleMap)
    rooms = rooms_of(documents, map)
    fights = [each for room in rooms for each in room.encounters()]
    assert len(rooms) == 5
    assert len(fights) >= 2
    assert any("leader" in each.notes for each in fights)
    assert any(room.lines(LineKind.LOOT) for room in rooms)
    (village,) = (each for each in documents.all(Place) if each.sights)
    assert village.lacking(len(party(documents))) == 0
    shops = [each for each in documents.all(Shop) if len(each.stock) > 8]
    plan = documents.get(evenings_of(documents).plan, SessionPlan)
    assert {each.id for each in (map, village, shops[0], *fights)} <= set(linked(plan.text))

    tonight = narrator.pane("Tonight")
    narrator.click(shortened(f"▶ {fights[0].name}", 28), tonight)
    while narrator.pane("Action").cancel.isVisible():
        narrator.pane("Action").confirm.click()
    assert running_fight(desk.documents).id == fights[0].id
    for _ in range(1 + 3):
        desk.undo()
    assert sorted(desk.documents, key=str) == sorted(before, key=str)


def test_a_shop_is_generated_from_its_pane_with_shop_tables_listed_first(narrator):
    pane = narrator.pane("Shops")
    narrator.click("Generate a shop…", pane)
    narrator.choose("Shop", "Smithy", narrator.window.findChild(GeneratorDialog))
    create(narrator)
    assert pane.shown.name.endswith("’s smithy")
    source = narrator.find("More stock from", pane)
    listed = [source.itemText(n).partition(":")[0] for n in range(source.count())]
    assert source.currentText() == "Shop: smithy"
    assert listed[1:9] == ["Shop"] * 8
    assert set(listed[9:16]) == {"Loot", "Gems", "Trinkets", "Valuables"}


def test_a_settlement_is_generated_from_the_journal(narrator):
    narrator.click("Generate a settlement…", narrator.pane("Journal"))
    create(narrator)
    assert len(narrator.desk.documents.all(Quest)) == 4
    text = narrator.pane("Journal").text
    assert "On the green" in text.shown()
    assert text.visibleRegion().boundingRect().height() > 200
