"""The figures and tables of Mythlight's reference, taken from the rules that use them."""

from narrator_desk.model.articles import table
from narrator_desk.model.creatures import Size
from narrator_desk.model.figures import minus
from narrator_desk.model.ground import Footing, Ground
from narrator_desk.rules.mythlight import budgets, words
from narrator_desk.rules.mythlight.circumstances import Circumstances
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.rules.mythlight.words import Attribute, Cover, Layer, Rank


def figures() -> dict[str, object]:
    penalties = ((each, Circumstances(cover=each).penalty().amount) for each in Cover)
    points = ((r, budgets.attribute_points(Npc(name="", rank=r)).allowed) for r in Rank)
    return {
        "max_grace": words.MAX_GRACE,
        "fatal_fatigue": words.FATAL_FATIGUE,
        "final_blows": words.FINAL_BLOWS_RESISTED,
        "damage_types": ", ".join(words.DAMAGE_TYPES),
        "layers": "\n".join(f"1. {layer}" for layer in Layer),
        "challenge_scores": table(("Task", "CS"), words.CHALLENGE_SCORES.items()),
        "feats": table(("Attribute", "Feats"), ((a, ", ".join(a.feats)) for a in Attribute)),
        "mana": table(("Level", "Mana"), enumerate(words.MANA_BY_LEVEL, start=1)),
        "partial_cover": table(("Cover", "Roll"), ((c, minus(n)) for c, n in penalties if n)),
        "sizes": table(("Size", "Tiles"), ((s, f"{s.tiles} × {s.tiles}") for s in Size)),
        "grounds": table(("Footing", "On the map"), map(_grounds, Footing)),
        "attribute_points": table(("Rank", "Attribute points"), points),
    }


def _grounds(footing: Footing) -> tuple[str, str]:
    grounds = (each.label.lower() for each in Ground if each and each.footing is footing)
    return footing, ", ".join(grounds)
