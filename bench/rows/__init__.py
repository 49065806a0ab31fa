"""One module for each kind of work. `python -m bench` finds them, and calls each one's `rows()`."""
