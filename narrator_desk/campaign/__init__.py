"""The edits on a campaign, the one gate they pass, and the history."""
