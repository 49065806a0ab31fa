"""What only Mythlight's rules can do, as the `special` step names it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.effects import Healing
from narrator_desk.model.rule_language.phrases import Ending
from narrator_desk.model.rule_language.rules import Special
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import uses
from narrator_desk.rules.engine import steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import counters, figures, grappling, outcomes
from narrator_desk.rules.mythlight.abilities import map_specials, spell_specials, traps
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.fight import action_economy


def play(scope: Scope, step: Special) -> None:
    for id, amount in steps.amounts(scope, step.amount):
        _EFFECTS[step.effect][1](scope, id, amount)


def _extra_action(scope: Scope, id: Id, amount: int) -> None:
    if fight := action_economy.fight_of(scope.draft, id):
        action_economy.update(scope.draft, id, actions=fight.turn_states[id].actions + amount)
        scope.draft.narrate(id, f"gains {pluralised(amount, 'Action')} ({scope.name})")


def _extra_turn(scope: Scope, id: Id, _: int) -> None:
    if fight := action_economy.fight_of(scope.draft, id):
        scope.draft.put(replace(fight, extra_turns=(*fight.extra_turns, id)))
        scope.draft.narrate(id, f"takes an extra turn next ({scope.name})")


def _regain_trait_use(scope: Scope, id: Id, amount: int) -> None:
    draft = scope.draft
    for _ in range(amount):
        creature = draft.get(id, Combatant)
        spent = {
            each.serial: each.name for each in creature.traits if creature.used.get(each.serial)
        }
        if not spent:
            return
        options = numbered_names((name, key) for key, name in spent.items())
        key = draft.ask.choose("regained", f"{scope.name} restores", options)
        uses.regain(draft, id, key, 1)
        draft.narrate(id, f"regains a use of {spent[key]} ({scope.name})")


def _revive(scope: Scope, id: Id, health: int) -> None:
    draft = scope.draft
    creature = draft.get(id, Combatant)
    if not figures.is_out(draft, creature):
        draft.flag(f"{creature.name} is not dead.")
        return
    counters.set_dead(draft, id, dead=False)
    steps.apply(scope, id, Healing(health))


_EFFECTS: dict[str, tuple[str, Callable[[Scope, Id, int], object]]] = {
    "extra action": ("has {amount} more of this turn’s Actions", _extra_action),
    "extra turn": ("takes an extra turn next", _extra_turn),
    "regain trait use": ("regains {amount} of the spent uses of any traits", _regain_trait_use),
    "lose health": (
        "pays {amount} Health",
        lambda scope, id, amount: outcomes.lose_health(scope.draft, id, amount, scope.name),
    ),
    "grapple": (
        "is grappled by me, if I win the contest",
        lambda scope, id, _: grappling.attempt(scope.draft, scope.owner, id),
    ),
    "echo spell": (
        "casts again, for nothing, the last spell cast within {amount} tiles",
        spell_specials.echo,
    ),
    "cast spell": ("is struck by a spell of mine of level {amount}", spell_specials.cast_on),
    "extend spell": ("extends the spell to one more target", spell_specials.extend),
    "forget spell": (
        "gives up a spell until a rest",
        lambda scope, id, _: spell_specials.forget(scope, id, 0, Ending.REST),
    ),
    "burn spell": (
        "gives up a spell until sleep, for {amount} Mana a level",
        partial(spell_specials.forget, until=Ending.SLEEP),
    ),
    "spring trap": (
        "springs an allied trap within {amount} tiles",
        lambda scope, _, tiles: traps.spring_within(scope, tiles),
    ),
    "revive": ("returns to life with {amount} Health", _revive),
    "steal spell": (
        "pays 1 Mana to cast one of the last {amount} spells that others have cast",
        spell_specials.steal,
    ),
    **map_specials.EFFECTS,
}
WORDS = {key: words for key, (words, _) in _EFFECTS.items()}
