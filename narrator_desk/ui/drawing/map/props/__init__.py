"""Props, drawn from the shapes in `resources/props/`."""
