"""No move, placement, option or half-typed word on the map shows the players anything by chance."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import editing, token_edits
from narrator_desk.campaign.players.screen_filter import player_view
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import Entrance, Hazard, Lamp
from narrator_desk.model.places import occupants_of, put_tokens, token_of
from tests.fixtures.crypt import DOOR, SECRET_DOOR, VAULT, dig, on_map, tiles
from tests.fixtures.mythlight_fight import hero, npc
from tests.ui.features.map.painter import CTRL, RIGHT, SHIFT
from tests.ui.features.map.play.conftest import Player


class Keeper(Player):
    def do(self, edit):
        return self.narrator.desk.do("Set up", edit)

    def place(self, feature):
        self.do(lambda draft: editing.place_feature(draft, self.map.id, feature))

    def seen(self, map=None):
        return player_view(self.narrator.desk.documents, (), map)

    def labels(self):
        return [text for _, text in self.seen().map.terrain.labels]

    def vault_is_secret(self, map=None):
        seen = self.seen(map)
        return not (seen.map and tiles(seen) & set(VAULT.tiles()))


@pytest.fixture
def keeper(narrator):
    """Ann and Bo explore the vestry, and stand at the wall that hides the vault."""

    def lay_out(draft):
        map, ids = dig(draft), [document_edits.save(draft, hero(name)).id for name in ("Ann", "Bo")]
        places = dict(zip(ids, [(9, 1), (9, 3)], strict=True))
        token_edits.put(draft, map, places)

    narrator.desk.do("Set up", lay_out)
    return Keeper(narrator)


@pytest.fixture
def both(keeper):
    keeper.click((9, 3))
    keeper.click((9, 1), modifier=CTRL)
    return keeper


@pytest.mark.parametrize("prepared", [False, True])
def test_two_tokens_stop_at_a_wall_as_one_does(both, prepared):
    if prepared:
        both.do(lambda draft: fights.make_current(draft, waiting_fight(draft, both.map.id)))
        both.narrator.desk.select(list(both.board.field.creatures))
    both.take("Right")
    assert both.warnings()[1] == "✕ No open way leads there."
    both.take("Right", "Return")
    assert (both.at("Ann"), both.at("Bo"), both.vault_is_secret()) == ((9, 1), (9, 3), True)
    both.take("Left", "Left")
    assert (both.at("Ann"), both.at("Bo")) == ((7, 1), (7, 3))


def waiting_fight(draft, map):
    return draft.put(replace(draft.lookup(fights.create(draft, "Later")), map=map)).id


def test_a_group_is_dragged_through_a_wall_only_with_shift(both):
    both.drag((9, 1), (12, 1))
    assert (both.at("Ann"), both.vault_is_secret()) == ((9, 1), True)
    both.hold((9, 1), (12, 1))
    both.let_go((12, 1), SHIFT)
    assert (both.at("Ann"), both.at("Bo")) == ((12, 1), (12, 3))


@pytest.mark.parametrize("modifier", [{}, {"modifier": SHIFT}])
def test_one_whose_place_in_the_group_is_behind_a_wall_closes_up(keeper, modifier):
    keeper.drag((9, 1), (6, 1))
    keeper.drag((5, 0), (9, 4))
    keeper.hold((6, 1), (9, 1))
    keeper.let_go((9, 1), **modifier)
    assert (keeper.at("Ann"), keeper.vault_is_secret()) == ((9, 1), True)
    assert keeper.at("Bo") in {(8, 1), (9, 0), (9, 2), (8, 0), (8, 2)}


@pytest.fixture
def cellar(keeper):
    """Another crypt, with a hidden ally in its vault."""

    def lay_out(draft):
        fights.make_current(draft, fight := waiting_fight(draft, keeper.map.id))
        (spy,) = roster.add_to_roster(draft, fight, npc("Spy"), 1, Side.PARTY)
        roster.set_hidden(draft, fight, [spy], True)
        token_edits.put(draft, dig(draft, "Cellar"), {spy: (12, 2)})

    keeper.do(lay_out)
    return token_of(keeper.board.documents, keeper.narrator.named("Spy").id).map


def test_a_party_that_is_sent_to_another_map_shows_nothing_until_it_is_placed(keeper, cellar):
    keeper.drag((5, 0), (9, 4))
    before = keeper.seen()
    keeper.narrator.order("Send to another map")
    keeper.hover((12, 1), (1, 1))
    assert "Click where to put Ann" in keeper.narrator.reads(keeper.pane)
    assert (keeper.map.id, keeper.seen(), keeper.seen(cellar).map) == (cellar, before, None)
    keeper.click((1, 1))
    assert (keeper.at("Ann"), on_map(keeper.seen(cellar))) == ((1, 1), ["Ann", "Bo"])
    assert keeper.vault_is_secret(cellar)
    keeper.narrator.press("Ctrl+Z")
    assert (keeper.seen(), keeper.seen(cellar).map) == (before, None)


def test_the_party_is_proposed_at_the_entrance_and_escape_leaves_it_where_it_was(keeper, cellar):
    keeper.board.open(cellar)
    keeper.narrator.order("Bring the party to this map")
    keeper.take("Escape")
    assert (keeper.at("Ann"), keeper.seen(cellar).map) == (None, None)
    keeper.click((0, 2), button=RIGHT)
    keeper.narrator.pick_from_menu("Mark an entrance here")
    keeper.narrator.order("Bring the party to this map")
    keeper.take("Return")
    assert keeper.at("Ann") == (0, 2)


def test_a_character_who_joins_is_proposed_beside_the_others_and_no_hidden_ally(keeper, cellar):
    def join(draft):
        spy = replace(token_of(draft, keeper.narrator.named("Spy").id), map=keeper.map.id)
        here = occupants_of(draft, keeper.map.id).tokens
        put_tokens(draft, [spy, *here], on_top=True)
        document_edits.save(draft, hero("Cy"))

    keeper.do(join)
    keeper.take("Shift+V")
    assert keeper.at("Cy") is None
    keeper.take("Return")
    assert (keeper.at("Cy")[0] in (8, 9), keeper.vault_is_secret()) == (True, True)


def test_newcomers_are_unseen_until_their_place_is_accepted(keeper):
    keeper.narrator.order("add 2 thugs")
    keeper.take("Shift+V")
    assert on_map(keeper.seen()) == ["Ann", "Bo"]
    keeper.take("Return")
    assert on_map(keeper.seen()) == ["Ann", "Bo", "Thug 1", "Thug 2"]


def test_placing_ends_when_those_who_wait_are_undone(keeper):
    keeper.narrator.order("add 2 thugs")
    keeper.take("Shift+V", "Ctrl+Z")
    assert keeper.board.tool.name == "Select"


@pytest.mark.parametrize("finish", [("Return",), ()])
def test_choosing_label_for_the_next_one_leaves_a_pin_secret(keeper, narrator, finish):
    keeper.take("N")
    keeper.click((7, 2))
    narrator.type("The key is here")
    narrator.press(*finish)
    narrator.click("Label, for everyone")
    keeper.click((6, 4))
    narrator.type("Vestry")
    narrator.press("Return")
    assert keeper.labels() == ["Vestry"]
    pin, _ = keeper.map.notes
    assert (pin.text, pin.secret) == ("The key is here", True)


def test_a_label_is_shown_only_when_it_is_finished(keeper, narrator):
    keeper.take("N")
    keeper.click((7, 2))
    narrator.click("Label, for everyone")
    narrator.type("Vampire")
    keeper.click((7, 2))
    assert (keeper.labels(), keeper.map.notes[0].words) == ([], "Vampire")
    narrator.fill("Words", "Vestry")
    narrator.press("Return")
    keeper.click((7, 2))
    narrator.fill("Words", "Lair")
    assert keeper.labels() == ["Vestry"]
    narrator.click("Show it to players")
    assert keeper.labels() == ["Lair"]
    narrator.click("Hide it from players")
    assert keeper.labels() == []


def test_a_hazard_is_revealed_by_its_button_and_by_no_option(keeper, narrator):
    keeper.place(Hazard(name="Pit").covering(frozenset({(7, 2)})))
    keeper.take("G")
    keeper.click((7, 2))
    narrator.click("Lay revealed")
    keeper.click((6, 4))
    assert keeper.seen().map.terrain.hazards == (((6, 4),),)
    keeper.click((7, 2))
    narrator.click("Reveal it")
    assert len(keeper.seen().map.terrain.hazards) == 2


def test_no_option_lights_a_lamp_and_a_radius_counts_once_it_is_typed(keeper, narrator):
    def darken(draft):
        editing.set_ambient(draft, keeper.map.id, LightLevel.DARK)
        editing.place_feature(
            draft, keeper.map.id, Lamp(x=5.5, y=0.5, shine=Light(0, 0, 1, 1), lit=False)
        )

    keeper.do(darken)
    keeper.take("P")
    narrator.click("Lit")
    keeper.click((5, 0))
    narrator.click("Lit")
    assert not keeper.map.lamps[0].lit
    keeper.click((5, 0))
    narrator.click("Light it")
    lit = tiles(keeper.seen())
    narrator.fill("Dim", "12")
    assert tiles(keeper.seen()) == lit
    narrator.press("Backspace", "Backspace", "2", "Return")
    assert keeper.map.lamps[0].shine.dim == 2


def test_the_door_tool_does_not_turn_a_secret_door_into_a_plain_one(keeper, narrator):
    keeper.take("J")
    keeper.click((10.0, 2.5))
    assert keeper.map.walls.nearest(SECRET_DOOR, 0.1).kind is WallKind.SECRET
    narrator.choose("Kind of door", "Locked door")
    assert keeper.map.walls.nearest(DOOR, 0.1).kind is WallKind.DOOR


def test_an_entrance_is_marked_moved_and_removed_unseen(keeper, narrator):
    before = keeper.seen()
    narrator.order("Entrance tool")
    keeper.click((6, 1))
    keeper.drag((6, 1), (6, 3))
    (entrance,) = keeper.map.entrances
    assert (entrance, keeper.seen()) == (Entrance(id=entrance.id, x=6, y=3), before)
    narrator.press("Del")
    assert not keeper.map.entrances


@pytest.mark.parametrize("stage", ["exploring", "prepared", "fighting"])
@pytest.mark.parametrize("together", [False, True])
def test_a_plain_drag_stops_at_a_wall_and_says_that_shift_goes_through(keeper, stage, together):
    if stage != "exploring":
        begin = fights.start if stage == "fighting" else fights.make_current
        keeper.do(lambda draft: begin(draft, waiting_fight(draft, keeper.map.id)))
    keeper.narrator.desk.select(list(keeper.board.field.creatures) if together else [])
    keeper.hold((9, 1), (10, 1), (12, 1))
    assert "Drag with Shift held to go through." in keeper.warnings()
    keeper.let_go((12, 1))
    assert (keeper.at("Ann"), keeper.at("Bo"), keeper.vault_is_secret()) == ((9, 1), (9, 3), True)
    keeper.drag((9, 1), (3, 1))
    assert keeper.at("Ann") == (9, 1)
    keeper.hold((9, 1), (12, 1))
    keeper.let_go((12, 1), SHIFT)
    assert (keeper.at("Ann"), keeper.vault_is_secret()) == ((12, 1), False)


def test_arrow_keys_and_enter_take_nobody_through_a_wall(keeper):
    keeper.click((9, 1))
    keeper.take("Right", "Right", "Return")
    assert (keeper.at("Ann"), keeper.vault_is_secret()) == ((9, 1), True)


def test_an_npc_is_laid_out_through_walls_before_a_fight(keeper):
    def lay_out(draft):
        fights.make_current(draft, fight := waiting_fight(draft, keeper.map.id))
        (spy,) = roster.add_to_roster(draft, fight, npc("Spy"))
        token_edits.put(draft, keeper.map.id, {spy: (2, 2)})

    keeper.do(lay_out)
    keeper.drag((2, 2), (12, 2))
    assert (keeper.at("Spy"), keeper.vault_is_secret()) == ((12, 2), True)
