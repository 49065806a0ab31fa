"""What a character does between fights, by clicks and keys."""

from narrator_desk.campaign import document_edits
from narrator_desk.model.calendar import HOUR
from narrator_desk.model.clock import clock_of
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from tests.fixtures.mythlight_fight import hero


def test_a_ritual_moves_the_clock_in_the_same_step(narrator):
    ada = hero("Ada", spells=(Spell(name="Ward", level=1, ritual=True),))
    narrator.desk.do("Prepare", lambda draft: document_edits.save(draft, ada))
    narrator.desk.select([ada.id])
    action = narrator.pane("Action")
    narrator.click("Spell ▾", action)
    narrator.pick_from_menu("Ward as a ritual")
    narrator.fill("Minutes", 60, action)
    narrator.click("Apply · Enter")
    assert "Ada casts Ward" in narrator.log()
    assert clock_of(narrator.desk.documents).now == 9 * HOUR
    narrator.press("Ctrl+Z")
    assert clock_of(narrator.desk.documents).now == 8 * HOUR
