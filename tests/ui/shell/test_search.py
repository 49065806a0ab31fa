"""The command bar finds anything, and the rules are a click from a figure."""

from narrator_desk.model.effects import Condition
from narrator_desk.model.events import Noted
from narrator_desk.model.journal import Note, Place
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.core import document_actions


def found(narrator, text):
    narrator.press("Ctrl+K")
    narrator.type(text)
    return [row[:2] for row in narrator.window.bar.results.rows]


def rule(narrator):
    return narrator.pane("Rules").text.toPlainText()


def test_names_are_found_through_typos_case_and_accents(narrator):
    document_actions.make(narrator.desk, Place(name="Þórr’s Forêt Noire"))
    for text in "THORR'S", "foret noire", "foret nior":
        assert found(narrator, text)[0] == ("Þórr’s Forêt Noire", "place")


def test_a_whole_word_comes_before_a_longer_one_that_it_begins(narrator):
    assert found(narrator, "rest")[0][0] == "Rest…"


def test_a_name_typed_in_full_comes_before_the_commands_that_it_begins(narrator):
    document_actions.make(narrator.desk, Place(name="New"))
    assert found(narrator, "new")[0] == ("New", "place")


def test_the_search_looks_inside_notes_as_they_are_now(narrator):
    document_actions.make(
        narrator.desk, Note(name="Inn", text="Ale.\n\nThe **key** is under the café mat.")
    )
    assert found(narrator, "cafe key")[0] == ("Inn: The key is under the café mat.", "note")
    narrator.press("Escape", "Ctrl+Z")
    assert "note" not in dict(found(narrator, "cafe key")).values()


def test_a_typo_is_forgiven_inside_notes_and_the_log(narrator):
    document_actions.make(narrator.desk, Note(name="Inn", text="The lantern is under the stairs."))
    narrator.order("note The ferryman owes us")
    assert found(narrator, "latnern stiars")[0][0] == "Inn: The lantern is under the stairs."
    narrator.press("Escape")
    assert found(narrator, "feryman owes")[0][0] == "The ferryman owes us"


def test_a_line_from_long_ago_is_shown_in_the_log(narrator):
    lines = ["Filler"] * 200 + ["The ferryman owes us"] + ["Filler"] * 400
    for line in lines:
        narrator.desk.session.apply("Note", lambda draft, line=line: draft.tell(Noted(line)))
    narrator.order("ferryman owes")
    assert narrator.pane("Log").text.textCursor().selectedText() == "The ferryman owes us"
    narrator.order("note Onward")
    assert narrator.log().endswith("Filler\nOnward")


def test_an_undone_line_is_not_found(narrator):
    narrator.order("note The ferryman owes us")
    assert found(narrator, "ferryman owes")[0][0] == "The ferryman owes us"
    narrator.press("Escape", "Ctrl+Z")
    assert found(narrator, "ferryman owes")[0][0].startswith("Nothing by that name")


def test_what_is_open_is_tagged_and_archived_from_the_bar(narrator):
    document_actions.make(narrator.desk, Note(name="Inn"))
    narrator.order("tag what is open")
    narrator.type("act one")
    narrator.press("Return")
    narrator.order("archive or bring")
    assert found(narrator, "#act one")[0] == ("Inn", "archived note")


def test_a_rule_is_found_and_cannot_be_pinned_into_the_campaign(narrator):
    narrator.order("snake eyes")
    assert "two ones" in rule(narrator)
    narrator.order("pin or unpin")
    assert not narrator.desk.session.done


def test_the_rules_pane_looks_inside_its_articles(open_desk):
    narrator = open_desk("simple-attack")
    narrator.fill("Look up a Simple Attack rule", "spellbook", narrator.pane("Rules"))
    narrator.press("Return")
    assert rule(narrator).startswith("Improvising")


def test_a_figure_and_a_condition_lead_to_their_rules(narrator):
    document_actions.make(narrator.desk, Condition(name="Hexed", text="Milk turns sour."))
    document_actions.character(narrator.desk)
    narrator.order("hexed on new character")
    narrator.desk.select([narrator.named("New character").id])
    narrator.click("Rule", narrator.pane("Creature"))
    assert "Milk turns sour." in rule(narrator)
    tiles = narrator.pane("Creature").overview.facts.tiles.shown
    next(tile for tile in tiles if tile.fact.name == "Armor").click()
    narrator.pick_from_menu("Read the rule: Armor")
    assert "4 + Fortitude" in rule(narrator)


def test_the_log_narrows_to_the_words_typed_and_keeps_up_with_play(narrator):
    for line in ["Bo pays at the café", *["Filler"] * 400]:
        narrator.desk.session.apply("Note", lambda draft, line=line: draft.tell(Noted(line)))
    narrator.fill("Search the log", "CAFE bo", narrator.pane("Log"))
    assert narrator.log() == "Bo pays at the café"
    narrator.order("note Bo leaves the cafe")
    narrator.order("note Rain")
    assert narrator.log() == "Bo pays at the café\nBo leaves the cafe"
    narrator.press("Ctrl+Z", "Ctrl+Z")
    assert narrator.log() == "Bo pays at the café"
    narrator.order("filler")
    assert narrator.log().endswith("Filler\nFiller")


def test_backups_narrow_to_the_words_typed(narrator):
    narrator.desk.store.back_up("Before the dragon")
    narrator.desk.store.back_up("After the feast")
    pane = narrator.pane("Backups")
    narrator.fill("Search the backups", "dragon", pane)
    assert [backup.reason for *_, backup in pane.list.rows] == ["Before the dragon"]
    narrator.type("fly")
    assert not pane.restore.isEnabled()


def test_one_map_among_many_is_found_in_the_command_bar(narrator):
    for number in range(30):
        document_actions.make(narrator.desk, BattleMap.blank(f"Crypt {number}", 4, 4))
    assert found(narrator, "crypt 17 map")[0] == ("Crypt 17", "map")
