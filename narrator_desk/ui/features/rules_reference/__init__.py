"""The rules of the campaign's game, at hand."""
