"""A Simple Attack campaign in memory, whose dice fall as the test says.

table = SimpleTable(hero("A", soldier=5))
table.battle(boss("Ogre"))
table.use("A", "Unarmed", "Ogre", dice=(6, 2))
"""

from narrator_desk.campaign import fights, library, roster
from narrator_desk.campaign.session import Session
from narrator_desk.model.documents import Campaign
from narrator_desk.model.questions import Interview
from narrator_desk.rules.simple_attack import figures, initiative
from narrator_desk.rules.simple_attack.documents import Character, Npc, Training, Weapon
from narrator_desk.rules.simple_attack.words import Class
from tests.table import Table


def hero(name, knows=(), **fields):
    """Class levels are given by name: `hero("A", soldier=5, war_mage=2)`."""
    levels = {c: fields.pop(c.name.lower()) for c in Class if c.name.lower() in fields}
    fields.setdefault("maneuvers", tuple(Training(each) for each in knows))
    return Character(name=name, levels=levels, **fields)


def boss(name="Ogre", hp=100, **fields):
    return Npc(name=name, stated_hp=hp, **fields)


def minion(name="Rat", **weapon):
    return Npc(name=name, minion=True, weapons=(Weapon(name="Bite", **weapon),))


class SimpleTable(Table):
    def __init__(self, *party, rules=()):
        house_rules = {rule.key: 1 for rule in rules}
        self.session = Session(
            [Campaign(name="Test", rules="simple-attack", house_rules=house_rules)]
        )
        self.documents, self.system = self.session.documents, self.session.system
        for each in party:
            self.do(library.save, each)

    def do(self, edit, *args, answers=None, dice=None, **options):
        """Make an edit that throws exactly `dice`, in order. Without them every die is a 3."""
        left = list(dice or ())

        def throw(count, sides):
            return [3 if dice is None else left.pop(0) for _ in range(count)]

        self.asking = Interview(throw, answers or {}, rolling=True)
        draft = self.session.apply("Test", lambda d: edit(d, *args, **options), self.asking)
        assert not left, "some dice were never thrown"
        return draft

    def battle(self, *enemies, dice=None, answers=None):
        """Start a fight. An enemy may be `(statblock, count)`. Without dice the party leads."""
        self.prepare()
        for each in enemies:
            creature, count = each if isinstance(each, tuple) else (each, 1)
            self.do(roster.enlist, self.encounter.id, creature, count)
        self.do(fights.start, self.encounter.id, dice=dice, answers=answers)
        return self

    def use(self, actor, label, *targets, dice=None, answers=None):
        """Do the deed of that label, which may have pips after it."""
        offered = self.system.deeds.offered(self.documents, self[actor].id, self.ids(*targets))
        deed = next(each for each in offered if each.label.rstrip(" ●○") == label)
        return self.do(deed.edit, dice=dice, answers=answers)

    def resolve(self, dice=None):
        (reminder,) = self.encounter.reminders
        return self.do(fights.resolve, reminder, dice=dice, answers=dict(reminder.answers))

    def asked(self):
        return [question.label for question in self.asking.asked]

    def wounds(self, name):
        return self[name].wounds

    def penalty(self, name):
        return figures.penalty(self.documents, self[name]).value

    def borne(self, name):
        """Each status as its condition, its stacks and the rounds that it has left."""
        return [(s.condition, s.stacks, s.timer and s.timer.count) for s in self[name].statuses]

    def places(self):
        return [initiative.name_of(self.documents, p.creatures) for p in self.encounter.order]
