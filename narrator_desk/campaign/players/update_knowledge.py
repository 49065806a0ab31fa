"""What the players learn from an edit: the places, the turns and the rolls that they see."""

from msgspec.structs import replace

from narrator_desk.campaign.map.encounter_setup import as_if_current
from narrator_desk.campaign.players import visible_creatures
from narrator_desk.campaign.players.apparent_turn import hold_marker
from narrator_desk.campaign.players.handouts import handout
from narrator_desk.campaign.players.unseen_or_playing_dead import is_character
from narrator_desk.campaign.players.visible_creatures import awaits_tokens, in_sight
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Campaign, Document, Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Stage
from narrator_desk.model.events import PublicRoll, Roll
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog, fog_id
from narrator_desk.model.places import Occupants
from narrator_desk.model.tables.draws import DrawRevealed
from narrator_desk.rules.engine.dark_sight import dark_sight


class Privacy(Labelled):
    """Which of the coming rolls are public. One by or on an unseen creature never is."""

    USUAL = "usual", "Usual"
    """Attacks, and the characters' checks."""
    PRIVATE = "all private", "All private"
    SHOW_NEXT = "show the next", "Show the next"
    """One roll, after which the choice before it holds again."""


def update_players_knowledge(
    draft: Draft, privacy: Privacy, afterwards: Privacy = Privacy.USUAL
) -> None:
    """`privacy` is that of the edit's first roll, and `afterwards` takes over from Show next."""
    for id, document in list(draft.changed.items()):
        if document is None and draft.lookup(fog_id(id)):
            draft.remove(fog_id(id))
        elif isinstance(document, Encounter) and document.is_off_the_map:
            _hide_the_unseen(draft, document)
    if awaits_tokens(draft) and not awaits_tokens(draft.base):
        draft.flag(visible_creatures.AWAITING_TOKENS)
    if draft.changed and _may_change_sight(draft):
        from narrator_desk.campaign.players.fog_edits import explore  # Keeps numpy out of loading.

        explore(draft)
    _hide_zones_laid_unseen(draft)
    hold_marker(draft)
    _filter_draws(draft)
    if privacy is not Privacy.PRIVATE:
        _publish_rolls(draft, privacy, afterwards)


def _hide_the_unseen(draft: Draft, fight: Encounter) -> None:
    """A fight that loses its last map must not reveal who lay in wait."""
    before = draft.base.find(fight.id, Encounter)
    if not before or before.stage is not Stage.RUNNING or before.is_off_the_map:
        return
    if fight.without_tokens and not before.without_tokens:  # The narrator asked for just that.
        return
    seen = in_sight(as_if_current(draft.base, fight.id))
    unseen = {member.creature for member in fight.roster}.difference(seen)
    hidden = {id for id in unseen if not is_character(draft.get(id, Creature))}
    roster = (replace(m, hidden=True) if m.creature in hidden else m for m in fight.roster)
    draft.put(replace(fight, roster=tuple(roster)))


def _hide_zones_laid_unseen(draft: Draft) -> None:
    """What a creature lays down out of sight may be a trap, and would tell that it is there."""
    if not any(isinstance(each, Occupants) for each in draft.changed.values()):
        return
    old = {zone.id for zone in places.all_zones(draft.base)}
    for zone in places.all_zones(draft):
        laid = zone.revealed and zone.id not in old and not zone.follows
        if laid and zone.status and zone.status.source not in visible_creatures.shown(draft):
            places.put_zone(draft, replace(zone, revealed=False))


def _may_change_sight(draft: Draft) -> bool:
    """Most edits in a fight move no token and touch no map. A map with no fog yet needs its own."""
    if not (maps := places.maps_in_play(draft)):
        return False
    if not all(draft.lookup(fog_id(map)) for map in maps):
        return True
    if any(_affects_sight(draft.base.lookup(id), new) for id, new in draft.changed.items()):
        return True
    before = (
        draft.base.find(id, Creature) for id in draft.campaign.party_order if id in draft.changed
    )
    return any(
        dark_sight(draft.base, old) != dark_sight(draft, draft.get(old.id, Creature))
        for old in filter(None, before)
    )


def _affects_sight(old: Document | None, new: Document | None) -> bool:
    if isinstance(old, Creature) and isinstance(new, Creature):
        return (old.size, old.presence, old.statuses) != (new.size, new.presence, new.statuses)
    if isinstance(old, Encounter) and isinstance(new, Encounter):
        return (old.roster, old.stage) != (new.roster, new.stage)
    return isinstance(new, BattleMap | Fog | Occupants | Campaign)


def _filter_draws(draft: Draft) -> None:
    """An imported row can hold an address, or the name of a picture's file."""
    for n, event in enumerate(draft.events):
        if isinstance(event, DrawRevealed):
            draft.events[n] = replace(event, result=handout(draft, event.result).markdown)


def _publish_rolls(draft: Draft, privacy: Privacy, afterwards: Privacy) -> None:
    rolls = {n: event for n, event in enumerate(draft.events) if isinstance(event, Roll)}
    watched = {None, *visible_creatures.shown(draft)} if rolls else set()
    for n, roll in rolls.items():
        public_roll = roll.public_roll()
        if privacy is Privacy.SHOW_NEXT:
            public, privacy = True, afterwards
        else:
            public = privacy is Privacy.USUAL and _is_usually_public(draft, public_roll)
        if public and {public_roll.actor, public_roll.target} <= watched:
            draft.events[n] = replace(roll, seen=True)


def _is_usually_public(documents: Documents, public_roll: PublicRoll) -> bool:
    actor = documents.find(public_roll.actor, Creature)
    return actor is not None and (actor.role is Role.CHARACTER or public_roll.target is not None)
