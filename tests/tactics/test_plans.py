from narrator_desk.model.documents import DocumentIndex
from narrator_desk.tactics.plans import Flee, Plan, Walk
from tests.fixtures.mythlight_fight import npc


def test_two_walks_in_a_row_are_told_as_one():
    rat = npc("Rat")
    walks = Walk(rat.id, ((0, 0), (1, 0))), Walk(rat.id, ((1, 0), (2, 0), (3, 0)))
    assert Plan((*walks, Flee(rat.id))).lines(DocumentIndex([rat])) == ["Rat: moves 3 tiles, flees"]
