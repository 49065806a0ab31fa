"""A settlement: its points of interest, their people and shops, and the quests among them."""
