"""How creatures live through a stretch of time: awake, resting, asleep, or day after day."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.calendar import DAY
from narrator_desk.model.clock import NIGHT, clock_of
from narrator_desk.model.creatures import Creature, Role, party, unretired
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import current_encounter
from narrator_desk.rules.registry import system_of


def affected_creatures(documents: Documents) -> list[Id]:
    """All for whom time passes. It stands still for the extras of other encounters."""
    fight = current_encounter(documents)
    named = sorted(each.id for each in documents.all(Creature) if _lives_on(each))
    present = fight.fighting() if fight else ()
    return list(dict.fromkeys((*documents.campaign.party_order, *named, *present)))


def _lives_on(creature: Creature) -> bool:
    return creature.role is Role.INDIVIDUAL or bool(creature.summoner)


def pass_days(draft: Draft, end: int) -> None:
    """Each morning that follows a whole quiet night brings all that sleep does."""
    clock, rules = clock_of(draft), system_of(draft).downtime
    first = clock.workday(max(clock.now, clock.settled + NIGHT - 1)) + 1
    mornings = range(clock.morning_of(first), end + 1, DAY)
    company = _with_followers(draft, draft.campaign.party_order)
    for id in affected_creatures(draft):
        time = clock.now
        for morning in mornings:
            before = draft.lookup(id)
            rules.pass_time(draft, id, time, morning)
            if id in company or _is_active_npc(draft, id):
                rules.sleep(draft, id, NIGHT)
            time = morning
            if draft.lookup(id) == before:
                break
        rules.pass_time(draft, id, time, end)
    for character in unretired(draft):
        rules.stay_idle(draft, character.id, clock.now - clock.settled, end - clock.settled)
    if mornings:
        _wake(draft, draft.campaign.party_order, mornings[-1])


def adventure(draft: Draft, end: int) -> None:
    _elapse(draft, end)
    for character in party(draft):
        system_of(draft).downtime.adventure(draft, character.id, clock_of(draft).now, end)


def rest(draft: Draft, end: int, resters: Sequence[Id]) -> None:
    _elapse(draft, end)
    for id in _with_followers(draft, resters):
        system_of(draft).downtime.rest(draft, id, end - clock_of(draft).now)


def sleep(draft: Draft, end: int, sleepers: Sequence[Id]) -> None:
    """Named NPCs who follow nobody have their night too, wherever they are."""
    _elapse(draft, end, sleepers)
    rules, length = system_of(draft).downtime, end - clock_of(draft).now
    company = _with_followers(draft, draft.campaign.party_order)
    others = (id for id in affected_creatures(draft) if id not in company)
    asleep = _with_followers(draft, sleepers) + [id for id in others if _is_active_npc(draft, id)]
    refreshed = [id for id in asleep if rules.sleep(draft, id, length) and id in sleepers]
    _wake(draft, refreshed, end)
    rules.wake_up(draft, refreshed)


def _elapse(draft: Draft, end: int, sleepers: Sequence[Id] = ()) -> None:
    clock, rules = clock_of(draft), system_of(draft).downtime
    for id in affected_creatures(draft):
        rules.pass_time(draft, id, clock.now, end)
    woke = {each.id: clock.woke.get(each.id, clock.now) for each in party(draft)}
    draft.put(replace(clock, woke=woke))
    for id, time in woke.items():
        days = (end - time) // DAY - max(clock.now - time, 0) // DAY
        if days > 0 and id not in sleepers:
            rules.stay_awake(draft, id, days)


def _is_active_npc(documents: Documents, id: Id) -> bool:
    """A named NPC who is standing. One who was struck down stays as the narrator left them."""
    named = documents.get(id, Creature).role is Role.INDIVIDUAL
    return named and not system_of(documents).creatures.vitals(documents, id).down


def _with_followers(documents: Documents, ids: Sequence[Id]) -> list[Id]:
    followers = system_of(documents).downtime.followers
    return [each for id in ids for each in (id, *followers(documents, id))]


def _wake(draft: Draft, ids: Sequence[Id], time: int) -> None:
    clock = clock_of(draft)
    draft.put(replace(clock, woke={**clock.woke, **dict.fromkeys(ids, time)}))
