"""The few widgets that every pane is composed from."""
