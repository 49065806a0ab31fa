"""What every feature may use: the open campaign, the selection, panes, commands and tasks."""
