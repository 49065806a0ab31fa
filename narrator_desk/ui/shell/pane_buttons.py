"""The panes' own buttons, as commands for the command bar to find."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import panes_of
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.shell.workspaces import Workspaces


def commands(desk: Desk, workspaces: Workspaces) -> Iterator[Command]:
    """They are in no menu, so the name of the pane stands in its place."""
    for pane in panes_of(desk.system):
        for label in pane.buttons:
            press = partial(_press, desk, workspaces, pane.key, label)
            yield Command(f"{pane.title} pane", f"{pane.key}: {label}", label, press)


def _press(desk: Desk, workspaces: Workspaces, key: str, label: str) -> None:
    """It acts on whatever its pane shows, so one that was out of sight only gets the keyboard."""
    seen = workspaces.docks[key].in_view
    pane = desk.show_pane(key)
    named = (each for each in pane.findChildren(Button) if each.accessibleName() == label)
    button = next((each for each in named if each.isVisibleTo(pane) and each.isEnabled()), None)
    if not button:
        desk.say(f"“{label}” shows in this pane once there is something for it to act on.")
    elif seen:
        button.click()
    else:
        button.setFocus()
        desk.say(f"Enter presses “{label}”.")
