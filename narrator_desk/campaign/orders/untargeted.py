"""Orders that are aimed at nobody: notes, dice and adding creatures."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk import limits
from narrator_desk.campaign import fights
from narrator_desk.campaign.orders import name_matching
from narrator_desk.campaign.orders.effect_phrases import AMOUNT
from narrator_desk.campaign.orders.order import Order
from narrator_desk.campaign.orders.order_effects import NUMBER_WORD, parse_number, roll_amount
from narrator_desk.campaign.roster import base_name
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.dice.notation import Expression, parse
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side, current_encounter
from narrator_desk.model.events import NarratorNote
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_NOTE = re.compile(r"note:? (.+)", re.IGNORECASE)
_DICE = re.compile(r"[-−+*x×() \d]*(?:d ?[\d%]|(?<=\d)d\b)", re.IGNORECASE)
_ROLL = re.compile(r"roll ((?:[-−+(\d]|d ?[\d%]).*)", re.IGNORECASE)
_WORDS_AFTER_DICE = re.compile(r"[\d%!)] [^\W\d]{2}")
_ADD = re.compile(
    rf"add (?:(?P<dice>(?=[0-9]*d[0-9%]){AMOUNT}) "
    rf"|(?P<count>[0-9]{{1,9}}|{NUMBER_WORD}) )?"
    r"(?:more |another )?(?P<name>.+?)"
    r"(?: as (?:an? )?(?:(?P<ally>all|friend)|(?P<neutral>neu)|ene|foe)\w*)?",
    re.IGNORECASE,
)
_JOINING = {
    Side.ENEMY: ("an enemy", "enemies"),
    Side.PARTY: ("an ally", "allies"),
    Side.NEUTRAL: ("a neutral", "neutrals"),
}
_MOST_OFFERED = 8


def note(text: str) -> list[Order]:
    if not (match := _NOTE.fullmatch(text)):
        return []
    noted = NarratorNote(match[1])
    return [Order(f"Note in the log: {noted.text}", "Note", lambda draft: draft.tell(noted))]


def roll(text: str) -> Iterator[Order]:
    asked = _ROLL.fullmatch(text)
    if asked or (_DICE.match(text) and not _WORDS_AFTER_DICE.search(text)):
        dice = parse(asked[1] if asked else text)
        yield Order(f"Roll {dice}", f"Roll {dice}", partial(roll_amount, dice=dice))


def add_creatures(text: str, documents: Documents, bundled: BundledDocuments) -> Iterator[Order]:
    """Those that the name could mean. The second reading is always someone new."""
    match = _ADD.fullmatch(text)
    if not match or match["name"].isdigit():
        return
    name, count = match["name"], parse(match["dice"] or str(parse_number(match["count"] or "1")))
    several = count.fixed != 1
    if count.fixed is not None and not 1 <= count.fixed <= limits.CREATURES_IN_ENCOUNTER:
        raise Refusal(f"Add from 1 to {limits.CREATURES_IN_ENCOUNTER} creatures at a time.")
    side = Side.PARTY if match["ally"] else Side.NEUTRAL if match["neutral"] else Side.ENEMY
    singulars = name_matching.singular_forms(name)
    spellings = [*singulars, name] if several else [name, *singulars]
    known = _matching(spellings, addable(documents, bundled, several))
    orders = [_add_order(each, count, side) for each in known[:_MOST_OFFERED]]
    new = system_of(documents).creatures.new_npc(_capitalised(spellings[0]))
    orders.insert(1, _add_order(new, count, side, ", with a new statblock"))
    yield from orders


def addable(
    documents: Documents, bundled: BundledDocuments, several: bool
) -> list[tuple[str, Creature]]:
    """The campaign's own, then those of other names in the encounter and the bestiary."""
    roles = (Role.STATBLOCK,) if several else (Role.STATBLOCK, Role.INDIVIDUAL)
    own = [(each.name, each) for each in documents.all(Creature) if each.role in roles]
    fight = current_encounter(documents)
    present = (documents.get(each.creature, Creature) for each in (fight.roster if fight else ()))
    others = {base_name(each): each for each in present if each.role is Role.EXTRA}
    others |= {each.name: each for each in bundled() if isinstance(each, Creature)}
    taken = {name for name, _ in own}
    return own + [(name, each) for name, each in others.items() if name not in taken]


def _matching(spellings: Sequence[str], named: Sequence[tuple[str, Creature]]) -> list[Creature]:
    typed = [name_matching.words(each) for each in spellings]
    rated = [found for words in typed for found in name_matching.matches(words, named)]
    rated.sort(key=lambda found: (found[0], len(found[1].name), found[1].name))
    found = [each for quality, each in rated if quality < name_matching.MatchQuality.INITIALS]
    found = found or name_matching.mistyped(typed[0], named)
    return list({each.id: each for each in found}.values())


def _add_order(creature: Creature, count: Expression, side: Side, remark: str = "") -> Order:
    def edit(draft: Draft) -> None:
        if (arriving := count.fixed or roll_amount(draft, count)) > 0:
            fights.add(draft, creature, arriving, side)

    several = count.fixed != 1
    name = f"Add {count} × {base_name(creature)}" if several else f"Add {base_name(creature)}"
    return Order(f"{name} as {_JOINING[side][several]}{remark}", name, edit, slow=True)


def _capitalised(name: str) -> str:
    """A name typed all in lower case gets its capitals."""
    if not name.islower():
        return name
    return re.sub(r"(?<!\S)(?!(?<= )(?:of|the|in|and) )\w", lambda letter: letter[0].upper(), name)
