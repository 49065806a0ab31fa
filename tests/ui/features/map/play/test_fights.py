"""Whole fights on maps, by mouse and keys."""

from PySide6.QtWidgets import QApplication

from narrator_desk.campaign import document_edits
from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.sight import sees
from narrator_desk.grid.tiles import Box, king_distance
from narrator_desk.rules.moves import MoveType
from narrator_desk.ui.features.map.play.aim_line import AimLine
from tests.fixtures.mythlight_fight import hero


def fight_to_the_end(player):
    """Everyone closes on the nearest foe and attacks, and every reminder is resolved."""
    narrator, desk, board = player.narrator, player.narrator.desk, player.board
    desk.session.throw = seeded(3)
    for _ in range(80):
        field = board.field
        own = field.creatures[board.encounter.active]
        up = [
            p for p in field.creatures.values() if not vitals(desk, p).down and not p.member.hidden
        ]
        if len({piece.member.side for piece in up}) < 2:
            return
        foes = (piece for piece in up if piece.member.side is not own.member.side)
        foe = min(foes, key=lambda piece: king_distance(own.box, piece.box))
        if own in up:
            close_in(player, own, foe)
            player.click(foe.box[:2])
            player.take("Return", "Return")
        while board.encounter.reminders:
            narrator.click("Resolve")
        player.take("Space")
    raise AssertionError("The fight never ended")


def vitals(desk, piece):
    return desk.system.creatures.vitals(desk.documents, piece.id)


def close_in(player, own, foe):
    desk, field, start = player.narrator.desk, player.board.field, own.box[:2]
    bands = desk.system.maps.mover(desk.documents, field, own.id, MoveType.WALK).reach([start])

    def gap(place):
        box = Box(*place, *own.box[2:])
        taken = any(box.meets(p.box) for p in field.creatures.values() if p is not own)
        return (
            taken,
            not sees(field.map.sight_barriers(), box, foe.box),
            king_distance(box, foe.box),
        )

    goal = min((start, *sorted(bands[0] if bands else ())), key=gap)
    if goal != start:
        player.drag(start, goal)


def test_a_target_fills_the_action_pane_and_the_line_from_the_map(chapel):
    chapel.take("Space", "Space")
    chapel.click((14, 5))
    line = chapel.board.part(AimLine)
    assert line.words(line.aim()) == "6 tiles · cover −1 · 72%"
    chapel.narrator.choose("Cover", "None", chapel.narrator.pane("Action"))
    assert line.words(line.aim()).endswith("83%")


def test_the_sample_fight_is_played_out_and_undone(chapel):
    desk = chapel.narrator.desk
    first = {document.id: document for document in desk.documents}
    fight_to_the_end(chapel)
    log = chapel.narrator.log()
    assert "Movement." in log
    assert "is defeated" in log
    while desk.session.undo():
        pass
    assert {document.id: document for document in desk.documents} == first


def test_a_fight_is_played_in_the_lich_tomb(narrator, play_at, real_files):
    from narrator_desk.exchange.import_formats import read_file

    tomb = read_file(next(real_files.rglob("dd03_lich_tomb_webp.dd2vtt")))
    narrator.desk.do("Import", tomb.edit)
    for name in "Ash", "Bo":
        narrator.desk.do("Add", lambda draft, name=name: document_edits.save(draft, hero(name, 8)))
    player = play_at(narrator)
    player.take("Shift+V")
    player.click(player.map.box.centre)
    narrator.order("add 2 skeletons")
    player.take("Shift+V", "Return")
    assert len(player.board.field.creatures) == 4
    fight_to_the_end(player)
    assert "Movement." in narrator.log()
    assert " hits " in narrator.log()


def test_tokens_zones_and_reminders_survive_a_restart(chapel, play_at):
    narrator, shell = chapel.narrator, chapel.narrator.shell
    chapel.take("S", "Left", "Y")
    narrator.click("Apply · Enter")
    chapel.take("V")
    chapel.drag((13, 9), (10, 9))
    before, folder = chapel.board.encounter, narrator.desk.store.folder
    field = chapel.board.field
    assert (len(field.zones), len(before.reminders)) == (1, 2)
    shell.create(narrator.desk.system, "Another")
    shell.open(folder)
    narrator.sit_down()
    board = play_at(narrator).board
    assert board.encounter == before
    assert (board.field.creatures, board.field.zones) == (field.creatures, field.zones)


def test_simple_attack_measures_in_feet_and_casts_at_those_in_an_area(open_desk, play_at):
    narrator = open_desk("simple-attack", None)
    bridge = play_at(narrator)
    bridge.take("Space")
    narrator.click("Roll · Enter")
    narrator.click("Apply · Enter")
    bridge.drag((7, 8), (10, 7))
    assert "Hadrik moves 15 feet." in narrator.log()
    narrator.select("Ysolde")
    narrator.press("Shift+Space")
    bridge.take("S", "[")
    bridge.click((14, 7))
    narrator.click("Cast ▾")
    assert sorted(bridge.selected()) == ["Toll Bandit 2", "Toll Bandit 3"]
    narrator.pick_from_menu(QApplication.activePopupWidget().list.item(0).text())
    assert narrator.pane("Action").title.text().startswith("Ysolde: ")
