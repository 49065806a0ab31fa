from narrator_desk.model.clock import Clock
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.ui.features.downtime.timeline_chart import TimelineChart, TimelineRow


def test_the_timeline_can_lose_the_row_that_is_selected(qtbot):
    rows = [TimelineRow(Character(name=name), "") for name in "ABC"]
    lanes = TimelineChart()
    qtbot.addWidget(lanes)
    lanes.show()
    lanes.draw(rows[:2], Clock())
    lanes.draw(rows, Clock())
    lanes.setCurrentRow(2)
    lanes.draw(rows[:1], Clock())
    assert [lanes.item(number).text() for number in range(lanes.count())] == ["A"]
