"""Tiles, walls, light, sight, paths and areas: geometry that knows no rule system."""
