from narrator_desk.model.clock import Clock
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.ui.downtime.lanes import Lanes, Row


def test_the_timeline_can_lose_the_row_that_is_selected(qtbot):
    rows = [Row(Character(name=name), "") for name in "ABC"]
    lanes = Lanes()
    qtbot.addWidget(lanes)
    lanes.show()
    lanes.draw(rows[:2], Clock())
    lanes.draw(rows, Clock())
    lanes.setCurrentRow(2)
    lanes.draw(rows[:1], Clock())
    assert [lanes.item(number).text() for number in range(lanes.count())] == ["A"]
