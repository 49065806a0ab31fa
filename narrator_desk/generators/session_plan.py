"""Tonight's plan, drafted from a place, a settlement and the quests that are open."""

import re
from collections.abc import Iterable, Sequence

from narrator_desk.campaign.evenings_and_quests import add_plan
from narrator_desk.campaign.map import rooms
from narrator_desk.generators.existing_places import first_passage, keyed_places, page_option
from narrator_desk.generators.interface import Generated, Generator, Option, Part, Recipe, Section
from narrator_desk.generators.part_dice import Dice, RowText
from narrator_desk.generators.people import about
from narrator_desk.model.documents import D, Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Stage
from narrator_desk.model.journal import Page, Person, Place, Quest, QuestState
from narrator_desk.model.journal_links import link, linked, words_only
from narrator_desk.model.markdown import escaped, unmarked
from narrator_desk.model.markdown_secrets import secret, without_secrets
from narrator_desk.model.room_keys import LineKind, paragraphs, read_aloud
from narrator_desk.model.shops import Shop
from narrator_desk.model.wording import joined
from narrator_desk.refusal import Refusal

_MOST_HOOKS, _MOST_PEOPLE = 4, 4


class _Plan:
    """It answers the questions of the plan's template, by their headings."""

    def __init__(self, draft: Draft, dice: Dice) -> None:
        self._draft, self._dice = draft, dice
        self._place = draft.find(dice.recipe.word("place"), Place)
        self._home = draft.find(dice.recipe.word("settlement"), Place)
        self._rooms = rooms.keyed_by(draft, self._place.id) if self._place else []
        self._quests = self._open_quests()
        self._answers: dict[str, str] = {}
        self._parts: dict[str, list[Part]] = {}

    def make(self) -> Generated:
        if not (self._place or self._home or self._quests):
            raise Refusal("There is nothing to plan from. Generate a place or a settlement first.")
        # Unless a quest leads to the place, the place itself is the objective.
        first = [e for e in self._quests[:1] if not self._place or self._leads_there(e)]
        hooks = self._quests[len(first) :][:_MOST_HOOKS]
        self._objective(first)
        self._list("Secondary hooks", (f"{link(e)}: {self._offer(e)}" for e in hooks))
        people = self._linked([*first, *hooks], Person)[:_MOST_PEOPLE]
        self._list("NPC motivations", (link(e) + escaped(about(e)[len(e.name) :]) for e in people))
        self._prepare()
        self._answer("Flexibility", f"If they walk away: {self._drawn('detours')}", "detours")
        self._answer("Flexibility", f"If it drags: {self._drawn('complications')}", "complications")
        self._flow(first)
        self._answer("Opening words", read_aloud(self._row("openings").public), "openings")
        self._answer("Opening words", first_passage(self._home))
        plan = add_plan(self._draft, self._answers)
        return Generated(plan.name, plan.id, [Section(*each) for each in self._parts.items()])

    def _open_quests(self) -> list[Quest]:
        """The settlement's and the place's, or with neither, all. The most pressing are first."""
        here = {each.id for each in self._linked([self._home] if self._home else [], Quest)}
        quests = [
            each
            for each in self._draft.all(Quest)
            if each.state not in (QuestState.DONE, QuestState.FAILED) and not each.filing.archived
            if each.id in here
            or each.state is QuestState.ACTIVE
            or self._leads_there(each)
            or not (self._home or self._place)
        ]
        return sorted(quests, key=lambda e: (not self._leads_there(e), not e.main, e.name))

    def _leads_there(self, quest: Quest) -> bool:
        return bool(self._place and self._place.id in linked(quest.text))

    def _objective(self, quests: Sequence[Quest]) -> None:
        """This heading is public, so the name of a quest is made a secret."""
        heading = "Primary objective"
        for quest in quests:
            self._answer(heading, paragraphs(self._offer(quest), secret(f"See {link(quest)}.")))
        if rumour := first_passage(self._place).lstrip("> "):
            self._answer(heading, secret(f"They may hear: {rumour}"))
        if not quests and (where := self._place or self._home):
            self._answer(heading, secret(f"Explore {link(where)}."))

    def _prepare(self) -> None:
        maps = {each.map.id: each.map for each in self._rooms}.values()
        groups = {e.id: e for room in self._rooms for e in room.encounters()}.values()
        sights = self._home.sights if self._home else ()
        lists = {
            "Map": maps,
            "Fights": [each for each in groups if each.stage is not Stage.ENDED],
            "Shops": list(filter(None, (self._draft.find(each.link, Shop) for each in sights))),
        }
        lines = [f"{lead}: {'; '.join(map(link, each))}" for lead, each in lists.items() if each]
        traps = [f"{e.name} in {room.title}" for room in self._rooms for e in room.hazards()]
        lines += [escaped(f"Traps: {'; '.join(traps)}")] if traps else []
        self._list("Mechanical preparations", lines)
        checks = (line for room in self._rooms for line in room.lines(LineKind.CHECK))
        if skills := sorted({line.phrases[0].words for line in checks if line.phrases}):
            self._answer("Player resources", escaped(f"The rooms call for {joined(skills)}."))

    def _flow(self, quests: Sequence[Quest]) -> None:
        steps = (
            [f"Arrive in {link(self._home)}. Let them look round and shop."] if self._home else []
        )
        steps += (f"{link(each)} asks for help." for each in self._linked(quests, Person)[:1])
        if self._place:
            steps.append(f"Explore {link(self._place)}.")
        self._list("Session flow", steps)
        self._answer("Session flow", self._drawn("endings"), "endings")

    def _linked(self, pages: Iterable[Page], kind: type[D]) -> list[D]:
        ids = dict.fromkeys(id for page in pages for id in linked(page.text))
        return list(filter(None, (self._draft.find(id, kind) for id in ids)))

    def _offer(self, quest: Quest) -> str:
        """Its first public paragraph, with no links to crowd the Tonight pane."""
        first = without_secrets(quest.text).partition("\n\n")[0]
        return " ".join(words_only(first, self._draft.lookup).lstrip("#> ").split())

    def _row(self, table: str) -> RowText:
        rows = self._dice.fresh_rows(f"Plans: {table}")
        return RowText.unnamed(self._dice.part(table).deal(rows))

    def _drawn(self, table: str) -> str:
        return escaped(self._row(table).whole)

    def _list(self, heading: str, lines: Iterable[str]) -> None:
        self._answer(heading, "\n".join(f"- {line}" for line in lines))

    def _answer(self, heading: str, markdown: str, key: str = "") -> None:
        if markdown:
            self._answers[heading] = paragraphs(self._answers.get(heading, ""), markdown)
            lines = unmarked(re.sub("(?m)^- ", "• ", markdown)).splitlines()
            words = "\n".join(filter(None, map(str.strip, lines)))
            self._parts.setdefault(heading, []).append(Part("", words, key))


def _options(documents: Documents) -> list[Option]:
    settlements = [each for each in documents.all(Place) if each.sights]
    return [
        page_option("settlement", "Start in", settlements),
        page_option("place", "Explore", keyed_places(documents)),
    ]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    return _Plan(draft, Dice(draft, recipe)).make()


GENERATOR = Generator("Generate tonight’s plan", _options, _make)
