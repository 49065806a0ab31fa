"""The battle map: its pane, its drawing, and the tools that work on it."""
