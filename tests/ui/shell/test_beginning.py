"""The welcome, the guide and a new campaign, as a narrator meets them."""

import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from narrator_desk.campaign import fights
from narrator_desk.model.creatures import characters
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.features.importing.dialog import ImportDialog
from narrator_desk.ui.kit import dialogs
from tests.fixtures.games import FURNISHED
from tests.fixtures.web_sheets import april, july
from tests.ui.narrator import Narrator


@pytest.fixture
def newcomer(shell):
    shell.start(None)
    assert QTest.qWaitForWindowActive(shell.welcome)
    yield Narrator(shell)
    if shell.welcome:
        shell.welcome.close()


def open_sample(narrator):
    narrator.press("Return")
    assert QTest.qWaitForWindowActive(narrator.window)
    narrator.settle()


def guide_of(narrator):
    narrator.settle()
    banner = narrator.window.banners.get("first steps")
    return banner.words.text() if banner else ""


def make_campaign(narrator, fill):
    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            assert QTest.qWaitForWindowActive(dialog)
            narrator.settle()
            fill(dialog)
        finally:
            if dialog.isVisible():
                dialog.reject()

    QTimer.singleShot(0, answer)
    narrator.click("New campaign…", narrator.shell.welcome)


def test_enter_on_the_welcome_opens_a_fight_that_plays_beside_the_guide(newcomer):
    open_sample(newcomer)
    first = newcomer.active()
    newcomer.press("Space")
    assert first
    assert newcomer.active() not in (None, first)
    assert guide_of(newcomer)
    assert newcomer.shell.welcome is None


@pytest.mark.parametrize("system", [SYSTEMS[key] for key in FURNISHED], ids=FURNISHED)
def test_either_sample_is_one_click_away(newcomer, system):
    newcomer.click(f"Open the {system.name} sample", newcomer.shell.welcome)
    assert newcomer.desk.system is system
    assert newcomer.turn_order()


def test_a_returning_narrator_meets_neither_the_welcome_nor_a_closed_guide(newcomer):
    open_sample(newcomer)
    newcomer.click("Close the guide")
    newcomer.window.close()
    newcomer.shell.start(None)
    assert newcomer.shell.welcome is None
    assert not guide_of(newcomer)


def test_a_campaign_that_is_gone_leads_to_the_welcome(shell, tmp_path, monkeypatch):
    told = []
    monkeypatch.setattr(dialogs, "choose", lambda parent, message, *rest: told.append(message))
    shell.settings.remember(tmp_path / "gone")
    shell.start(None)
    assert told
    assert shell.welcome.isVisible()
    shell.welcome.close()


def test_a_campaign_dropped_on_the_welcome_opens(narrator):
    folder = narrator.desk.store.folder
    narrator.window.close()
    narrator.shell.settings.put("recent", "")
    narrator.shell.start(None)
    narrator.drop([folder], narrator.shell.welcome)
    assert narrator.desk.store.folder == folder


def test_a_guide_that_was_left_open_is_there_next_time(newcomer):
    open_sample(newcomer)
    newcomer.window.close()
    newcomer.shell.start(None)
    assert guide_of(newcomer).startswith("Attack")


def test_keys_pass_a_step_of_the_guide_and_close_it(newcomer, qapp):
    open_sample(newcomer)
    newcomer.press("Alt+N")
    assert "Next turn" in guide_of(newcomer)
    newcomer.press("Alt+S")
    assert not guide_of(newcomer)
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    newcomer.press("Space")
    assert not guide_of(newcomer)


@pytest.mark.parametrize(
    ("game", "word", "kind", "summary", "left"),
    [
        ("Simple Attack", "Class", "Grappler", "Grappler 3", "2 Grapple Arts, 1 Weak Defense"),
        ("Mythlight", "Species", "Dwarf", "Level 3 Dwarf", "attribute points"),
    ],
)
def test_the_guide_leads_from_a_party_to_the_end_of_a_fight(
    newcomer, game, word, kind, summary, left
):
    def fill(dialog):
        newcomer.click(game, dialog)
        newcomer.fill("Character 1", "Ada", dialog)
        newcomer.find(f"{word} 1", dialog)._choose(kind)
        newcomer.find("Level 1", dialog).setValue(3)
        newcomer.click("Create", dialog)

    make_campaign(newcomer, fill)
    newcomer.sit_down()
    assert newcomer.desk.system.creatures.summary(newcomer.named("Ada")) == summary
    assert left in guide_of(newcomer)
    newcomer.click("Open the sheet")
    assert newcomer.window.banners["first steps"].height() < 70
    assert left in newcomer.reads(newcomer.pane("Sheet"))
    assert left in newcomer.reads(newcomer.pane("Party"))
    newcomer.click("Choose later")
    assert "someone to fight" in guide_of(newcomer)
    newcomer.click("Pick foes…")
    QApplication.activePopupWidget().close()
    assert newcomer.dock("Turn order").in_view
    newcomer.order("add Lout")
    newcomer.desk.do("Reset", lambda draft: fights.reset(draft, draft.campaign.encounter))
    assert "is ready" in guide_of(newcomer)
    newcomer.click("Start this fight")
    assert guide_of(newcomer).startswith("Attack")
    newcomer.select("Lout" if newcomer.active() == "Ada" else "Ada")
    for _ in "roll", "apply":
        newcomer.press("Ctrl+Return")
    assert "Next turn" in guide_of(newcomer)
    newcomer.window.run("next turn")
    assert guide_of(newcomer).startswith("Play on")
    newcomer.desk.do("End the fight", fights.end)
    assert "a whole fight" in guide_of(newcomer)
    newcomer.window.close()
    newcomer.shell.start(None)
    assert not guide_of(newcomer)


def test_a_party_of_any_size_is_typed_as_rows_without_the_mouse(newcomer):
    party = {"Ada": 11, "Bram": 12, "Cy": 13, "Dot": 14, "<b>Eve</b> & co": 15}

    def fill(dialog):
        newcomer.type("Saltmarsh")
        newcomer.fill("Character 1", "", dialog)
        for name, health in party.items():
            for text in name, str(health):
                newcomer.type(text)
                newcomer.press("Return")
        newcomer.press("Return")

    make_campaign(newcomer, fill)
    documents = newcomer.desk.documents
    assert documents.campaign.name == "Saltmarsh"
    assert [each.name for each in characters(documents)] == list(party)
    newcomer.sit_down()
    newcomer.order("add Lout")
    assert "15 of 15" in newcomer.row("<b>Eve</b> & co")


def test_names_typed_one_after_another_all_join_the_party(newcomer):
    def fill(dialog):
        newcomer.fill("Character 1", "", dialog)
        for name in "Ada", "Bram", "Cy":
            newcomer.type(name)
            newcomer.press("Return")
        newcomer.press("Return", "Return")

    make_campaign(newcomer, fill)
    assert [each.name for each in characters(newcomer.desk.documents)] == ["Ada", "Bram", "Cy"]


def test_files_dropped_on_a_new_campaign_go_to_the_import_preview(newcomer, tmp_path, qtbot):
    Image.new("RGB", (140, 140)).save(tmp_path / "cave.png")

    def fill(dialog):
        newcomer.drop([tmp_path / "cave.png"] * 2, dialog)
        assert not any(field.acceptDrops() for field in dialog.findChildren(QLineEdit))
        assert "1 to import: cave.png" in newcomer.reads(dialog)
        newcomer.click("Create", dialog)

    make_campaign(newcomer, fill)
    qtbot.waitUntil(
        lambda: "cave" in newcomer.reads(newcomer.window.findChild(ImportDialog)).lower()
    )


def test_only_a_game_with_catalogues_says_how_to_get_them(newcomer):
    def fill(dialog):
        assert "Download ZIP" in newcomer.reads(dialog)
        newcomer.click("Simple Attack", dialog)
        assert "Download ZIP" not in newcomer.reads(dialog)

    make_campaign(newcomer, fill)
    assert newcomer.window is None
    assert newcomer.shell.welcome.isVisible()


@pytest.mark.parametrize(
    ("sheets", "clicked", "made"),
    [
        ((), (), ("july", False)),
        ((april, april, july), (), ("april", False)),
        ((april,), ("July", "One Shot"), ("july", True)),
    ],
)
def test_a_new_campaign_proposes_july_or_the_edition_of_its_sheets(
    newcomer, tmp_path, sheets, clicked, made
):
    files = [tmp_path / f"{number}.json" for number in range(len(sheets))]
    for file, sheet in zip(files, sheets, strict=True):
        file.write_bytes(sheet())

    def fill(dialog):
        for name in clicked:
            newcomer.click(name, dialog)
        if files:
            newcomer.drop(files, dialog)
        newcomer.fill("Character 1", "Ada", dialog)
        newcomer.click("Create", dialog)

    make_campaign(newcomer, fill)
    campaign = newcomer.desk.documents.campaign
    assert (campaign.edition, campaign.one_shot) == made
    assert newcomer.named("Ada").edition == campaign.edition
