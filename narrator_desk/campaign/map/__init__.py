"""The edits on maps, and on the tokens that stand on them."""
