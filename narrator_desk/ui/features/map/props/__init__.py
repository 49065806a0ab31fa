"""Choosing, placing and changing props."""
