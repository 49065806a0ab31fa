"""What each kind of step says, after its subject."""

import re
from functools import partial

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.effects import BaseCounter, damage_label
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import formulas, moments
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.sentences.lasting_parts import (
    condition_part,
    duration_part,
    end_parts,
    give_parts,
    grant_parts,
    zone_parts,
)
from narrator_desk.rules.engine.sentences.parts import KIND, Part, Parts, verb_part
from narrator_desk.rules.engine.sentences.vocabulary import ME, Subject, Vocabulary, either

_WITH_A_TAIL = re.compile(r"([+−]?\d\w*)(, or .*| per [\w ]+)")
_NUMBERS_AND_DICE = re.compile(r"[+−]?\d[\dd!%khl +−×]*")
_MULTIPLIED = re.compile(r"(\([^()]*\)|[^+-]+) \* (?:multiplier|max\(multiplier, 1\))")
"""Added damage that a critical hit multiplies, which reads best as its plain amount first."""
_TYPES = {
    r.OF_CHOICE: "damage of the chosen type",
    r.OF_THE_BLOW: "damage of the same type",
    "weapon": "damage of my weapon’s type",
    "ranged weapon": "damage of my ranged weapon’s type",
}
_PLURAL = re.compile(r"^((?:Free )?(?:Action|Reaction|Attack|Level|Grade|Tile|Trait|reload))s\b")
MOTIONS = {
    r.Motion.PUSH: "is pushed",
    r.Motion.PULL: "is pulled",
    r.Motion.SLIDE: "is moved",
    r.Motion.SWAP: "changes places with me, within",
    r.Motion.DASH: "dashes",
    r.Motion.DASH_INTO: "is reached by my dash of up to",
    r.Motion.RECALL: "appears next to me, from within",
    r.Motion.TELEPORT: "teleports up to",
    r.Motion.WALK: "walks up to",
    r.Motion.WITHDRAW: "walks without provoking for up to",
}


def has_subject(step: r.Step) -> bool:
    """Whether its sentence starts with whom it befalls."""
    if isinstance(step, r.End | r.Renew):
        return bool(step.condition)
    of_the_happening = r.Change | r.Cancel | r.Reroll | r.Redirect | r.Retype
    mine = r.RegainUse | r.Attack | r.LayZone | r.LayTrap | r.AddToTrap | r.Build | r.Summon
    mine |= r.ChooseType | r.Repeat | r.Leap
    return not isinstance(step, of_the_happening | mine | r.Choose | r.ChooseAmount | r.Remind)


def step_parts(words: Vocabulary, step: r.Step, who: Subject) -> Parts:
    if isinstance(step, r.LastingStep):
        return _lasting(words, step, who)
    if isinstance(step, r.Change | r.Redirect | r.Cancel | r.Reroll | r.Retype):
        return _of_the_happening(words, step, who)
    is_a_mark = isinstance(step, r.Grant) and step.name and not step.rules
    if is_a_mark or isinstance(step, r.Renew | r.Copy | r.Transfer):
        return _of_statuses(words, step, who)
    if has_subject(step) or isinstance(step, r.End):
        parts = _befalling(words, step, who)
        return map(_of_my_turn, parts) if who == ME else parts
    if isinstance(step, r.Choose | r.ChooseAmount | r.ChooseType | r.Repeat | r.Leap):
        return _leading_on(words, step, Part(who.as_object, "to"))
    return _of_my_own(words, step, who)


def _of_my_turn(part: Part) -> Part:
    return replace(part, text=part.text.replace("their", "my")) if part.field == "lasts" else part


def _lasting(words: Vocabulary, step: r.LastingStep, who: Subject) -> Parts:
    verb = partial(verb_part, who)
    match step:
        case r.Modify():
            has = verb("has")
            yield replace(has, text=f"{has.text}:") if is_a_switch(words, step) else has
            yield from _modify(words, step)
        case r.Prevent(up_to=stacks) if stacks:
            yield from (verb("is"), Part(f"unhindered by up to {stacks} stacks of"))
            yield condition_part(words, step.condition)
        case r.Prevent():
            yield from (verb("is"), Part("immune to"), condition_part(words, step.condition))
        case r.Resist():
            yield from (verb("is"), Part(f"{step.how.label} to", "how"))
            named = "that type of damage" if step.type == r.OF_CHOICE else damage_label(step.type)
            yield Part(named or "untyped damage", "type")


def _befalling(words: Vocabulary, step: r.Step, who: Subject) -> Parts:
    verb = partial(verb_part, who)
    match step:
        case r.DealDamage():
            yield verb("takes")
            noun = Part(_TYPES.get(step.type) or damage_label(step.type) or "damage", "type")
            yield from _quantity(words.amount(step.amount), noun)
            yield from [Part("again")] * step.again
        case r.Heal():
            yield verb("regains")
            yield from _quantity(words.amount(step.amount), Part(words.in_game_words("Health")))
        case r.Adjust():
            yield from _adjust(words, step, who)
        case r.Give():
            yield verb("gains")
            yield from give_parts(words, step)
        case r.End():
            yield from end_parts(words, step, verb("loses"))
        case r.Grant():
            yield from (verb("gains"), Part("this" if step.rules else "a mark", "rules"))
            yield from grant_parts(words, step, who)
        case r.Check():
            feat = words.system.language.feats.get(step.feat, step.feat)
            yield from (verb("rolls"), *([Part(feat, "feat")] if feat else ()))
            yield Part("to resist", implied=who == ME and words.moment is Moment.USED)
            yield _score(words, step)
        case r.Shift():
            yield from _shift(words, step, who)
        case r.Special():
            yield from _special(words, step, who)


def _score(words: Vocabulary, step: r.Check) -> Part:
    if weapon := words.system.language.weapons.get(step.weapon):
        return Part(f"against my attack roll with {weapon[:1].lower()}{weapon[1:]}", "weapon")
    score = words.amount(step.score) if step.score else "the usual score"
    return Part(f"against {score}", "score", implied=not step.score)


def _shift(words: Vocabulary, step: r.Shift, who: Subject) -> Parts:
    if step.how is r.Motion.SWAP and words.moment is Moment.DASHES_INTO:
        yield verb_part(who, "changes places with me, ending where my dash began")
        return
    far = f"{words.amount(step.tiles)} feet" if step.feet else words.tiles(step.tiles)
    far = "any distance" if step.at_any_distance else far
    own_doing = step.how is r.Motion.SLIDE and who == ME
    yield from (
        verb_part(who, "moves up to" if own_doing else MOTIONS[step.how]),
        Part(far, "tiles"),
    )


def _adjust(words: Vocabulary, step: r.Adjust, who: Subject) -> Parts:
    counter = Part(BaseCounter.label_of(step.counter), "counter")
    less, size = (False, words.amount(step.amount)) if step.exactly else words.signed(step.amount)
    yield verb_part(who, "is left with" if step.exactly else "loses" if less else "gains")
    everything = who == ME and step.amount == f"-{step.counter}"
    yield from (Part("all", "amount"), counter) if everything else _quantity(size, counter)
    if step.lasts or step.until:
        yield from grant_parts(words, r.Grant(lasts=step.lasts, until=step.until), who)


def _of_statuses(words: Vocabulary, step: r.Step, who: Subject) -> Parts:
    """Those that are already there, and marks, which are grants of no rules."""
    verb = partial(verb_part, who)
    match step:
        case r.Renew():
            kept = words.condition(step.condition)
            yield verb(f"keeps {kept}") if step.condition else Part("this lasts", KIND)
            rounds = words.counted(step.rounds, words.in_game_words("round"))
            yield Part(f"for {rounds}, counting this one", "rounds")
        case r.Copy():
            yield from (verb("gains"), Part("it too"))
        case r.Transfer():
            whose = "the fallen one’s" if step.off == Who.TARGET else "my"
            afresh = " that I gave, lasting afresh" if step.mine else ""
            yield verb(f"takes over {whose} harmful conditions{afresh}")
        case r.Grant():
            yield from (verb("is marked"), Part(f"“{step.name}”", "name"))
            tally = step.most != 1 and step.stacks == 1
            yield Part("once more" if tally else "")
            yield from grant_parts(
                words, replace(step, name="", most=1 if tally else step.most), who
            )


def _of_my_own(words: Vocabulary, step: r.Step, who: Subject) -> Parts:
    whom = Part(who.as_object, "to")
    match step:
        case r.RegainUse() if str(step.amount).startswith("-"):
            spent = words.counted(str(step.amount)[1:], "use")
            yield from (Part("I spend", KIND), Part(spent, "amount"))
        case r.RegainUse():
            yield from (Part("I regain", KIND), Part(words.counted(step.amount, "use"), "amount"))
        case r.Attack():
            weapon = words.system.language.weapons.get(step.weapon, step.weapon)
            by = words.group(step.by)
            yield from (Part(f"{by.words} {by.does('attacks')}", KIND), whom)
            with_what = f"with {weapon[:1].lower()}{weapon[1:]}" if weapon else "with this"
            yield Part(with_what, "weapon", implied=not weapon)
            yield from [Part(f"using {step.feat.title()}")] * bool(step.feat)
            yield from [Part(", leaving out the usual damage")] * step.instead
        case r.LayZone():
            yield from zone_parts(words, step, whom)
        case r.LayTrap():
            size = f"{step.size}×{step.size}" if step.shape is Shape.SQUARE else f"{step.size}-tile"
            yield Part(f"I lay a {size} trap within {words.tiles(step.within)}", KIND)
            yield from [Part("that waits for a condition of my choice")] if step.waits else ()
        case r.Build():
            armed = f", whose attack deals 1 {damage_label(step.type)}" * bool(step.type)
            health = words.amount(step.health)
            yield Part(
                f"I build a companion, {step.name}, with Durability of {health}{armed}", KIND
            )
        case r.AddToTrap():
            wider = f"’s damage reaches {words.tiles(step.spread)} further, and it" * bool(
                step.spread
            )
            yield Part(f"the trap{wider} gains this", KIND)
        case r.Summon():
            yield Part("I summon", KIND)
            yield Part(words.amount(step.count), "count", implied=step.count == 1)
            yield from (
                Part(words.statblock(step.statblock), "statblock"),
                duration_part(words, step.lasts),
            )
        case r.Remind():
            text = step.text.replace("{}", words.amount(step.amount)).strip().removesuffix(".")
            yield Part(
                "the desk warns" if step.warns else "the log says", KIND, implied=not step.warns
            )
            yield Part(f"“{text}”" if step.warns else text, "text")


def _leading_on(words: Vocabulary, step: r.Step, whom: Part) -> Parts:
    """Those that only say how their own steps are played."""
    match step:
        case r.Choose(first=True):
            yield Part("one of these happens", KIND)
        case r.Choose():
            yield Part("a die chooses one" if step.rolled else "I choose one", KIND)
        case r.ChooseAmount() if step.least == step.most:
            size = words.amount(step.least)
            verb = "I roll" if re.search(r"\dd\d", size) else "I work out"
            yield from (Part(verb, KIND), Part(size, "least"))
        case r.ChooseAmount():
            yield Part("I choose an amount", KIND)
            yield Part(f"from {words.amount(step.least)}", "least")
            yield Part(f"to {words.amount(step.most)}", "most")
        case r.ChooseType() if step.types:
            yield from (
                Part("I choose", KIND),
                Part(either(damage_label(each) or "untyped" for each in step.types)),
            )
        case r.ChooseType():
            yield Part("the type of the damage is noted", KIND)
        case r.Repeat():
            yield from (
                Part("this is done", KIND),
                Part(words.counted(step.count, "time"), "count"),
            )
            if step.random:
                few = f"at most {step.among} of " if step.among else ""
                among = re.sub(r"^each (\w+?)y\b", r"the \1ies", whom.text)
                yield Part(f"to one drawn by lot from {few}".strip(), "random")
                yield replace(whom, text=among)
        case r.Leap():
            yield from (
                Part("it leaps up to", KIND),
                Part(words.counted(step.count, "time"), "count"),
            )
            yield from (
                Part("to the nearest new creature within"),
                Part(words.tiles(step.tiles), "tiles"),
            )


def _of_the_happening(words: Vocabulary, step: r.Step, who: Subject) -> Parts:
    whom = Part(who.as_object, "to")
    match step:
        case r.Change():
            yield from _change(words, step)
        case r.Redirect():
            yield from (Part(f"{_on_its_way(words)} goes to", KIND), whom, Part("instead"))
        case r.Cancel() if words.moment is Moment.WOULD_DROP:
            yield Part(f"{_is_left_with(words)} {words.in_game_words('1 Health')}", KIND)
        case r.Cancel():
            yield Part(moments.WHEN_CANCELLED.get(words.moment, "it is stopped"), KIND)
        case r.Reroll(turns=True):
            yield Part("one die is turned up or down by 1", KIND)
        case r.Reroll():
            yield Part("a die is rolled again" if step.one else "the dice are rolled again", KIND)
            yield from [Part("and I choose which roll stands")] if step.either else ()
        case r.Retype():
            yield Part("the damage also counts as" if step.also else "the damage becomes", KIND)
            chosen = step.type == r.OF_CHOICE
            yield Part("of that type" if chosen else damage_label(step.type), "type")


def _quantity(size: str, noun: Part, field: str = "amount") -> Parts:
    """`2 Fire`, `2 Fire, or 3 from level 6`, or `Fire equal to half Arcane`."""
    if size.lstrip("+−") == "its stacks":
        size = size.replace("its stacks", "1 per stack")
    if found := _WITH_A_TAIL.fullmatch(size):
        yield from (Part(found[1], field), noun, Part(found[2].strip(), field))
    elif _NUMBERS_AND_DICE.fullmatch(size):
        yield from (Part(size, field), noun)
    elif size[:1] in "+−":
        how, size = "raised by" if size[0] == "+" else "lowered by", size[1:]
        whole = re.fullmatch(r"\(([^()]*)\)", size)
        yield from (noun, Part(f"{how} {whole[1] if whole else size}", field))
    else:
        is_a_type = noun.field == "type" and not noun.text.startswith("damage")
        yield from (noun, Part("damage equal to" if is_a_type else "equal to"), Part(size, field))


def _signed(words: Vocabulary, step: r.Modify | r.Change) -> str:
    less, size = words.signed(step.amount)
    if less and re.search(" [+−] ", size):
        return f"−({size})"
    return (
        "−" + re.sub(r"(?:(?<=, or )|(?<=, ))(?=\d+ from level)", "−", size) if less else f"+{size}"
    )


def is_a_switch(words: Vocabulary, step: r.Step) -> bool:
    if not isinstance(step, r.Modify):
        return False
    on = (step.operation, step.amount) == (Operation.ADD, 1)
    return on and step.figure in words.system.language.switches


def _modify(words: Vocabulary, step: r.Modify) -> Parts:
    figure = Part(words.figure(step.figure), "figure")
    if step.figure == "health":
        figure = replace(figure, text=words.name("max_health"))
    if step.operation is not Operation.ADD:
        yield from (figure, *_operation(words, step))
    elif is_a_switch(words, step):
        yield replace(figure, text=figure.text[:1].lower() + figure.text[1:])
    else:
        one = step.amount in (1, -1, "stacks")
        noun = replace(figure, text=_PLURAL.sub(r"\1", figure.text)) if one else figure
        yield from _quantity(_signed(words, step), noun)


def _operation(words: Vocabulary, step: r.Modify | r.Change) -> Parts:
    if step.operation is Operation.HALVE:
        yield Part("halved", "operation")
    else:
        yield Part("set to" if step.operation is Operation.SET else "multiplied by", "operation")
        yield Part(words.amount(step.amount), "amount")


def _change(words: Vocabulary, step: r.Change) -> Parts:
    less, size = words.signed(step.amount)
    if words.moment is Moment.WOULD_DROP and step.operation in (Operation.ADD, Operation.SET):
        yield Part(_is_left_with(words), KIND)
        yield from _quantity(words.amount(step.amount), Part(words.in_game_words("Health")))
    elif step.operation is not Operation.ADD:
        yield from (Part(f"{_on_its_way(words)} is", KIND), *_operation(words, step))
    elif words.moment in moments.ROLL_ON_ITS_WAY:
        yield from (Part("the roll gets", KIND), Part(_signed(words, step), "amount"))
    else:
        plain = _MULTIPLIED.fullmatch(str(step.amount))
        yield Part(f"{_on_its_way(words)} is {'lowered' if less else 'raised'} by", KIND)
        yield Part(words.signed(formulas.read(plain[1]))[1] if plain else size, "amount")
        if words.moment in moments.DAMAGE_ON_ITS_WAY and not less:
            type = _TYPES.get(step.type, "").removeprefix("damage ") or damage_label(step.type)
            yield Part(type or "of its own type", "type", implied=not step.type)
        if plain:
            yield Part(f"(times {words.amount('multiplier')})")


def _on_its_way(words: Vocabulary) -> str:
    return moments.ON_ITS_WAY.get(words.moment, "the damage")


def _is_left_with(words: Vocabulary) -> str:
    target = words.one(Who.TARGET)
    return f"{target.words} {target.does('is left with')}"


def _special(words: Vocabulary, step: r.Special, who: Subject) -> Parts:
    told = words.system.language.specials.get(step.effect, f"is affected by “{step.effect}”")
    lasts = words.duration(step.lasts).removeprefix("for ") or "good"
    blanks = {
        "{amount}": Part(words.amount(step.amount), "amount"),
        "{lasts}": Part(lasts, "lasts"),
        "{what}": Part(step.what),
    }
    verb, *rest = re.split(r"(\{\w+\})", told)
    yield verb_part(who, verb.strip())
    yield from (blanks.get(each) or Part(each.strip()) for each in rest if each.strip())
