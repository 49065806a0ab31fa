from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, outcome_edits, roster
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.creatures import Creature, Presence
from narrator_desk.model.effects import ChangeCounter, Damage, Healing, Timer, Until
from narrator_desk.model.encounters import Encounter, Side, Standing
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.documents import Fight
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.system import Phase
from narrator_desk.store import folder
from narrator_desk.store.store import Store
from tests.fixtures.mythlight_fight import MythlightFight, condition, hero, npc


class Whims(Answers):
    def __init__(self, random):
        super().__init__(seeded(random.randrange(999)))
        self.random = random

    def pick(self, key, label, options, proposal):
        keys = list(options.values() if isinstance(options, dict) else options)
        return self.random.choice([proposal, proposal, *keys[:9]])

    def whether(self, key, label, proposal=False):
        return self.random.random() < 0.5


def edits(fight, random):
    """Things that a narrator might do now, sensible or not, as an edit and its arguments."""
    pick, system = random.choice, fight.system
    creature, other = (pick(fight.documents.all(Creature) or [npc("Gone")]) for _ in range(2))
    id, ids = creature.id, [creature.id]
    encounter = pick([*fight.documents.all(Encounter), fight.encounter or Fight(name="?")])
    timer = pick([None, Timer(count=2), Timer(pick(list(Until)[1:]), whose=other.id)])
    status = condition(pick(list(system.conditions.built_in)).title(), pick([1, 3]), timer)
    outcomes = Damage(pick([2, 99]), pick(["", "poison"])), Healing(3), status
    newcomer = npc("Rat", random.randrange(5), pick([None, 1, 3]), pick([None, 4]))
    found = [
        *[(fights.next_turn,)] * 8,
        *[(outcome_edits.apply, ids, each) for each in outcomes] * 2,
        (outcome_edits.apply, ids, ChangeCounter(pick(system.counters), pick([-2, 6]))),
        *[(lambda draft: pick(system.actions.offered(draft, id, [other.id])).edit(draft),)] * 3,
        (fights.add, pick([newcomer, creature]), pick([1, 2]), pick(list(Side))),
        (fights.reorder, id, pick([None, other.id])),
        (fights.set_turn, random.randrange(6)),
        pick([(fights.set_round,), (fights.end,), (fights.create, "Another")]),
        (pick([fights.start, fights.reset, fights.make_current]), encounter.id),
        (system.editions.change_over, pick(["april", "july", "july"]), pick([False, True]), ids),
        (turns.set_ambush, encounter.id, (id,), True),
        (roster.set_standing, encounter.id, ids, pick(list(Standing))),
        pick([(roster.remove_from_roster, encounter.id, ids), (roster.keep_as_individual, id)]),
        (document_edits.save, hero("New", 4, species="Orc")),
        (document_edits.duplicate, pick([creature, encounter])),
        (pick([document_edits.delete, document_edits.to_statblock]), pick([id, encounter.id])),
    ]
    if id in fight.documents.campaign.party_order:
        found += [(document_edits.save, replace(creature, presence=pick(list(Presence))))] * 2
    if past := fight.events(OutcomeApplied):
        found.append((pick([outcome_edits.take_back, outcome_edits.amend]), pick(past)))
    return found


def assert_lineups_are_whole(fight):
    for encounter in fight.documents.all(Encounter):
        slots = fights.lineup(fight.documents, encounter.id)
        firsts = [slot.creature for slot in slots if not slot.again]
        active = [
            slot.creature for slot in slots if slot.phase is Phase.ACTIVE and not slot.follows
        ]
        assert len(firsts) == len(set(firsts))
        assert not encounter.round or set(firsts) == {
            member.creature for member in encounter.roster
        }
        assert active == ([encounter.active] if encounter.active else [])


def try_something(fight, random):
    edit, *args = random.choice(edits(fight, random))
    with suppress(Refusal):
        fight.session.apply("Edit", lambda draft: edit(draft, *args), Whims(random))


def play(fight, seed, steps):
    random = Random(seed)
    for _ in range(steps):
        try_something(fight, random)
        assert_lineups_are_whole(fight)


@settings(max_examples=40)
@given(seed=st.integers())
def test_any_run_of_edits_undoes_to_the_first_state_and_reloads_as_the_last(tmp_path, seed):
    fight, place = MythlightFight("A", "B", hero("C", caster=True)), Path(mkdtemp(dir=tmp_path))
    fight.prepare(npc("Rat", fixed=1), npc("Ogre", recursive=2))
    first = fight.state()
    folder.create(place, fight.documents)
    store = Store.open(place)
    fight.session, fight.documents = store.session, store.session.documents
    try:
        play(fight, seed, steps=80)
        last, log = fight.state(), fight.log()
        while fight.session.undo():
            pass
        assert (fight.state(), fight.log()) == (first, [])
        while fight.session.redo():
            pass
    finally:
        store.close()
    saved = folder.read(place)
    assert {each.id: each for each in saved.documents} == last
    assert [event.line() for entry in saved.log for event in entry.events] == log
