"""Obsidian's notes and vaults, into the journal and out of it."""
