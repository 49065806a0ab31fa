"""Seeded generators of places and other things to prepare, each of which is one edit."""
