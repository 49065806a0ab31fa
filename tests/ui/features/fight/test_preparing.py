"""The sheet, the statblock builder, the bestiary and the encounter builder."""

from narrator_desk import limits
from narrator_desk.rules.mythlight.documents import DelayKind


def sheet(narrator):
    return narrator.pane("Sheet")


def new_character(narrator, name, level=3, body=2):
    narrator.order("new character")
    narrator.type(name)
    narrator.fill("Level", level, sheet(narrator))
    narrator.fill("Body", body, sheet(narrator))


def test_a_sheet_explains_its_derived_figures(narrator):
    new_character(narrator, "Odo", body=1)
    narrator.fill("Brawn points", 1, sheet(narrator))
    assert "Health 9 = 3 level + 6" in narrator.reads(sheet(narrator))


def test_a_run_of_typing_is_one_step(narrator):
    narrator.order("new character")
    narrator.type("Brannoch")
    narrator.press("Ctrl+Z")
    assert narrator.find("Name", sheet(narrator)).text() == "New character"


def test_a_duplicate_that_is_refused_says_why(narrator, monkeypatch):
    narrator.order("add 2 thugs")
    narrator.desk.open(narrator.named("Thug 1"))
    monkeypatch.setattr(limits, "CREATURES_IN_ENCOUNTER", 2)
    narrator.click("Duplicate", sheet(narrator))
    assert "An encounter holds at most 2 creatures." in narrator.reads(narrator.window)


def test_a_budget_guides_and_never_blocks(narrator):
    narrator.order("new statblock")
    narrator.type("Ogre lord")
    narrator.fill("Body", 5, sheet(narrator))
    assert "7 of 4 points, 3 over" in narrator.reads(sheet(narrator))
    narrator.choose("Rank", "Boss", sheet(narrator))
    assert "7 of 6 points, 1 over" in narrator.reads(sheet(narrator))


def test_the_card_follows_the_form(narrator):
    narrator.order("new statblock")
    narrator.fill("Damage", "3 frost + 1d4 fire", sheet(narrator).form)
    assert "+2 to hit, 3 Ice + 1d4 Fire" in sheet(narrator).card.text()


def test_health_follows_the_pool_unless_pinned(narrator):
    new_character(narrator, "Odo")
    narrator.press("Ctrl+2")
    builder = narrator.pane("Encounters")
    narrator.click("New encounter", builder)
    narrator.fill("How many", 2, builder)
    narrator.fill("Add by name", "Lout", builder)
    narrator.press("Return")
    narrator.click("Hard", builder)
    assert [row.vitals.maximum for row in builder.list.rows] == [9, 9]
    narrator.fill("Health", 4, builder)
    narrator.click("Easy", builder)
    assert [row.vitals.maximum for row in builder.list.rows] == [3, 4]


def test_a_number_before_a_name_is_how_many(narrator):
    narrator.order("new encounter")
    builder = narrator.pane("Encounters")
    for typed in "2 ghouls", "2 Marsh Wolves":
        narrator.fill("Add by name", typed, builder)
        narrator.press("Return")
    names = [row.creature.name for row in builder.list.rows]
    assert names == ["Ghoul 1", "Ghoul 2", "Marsh Wolf 1", "Marsh Wolf 2"]


def test_preparing_an_encounter_leaves_the_running_one_alone(narrator):
    new_character(narrator, "Odo")
    narrator.order("add Lout")
    running = narrator.turn_order()
    narrator.order("new encounter")
    builder = narrator.pane("Encounters")
    narrator.fill("Add by name", "Sneak", builder)
    narrator.press("Return")
    narrator.choose("Turn Delay", "Recursive", builder)
    assert narrator.named("Sneak").delay.kind is DelayKind.RECURSIVE
    assert narrator.turn_order() == running


def test_the_narrators_own_condition_acts_like_any_other(narrator):
    new_character(narrator, "Odo")
    narrator.order("new condition")
    narrator.type("Hexed")
    narrator.pick("+ Add a rule", "A bonus or a penalty")
    narrator.pick("+1")
    narrator.type("-2")
    narrator.press("Return")
    narrator.order("hexed on odo")
    assert narrator.pane("Party").grid.item(0, 2).text() == "4"  # 4 + Fortitude 2 − 2


def test_a_name_with_markup_stays_text(narrator):
    name = "<b>Orc</b> & co"
    new_character(narrator, name)
    narrator.order("add Lout")
    narrator.pane("Creature")
    assert name in narrator.reads(narrator.pane("Creature"))
    assert f"{name}’s turn." in narrator.log()
    assert "&lt;b&gt;Orc" in narrator.pane("Party").grid.item(0, 0).toolTip()
    assert "&&" in narrator.pane("Action").chooser.who.text()
