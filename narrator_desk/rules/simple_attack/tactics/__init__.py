"""What exact odds and tactics need to know of the game."""
