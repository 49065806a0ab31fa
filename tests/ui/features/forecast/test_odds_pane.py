import pytest

from narrator_desk.campaign import document_edits
from tests.fixtures.mythlight_fight import hero


def test_two_sets_of_dice_are_compared(narrator, qtbot):
    pane = narrator.pane("Odds")
    narrator.fill("B dice", "1d12", pane)
    qtbot.waitUntil(lambda: "Mean 6.5 · 1 to 12" in narrator.reads(pane))
    narrator.click("At least", pane)
    narrator.fill("Total", 10, pane)
    assert "A 16.67%   ·   B 25%" in narrator.reads(pane)


@pytest.mark.parametrize(
    ("dice", "said"), [("2d", "2d"), ("1d6!", "1 to no limit"), ("999d99999", "too many ways")]
)
def test_odd_dice_are_explained(narrator, qtbot, dice, said):
    pane = narrator.pane("Odds")
    narrator.fill("A dice", dice, pane)
    qtbot.waitUntil(lambda: said in narrator.reads(pane))


def test_a_large_pool_is_plotted_and_read(narrator, qtbot):
    pane = narrator.pane("Odds")
    narrator.fill("A dice", "999d1000", pane)
    qtbot.waitUntil(lambda: "Mean 499,999.5" in narrator.reads(pane))
    narrator.click("At least", pane)
    narrator.fill("Total", 500_000, pane)
    assert "A 50%" in narrator.reads(pane)


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_an_attack_is_compared_with_a_check_and_nothing_changes(open_desk, rules):
    narrator = open_desk(rules, None)
    pane, steps = narrator.pane("Odds"), len(narrator.desk.session.done)
    narrator.choose("A is", "Attack", pane)
    narrator.choose("B is", "Check", pane)
    assert "mean damage" in narrator.reads(pane)
    assert "Succeeds" in narrator.reads(pane)
    assert len(narrator.desk.session.done) == steps


def test_an_attack_in_an_empty_campaign_says_what_is_missing(narrator):
    pane = narrator.pane("Odds")
    narrator.choose("A is", "Attack", pane)
    assert "Add a character or an NPC first." in narrator.reads(pane)


def test_the_grid_follows_advantage_and_grace(narrator):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("A")))
    pane = narrator.pane("Odds")
    narrator.click("The party’s checks", pane)

    def at_8():
        return pane.checks.grid.rows[0][1 + pane.checks.grid.headings.index("CS 8")].text

    assert at_8() == "42%"
    narrator.fill("Grace", 1, pane.checks)
    assert at_8() == "58%"
    narrator.fill("Advantage", 1, pane.checks)
    assert at_8() == "91%"
