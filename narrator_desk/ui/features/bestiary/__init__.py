"""Statblocks, catalogue entries, and the sheet on which any of them is edited."""
