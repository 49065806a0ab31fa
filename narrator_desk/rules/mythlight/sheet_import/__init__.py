"""The author’s web character sheet, in its April and July editions."""
