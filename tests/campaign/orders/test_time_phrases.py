import pytest

from narrator_desk.campaign.orders.time_phrases import parse_skip


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Three weeks pass", "21 days of downtime"),
        ("an hour passes", "1 hour of adventure"),
        ("wait 90 mins", "1 hour 30 minutes of adventure"),
        ("sleep for 6 hours", "6 hours of sleep"),
        ("travel 2 days", "2 days of travel"),
        ("a month later", "30 days of downtime"),
        ("half an hour passes", "30 minutes of adventure"),
        ("the party travels 3 days", "3 days of travel"),
        ("rest 1 hour and 20 minutes", "1 hour 20 minutes of rest"),
        ("and", "None"),
        ("0 days pass", "None"),
        ("sleep on odo for 2 hours", "None"),
    ],
)
def test_a_skip_is_read_as_it_is_said(text, meant):
    assert str(parse_skip(text)) == meant
