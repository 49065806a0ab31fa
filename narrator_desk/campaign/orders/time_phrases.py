"""A skip as the narrator says it: `three weeks pass`, `sleep 6 hours`."""

import re

from msgspec.structs import replace

from narrator_desk.campaign.downtime.time_skip import TimeSkip
from narrator_desk.campaign.orders.order_effects import NUMBER_WORD, parse_number
from narrator_desk.model.calendar import DAY, MINUTE
from narrator_desk.model.clock import SKIP_UNITS, Activity, Clock

_SHORT = {"min": "minute", "hr": "hour"}
_UNITS = *SKIP_UNITS, *_SHORT
_SPAN = re.compile(
    rf"(?P<count>[1-9][0-9]{{0,3}}|half an?|{NUMBER_WORD}) (?P<unit>{'|'.join(_UNITS)})s?",
    re.IGNORECASE | re.ASCII,
)
_PHRASE = re.compile(
    r"(?:(?:the )?party |they |we )?"
    rf"(?:(?P<activity>{'|'.join(Activity)}|pass|wait|skip)s? (?:for )?)?"
    r"(?P<spans>.+?)(?: pass(?:es)?| later)?",
    re.IGNORECASE | re.ASCII,
)
_BETWEEN_SPANS = re.compile(r"(?:[, ]|and)*", re.IGNORECASE)


def parse_skip(text: str, clock: Clock) -> TimeSkip | None:
    """Unless it says otherwise, days are downtime and anything shorter is adventure."""
    match = _PHRASE.fullmatch(" ".join(text.split()))
    if not (match and _BETWEEN_SPANS.fullmatch(_SPAN.sub("", match["spans"]))):
        return None
    length = 0
    for span in _SPAN.finditer(match["spans"]):
        length += _length(span, replace(clock, now=clock.now + length))
    if not length:
        return None
    usual = Activity.DOWNTIME if length >= DAY else Activity.ADVENTURE
    return TimeSkip(Activity.named(match["activity"] or "") or usual, length)


def _length(span: re.Match[str], clock: Clock) -> int:
    count, unit = span["count"].lower(), _SHORT.get(word := span["unit"].lower(), word)
    if count.startswith("half"):
        return max(clock.length_of(1, unit) // 2, MINUTE)
    return clock.length_of(parse_number(count), unit)
