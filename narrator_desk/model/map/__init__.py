"""A map, and how it stands with an encounter on it."""
