"""Campaigns for the window's rows, made from what ships with the desk and a seed."""

import io
import random
from functools import cache

from msgspec.structs import replace
from PIL import Image

from narrator_desk.campaign import fights
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model.documents import Document, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import running_fight
from narrator_desk.rules.reference import articles
from narrator_desk.rules.system import RuleSystem


def crowded(system: RuleSystem, documents: int) -> list[Document]:
    """The sample, filled up with statblocks."""
    sample, chance = new_campaigns.sample(system), random.Random(1)
    patterns = chance.choices(bestiary(system), k=documents - len(sample))
    return sample + [replace(p, id=new_id(), name=f"{p.name} {n}") for n, p in enumerate(patterns)]


def fight_of(system: RuleSystem, creatures: int) -> list[Document]:
    """The sample's fight, with statblocks joining until there are this many in it."""
    session, chance = Session(new_campaigns.sample(system), throw=seeded(1)), random.Random(1)

    def fill(draft: Draft) -> None:
        if not running_fight(draft):
            fights.next_turn(draft)
        while len(fights.require_running(draft).roster) < creatures:
            fights.add(draft, chance.choice(bestiary(system)))

    session.apply("Fill", fill)
    return list(session.documents)


def picture(side: int) -> bytes:
    """A square JPEG of blurred noise, which is about as large as a painted map."""
    noise, file = (
        Image.frombytes("RGB", (200, 200), random.Random(1).randbytes(120_000)),
        io.BytesIO(),
    )
    noise.resize((side, side)).save(file, "JPEG")
    return file.getvalue()


def sentence(chance: random.Random, length: int) -> str:
    return " ".join(chance.choices(_words(), k=length))


def prose(chance: random.Random, paragraphs: int) -> str:
    return "\n\n".join(sentence(chance, 40) for _ in range(paragraphs))


@cache
def _words() -> list[str]:
    return " ".join(each.searchable_text() for each in articles("mythlight")).split()
