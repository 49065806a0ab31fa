"""What a power costs, whether it is used on a turn or acts at some other moment."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Rule
from narrator_desk.rules import uses
from narrator_desk.rules.simple_attack import figures, outcomes
from narrator_desk.rules.simple_attack.abilities import catalogue, limits
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Training
from narrator_desk.rules.simple_attack.house_rules import CHALLENGE_MAGIC
from narrator_desk.rules.simple_attack.rolling import skills


def spend_use(draft: Draft, id: Id, known: Known) -> None:
    """A dose is itself used up."""
    user = draft.get(id, Combatant)
    if limit := limits.of_known(user, known):
        uses.spend(draft, id, limit)
    elif isinstance(known, Magic):
        draft.put(replace(user, magic=tuple(each for each in user.magic if each.id != known.id)))


def hp_cost(known: Known) -> int:
    return catalogue.maneuver_of(known).hp if isinstance(known, Training) else 0


def works(draft: Draft, user: Combatant, known: Known) -> bool:
    """Roll for an off-class maneuver, and for any Challenge Variant."""
    if isinstance(known, Training):
        passed = skills.maneuver_works(draft, user, known)
    else:
        spell = catalogue.spell_of(known)
        highest = known.circle >= classes.circle(user.levels, spell.school, spell.ritual)
        passed = known.dose or not highest or skills.challenge(draft, user, CHALLENGE_MAGIC)
    if not passed:
        draft.narrate(user, f"gets nothing from {catalogue.title(known)}")
    return passed


class Price(Struct, frozen=True):
    """Of a Reaction, or of a rule that acts by itself."""

    known: Known

    def text(self, documents: Documents, owner: Id) -> str:
        limit, hp = (
            limits.of_known(documents.get(owner, Combatant), self.known),
            hp_cost(self.known),
        )
        return ", ".join(filter(None, ("1 use" if limit else "", f"{hp} hp" if hp else "")))

    def for_rule(self, _: Rule) -> Self:
        return self

    def can_pay(self, documents: Documents, owner: Id) -> bool:
        user = documents.get(owner, Combatant)
        limit, hp = limits.of_known(user, self.known), hp_cost(self.known)
        return (not limit or limit.left(user) > 0) and (not hp or hp <= figures.hp(documents, user))

    def further(self, documents: Documents, owner: Id) -> int:
        return 0

    def pay(self, draft: Draft, owner: Id) -> nullcontext[Mapping[str, int] | None]:
        spend_use(draft, owner, self.known)
        if not works(draft, draft.get(owner, Combatant), self.known):
            return nullcontext[Mapping[str, int] | None](None)
        if hp := hp_cost(self.known):
            outcomes.pay_hp(draft, owner, hp, catalogue.title(self.known))
        return nullcontext({"hp_spent": hp})
