"""Plays a creature’s turn by the real edits, for the forecast and for suggested turns."""
