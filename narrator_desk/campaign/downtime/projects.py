"""Starting, ordering, interrupting, crediting and finishing projects."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.campaign import belongings
from narrator_desk.campaign.downtime import project_requirements
from narrator_desk.campaign.downtime.project_progress import Milestone
from narrator_desk.model.calendar import HOUR
from narrator_desk.model.clock import clock_of, date_reached
from narrator_desk.model.creatures import Creature, unretired
from narrator_desk.model.documents import Document, Documents, Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.money import worth
from narrator_desk.model.projects import Pace, Project, Requirement, projects_of
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.downtime_interface import Attempt, ProjectPrompt, ProjectType
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import EXCHANGE_RATE


def project_types(documents: Documents) -> list[ProjectType]:
    custom = ProjectType("custom", "Something else", custom_project)
    return [*system_of(documents).downtime.project_types, custom]


def start(
    draft: Draft, prompt: ProjectPrompt, owner: Id | None, catalogue: Sequence[Document] = ()
) -> Id:
    owner = _ask_who(draft, owner)
    project = prompt(draft, owner, catalogue)
    if not project.length:
        finish_stage(draft, project, clock_of(draft).now)
        return project.id
    others = projects_of(draft, owner)
    project = replace(
        project,
        place=1 + max((each.place for each in others), default=0),
        needs=tuple(_ask_if_met(draft, project, need) for need in project.needs),
        daily=draft.ask.amount("hours", "Hours a day", project.daily, 1, 24),
        after=_ask_after(draft, [each for each in others if not each.is_finished]),
    )
    draft.put(project)
    draft.narrate(owner, f"takes up {project.name}, for {project.length_text()}")
    for reason in project_requirements.unmet_needs(draft, project):
        draft.flag(reason)
    booked, hours = project_requirements.booked_hours(draft, owner), clock_of(draft).hours_of(owner)
    if booked > hours:
        draft.flag(f"That books {booked} hours in a day of {hours}.")
    return project.id


def attempt(draft: Draft, what: Attempt, owner: Id | None) -> None:
    what.edit(draft, _ask_who(draft, owner))


def _ask_who(draft: Draft, proposal: Id | None) -> Id:
    if not (names := distinct_names(unretired(draft))):
        raise Refusal("The party has no characters yet.")
    return draft.ask.choose("who", "Who", names, proposal)


def queue_choices(documents: Documents, project: Project) -> list[Project]:
    """The projects that it could be queued behind without waiting for itself."""
    behind, own = {project.id}, projects_of(documents, project.owner)
    while more := {each.id for each in own if each.after in behind} - behind:
        behind |= more
    open_ = (each for each in own if not each.is_finished or each.id == project.after)
    return [each for each in open_ if each.id not in behind]


def put_first(draft: Draft, id: Id) -> None:
    project = draft.get(id, Project)
    draft.put(replace(project, place=projects_of(draft, project.owner)[0].place - 1))


def set_hours(draft: Draft, owner: Id) -> None:
    clock = clock_of(draft)
    hours = draft.ask.amount("hours", "Hours in a day", clock.hours_of(owner), high=24)
    draft.put(replace(clock, hours={**clock.hours, owner: hours}))


def clear_finished(draft: Draft) -> None:
    for project in draft.all(Project):
        if project.is_finished:
            draft.put(replace(project, filing=replace(project.filing, archived=True)))


def interrupt(draft: Draft, ids: Iterable[Id]) -> None:
    """Take away the next days of work, and all the progress that had to be unbroken."""
    days, clock = draft.ask.amount("days", "Days lost", 1), clock_of(draft)
    today = clock.workday(clock.now)
    for project in [draft.get(id, Project) for id in ids]:
        if project.is_finished or project.is_due:
            continue
        is_over = clock.now >= clock.morning_of(today) + clock.hours_of(project.owner) * HOUR
        lost = project.unbroken and project.progress.done
        done = 0 if lost else project.progress.done
        draft.put(project.with_progress(done=done, resumes=today + is_over + days))
        what = f"is kept from {project.name} for {pluralised(days, 'day')}"
        draft.narrate(project.owner, what + (", and must start it again" if lost else ""))


def credit_work(draft: Draft, id: Id) -> None:
    """Count work that was done off the clock, or take some away."""
    project, clock = draft.get(id, Project), clock_of(draft)
    amount = draft.ask.amount("credit", f"{project.pace.label.title()}s to credit", 1, low=-999)
    length_text = pluralised(amount, project.pace.label)
    draft.narrate(project.owner, f"is credited with {length_text} of {project.name}")
    left = amount * project.pace.seconds
    while left and not project.is_finished:
        before = project.progress
        done = min(max(before.done + left, 0), project.needed)
        left = max(left - (done - before.done), 0) if done == project.needed else 0
        # The credited days are the latest, so that a streak goes on from them.
        counted_on = max(before.counted, clock.workday(clock.now) - _fits_today(draft, project))
        began = clock.now if before.began is None else before.began
        draft.put(project.with_progress(done=done, counted=counted_on, began=began))
        if done == project.needed:
            reach_milestone(draft, Milestone(clock.now, id))
        project = draft.get(id, Project)
        left = 0 if project.is_due else left


def reach_milestone(draft: Draft, milestone: Milestone) -> None:
    project = draft.get(milestone.project, Project)
    if milestone.lapsed:
        draft.put(project.with_progress(done=0))
        _log_at(draft, project, milestone.at, f"has missed a day, and starts {project.name} again")
    elif project.checked:
        _log_at(draft, project, milestone.at, f"has a check due for {project.name}")
    else:
        finish_stage(draft, project, milestone.at)


def log_progress(draft: Draft, before: Mapping[Id, float], at: int) -> None:
    """Log each unfinished project that has got beyond the fraction that it had done `before`."""
    for owner in unretired(draft):
        for each in projects_of(draft, owner.id):
            if before[each.id] < each.fraction_done < 1:
                _log_at(draft, each, at, f"has done {each.progress_text()} of {each.name}")


def roll_check(draft: Draft, id: Id) -> None:
    """Roll the check that has fallen due. After a failure the work is to do again."""
    project = draft.get(id, Project)
    if not project.is_due:
        raise Refusal(f"{project.name} has no check due.")
    passed = project.passes(draft)
    if passed is None:
        passed = system_of(draft).downtime.passes(draft, project.owner)
    if passed:
        finish_stage(draft, project, clock_of(draft).now)
    else:
        draft.put(project.with_progress(done=0))
        draft.narrate(project.owner, f"must start {project.name} again")


def finish_stage(draft: Draft, project: Project, at: int) -> None:
    stage = project.progress.stage + 1
    finished = at if stage >= project.stages else None
    draft.put(project.with_progress(done=0, stage=stage, finished=finished))
    part = f" ({stage} of {project.stages})" if project.stages > 1 else ""
    _log_at(draft, project, at, f"finishes {project.name}{part}")
    _spend(draft, project)
    project.reward(draft)
    if project.makes and project.makes.name:
        belongings.receive(draft, project.owner, [project.makes])


def _fits_today(documents: Documents, project: Project) -> bool:
    """Whether today can still have all the hours that the project wants."""
    clock = clock_of(documents)
    spare = clock.hours_of(project.owner) - project.hours
    return clock.now <= clock.morning_of(clock.workday(clock.now)) + spare * HOUR


def _spend(draft: Draft, project: Project) -> None:
    if price := worth(project.cost, EXCHANGE_RATE.value(draft)):
        draft.narrate(project.owner, f"spends {belongings.pay(draft, project.owner, price)}")
    for need in (each for each in project.needs if each.used_up):
        owner = draft.get(project.owner, Creature)
        if (pile := project_requirements.pile_index(owner, need)) is not None:
            belongings.remove(draft, owner.id, pile, need.count)
            draft.narrate(project.owner, f"uses up {need.count} × {owner.inventory[pile].name}")
        elif project.has_elsewhere(draft, need):
            project.use_up(draft, need)
            draft.narrate(project.owner, f"uses up {need.count} × {need.name}")


def custom_project(draft: Draft, owner: Id, catalogue: Sequence[Document]) -> Project:
    name = draft.ask.words("project", "Project").strip()
    pace = draft.ask.choose("pace", "Counted in", {f"{each}s": each for each in Pace}, Pace.DAYS)
    length = draft.ask.amount("count", "How many", 7, low=1)
    checked = draft.ask.whether("checked", "Ends with a check")
    if not name:
        raise Refusal("Type what the project is, such as “Map the sewers”.")
    return Project(name=name, owner=owner, length=length, pace=pace, checked=checked)


def _ask_if_met(draft: Draft, project: Project, need: Requirement) -> Requirement:
    """What is carried is left unticked, so that the work stops when it runs out."""
    if project_requirements.is_carried(draft, project, need):
        return need
    key = f"need {project.needs.index(need)}"
    return replace(need, met=draft.ask.whether(key, f"Has {need}", True))


def _ask_after(draft: Draft, others: Sequence[Project]) -> Id | None:
    names = {f"After {name}": id for name, id in distinct_names(others).items()}
    return draft.ask.choose("starts", "Starts", {"At once": "", **names}) or None if names else None


def _log_at(draft: Draft, project: Project, at: int, what: str) -> None:
    owner = draft.get(project.owner, Creature)
    draft.tell(date_reached(draft, at, f"{owner.name} {what}."))
