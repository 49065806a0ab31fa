"""Campaigns for the window's rows, made from what ships with the desk and a seed."""

import io
import random
from functools import cache

from msgspec import convert, to_builtins
from msgspec.structs import replace
from PIL import Image

from narrator_desk.campaign import fights
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import (
    Change,
    DealDamage,
    Heal,
    Modify,
    Rule,
    always,
    on,
)
from narrator_desk.rules.mythlight import documents as mythlight
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.reference import articles
from narrator_desk.rules.simple_attack import documents as simple_attack
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver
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


def with_live_traits(system: RuleSystem, documents: list[Document]) -> list[Document]:
    """Five on everyone: a retort, an aura, a Reaction for friends, a bonus when hurt, a tick."""
    figure = "armor" if system.defence_word else "miss chance"
    rules = {
        "Thorns": on(Moment.IS_HIT, DealDamage(1), to="source"),
        "Banner": Rule(to="allies within 2", do=(Modify(figure),)),
        "Shelter": Rule(
            on=Moment.WOULD_TAKE_DAMAGE, who="allies within 3", may=True, do=(Change(-1),)
        ),
        "Cornered": always(Modify("damage", "half(level)"), when=("half health",)),
        "Knitting": on(Moment.TURN_STARTS, Heal(1), when=("not full health",)),
    }

    def gifted(creature: Creature) -> Creature:
        if isinstance(creature, mythlight.Combatant):
            traits = (Trait(name=name, rules=(rule,)) for name, rule in rules.items())
            return replace(creature, traits=(*creature.traits, *traits))
        assert isinstance(creature, simple_attack.Combatant)
        own = (
            {"name": n, "discipline": "nature", "aim": "passive", "rules": [r]}
            for n, r in rules.items()
        )
        learned = (simple_attack.Training(convert(to_builtins(each), Maneuver)) for each in own)
        return replace(creature, maneuvers=(*creature.maneuvers, *learned))

    return [gifted(each) if isinstance(each, Creature) else each for each in documents]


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
