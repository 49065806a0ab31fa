"""Lists that the narrator types on one line."""


def listed(text: str) -> tuple[str, ...]:
    """What stands between the commas."""
    return tuple(filter(None, map(str.strip, text.split(","))))
