from narrator_desk.campaign import document_edits, fights
from narrator_desk.campaign.map import editing, token_edits
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import BattleMap, Hazard
from narrator_desk.rules.mythlight.enums import VehicleBuild
from narrator_desk.rules.mythlight.followers import boarding, vehicles
from narrator_desk.ui.features.map.play.token_layer import TokenLayer
from narrator_desk.ui.features.map.play.token_tray import TokenTray
from tests.fixtures.mythlight_fight import hero
from tests.ui.features.map.painter import CTRL, RIGHT, SHIFT


def test_selection_is_shared_with_the_turn_order(chapel):
    narrator = chapel.narrator
    chapel.click((15, 6))
    assert [item.text()[:11] for item in narrator.pane("Turn order").list.selectedItems()] == [
        "Tide Warden"
    ]
    chapel.drag((7, 7), (10, 9))
    chapel.click((10, 11), modifier=CTRL)
    chapel.click((8, 8), modifier=CTRL)
    assert chapel.selected() == ["Odo", "Yevna"]
    narrator.select("Ghoul 1")
    looks = map(chapel.board.part(TokenLayer).style, chapel.board.field.creatures.values())
    assert [look.creature.name for look in looks if look.picture.selected] == ["Ghoul 1"]
    chapel.click((7, 12))
    assert chapel.selected() == []


def test_a_drag_warns_then_spends_and_undoes_as_one_step(chapel):
    narrator = chapel.narrator
    chapel.hold((13, 9), (12, 9), (10, 9))
    assert chapel.warnings() == [
        "3 tiles · 3 of 5 Movement · 1 Action",
        "! Ghoul 1: opportunity attack on Brannoch",
    ]
    chapel.let_go((10, 9))
    assert (chapel.at("Brannoch"), "◆◇ Actions" in narrator.row("Brannoch")) == ((10, 9), True)
    narrator.click("Resolve")
    assert "Brannoch with Bite" in narrator.log()
    narrator.press("Ctrl+Z", "Ctrl+Z")
    assert (chapel.at("Brannoch"), "◆◆ Actions" in narrator.row("Brannoch")) == ((13, 9), True)


def test_shift_moves_freely_and_a_button_makes_one_move_forced(chapel):
    narrator = chapel.narrator
    chapel.hold((13, 9), (12, 9))
    chapel.let_go((3, 4), SHIFT)
    assert (chapel.at("Brannoch"), narrator.desk.session.done[-1].entry) == ((3, 4), None)
    narrator.click("Forced")
    chapel.drag((14, 9), (16, 9))
    assert "Ghoul 1 is moved 2 tiles." in narrator.log()
    assert narrator.find("Move").isChecked()


def test_arrow_keys_lay_out_one_move_with_waypoints_and_escape_drops_it(chapel):
    chapel.take("Up", "Space", "Right", "Right")
    assert chapel.warnings() == ["3 tiles · 4 of 5 Movement · 1 Action"]
    assert (chapel.at("Brannoch"), chapel.narrator.active()) == ((13, 9), "Brannoch")
    chapel.take("Return", "Right", "Escape")
    assert chapel.at("Brannoch") == (15, 8)


def test_undo_in_mid_drag_drops_the_drag(chapel):
    chapel.hold((13, 9), (11, 9))
    chapel.narrator.press("Ctrl+Z")
    chapel.let_go((11, 9))
    assert (chapel.at("Brannoch"), chapel.narrator.desk.session.done) == ((13, 9), [])


def test_a_click_opens_the_vestry_door(chapel):
    chapel.click((18.0, 3.5))
    assert chapel.map.walls.nearest((18, 3.5), 0.1).open


def test_a_key_lists_the_doors_and_works_the_one_at_hand_unless_it_is_secret(chapel):
    def vestry():
        return chapel.map.walls.nearest((18, 3.5), 0.1)

    narrator = chapel.narrator
    brannoch = {narrator.named("Brannoch").id: (18, 3)}
    narrator.desk.do("Place", lambda draft: token_edits.put(draft, chapel.map.id, brannoch))
    narrator.press("Shift+J")
    assert vestry().open
    narrator.press("Shift+J")
    assert not vestry().open
    chapel.click((18.0, 3.5), button=RIGHT)
    narrator.pick_from_menu("Make it a secret door")
    narrator.press("Shift+J")
    assert not vestry().open
    narrator.pick_from_menu("Open the secret door, just west")
    assert vestry().open


def test_a_right_click_on_a_token_asks_for_the_creature_menu(chapel):
    chapel.click((14, 9), button=RIGHT)
    chapel.narrator.pick_from_menu("Hide or reveal")
    assert "hidden" in chapel.narrator.row("Ghoul 1")


def test_cover_is_damaged_from_its_menu(chapel):
    chapel.click((11, 7), button=RIGHT)
    chapel.narrator.pick_from_menu("Brannoch strikes Pew…")
    chapel.narrator.click("Apply · Enter")
    assert "Pew takes 2 damage: Durability 4 → 2." in chapel.narrator.log()


def test_newcomers_are_dragged_on_or_placed_together(chapel):
    chapel.narrator.order("add 3 thugs")
    tray = chapel.board.part(TokenTray)
    chapel.drag(chapel.board.camera.point(tray.slots()[0][1].center()), (3, 5))
    chapel.click_pixel(tray.button().center())
    assert len(tray.waiting) == 2
    chapel.click((4, 5))
    assert (chapel.at("Thug 1"), tray.waiting) == ((3, 5), [])


def test_the_view_follows_the_turn_to_another_map(chapel):
    narrator = chapel.narrator
    chapel.click((14, 9))
    narrator.order("Send to another map")
    chapel.click((4, 4))
    chapel.board.open(chapel.board.encounter.map)
    assert chapel.at("Ghoul 1") is None
    chapel.take("Space")
    assert (chapel.map.name, bool(chapel.at("Ghoul 1"))) == ("The Bell Keeper’s Crypt", True)
    captions = []
    chapel.pane.captioned.connect(captions.append)
    chapel.pane.refresh()
    assert captions[-1] == "The Bell Keeper’s Crypt · narrator’s view"
    chapel.take("Space")
    assert chapel.map.name == "The Drowned Chapel"


def test_exploring_steps_at_once_but_waits_at_a_wall(narrator, play_at):
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero("Ash")))
    narrator.click("New map")
    player = play_at(narrator)
    player.drag((14, 9), (16, 11))
    player.take("V", "Shift+V")
    player.click((15, 10))
    x, y = player.at("Ash")
    player.click((x, y))
    player.take(*["Right"] * (17 - x))
    assert (player.at("Ash"), player.warnings()[1]) == ((16, y), "✕ No open way leads there.")
    player.take("Escape")
    narrator.order("add 2 thugs")
    assert (player.at("Ash"), narrator.active()) == ((16, y), "Ash")


def test_a_selection_that_is_pushed_together_meets_hazards(chapel):
    coals = Hazard(name="Coals").covering(frozenset({(15, 9)}))
    chapel.narrator.desk.do(
        "Place", lambda draft: editing.place_feature(draft, chapel.map.id, coals)
    )
    chapel.click((14, 9))
    chapel.click((15, 6), modifier=CTRL)
    chapel.narrator.click("Forced")
    chapel.drag((14, 9), (15, 9))
    assert (chapel.at("Ghoul 1"), chapel.at("Tide Warden")) == ((15, 9), (15, 5))
    assert "Ghoul 1 crosses Coals" in [each.text for each in chapel.board.encounter.reminders]


def test_dragging_a_driver_over_a_hazard_moves_and_endangers_the_vehicle(narrator, play_at):
    def lay_out(draft):
        ann, map = (
            document_edits.save(draft, hero("Ann")),
            document_edits.save(draft, BattleMap.blank("", 20, 9)),
        )
        editing.place_feature(draft, map.id, Hazard(name="Fire").covering(frozenset({(9, 3)})))
        wagon = document_edits.save(draft, vehicles.new_vehicle("Wagon", VehicleBuild.LARGE))
        fights.add(draft, wagon, side=Side.PARTY)
        token_edits.put(draft, map.id, {ann.id: (2, 2), wagon.id: (2, 3)})
        boarding.board(draft, ann.id, wagon.id)

    narrator.desk.do("Lay out", lay_out)
    player = play_at(narrator)
    x, y = player.at("Ann")
    player.hold((x, y), (x + 4, y))
    player.picture()
    assert player.warnings()[1:] == ["! Wagon crosses Fire"]
    player.let_go((x + 4, y))
    assert (player.at("Wagon"), player.at("Ann")) == ((6, 3), (x + 4, y))
