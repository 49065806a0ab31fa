"""The kinds of step that can be picked at a place, each ready to do something as it is."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from narrator_desk.campaign.rule_writing.offers import Offers, Pick, capitalised, submenu
from narrator_desk.campaign.rule_writing.place import BETWEEN_FIGHTS, FALLS, Place
from narrator_desk.campaign.rule_writing.pointless import is_pointless_step
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import moments
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Ending, Who
from narrator_desk.rules.engine.scope import CHOSEN
from narrator_desk.rules.engine.sentences.step_parts import MOTIONS, has_subject, step_parts
from narrator_desk.rules.engine.sentences.vocabulary import IT, ME
from narrator_desk.rules.engine.when import HARMFUL

_MOTIONS = (
    *(r.Motion.PUSH, r.Motion.PULL, r.Motion.SLIDE),
    r.Motion.DASH,
    r.Motion.TELEPORT,
    r.Motion.SWAP,
)
Named = Iterator[tuple[str, r.Step]]


def kinds_of_step(place: Place, like: r.Step | None = None) -> Offers:
    """Each befalls the same creatures as `like`, where it can."""
    kinds = place.steps()

    def offered(named: Iterable[tuple[str, r.Step]]) -> Offers:
        for label, step in named:
            if type(step) in kinds and not is_pointless_step(place, step):
                yield Pick(label, _addressed(place, step, like))

    yield from offered(_of_the_happening(place))
    yield from offered(_lasting(place))
    yield from offered(_common(place))
    motions = [(MOTIONS[how], how) for how in _MOTIONS]
    on_the_map = [(capitalised(words.partition(",")[0]), r.Shift(how, 2)) for words, how in motions]
    zone = r.LayZone(
        (r.on(Moment.TURN_STARTS, r.DealDamage(1)),), lasts=a_while(place.moment, "3 rounds")
    )
    summons = [("I summon a creature", r.Summon(each.id)) for each in place.statblocks()[:1]]
    yield from submenu("On the map", offered([*on_the_map, ("I lay a zone", zone), *summons]))
    yield from submenu("Special", offered(_specials(place)))
    yield from offered(_of_my_own(place))


def usual(keys: Mapping[str, str], *preferred: str) -> str:
    """The first of the preferred that the game has, or else its first."""
    known = list(keys.values())
    return next((each for each in (*preferred, *known) if each in known), "")


def a_while(moment: Moment, in_a_fight: str = Ending.MY_TURN.value) -> str:
    if moment is Moment.FIGHT_ENDS:
        return Ending.REST.value
    return "1 hour" if moment in BETWEEN_FIGHTS else in_a_fight


def usual_figure(place: Place) -> str:
    return usual(place.figures(), "accuracy" if place.field == "bonuses" else "armor", "damage")


def usual_condition(place: Place) -> str:
    return usual(place.conditions(), "prone")


def _said(place: Place, step: r.Step) -> tuple[str, r.Step]:
    parts = step_parts(place.words, step, IT)
    return capitalised(" ".join(part.text for part in parts if not part.implied)), step


def _of_the_happening(place: Place) -> Named:
    if place.moment is Moment.WOULD_DROP:
        yield _said(place, r.Change(3))
    else:
        what = moments.ON_ITS_WAY.get(place.moment, "damage").removeprefix("the ")
        yield from ((f"Lower the {what}", r.Change(-2)), (f"Raise the {what}", r.Change(2)))
        if what != "roll":
            yield f"Halve the {what}", r.Change(operation=Operation.HALVE)
            yield f"Multiply the {what}", r.Change(2, Operation.MULTIPLY)
            yield f"Set the {what} to a number", r.Change(1, Operation.SET)
        yield f"Send the {what} to someone else", r.Redirect()
    yield from (_said(place, r.Cancel()), _said(place, r.Reroll()))


def _lasting(place: Place) -> Named:
    figure = usual_figure(place)
    yield from (("A bonus to a figure", r.Modify(figure)), ("A penalty", r.Modify(figure, -1)))
    yield "A figure is halved", r.Modify(figure, operation=Operation.HALVE)
    yield "A figure is multiplied", r.Modify(figure, 2, Operation.MULTIPLY)
    yield "A figure is set to a number", r.Modify(figure, 0, Operation.SET)
    if switch := usual(place.figures(switches=True), "flight", "advantage", "ignores cover"):
        yield "An ability or a restriction", r.Modify(switch)
    if type := usual(place.damage_types()):
        yield "Resistant, weak or immune to damage", r.Resist(type)
    if condition := usual_condition(place):
        yield "Immune to a condition", r.Prevent(condition)


def _common(place: Place) -> Named:
    yield "Takes damage", r.DealDamage(place.usual_damage())
    yield place.words.in_game_words("Regains Health"), r.Heal(2)
    if condition := usual_condition(place):
        yield from (("Gains a condition", r.Give(condition)), ("Loses a condition", r.End(HARMFUL)))
    if counters := place.words.system.counters:
        some = " or ".join(each.label for each in counters[:2])
        yield f"Gains or loses {some}…", r.Adjust(counters[0].value)
    bonus = r.always(r.Modify(usual_figure(place)))
    yield "Gains a bonus or a rule for a time", r.Grant((bonus,), lasts=a_while(place.moment))
    yield (
        "Rolls to resist",
        r.Check(next(iter(place.language.feats), ""), failed=(r.DealDamage(place.usual_damage()),)),
    )


def _specials(place: Place) -> Named:
    for effect in place.offered("specials", place.language.specials):
        words = place.language.specials[effect]
        yield _said(place, r.Special(effect, lasts="1 round" if "{lasts}" in words else ""))


def _of_my_own(place: Place) -> Named:
    weapon = next(iter(place.language.weapons), "")
    with_this = place.moment is Moment.USED or not weapon
    yield (
        "I attack",
        r.Attack(damage=(r.DealDamage(place.usual_damage()),)) if with_this else r.Attack(weapon),
    )
    options = (
        r.Option("Harm", (r.DealDamage(place.usual_damage()),)),
        r.Option("Mend", (r.Heal(2),)),
    )
    yield (
        "I choose one of several things",
        r.Choose(options[::-1] if place.moment in FALLS else options),
    )
    by_the_amount = r.DealDamage(CHOSEN) if place.moment is Moment.SLEEPS else r.Heal(CHOSEN)
    yield "I choose an amount", r.ChooseAmount(1, 3, (by_the_amount,))
    yield "I regain a use", r.RegainUse()
    if place.holder.borne:
        yield "This ends", r.End()
    if place.holder.stacks:
        yield "This loses a stack", r.End(stacks=1)
    yield "Remind the narrator", r.Remind("Something happens")


def needs_another(step: r.Step) -> bool:
    """Whether it cannot befall the one whose rule it is."""
    return isinstance(step, r.Attack) or (isinstance(step, r.Shift) and step.how is r.Motion.SWAP)


def _addressed(place: Place, step: r.Step, like: r.Step | None) -> r.Step:
    """Harm goes to whoever else takes part, unless someone has been chosen."""
    other = None if place.moment is Moment.DEFEATS else place.opponent()
    if isinstance(step, r.Redirect):
        mine = place.words.one(Who.TARGET) == ME
        return replace(step, to="1 allies within 2" if mine else Who.SELF.value)
    if needs_another(step) and place.who == ME and not (like and like.to and has_subject(like)):
        return replace(step, to=other.value if other else "1 enemies within 1")
    if like and has_subject(like) and (has_subject(step) or needs_another(step)):
        return replace(step, to=like.to)
    harms = isinstance(step, r.DealDamage | r.Give | r.Check | r.Shift)
    if harms and place.moment is Moment.DEFEATS and place.who == ME and place.field == "do":
        return replace(step, to="1 enemies within 1")
    in_a_fight = place.moment in moments.ATTACK | moments.DAMAGE and place.field == "do"
    return (
        replace(step, to=other.value)
        if harms and in_a_fight and other and place.who == ME
        else step
    )
