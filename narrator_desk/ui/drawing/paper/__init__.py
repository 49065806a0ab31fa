"""Pages and pictures that leave the desk. Lengths are in dots, of which 96 make an inch."""
