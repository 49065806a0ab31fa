"""Every option of the rule form, in each game, does something.

The options are read from the lists that the form shows, and played by the real edits.
"""

import re
from collections import defaultdict
from functools import cache, partial
from itertools import chain, islice

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import fights
from narrator_desk.campaign.rule_writing import scenes, step_offers, trial
from narrator_desk.campaign.rule_writing.arena import ALLY, DUMMY, ENEMY, Arena, Willing
from narrator_desk.campaign.rule_writing.offers import AskAmount, AskText, Pick, leading_to, leaves
from narrator_desk.campaign.rule_writing.rule_edits import RuleEdits
from narrator_desk.campaign.rule_writing.scenes import Scene
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.calendar import DAY, HOUR, MINUTE
from narrator_desk.model.clock import NIGHT, Activity
from narrator_desk.model.creatures import Creature
from narrator_desk.model.effects import GiveCondition, Healing
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.questions import Answers
from narrator_desk.model.rule_language import moments, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.engine.sentences.parts import Part
from narrator_desk.rules.mythlight.rolling.range_cover_light import Cover
from tests.fixtures.rule_stages.mythlight import MYTHLIGHT, ONE_SHOT
from tests.fixtures.rule_stages.simple_attack import SIMPLE_ATTACK
from tests.fixtures.rule_stages.stage import (
    FOE,
    FRIEND,
    MARKED,
    PET,
    SITUATIONS,
    Stage,
    Take,
    do,
    empty_arena,
    saying,
    state,
    takes,
)

GAMES = MYTHLIGHT, SIMPLE_ATTACK
EACH_GAME = pytest.mark.parametrize("game", GAMES, ids=str)
MOMENTS = [
    (game, "spell" if moment is Moment.USED else "condition", moment)
    for game in GAMES
    for moment in game.place("spell").moments()
    if moment is not Moment.ALWAYS
]
EACH_MOMENT = pytest.mark.parametrize(("game", "kind", "moment"), MOMENTS, ids=str)
AT_ONCE = 90
"""Rules that are tried together, well within the limit on those that one happening sets off."""


def values(offers):
    """What each leads to. A question is given a plain answer."""
    for each in leaves(offers):
        match each:
            case Pick():
                yield each.value
            case AskAmount():
                yield each.then(7)
            case AskText():
                yield each.then("So")


def at(game, kind, rule):
    """The edits of a rule, and the place of its first line."""
    edits = RuleEdits(game.place(kind), rule)
    return edits, edits.place.of(edits.line)


def new_steps(game, kind, moment):
    edits, place = at(game, kind, r.Rule(on=moment))
    (branch,) = edits.line.branches
    return [rule for (rule,) in values(edits.additions(place.within(edits.line, branch), branch))]


def marked(arena):
    return {int(n) for line in arena.log() for n in re.findall(r"mark (\d+)", line)}


@cache
def raising(game, kind, moment, who=DUMMY, other=None):
    """The takes in which the moment comes to `who`. They are found as they are needed."""
    watch = r.Rule(on=moment, who="" if who == DUMMY else "others", do=(r.Remind("mark 0"),))
    stage, found = Stage(game, kind, [watch], watch), []
    left = (take for take in takes(game, kind, moment, who, other) if marked(stage.play(take)))

    def each():
        yield from list(found)
        for take in left:
            found.append(take)
            yield take

    return each


def every_take(game, kind, moment, who=DUMMY):
    """First in each situation, then in each way, then with others taking part."""
    situations = *SITUATIONS, *game.situations
    plain = raising(game, kind, moment, who)
    first = list(islice(plain(), 1))
    yield from first
    yield from (replace_situation(take, each) for take in first for each in situations)
    yield from plain()
    others = (ALLY, ENEMY, DUMMY, PET) if moment in moments.TWO_SIDED | {Moment.USED} else ()
    others = [id for id in others if empty_arena(game, kind, True).documents.lookup(id)]
    firsts = [
        take for other in others for take in islice(raising(game, kind, moment, who, other)(), 1)
    ]
    yield from firsts
    later = (*firsts, *islice(plain(), 1, 8))
    yield from (replace_situation(take, each) for take in later for each in situations)
    yield from chain.from_iterable(raising(game, kind, moment, who, other)() for other in others)


def replace_situation(take, situation):
    return Take(take.scene, take.throw, situation)


def never_acting(game, kind, moment, rules, who=DUMMY):
    """Of rules that are given no steps: those that no take sets off."""
    silent = []
    for start in range(0, len(rules), AT_ONCE):
        left = dict(enumerate(rules[start : start + AT_ONCE]))
        stage = None
        for take in every_take(game, kind, moment, who):
            if not stage or len(left) < len(stage.rules) // 2:
                marks = [replace(e, do=(r.Remind(f"mark {n}"),)) for n, e in left.items()]
                stage = Stage(game, kind, marks, r.Rule(on=moment))
            for number in marked(stage.play(take)):
                left.pop(number, None)
            if not left:
                break
        silent += left.values()
    return silent


def is_a_sample(text):
    """One condition, type and counter stand for all here, and level for all of others' numbers."""
    (clause,) = phrases.clauses(text)
    if clause.test == phrases.COMPARE:
        return "." not in text or ".health" in text
    return clause.argument in ("", "1", "So", "harmful", "fire", "guard", "marked")


def not_0(rule):
    """A number is there to be compared with any other, and to be an amount."""
    return replace(rule, when=(re.sub(r"(.*) >= 2", r"\1 > 0 or \1 < 0", rule.when[0]),))


@EACH_MOMENT
def test_each_thing_that_a_rule_can_ask_for_is_sometimes_so(game, kind, moment):
    edits, place = at(game, kind, r.Rule(on=moment))
    rules = [rule for (rule,) in values(edits.new_tests(place, edits.line))]
    own = {f"{name} >= 2" for name in place.language.names}
    rules = [not_0(e) for e in rules if is_a_sample(e.when[0]) and e.when[0] not in own]
    assert not (
        wrong := "; ".join(rule.when[0] for rule in never_acting(game, kind, moment, rules))
    ), wrong


@pytest.mark.parametrize(("game", "kind"), [(g, k) for g in GAMES for k in g.entries], ids=str)
def test_each_moment_comes_to_each_kind_of_entry(game, kind):
    edits, place = at(game, kind, r.on(Moment.RESTS))
    offered = [rule for (rule,) in values(moment_offers(edits, place))]
    never = (
        e.on.value for e in offered if e.on is not Moment.ALWAYS and not comes(game, kind, e.on)
    )
    assert not (wrong := "; ".join(never)), wrong


def moment_offers(edits, place):
    return edits.for_part(place, edits.line, Part("", "on"))


def comes(game, kind, moment):
    return next(raising(game, kind, moment)(), None)


@EACH_MOMENT
def test_each_moment_can_be_watched_for_in_whoever_is_offered(game, kind, moment):
    edits, place = at(game, kind, r.Rule(on=moment))
    part = next((each for each in edits.line.parts if each.field == "who"), None)
    left = [rule for (rule,) in values(edits.for_part(place, edits.line, part))] if part else []
    for who in ALLY, ENEMY, *([PET] if place.language.leader else ()):
        fitting = [rule for rule in left if (STAND_INS.get(rule.who, ALLY) == who)]
        fitting = [rule for rule in fitting if rule.who]
        silent = never_acting(game, kind, moment, fitting, who) if fitting else []
        assert not (wrong := "; ".join(rule.who for rule in silent)), wrong


STAND_INS = {"enemies": ENEMY, "giver": ENEMY, "companions": PET}


def changes_something(game, kind, rule, found, by_the_log=False):
    """Whether any of these takes ends otherwise than it does without the rule."""
    stages = [Stage(game, kind, rules, rule) for rules in ([rule], [])]

    def outcome(stage, take):
        arena = stage.play(take)
        return state(game, arena), arena.log() if by_the_log else None

    return any(outcome(stages[0], take) != outcome(stages[1], take) for take in found)


def with_luck(game, kind, moment):
    """Many throws of the dice too, for what tells only when a roll is close."""
    for first in islice(raising(game, kind, moment)(), 1):
        yield from (Take(first.scene, seed) for seed in (first.throw, *range(4, 40)))
    yield from every_take(game, kind, moment)


@EACH_MOMENT
def test_each_step_changes_something_at_each_moment(game, kind, moment):
    def works(rule):
        only_told = isinstance(rule.do[0], r.Remind | r.Special)
        on_the_dice = isinstance(rule.do[0], r.Reroll | r.Check | r.Attack) or (
            moment in moments.ROLL_ON_ITS_WAY and isinstance(rule.do[0], r.Change)
        )
        found = (with_luck if on_the_dice else every_take)(game, kind, moment)
        return changes_something(game, kind, rule, found, only_told)

    idle = [rule for rule in new_steps(game, kind, moment) if not works(rule)]
    assert not (wrong := "; ".join(describe(game.documents, [rule]) for rule in idle)), wrong


@EACH_GAME
def test_each_step_changes_something_within_another(game):
    def follow_up(arena):
        arena.use(ENEMY)
        for actor, target in (ENEMY, DUMMY), (DUMMY, ENEMY):
            do(arena, actor, "Sword", target)
        arena.play_round()

    scene = Scene("Used", partial(Arena.use, target=ENEMY), rolled=True)
    found = [
        Take(scene, throw, each)
        for each in (None, SITUATIONS[0], game.situations[0])
        for throw in range(4)
    ]
    found += [Take(scene, seed) for seed in range(4, 30)] + [
        Take(Scene("And on", follow_up, rolled=True))
    ]
    answers = partial(saying, option=1), partial(saying, cover=Cover.HALF)
    found += [Take(each.scene, each.throw, answer) for answer in answers for each in found[:4]]
    found += [Take(scene, throw, _far_and_second) for throw in range(2)]
    idle = []
    for rule in new_steps(game, game.usable, Moment.USED):
        edits, place = at(game, game.usable, rule)
        place, line = [*place.walk(edits.line)][1]
        for branch in (each for each in line.branches if each.path[-1] != "rules"):
            for (more,) in values(edits.additions(place.within(line, branch), branch)):
                stages = [Stage(game, game.usable, [each], more) for each in (more, rule)]
                if all(record(stages[0], e) == record(stages[1], e) for e in found):
                    idle.append(describe(game.documents, [more]))
    assert not (wrong := " | ".join(idle)), wrong


def _far_and_second(arena):
    SITUATIONS[0](saying(arena, option=1))


@EACH_MOMENT
def test_a_step_reaches_each_recipient(game, kind, moment):
    edits, place = at(game, kind, r.on(moment, r.Give("prone")))
    _, (place, line) = place.walk(edits.line)
    rules = [rule for (rule,) in values(edits.for_part(place, line, Part("", "to")))]
    missed = [
        e for e in rules if not changes_something(game, kind, e, every_take(game, kind, moment))
    ]
    assert not (wrong := "; ".join(rule.do[0].to for rule in missed)), wrong


@cache
def telling_takes(game):
    """Everything in which a figure may count."""
    calm = [Take(Scene("Nothing", lambda _: None))]
    situations = (Take(calm[0].scene, 0, each) for each in game.situations)
    raised = (each for each in TELLING if each in game.place().moments())
    played = (take for moment in raised for take in takes(game, "condition", moment))
    return [*calm, *situations, *sorted(played, key=lambda take: take.throw)]


TELLING = (
    *(Moment.HITS, Moment.IS_HIT, Moment.FIGHT_STARTS, Moment.IS_HEALED),
    *(Moment.ROUND_ENDS, Moment.DASHES, Moment.MOVES),
)


def always_changes_something(game, rule, kind="condition"):
    return shows(game, kind, rule, telling_takes(game))


def shows(game, kind, rule, found):
    """A take that has shown one rule is the first to be tried on the next."""
    stage = Stage(game, kind, [rule], rule)
    for number, take in enumerate(found):
        if record(stage, take) != without_rules(game, kind, take):
            found.insert(0, found.pop(number))
            return True
    return False


def record(stage, take):
    arena = stage.play(take)
    return state(stage.game, arena), arena.log()


@cache
def without_rules(game, kind, take):
    return record(bare_stage(game, kind), take)


@cache
def bare_stage(game, kind):
    return Stage(game, kind, [])


@pytest.mark.parametrize("game", [*GAMES, ONE_SHOT], ids=[*map(str, GAMES), "one shot"])
@pytest.mark.parametrize("switches", [False, True])
def test_each_figure_counts_for_something(game, switches):
    borne = game.place().figures(switches).values()
    held = [key for key in game.place("spell").figures(switches).values() if key not in borne]
    idle = [
        key
        for kind, keys in (("condition", borne), ("spell", held))
        for key in keys
        if not always_changes_something(game, r.always(r.Modify(key, 1 if switches else 3)), kind)
    ]
    assert not (wrong := "; ".join(idle)), wrong


@EACH_GAME
def test_each_kind_of_bonus_counts_and_each_aura_reaches_someone(game):
    kinds = new_steps(game, "condition", Moment.ALWAYS)
    health = next(iter(game.place().figures().values()))
    edits, place = at(game, "condition", r.always(r.Modify(health, 2)))
    _, (place, line) = place.walk(edits.line)
    auras = [rule for (rule,) in values(edits.for_part(place, line, Part("", "to")))]
    numbers = [e for e in kinds if getattr(e.do[0], "figure", "") in place.figures().values()]
    plain = [replace(e, do=(replace(e.do[0], figure=health),)) for e in numbers]
    others = [rule for rule in kinds if rule not in numbers]
    idle = [e for e in (*plain, *auras) if not always_changes_something(game, e)]
    idle += [e for e in others if not trial.try_rule(game.documents, game.entries["condition"], e)]
    assert not (wrong := describe(game.documents, idle)), wrong


def opposed_samples(game):
    """One figure for each kind of happening that a figure can depend on, and one that cannot."""
    place = game.place()
    by_moment = {}
    for key in place.figures().values():
        by_moment.setdefault(place.language.opposed_figures.get(key), key)
    return [(game, key, moment) for moment, key in by_moment.items()]


@pytest.mark.parametrize(
    ("game", "figure", "moment"), [e for game in GAMES for e in opposed_samples(game)], ids=str
)
def test_each_thing_that_a_bonus_can_depend_on_is_sometimes_so(game, figure, moment):
    edits, place = at(game, "condition", r.always(r.Modify(figure, 5)))
    rules = [rule for (rule,) in values(edits.new_tests(place, edits.line))]
    own = {f"{name} >= 2" for name in place.language.names}
    rules = [not_0(e) for e in rules if is_a_sample(e.when[0]) and e.when[0] not in own]
    nothing = Scene("Nothing", lambda _: None)
    found = [Take(nothing, 0, each) for each in (None, *SITUATIONS, *game.situations)]
    if moment:
        found = [*islice(every_take(game, "condition", moment), 250)]
    idle = [rule.when[0] for rule in rules if not shows(game, "condition", rule, found)]
    assert not (wrong := "; ".join(idle)), wrong


@EACH_GAME
def test_each_condition_type_and_counter_can_be_asked_for(game):
    found = []
    for moment in Moment.TAKES_DAMAGE, Moment.GAINS_CONDITION, Moment.WOULD_GAIN_COUNTER:
        if moment in game.place().moments():
            edits, place = at(game, "condition", r.on(moment, r.Remind("So")))
            rules = [rule for (rule,) in values(edits.new_tests(place, edits.line))]
            found += [e for e in rules if re.match("damage type:|condition:|counter:", e.when[0])]

    def is_met(rule):
        stage, calm = Stage(game, "condition", [rule]), empty_arena(game, "condition", True)
        scene = next(scenes.scenes_at(calm, rule, rule.on, DUMMY))
        return any("Hex: So" in line for line in stage.play(Take(scene)).log())

    assert len(found) > 20
    assert not (wrong := "; ".join(e.when[0] for e in found if not is_met(e))), wrong


@EACH_GAME
def test_each_number_of_a_creature_can_make_an_amount(game):
    _, place = at(game, "condition", r.on(Moment.HITS, r.Heal()))
    names = [name for name in place.names() if name.rpartition(".")[2] in place.language.names]
    rules = [r.Rule(on=Moment.HITS, when=(f"{name} > 0 or {name} < 0",)) for name in names]
    silent = never_acting(game, "condition", Moment.HITS, rules)
    assert not (wrong := "; ".join(rule.when[0] for rule in silent)), wrong


def menus(game, rule):
    """For the rule's one step: the picks of each part, and of its menu of further fields."""
    edits, place = at(game, game.usable, rule)
    place, line = [*place.walk(edits.line)][1]
    fields = {part.field for part in line.parts} - {"", "step", "rules", "to", "lasts", "until"}
    for field in sorted(fields):
        yield edits.for_part(place, line, Part("", field))
    for offer in step_offers.further(place, line.of):
        if offer.label not in ("How long", "Until", "Add an option"):
            yield leading_to(lambda step: (replace(rule, do=(step,)),), [offer])


@EACH_GAME
def test_each_choice_within_a_step_comes_to_something_of_its_own(game):
    uses = Scene("Used twice", _use_twice, rolled=True)
    after = Scene("And what follows", _use_and_play_on, rolled=True)
    tries = [
        Take(
            Scene("With a bow first, a use gone and two conditions", _use_amid_choices, rolled=True)
        )
    ]
    tries += [Take(uses), Take(uses, 1), Take(after), Take(uses, 0, SITUATIONS[0])]
    tries += [Take(uses, 0, each) for each in game.situations]
    on_me = r.on(Moment.USED, r.Grant((r.on(Moment.SLEEPS, r.End()),), to="self"))
    alike = []
    for rule in (*new_steps(game, game.usable, Moment.USED), on_me):
        for offers in menus(game, rule):
            left = [list(dict.fromkeys((rule, *(each for (each,) in values(offers)))))]
            for take in tries:
                left = [e for group in left for e in _still_alike(game, group, take, rule)]
            alike += [" = ".join(describe(game.documents, [e]) for e in group) for group in left]
    assert not (wrong := " | ".join(alike)), wrong


def _use_twice(arena):
    saying(arena, circle=2).use(ENEMY)
    arena.use(ENEMY)


def _use_amid_choices(arena):
    dummy = arena.documents.get(DUMMY, Creature)
    arena.change(DUMMY, weapons=dummy.weapons[::-1])
    arena.apply(ENEMY, GiveCondition(MARKED.name, MARKED.id), None)
    arena.change(ENEMY, statuses=arena.documents.get(ENEMY, Creature).statuses[::-1])
    arena.spend_uses(DUMMY)
    arena.use(ENEMY)


def _use_and_play_on(arena):
    arena.use(ENEMY)
    arena.walk(ENEMY)
    arena.play_round()


def _still_alike(game, rules, take, usual):
    by_record = defaultdict(list)
    for rule in rules if len(rules) > 1 else ():
        both = replace(rule, do=usual.do + rule.do)
        by_record[repr(record(Stage(game, game.usable, [rule], both), take))].append(rule)
    return [group for group in by_record.values() if len(group) > 1]


@EACH_GAME
@pytest.mark.parametrize("lasting", ["a condition", "a rule"])
def test_each_duration_ends_at_a_time_of_its_own(game, lasting):
    step = r.Give(MARKED.id) if lasting == "a condition" else r.Grant(name=MARKED.name)
    step = replace(step, lasts="2 rounds")
    edits, place = at(game, game.usable, r.on(Moment.USED, step))
    place, line = [*place.walk(edits.line)][1]
    offers = [e for e in edits.for_part(place, line, Part("", "lasts")) if isinstance(e, Pick)]
    ends = {
        offer.label: tuple(when_it_ends(game, offer.value, id) for id in (ALLY, FRIEND, FOE))
        for offer in offers
    }
    assert len(set(ends.values())) == len(ends) > 10, str(ends)


def when_it_ends(game, rules, bearer):
    """After how much of an evening in which the dummy does not go first."""
    arena = Stage(game, game.usable, rules).arena(True).fork(lambda count, sides: [5] * count)
    arena.do(lambda draft: fights.reorder(draft, DUMMY, FRIEND))
    while running_fight(arena.documents).active != DUMMY:
        arena.do(fights.next_turn)
    saying(arena, timed="keep").use(bearer)
    turns = [partial(arena.do, fights.next_turn)] * 14
    waits = [partial(arena.rest, Activity.ADVENTURE, each) for each in (2 * MINUTE, 2 * HOUR)]
    rests = [partial(arena.rest, *e) for e in ((Activity.REST, HOUR), (Activity.SLEEP, NIGHT))]
    evening = [
        *turns,
        arena.end_fight,
        *waits,
        *rests,
        partial(arena.rest, Activity.ADVENTURE, 2 * DAY),
    ]
    for number, happen in enumerate([lambda: None, *evening]):
        happen()
        if not arena.documents.get(bearer, Creature).statuses:
            assert number, "It was never given."
            return number
    return None


@EACH_GAME
def test_each_moment_can_end_a_granted_rule(game):
    edits, place = at(
        game, "condition", r.on(Moment.RESTS, grant := r.Grant(name="Boon", until=()))
    )
    place, line = [*place.walk(edits.line)][1]
    kept = []
    for (rule,) in values(edits.for_part(place, line, Part("", "until"))):
        (moment,) = rule.do[0].until
        stage = Stage(
            game,
            game.usable,
            [r.on(Moment.USED, replace(grant, until=(moment,)), to="self")],
            r.Rule(on=moment),
        )
        for take in islice(raising(game, "condition", moment)(), 1):
            arena = stage.play(Take(take.scene, take.throw, lambda arena: arena.use(ENEMY)))
            kept += [] if "Boon ends on Dummy." in arena.log() else [moment.value]
    assert not (wrong := "; ".join(kept)), wrong


@EACH_GAME
def test_each_period_brings_a_rule_back_at_a_time_of_its_own(game):
    edits, place = at(game, "condition", r.on(Moment.IS_HEALED, r.Remind("mark 0")))
    counts = {}
    for offer in edits.for_part(place, edits.line, Part("", "once")):
        arena = Stage(game, "condition", offer.value).arena(True).fork(seeded(1))
        rest = partial(arena.rest, Activity.REST, HOUR)
        between = (
            *(lambda: None, partial(arena.do, fights.next_turn), arena.play_round, arena.end_fight),
            *(partial(arena.rest, Activity.ADVENTURE, HOUR), rest),
            partial(arena.rest, Activity.SLEEP, NIGHT),
        )
        acted = []
        for happen in (lambda: None, *between):
            before = len(arena.log())
            happen()
            arena.change(DUMMY, wounds=5)
            arena.apply(DUMMY, Healing(1), ALLY)
            acted.append(any("mark 0" in line for line in arena.log()[before:]))
        counts[offer.label] = tuple(acted)
    assert len(set(counts.values())) == len(counts), str(
        {k: "".join("x" if e else "." for e in v) for k, v in counts.items()}
    )


@EACH_GAME
def test_a_reaction_waits_to_be_taken(game):
    edits, place = at(game, "condition", r.on(Moment.IS_HEALED, r.Remind("mark 0")))
    (offered,) = values(edits.for_part(place, edits.line, Part("", "may")))
    for answers, acts in (Willing, True), (Answers, False):
        arena = Stage(game, "condition", offered).arena(True).fork(seeded(1))
        arena.answers = answers
        arena.apply(DUMMY, Healing(1), ALLY)
        assert bool(marked(arena)) == acts
