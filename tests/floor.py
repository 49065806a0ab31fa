"""A map under a `Table`, for tests of tokens and movement.

floor = Floor(table, A=(2, 2), Goblin=(5, 2))
floor.paint(Ground.MUD, (3, 2))
floor.move("A", (4, 2))
"""

from narrator_desk.campaign import fights, library, maps, moves, tokens
from narrator_desk.grid.region import Region
from narrator_desk.model.battlefield import Battlefield
from narrator_desk.model.maps import BattleMap
from narrator_desk.rules.moves import Gait


class Floor:
    def __init__(self, table, size=21, **places):
        self.table, self.id = table, (map := BattleMap.blank("Floor", size, size)).id
        table.do(library.save, map)
        table.do(tokens.table_encounter)
        self.put(**places)

    @property
    def field(self):
        documents = self.table.documents
        return Battlefield.of(documents, self.table.encounter, documents.get(self.id, BattleMap))

    def put(self, **places):
        by_id = {self.table[name].id: place for name, place in places.items()}
        self.table.do(tokens.put, self.table.encounter.id, self.id, by_id)

    def at(self, name):
        token = self.table.encounter.token(self.table[name].id)
        return token and (token.x, token.y)

    def paint(self, ground, *tiles):
        self.table.do(maps.paint, self.id, Region.of(tiles), ground)

    def wall(self, *points, **kind):
        self.table.do(maps.build, self.id, points, **kind)

    def place(self, feature):
        self.table.do(maps.place, self.id, feature)

    def mover(self, name, gait=Gait.WALK):
        table = self.table
        return table.system.maps.mover(table.documents, self.field, table[name].id, gait)

    def reach(self, name, gait=Gait.WALK):
        return self.mover(name, gait).reach([self.at(name)])

    def plan(self, name, *stops, gait=Gait.WALK):
        return self.mover(name, gait).plan([self.at(name), *stops])

    def move(self, name, *stops, gait=Gait.WALK):
        plan = self.plan(name, *stops, gait=gait)
        return self.table.do(moves.make, self.table.encounter.id, plan)

    def due(self):
        return [reminder.text for reminder in self.table.encounter.reminders]

    def resolve(self, number=0, **answers):
        reminder = self.table.encounter.reminders[number]
        return self.table.do(fights.resolve, reminder, answers={**reminder.answers, **answers})
