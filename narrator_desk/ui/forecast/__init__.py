"""The Forecast pane: how a fight is likely to go, and tuning it."""
