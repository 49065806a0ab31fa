"""Sightings, reinforcements, endings, loot, traps and checks in a keyed dungeon."""

from random import Random

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import (
    belongings,
    document_edits,
    fight_endings,
    fights,
    loot,
    roster,
    validation,
)
from narrator_desk.campaign.dry_run import DryRun
from narrator_desk.campaign.map import editing, rooms, token_edits, traps
from narrator_desk.campaign.map.booklet import booklet_text
from narrator_desk.campaign.map.sightings import groups_in_sight
from narrator_desk.campaign.players import fog_edits
from narrator_desk.campaign.players.handouts import page_handout
from narrator_desk.exchange import packs
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.model import places
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.encounters import Encounter, Stage, Standing, running_fight
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.model.markdown_secrets import passages
from narrator_desk.model.party_stash import STASH
from narrator_desk.model.questions import FigureQuestion
from narrator_desk.refusal import Refusal
from narrator_desk.rules.system import Phase
from tests.fixtures import five_rooms
from tests.fixtures.five_rooms import MAP, edit, named, open_door, room
from tests.fixtures.game_table import GameTable


def in_sight(table):
    return [each.name for each in groups_in_sight(table.documents)]


def meet(table, *names):
    for name in names:
        edit(table, fights.meet, named(table, name).id)


def members(table, name):
    return [each.creature for each in named(table, name).roster]


def test_a_group_is_seen_through_an_open_door_and_not_through_lifted_fog(barrow):
    whole = Region.filling(barrow.documents.lookup(MAP).box)
    edit(barrow, fog_edits.paint, MAP, whole, FogLevel.CLEAR)
    assert in_sight(barrow) == []
    edit(barrow, open_door, "guardroom")
    assert in_sight(barrow) == ["Guards"]
    edit(barrow, roster.set_hidden, named(barrow, "Guards").id, members(barrow, "Guards"), True)
    assert in_sight(barrow) == []


def test_in_the_dark_a_group_is_seen_by_its_own_torch(barrow):
    edit(barrow, editing.set_ambient, MAP, LightLevel.DARK)
    edit(barrow, open_door, "guardroom")
    assert in_sight(barrow) == []
    edit(barrow, token_edits.give_light, members(barrow, "Guards"), Light(0, 0, bright=2, dim=3))
    assert in_sight(barrow) == ["Guards"]


def test_reinforcements_keep_their_places_and_health_and_are_numbered_on(barrow):
    (hand,) = members(barrow, "Kennel hands")
    health = barrow.session.system.creatures.vitals(barrow.documents, hand).maximum
    meet(barrow, "Guards")
    turn = running_fight(barrow.documents).active
    meet(barrow, "Kennel hands")
    fight, token = running_fight(barrow.documents), places.token_of(barrow.documents, hand)
    assert (fight.name, fight.active, token.x, token.y) == ("Guards", turn, 17, 3)
    assert barrow["goblin 3"].id == hand
    assert barrow.session.system.creatures.vitals(barrow.documents, hand).maximum == health
    barrow.do(*["next turn"] * 6)
    rows = fights.lineup(barrow.documents, fight.id)
    assert hand in [row.creature for row in rows if row.phase is not Phase.OUT]
    assert [each.name for each in places.waiting_nearby(barrow.documents)] == ["The Wight"]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_befalls_the_groups_resetting_them_puts_each_back_in_its_room(barrow, seed):
    chance, documents = Random(seed), barrow.documents
    ids = sorted(documents.all(Encounter), key=lambda each: each.name)

    def state():
        npcs = (documents.lookup(m.creature) for e in ids for m in documents.lookup(e.id).roster)
        tokens = places.all_tokens(documents)
        return [(e.id, e.name, e.owner, e.wounds, e.coins, e.inventory, tokens[e.id]) for e in npcs]

    before, everyone = state(), [m.creature for each in ids for m in each.roster]
    for _ in range(25):
        group, npc = chance.choice(ids).id, chance.choice(everyone)
        step = chance.choice(
            [
                *[(fights.meet, group)] * 4,
                (fights.end,),
                (fights.make_current, None),
                (fights.reset, group),
                (lambda d, npc=npc: d.put(replace(d.lookup(npc), wounds=999)),),
                (lambda d: loot.take(d, loot.of_the_beaten(d, everyone)),),
            ]
        )
        waits = documents.lookup(documents.lookup(npc).owner).stage is Stage.PREPARED
        if waits and step[0].__name__ == "<lambda>":
            continue  # That would be preparing it otherwise.
        try:
            edit(barrow, *step)
        except Refusal:
            continue
        validation.check(documents)
    for each in ids:
        edit(barrow, fights.reset, each.id)
    assert state() == before


def test_reinforcements_are_ordered_in_by_name_or_as_the_nearest(barrow):
    meet(barrow, "Guards")
    barrow.do("bring in the wight", "bring in reinforcements")
    joined = running_fight(barrow.documents).reinforcements
    assert joined == (named(barrow, "The Wight").id, named(barrow, "Kennel hands").id)
    with pytest.raises(Refusal, match="No group that is waiting"):
        barrow.do("bring in kennel hands")


def test_deleting_a_fight_sends_its_reinforcements_back(barrow):
    meet(barrow, "Guards", "The Wight")
    edit(barrow, document_edits.delete, named(barrow, "Guards").id)
    assert [each.name for each in room(barrow, 4).encounters()] == ["The Wight"]
    assert barrow.documents.lookup(members(barrow, "The Wight")[0]).name == "Wight"


def test_the_ending_tells_each_fate_and_has_the_loot_of_those_who_did_not_get_away(barrow):
    meet(barrow, "Guards", "Kennel hands", "The Wight")
    barrow.do("goblin 1 takes 999", "goblin 2 flees", "wight surrenders", "end the fight")
    fight = named(barrow, "Guards")
    assert fight_endings.account(barrow.documents, fight)[1:] == [
        "Down: Goblin 1.",
        "Fled: Goblin 2.",
        "Still standing: Goblin 3.",
        "Surrendered: Wight.",
    ]
    found = loot.of_the_beaten(barrow.documents, members(barrow, "Guards"))
    assert [each.label for each in found] == ["4 silver", "Iron key"]
    assert [each.title for each in rooms.fought_in(barrow.documents, fight)] == ["2. Guardroom"]
    edit(barrow, loot.take, found)
    assert barrow["Ann"].coins == barrow["Bo"].coins == Coins(silver=2)
    assert barrow.documents.lookup(STASH).inventory == (Item("Iron key"),)
    with pytest.raises(Refusal, match="no longer there"):
        edit(barrow, loot.take, found)


def test_a_weapon_can_be_taken_and_claws_cannot_and_a_reset_gives_it_back():
    table = GameTable.of("mythlight")
    table.session.apply("Build", five_rooms.build)
    (wight,) = members(table, "The Wight")
    edit(table, belongings.add, wight, [table.session.system.goods.find(table.documents, "Dagger")])
    meet(table, "The Wight")
    edit(table, roster.set_standing, named(table, "The Wight").id, [wight], Standing.CAPTURED)
    found = loot.of_the_beaten(table.documents, [wight])
    assert [each.label for each in found] == ["Iron key", "Dagger"]
    edit(table, loot.take, found, "Ann")
    assert "Dagger" in [each.name for each in table["Ann"].weapons]
    assert [each.name for each in table.documents.lookup(wight).weapons] == ["Attack"]
    edit(table, fights.reset, named(table, "The Wight").id)
    assert [each.name for each in table.documents.lookup(wight).weapons] == ["Attack", "Dagger"]


def test_loot_that_is_taken_is_struck_out_of_the_key(barrow):
    coins, ring = loot.in_key(room(barrow, 2))
    edit(barrow, loot.take, [ring], "Bo")
    assert barrow["Bo"].inventory == (Item("Signet ring", worth=Coins(gold=5)),)
    assert "6 gold, ~~Signet ring (worth 5 gold)~~. In the barrel." in room(barrow, 2).text
    assert loot.in_key(room(barrow, 2)) == [coins]
    with pytest.raises(Refusal, match="no longer there"):
        edit(barrow, loot.take, [ring], "Bo")


@pytest.mark.parametrize(
    ("written", "coins", "items"),
    [
        ("1,200 gp, and 3 silver pieces", Coins(silver=3, gold=1200), []),
        ("2d1 x 10 gold", Coins(gold=20), []),
        ("2 pearls (worth 10 gold), 50 feet of twine", Coins(), ["2 × pearls", "50 feet of twine"]),
        ("3d1 x Feather, Idol (worth 3 cows)", Coins(), ["3 × Feather", "Idol (worth 3 cows)"]),
    ],
)
def test_loot_is_read_as_narrators_write_it(barrow, written, coins, items):
    edit(barrow, rooms.write, MAP, room(barrow, 1).pin.id, f"Treasure: {written}")
    edit(barrow, loot.take, loot.in_key(room(barrow, 1)), "Ann")
    assert (barrow["Ann"].coins, list(map(str, barrow["Ann"].inventory))) == (coins, items)


def test_a_trap_does_what_its_hazard_or_its_words_say(barrow):
    (pit,), (needle,) = (traps.traps_of(room(barrow, n)) for n in (4, 5))
    edit(barrow, traps.spring, pit, ["Ann"])
    edit(barrow, traps.spring, needle, ["Bo"])
    assert (barrow["Ann"].wounds, barrow["Bo"].wounds) == (3, 2)
    assert barrow.documents.lookup(MAP).hazards[0].revealed
    edit(barrow, traps.disarm, *traps.traps_of(room(barrow, 4)))
    assert not traps.traps_of(room(barrow, 4))
    assert not barrow.documents.lookup(MAP).hazards


@pytest.mark.parametrize("edition", ["april", "july"])
def test_a_written_check_names_its_feat_and_score(edition):
    table = GameTable.of("mythlight", edition=edition)
    table.session.apply("Build", five_rooms.build)
    system = table.session.system
    given = system.read_check(table.documents, "CS 11 Tinker")
    trial = DryRun(table.session, system.actions.check(["Ann"]).edit, given, rolling=True)
    score = next(e for e in trial.answers.asked if isinstance(e, FigureQuestion) and e.key == "cs")
    assert score.answer.of(score.figure).value == 11
    assert "Tinker" in trial.draft.events[0].line()


def test_players_get_only_the_passage_that_is_picked_out_of_a_key(barrow):
    edit(barrow, rooms.add_paragraph, MAP, room(barrow, 1).pin.id, "Loot: Crown <!--\nof tin -->")
    porch = room(barrow, 1)
    page, (span,) = porch.page, passages(porch.text)
    assert page_handout(barrow.documents, page).markdown == ""
    assert page_handout(barrow.documents, page, porch.in_page(span)).markdown.startswith("> Wet")
    selected = page_handout(barrow.documents, page, (0, len(page.text))).markdown
    assert "Dice lie" in selected
    assert not any(word in selected for word in ("Crown", "tin", "Signet", "Guards", "Needle"))


def test_a_booklet_tells_of_groups_and_hazards_that_the_key_does_not(barrow):
    shrine = booklet_text(barrow.documents, room(barrow, 4).page).split("## ")[4]
    assert shrine.split("\n\n")[:3] == [
        "4. Shrine\n**Trap** Pit. Under the rushes.",
        "**Creatures** Wight",
        "**On the floor** Pit, 3 damage",
    ]


def test_a_pack_of_a_place_has_every_group_as_it_waited(barrow):
    meet(barrow, "Guards", "The Wight")
    packed = packs.packed(barrow.documents, [room(barrow, 1).page])
    groups = {each.name: len(each.roster) for each in packed if isinstance(each, Encounter)}
    assert groups == {"Guards": 2, "Kennel hands": 1, "The Wight": 1}
    assert sum(isinstance(each, Creature) for each in packed) == 4


@pytest.mark.parametrize(
    ("words", "shown"), [("Searching, hard", "Searching"), ("Spot the hidden lever", "a skill")]
)
def test_players_see_a_written_checks_skill_and_never_its_phrase(words, shown):
    table = GameTable.of("simple-attack")
    table.session.apply("Build", five_rooms.build)
    system = table.session.system
    given = system.read_check(table.documents, words)
    trial = DryRun(table.session, system.actions.check(["Ann"]).edit, given, rolling=True)
    assert trial.draft.events[0].public_roll().action == shown
