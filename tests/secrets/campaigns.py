"""A random campaign, prepared and then played for an evening by the real edits."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import (
    belongings,
    document_edits,
    evenings_and_quests,
    fights,
    outcome_edits,
    perform_action,
    roster,
)
from narrator_desk.campaign.map import encounter_setup, rooms, token_edits
from narrator_desk.campaign.orders.order_effects import roll_amount
from narrator_desk.campaign.players import fog_edits
from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.campaign.session import Session
from narrator_desk.campaign.tables import rolling, use_rolled_result
from narrator_desk.dice.notation import parse
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Campaign
from narrator_desk.model.draft import AbilityUsed
from narrator_desk.model.effects import Damage, GiveCondition
from narrator_desk.model.encounters import Side, Standing, Zone, current_encounter
from narrator_desk.model.events import NarratorNote
from narrator_desk.model.faces import COLOURS, glyphs
from narrator_desk.model.journal import (
    Person,
    Place,
    PointOfInterest,
    Quest,
    QuestState,
    SessionPlan,
)
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.model.places import add_zone, put_zone
from narrator_desk.model.projects import Project
from narrator_desk.model.questions import Answers
from narrator_desk.model.room_keys import LineKind, paragraphs, read_aloud
from narrator_desk.model.rule_language.rules import Modify, Rule
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.model.tables.mentions import Mention, MentionKind
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.rules.engine.dark_sight import DARK_SIGHT
from narrator_desk.rules.system import Phase
from narrator_desk.ui.core.player_screen_state import ScreenState
from tests.fixtures import mythlight_fight, simple_attack_fight
from tests.secrets.dungeons import MAP, Dungeon
from tests.secrets.luck import Secret
from tests.secrets.pages import random_page, sketch

PAGE, SHOP, KEY = "page", "shop", "key"
_FIGHT, _TABLE, _PERSON, _MASKED, _VILLAIN = "fight", "table", "person", "masked", "villain"
_PARTY = "Ann", "Bo"
_TORCH = Light(0, 0, bright=3, dim=5)
_AURA = GiveCondition("Aura", rules=(Rule(to="others within 3", do=(Modify(DARK_SIGHT, 0),)),))


class Evening:
    def __init__(self, rules, luck, style):
        self.session = Session([Campaign(name="Twins", rules=rules)])
        self.documents, self.images = self.session.documents, {}
        self._luck, self._mythlight = luck, rules == "mythlight"
        self._face, self._hidden = 3, []
        self.showing = ScreenState(
            overview=luck.public.maybe(), quarter_turns=luck.public.randrange(4)
        )
        self.dungeon = self._do(Dungeon, luck, style)
        for part in self._cast, self._encounter, self._journal, self._table, self._shop:
            self._do(part)
        self._do(self._projects)
        self._do(self._room_keys)

    def play(self):
        """Yields what has just happened, whenever the players may look up."""
        public, scenes = self._luck.public, [self._walk, self._attack, self._hurt, self._draw]
        scenes += public.sample([self._lift_fog, self._lay_zone, self._walk], 2)
        self._do(evenings_and_quests.begin_evening)
        for scene in self._walk, self._start, *public.sample(scenes, 6):
            self._face = public.randint(2, 5)  # A six would explode for ever.
            self._behind_the_screen()
            scene()
            self._pass_the_turn(public.randint(0, 2))
            yield scene.__name__.strip("_")
            if scene == self._start:
                self._do(self.dungeon.dig_on)
                self._do(self._lie_in_wait)
                self._do(self._wait_in_a_room)
        self._do(fights.end)
        self.recap = self._do(evenings_and_quests.end_evening, self.session.log, date(2026, 5, 1))
        yield "end"

    def _do(self, edit, *given):
        """The dice of one scene all fall alike, so that secret rolls use up nobody's luck."""
        made, answers = [], Answers(lambda count, sides: [min(self._face, sides)] * count)
        draft = self.session.apply("Edit", lambda d: made.append(edit(d, *given)), answers)
        self.images |= draft.assets
        return made[0]

    def _npc(self, draft, chance, name, **fields):
        secret = self._luck[Secret.STATBLOCKS]
        if self._mythlight:
            npc = mythlight_fight.npc(
                name, fixed=chance.randrange(3), health=60, movement=secret.randint(3, 9)
            )
        else:
            npc = simple_attack_fight.boss(name, hp=60, undead=secret.maybe())
        gear = (Item(secret.words()),)
        npc = replace(npc, notes=secret.words(), inventory=gear, coins=Coins(secret.randrange(99)))
        weapons = tuple(replace(each, name=secret.words()) for each in npc.weapons)
        return document_edits.save(draft, replace(npc, weapons=weapons, **fields))

    def _cast(self, draft):
        public, names = self._luck.public, self._luck[Secret.TRUE_NAMES]
        for name in _PARTY:
            hero = (
                mythlight_fight.hero(name, 60)
                if self._mythlight
                else simple_attack_fight.hero(name, soldier=9)
            )
            document_edits.save(draft, replace(hero, id=name, name=self._luck.with_aside(name)))
        self._npc(draft, public, "Ghoul", id="ghoul", portrait=sketch(draft, public))
        for id, role, alias in (_MASKED, Role.STATBLOCK, ""), (_VILLAIN, Role.INDIVIDUAL, "Monk"):
            portrait = sketch(draft, names) if names.maybe() else None
            name = f"{names.name()} the {names.choice(list(glyphs().values())).words[0]} {id}"
            face = {"glyph": names.choice(list(glyphs())), "colour": names.choice(COLOURS)}
            self._npc(draft, public, name, id=id, role=role, alias=alias, portrait=portrait)
            draft.put(replace(draft.lookup(id), **dict(names.some(face.items()))))

    def _encounter(self, draft):
        """The statblock is given its alias only after its copies are prepared."""
        public, titles, traps = (
            self._luck.public,
            self._luck[Secret.TITLES],
            self._luck[Secret.PINS],
        )
        zones = (
            Zone(traps.words(), MAP, Template(Shape.RADIUS, Box(*tile), 1), (Damage(1),))
            for tile in traps.some(self.dungeon.explored, 0.05)
        )
        fight = self.session.system.turns.new_encounter(titles.name())
        draft.put(replace(fight, id=_FIGHT, notes=titles.name()))
        for zone in zones:
            put_zone(draft, replace(zone, encounter=_FIGHT))
        self._lie_in_wait(draft)
        self._foes = []
        for id, count in ("ghoul", public.randint(1, 2)), (_MASKED, 2), (_VILLAIN, 1):
            self._foes += roster.add_to_roster(draft, _FIGHT, draft.get(id, Creature), count)
        document_edits.save(
            draft, replace(draft.get(_MASKED, Creature), alias=self._luck.with_aside("Pilgrim"))
        )
        self._lie_in_wait(draft)
        self._stand(draft, public, [*self._foes, *_PARTY], self.dungeon.explored)
        token_edits.give_light(draft, _PARTY, _TORCH)
        fights.make_current(draft, _FIGHT)
        self._wait_in_a_room(draft)

    def _wait_in_a_room(self, draft):
        """Other encounters, in plain view, with torches, auras, zones and spots for the party."""
        chance, tiles = self._luck[Secret.HIDDEN_CREATURES], self.dungeon.explored

        def lay_out(trial, ids):
            self._stand(trial, chance, [*ids, *_PARTY], tiles)
            token_edits.give_light(trial, ids, _TORCH)
            area = Template(Shape.RADIUS, Box(*chance.choice(tiles)), 2)
            add_zone(trial, Zone(chance.words(), MAP, area, revealed=True))

        for _ in chance.times(2):
            group = fights.create(draft, chance.name())
            ids = roster.add_to_roster(draft, group, draft.get("ghoul", Creature), 2)
            outcome_edits.apply(draft, ids, _AURA)
            belongings.add(draft, ids[0], [Item(chance.words())], Coins(chance.randrange(99)))
            encounter_setup.prepare(draft, group, partial(lay_out, ids=ids))

    def _lie_in_wait(self, draft):
        """Some are hidden or invisible, and some are only out of sight."""
        chance, dungeon = self._luck[Secret.HIDDEN_CREATURES], self.dungeon
        for _ in chance.times(1):
            lurker = self._npc(draft, chance, chance.name())
            ids = roster.add_to_roster(
                draft, _FIGHT, chance.choice([lurker, draft.get("ghoul", Creature)])
            )
            behind_a_door = chance.maybe() and dungeon.secret
            self._stand(draft, chance, ids, behind_a_door or dungeon.explored)
            if invisible := not (behind_a_door or self._mythlight) and chance.maybe(0.3):
                outcome_edits.apply(draft, ids, mythlight_fight.condition("Invisible"))
            roster.set_hidden(draft, _FIGHT, ids, not (behind_a_door or invisible))
            token_edits.give_light(draft, ids, _TORCH)
            outcome_edits.apply(draft, ids, _AURA)
            self._hidden += ids

    def _stand(self, draft, chance, ids, tiles):
        places = dict(zip(ids, chance.sample(tiles, len(ids)), strict=True))
        token_edits.put(draft, MAP, places)

    def _journal(self, draft):
        luck, titles, fields = self._luck, self._luck[Secret.TITLES], self._luck[Secret.PAGE_FIELDS]
        name = f"{luck[Secret.TRUE_NAMES].name()} the elder"
        about = {field: fields.words() for field in ("occupation", "quirk", "goal", "text")}
        draft.put(Person(id=_PERSON, name=name, statblock=_VILLAIN, **about))
        cast = [draft.lookup(id) for id in (_PERSON, _MASKED, _VILLAIN, "ghoul", *self._foes[-2:])]
        text, self.selection = random_page(draft, luck, cast)
        draft.put(
            Place(
                id=PAGE,
                name=titles.name(),
                text=text,
                sights=(PointOfInterest(fields.words()),),
                folder=fields.name(),
                properties=f"truth: {fields.words()}",
            )
        )
        evenings_and_quests.choose_plan(
            draft, draft.put(SessionPlan(name=titles.name(), text=fields.words())).id
        )
        name = luck.with_aside(luck.public.words())
        draft.put(Quest(name=name, text=fields.words(), state=QuestState.ACTIVE))
        draft.put(Quest(id="plot", name=titles.name(), text=fields.words()))

    def _table(self, draft):
        public, titles = self._luck.public, self._luck[Secret.TITLES]
        npcs = (draft.lookup(id) for id in (_MASKED, _VILLAIN))
        rows = tuple(
            self._row(public.words(), str(Mention(MentionKind.NPC, e.name, key=e.id))) for e in npcs
        )
        draft.put(Table(id=_TABLE, name=titles.name(), notes=titles.name(), rows=rows))
        unshown = self._luck[Secret.NOTES]
        draft.put(Table(id="omens", name=titles.name(), rows=(Row(unshown.words()),)))

    def _row(self, *cells):
        chance, cells = self._luck[Secret.HIDDEN_COLUMNS], list(cells)
        for _ in chance.times(2):
            hidden = chance.choice(
                [chance.words(), "[[2d4]] traps", "[[Omens|omens]]", "[[item: Fake]]"]
            )
            cells.insert(chance.randint(0, len(cells)), f"%%{hidden}%%")
        return Row(" | ".join(cells))

    def _shop(self, draft):
        public, secret = self._luck.public, self._luck[Secret.SHOPS]
        rope = Item(public.words(), 1, secret.words(), 3, Coins(gold=40))
        stock = [StockItem(rope, Coins(gold=secret.randrange(40)), secret.randrange(9))]
        stock += (StockItem(Item(secret.words(), quantity=0)) for _ in secret.times(2))
        shop = Shop(
            id=SHOP,
            name=self._luck.with_aside("Chandler"),
            notes=secret.words(),
            stock=tuple(stock),
        )
        draft.put(replace(shop, keeper=draft.lookup(_PERSON).name))

    def _projects(self, draft):
        public, plots = self._luck.public, self._luck[Secret.PROJECTS]
        name = self._luck.with_aside(public.words())
        draft.put(Project(name=name, owner=_PARTY[0], place=9, length=public.randint(1, 40)))
        for place in plots.times(2):
            plot = Project(name=plots.words(), owner=_PARTY[0], length=plots.randint(9, 200))
            draft.put(replace(plot, place=place, secret=True))

    def _room_keys(self, draft):
        """Only the introduction and the first room's passage are public. No line is marked."""
        public, keys = self._luck.public, self._luck[Secret.KEYS]
        draft.put(Place(id=KEY, name=keys.name(), text=public.words(), maps=(MAP,)))
        for passage in public.words(), *(keys.words() for _ in keys.times(3)):
            lines = (
                f"{kind}: {keys.words()}, {keys.randrange(99)} gold" for kind in keys.some(LineKind)
            )
            body = paragraphs(*lines, read_aloud(passage))
            rooms.add_room(draft, MAP, keys.choice(self.dungeon.explored), keys.words(), body)

    def _behind_the_screen(self):
        notes, lurking = self._luck[Secret.NOTES], self._luck[Secret.HIDDEN_CREATURES]
        check = self.session.system.actions.check
        for edit, *given in notes.some(
            [
                (lambda draft: draft.tell(NarratorNote(notes.name())),),
                (roll_amount, parse("3d6")),
                (rolling.draw, "omens", tuple),
                (check([notes.choice(self._foes)]).edit,),
                (
                    outcome_edits.apply,
                    [notes.choice([*self._foes, *_PARTY])],
                    GiveCondition(notes.words()),
                ),
                (roster.set_side, _FIGHT, [_VILLAIN], notes.choice([Side.ENEMY, Side.NEUTRAL])),
            ],
            0.3,
        ):
            self._do(edit, *given)
        if notes.maybe(0.3):
            self.session.privacy = Privacy.PRIVATE
            self._do(check([_PARTY[0]]).edit)
            self.session.privacy = Privacy.USUAL
        for id in lurking.some(self._hidden):
            edit, *given = lurking.choice(
                [
                    (outcome_edits.apply, [id], Damage(lurking.choice([1, 999]))),
                    (check([id]).edit,),
                    (self._cast_spell, id, lurking.words(), lurking),
                    (roster.set_standing, _FIGHT, [id], lurking.choice(list(Standing))),
                ]
            )
            self._do(edit, *given)
        self._pass_the_turn(0)

    def _pass_the_turn(self, times):
        """The turns of those who lie in wait are not counted."""
        if not current_encounter(self.documents).round:
            return
        while (waiting := self._is_hidden_turn()) or times:
            times -= not waiting
            self._do(fights.next_turn)

    def _is_hidden_turn(self):
        up = [s.creature for s in fights.lineup(self.documents, _FIGHT) if s.phase is Phase.ACTIVE]
        return bool(up) and set(up) <= set(self._hidden)

    def _in_view(self):
        return self._luck.public.choice([id for id in shown(self.documents) if id != _PARTY[0]])

    def _walk(self):
        self._do(self._stand, self._luck.public, _PARTY, self.dungeon.explored)

    def _start(self):
        self._do(fights.start, _FIGHT)

    def _attack(self):
        spell = self._luck[Secret.TRUE_NAMES].words()
        self._do(self._cast_spell, _VILLAIN, spell, self._luck.public)
        actor, target = self._luck.public.sample([_PARTY[0], self._in_view()], 2)
        offered = self.session.system.actions.offered(self.documents, actor, [target])
        self._do(perform_action.perform, offered[0])

    def _hurt(self):
        target, public = self._in_view(), self._luck.public
        if target not in _PARTY and public.maybe(0.3):
            self._do(roster.set_standing, _FIGHT, [target], Standing.SURRENDERED)
        else:
            self._do(outcome_edits.apply, [target], Damage(public.choice([20, 999])))

    def _cast_spell(self, draft, id, name, chance):
        area = Template(Shape.RADIUS, Box(*chance.choice(self.dungeon.explored)), 2)
        draft.narrate(id, f"casts {name}")
        draft.uses.append(AbilityUsed(id, name, _PARTY, area))

    def _lift_fog(self):
        """By a click in a room, or by a stroke that strays over any wall but the last room's."""
        public = self._luck.public
        tile, map = public.choice(self.dungeon.explored), self.documents.lookup(MAP)
        stroke = Region.of(set(Box(*tile).grown(1).tiles()) - set(self.dungeon.unexplored))
        region = stroke if public.maybe() else fog_edits.room(map, tile)
        self._do(fog_edits.paint, MAP, region, public.choice([FogLevel.CLEAR, FogLevel.REMEMBERED]))

    def _lay_zone(self):
        area = Template(Shape.RADIUS, Box(*self._luck.public.choice(self.dungeon.explored)), 3)
        self._do(add_zone, Zone(self._luck[Secret.TITLES].words(), MAP, area, revealed=True))

    def _draw(self):
        self._do(rolling.draw, _TABLE, tuple)
        self._do(use_rolled_result.reveal, draws_of(self.documents).latest[0])
