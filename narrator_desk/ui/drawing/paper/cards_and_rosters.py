"""Creatures on paper: a card for each, the party sheet, and an encounter's roster."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.json import encode
from msgspec.structs import replace

from narrator_desk.campaign import roster
from narrator_desk.campaign.players.aliases import alias_of
from narrator_desk.model.belongings import Coins
from narrator_desk.model.creatures import Creature, Role, unretired
from narrator_desk.model.documents import Campaign, Document, Id, TagsAndFlags
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.places import side_of
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.ui.core.exports import NARRATORS_COPY, PrintJob
from narrator_desk.ui.core.feature import forms_of
from narrator_desk.ui.core.widgets.avatar import Avatar
from narrator_desk.ui.drawing.paper.text_blocks import (
    Block,
    avatar_picture,
    picture,
    section,
    table,
    text,
    title,
)

_PORTRAIT, _GLYPH = 52, 36
_FACTS_ACROSS = 4


def card(job: PrintJob, creature: Creature, figures: bool = True) -> Iterator[Block]:
    documents, system, name = job.documents, system_of(job.documents), creature.name
    known_as = alias_of(documents, creature)
    alias = known_as and f"known as {known_as}"
    head, pictures = title(name, system.creatures.summary(creature), alias, NARRATORS_COPY), {}
    if creature.portrait and (data := job.images(creature.portrait)):
        pictures["portrait"] = picture(data, _PORTRAIT, _PORTRAIT)
    else:
        avatar = Avatar.of(documents, creature, side_of(documents, creature))
        pictures["portrait"] = avatar_picture(avatar, job.images, _GLYPH)
    columns = 'class="bare"', f'class="bare" align="right" width="{_PORTRAIT + 4}"'
    head = table(columns, [(head, '<img src="portrait">')])
    statuses = (system.chip(documents, each).text for each in creature.shown_statuses)
    sections = forms_of(system).card(documents, creature)
    parts = (
        head,
        _facts(job, creature) if figures else "",
        *(section(each.heading, each.lines) for each in sections),
        section("Conditions", [("", ", ".join(statuses))]),
        section("Carries", [("", _carried(creature))]),
        section("Notes", [("", creature.notes)]),
    )
    yield Block(name, "".join(parts), pictures, framed=True)


def merge_alike(documents: Iterable[Document]) -> list[Document]:
    """Five like goblins need one card, which is named for their kind unless others differ."""
    alike: dict[bytes | Id, list[Document]] = {}
    for each in documents:
        key = _sameness_key(each) if isinstance(each, Creature) else each.id
        alike.setdefault(key, []).append(each)
    kinds = Counter(roster.base_name(e) for e, *_ in alike.values() if isinstance(e, Creature))

    def named(first: Document, *others: Document) -> Document:
        if not isinstance(first, Creature):
            return first
        names = ", ".join(dict.fromkeys(each.name for each in (first, *others)))
        kind = roster.base_name(first)
        return replace(first, name=kind if others and kinds[kind] == 1 else names)

    return [named(*group) for group in alike.values()]


def _sameness_key(creature: Creature) -> bytes:
    kind = roster.base_name(creature)
    bare = replace(creature, id="", name=kind, role=Role.EXTRA, owner=None, filing=TagsAndFlags())
    return encode(bare)


def party_sheet(job: PrintJob, campaign: Campaign) -> Iterator[Block]:
    """Everyone's figures side by side, and then their cards."""
    documents, creatures = job.documents, system_of(job.documents).creatures
    party = unretired(documents)
    if not party:
        raise Refusal("The party has no characters yet.")
    facts = [creatures.key_figures(documents, each.id) for each in party]
    rows = (
        [f"<b>{text(character.name)}</b>", *(text(fact.shown) for fact in figures)]
        for character, figures in zip(party, facts, strict=True)
    )
    names = [fact.name for fact in facts[0]]
    figures = table(['width="24%"', *['align="center"'] * len(names)], rows, ["", *names])
    yield Block("The party", title("The party", campaign.name) + figures, wide=True)
    for character in party:
        yield from card(job, character, figures=False)


def encounter(job: PrintJob, fight: Encounter) -> Iterator[Block]:
    """Who is in it, with room to keep their Health in pencil."""
    members = ((job.documents.get(each.creature, Creature), each) for each in fight.roster)
    npcs = [(who, member) for who, member in members if who.role is not Role.CHARACTER]
    system = system_of(job.documents)
    rows = (
        (
            text(who.name),
            text(member.side.label + ", hidden" * member.hidden),
            str(system.creatures.vitals(job.documents, who.id).health),
        )
        for who, member in npcs
    )
    about = "Encounter", pluralised(len(npcs), "creature")
    columns = 'width="40%"', 'width="28%"', 'width="32%"'
    listed = table(columns, rows, ("", "Side", system.health_word)) if npcs else ""
    notes = section("", [("", fight.notes)])
    yield Block(fight.name, title(fight.name, *about) + notes + listed)


def _facts(job: PrintJob, creature: Creature) -> str:
    facts = system_of(job.documents).creatures.key_figures(job.documents, creature.id)
    cells = [
        f'<span class="about">{text(fact.name)}</span><br>'
        f'<span style="font-size: 15px; font-weight: 700">{text(fact.shown)}</span>'
        for fact in facts
    ]
    lines = -(-len(cells) // (_FACTS_ACROSS + 1))
    across = -(-len(cells) // lines)
    cells += [""] * (lines * across - len(cells))
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    gap = '<p style="font-size: 4px; margin: 0">&nbsp;</p>'
    return table([f'align="center" width="{100 // across}%"'] * across, rows) + gap


def _carried(creature: Creature) -> str:
    items = [e.name + f" ×{e.quantity}" * (e.quantity != 1) for e in creature.inventory]
    return ", ".join([*items, str(creature.coins)] if creature.coins != Coins() else items)
