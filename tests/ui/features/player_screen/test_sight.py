import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map import token_edits
from narrator_desk.model.map.battle_map import BattleMap
from tests.fixtures.crypt import on_map
from tests.fixtures.mythlight_fight import hero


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


def test_a_tile_for_miniatures_can_be_25_millimetres(narrator, live):
    pane = narrator.pane("Players")
    narrator.fill("TV diagonal", "43", pane)
    narrator.click("Real miniatures", pane)
    inch = live.viewport.tile
    narrator.choose("Tile", "25 mm", pane)
    assert live.viewport.tile == pytest.approx(inch * 25 / 25.4)
