"""The Simple Attack menu: characters growing."""

from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk

GROWTH: dict[str, Callable[[Draft, Id], None]] = {
    "Level up": level_and_learn.level_up,
    "Merge two skills": skills.merge,
    "Design a spell": level_and_learn.design_magic,
}


def commands(desk: Desk) -> Iterator[Command]:
    row = partial(Command, desk.system.name)
    for title, edit in GROWTH.items():
        yield row(edit.__name__, f"{title}…", partial(_for_subject, desk, title))


def grow(desk: Desk, title: str, creature: Combatant) -> None:
    def edit(draft: Draft) -> None:
        # A statblock that came with the desk joins the campaign when it is first changed.
        draft.put(draft.find(creature.id, Combatant) or creature)
        GROWTH[title](draft, creature.id)

    desk.offer(f"{creature.name}: {title}", edit)


def _for_subject(desk: Desk, title: str) -> None:
    subjects = desk.subjects()
    creature = desk.documents.get(subjects[-1], Combatant) if subjects else desk.opened
    if isinstance(creature, Combatant):
        grow(desk, title, creature)
    else:
        desk.say("Select a character first.")
