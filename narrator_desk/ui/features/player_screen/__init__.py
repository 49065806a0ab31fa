"""The player screen, and the narrator's controls for it. Little is loaded until it opens."""
