"""A new settlement: its page, and the pages and shops that it links to."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.generators.existing_places import keyed_places, page_option
from narrator_desk.generators.interface import Generated, Generator, Option, Part, Recipe, Section
from narrator_desk.generators.item_picker import ItemPicker, level_option
from narrator_desk.generators.part_dice import Dice, RowText
from narrator_desk.generators.people import about
from narrator_desk.generators.settlements.quests import Hook, QuestWriter
from narrator_desk.generators.settlements.sites import Site, cast_of, deal_sites, settlement_data
from narrator_desk.generators.shops import add_shop
from narrator_desk.model.creatures import unretired
from narrator_desk.model.documents import Documents, unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Place, PointOfInterest
from narrator_desk.model.journal_links import link
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_secrets import secret
from narrator_desk.model.room_keys import paragraphs, read_aloud

_COMMON = "Common"


class _Settlement:
    def __init__(self, draft: Draft, dice: Dice) -> None:
        self._draft, self._dice = draft, dice
        self._picker = ItemPicker(dice, dice.recipe.number("level"))
        count = max(settlement_data().sizes[dice.recipe.word("size")], len(unretired(draft)))
        self._sites = deal_sites(dice, count)
        self._ties = dice.fresh_rows("Settlements: ties")
        name = unused_name(self._row("names").public or "The village", draft.all(Place))
        self._language = self._row("languages").public
        self._page = Place(name=name, languages=tuple(filter(None, (_COMMON, self._language))))

    def make(self) -> Generated:
        draft, nearby = self._draft, self._draft.find(self._dice.recipe.word("near"), Place)
        head = [Part("Name", self._page.name, "names"), *self._introduce()]
        hooks = QuestWriter(draft, self._dice, self._sites, self._page).write(nearby)
        listed = "\n".join(f"- {link(e.quest)}, from {link(e.giver.person)}" for e in hooks)
        self._write(secret(f"**Quests**\n\n{listed}"))
        sites = [self._add_site(index, site, hooks) for index, site in enumerate(self._sites)]
        sections = Section("", head), *(each.section for each in hooks), *sites
        return Generated(self._page.name, draft.put(self._page).id, sections)

    def _row(self, table: str) -> RowText:
        rows = self._dice.fresh_rows(f"Settlements: {table}")
        return RowText.unnamed(self._dice.part(table).deal(rows))

    def _write(self, *markdown: str) -> None:
        self._page = replace(self._page, text=paragraphs(self._page.text, *markdown))

    def _introduce(self) -> list[Part]:
        parts = []
        for label, table in ("First sight", "first sights"), ("Custom", "customs"):
            row = self._row(table)
            self._write(read_aloud(row.public), secret(escaped(row.secret)))
            parts += [Part(label, row.public, table), *_secret_part(row.secret)]
        return [*parts, Part("Languages", ", ".join(self._page.languages), "languages")]

    def _add_site(self, index: int, site: Site, hooks: Sequence[Hook]) -> Section:
        """Each person has a tie to the next, and the last to the first, so none is left out."""
        row, person, count = site.row, site.person, len(self._sites)
        part, cast = (
            self._dice.part(f"{site.key} tie"),
            cast_of([site, self._sites[(index + 1) % count]]),
        )
        tie = RowText.unnamed(part.deal(self._ties, index, count)).whole
        parts = [
            Part(site.quarter, row.public, site.key),
            *_secret_part(row.secret),
            Part("Person", about(person), f"{site.key} person"),
            Part("Tie", cast.plain(tie), part.key),
        ]
        shop = None
        if kind := row.field("Shop").strip("."):
            shop, stock = add_shop(self._draft, self._picker, kind, site.name, person, site.key)
            parts += stock
        gives = [secret(f"Gives {link(each.quest)}.") for each in hooks if each.giver is site]
        sells = [f"Keeps {link(shop)}."] if shop else []
        home = f"Of {escaped(site.name)}, in {link(self._page)}."
        text = paragraphs(home, secret(cast.markdown("Tie to {b}: " + tie)), *gives)
        # One of them has no Common, so that the local language matters.
        languages = self._page.languages[-1:] if index == count - 1 else self._page.languages
        self._draft.put(replace(person, text=text, languages=languages))
        speaks = [] if _COMMON in languages else [f"Speaks only {escaped(languages[0])}."]
        who = link(person) + escaped(about(person).removeprefix(person.name))
        self._write(
            f"## {escaped(site.name)}\n_{site.quarter}_",
            read_aloud(row.public),
            secret(escaped(row.secret)),
            secret(" ".join((who, *speaks, *sells))),
            secret(cast.markdown(tie)),
        )
        sight = PointOfInterest(site.name, f"{site.quarter}. {row.public}", (shop or person).id)
        self._page = replace(self._page, sights=(*self._page.sights, sight))
        return Section(site.name, parts)


def _secret_part(words: str) -> list[Part]:
    return [Part("Secret", words)] if words else []


def _options(documents: Documents) -> list[Option]:
    return [
        Option("size", "Size", "Village", {each: each for each in settlement_data().sizes}),
        page_option("near", "Near", keyed_places(documents)),
        level_option(documents),
    ]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    return _Settlement(draft, Dice(draft, recipe)).make()


GENERATOR = Generator("Generate a settlement", _options, _make)
