import pytest

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.tables import editing, rolling
from narrator_desk.model.belongings import Coins
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.model.tables.table import Row, Table
from tests.fixtures.mythlight_fight import MythlightFight as Game


@pytest.mark.parametrize(
    ("row", "result", "coins"),
    [
        ("2d1 gold", "2 gold", Coins(gold=2)),
        (
            "A purse (3d1 × 1,000 cp) and 2d1+1 rats",
            "A purse (3000 cp) and 3 rats",
            Coins(copper=3000),
        ),
        ("2d1 silver spoons", "2 silver spoons", Coins()),
        ("[[(1d1+1)x2]] eels, [[3d1 – 1]] rods", "4 eels, 2 rods", Coins()),
        ("Moss %%over 2d1 gold%%", "Moss %%over 2 gold%%", Coins()),
    ],
)
def test_a_quantity_is_rolled_without_brackets(row, result, coins):
    draw = drawn(row)
    assert (draw.results, draw.coins) == ((result,), coins)


@pytest.mark.parametrize(
    "row",
    [
        "bonesaw (d6)",
        "Dagger (1d4 thrown)",
        "A flail, 1d8 crushing damage",
        "Roll 1d6 twice",
        "d6 or d8",
        "It heals 2d4 wounds",
    ],
)
def test_other_dice_stay_as_written(row):
    assert drawn(row).results == (row,)


def drawn(row):
    game = Game("Ann")
    game.do(document_edits.save, Table(id="t", name="T", rows=(Row(row),)))
    game.do(rolling.draw, "t", tuple)
    return draws_of(game.documents).latest[0]


def test_a_row_typed_with_a_roll_puts_the_table_on_a_die_that_holds_it():
    table = Table(name="T")
    for text in "1-2 Wolf", "3 Bear", "4 geese", "5–6: Elk":
        table = editing.with_new_rows(table, len(table.rows), [text])
    rows = Row("Wolf", 1, 2), Row("Bear", 3, 3), Row("4 geese", 4, 4), Row("Elk", 5, 6)
    assert (table.dice, table.rows) == ("1d6", rows)


def test_a_count_is_no_roll():
    table = editing.with_new_rows(Table(name="T"), 0, ["1 wolf", "12 Orcs", "2d6 gold"])
    assert (table.dice, table.rows) == ("", (Row("1 wolf"), Row("12 Orcs"), Row("2d6 gold")))


def test_a_blank_row_takes_a_typed_roll_but_not_one_that_is_only_reworded():
    table = Table(name="T", dice="1d6", rows=(Row("", 1, 1), Row("Elk", 6, 6)))
    assert editing.with_text(table, 0, "1-5 Wolf").rows[0] == Row("Wolf", 1, 5)
    assert editing.with_text(table, 1, "2-3 elk").rows[1] == Row("2-3 elk", 6, 6)
