import threading

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk import cli
from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import editing, token_edits
from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.player_screen_state import NoteHandout
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.drawing.map import background_loader
from narrator_desk.ui.features.map import maps_menu
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher
from tests.fixtures.crypt import HALL, VAULT, VESTRY, dig, on_map, order, tiles
from tests.ui.features.map.painter import Painter
from tests.ui.features.player_screen.conftest import lay_the_table


@pytest.fixture
def painter(narrator, live):
    return Painter(narrator)


def run(narrator, command):
    narrator.command(command)
    narrator.settle()


def test_the_screen_starts_blank_and_one_key_shows_and_blanks_it(narrator, audience):
    audience.open()
    assert audience.sees_nothing()
    narrator.press("F8")
    assert not audience.sees_nothing()
    assert narrator.find("● Players: live")
    narrator.press("F8")
    assert audience.sees_nothing()
    narrator.press("F8", "F7")
    audience.open()
    assert audience.sees_nothing()


def test_a_frozen_screen_holds_its_picture_even_through_a_blank(narrator, live):
    before = live.picture()
    narrator.press("F9")
    narrator.order("ann takes 5")
    assert live.picture() == before
    narrator.press("F8", "F8")
    assert live.picture() == before
    narrator.press("F9")
    assert live.picture() != before


def test_a_freeze_outlasts_a_handout(narrator, live):
    before, pane = live.picture(), narrator.pane("Players")
    narrator.press("F9")
    narrator.order("ann takes 5")
    narrator.click("Title card…", pane)
    narrator.press("Return")
    assert live.picture() != before
    narrator.click("Back to the game", pane)
    assert (live.picture() == before, live.remote.status()) == (True, "frozen")
    run(narrator, "Back to the game")
    assert live.remote.status() == "live"


def test_the_picture_follows_an_edit_by_itself(narrator, live, qtbot):
    renderer, before = live.remote.live_screen.renderer, live.picture()
    narrator.order("ann takes 5")
    qtbot.waitUntil(lambda: renderer.image != before)


def test_the_players_picture_changes_on_the_drop_and_undo_takes_it_back(narrator, live, painter):
    painter.click((5.0, 2.5))
    before = live.picture()
    assert on_map(live.game) == ["Ann", "Ghoul"]
    painter.hold((1, 2), (3, 2), (6, 2))
    assert live.picture() == before
    painter.let_go((6, 2))
    assert tiles(live.game) >= set(VESTRY.tiles())
    narrator.press("Ctrl+Z")
    assert not tiles(live.game, FogLevel.REMEMBERED)
    assert not tiles(live.game) >= set(VESTRY.tiles())


def test_preparing_panning_and_zooming_change_nothing(narrator, live, painter):
    before, desk = live.picture(), narrator.desk
    painter.wheel((2, 2), notches=3)
    other = BattleMap.blank("Lair", 9, 9)
    desk.do("New", lambda draft: desk.prepare(fights.create(draft, "Later")))
    desk.do("New", lambda draft: document_edits.save(draft, other))
    narrator.press("Ctrl+2")
    desk.open(other)
    assert painter.map.name == "Lair"
    assert live.picture() == before


def test_fog_is_lifted_by_room_rectangle_and_brush_and_survives_a_restart(narrator, live, painter):
    narrator.click("Fog")
    painter.click((12, 2))
    assert tiles(live.game) == {*HALL.tiles(), *VAULT.tiles()}
    narrator.click("Fog rectangle")
    painter.drag((6, 1), (7, 2))
    assert on_map(live.game) == ["Ann", "Ghoul"]
    narrator.click("Fog brush")
    narrator.click("Cover", painter.board.tool.options()[0])
    painter.drag((7, 1), (7, 2))
    wanted = {*HALL.tiles(), *VAULT.tiles(), (6, 1), (6, 2)}
    assert tiles(live.game) == wanted
    folder = narrator.desk.store.folder
    narrator.window.close()
    narrator.shell.open(folder)
    assert tiles(live.game) == wanted


def test_the_narrators_map_shades_what_the_players_cannot_see(narrator, audience):
    painter = Painter(narrator)
    plain = painter.picture()
    audience.open()
    shaded = painter.picture()
    seen, unseen = painter.pixel((3, 3)), painter.pixel((12, 3))
    assert shaded.pixelColor(seen) == plain.pixelColor(seen)
    assert shaded.pixelColor(unseen).value() < plain.pixelColor(unseen).value() - 30


def test_the_frame_is_dragged_by_whole_tiles_and_returns_after_an_overview(narrator, live, painter):
    painter.take("Shift+P")
    x, y = live.remote.live_screen.frame().middle
    before = live.picture()
    painter.hold((2.2, 2.2), (4.9, 3.4))
    assert live.picture() == before
    painter.let_go((4.9, 3.4))
    assert live.viewport.middle == (x + 2, y + 1)
    painter.take("Left")
    framed = live.picture()
    assert live.viewport.middle == (x + 1, y + 1)
    run(narrator, "Overview")
    assert live.picture() != framed
    run(narrator, "Overview")
    assert live.picture() == framed


def test_miniatures_stay_put_when_the_party_moves_and_the_fight_ends(narrator, live, painter):
    pane = narrator.pane("Players")
    narrator.fill("TV diagonal", "43", pane)
    narrator.click("Real miniatures", pane)
    narrator.click("Player tokens", pane)
    viewport = live.viewport
    painter.click((5.0, 2.5))
    painter.drag((1, 2), (8, 1))
    assert on_map(live.game) == ["Ghoul"]
    narrator.desk.do("End", fights.end)
    assert live.viewport == viewport
    narrator.shell.create(SYSTEMS["mythlight"], "Another")
    assert live.remote.state.miniatures


def test_a_quarter_turn_puts_east_at_the_bottom(narrator, live):
    run(narrator, "Rotate the players’ map")
    step = live.viewport.pixel((1, 0)) - live.viewport.pixel((0, 0))
    assert (step.x(), step.y()) == (0, live.viewport.tile)


def test_a_ping_shows_and_fades(narrator, live, painter, qtbot, monkeypatch):
    monkeypatch.setattr("narrator_desk.ui.features.player_screen.live_screen._PING_STEP_MS", 30)
    before = live.picture()
    painter.hover((3, 3))
    narrator.press("Ctrl+P")
    assert live.remote.live_screen.renderer.image != before
    qtbot.waitUntil(lambda: live.picture() == before)


@pytest.mark.parametrize("tool", ["U", "S"])
def test_the_ruler_or_an_area_is_shown_only_when_asked(narrator, live, painter, tool):
    before = live.picture()
    painter.take(tool)
    painter.drag((0, 0), (3, 3))
    assert live.picture() == before
    narrator.press("Ctrl+L")
    assert live.picture() != before
    narrator.press("Ctrl+L")
    assert live.picture() == before


def test_a_note_draws_no_picture_that_it_names(live, tmp_path):
    pictures = []
    for colour in "red", "blue":
        Image.new("RGB", (90, 90), colour).save(path := tmp_path / "seal.png")
        live.remote.show(None)
        live.remote.show(NoteHandout("", f"![x]({path}) ![x]({path.as_uri()}) <img src='{path}'>"))
        pictures.append(live.picture())
    assert pictures[0] == pictures[1]


def test_an_alias_is_set_from_the_menu_and_the_pane_says_who_is_known_as_what(narrator, painter):
    pane = narrator.pane("Players")
    assert "Not shown: Ghoul." in narrator.reads(pane)
    painter.click((5.0, 2.5))
    narrator.select("Ghoul")
    run(narrator, "Alias…")
    narrator.fill("Players know it as", "Beggar")
    narrator.press("Return")
    assert "They know: Ghoul as Beggar." in narrator.reads(narrator.pane("Players"))


def test_a_key_makes_rolls_private_and_the_log_says_which_were_seen(narrator, live):
    check = narrator.desk.system.actions.check([narrator.named("Ann").id]).edit
    narrator.press("Ctrl+Shift+P")
    assert narrator.find("● Players: live · rolls private")
    narrator.desk.do("Check", check)
    assert (live.game.rolls, narrator.log().endswith("narrator only")) == ((), True)
    narrator.press("Ctrl+Shift+P")
    narrator.desk.do("Check", check)
    assert len(live.game.rolls) == 1
    assert narrator.log().endswith("players see the outcome")


def test_another_campaign_blanks_the_screen_and_another_theme_leaves_it(narrator, live):
    before = live.picture()
    narrator.shell.restyle("theme", "light")
    narrator.sit_down()
    assert live.picture() == before
    narrator.order("ann takes 5")
    assert live.game.order.turns[0].state == "15 / 20"
    shown = []
    live.remote.redrawn.connect(lambda: shown.append(live.remote.status()))
    narrator.shell.create(SYSTEMS["simple-attack"], None)
    assert live.sees_nothing()
    assert set(shown) == {"blank"}


def test_no_frame_of_another_map_is_uncovered(narrator, live):
    narrator.desk.do("Dig", lambda draft: dig(draft, "Lair"))
    pane, frames = narrator.pane("Players"), []
    live.picture()
    live.remote.redrawn.connect(lambda: frames.append(live.remote.live_screen.game.map))
    narrator.choose("Map", "Lair", pane)
    assert set(frames) == {None}
    assert live.remote.live_screen.map == narrator.named("Lair").id


def test_escape_on_the_players_window_closes_it(live):
    assert order(live.game) == ["Ann*"]
    QTest.keyClick(live.remote.live_screen.window, "\x1b")
    assert live.remote.status() == "closed"


def test_screenshot_draws_the_running_encounter_as_the_players_see_it(narrator, live, tmp_path):
    seen, folder, out = live.picture(), narrator.desk.store.folder, tmp_path / "players.png"
    narrator.desk.store.flush()
    assert cli.main(["screenshot", str(folder), str(out), "--player", "--size", "960x540"]) == 0
    assert type(seen)(str(out)).convertToFormat(seen.format()) == seen


def test_a_maps_picture_is_decoded_once_and_off_the_windows_thread(
    painter, live, tmp_path, qtbot, monkeypatch
):
    threads, may_end, decode = [], threading.Event(), background_loader.decode

    def slowly(data):
        threads.append(threading.current_thread())
        may_end.wait(10)
        return decode(data)

    monkeypatch.setattr(background_loader, "decode", slowly)
    Image.new("RGB", (160, 60), "#fe0102").save(tmp_path / "art.png")
    maps_menu.set_picture(painter.board, tmp_path / "art.png")
    qtbot.waitUntil(lambda: live.game.map.terrain.background is not None)
    without = live.picture()
    may_end.set()
    qtbot.waitUntil(lambda: live.picture() != without)
    painter.picture()
    assert len(threads) == 1
    assert threads != [threading.main_thread()]


def test_the_preview_keeps_its_height_so_the_scroll_bar_cannot_flicker(narrator, live):
    preview, heights = narrator.pane("Players").preview, set()
    live.remote.update(miniatures=True)
    for size in (1366, 768), (1600, 900), (1920, 1080):
        narrator.sit_down(*size)
        narrator.pane("Players")
        heights.add(preview.height())
    assert len(heights) == 1


def test_a_full_screen_outlives_the_window_that_opened_it(narrator, audience):
    audience.remote.open(narrator.window.screen(), True)
    run(narrator, "Light theme")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    run(narrator, "Back to the game")
    assert not audience.sees_nothing()


def test_an_open_screen_finds_the_pictures_of_the_next_campaign(narrator, live, tmp_path, qtbot):
    narrator.shell.create(SYSTEMS["mythlight"], "Another")
    narrator.sit_down()
    narrator.desk.do("Set up", lay_the_table)
    board = Painter(narrator).board
    Image.new("RGB", (160, 60), "red").save(tmp_path / "art.png")
    maps_menu.set_picture(board, tmp_path / "art.png")
    qtbot.waitUntil(lambda: board.map.background is not None)
    run(narrator, "Back to the game")
    middle = live.viewport.pixel((2.5, 3.5)).toPoint()
    qtbot.waitUntil(lambda: live.picture().pixelColor(middle).saturationF() > 0.5)


def test_the_narrators_map_shows_fog_as_soon_as_it_is_lifted_or_undone(narrator, live, painter):
    narrator.click("Fog")
    covered = painter.picture()
    run(narrator, "Reveal the whole map")
    assert painter.picture() != covered
    narrator.desk.undo()
    assert painter.picture() == covered


def test_an_attack_that_waits_follows_a_change_to_the_map(narrator, audience):
    def light(level):
        narrator.desk.do("Light", lambda draft: editing.set_ambient(draft, map.id, level))
        return narrator.pane("Action").questions.controls["target light"].currentText()

    narrator.select("Ghoul")
    (map,) = narrator.desk.documents.all(BattleMap)
    assert (light(LightLevel.VISIBLE), light(LightLevel.DARK)) == ("Visible", "Dark")


def test_a_backup_from_before_a_secret_was_hidden_does_not_show_it(narrator, live):
    narrator.pane("Backups")
    narrator.click("Back up now")
    narrator.desk.select([narrator.named("Ghoul").id])
    run(narrator, "Hide or reveal")
    narrator.click("Restore")
    assert live.sees_nothing()


@pytest.mark.parametrize("disguise", ["hidden", "alias"])
def test_undo_freezes_the_screen_rather_than_show_someone_new(narrator, audience, disguise):
    desk, ghoul = narrator.desk, narrator.named("Ghoul")
    fight = desk.documents.campaign.encounter
    desk.do("Come in", lambda d: token_edits.put(d, d.lookup(fight).map, {ghoul.id: (3, 2)}))
    if disguise == "hidden":
        desk.do("Hide", lambda draft: roster.set_hidden(draft, fight, [ghoul.id], True))
    else:
        desk.do("Alias", lambda draft: document_edits.save(draft, replace(ghoul, alias="Beggar")))
    audience.open()
    narrator.press("F8")
    before = audience.picture()
    narrator.press("Ctrl+Z")
    assert (audience.picture(), audience.remote.status()) == (before, "frozen")
    narrator.press("F9")
    assert audience.picture() != before
    narrator.press("Ctrl+Y", "Ctrl+Z")
    assert (audience.picture() != before, audience.remote.status()) == (True, "live")


def test_another_campaign_gets_nothing_of_the_last_ones_handout(narrator, live):
    live.remote.show(NoteHandout("", "For the other group"))
    narrator.shell.create(SYSTEMS["mythlight"], "Vampires")
    live.remote.toggle_blank()
    assert live.sees_nothing()
    assert live.remote.live_screen.window.windowTitle() == "Player screen"


def test_rolls_stay_private_when_play_goes_on_in_a_copy(narrator):
    narrator.press("Ctrl+Shift+P")
    narrator.shell.duplicate()
    assert narrator.desk.session.privacy is Privacy.PRIVATE


def test_thinking_better_of_showing_the_next_roll_leaves_rolls_private(narrator):
    narrator.press("Ctrl+Shift+P", "Ctrl+Shift+O", "Ctrl+Shift+O")
    assert narrator.find("○ Player screen · rolls private")


@pytest.mark.parametrize("keys", [(), ("Ctrl+Shift+O",)])
def test_rolls_stay_private_after_a_restart(narrator, qapp, keys):
    narrator.press("Ctrl+Shift+P", *keys)
    folder = narrator.desk.store.folder
    narrator.window.close()
    again = CampaignSwitcher(qapp, Settings())
    again.open(folder)
    privacy = again.window.desk.session.privacy
    again.window.close()
    assert privacy is Privacy.PRIVATE


def test_the_fog_tools_dim_when_dim_is_chosen(narrator, live, painter):
    narrator.click("Fog")
    narrator.click("Dim")
    painter.click((7, 2))
    assert tiles(live.game, FogLevel.REMEMBERED) == set(VESTRY.tiles())
