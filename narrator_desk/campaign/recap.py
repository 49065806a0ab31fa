"""An evening's recap: the players' story, with the narrator's side of it in secret paragraphs."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date

from narrator_desk.campaign.players.story_text import chapters, is_fight, paragraph
from narrator_desk.campaign.roster import base_name
from narrator_desk.campaign.session import LogEntry
from narrator_desk.model import journal
from narrator_desk.model.clock import DateReached, TimePassed
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import Event, Heading, NarratorNote, Noted
from narrator_desk.model.journal import EveningMarked, Quest, QuestState, SessionPlan
from narrator_desk.model.journal_links import link
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_secrets import MARK, secret
from narrator_desk.model.tables.draws import TableDrawn
from narrator_desk.model.witnessed_events import Story, StoryEvent
from narrator_desk.model.wording import joined
from narrator_desk.rules.registry import system_of


def recap(documents: Documents, story: Story, log: Sequence[LogEntry], today: date) -> str:
    """Each secret is a paragraph of its own, so the rest is the same with it or without."""
    plan = documents.find(journal.evenings_of(documents).plan, SessionPlan)
    quests = [each for each in by_name(documents.all(Quest)) if not each.filing.archived]
    active = [f"- {link(each)}" for each in quests if each.state is QuestState.ACTIVE]
    unheard = [link(each) for each in quests if each.state is QuestState.UNHEARD]
    parts = (
        f"Played on {today.day} {today:%B %Y}.",
        secret(f"From {link(plan)}.") if plan else "",
        *_what_happened(documents, story, log),
        *(("## Quests under way", "\n".join(active)) if active else ()),
        secret(f"Not heard of yet: {joined(unheard)}.") if unheard else "",
    )
    return "\n\n".join(filter(None, parts))


def _what_happened(documents: Documents, story: Story, log: Sequence[LogEntry]) -> Iterator[str]:
    found = chapters(story.events)
    paragraphs = [paragraph(each, documents.campaign.party_order) for each in found]
    starts = [each[0].at for each in found]
    notes: list[list[str]] = [[] for _ in range(len(found) + 1)]
    for at, line in _narrators_lines(documents, story, log):
        notes[bisect_right(starts, at)].append(secret(escaped(" ".join(line.split()))))
    if any(paragraphs):
        yield "## What happened"
    yield from notes[0]
    for chapter, words, following in zip(found, paragraphs, notes[1:], strict=True):
        yield escaped(words)
        yield secret(" ".join(_truths(documents, chapter)))
        yield from following


def _truths(documents: Documents, chapter: Sequence[StoryEvent]) -> Iterator[str]:
    """Which encounter it was, who was really who, and who was never seen."""
    named = [event.who for event in chapter if event.who]
    fight = documents.find(named[0].id, Encounter) if is_fight(chapter) else None
    if fight:
        yield f"The encounter: {link(fight)}."
    known = ((who.name, documents.find(who.id, Creature)) for who in named)
    for alias, name in dict.fromkeys((alias, base_name(each)) for alias, each in known if each):
        if alias != name:
            yield escaped(f"{alias} is {name}.")
    seen = {*(who.id for who in named), *documents.campaign.party_order}
    unseen = [each.creature for each in fight.roster if each.creature not in seen] if fight else []
    if unseen:
        yield escaped(f"Never seen: {joined([documents.get(id, Creature).name for id in unseen])}.")


def _narrators_lines(
    documents: Documents, story: Story, log: Sequence[LogEntry]
) -> Iterator[tuple[int, str]]:
    """Tonight's notes, draws and reminders, each with its place in the log."""
    began = (n for n in reversed(range(len(log))) if _marks_an_evening(log[n]))
    for at in range(next(began, -1) + 1, len(log)):
        for event in log[at].events:
            if isinstance(event, TableDrawn):
                yield at, f"{event.table}: {event.result.replace(MARK, '')}"
            elif isinstance(event, NarratorNote | DateReached) or (
                at < story.since and _is_highlight(documents, event, log[at])
            ):
                yield at, event.line()


def _marks_an_evening(entry: LogEntry) -> bool:
    return any(isinstance(event, EveningMarked) for event in entry.events)


def _is_highlight(documents: Documents, event: Event, entry: LogEntry) -> bool:
    """Of a time for which no story was kept. A line beside others is the text of some rule."""
    if isinstance(event, Heading):
        system = system_of(documents)
        return event.text.rstrip(" 0123456789") not in (system.round_word, system.opening_word)
    return isinstance(event, TimePassed) or (isinstance(event, Noted) and len(entry.events) == 1)
