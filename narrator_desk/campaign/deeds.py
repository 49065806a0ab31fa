"""Doing a deed, with the time that it takes."""

from narrator_desk.model.clock import Activity
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import running
from narrator_desk.rules.system import Deed


def perform(draft: Draft, deed: Deed) -> None:
    """The clock moves first, so that what a slow deed leaves behind has all of its time to run."""
    seconds = deed.takes(draft) if deed.takes else 0
    if seconds and draft.ask.whether("clock", "Move the clock on", not running(draft)):
        from narrator_desk.campaign.downtime import skip  # Keeps the tables out of start-up.

        skip.pass_time(draft, skip.Skip(Activity.ADVENTURE, seconds), shipped=None)
    deed.edit(draft)
