"""Reads all that a walk gives the players, or could give them, for marker words."""

from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date

from PySide6.QtGui import QPainter, QTextDocument

from narrator_desk.campaign import evenings_and_quests
from narrator_desk.campaign.players.handouts import handout
from narrator_desk.campaign.tables import use_rolled_result
from narrator_desk.model.draft import scratch
from narrator_desk.model.journal import Page
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.markdown_secrets import passages
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.exports import Export, Version
from narrator_desk.ui.core.save_as import job_of
from narrator_desk.ui.drawing.paper.document_to_pages import printout
from narrator_desk.ui.drawing.player_screen.renderer import Renderer
from narrator_desk.ui.features.player_screen.live_screen import game_of
from narrator_desk.ui.features.sharing import pdf_png_and_pack_exports


class LeakWatch:
    def __init__(self, monkeypatch, markers):
        self._markers, self._unread, self._painting = markers, [], None
        self.read = Counter()
        """How many of each kind of output it has had."""
        self._tap(monkeypatch, QPainter, "drawText")
        self._tap(monkeypatch, QTextDocument, "setHtml")
        self._watch_the_screen(monkeypatch)
        self._watch_exports(monkeypatch)

    def after_a_step(self, desk):
        """The game counts even while the screen is closed or blank, as one key would show it."""
        self._note("game", game_of(desk.session, desk.players.state)[0])
        self._read_all()

    def try_everything(self, desk):
        """What the narrator would get by showing or exporting each thing now."""
        documents = desk.documents
        for page in documents.all(Page):
            for span in None, *passages(page.text):
                self._note("possible handout", handout(documents, page.text, span))
        with suppress(Refusal):
            recap = evenings_and_quests.end_evening(
                scratch(documents), desk.session.log, date.today()
            )
            self._note("possible recap", handout(documents, recap.text))
        for draw in draws_of(documents).latest:
            with suppress(Refusal):
                use_rolled_result.reveal(draft := scratch(documents), draw)
                self._note("possible draw", draft.events)
        job = replace(job_of(desk), version=Version.PLAYERS, fitted=True)
        for each in *documents.all(BattleMap), *documents.all(Shop), *documents.all(Page)[-1:]:
            self._note(
                "possible file name",
                pdf_png_and_pack_exports.proposed_name(replace(job, chosen=[each])),
            )
            self._print("possible export", replace(job, chosen=[each]))
        self._read_all()

    def _note(self, kind, output):
        self._unread.append((kind, repr(output)))

    def _read_all(self):
        """Not as it is noted, since Qt would swallow the failure."""
        unread, self._unread = self._unread, []
        for kind, words in unread:
            self.read[kind] += 1
            for marker in self._markers.unreleased(words):
                at = words.lower().index(marker)
                raise AssertionError(f"A secret in the {kind}: {words[max(at - 150, 0) : at + 90]}")

    @contextmanager
    def _noting_all_text(self, kind):
        before, self._painting = self._painting, kind
        try:
            yield
        finally:
            self._painting = before

    def _tap(self, monkeypatch, owner, name):
        method = getattr(owner, name)

        def tapped(device, *given):
            if self._painting:
                self._note(self._painting, given[-1])
            return method(device, *given)

        monkeypatch.setattr(owner, name, tapped)

    def _watch_the_screen(self, monkeypatch):
        """A handout's preview has an easel too."""
        show = Renderer.show

        def shown(renderer, slide, size):
            self._note(f"slide {type(slide).__name__}", slide)
            with self._noting_all_text("text on the screen"):
                return show(renderer, slide, size)

        monkeypatch.setattr(Renderer, "show", shown)

    def _watch_exports(self, monkeypatch):
        saving = Export.saving

        def saved(export, job, path):
            if job.version is not Version.NARRATOR:
                self._note("file name", path.name)
                self._print("export", job)
            return saving(export, job, path)

        monkeypatch.setattr(Export, "saving", saved)

    def _print(self, kind, job):
        def pages():
            for leaf in (yield from printout(job)):
                leaf.picture(0.05)

        with self._noting_all_text(kind), suppress(Refusal):
            list(pages())
