"""How a fight came out."""

from narrator_desk.campaign.reinforcements import head_count
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.encounters import Encounter, Member, Side, Standing
from narrator_desk.model.wording import joined, pluralised
from narrator_desk.rules.registry import system_of

FATES = {
    Standing.FLED: "Fled",
    Standing.SURRENDERED: "Surrendered",
    Standing.CAPTURED: "Captured",
    Standing.FIGHTING: "Still standing",
}
_DOWN = "Down"


def account(documents: Documents, fight: Encounter) -> list[str]:
    """A sentence for its length, one for each fate of the enemy, and one for the party's losses."""
    system = system_of(documents)
    fates: dict[str, list[Member]] = {}
    for member in (each for each in fight.roster if each.side is Side.ENEMY):
        fates.setdefault(_fate(documents, member), []).append(member)
    lines = [f"It took {pluralised(max(fight.rounds_played, 1), system.round_word.lower())}."]
    lines += (f"{fate}: {head_count(documents, members)}." for fate, members in fates.items())
    own = (each.creature for each in fight.roster if each.side is Side.PARTY)
    vitals = {
        documents.get(id, Creature).name: system.creatures.vitals(documents, id) for id in own
    }
    dead = [name for name, each in vitals.items() if each.dead]
    down = [name for name, each in vitals.items() if each.down and not each.dead]
    for names, state in (dead, "dead"), (down, "down"):
        lines += [f"{joined(names)} {'is' if len(names) == 1 else 'are'} {state}."] if names else []
    return lines


def survivors(documents: Documents, fight: Encounter) -> list[Member]:
    """The enemies who are not down, wherever they are now."""
    enemies = (each for each in fight.roster if each.side is Side.ENEMY)
    return [each for each in enemies if _fate(documents, each) != _DOWN]


def _fate(documents: Documents, member: Member) -> str:
    down = system_of(documents).creatures.vitals(documents, member.creature).down
    return _DOWN if down and member.standing is Standing.FIGHTING else FATES[member.standing]
