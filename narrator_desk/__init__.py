"""An offline desk for the narrator of a tabletop role-playing game."""
