"""All that a campaign gives its players: pictures, files and words."""

import re

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from narrator_desk.campaign.downtime.projects_for_players import summary
from narrator_desk.campaign.map import rooms
from narrator_desk.campaign.players.handouts import handout, page_handout
from narrator_desk.model.markdown_secrets import passages
from narrator_desk.store.contents import Contents
from narrator_desk.ui.core.exports import PrintJob, Version
from narrator_desk.ui.core.player_screen_state import NoteHandout
from narrator_desk.ui.drawing.player_screen.renderer import Renderer
from narrator_desk.ui.drawing.player_screen.slide import Motion
from narrator_desk.ui.features.player_screen.live_screen import game_of, step_of
from narrator_desk.ui.features.sharing import pdf_png_and_pack_exports
from narrator_desk.ui.features.sharing.command_line_export import save
from tests.secrets.campaigns import KEY, PAGE, SHOP
from tests.secrets.dungeons import MAP

_SCREEN = QSize(800, 450)
_TIMES_AND_IDS = re.compile(rb"\(D:\d{14}[^)]*\)|Date=\"[^\"]*\"|uuid:[-0-9a-f]{36}|/ID \[[^]]*\]")
"""A PDF says when it was made, and has a random id. The rest of its metadata counts."""


def outputs(evening, folder):
    """By name. It plays the evening, since the screen is looked at after each scene."""
    return dict((*_screens(evening), *_handouts(evening), *_files(evening, folder)))


def _screens(evening):
    """On one easel, so that whatever an earlier picture leaves behind counts too."""
    renderer = Renderer(_SCREEN, evening.images.__getitem__)
    session, steps, acted_out = evening.session, [], []

    def watch(change):
        if step := step_of(session, evening.showing, [change], MAP):
            steps.append(step)

    session.listeners.append(watch)
    for number, scene in enumerate(evening.play(), start=1):
        game = game_of(session, evening.showing)[0]
        for step in steps:
            renderer.show(replace(game, motion=Motion(step, 0.25)), _SCREEN)
        yield f"screen {number}, {scene}, in motion", renderer.image.copy()
        renderer.show(game, _SCREEN)
        yield f"screen {number}, {scene}", renderer.image.copy()
        acted_out += steps
        steps.clear()
    yield "all that was acted out", repr(acted_out)


def _handouts(evening):
    documents = evening.documents
    text = documents.lookup(PAGE).text
    yield "downtime", summary(documents)
    parts = {
        "page": (text, None),
        "selection": (text, evening.selection),
        **{f"passage {n}": (text, span) for n, span in enumerate(passages(text), start=1)},
        "recap": (evening.recap.text, None),
    }
    given = {name: handout(documents, whole, span) for name, (whole, span) in parts.items()}
    key, first = documents.lookup(KEY), rooms.keyed_by(documents, KEY)[0]
    given["key"] = page_handout(documents, key)
    given["a room"] = page_handout(documents, key, first.section.body)
    for name, shown in given.items():
        pictures = {each: QImage.fromData(evening.images[each]) for each in shown.pictures}
        renderer = Renderer(_SCREEN, evening.images.__getitem__)
        renderer.show(NoteHandout(shown.title, shown.markdown, pictures), _SCREEN)
        yield f"{name}, words", shown.markdown
        yield f"{name}, painted", renderer.image


def _files(evening, folder):
    contents = Contents(tuple(evening.documents), tuple(evening.session.log))
    for name, id, version in (
        ("seen.png", MAP, Version.SEEN),
        ("seen.pdf", MAP, Version.SEEN),
        ("whole.png", MAP, Version.PLAYERS),
        ("whole.pdf", MAP, Version.PLAYERS),
        ("prices.pdf", SHOP, Version.PLAYERS),
        ("page.pdf", PAGE, Version.PLAYERS),
        ("key.pdf", KEY, Version.PLAYERS),
        ("recap.pdf", evening.recap.id, Version.PLAYERS),
    ):
        job = PrintJob(
            contents, evening.images.get, [evening.documents.lookup(id)], version=version
        )
        save(job, folder / name)
        written = (folder / name).read_bytes()
        yield f"{name}, proposed name", pdf_png_and_pack_exports.proposed_name(job)
        yield name, _TIMES_AND_IDS.sub(b"", written) if name.endswith(".pdf") else written
