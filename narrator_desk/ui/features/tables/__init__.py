"""The Tables pane: drawing on random tables, and editing them."""
