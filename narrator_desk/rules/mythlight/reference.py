"""The figures and tables of Mythlight's reference, taken from the rules that use them."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents
from narrator_desk.model.figures import Term
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.markdown import markdown_table
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.model.wording import pluralised, signed, unicode_minus
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import constants, enums
from narrator_desk.rules.mythlight.abilities.rolled_steps import power_bonus
from narrator_desk.rules.mythlight.catalogue_entries import Spell, Trait, Weapon
from narrator_desk.rules.mythlight.characters import npc_budgets
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.downtime import rest, study, vehicle_work
from narrator_desk.rules.mythlight.editions.edition import Edition
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.editions.species_and_paths import Species
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Stat, VehicleBuild
from narrator_desk.rules.mythlight.figures import HALVES_OF_PARTY_HEALTH
from narrator_desk.rules.mythlight.followers.vehicles import BUILDS
from narrator_desk.rules.mythlight.rolling import attacks
from narrator_desk.rules.mythlight.rolling.attacks import Grip


def figures(documents: Documents) -> dict[str, object]:
    edition = edition_of(documents)
    covers = ((cover, unicode_minus(n)) for cover, n in edition.cover_penalties.items())
    vehicles = map(_vehicle, VehicleBuild)
    points = ((r, npc_budgets.attribute_points(Npc(name="", rank=r)).allowed) for r in Rank)
    pools = ((each, f"{halves / 2:.0%}") for each, halves in HALVES_OF_PARTY_HEALTH.items())
    paths = ((each.name, _labels(each.feats)) for each in edition.origins.paths.values())
    return {
        "max_grace": constants.MAX_GRACE,
        "armor_base": edition.armor_base,
        "slots": " + ".join(slot.label.lower() for slot in edition.slots),
        "spell_cs_base": edition.spell_cs_base,
        "most_in_one": edition.most_in_one_attribute,
        "fatal_fatigue": constants.FATAL_FATIGUE,
        "final_blows": constants.FINAL_BLOWS_RESISTED,
        "damage_types": _labels(enums.DamageType),
        "layers": "\n".join(f"1. {layer}" for layer in edition.effect_layers),
        "challenge_scores": markdown_table(("Task", "CS"), edition.challenge_scores.items()),
        "feats": markdown_table(("Attribute", "Feats"), ((a, _labels(a.feats)) for a in Attribute)),
        "feat_names": _labels(Feat),
        "full_sleep": rest.FULL_SLEEP_HOURS,
        "downtime": markdown_table(("Work", "Takes"), _downtime().items()),
        "repairs": vehicle_work.DURABILITY_AN_HOUR,
        "pools": markdown_table(("Fight", "Of the party’s Health"), pools),
        "unlocking": ", ".join(map(str, edition.levels.spells_unlock_at)),
        "attacks": markdown_table(("Attack", "Add"), _attacks(documents)),
        "levels": _levels(edition),
        "weights": markdown_table(("Item", "Weight"), constants.WEIGHTS.items()),
        "species": _species(edition),
        "paths": markdown_table(("Path", "+1 to each of"), paths),
        "vehicles": markdown_table(("Build", "Tiles", "Seats", "Armor", "Moves"), vehicles),
        "partial_cover": markdown_table(("Cover", "Roll"), covers),
        "sizes": markdown_table(("Size", "Tiles"), ((s, f"{s.tiles} × {s.tiles}") for s in Size)),
        "grounds": markdown_table(("Footing", "On the map"), map(_grounds, Footing)),
        "attribute_points": markdown_table(("Rank", "Attribute points"), points),
    }


def _attacks(documents: Documents) -> Iterable[tuple[str, str]]:
    """The terms of each kind of attack, read off someone who has a point in all of them."""
    able = dict.fromkeys(Attribute, 1)
    skill = enums.Proficiency.LIGHT_MELEE
    aim = (Trait(name=Stat.ACCURACY.label, rules=(always(Modify(Stat.ACCURACY, 1)),)),)
    hero = Character(name="", attributes=able, proficiencies={skill: 1}, traits=aim)
    npc = Npc(name="", attributes=able, traits=aim)
    blade = Weapon(name="the weapon’s modifier", modifier=1, proficiency=skill)

    def sums(attacker: Combatant, grip: Grip | None = None) -> tuple[str, str]:
        weapons = blade, replace(blade, range=5)
        melee, shot = (attacks.attack_bonus(documents, attacker, w, grip).terms for w in weapons)
        return _sum(melee), _sum(shot)

    spell = Spell(name="", modifier=1)
    ways = [(str(grip), *sums(hero, grip)) for grip in Grip] + [("By an NPC", *sums(npc))]
    for name, melee, shot in ways:
        if melee == shot:
            yield name, melee
        else:
            yield from ((f"{name}, melee", melee), (f"{name}, ranged", shot))
    yield "Spell", _sum(power_bonus(documents, hero, spell, Happening()))
    yield "An NPC’s spell", _sum(power_bonus(documents, npc, spell, Happening()))


def _labels(members: Iterable[object]) -> str:
    return ", ".join(map(str, members))


def _sum(terms: Iterable[Term]) -> str:
    return " + ".join(term.label for term in terms)


def _downtime() -> dict[str, str]:
    drill = study.WeaponTraining(name="", owner="", proficiency=enums.Proficiency.LIGHT_MELEE)
    lessons, hours = study.LanguageStudy(name="", owner="", language=""), drill.required_hours
    return {
        "A potion or an item": "its CS in hours, and no roll",
        "A spell": f"{study.HOURS_A_SPELL_LEVEL} hours a level",
        "A cantrip": f"{study.HOURS_FOR_A_CANTRIP} hours, and a Difficult Arcane check",
        "A trait": f"{study.DAYS_A_TRAIT_POINT} days a point",
        "A point of Proficiency": f"{drill.length} days running, {hours} hours a day",
        "A point of a language": (
            f"{lessons.length} days, {lessons.required_hours} hours a day; "
            f"{constants.FLUENT} points is fluent"
        ),
    }


def _grounds(footing: Footing) -> tuple[str, str]:
    grounds = (each.label.lower() for each in Ground if each and each.footing is footing)
    return footing, ", ".join(grounds)


def _levels(edition: Edition) -> str:
    table, levels = edition.levels, range(1, edition.levels.highest + 1)
    columns = {
        "Level": levels,
        "Trait points": table.trait_points,
        **({"Feat points": table.feat_points} if edition.has_feats else {}),
        "Mana": tuple(map(table.mana_at, levels)),
        "Health": tuple(map(table.health_at, levels)),
    }
    return markdown_table(tuple(columns), zip(*columns.values(), strict=True))


def _species(edition: Edition) -> str:
    every = edition.origins.species.values()
    has_points = edition.has_feats and any(each.feat_points for each in every)

    def cells(species: Species) -> Iterable[str]:
        small = " (Small)" if species.size is Size.SMALL else ""
        free = f" ({pluralised(species.free_points, 'free point')})" if species.free_points else ""
        yield from (species.name + small + free, *map(unicode_minus, species.modifiers))
        if has_points:
            points = [*species.feat_points.items(), ("any", species.free_feat_points)]
            yield ", ".join(f"{signed(count)} {among}" for among, count in points if count)

    heads = "Species", *map(str, Attribute), *(["Feats"] if has_points else [])
    return markdown_table(heads, (tuple(cells(each)) for each in every))


def _vehicle(build: VehicleBuild) -> tuple[object, ...]:
    made = BUILDS[build]
    return build, f"{made.length} × {made.width}", made.seats, made.armor, made.movement
