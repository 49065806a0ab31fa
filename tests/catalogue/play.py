"""Playing a scene's lines on its stage, and checking what it expects. See the README."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import fights, orders
from narrator_desk.campaign.map import editing, moves_and_reminders
from narrator_desk.campaign.orders import reactions
from narrator_desk.campaign.orders.order import Order, Stated, StatedAnswers
from narrator_desk.campaign.orders.targets import TargetFinder
from narrator_desk.grid.region import Region
from narrator_desk.model import places, reminders
from narrator_desk.model.encounters import current_encounter, running_fight
from narrator_desk.model.events import Noted, RuleNoted
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.questions import ReactionQuestion
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import costs
from narrator_desk.rules.mythlight.characters import points_and_levels
from narrator_desk.rules.mythlight.enums import Fact, Feat, Stat, Switch
from narrator_desk.rules.mythlight.events import Attacked, Checked
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.mythlight.map import move_triggers
from narrator_desk.rules.mythlight.rolling import attacks, checks, weapon_choice
from tests.catalogue.stage import Stage

_ROLLING = re.compile(r"(.*?)(?: rolling ([\d ]+))?")
_ALLOWANCES = {
    "points left": lambda documents, hero: points_and_levels.trait_points(documents, hero).left,
    "companions": figures.companion_limit,
    "crafting tier": lambda d, hero: figures.changed(d, hero, Stat.CRAFTING_TIER, 0, None),
    "known crafts": lambda d, hero: figures.changed(d, hero, Stat.KNOWN_CRAFTS, 0, None),
    "trait points": lambda documents, hero: points_and_levels.trait_points(documents, hero).allowed,
    "feat points": lambda documents, hero: points_and_levels.feat_points(documents, hero).allowed,
    "carrying": lambda documents, hero: figures.encumbrance_limit(documents, hero).value,
}


def threes(count, sides):
    return [min(3, sides)] * count


class Narrator(StatedAnswers):
    """Answers what only a narrator can know as the scene has said to."""

    def __init__(self, play, stated, given):
        super().__init__(threes, stated, given, rolling=True)
        self._play = play

    def whether(self, key, label, proposal=False):
        asked_by_a_rule = key.startswith(("ask ", "lift fatigue")) or key in ("fear", "checked")
        return super().whether(key, label, self._play.says_yes if asked_by_a_rule else proposal)

    def amount(self, key, label, proposal, low=0, high=999):
        spent = self._play.spends if key == "chosen" else None
        return super().amount(
            key, label, proposal if spent is None else min(max(spent, low), high), low, high
        )

    def pick(self, key, label, options, proposal):
        named = options if isinstance(options, Mapping) else {str(each): each for each in options}
        if key not in (
            "result",
            "cost",
            "cover",
            "grip",
            "attacker light",
            "target light",
            "light",
        ):
            wanted = (
                named[name] for word in self._play.choices for name in named if word in name.lower()
            )
            proposal = next(wanted, proposal)
        return super().pick(key, label, named, proposal)

    def spot(self, label, creature, named, proposal):
        goal = self._play.goal
        return super().spot(label, creature, named, goal if goal in named.values() else proposal)


class Play:
    def __init__(self, edition, entry, lines):
        stage = Stage(edition, entry)
        self.lines = [line for line in lines if not stage.set_up(line)]
        self.entry, self.table, self.choices = entry, stage.table(), stage.choices[::-1]
        self.without = Stage(edition, entry).cast["hero"], stage.cast["hero"].level
        self.documents, self.says_yes, self.spends, self.goal = (
            self.table.documents,
            False,
            None,
            None,
        )
        self.drafts, self.story = [], []
        while self.lines and self._prepare(self.lines[0]):
            self.lines.pop(0)
        if stage.fighting:
            self.order("start the fight")

    def run(self):
        for line in self.lines:
            self.story.append(f"> {line}")
            try:
                if line.startswith("expect "):
                    self.expect(line.removeprefix("expect "))
                elif not self._prepare(line):
                    self.drafts = []
                    self.do(line)
            except Exception as error:
                error.add_note("\n".join(self.story))
                raise

    def _prepare(self, line):
        """Say whether it only settles how the narrator will answer."""
        if line in ("say yes", "say no"):
            self.says_yes = line == "say yes"
        elif found := re.fullmatch(r"choose (.+)", line):
            self.choices.insert(0, found[1].lower())
        elif found := re.fullmatch(r"spend (\d+)", line):
            self.spends = int(found[1])
        elif found := re.fullmatch(r"go to (\d+) (\d+)", line):
            self.goal = int(found[1]), int(found[2])
        else:
            return False
        return True

    def do(self, line):
        text, taken, finder = line, (), TargetFinder(self.documents, ())
        while (split := reactions.split_off(text, finder)) and split[0]:
            text, taken = split[0], (split[1], *taken)
        text, faces = _ROLLING.fullmatch(text).groups()
        stated = Stated(tuple(map(int, (faces or "").split())), reactions=taken)
        for pattern, act in self._directions().items():
            if found := re.fullmatch(pattern, text, re.IGNORECASE):
                act(stated, *found.groups())
                break
        else:
            self.order(line)
        self._meet_zones()

    def order(self, text):
        session = self.table.session
        found = orders.read(text, self.documents, (), self.table.bundled, session.recorded)
        assert found, "That is not an order."
        self._apply(found[0])

    def _apply(self, order):
        answers = Narrator(self, order.stated, order.instead_of.given if order.instead_of else {})
        draft = self.table.session.apply(
            order.name, order.carry_out, answers, None, order.instead_of
        )
        self.drafts.append(draft)
        self.story += [f"    {e.line()}" for e in draft.events] + [
            f"    ! {e}" for e in draft.flags
        ]
        return draft

    def _edit(self, stated, edit):
        return self._apply(Order("", "Scene", edit, stated))

    def _directions(self):
        return {
            r"turn of (\w+)": self._turn_of,
            r"next fight": self._next_fight,
            r"rough row (\d+)": self._rough_row,
            r"(\w+) ambushes": self._ambush,
            r"next scene": self._next_scene,
            r"move (\w+) to (\d+) (\d+)": self._move,
            r"check (\w+) (\w+) against (\d+)": self._check,
            r"(\w+) makes opportunity attack on (\w+)": self._opportunity_attack,
        }

    def _turns_until(self, stated, done):
        """Dice and Reactions go to whichever turn has a use for them."""
        for _ in range(20):
            answers = Narrator(self, stated, {})
            self.drafts.append(draft := self.table.session.apply("Next", fights.next_turn, answers))
            self.story += [f"    {each.line()}" for each in draft.events]
            stated = Stated(tuple(answers._faces), reactions=tuple(answers._reactions))
            if done(running_fight(self.documents)):
                return
        raise AssertionError("That turn never came.")

    def _rough_row(self, stated, y):
        map = Battlefield.under(self.documents, self.table["hero"].id).map
        row = Region.of((x, int(y)) for x in range(20))
        self._edit(stated, lambda draft: editing.paint(draft, map.id, row, Ground.MUD))

    def _ambush(self, stated, name):
        fight, id = current_encounter(self.documents), self.table[name].id
        self._edit(stated, lambda draft: turns.set_ambush(draft, fight.id, (id,), True))
        self.order("start the fight")

    def _turn_of(self, stated, name):
        self._turns_until(stated, lambda fight: fight.active == self.table[name].id)

    def _next_scene(self, stated):
        scene = running_fight(self.documents).round
        self._turns_until(stated, lambda fight: fight.round > scene)

    def _next_fight(self, stated):
        def edit(draft):
            fight = running_fight(draft).id
            fights.end(draft)
            fights.reset(draft, fight)
            fights.start(draft, fight)

        self._edit(stated, edit)

    def _move(self, stated, name, x, y):
        id = self.table[name].id
        field = Battlefield.under(self.documents, id)
        mover = self.table.session.system.maps.mover(self.documents, field, id, MoveType.WALK)
        move = mover.preview([field.creatures[id].box[:2], (int(x), int(y))])
        self._meet_zones(stated, partial(moves_and_reminders.make_move, move=move))

    def _meet_zones(self, stated=Stated(), first=None):  # noqa: B008
        """Whatever waits for the narrator is played at once, but for opportunity attacks."""

        def due(documents):
            waiting = reminders.waiting(documents)
            return next(
                (e for e in waiting if e.at and e.action != move_triggers.OPPORTUNITY), None
            )

        def edit(draft):
            if first:
                first(draft)
            while reminder := due(draft):
                fights.resolve_reminder(draft, reminder)

        if first or due(self.documents):
            self._edit(stated, edit)

    def _check(self, stated, name, feat, score):
        id = self.table[name].id
        self._edit(stated, lambda draft: checks.passes(draft, id, Feat(feat.lower()), int(score)))

    def _opportunity_attack(self, stated, name, target):
        attacker, id = self.table[name], self.table[target].id
        weapon = next((each for each in attacker.weapons if each.melee), weapon_choice.UNARMED)
        self._edit(
            stated, lambda d: attacks.with_weapon(d, attacker.id, weapon, id, Fact.OPPORTUNITY)
        )

    def expect(self, what):
        for pattern, seen in self._expectations().items():
            if found := re.fullmatch(pattern, what, re.IGNORECASE):
                got, wanted = seen(*found.groups())
                assert got == wanted, f"expected {what}, and got {got}"
                return
        raise AssertionError(f"A scene cannot expect “{what}”.")

    def _expectations(self):
        return {
            r"(hit|miss|pass|fail)": lambda word: (
                self._roll().verdict.succeeds,
                word in ("hit", "pass"),
            ),
            r"bonus (.+)": lambda bonus: (self._roll().bonus, _number(bonus)),
            r"dice (\d+)": lambda dice: (len(self._roll().faces.values), int(dice)),
            r"(no )?warning": lambda no: (any(draft.flags for draft in self.drafts), not no),
            r"(not )?offered": lambda no: (self._is_offered(), not no),
            r"(no )?reminder": lambda no: (self._has_reminded(), not no),
            r"(no )?opportunity attack": lambda no: (self._provokes(), not no),
            r"(no )?recipe": lambda no: (self._knows_recipe(), not no),
            r"uses (\d+)": lambda left: (self._uses_left(), int(left)),
            rf"(hero|ally) ({'|'.join(_ALLOWANCES)}) ([+-]\d+)": self._allowance,
            r"(\w+) at (\d+) (\d+)": lambda name, x, y: (self._place(name), (int(x), int(y))),
            r"(\w+) shows nothing": lambda name: (self.table[name].shown_statuses, ()),
            r"(\w+) carries (.+)": lambda name, item: (
                any(each.name == item for each in self.table[name].inventory),
                True,
            ),
            r"(\w+) is (\w+)": lambda name, size: (self.table[name].size.value, size),
            r"(\w+) (has|lacks) ([a-z ]+?)(?: (\d+))?": self._condition,
            r"(\w+) (.+)": self._figures,
        }

    def _events(self):
        return [event for draft in self.drafts for event in draft.events]

    def _roll(self):
        log = self.table.session.log
        return [e for each in log for e in each.events if isinstance(e, Attacked | Checked)][
            -1
        ].result

    def _is_offered(self):
        asked = (each for draft in self.drafts for each in draft.ask.asked)
        return any(
            isinstance(e, ReactionQuestion) and e.reaction.name == self.entry.name for e in asked
        )

    def _has_reminded(self):
        notes = (each for each in self._events() if isinstance(each, Noted | RuleNoted))
        return any(self.entry.name in each.line() for each in notes)

    def _provokes(self):
        return any(e.action == move_triggers.OPPORTUNITY for e in reminders.waiting(self.documents))

    def _knows_recipe(self):
        hero, known = self.table["hero"], []
        craft = Happening(hero.id, facts=frozenset({Fact.CRAFTING}))
        self._edit(
            Stated(), lambda d: known.append(modifiers.is_on(d, hero, Switch.KNOWS_RECIPE, craft))
        )
        return known[-1]

    def _uses_left(self):
        hero = self.table["hero"]
        held = [each for each in hero.powers() if each.id == self.entry.id]
        return costs.uses_left(self.documents, hero, held[0]) if held else 0

    def _allowance(self, name, which, more):
        plain, level = self.without
        plain = replace(plain, level=level)
        of = partial(_ALLOWANCES[which], self.documents)
        return of(self.table[name]) - of(plain), int(more)

    def _named(self, name):
        """A companion that the entry has built goes by the entry's name."""
        return self.entry.name if name == "built" else name

    def _place(self, name):
        token = places.token_of(self.documents, self.table[name].id)
        return token and (token.x, token.y)

    def _condition(self, name, verb, condition, stacks):
        name = self._named(name)
        borne = {key.lower(): n for key, n in self.table.conditions(name).items()}
        borne["unconscious"] = borne.get(
            "unconscious", figures.is_down(self.documents, self.table[name])
        )
        got = borne.get(condition.lower().replace("silanced", "silenced"), 0)
        return (got, int(stacks)) if stacks else (got > 0, verb == "has")

    def _figures(self, name, listed):
        wanted = {
            label.lower(): _number(n)
            for label, _, n in (e.strip().rpartition(" ") for e in listed.split(","))
        }
        name = self._named(name)
        shown = {label.lower(): value for label, value in self.table.show(name).items()}
        creature, fight = self.table[name], running_fight(self.documents)
        shown["gold"] = creature.coins.gold
        if state := fight and fight.turn_states.get(creature.id):
            shown["reactions"] = max(
                figures.reactions(self.documents, creature).value - state.reactions, 0
            )
            shown["actions"] = max(figures.actions(self.documents, creature).value, 0)
            if fight.active == creature.id:
                shown["actions"] = max(state.actions - state.spent, 0)
        for feat in Feat:
            shown.setdefault(feat.value, figures.feat(self.documents, creature, feat).value)
        return {label: shown.get(label, 0) for label in wanted}, wanted


def _number(text):
    return int(text.replace("−", "-"))
