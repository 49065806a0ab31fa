"""Loot as buttons: each thing to whoever takes it, or all of it shared out."""

from collections.abc import Sequence
from functools import partial

from narrator_desk.campaign import loot
from narrator_desk.campaign.loot import Loot, WrittenLoot
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Id
from narrator_desk.model.party_stash import STASH
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.link_buttons import LinkButtons
from narrator_desk.ui.kit.popup_menus import MenuItem

_SHARING = "The coins go evenly to those present, and the items to the party stash"


class LootButtons(LinkButtons):
    def __init__(self, desk: Desk, title: str = "") -> None:
        super().__init__(title)
        self._desk = desk

    def show_loot(self, found: Sequence[Loot]) -> None:
        piles = [self.with_menu(n, e.label, _hint(e), self._takers(e)) for n, e in enumerate(found)]
        share = "Share out", _SHARING, partial(self._take, "Share out the loot", found, None)
        self.display([*piles, share] if piles else [])

    def _takers(self, pile: Loot) -> list[MenuItem]:
        owners = {each.id: each.name for each in party(self._desk.documents)}
        take = partial(self._take, f"Take {pile.label}", [pile])
        named = (*owners.items(), (STASH, "the party stash"))
        to_one = [(f"To {name}", partial(take, id)) for id, name in named]
        return [*to_one, None, ("Share it out", partial(take, None))]

    def _take(self, step: str, found: Sequence[Loot], to: Id | None) -> None:
        done = self._desk.do(step, partial(loot.take, loot=found, to=to))
        if done and not done.flags:
            self._desk.say(" ".join(event.line() for event in done.events[:6]))


def _hint(pile: Loot) -> str:
    said = (pile.phrase.words, pile.note) if isinstance(pile, WrittenLoot) else (pile.label,)
    return "\n".join(filter(None, (*said, "Choose who takes it")))
