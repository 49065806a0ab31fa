"""The ground of a map: its outlines, and the two styles in which they are filled."""
