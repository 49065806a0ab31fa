"""What to say when a deed lacks its target."""

from narrator_desk.model.documents import Documents
from narrator_desk.model.encounters import running


def no_target(documents: Documents) -> str:
    """While it is nobody's turn, a plain click chooses who acts."""
    fight = running(documents)
    click = "Click" if fight and fight.active else "Ctrl+click"
    return f"{click} a target in the turn order or on the map."
