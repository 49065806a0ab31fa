"""The sheets, cards and commands of Simple Attack."""
