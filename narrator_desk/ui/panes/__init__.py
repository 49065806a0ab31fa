"""The dockable panes, one to a file."""
