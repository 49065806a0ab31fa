"""What the exact odds and the forecast need to know of the game."""
