from contextlib import contextmanager

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize

from narrator_desk.campaign import outcome_edits, roster
from narrator_desk.campaign.map import token_edits
from narrator_desk.campaign.players.public_types import (
    PublicCreature,
    PublicTurn,
    PublicUse,
    TurnCue,
)
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.faces import Face
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.drawing.player_screen.gang_rows import with_gangs_folded
from narrator_desk.ui.drawing.player_screen.renderer import Renderer
from narrator_desk.ui.drawing.player_screen.slide import Motion


def put(live, name, tile):
    id, map = live.narrator.named(name).id, live.remote.live_screen.map
    live.narrator.desk.do("Move", lambda draft: token_edits.put(draft, map, {id: tile}))


def hurt(live, name, amount=3):
    ids = [live.narrator.named(name).id]
    live.narrator.desk.do("Hurt", lambda draft: outcome_edits.apply(draft, ids, Damage(amount)))


def test_a_slide_plays_by_itself_and_leaves_the_still_picture(live, qtbot):
    put(live, "Ann", (3, 4))
    assert live.motion.step.moves
    under_way = live.remote.live_screen.image.copy()
    qtbot.waitUntil(lambda: not live.motion, timeout=30_000)
    still = Renderer(size := live.remote.live_screen.size, bytes)
    still.show(live.game, size)
    assert under_way != live.remote.live_screen.image == still.image


@pytest.mark.parametrize("quarter_turns", [0, 1])
def test_each_frame_leaves_nothing_of_the_one_before(live, quarter_turns):
    put(live, "Ghoul", (4, 0))
    live.picture()
    put(live, "Ann", (3, 4))
    hurt(live, "Ghoul", 99)
    step, size = live.motion.step, QSize(960, 540)
    step = replace(step, uses=(PublicUse(step.effects[0].creature, "Wail", ((1, 1), (2, 1))),))
    game, kept = replace(live.game, quarter_turns=quarter_turns), Renderer(size, bytes)
    frames = []
    for seconds in None, 0, 0.15, 0.45, 0.6, 1, 1.5, 2, 2.4, None:
        slide = replace(game, motion=None if seconds is None else Motion(step, seconds))
        fresh = Renderer(size, bytes)
        for renderer in kept, fresh:
            renderer.show(slide, size)
        assert kept.image == fresh.image, seconds
        frames.append(bytes(fresh.image.constBits()))
    assert len(set(frames)) == 8


@pytest.mark.parametrize("key", ["F8", "F9"])
def test_what_happens_behind_a_blank_or_frozen_screen_is_never_acted_out(live, key):
    live.narrator.press(key)
    hurt(live, "Ann")
    live.narrator.press(key)
    assert not live.motion


def test_undo_and_hiding_end_a_motion_at_once(live):
    desk, ghoul = live.narrator.desk, [live.narrator.named("Ghoul").id]
    put(live, "Ghoul", (4, 0))
    live.picture()
    fight = running_fight(desk.documents).id
    for end in (
        desk.undo,
        lambda: desk.do("Hide", lambda d: roster.set_hidden(d, fight, ghoul, True)),
    ):
        hurt(live, "Ghoul")
        assert live.motion
        end()
        assert not live.motion


def test_motion_can_be_turned_off_for_good(live):
    live.narrator.command("Motion on their screen")
    hurt(live, "Ann")
    assert not live.motion
    assert Settings().text("players/motion") == "off"


def test_the_display_is_kept_awake_while_the_screen_is_open(audience, monkeypatch, qtbot):
    held = []

    @contextmanager
    def presenting(on_fail):
        held.append(True)
        yield
        held.append(False)

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    audience.open()
    qtbot.waitUntil(lambda: held == [True])
    audience.remote.close()
    qtbot.waitUntil(lambda: held == [True, False])


def turn(name, state="unhurt", cue=TurnCue.WAITING, in_gang=False):
    creature = PublicCreature(name, False, Face("mdi6.skull", "red"))
    return PublicTurn(creature, cue, state, None, (), in_gang)


def test_a_gang_shares_a_row_that_counts_its_wounds():
    gang = turn("Rat 1"), turn("Rat 2", "hurt", in_gang=True), turn("Rat 3", in_gang=True)
    rows = with_gangs_folded([*gang, turn("King")], room=12)
    assert [(row.creature.name, row.state) for row in rows] == [
        ("Rat ×3", "2 unhurt, 1 hurt"),
        ("King", "unhurt"),
    ]


def test_others_of_one_name_share_a_row_only_when_rows_run_short():
    rats = [turn("Rat 1", cue=TurnCue.UP), *(turn(f"Rat {n}") for n in range(2, 21)), turn("King")]
    assert with_gangs_folded(rats, room=21) == rats
    assert [row.creature.name for row in with_gangs_folded(rats, 12)] == [
        "Rat 1",
        "Rat ×19",
        "King",
    ]
