"""Readers of the author’s JSON catalogues, in both editions."""
