"""The one error that is meant for the narrator's eyes."""


class Refusal(Exception):
    """Says in one plain sentence why something cannot be done. Any other exception is a bug."""
