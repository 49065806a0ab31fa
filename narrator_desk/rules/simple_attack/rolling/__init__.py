"""The d6, and the attacks and skills that are rolled with it."""
