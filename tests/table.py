"""A campaign in memory, for tests that need a party and a fight.

table = Table("A", "B")
goblin, ogre = table.fight(npc("Goblin", fixed=2), npc("Ogre", recursive=3))
table.apply("A", Damage(3))
table.next()
"""

from narrator_desk.campaign import deeds, effects, fights, library, roster
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Campaign
from narrator_desk.model.effects import Infliction
from narrator_desk.model.encounters import Side, on_table
from narrator_desk.model.questions import Faces, Interview
from narrator_desk.rules.mythlight.documents import Character, DelayKind, Npc, TurnDelay
from narrator_desk.rules.mythlight.entries import Part, Weapon
from narrator_desk.rules.mythlight.words import Stat


def hero(name, health=20, **fields):
    """A character whose Health is simply stated, unless it is `None`."""
    return Character(name=name, stated={Stat.HEALTH: health} if health else {}, **fields)


def npc(name, fixed=99, recursive=None, health=20, **fields):
    """A statblock that acts last. Its Health is pinned, unless it is `None`."""
    delay = TurnDelay(DelayKind.RECURSIVE, recursive) if recursive else TurnDelay(turns=fixed)
    fields = {"weapons": (Weapon(name="Club", damage=(Part("2", "Blunt"),)),), **fields}
    return Npc(name=name, delay=delay, health=health or 8, pinned=bool(health), **fields)


def condition(name, stacks=1, timer=None):
    return Infliction(name, name.lower(), stacks, timer)


def dice(*faces):
    return Faces(faces)


class Table:
    """A session whose creatures are called by name. The party is given as names or characters."""

    def __init__(self, *party):
        self.session = Session([Campaign(name="Test", rules="mythlight")], throw=seeded(1))
        self.documents, self.system = self.session.documents, self.session.system
        for each in party:
            self.do(library.save, hero(each) if isinstance(each, str) else each)

    def __getitem__(self, name):
        """The creature of that name, which is a statblock only if there is no other."""
        found = [each for each in self.documents.all(Creature) if name in (each.name, each.id)]
        return min(found, key=lambda each: each.role is Role.STATBLOCK)

    def ids(self, *names):
        return [self[name].id for name in names]

    @property
    def encounter(self):
        return on_table(self.documents)

    def do(self, edit, *args, answers=None, **options):
        """Make an edit and return its draft. `answers` are keyed by their questions."""
        asking = Interview(self.session.throw, answers or {}, rolling=True)
        return self.session.apply("Test", lambda draft: edit(draft, *args, **options), asking)

    def prepare(self, *enemies, allies=()):
        """Put a new encounter on the table, and return its NPCs' ids."""
        self.do(lambda draft: fights.put_on_table(draft, fights.create(draft, "Fight")))
        for side, creatures in ((Side.ENEMY, enemies), (Side.PARTY, allies)):
            for each in creatures:
                self.do(roster.enlist, self.encounter.id, each, side=side)
        return [member.creature for member in self.encounter.roster]

    def fight(self, *enemies, allies=()):
        ids = self.prepare(*enemies, allies=allies)
        self.do(fights.start, self.encounter.id)
        return ids

    def next(self, times=1):
        """Pass the turn on, and return the name of each who gets it."""
        takers = []
        for _ in range(times):
            self.do(fights.next_turn)
            takers.append(self.active)
        return takers

    def end_scene(self):
        """Pass the turn on until the next scene has begun."""
        scene = self.encounter.round
        while self.encounter.round == scene:
            self.next()

    def apply(self, name, *outcomes):
        for outcome in outcomes:
            draft = self.do(effects.apply, self.ids(name), outcome)
        return draft

    def deed(self, actor, label, *targets, answers=None):
        offered = self.system.deeds.offered(self.documents, self[actor].id, self.ids(*targets))
        deed = next(each for each in offered if each.label == label)
        return self.do(deeds.perform, deed, answers=answers)

    @property
    def active(self):
        return self.encounter.active and self[self.encounter.active].name

    def lineup(self):
        return fights.lineup(self.documents, self.encounter.id)

    def order(self):
        return [self[slot.creature].name for slot in self.lineup()]

    def health(self, name):
        return self.system.creatures.vitals(self.documents, self[name].id).health

    def statuses(self, name):
        return [str(status) for status in self[name].statuses]

    def events(self, kind=object):
        return [e for entry in self.session.log for e in entry.events if isinstance(e, kind)]

    def log(self):
        return [event.line() for event in self.events()]

    def state(self):
        return {document.id: document for document in self.documents}
