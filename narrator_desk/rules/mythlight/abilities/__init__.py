"""Using traits, spells and gear."""
