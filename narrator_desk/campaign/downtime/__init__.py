"""Time passing: skips, rest, reminders and projects."""
