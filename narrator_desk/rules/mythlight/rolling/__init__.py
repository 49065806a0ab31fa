"""The 2d6 engine, and the checks and attacks that are rolled with it."""
