"""What July's web page adds to the numbers that it stores, for Breakpoints and a few traits.

It is only to tell what the player saw. In play, the entries' own rules apply.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial

from msgspec.json import decode

from narrator_desk.model.documents import Id, Value
from narrator_desk.model.rule_language import formulas
from narrator_desk.resource_paths import resource
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Trait
from narrator_desk.rules.mythlight.characters import breakpoints
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import EditionKey
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm
from narrator_desk.rules.mythlight.sheet_import.totals import with_entries
from narrator_desk.rules.mythlight.sheet_import.web_sheet import PageBonus


class _Addition(Value, frozen=True):
    adds: Mapping[str, formulas.Amount]
    switch: str = ""
    """The tracker that the player must have switched on."""
    spent: int = 0
    """The points in its path that the page asks for, if that is more than a Breakpoint does."""
    hurt: bool = False
    """Whether it holds only at half Health or less."""


def additions(form: WebForm, character: Character, speed: int, hurt: bool) -> Iterator[PageBonus]:
    """The page counts a trait once for each of its ids."""
    numbers = {"level": character.level, "movement": speed}
    alternatives, trackers = _alternatives(form), form.part("traitTrackers")
    called = partial(catalogue_shipped.called, EditionKey.JULY)
    names = {key: each.name for key in form.words("unlockedTraits") for each in called(key)}
    for power in breakpoints.reached(with_entries(character)):
        picks = alternatives.get(key := power.keys[0])
        names[key if picks is None else f"{key}_alternative"] = power.name
        placed = Counter(_placed(power, picks or ()))
        yield from (PageBonus(figure, n, power.name) for figure, n in placed.items())
    for key, name in names.items():
        row = _table().get(key, _Addition({}))
        if row.spent and _spent_in(form, key.partition("::")[0]) < row.spent:
            continue
        if (hurt or not row.hurt) and (not row.switch or trackers.ticked(row.switch)):
            for figure, amount in row.adds.items():
                yield PageBonus(figure, formulas.likely(amount, numbers.__getitem__), name)


def choices(form: WebForm) -> dict[Id, tuple[str, ...]]:
    """As `Character.breakpoints` has them."""
    return {
        each.id: _placed(each, picks)
        for key, picks in _alternatives(form).items()
        for each in catalogue_shipped.called(EditionKey.JULY, key)
        if isinstance(each, Trait) and each.investment
    }


def _spent_in(form: WebForm, path: str) -> int:
    """On the traits that were bought from that path's own list."""
    bought = form.part("unlockedTraitPaths")
    keys = (key for key in form.words("unlockedTraits") if bought.text(key) in (path, ""))
    traits = {e.id: e for key in keys for e in catalogue_shipped.called(EditionKey.JULY, key)}
    return sum(each.cost for each in traits.values() if isinstance(each, Trait))


def _alternatives(form: WebForm) -> dict[str, list[str]]:
    """What was picked, as in `stat_body_brawn`, at each Breakpoint whose power was not taken."""
    spellings = _spellings()
    return {
        spellings.get(key, key): [pick.rpartition("_")[2] for pick in choice.all_words("picks")]
        for key, choice in form.part("breakpointChoices").parts().items()
        if choice.text("mode") not in ("", "passive")
    }


def _placed(power: Trait, picks: Sequence[str]) -> tuple[str, ...]:
    """A key for each point. The page has one pick for points that can all go to one feat."""
    left, placed = list(picks), []
    for points in power.instead:
        fitting = [each for each in left if each in (*points.feats, *points.attributes)]
        taken = fitting[: max(points.count, 0)]
        for each in taken:
            left.remove(each)
        filler = taken[-1] if taken and not points.different else ""
        placed += taken + [filler] * (abs(points.count) - len(taken))
    return tuple(placed)


@cache
def _spellings() -> dict[str, str]:
    """A form forgets the case of its boxes' names."""
    entries = catalogue_shipped.entries(EditionKey.JULY)
    return {key.casefold(): key for each in entries for key in each.keys}


@cache
def _table() -> dict[str, _Addition]:
    return decode(resource("sheets", "mythlight-july.json").read_bytes(), type=dict[str, _Addition])
