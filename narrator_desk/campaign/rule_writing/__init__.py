"""Writing rules without syntax: what can be picked, where to start, and trying the result."""
