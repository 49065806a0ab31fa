"""Performing a creature's action, with the time that it takes."""

from narrator_desk.model.clock import Activity
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import running_fight
from narrator_desk.rules.system import Action


def perform(draft: Draft, action: Action) -> None:
    """The clock moves first, so that what a slow action leaves behind has all its time to run."""
    seconds = action.takes(draft) if action.takes else 0
    if seconds and draft.ask.whether("clock", "Move the clock on", not running_fight(draft)):
        from narrator_desk.campaign.downtime import time_skip  # Keeps the tables out of start-up.

        time_skip.pass_time(draft, time_skip.TimeSkip(Activity.ADVENTURE, seconds), bundled=None)
    action.edit(draft)
