"""April and July: each is one value, which the rest of the game reads."""
