"""A recap tells what the players saw, and keeps the rest in secret paragraphs."""

import random
from datetime import date

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import (
    belongings,
    document_edits,
    evenings_and_quests,
    fights,
    outcome_edits,
    roster,
    shops,
)
from narrator_desk.campaign.downtime.time_skip import TimeSkip, pass_time
from narrator_desk.campaign.orders.order_effects import roll_amount
from narrator_desk.campaign.players.aliases import reveal_name
from narrator_desk.campaign.players.handouts import handout
from narrator_desk.campaign.players.story_text import paragraph
from narrator_desk.campaign.tables import rolling, use_rolled_result
from narrator_desk.dice.notation import parse
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.calendar import HOUR
from narrator_desk.model.clock import Activity
from narrator_desk.model.effects import Damage, GiveCondition, Healing
from narrator_desk.model.encounters import Side, Standing
from narrator_desk.model.events import Heading, NamedRef, NarratorNote, Noted, OutcomeApplied
from narrator_desk.model.journal import Evenings, Note, Quest, QuestState, SessionPlan
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.model.tables.table import Row
from narrator_desk.model.tables.table import Table as RandomTable
from narrator_desk.model.witnessed_events import StoryEvent, StoryEventKind
from narrator_desk.rules.mythlight import counters
from tests.fixtures.crypt import DOOR, Crypt, hide, revise
from tests.fixtures.mythlight_fight import MythlightFight, npc
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero

GAMES = "mythlight", "simple-attack"


class Evening:
    def __init__(self, rules="mythlight", begun=True):
        self.simple = rules == "simple-attack"
        party = "Odo", "Yevna"
        self.fight = fight = (
            SimpleAttackFight(*map(hero, party)) if self.simple else MythlightFight(*party)
        )
        self.do = fight.do
        if begun:
            self.do(evenings_and_quests.begin_evening)

    def foe(self, name, **fields):
        statblock = replace(boss(name, hp=20) if self.simple else npc(name), **fields)
        self.do(document_edits.save, statblock)
        return statblock

    def start_fight(self, *foes, hidden=(), name="Vampire’s ambush"):
        self.do(lambda draft: fights.make_current(draft, fights.create(draft, name)))
        for each in foes:
            self.do(roster.add_to_roster, self.fight.encounter.id, each)
        hide(self.fight, *hidden)
        self.do(fights.start, self.fight.encounter.id)

    def attack(self, actor, target, finishing=False):
        fight = self.fight

        def edit(draft):
            fight.system.actions.offered(draft, fight[actor].id, fight.ids(target))[0].edit(draft)
            if finishing:
                outcome_edits.apply(draft, fight.ids(target), Damage(999))

        self.do(edit)

    def note(self, text):
        self.do(lambda draft: draft.tell(NarratorNote(text)))

    def draw(self, result, shown=False):
        self.do(
            document_edits.save, omens := RandomTable(name="Vampire omens", rows=(Row(result),))
        )
        self.do(rolling.draw, omens.id, tuple)
        if shown:
            self.do(use_rolled_result.reveal, draws_of(self.fight.documents).latest[0])

    def quest(self, name, *states):
        self.do(document_edits.save, quest := Quest(name=name))
        for state in states:
            self.do(evenings_and_quests.set_quest_state, quest.id, state)

    def end(self):
        self.do(evenings_and_quests.end_evening, self.fight.session.log, date(2027, 1, 4))
        (recap,) = self.fight.documents.all(Note)
        self.whole, self.public = recap.text, handout(self.fight.documents, recap.text).markdown
        return self.public.split("\n\n")[2:]


@pytest.fixture(params=GAMES)
def evening(request):
    return Evening(request.param)


def test_an_evening_reads_as_a_story(evening):
    fight, ghoul = evening.fight, evening.foe("Ghoul")
    evening.quest("The lost bell", QuestState.ACTIVE)
    evening.draw("A crow follows you", shown=True)
    evening.start_fight(ghoul, ghoul, ghoul, evening.foe("Count Vladek", alias="A stranger"))
    evening.attack("Odo", "Ghoul 2", finishing=True)
    fight.apply("Yevna", Damage(fight.health("Yevna")))
    evening.attack("Odo", "Ghoul 3", finishing=True)
    fight.apply("Yevna", Healing(5))
    evening.do(roster.set_standing, fight.encounter.id, fight.ids("Count Vladek"), Standing.FLED)
    evening.do(fights.end)
    evening.do(belongings.receive, fight["Odo"].id, [Item("Bell", text="Cursed")], Coins(gold=3))
    assert evening.end() == [
        "The party took up a quest: The lost bell. “A crow follows you”.",
        "A fight broke out with three Ghouls and a stranger. Odo brought down two of the Ghouls. "
        "Yevna fell, but got up again. The stranger fled.",
        "Odo gained Bell and 3 gold.",
        "## Quests under way",
        "- The lost bell",
    ]


def test_the_narrators_side_is_in_secret_paragraphs(evening):
    evening.do(document_edits.save, plan := SessionPlan(name="Vampire night"))
    evening.do(evenings_and_quests.choose_plan, plan.id)
    evening.note("100%% a vampire")
    evening.draw("A vampire bat")
    evening.quest("Stake the vampire")
    count = evening.foe("Vampire Lord", alias="Beggar")
    evening.start_fight(count, evening.foe("Vampire spawn"), hidden=["Vampire spawn"])
    evening.attack("Vampire spawn", "Odo")
    evening.do(fights.end)
    assert evening.end() == ["A fight broke out. Foes: Beggar."]
    for secret in (
        *("Vampire night", "a vampire", "Vampire omens: A vampire bat", "Stake the vampire"),
        *("Vampire’s ambush", "Beggar is Vampire Lord.", "Never seen: Vampire spawn."),
    ):
        assert secret in evening.whole


def test_no_line_is_about_moves_turns_or_rules(evening):
    evening.start_fight(evening.foe("Ghoul"))
    evening.do(lambda draft: draft.tell(Noted("Dash: move twice as far.")))
    evening.fight.next(7)
    evening.do(fights.end)
    evening.end()
    assert not any(word in evening.whole for word in ("move", "Initiative", "turn", "Round", "Sce"))


def test_an_evening_of_secrets_has_no_heading(evening):
    evening.note("The mayor did it")
    evening.start_fight(evening.foe("Spy"), hidden=["Spy"])
    evening.fight.next(4)
    evening.fight.apply("Spy", Damage(999))
    evening.do(fights.end)
    evening.end()
    assert evening.public == "Played on 4 January 2027."


def test_there_is_time_to_hide_or_disguise_a_creature_that_was_just_added(evening):
    for name in "Vampire", "Assassin":
        evening.do(fights.add, evening.foe(name))
    revise(evening.fight, "Vampire", alias="Beggar")
    hide(evening.fight, "Assassin")
    evening.fight.next(3)
    assert evening.end() == ["A fight broke out. Foes: Beggar. The fight is not over yet."]


def test_names_are_those_that_the_players_knew_at_the_time(evening):
    evening.start_fight(evening.foe("Count Vladek", alias="Beggar"))
    evening.attack("Odo", "Count Vladek")
    evening.do(reveal_name, evening.fight.ids("Count Vladek"))
    evening.attack("Odo", "Count Vladek", finishing=True)
    evening.do(fights.end)
    evening.do(document_edits.delete, evening.fight.encounter.id)
    assert evening.end() == [
        "A fight broke out. Foes: Beggar. Beggar became known as Count Vladek. "
        "Odo brought down Count Vladek."
    ]


def test_what_was_done_unseen_stays_untold_when_the_doer_comes_out(evening):
    evening.start_fight(evening.foe("Ghoul"), evening.foe("Assassin"), hidden=["Assassin"])
    evening.attack("Assassin", "Odo", finishing=True)
    hide(evening.fight, "Assassin", hidden=False)
    evening.do(fights.end)
    (told,) = evening.end()
    assert told.startswith("A fight broke out. Foes: Ghoul. Odo fell.")
    assert told.endswith("Assassin joined in.")


def test_only_those_in_sight_on_the_map_are_met(evening):
    fight = evening.fight
    fight.prepare(evening.foe("Hermit"), evening.foe("Vampire"))
    crypt = Crypt(fight)
    for name, tile in ("Odo", (1, 2)), ("Hermit", (7, 2)), ("Vampire", (12, 2)):
        crypt.put(name, tile)
    crypt.swing(DOOR)
    crypt.put("Odo", (2, 2))
    crypt.swing(DOOR, open=False)
    assert evening.end() == ["Met on the way: Hermit."]


def test_an_ally_is_known_by_whom_it_attacks(evening):
    evening.start_fight(evening.foe("Ghoul"), evening.foe("Fang"))
    evening.attack("Odo", "Ghoul")
    evening.attack("Fang", "Ghoul")
    evening.do(fights.end)
    assert evening.end() == ["A fight broke out. Foes: Ghoul. Fang fought at the party’s side."]


def test_what_is_undone_or_taken_back_is_not_told(evening):
    fight = evening.fight
    evening.quest("A slip of the mouse", QuestState.DONE, QuestState.UNHEARD)
    evening.start_fight(evening.foe("Ghoul"))
    fight.apply("Odo", Damage(999))
    fight.session.undo()
    fight.apply("Ghoul", Damage(20))
    evening.do(outcome_edits.take_back, fight.events(OutcomeApplied)[-1])
    evening.do(fights.end)
    assert evening.end() == ["A fight broke out. Foes: Ghoul."]


def test_the_partys_fallen_are_told_apart_from_the_others(evening):
    evening.start_fight(evening.foe("Ghoul"), evening.foe("Ogre"))
    for name in "Ghoul", "Odo", "Ogre":
        evening.fight.apply(name, Damage(evening.fight.health(name)))
    evening.do(fights.end)
    assert evening.end()[0].endswith(". Ghoul and Ogre fell. Odo fell.")


def test_feigning_death_reads_as_falling():
    evening = Evening("simple-attack")
    evening.start_fight(evening.foe("Ogre"))
    evening.fight.apply("Ogre", GiveCondition("Feigning death", "feigning death"))
    evening.do(fights.end)
    assert evening.end() == ["A fight broke out. Foes: Ogre. Ogre fell."]


def test_a_characters_death_is_told():
    evening = Evening()
    evening.do(counters.set_dead, evening.fight["Odo"].id, True)
    assert evening.end() == ["Odo died."]


def test_trade_and_time_are_told_without_the_shops_name(evening):
    stocked, odo = StockItem(Item("Rope", worth=Coins(gold=1))), evening.fight["Odo"].id
    evening.do(document_edits.save, shop := Shop(name="The cult’s front", stock=(stocked,)))
    revise(evening.fight, "Odo", coins=Coins(gold=5))
    evening.do(shops.buy, shop.id, stocked.id, odo)
    evening.do(pass_time, TimeSkip(Activity.REST, HOUR, (odo,)), None)
    evening.do(shops.sell, shop.id, odo, evening.fight["Odo"].inventory[0])
    bought, later = evening.end()
    assert bought == "Odo bought Rope."
    assert later.startswith("Time passed: 1 hour of rest, to ")
    assert later.endswith(". Odo sold Rope.")


def test_lines_from_before_any_story_was_kept_are_secret():
    evening = Evening(begun=False)
    for event in Noted("The mayor did it."), Heading("Vampire’s ambush begins"), Heading("Scene 2"):
        evening.do(lambda draft, event=event: draft.tell(event))
    evening.do(document_edits.save, Evenings(evenings=1, playing=True))
    evening.draw("A crow!", shown=True)
    assert evening.end() == ["“A crow!”"]
    assert "%%The mayor did it.%%\n\n%%Vampire’s ambush begins%%\n\n%%Vampire om" in evening.whole


@pytest.mark.parametrize(
    ("name", "two"),
    [
        *(("Wolf", "Wolves"), ("Harpy", "Harpies"), ("Witch", "Witches"), ("Human", "Humans")),
        *(("Swordsman", "Swordsmen"), ("Priest of Rot", "Priests of Rot"), ("Rats", "Rats")),
        *(("A hooded figure", "hooded figures"), ("Thief", "Thieves"), ("Chief", "Chiefs")),
    ],
)
def test_several_of_one_name_are_counted(name, two):
    met = [StoryEvent(StoryEventKind.MET, NamedRef(id, name)) for id in "ab"]
    assert paragraph(met, ()) == f"The party came across two {two}."


def played(rules, seed, secrets):
    """The same evening for the players, with or without much going on behind their backs."""
    evening, chance, plot = Evening(rules), random.Random(seed), random.Random(seed)
    fight, seen = evening.fight, ["Ghoul 1", "Ghoul 2", "Vampire" if secrets else "Beggar"]

    def scheme():
        encounter = fight.encounter.id
        schemes = (
            lambda: evening.note(plot.choice(["Secret", "%%", "50%", "- a\n\n# b", "\\"])),
            lambda: evening.draw("An omen"),
            lambda: evening.quest("Unheard"),
            lambda: evening.do(roll_amount, parse("2d6")),
            lambda: fight.apply("Spy", plot.choice([Damage(999), Healing(999)])),
            lambda: evening.do(roster.set_side, encounter, fight.ids(*seen), plot.choice([*Side])),
            lambda: fight.apply(plot.choice(seen), GiveCondition("Possessed")),
        )
        for _ in range(plot.randrange(3) if secrets else 0):
            plot.choice(schemes)()

    ghoul, beggar = evening.foe("Ghoul"), evening.foe(seen[2], alias="Beggar" if secrets else "")
    spies = [evening.foe("Spy")] if secrets else []
    evening.start_fight(
        *spies, ghoul, ghoul, beggar, hidden=[each.name for each in spies], name=seen[2]
    )
    for _ in range(chance.randrange(10)):
        scheme()
        whom, action = chance.choice([*seen, "Yevna"]), chance.randrange(6)
        if action < 2:
            fight.apply(whom, Damage(fight.health(whom)) if action else Healing(5))
        elif action == 2:
            evening.attack("Odo", whom, finishing=True)
        elif action == 3:
            evening.draw("A crow", shown=True)
        elif action == 4:
            evening.quest(f"Errand {chance.randrange(99)}", chance.choice([*QuestState]))
        else:
            hide(fight, chance.choice(seen), hidden=chance.random() < 0.5)
    evening.do(fights.end)
    scheme()
    evening.end()
    return evening.public


@pytest.mark.parametrize("rules", GAMES)
def test_the_public_part_is_the_same_whatever_went_on_in_secret(rules):
    recaps = [played(rules, seed, secrets=False) for seed in range(60)]
    assert len(set(recaps)) > 30
    for seed, recap in enumerate(recaps):
        assert played(rules, seed, secrets=True) == recap, seed
