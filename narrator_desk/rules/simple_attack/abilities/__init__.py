"""Spells and maneuvers: how they are written, and how they are used."""
