from narrator_desk.model.documents import by_name
from narrator_desk.model.encounters import Encounter


def test_lists_put_numbers_in_order_and_accents_with_their_letters():
    names = ["cellar", "Evening 2", "Evening 10", "Évrard’s hall", "Fen"]
    shuffled = [Encounter(name=names[n]) for n in (4, 2, 3, 1, 0)]
    assert [each.name for each in by_name(shuffled)] == names
