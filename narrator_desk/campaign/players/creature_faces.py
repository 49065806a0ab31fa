"""Which glyph and colour a creature has, for the narrator and for the players."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from narrator_desk.campaign.players.aliases import alias_of
from narrator_desk.campaign.roster import base_name
from narrator_desk.model.creatures import Creature, Role, unretired
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.faces import COLOURS, Face, glyphs, guess, lettered
from narrator_desk.model.markdown_secrets import MARK, without_secrets
from narrator_desk.rules.engine.summons import find_statblock

# Every row and token asks at every step.
_without_secrets = lru_cache(maxsize=2048)(without_secrets)


def true_face(documents: Documents, creature: Creature) -> Face:
    """What was chosen for it or its statblock, or else a guess from its name and its kind."""
    if creature.role is Role.CHARACTER:
        return _character_face(documents, creature)
    lineage = [creature, *_statblocks(documents, creature)]
    return _face(lineage, (*(_without_secrets(each.name) for each in lineage), *creature.kinds))


def public_face(documents: Documents, creature: Creature) -> Face:
    """It is guessed only from the name that players know, since an NPC's kind may be a secret."""
    if alias := alias_of(documents, creature):
        return _face((), [alias])
    if creature.role is Role.CHARACTER:
        return _character_face(documents, creature)
    # Count Vladek does not wear the glyph of the Vampire that he was made from.
    namesake = (e for e in _statblocks(documents, creature) if e.name == base_name(creature))
    return _face([creature, *namesake], [_without_secrets(creature.name)])


def is_disguised(documents: Documents, npc: Creature) -> bool:
    """Whether it goes by an alias, or by any other name than that of its statblock."""
    names = {each.name for each in _statblocks(documents, npc)}
    return bool(alias_of(documents, npc) or names - {base_name(npc)} or MARK in npc.name)


def _character_face(documents: Documents, character: Creature) -> Face:
    """Unless the narrator says so, no two of the party have one colour while any is free."""
    face = _own_face(character)
    if character.colour in COLOURS:
        return face
    party = [each for each in unretired(documents) if not alias_of(documents, each)]
    taken = {each.colour for each in party}
    for each in party:
        if each.colour not in COLOURS:
            wanted = _own_face(each).colour
            # Red is left to their enemies for as long as can be.
            choices = COLOURS if wanted in ("red", "grey") else (wanted, *COLOURS)
            colour = next((choice for choice in choices if choice not in taken), wanted)
            if each.id == character.id:
                return Face(face.icon, colour)
            taken.add(colour)
    return face


def _own_face(character: Creature) -> Face:
    return _face([character], [_without_secrets(character.name)], first=character.kinds)


def _face(choosers: Sequence[Creature], names: Sequence[str], first: Iterable[str] = ()) -> Face:
    """The first choice that was made wins, and then the first name that suggests anything."""
    known = glyphs()
    guessed = next(filter(None, map(guess, (*first, *names))), None) or lettered(names[0])
    chosen = next((known[each.glyph] for each in choosers if each.glyph in known), guessed)
    colour = next((each.colour for each in choosers if each.colour in COLOURS), guessed.colour)
    return Face(chosen.icon, colour)


def _statblocks(documents: Documents, creature: Creature) -> list[Creature]:
    """Its statblock, then the one that that was copied from."""
    met: dict[Id, Creature] = {}
    while (id := creature.statblock) and id not in met and (found := find_statblock(documents, id)):
        met[id] = creature = found
    return list(met.values())
