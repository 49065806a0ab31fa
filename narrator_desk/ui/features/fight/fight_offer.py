"""The banner that offers a fight, or reinforcements, when the party sees a group that waits."""

from functools import partial

from PySide6.QtCore import QTimer

from narrator_desk.campaign import fights
from narrator_desk.campaign.reinforcements import head_count
from narrator_desk.campaign.session import Change
from narrator_desk.model import places
from narrator_desk.model.documents import Campaign, Id
from narrator_desk.model.encounters import Encounter, running_fight
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.room_areas import room_of
from narrator_desk.model.places import Occupants
from narrator_desk.model.wording import shortened
from narrator_desk.ui.core.desk import BannerButton, Desk

_LONGEST_NOTES = 180


def meet(desk: Desk, group: Encounter) -> None:
    if running_fight(desk.documents):
        desk.do(f"Bring in {group.name}", partial(fights.meet, encounter=group.id))
    else:
        desk.offer(f"Start {group.name}", partial(fights.meet, encounter=group.id))


def watch(desk: Desk) -> None:
    """It lives as long as the desk, whose signals hold it."""
    offer = _FightOffer(desk)
    desk.changed.connect(lambda change: offer.follow(change))
    desk.context_changed.connect(lambda: offer.show())
    QTimer.singleShot(0, desk, offer.look)


class _FightOffer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._seen: list[Id] = []
        self._declined: set[Id] = set()
        self._shown: tuple[Id | None, str, bool] = None, "", False

    def follow(self, change: Change) -> None:
        if any(any(change.touched(kind)) for kind in (Occupants, BattleMap, Campaign)):
            self.look()
        else:
            self.show()

    def look(self) -> None:
        documents, self._seen = self._desk.documents, []
        if places.waiting_nearby(documents):
            # Keeps numpy out of loading.
            from narrator_desk.campaign.map.sightings import groups_in_sight

            self._seen = [group.id for group in groups_in_sight(documents)]
        self.show()

    def show(self) -> None:
        desk, documents = self._desk, self._desk.documents
        fresh = (id for id in self._seen if id not in self._declined and not desk.in_preparation)
        waiting = (id for id in fresh if places.is_waiting(documents, id))
        group = desk.sighted = documents.find(next(waiting, None), Encounter)
        who = head_count(documents, (m for m in group.roster if not m.hidden)) if group else ""
        words = f"The party can see {group.name}: {who}." if group else ""
        if group and (notes := " ".join(group.notes.split())):
            words += f" {shortened(notes, _LONGEST_NOTES)}"
        shown = group.id if group else None, words, bool(running_fight(documents))
        if shown != self._shown:
            self._shown = shown
            if group and not running_fight(documents):
                self._turn_to_room(group)
            desk.window.prompt(words, self._buttons(group) if group else ())

    def _turn_to_room(self, group: Encounter) -> None:
        """Its words are read aloud from the door, before anyone walks in."""
        desk = self._desk
        tokens = (places.token_of(desk.documents, each.creature) for each in group.roster)
        if room := next(filter(None, (room_of(desk.documents, each) for each in tokens)), None):
            desk.turn_to_room(room)
            desk.room_entered.emit()

    def _buttons(self, group: Encounter) -> list[BannerButton]:
        desk = self._desk
        go, later = partial(meet, desk, group), ("Not now", partial(self._decline, group.id))
        if running_fight(desk.documents):
            return [("Join the fight", go), later]
        show = partial(self._show_players, group)
        return [("Start the fight · Space", go), ("Show them, with no fight", show), later]

    def _show_players(self, group: Encounter) -> None:
        self._desk.do(f"Show {group.name}", partial(fights.show_group, encounter=group.id))
        self._decline(group.id)

    def _decline(self, group: Id) -> None:
        self._declined.add(group)
        self.show()
