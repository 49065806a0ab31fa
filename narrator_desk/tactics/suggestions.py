"""A suggested turn at the table: what tactics would do now, and the edit that does it."""

from functools import partial

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.registry import system_of
from narrator_desk.tactics.answers import LoadedDice
from narrator_desk.tactics.board import Board
from narrator_desk.tactics.plans import Plan, Step, Use, Walk
from narrator_desk.tactics.profiles import profiles_for
from narrator_desk.tactics.turns import Turn, perform, walk


def suggest(documents: Documents, creature: Id) -> Plan:
    """The rest of its turn, and of its gang's. There are no steps unless the turn is its own.

    The turn is rehearsed with good but ordinary dice, in a world without what it cannot know of.
    """
    fight, tactics = running_fight(documents), system_of(documents).tactics
    if not fight or creature not in (actors := tactics.actors(documents, fight.id)):
        return Plan()
    draft, steps = Draft(documents, LoadedDice(luck=1)), list[Step]()
    field = Battlefield.under(documents, creature)
    board = Board(draft, fight.id, profiles_for(documents), field.map.id if field else None)
    _forget_the_unknown(draft, board, creature)

    def note(step: Step) -> None:
        steps.append(step)
        draft.events.clear()

    Turn(draft, board, note).play(actors)
    return Plan(tuple(steps))


def carry_out(draft: Draft, plan: Plan) -> None:
    """With the draft's own dice. A step that those have made pointless or illegal is left out.

    The turn passes only if its creature flees. What a move sets off, such as an opportunity
    attack, waits as it does after a drag.
    """
    for step in plan.steps:
        if not (actor := draft.find(step.creature, Creature)) or _is_down(draft, actor.id):
            continue
        if isinstance(step, Walk):
            _walk(draft, step)
            continue
        option = None
        if isinstance(step, Use):
            option = profiles_for(draft).of(draft, actor).options.get(step.option)
            if option and option.harms and all(_is_down(draft, id) for id in step.targets):
                continue
            step = _with_the_unknown(draft, step) if option and not option.selective else step
        edit = partial(perform, step=step, option=option)
        if Draft(draft, LoadedDice(luck=1)).attempt(edit):
            edit(draft)


def _is_down(documents: Documents, id: Id) -> bool:
    return not (documents.lookup(id) and system_of(documents).tactics.health(documents, id))


def _with_the_unknown(documents: Documents, step: Use) -> Use:
    """An area also catches those whom its user did not know to be in it."""
    field, fight = Battlefield.under(documents, step.creature), running_fight(documents)
    if not (step.area and field and fight):
        return step
    tiles, side = (
        step.area.tiles(field.map.sight_barriers()),
        field.creatures[step.creature].member.side,
    )
    foes = (
        e for e in field.creatures.values() if fight.member(e.id) and e.member.side.opposes(side)
    )
    inside = (
        e.id for e in foes if not (tiles.isdisjoint(e.box.tiles()) or _is_down(documents, e.id))
    )
    return replace(step, targets=tuple(dict.fromkeys((*step.targets, *inside))))


def _walk(draft: Draft, step: Walk) -> None:
    """It stops short of anyone whom it did not know to be in the way."""
    field = Battlefield.under(draft, step.creature)
    if not field or field.creatures[step.creature].box[:2] != step.path[0]:
        return
    mover = system_of(draft).maps.mover(draft, field, step.creature, MoveType.WALK)
    own = field.creatures[step.creature]
    others = [
        e.box for e in field.creatures.values() if not (e.linked_to(own) or _is_down(draft, e.id))
    ]
    for length in range(len(step.path), 1, -1):
        end = own.box._replace(x=step.path[length - 1][0], y=step.path[length - 1][1])
        move = mover.preview(step.path[:length])
        if not (move.problems or any(map(end.meets, others))):
            walk(draft, step, move)
            return


def _forget_the_unknown(draft: Draft, board: Board, id: Id) -> None:
    """Those of other sides who are hidden or wait for another fight, and their traps."""
    if not (board.layout and (me := board.fighters.get(id))):
        return
    unseen = {each.id for each in board.fighters.values() if each.unseen}
    placed = board.layout.field.creatures.values()
    others = (each for each in placed if each.member.side is not me.side)
    if unknown := {each.id for each in others if each.is_secret or each.id in unseen}:
        places.take_off(draft, unknown)
    if traps := [e.id for e in board.layout.field.zones if not board.layout.knows_of(me, e)]:
        places.remove_zones(draft, traps)
    board.refresh()
