"""Planning, starting and ending an evening, and how quests move on."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache

from msgspec.structs import replace

from narrator_desk.campaign.players.record_witnessed import begin_story, end_story
from narrator_desk.campaign.recap import recap
from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.clock import clock_of
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.model.journal import (
    EveningMarked,
    Note,
    Quest,
    QuestState,
    SessionPlan,
    evenings_of,
)
from narrator_desk.model.markdown import escaped
from narrator_desk.refusal import Refusal
from narrator_desk.resource_paths import resource

_QUESTION = re.compile(r"(## (?:%%)?(.*)\n\n)(_.*_)")


def foundations_note() -> Note:
    return Note(name="Campaign foundations", text=_template("foundations"))


def is_template_question(paragraph: str) -> bool:
    """Whether it is one of the templates' questions, which give way to their answers."""
    return bool(paragraph) and any(
        f"\n_{escaped(paragraph)}_" in _template(name) for name in ("foundations", "plan")
    )


def add_plan(draft: Draft, answers: Mapping[str, str] = {}) -> SessionPlan:
    """Plan the next evening. It becomes tonight's plan, unless one is being played from.

    `answers` take the place of the template's questions, by their headings.
    """
    now = evenings_of(draft)
    following = now.playing and draft.find(now.plan, SessionPlan) is not None
    number = now.evenings + (following or not now.playing)
    text = _QUESTION.sub(lambda e: e[1] + answers.get(e[2], e[3]), _template("plan"))
    plan = draft.put(SessionPlan(name=f"Plan for evening {number}", text=text))
    if not following:
        choose_plan(draft, plan.id)
    return plan


def choose_plan(draft: Draft, plan: Id | None) -> None:
    draft.put(replace(evenings_of(draft), plan=plan))


def set_quest_state(draft: Draft, id: Id, state: QuestState) -> None:
    """The log hears of it only in play, so that preparing writes no history."""
    quest = draft.get(id, Quest)
    draft.put(replace(quest, state=state))
    if evenings_of(draft).playing and state is not quest.state:
        draft.tell(Noted(f"{quest.name}: {state.label.lower()}."))


def begin_evening(draft: Draft) -> None:
    now = evenings_of(draft)
    if now.playing:
        raise Refusal(f"Evening {now.evenings} is already under way.")
    draft.put(replace(now, evenings=now.evenings + 1, playing=True))
    clock = clock_of(draft)
    draft.put(replace(clock, evenings={**clock.evenings, now.evenings + 1: clock.now}))
    draft.tell(EveningMarked(now.evenings + 1, begins=True))
    begin_story(draft)


def end_evening(draft: Draft, log: Sequence[LogEntry], today: date) -> Note:
    """Close the evening, and draft its recap."""
    now = evenings_of(draft)
    if not now.playing:
        raise Refusal("No evening is under way. Start one first.")
    text = recap(draft, end_story(draft, len(log)), log, today)
    draft.put(replace(now, playing=False))
    draft.tell(EveningMarked(now.evenings, begins=False))
    return draft.put(Note(name=f"Recap of evening {now.evenings}", text=text))


@cache
def _template(name: str) -> str:
    return resource("journal", f"{name}.md").read_text(encoding="utf-8").strip()
