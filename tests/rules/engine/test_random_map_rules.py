"""Random rules that move, lay zones and summon, at any moment of each game's sample fight."""

import random

import pytest

from narrator_desk.campaign import fights, outcome_edits, validation
from narrator_desk.campaign.map import moves_and_reminders
from narrator_desk.campaign.players.screen_filter import player_view
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.grid.tiles import centre
from narrator_desk.model import places, reminders
from narrator_desk.model.creatures import Creature
from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.routes import is_walled_off
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import CLOCK, Moment
from narrator_desk.rules.moves import MoveType
from narrator_desk.store.codec import Codec
from tests.fixtures.game_table import GameTable
from tests.forecast.logs import fight_log

MOMENTS = *sorted(CLOCK), Moment.MOVES, Moment.ENTERS_ZONE, Moment.TAKES_DAMAGE, Moment.FIGHT_ENDS
LENGTHS = "1 round", "2 rounds", "my next turn", "this turn", "fight"


def random_rule(chance, statblock, deep=True):
    steps = [
        r.Shift(chance.choice(list(r.Motion)), chance.randint(1, 4)),
        r.DealDamage(1),
        r.End(),
    ]
    if deep:
        inner = (random_rule(chance, statblock, deep=False),)
        lasts, follows = chance.choice(LENGTHS), chance.random() < 0.4
        steps[2:] = (
            r.LayZone(inner, size=2, lasts=lasts, follows=follows),
            r.Summon(statblock, 1, lasts),
        )
    to = chance.choice(["", "", "others within 3"])
    return r.on(chance.choice(MOMENTS), chance.choice(steps), to=to)


def assert_sound(table, started_at):
    documents, tokens = table.documents, places.all_tokens(table.documents)
    validation.check(documents)
    player_view(documents, table.session.log)
    fight, zones = current_encounter(documents), {z.id for z in places.all_zones(documents)}
    assert fight.active is None or fight.member(fight.active)
    for creature in documents.all(Creature):
        assert all(status.zone in zones for status in creature.statuses if status.zone)
        assert not creature.summoner or fight.member(creature.id)
    for id, token in tokens.items():
        map, tile = documents.lookup(token.map), (token.x, token.y)
        assert documents.lookup(id)
        assert not map.solid()[token.y, token.x]
        if id in started_at and started_at[id] != tile:
            sees = map.sight_barriers().clear(centre(started_at[id]), centre(tile))
            assert sees or not is_walled_off(map, started_at[id], tile)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_nobody_passes_a_wall_nothing_is_left_behind_and_all_undoes(rules, seed):
    table, chance = GameTable.sample(rules), random.Random(seed)
    documents, session, first = table.documents, table.session, table.state()

    def do(edit, *given):
        before = {id: (t.x, t.y) for id, t in places.all_tokens(documents).items()}
        session.apply("Test", lambda draft: edit(draft, *given))
        assert_sound(table, before)

    do(fights.start, documents.campaign.encounter)
    statblock = bestiary(session.system)[0].id
    for id in current_encounter(documents).fighting()[:6]:
        gift = GiveCondition(f"Gift of {id}", rules=(random_rule(chance, statblock),))
        do(outcome_edits.apply, [id], gift)
    for turn in range(16):
        if turn == 5:
            assert fight_log(inputs_of(documents, documents.campaign.encounter), seed, 0)
        id = chance.choice(current_encounter(documents).fighting())
        if field := Battlefield.under(documents, id):
            x, y = start = field.creatures[id].box[:2]
            mover = session.system.maps.mover(documents, field, id, MoveType.WALK)
            move = mover.preview([start, (x + chance.randint(-1, 1), y + 1)])
            if not any(word in "".join(move.problems) for word in ("way", "impassable", "space")):
                do(moves_and_reminders.make_move, move)
        for due in reminders.waiting(documents)[:1]:
            do(fights.resolve_reminder if due.at else fights.skip_reminder, due)
        if documents.lookup(id):
            do(outcome_edits.apply, [id], Damage(1))
        do(fights.next_turn)
    do(fights.end)
    codec = Codec(rules)
    assert all(codec.document.decode(codec.encode_checked(each)) for each in documents)
    while session.undo():
        pass
    assert table.state() == first
