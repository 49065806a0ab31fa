"""Small jobs, which turn up clues to a settlement's trouble, and a lead to a place nearby."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.generators.cast import Cast
from narrator_desk.generators.existing_places import first_passage
from narrator_desk.generators.interface import Part, Section
from narrator_desk.generators.item_picker import gold_for
from narrator_desk.generators.part_dice import Dice, PartDice, RowText
from narrator_desk.generators.settlements.sites import Site, cast_of
from narrator_desk.model.documents import unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Place, Quest
from narrator_desk.model.journal_links import link
from narrator_desk.model.markdown import unmarked
from narrator_desk.model.markdown_secrets import secret
from narrator_desk.model.room_keys import paragraphs

_JOBS = 3
_JOB_PAY, _MAIN_PAY = 0.15, 1
"""Shares of what a find is worth at the level."""


class Hook(NamedTuple):
    quest: Quest
    giver: Site
    section: Section


class QuestWriter:
    def __init__(self, draft: Draft, dice: Dice, sites: Sequence[Site], home: Place) -> None:
        self._draft, self._dice, self._home = draft, dice, home
        # In this order they give quests, so that nobody gives two until all have given one.
        self._sites = dice.part("givers").random.sample(sites, len(sites))

    def write(self, nearby: Place | None) -> list[Hook]:
        """The trouble, the lead if there is a place for one, and then the jobs."""
        lead = [self._lead(nearby)] if nearby else []
        part = self._dice.part("trouble")
        row, sites = self._deal(part, "troubles"), self._from(0)
        cast, clues = cast_of(sites), row.fields.get("Clue", ())
        notes = [*(("Clue", each) for each in clues), ("How it ends", row.field("Ending"))]
        quest = Quest(name="", main=True, leads_to=tuple(each.quest.id for each in lead))
        trouble = self._hook(quest, "Trouble", part, row, sites[0], cast, notes)
        jobs = [self._job(n, trouble.quest, cast, clues[n : n + 1]) for n in range(_JOBS)]
        return [trouble, *lead, *jobs]

    def _lead(self, nearby: Place) -> Hook:
        part, sites = self._dice.part("lead"), self._from(1)
        row, cast = self._deal(part, "leads"), cast_of(sites, place=nearby)
        rumour = [("People say", unmarked(first_passage(nearby)).strip())]
        return self._hook(Quest(name="", main=True), "Lead", part, row, sites[0], cast, rumour)

    def _job(self, index: int, trouble: Quest, its_cast: Cast, clues: Sequence[str]) -> Hook:
        part, sites = self._dice.part(f"job {index}"), self._from(3 + index)
        row, quest = self._deal(part, "jobs", index, _JOBS), Quest(name="", leads_to=(trouble.id,))
        hook = self._hook(quest, "Job", part, row, sites[0], cast_of(sites), ())
        found = (
            secret(f"**On the way**, a clue to {link(trouble)}: {its_cast.markdown(e)}")
            for e in clues
        )
        text = paragraphs(hook.quest.text, *found)
        return hook._replace(quest=self._draft.put(replace(hook.quest, text=text)))

    def _from(self, first: int) -> list[Site]:
        return [self._sites[(first + n) % len(self._sites)] for n in range(3)]

    def _deal(self, part: PartDice, table: str, index: int = 0, count: int = 1) -> RowText:
        rows = self._dice.fresh_rows(f"Settlements: {table}")
        return RowText.read(part.deal(rows, index, count), ("Clue", "Ending"))

    def _hook(
        self,
        quest: Quest,
        label: str,
        part: PartDice,
        row: RowText,
        giver: Site,
        cast: Cast,
        notes: Sequence[tuple[str, str]],
    ) -> Hook:
        """Only the row's public words are not secret."""
        share = _MAIN_PAY if quest.main else _JOB_PAY
        gold = gold_for(self._dice.recipe.number("level")) * share * part.random.uniform(0.7, 1.3)
        notes = [("The truth", row.secret), *notes, ("Reward", f"{round(gold)} gold.")]
        notes = [each for each in notes if each[1]]
        text = paragraphs(
            cast.markdown(row.public),
            *(secret(f"**{lead}.** {cast.markdown(words)}") for lead, words in notes),
            secret(f"From {link(giver.person)}, in {link(self._home)}."),
        )
        name = cast.plain(row.name) or f"{label} in {self._home.name}"
        quest = replace(quest, name=unused_name(name, self._draft.all(Quest)), text=text)
        parts = [Part(lead, cast.plain(words)) for lead, words in notes]
        section = Section(quest.name, [Part(label, cast.plain(row.public), part.key), *parts])
        return Hook(self._draft.put(quest), giver, section)
