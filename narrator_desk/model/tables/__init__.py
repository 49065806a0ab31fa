"""Random tables: their rows, their odds, and what a row can mention."""
