"""Plays the rule language, for any game."""
