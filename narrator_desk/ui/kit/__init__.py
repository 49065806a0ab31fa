"""The theme and the widgets, which know no campaign."""
