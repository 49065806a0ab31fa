import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map import token_edits
from narrator_desk.campaign.players.screen_filter import player_view
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.grid.region import Region
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.drawing.map.sight import SightShapes
from tests.fixtures.crypt import on_map
from tests.fixtures.mythlight_fight import hero
from tests.grid.test_wedges import is_in_one_piece


def send_bo_into_the_vestry(draft):
    bo = document_edits.save(draft, hero("Bo"))
    (crypt,) = draft.all(BattleMap)
    token_edits.put(draft, crypt.id, {bo.id: (8, 1)})


def test_a_split_party_sees_by_the_eyes_that_are_chosen(narrator, live):
    narrator.desk.do("Split up", send_bo_into_the_vestry)
    assert "Ghoul" in on_map(live.game)
    narrator.click("Whose sight", narrator.pane("Players"))
    narrator.pick_from_menu("Ann")
    assert "Ghoul" not in on_map(live.game)


def test_no_tile_that_the_sample_s_party_sees_floats_in_the_dark():
    session = Session(new_campaigns.sample(SYSTEMS["mythlight"]))
    terrain = player_view(session.documents, session.log).map.terrain
    assert not is_in_one_piece(Region(terrain.fog_levels.box, terrain.fog_levels.array() > 0))
    assert is_in_one_piece(SightShapes.of(terrain).known.tiles)


def test_a_tile_for_miniatures_can_be_25_millimetres(narrator, live):
    pane = narrator.pane("Players")
    narrator.fill("TV diagonal", "43", pane)
    narrator.click("Real miniatures", pane)
    inch = live.viewport.tile
    narrator.choose("Tile", "25 mm", pane)
    assert live.viewport.tile == pytest.approx(inch * 25 / 25.4)
