"""The player characters, side by side."""
