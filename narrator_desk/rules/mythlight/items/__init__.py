"""Weapons in hand, ammunition, prefixes, potions and the making of things."""
