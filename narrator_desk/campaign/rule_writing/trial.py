"""Trying a rule: one scene is played with it and without it, and the two are compared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign.rule_writing import scenes
from narrator_desk.campaign.rule_writing.arena import DUMMY, ENEMY, Arena
from narrator_desk.campaign.rule_writing.scenes import Scene
from narrator_desk.dice.rolling import DiceSource, seeded
from narrator_desk.model.documents import Documents
from narrator_desk.model.rule_language.rules import RegainUse, Rule, walk
from narrator_desk.model.wording import joined
from narrator_desk.rules.engine.sentences.lines import rule_line
from narrator_desk.rules.engine.sentences.vocabulary import Vocabulary

_LONG_LOG = 4
"""Of a longer one, only what the rule brought about is worth reading."""


class Trial(Struct, frozen=True):
    scene: str
    log: tuple[tuple[str, bool], ...]
    """Each line, and whether it is there because of the rule."""
    changes: tuple[str, ...]
    """Such as `Enemy’s Health: 18 instead of 20`."""
    supposing: str = ""
    """What the rule asks for that was not so in the arena, and was taken to be."""


def try_rule(documents: Documents, entry: Any, rule: Rule) -> Trial | None:
    """None if it made no difference in any scene. The campaign is only read."""
    calm = Arena(documents, replace(entry, name=entry.name or "This", rules=(rule,)))
    (begun := calm.fork(seeded(1))).start_fight()
    words = rule_line(Vocabulary(documents), rule).words
    asked = joined([words.test(text) for each in (rule, *rule.do) for text in each.when])
    bare = replace(rule, when=(), do=tuple(replace(step, when=()) for step in rule.do))
    real, supposed = (
        {
            fighting: _with_and_without(begun if fighting else calm, each)
            for fighting in (False, True)
        }
        for each in (rule, bare)
    )
    for alike in scenes.scenes(real[True][0], rule):
        if trial := _first_telling(alike, real):
            return trial
        if asked and (trial := _first_telling(alike, supposed)):
            return replace(trial, supposing=asked)
    return None


def throws(scene: Scene) -> Iterator[DiceSource]:
    """Good, bad, perfect and chance rolls, so that a hit, a miss and a critical all come up."""
    for share in (0.8, 0.25, 1.0, 0.0) if scene.rolled else (0.25, 0.8):
        yield _loaded(share)
    yield from map(seeded, range(2) if scene.rolled else ())


def _loaded(share: float) -> DiceSource:
    """Only the first throw can be of the highest or the lowest face, which might never end."""
    shares = iter([share])

    def throw(count: int, sides: int) -> Sequence[int]:
        face = round(next(shares, min(max(share, 0.25), 0.8)) * (sides - 1)) + 1
        return [face] * count

    return throw


def _first_telling(staged: Sequence[Scene], arenas: Mapping[bool, Sequence[Arena]]) -> Trial | None:
    """Of the first scene that the rule changes, the throw of the dice that shows the most."""
    for scene in staged:
        pairs = zip(throws(scene), throws(scene), strict=True)
        takes = (_compared(scene, arenas[scene.fighting], dice) for dice in pairs)
        if telling := [trial for trial in takes if trial]:
            return max(telling, key=lambda trial: len(trial.changes))
    return None


def _with_and_without(arena: Arena, rule: Rule) -> list[Arena]:
    scenes.prepare(arena := arena.fork(seeded(1)), rule)
    pair = [arena.fork(seeded(1)), arena.fork(seeded(1))]
    pair[0].equip((rule,))
    pair[1].equip(())
    for each in pair if any(isinstance(step, RegainUse) for step in walk(rule.do)) else ():
        each.spend_uses(DUMMY)
    return pair


def _compared(scene: Scene, arenas: Sequence[Arena], dice: Sequence[DiceSource]) -> Trial | None:
    with_it, without = (arena.fork(each) for arena, each in zip(arenas, dice, strict=True))
    for arena in with_it, without:
        scene.play(arena)
    anyway, usual = without.log(), without.figures()
    log = [(line, line not in anyway) for line in with_it.log()]
    changes = tuple(
        f"{name}’s {figure}: {value} instead of {usual[name, figure]}"
        for (name, figure), value in with_it.figures().items()
        if usual.get((name, figure), value) != value
    )
    if scene is scenes.HAVING_IT:
        now, had = ([e.name for e in arena.actions(DUMMY, ENEMY)] for arena in (with_it, without))
        changes += tuple(f"{DUMMY} is offered {name}" for name in now if name not in had)
    if with_it.log() == anyway and not changes:
        return None
    shown = [each for each in log if each[1]] if len(log) > _LONG_LOG else log
    return Trial(scene.title, tuple(shown), changes)
