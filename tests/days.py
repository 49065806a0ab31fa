"""Passing time at a table, and working on projects there."""

from narrator_desk.campaign.downtime import projects
from narrator_desk.campaign.downtime.skip import Skip, pass_time
from narrator_desk.model.calendar import DAY, HOUR, MINUTE
from narrator_desk.model.clock import Activity, clock_of
from narrator_desk.model.projects import Project


def spend(table, activity="Downtime", days=0, hours=0, minutes=0, who=None, **options):
    """Everyone rests or sleeps, unless `who` names some."""
    resters = table.ids(*who) if who is not None else table.documents.campaign.party_order
    length = days * DAY + hours * HOUR + minutes * MINUTE
    return table.do(pass_time, Skip(Activity(activity), length, tuple(resters)), tuple, **options)


def take_up(table, who, pursuit, catalogue=(), **answers):
    """Answers are keyed by their questions, with `_` for a space. Returns the project's id."""
    answers = {key.replace("_", " "): answer for key, answer in answers.items()}
    draft = table.do(projects.start, pursuit, table[who].id, catalogue, answers=answers)
    return next(id for id, each in draft.changed.items() if isinstance(each, Project))


def put(table, document):
    table.do(lambda draft: draft.put(document))
    return document.id


def project(table, id):
    return table.documents.get(id, Project)


def finished(table, id):
    at = project(table, id).progress.finished
    return at and clock_of(table.documents).calendar.moment(at)


def now(table):
    clock = clock_of(table.documents)
    return clock.calendar.moment(clock.now)
