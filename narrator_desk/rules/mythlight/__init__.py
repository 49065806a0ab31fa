"""Mythlight, by Grinprim: the April 2026 edition, with our rulings."""
