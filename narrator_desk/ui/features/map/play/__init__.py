"""Play on the map: tokens, movement, targets, areas and the ruler."""
