from tests.fixtures.crypt import view
from tests.ui.features.map.painter import RIGHT


def test_an_area_selects_those_caught_and_damages_them_in_one_step(chapel):
    narrator = chapel.narrator
    chapel.take("S")
    chapel.click((13, 7))
    assert sorted(chapel.selected()) == ["Brannoch", "Ghoul 1", "Tide Warden"]
    narrator.click("Damage", chapel.pane)
    narrator.click("Apply · Enter")
    assert narrator.log().count("takes 1 damage") == 3
    narrator.press("Ctrl+Z")
    assert "takes" not in narrator.log()


def test_a_closed_door_keeps_an_area_from_the_hidden_ghoul(chapel):
    chapel.take("S", "]")
    chapel.click((17, 3))
    assert chapel.selected() == ["Tide Warden"]


def test_a_cone_comes_from_whoever_acts_or_from_where_it_is_dragged(chapel):
    chapel.take("S", "S", "S", "]", "]")
    chapel.click((17, 9))
    assert (chapel.selected(), len(chapel.board.tool.tiles)) == (["Ghoul 1"], 12)
    chapel.drag((8, 8), (10, 10))
    assert sorted(chapel.selected()) == ["Odo", "Yevna"]


def test_a_line_is_aimed_by_the_mouse_and_turned_by_the_keys(chapel):
    chapel.take("S", "S", "S", "S", "]", "]")
    chapel.click((17, 9))
    assert (chapel.selected(), len(chapel.board.tool.tiles)) == (["Ghoul 1"], 4)
    chapel.take("Up", "Up", "Up")
    assert chapel.board.tool.area.facing == (0, -1)


def test_a_spell_is_cast_at_an_area_by_keyboard(chapel):
    narrator = chapel.narrator
    chapel.take("Space", "Space", "Space", "Space", "S", *["Right"] * 4, *["Up"] * 4, "Return")
    narrator.pick_from_menu("Yevna: Bottled Storm")
    narrator.click("Roll · Enter")
    narrator.click("Apply · Enter")
    assert all(f"{name} " in narrator.log().split("Yevna’s turn")[1] for name in chapel.selected())
    assert (len(chapel.selected()), "◆◇ Actions" in narrator.row("Yevna")) == (3, True)


def test_a_zone_stays_and_warns_those_who_cross_it(chapel):
    narrator = chapel.narrator
    chapel.take("S", "[")
    chapel.click((11, 9))
    chapel.take("Y")
    narrator.fill("Name", "<b>Fog</b>", narrator.pane("Action"))
    narrator.click("Apply · Enter")
    chapel.take("V")
    chapel.hold((13, 9), (12, 9))
    assert chapel.warnings()[-1] == "! Brannoch crosses <b>Fog</b>"
    chapel.let_go((12, 9))
    narrator.order("Clear all zones")
    assert not chapel.board.field.zones


def test_a_right_click_hides_a_zone_from_the_players_and_reveals_it(chapel):
    narrator = chapel.narrator
    chapel.take("S", "[")
    chapel.click((11, 9))
    chapel.take("Y")
    narrator.click("Apply · Enter")
    chapel.take("V")
    for entry, seen in ("Hide Zone", False), ("Reveal Zone", True):
        chapel.click((11, 9), button=RIGHT)
        narrator.pick_from_menu(entry)
        assert ((11, 9) in view(narrator.desk).map.zones) == seen


def test_the_ruler_measures_range_and_says_when_a_wall_is_between(chapel):
    chapel.take("U")
    chapel.drag((7, 12), (10, 8))
    assert chapel.board.tool.words() == "5 tiles · 7 on foot"
    chapel.drag((14, 5), (20, 5))
    assert chapel.board.tool.words() == "5 tiles · out of sight"
