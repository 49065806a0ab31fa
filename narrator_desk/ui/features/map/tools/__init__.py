"""The tools that paint and furnish a map, one to a file."""
