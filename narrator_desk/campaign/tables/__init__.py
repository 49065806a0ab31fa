"""Editing random tables, drawing on them, and taking up what was drawn."""
