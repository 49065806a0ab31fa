import pytest

from narrator_desk.campaign import fights, library
from narrator_desk.campaign.players.cast import cast_of
from tests.simple_table import boss
from tests.table import npc


@pytest.mark.parametrize(("rules", "make"), [("mythlight", npc), ("simple-attack", boss)])
def test_copies_of_a_statblock_come_under_the_alias_on_its_sheet(open_desk, rules, make):
    narrator, statblock = open_desk(rules), make("Vampire")
    desk = narrator.desk
    desk.do("Add", lambda draft: library.save(draft, statblock))
    desk.open(statblock)
    narrator.settle()
    narrator.fill("Players know it as", "Stranger")
    desk.do("Fight", lambda draft: fights.add(draft, draft.lookup(statblock.id), 2))
    assert [face.name for face in cast_of(desk.documents).values()] == ["Stranger 1", "Stranger 2"]
