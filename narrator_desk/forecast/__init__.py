"""Plays an encounter many times, on the same rules, and says how it goes."""
