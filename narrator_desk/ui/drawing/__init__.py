"""Paints maps, tokens, cards and pages, for the narrator, the players and paper alike."""
