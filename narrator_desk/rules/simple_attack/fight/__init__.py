"""The turn order, and what a creature can spend in its turn."""
