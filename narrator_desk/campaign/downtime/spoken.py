"""A skip as the narrator says it: `three weeks pass`, `sleep 6 hours`."""

import re

from narrator_desk.campaign.downtime.skip import Skip
from narrator_desk.campaign.orders.acts import number
from narrator_desk.model.calendar import DAY, UNITS
from narrator_desk.model.clock import Activity

_UNITS = {**UNITS, "min": UNITS["minute"], "month": 30 * DAY}
_SAID = re.compile(
    rf"(?:(?P<activity>{'|'.join(Activity)}|pass|wait|skip) (?:for )?)?"
    r"(?P<count>[1-9][0-9]{0,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten) "
    rf"(?P<unit>{'|'.join(_UNITS)})s?(?: pass(?:es)?| later)?",
    re.IGNORECASE | re.ASCII,
)


def read(text: str) -> Skip | None:
    """Unless it says otherwise, days are downtime and anything shorter is adventure."""
    said = _SAID.fullmatch(" ".join(text.split()))
    if not said:
        return None
    length = number(said["count"]) * _UNITS[said["unit"].lower()]
    usual = Activity.DOWNTIME if length >= DAY else Activity.ADVENTURE
    named = (each for each in Activity if each == (said["activity"] or "").title())
    return Skip(next(named, usual), length)
