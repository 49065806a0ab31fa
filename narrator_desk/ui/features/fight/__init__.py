"""Running a fight: encounters, the turn order, actions and the log."""
