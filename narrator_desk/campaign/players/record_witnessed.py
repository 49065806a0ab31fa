"""Adding to the evening's story what the players witness of an edit.

It compares what they can see before and after, and reads no line of the log but those shown to
them. So no rule of any game can let a secret in.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from narrator_desk.campaign.belongings import held
from narrator_desk.campaign.players.aliases import known_name
from narrator_desk.campaign.players.unseen_or_playing_dead import is_character, looks_down
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.model import encounters, places
from narrator_desk.model.belongings import Coins
from narrator_desk.model.clock import TimePassed
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import D, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Stage, Standing
from narrator_desk.model.events import NamedRef, PublicRoll, Roll, TakenBack
from narrator_desk.model.journal import DIARY, Quest, QuestState, evenings_of
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.money import fewest_coins, worth
from narrator_desk.model.party_stash import STASH, InventoryOwner, inventory_owner
from narrator_desk.model.projects import Project
from narrator_desk.model.tables.draws import DrawRevealed
from narrator_desk.model.witnessed_events import STORY, Story, StoryEvent, StoryEventKind
from narrator_desk.model.wording import counted, joined
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import EXCHANGE_RATE

_LEAVING = {
    Standing.FLED: StoryEventKind.FLED,
    Standing.SURRENDERED: StoryEventKind.SURRENDERED,
    Standing.CAPTURED: StoryEventKind.CAPTURED,
}
_QUESTS = {
    QuestState.OFFERED: "The party heard of a quest: {}",
    QuestState.ACTIVE: "The party took up a quest: {}",
    QuestState.DONE: "The party completed a quest: {}",
    QuestState.FAILED: "The party failed a quest: {}",
}


def begin_story(draft: Draft) -> None:
    draft.put(Story(company=tuple(shown(draft))))


def update_story(draft: Draft, log_length: int) -> None:
    """An edit of the diary itself, such as starting the evening, is no part of the story."""
    if evenings_of(draft).playing and DIARY not in draft.changed:
        draft.put(_StoryStep(draft, log_length).updated())


def end_story(draft: Draft, log_length: int) -> Story:
    """All of it, down to those who are in view as the evening ends."""
    story = _StoryStep(draft, log_length).updated(last=True)
    draft.remove(STORY)
    return story


class _StoryStep:
    """One edit, as the players saw it."""

    def __init__(self, draft: Draft, log_length: int) -> None:
        self.draft, self.at = draft, log_length
        self.story = draft.find(STORY, Story) or Story(since=log_length)
        self.events = list(self.story.events)
        self.rolls = [e for e in draft.events if isinstance(e, Roll) and e.seen]
        self.attacks = [public for roll in self.rolls if (public := roll.public_roll()).target]

    @cached_property
    def before(self) -> dict[Id, Creature]:
        return shown(self.draft.base)

    @cached_property
    def after(self) -> dict[Id, Creature]:
        return shown(self.draft)

    def updated(self, last: bool = False) -> Story:
        """Nobody is met until play goes on, so the narrator has time to hide or disguise them."""
        changes = list(self._status_changes()) if self.draft.events else []
        if last or changes or self.rolls or self._advances_play():
            self._add_meetings(changes)
            for attack in self.attacks:
                self._add_attack(attack)
        for change in changes:
            self._add_status_change(change)
        fight, playing = self._open_fight(), encounters.running_fight(self.draft)
        if fight and not (playing and playing.id == fight):
            self._add(StoryEvent(StoryEventKind.FIGHT_ENDED))
        self._add_quest_changes()
        if self.draft.events:
            for event in self._other_events():
                self._add(event)
        return replace(self.story, events=tuple(self.events))

    def _advances_play(self) -> bool:
        """A turn passes to someone in view, a character walks, or the fight is ended."""
        old, new = (
            encounters.current_encounter(self.draft.base),
            encounters.current_encounter(self.draft),
        )
        if (old and old.id) != (new and new.id):
            return False
        if old and new and old.stage is not new.stage:
            return new.stage is Stage.ENDED
        if (
            old
            and new
            and old.roster == new.roster
            and (old.round, old.active) != (new.round, new.active)
        ):
            return new.active in self.after
        return any(map(self._has_walked, self.draft.campaign.party_order))

    def _has_walked(self, id: Id) -> bool:
        old, new = places.token_of(self.draft.base, id), places.token_of(self.draft, id)
        return bool(old and new and (old.map, old.x, old.y) != (new.map, new.x, new.y))

    def _add_meetings(self, changes: Sequence[StoryEvent]) -> None:
        fight = encounters.running_fight(self.draft.base)
        if fight and fight.id != self._open_fight():
            self._add(StoryEvent(StoryEventKind.FIGHT_BEGAN, NamedRef(fight.id, "")))
        involved = [id for attack in self.attacks for id in (attack.actor, attack.target) if id]
        involved += (change.who.id for change in changes if change.who)
        names = {event.who.id: event.who.name for event in self.events if event.who}
        met = {e.who.id for e in self._chapter() if e.kind is StoryEventKind.MET and e.who}
        known = met if fight else {*names, *self.story.company}
        for id in dict.fromkeys((*self.before, *involved)):
            if is_character(self._creature(id)):
                continue
            who = self._who(id)
            if names.get(id, who.name) != who.name:
                self._say(f"{names[id]} became known as {who.name}", who)
            # Those who lie where an earlier fight left them are no news.
            if id not in known and (id in involved or not looks_down(self.draft.base, id)):
                self._add(StoryEvent(StoryEventKind.MET, who))

    def _status_changes(self) -> Iterator[StoryEvent]:
        """Who fell, rose or left the fight. An NPC that is dead looks like one that is down."""
        draft, vitals = self.draft, system_of(self.draft).creatures.vitals
        for old, new in self._changed(Creature):
            down = looks_down(draft, new.id)
            dead, was_dead = (vitals(each, new.id).dead for each in (draft, draft.base))
            if is_character(new) and dead > was_dead and new.id in self.after:
                yield StoryEvent(StoryEventKind.DIED, self._who(new.id))
            elif down != looks_down(draft.base, old.id) and new.id in self.after:
                attackers = (each.actor for each in self.attacks if each.target == new.id)
                by = self._who(actor) if down and (actor := next(attackers, None)) else None
                kind = StoryEventKind.FELL if down else StoryEventKind.ROSE
                yield StoryEvent(kind, self._who(new.id), by)
        for was, now in self._changed(Encounter):
            for member in now.roster if was.roster != now.roster else ():
                earlier, leaving = was.member(member.creature), _LEAVING.get(member.standing)
                left = earlier and earlier.standing is not member.standing
                if leaving and left and member.creature in self.before:
                    yield StoryEvent(leaving, self._who(member.creature))

    def _add_attack(self, attack: PublicRoll) -> None:
        """Who attacked whom is noted once in a fight."""
        target, actor = (self._who(id) if id else None for id in (attack.target, attack.actor))
        event = StoryEvent(StoryEventKind.ATTACKED, target, actor)
        if all(replace(each, at=0) != event for each in self._chapter()):
            self._add(event)

    def _add_status_change(self, change: StoryEvent) -> None:
        """A blow that the narrator takes back never fell."""
        taken_back = any(isinstance(event, TakenBack) for event in self.draft.events)
        falls = [e for e in self.events if e.kind is StoryEventKind.FELL and e.who == change.who]
        if taken_back and change.kind is StoryEventKind.ROSE and falls:
            self.events.remove(falls[-1])
        else:
            self._add(change)

    def _add_quest_changes(self) -> None:
        for old, new in self._changed(Quest):
            if new.state is QuestState.UNHEARD:
                self.events = [e for e in self.events if not (e.who and e.who.id == new.id)]
            elif new.state is not old.state:
                self._say(_QUESTS[new.state].format(new.name), NamedRef(new.id, new.name))

    def _other_events(self) -> Iterator[StoryEvent]:
        draft, summary = self.draft, system_of(self.draft).creatures.summary
        for event in draft.events:
            if isinstance(event, TimePassed):
                yield StoryEvent(StoryEventKind.TIME_PASSED, words=f"Time passed: {event.text}")
            elif isinstance(event, DrawRevealed) and event.result.strip():
                yield StoryEvent(StoryEventKind.OTHER, words=f"“{event.result.strip()}”")
        lines = [
            f"{self._who(new.id)} advanced to {summary(new)}"
            for old, new in self._changed(Creature)
            if is_character(new) and summary(old) != summary(new) and new.id in self.after
        ]
        projects = self._changed(Project)
        lines += (
            f"{self._who(new.owner)} finished a project: {new.name}"
            for old, new in projects
            if new.is_finished > old.is_finished and not new.secret and new.owner in self.after
        )
        # What a project yields is as secret as the project.
        lines += () if projects else self._trade()
        yield from (StoryEvent(StoryEventKind.OTHER, words=line) for line in lines)

    def _trade(self) -> Iterator[str]:
        """What the party as a whole came by or sold, in an edit that changed nothing else of it."""
        draft, rate = self.draft, EXCHANGE_RATE.value(self.draft)
        ids = [id for id in (*draft.campaign.party_order, STASH) if id in draft.changed]
        if not all(id == STASH or (id in self.before and id in self.after) for id in ids):
            return
        items, copper = Counter[str](), 0
        for id in ids:
            old, new = inventory_owner(draft.base, id), inventory_owner(draft, id)
            if _unladen(draft, old) != _unladen(draft, new):
                return
            copper += worth(new.coins, rate) - worth(old.coins, rate)
            for sign, owner in (1, new), (-1, old):
                priced = (each for each in held(draft, owner) if each.worth != Coins())
                for item in (*owner.inventory, *priced):
                    items[without_secrets(item.name)] += sign * item.quantity
        got, gone = ([counted(c, n) for n, c in e.items()] for e in (+items, -items))
        who = self._who(ids[0]).name if len(ids) == 1 and ids != [STASH] else "The party"
        if got and copper < 0:
            yield f"{who} bought {joined(got)}"
        elif gone and copper > 0:
            yield f"{who} sold {joined(gone)}"
        elif (got and not gone) or copper > 0:
            coins = [str(fewest_coins(copper, rate))] if copper else []
            yield f"{who} gained {joined([*got, *coins])}"

    def _changed(self, kind: type[D]) -> list[tuple[D, D]]:
        """Each document of a kind that was there before the edit and is another after it."""
        pairs = ((self.draft.base.find(id, kind), new) for id, new in self.draft.changed.items())
        return [(old, new) for old, new in pairs if old and isinstance(new, kind) and old != new]

    def _creature(self, id: Id) -> Creature:
        return self.draft.find(id, Creature) or self.before[id]

    def _who(self, id: Id) -> NamedRef:
        documents = self.draft if self.draft.lookup(id) else self.draft.base
        return NamedRef(id, known_name(documents, self._creature(id)))

    def _chapter(self) -> list[StoryEvent]:
        """The events since a fight last began or ended, that one included."""
        marks = StoryEventKind.FIGHT_BEGAN, StoryEventKind.FIGHT_ENDED
        starts = (n for n in reversed(range(len(self.events))) if self.events[n].kind in marks)
        return self.events[next(starts, 0) :]

    def _open_fight(self) -> Id | None:
        first = next(iter(self._chapter()), None)
        fight = first.who if first and first.kind is StoryEventKind.FIGHT_BEGAN else None
        return fight.id if fight else None

    def _say(self, words: str, about: NamedRef) -> None:
        self._add(StoryEvent(StoryEventKind.OTHER, about, words=words))

    def _add(self, event: StoryEvent) -> None:
        self.events.append(replace(event, at=self.at, words=without_secrets(event.words)))


def _unladen(documents: Documents, owner: InventoryOwner) -> InventoryOwner:
    bare = replace(owner, inventory=(), coins=Coins())
    return system_of(documents).goods.emptied(bare) if isinstance(bare, Creature) else bare
