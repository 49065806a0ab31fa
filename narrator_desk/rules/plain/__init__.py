"""The plainest way to do each thing that the seam asks, for a new game to start from."""
