import pytest

RULINGS = {
    "mythlight": {
        "Coins to one of the next metal": 10,
        "Each six beyond the second": 1,
        "turning on Slippery": 8,
        "when Morale breaks": 8,
    },
    "simple-attack": {
        "dice explode": 0,
        "Area effects": 0,
        "Feet to a tile": 5,
        "A diagonal": 1,
        "Days without adventure": 30,
        "for higher damage": 0,
    },
}


@pytest.mark.parametrize("rules", RULINGS)
def test_every_ruling_that_can_be_changed_is_on_one_page(open_desk, rules):
    narrator = open_desk(rules)
    page = narrator.pane("Campaign")
    for words, usual in RULINGS[rules].items():
        (rule,) = (each for each in narrator.desk.system.house_rules if words in each.label)
        assert rule.value(narrator.desk.documents) == usual
        if usual > 1:
            narrator.fill(rule.label, usual + 1, page)
        else:
            narrator.click(rule.label, page)
        assert rule.value(narrator.desk.documents) == (usual + 1 if usual > 1 else not usual)
