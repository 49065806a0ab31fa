"""The Action pane, which puts the questions of any edit to the narrator."""
