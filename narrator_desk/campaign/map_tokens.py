"""What becomes of tokens when their map changes under them."""

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Token


def carry_tokens(draft: Draft, map: Id, box: Box) -> None:
    """Count a map's tokens from the corner of a box, and take off those outside it."""
    for fight in draft.all(Encounter):
        opening = replace(fight.opening, tokens=_carried(fight.opening.tokens, map, box))
        shifted = replace(fight, tokens=_carried(fight.tokens, map, box), opening=opening)
        if shifted != fight:
            draft.put(shifted)


def take_tokens_off(draft: Draft, map: Id) -> None:
    carry_tokens(draft, map, Box(0, 0, 0, 0))


def _carried(tokens: tuple[Token, ...], map: Id, box: Box) -> tuple[Token, ...]:
    return tuple(
        replace(token, x=token.x - box.x, y=token.y - box.y) if token.map == map else token
        for token in tokens
        if token.map != map or box.holds((token.x, token.y))
    )
