"""The forecast of a fight, and exact odds."""
