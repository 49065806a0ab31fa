"""Naming what a project is about: an entry of the catalogue, or something typed in."""

from collections.abc import Iterable

from narrator_desk.model.documents import by_name
from narrator_desk.model.draft import Draft
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_copies


def ask_subject(
    draft: Draft, noun: str, entries: Iterable[catalogue_copies.E]
) -> tuple[str, catalogue_copies.E | None]:
    """The name, and a copy of its entry if there is one."""
    listed = {each.name.casefold(): each for each in by_name(entries)}
    typed = draft.ask.words("name", noun, "", [each.name for each in listed.values()]).strip()
    if not typed:
        raise Refusal(f"Type the name of the {noun.lower()}, from the catalogue or your own.")
    entry = listed.get(typed.casefold())
    return (entry.name, catalogue_copies.copy_of(entry)) if entry else (typed, None)


def is_among(name: str, entries: Iterable[catalogue_copies.E]) -> bool:
    return any(each.name.casefold() == name.casefold() for each in entries)
