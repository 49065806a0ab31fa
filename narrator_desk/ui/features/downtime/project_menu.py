"""What the narrator can do to a project, from its pane or from the timeline."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign.downtime import projects
from narrator_desk.model.projects import Project
from narrator_desk.ui.core import new_documents
from narrator_desk.ui.core.desk import Desk


def menu_items(desk: Desk, project: Project) -> Iterator[tuple[str, Callable[[], object]]]:
    name, id = project.name, project.id
    if project.is_due:
        yield "Roll the check…", partial(roll, desk, project)
    elif not project.is_finished:
        verb, changed = "Resume" if project.paused else "Pause", not project.paused
        other = replace(project, paused=changed)
        yield verb, partial(desk.do, f"{verb} {name}", lambda draft: draft.put(other))
        interrupt = partial(projects.interrupt, ids=[id])
        credit = partial(projects.credit_work, id=id)
        yield "Interrupt…", partial(desk.offer, f"Interrupt {name}", interrupt)
        yield "Credit…", partial(desk.offer, f"Credit {name}", credit)
        yield "Put first", partial(desk.do, f"Put {name} first", partial(projects.put_first, id=id))
    yield "Delete", partial(new_documents.delete, desk, project)


def roll(desk: Desk, project: Project) -> None:
    desk.offer(f"Check for {project.name}", partial(projects.roll_check, id=project.id))
