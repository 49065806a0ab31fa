"""What is said of the steps that give or end something that lasts."""

from msgspec.structs import replace

from narrator_desk.model.effects import damage_label
from narrator_desk.model.rule_language import rules as r
from narrator_desk.rules.engine.sentences.moment_words import moment_clause
from narrator_desk.rules.engine.sentences.parts import KIND, Part, Parts
from narrator_desk.rules.engine.sentences.vocabulary import Subject, Vocabulary, either

_NO_CAP = 99


def condition_part(words: Vocabulary, id: str) -> Part:
    return Part(words.condition(id), "condition")


def duration_part(words: Vocabulary, lasts: str) -> Part:
    return Part(words.duration(lasts) or "until it ends", "lasts", implied=not lasts)


def duration_parts(words: Vocabulary, step: r.Give | r.Grant | r.LayZone) -> Parts:
    yield duration_part(words, step.lasts)
    if step.longer == "min(upcast, 1)":
        yield Part("(and a turn more if upcast)")
    elif step.longer:
        yield Part(f"(and {words.counted(step.longer, 'turn')} more)")


def give_parts(words: Vocabulary, step: r.Give) -> Parts:
    if step.stacks != 1:
        yield from (Part(words.counted(step.stacks, "stack"), "stacks"), Part("of"))
    yield condition_part(words, step.condition)
    if step.type:
        yield Part(f"({damage_label(step.type)})", "type")
    yield from duration_parts(words, step)


def end_parts(words: Vocabulary, step: r.End, loses: Part) -> Parts:
    stacks = Part(words.counted(step.stacks, "stack"), "stacks")
    if step.condition:
        yield from (loses, stacks, Part("of")) if step.stacks else (loses,)
        ended = condition_part(words, step.condition)
        yield replace(ended, text=ended.text.replace("a ", "every ", 1)) if step.every else ended
    else:
        yield from (Part("this loses", KIND), stacks) if step.stacks else (Part("this ends", KIND),)


def grant_parts(words: Vocabulary, step: r.Grant, who: Subject) -> Parts:
    if step.lasts or not (step.until or step.toggle):
        yield from duration_parts(words, step)
    lead = "or until" if step.lasts else "until"
    if step.until:
        bearer = who if who.words == "I" else Subject("it")
        ends = either(moment_clause(words, moment, bearer) for moment in step.until)
        ends = ends.replace(f" or {bearer.words} ", " or ").replace(f", {bearer.words} ", ", ")
        yield Part(f"{lead} {ends}", "until")
        lead = "or until"
    if step.stacks != 1:
        times = words.counted(step.stacks, "time" if step.until else "stack")
        yield Part(times if step.until else f"with {times}", "stacks")
    if step.toggle:
        yield Part(f"{lead} I use it again", "toggle")
    if isinstance(step.most, int) and step.most >= _NO_CAP:
        yield Part("(it stacks)", "most")
    elif step.most != 1:
        cap = f"(up to {words.counted(step.most, 'stack')})"
        yield Part(cap, "most", implied=step.most == step.stacks)
    if step.name:
        yield Part(f"as “{step.name}”", "name")


def zone_parts(words: Vocabulary, step: r.LayZone, whom: Part) -> Parts:
    yield Part("I lay a hidden zone" if step.hidden else "I lay a zone", KIND)
    if step.terrain:
        yield Part(f"of {step.terrain.label} ground")
    if step.size:
        yield from (Part(f"in a {step.shape.value}", "shape"), Part("of"))
    if step.size or not step.at:
        yield Part(words.tiles(step.size) if step.size else "on one tile", "size")
    if step.at:
        yield Part(step.at.label)
    else:
        yield from (Part("that follows" if step.follows else "at", "follows"), whom)
    yield from duration_parts(words, step)
    if step.occupied:
        yield Part("(it must hold me, and ends as soon as I am outside it)")
    if step.returns:
        yield Part(f"(it is “{step.name}”, and {whom.text} is back in it afterwards)")
    if step.once:
        period = words.in_game_words(step.once.label)
        yield Part(f"(it acts only on the first to enter it in each {period})")
