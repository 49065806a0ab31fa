"""The forms that are particular to Mythlight."""
