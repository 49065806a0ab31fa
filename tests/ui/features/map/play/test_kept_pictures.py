"""What is kept from frame to frame looks as it would if it were painted afresh."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.model.creatures import Creature
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.ui.kit.painting import CachedPixmap


def give_aura(narrator, name, whom):
    bearer = next(each for each in narrator.desk.documents.all(Creature) if each.name == name)
    banner = Trait(name="Banner", rules=(always(Modify("health", 5, to=whom)),))
    bearing = replace(bearer, traits=(*bearer.traits, banner))
    narrator.desk.do("Banner", lambda draft: document_edits.save(draft, bearing))


CHANGES = {
    "an aura": lambda chapel: give_aura(chapel.narrator, "Odo", "allies within 2"),
    "a move": lambda chapel: chapel.drag((13, 9), (10, 9)),
    "fog mode": lambda chapel: chapel.narrator.click("Fog"),
    "light mode": lambda chapel: chapel.narrator.click("Light"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_floor_follows_each_change(chapel, qtbot, change):
    canvas = chapel.narrator.pane("Map").canvas

    def picture():
        qtbot.waitUntil(lambda: bool(canvas.grab()) and canvas.scenery_layer.complete)
        return canvas.grab().toImage()

    before = picture()
    CHANGES[change](chapel)
    kept = picture()
    canvas._floor = CachedPixmap(canvas._floor._background)
    assert before != kept == picture()


def test_a_row_out_of_view_catches_up_when_it_is_scrolled_to(chapel, qtbot):
    narrator = chapel.narrator
    narrator.order("add 30 thugs")
    rows = narrator.pane("Turn order").list
    rows.scrollToTop()
    last = rows.rows[-1]
    assert last not in rows.in_view()
    give_aura(narrator, "Ghoul 1", "allies" if last.side.value == "enemy" else "enemies")
    rows.scrollToBottom()
    qtbot.waitUntil(lambda: rows.rows[-1].vitals.maximum == last.vitals.maximum + 5)
