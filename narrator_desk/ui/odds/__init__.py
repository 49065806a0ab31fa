"""The Odds pane: exact chances, plotted."""
