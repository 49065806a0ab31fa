"""The clock, the calendar and the timeline of projects."""
