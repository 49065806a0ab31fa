"""Editing random tables, drawing on them, and using what was drawn."""
