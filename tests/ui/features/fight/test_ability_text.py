"""What an ability costs and does is on show before it is used."""

import pytest
from PySide6.QtWidgets import QApplication

from narrator_desk.campaign import document_edits
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Heal, Period, on
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.enums import ActionType
from tests.fixtures.mythlight_fight import hero

MEND = Trait(
    id="mend",
    name="Mend <b>",
    use=ActionType.ACTION,
    mana=1,
    uses="[1, 2 at 3]",
    refresh=Period.REST,
    rules=(on(Moment.USED, Heal("2 + level"), to="self"),),
)


@pytest.fixture
def narrator(narrator):
    for each in hero("Ann", level=4, caster=True), MEND:
        narrator.desk.do("Add", lambda draft, each=each: document_edits.save(draft, each))
    narrator.order("give ann mend")
    narrator.select("Ann")
    return narrator


def test_in_its_menu_and_once_chosen(narrator):
    pane = narrator.pane("Action")
    narrator.click("Trait ▾", pane)
    (item,) = QApplication.activePopupWidget().items
    assert item[:3] == ("Mend <b>", "Action · 1 Mana · 2 of 2 left this rest", "I regain 6 Health.")
    narrator.press("Return")
    assert {item.aside, item.description} <= set(narrator.reads(pane).splitlines())


def test_on_the_card_as_uses_are_spent(narrator):
    narrator.order("ann uses mend")
    card = narrator.pane("Creature").card.text()
    assert "Mend &lt;b&gt;</b> Action · 1 Mana · 1 of 2 left this rest. I regain 6 Health." in card


def test_on_the_sheet_and_in_the_command_bar(narrator):
    narrator.press("Ctrl+K")
    narrator.type("ann uses ")
    assert "2 of 2 left this rest. I regain 6 Health." in narrator.window.bar.outcome.text()
    narrator.press("Escape", "F2")
    assert "I regain 6 Health." in narrator.reads(narrator.pane("Sheet"))
