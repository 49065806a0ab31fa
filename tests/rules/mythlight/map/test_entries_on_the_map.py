"""The catalogue's own entries that act on a map, played by orders in the sample's chapel.

Brannoch is at (13, 9), with Ghoul 1 east of him and the east wall beyond x = 17.
"""

import pytest

from narrator_desk.campaign.map import token_edits
from narrator_desk.forecast import inputs
from narrator_desk.model import places
from narrator_desk.model.encounters import Side, running_fight
from tests.fixtures.game_table import GameTable


@pytest.fixture
def table():
    return GameTable.sample("mythlight")


def at(table, name):
    token = places.token_of(table.documents, table[name].id)
    return token.x, token.y


def test_shoulder_charge_pushes_on_a_hit_and_not_on_a_miss(table):
    table.do(
        "give brannoch shoulder charge", "brannoch uses shoulder charge on ghoul 1 rolling 1 2"
    )
    assert at(table, "ghoul 1") == (14, 9)
    table.do("brannoch uses shoulder charge on ghoul 1 rolling 5 5")
    assert at(table, "ghoul 1") == (16, 9)


def test_side_door_takes_its_caster_away_from_the_nearest_enemy(table):
    table.do("give yevna side door", "yevna casts side door")
    x, y = at(table, "yevna")
    assert x < 10
    assert round(((x - 10) ** 2 + (y - 11) ** 2) ** 0.5) <= 4


def test_nettle_bed_stings_one_who_is_pushed_into_it_and_lasts_three_scenes(table):
    map = places.table_map(table.documents)
    ghoul = {table["ghoul 2"].id: (17, 8)}
    table.session.apply("Put", lambda draft: token_edits.put(draft, map, ghoul))
    table.do("give yevna nettle bed", "yevna casts nettle bed on ghoul 2")
    assert [zone.name for zone in places.all_zones(table.documents)] == ["Nettle Bed"]
    table.do("give brannoch shoulder charge")
    log = table.do("brannoch uses shoulder charge on ghoul 1 rolling 5 5").log
    assert any("Ghoul 1 takes 1 Poison" in line for line in log)
    while running_fight(table.documents).round < 4:
        assert places.all_zones(table.documents)
        table.do("next turn")
    assert not places.all_zones(table.documents)


def test_the_barrow_king_s_skeleton_joins_the_fight_and_the_forecast(table):
    table.do("add barrow king")
    king = {table["barrow king"].id: (16, 8)}
    map = places.table_map(table.documents)
    table.session.apply("Put", lambda draft: token_edits.put(draft, map, king))
    table.do("barrow king uses hearth guard")
    fight, (x, y) = running_fight(table.documents), at(table, "skeleton")
    assert fight.member(table["skeleton"].id).side is Side.ENEMY
    assert (15 <= x <= 18, 7 <= y <= 10) == (True, True)
    assert "Skeleton" in [
        each.name for each in inputs.inputs_of(table.documents, fight.id).fighters
    ]
    table.do("end the fight")
    assert len(places.all_tokens(table.documents)) == 11
