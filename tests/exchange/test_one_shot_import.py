import json

from msgspec.structs import replace

from narrator_desk.exchange import import_formats
from tests.fixtures.game_table import GameTable


def test_a_sheet_brought_into_a_one_shot_names_the_figures_that_change():
    table = GameTable.of("mythlight", edition="july")
    sheet = json.dumps({"charName": "Una", "charLevel": 5, "unlockedTraits": []}).encode()

    def bring_in(draft):
        draft.put(replace(draft.campaign, one_shot=True))
        import_formats.read(sheet, "sheet").edit(draft)

    (flag,) = table.session.apply("Import", bring_in).flags
    assert flag.startswith("In this One Shot: ")
    assert "→ 14" in flag  # Health is 6, and then 2 a level.
