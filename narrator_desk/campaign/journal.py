"""Planning, starting and ending an evening, and how quests move on."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from msgspec.structs import replace

from narrator_desk.bundled import resource
from narrator_desk.campaign.session import Entry
from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Affected, Amended, Event, Lifted, Marked, Noted, Roll, Weight
from narrator_desk.model.journal import (
    EveningMarked,
    Note,
    Plan,
    Progress,
    Quest,
    diary,
    escaped,
    link,
)
from narrator_desk.model.tables.table import Drew
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_BOOKKEEPING = Roll, Affected, Lifted, Amended, EveningMarked


def foundations() -> Note:
    return Note(name="Campaign foundations", text=_template("foundations"))


def is_prompt(paragraph: str) -> bool:
    """Whether it is one of the templates' questions, which give way to their answers."""
    return bool(paragraph) and any(
        f"\n_{escaped(paragraph)}_" in _template(name) for name in ("foundations", "plan")
    )


def add_plan(draft: Draft) -> Plan:
    """Plan the next evening. It becomes tonight's plan, unless one is being played from."""
    now = diary(draft)
    following = now.playing and draft.find(now.plan, Plan) is not None
    number = now.evenings + (following or not now.playing)
    plan = draft.put(Plan(name=f"Plan for evening {number}", text=_template("plan")))
    if not following:
        choose_plan(draft, plan.id)
    return plan


def choose_plan(draft: Draft, plan: Id | None) -> None:
    draft.put(replace(diary(draft), plan=plan))


def set_progress(draft: Draft, id: Id, state: Progress) -> None:
    """The log hears of it only in play, so that preparing writes no history."""
    quest = draft.get(id, Quest)
    draft.put(replace(quest, state=state))
    if diary(draft).playing and state is not quest.state:
        draft.tell(Noted(f"{quest.name}: {state.lower()}."))


def begin_evening(draft: Draft) -> None:
    now = diary(draft)
    if now.playing:
        raise Refusal(f"Evening {now.evenings} is already under way.")
    draft.put(replace(now, evenings=now.evenings + 1, playing=True))
    draft.tell(EveningMarked(now.evenings + 1, begins=True))


def end_evening(draft: Draft, log: Sequence[Entry], today: date) -> Note:
    """Close the evening, and draft its recap."""
    now = diary(draft)
    if not now.playing:
        raise Refusal("No evening is under way. Start one first.")
    draft.put(replace(now, playing=False))
    draft.tell(EveningMarked(now.evenings, begins=False))
    plan = draft.find(now.plan, Plan)
    played = f"Played on {today.day} {today:%B %Y}" + (f", from {link(plan)}." if plan else ".")
    active = [each for each in by_name(draft.all(Quest)) if each.state is Progress.ACTIVE]
    parts = (
        played,
        *_section("What happened", list(_highlights(draft, _tonight(log)))),
        *_section("Quests under way", [link(each) for each in active]),
    )
    return draft.put(Note(name=f"Recap of evening {now.evenings}", text="\n\n".join(parts)))


def _tonight(log: Sequence[Entry]) -> list[Event]:
    events: list[Event] = []
    for entry in reversed(log):
        if any(isinstance(event, EveningMarked) for event in entry.events):
            break
        events += reversed(entry.events)
    return events[::-1]


def _highlights(documents: Documents, events: Sequence[Event]) -> Iterator[str]:
    """The story without its dice, blows and rounds."""
    system = system_of(documents)
    rounds = system.round_word, system.opening_word
    for event in events:
        if isinstance(event, _BOOKKEEPING) or event.weight is Weight.QUIET:
            continue
        words = f"{event.table}: {event.result}" if isinstance(event, Drew) else event.line()
        line = escaped(" ".join(words.split()))
        if not isinstance(event, Marked):
            yield line
        elif line.rstrip(" 0123456789") not in rounds:
            yield f"**{line}**"


def _section(heading: str, items: Sequence[str]) -> tuple[str, ...]:
    return (f"## {heading}", "\n".join(f"- {item}" for item in items)) if items else ()


@cache
def _template(name: str) -> str:
    return resource("journal", f"{name}.md").read_text(encoding="utf-8").strip()
