"""Taming a creature: attempt after attempt, each success making the next one easier."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight.constants import CHALLENGE_SCORES, MORE
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Bond, CheckTier, Fact, Feat
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import companions
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.system import Action, ActionVerb

_FIRST_TIERS = {
    "Wild": CheckTier.HARD,
    "Bought, and wary": CheckTier.DIFFICULT,
    "Bought, and docile": CheckTier.STANDARD,
}
_FOOD = {Size.TINY: 1, Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 3, Size.HUGE: 4}
_TAME_AT = CHALLENGE_SCORES[CheckTier.TRIVIAL]


def actions(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    beast = documents.find(targets[-1], Npc) if targets else None
    is_wild = beast and not (beast.companion or isinstance(beast, Vehicle))
    if beast and is_wild and isinstance(creature, Character) and edition_of(documents).has_taming:
        edit = partial(attempt, actor=creature.id, id=beast.id)
        group = MORE if beast.taming is None else ""
        yield Action("tame", f"Tame {beast.name}", edit, group, verb=ActionVerb.USE, title="Taming")


def attempt(draft: Draft, actor: Id, id: Id) -> None:
    """The narrator says when it is tame. The desk proposes that once the check is Trivial."""
    beast = draft.get(id, Npc)
    if (cs := beast.taming) is None:
        cs = CHALLENGE_SCORES[draft.ask.pick("origin", "It is", _FIRST_TIERS, CheckTier.HARD)]
    feat = draft.ask.pick("feat", "Feat", (Feat.SPEECH, Feat.AWARENESS), Feat.SPEECH)
    action_economy.spend_harmlessly(draft, actor)
    draft.narrate(actor, f"tries to tame {beast.name}, with food of weight {_FOOD[beast.size]}")
    taming = Happening(facts=frozenset({Fact.TAMING}))
    passed = all(checks.check(draft, [actor], feat, cs, against=taming))
    beast = draft.put(replace(draft.get(id, Npc), taming=cs - passed))
    if passed and draft.ask.whether("tame", f"{beast.name} is now tame", cs - 1 <= _TAME_AT):
        draft.put(beast := replace(beast, taming=None))
        companions.add_companion(draft, actor, beast, Bond.TAMED, beast.name)
    elif passed:
        draft.narrate(beast, f"grows calmer: the next attempt is at CS {cs - 1}")
