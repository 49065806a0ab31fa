"""The stage on which every scene is played, and the lines that set it up. See the README."""

import re
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.belongings import Coins
from narrator_desk.model.creatures import Size
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.rule_language.rules import DealDamage as Deal
from narrator_desk.model.rule_language.rules import Give, Heal
from narrator_desk.rules.mythlight import catalogue_copies, catalogue_shipped
from narrator_desk.rules.mythlight.abilities import choices
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Gear, Spell, Weapon
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import (
    Attribute,
    Bond,
    EditionKey,
    Feat,
    PowerTag,
    Proficiency,
    Stat,
)
from narrator_desk.rules.mythlight.followers import companions
from narrator_desk.rules.mythlight.item_enums import GearType, WeaponProperty
from tests.fixtures.game_table import GameTable
from tests.fixtures.mythlight_fight import npc, used


def _weapon(name, amount, type, **fields):
    return Weapon(name=name, damage=(DamagePart(str(amount), type),), **fields)


_BOTH_HANDS = (WeaponProperty.TWO_HANDED,)
WEAPONS = {
    "sword": _weapon("Sword", 3, "slash", proficiency=Proficiency.MEDIUM_MELEE),
    "dagger": _weapon("Dagger", 1, "puncture", proficiency=Proficiency.LIGHT_MELEE),
    "maul": _weapon(
        "Maul",
        3,
        "blunt",
        proficiency=Proficiency.HEAVY_MELEE,
        properties=_BOTH_HANDS,
        needs="Might 3",
    ),
    "bow": _weapon(
        "Bow",
        2,
        "puncture",
        proficiency=Proficiency.MEDIUM_FINESSE,
        range=8,
        properties=_BOTH_HANDS,
    ),
    "pistol": _weapon(
        "Pistol", 2, "puncture", proficiency=Proficiency.LIGHT_FIREARM, range=6, shots=1
    ),
    "darts": _weapon(
        "Darts",
        1,
        "puncture",
        proficiency=Proficiency.LIGHT_FINESSE,
        range=5,
        properties=(WeaponProperty.THROWN,),
    ),
}
SPELLS = {
    "bolt": Spell(name="Bolt", level=1, range=8, rules=used(Deal(4, "fire"))),
    "flick": Spell(name="Flick", range=8, rules=used(Deal(1, "fire"))),
    "mend": Spell(name="Mend", level=1, range=8, tags=(PowerTag.HEALING,), rules=used(Heal(4))),
    "ward": Spell(
        name="Ward", level=1, range=8, tags=(PowerTag.BUFF,), rules=used(Give("bolstered"))
    ),
}
_LEARNABLE = SPELLS | {"rite": Spell(name="Rite", level=1, ritual=True, rules=used(Heal(4)))}
FEATS = {"might": 2, "finesse": 2, "reflex": 1, "fortitude": 1, "tinker": 2, "arcane": 4}
FEATS |= {"spirit": 2, "scholarship": 2, "speech": 3, "awareness": 1}
WORN = {
    "armor": Gear(name="Jack", sort=GearType.ARMOR),
    "heavy armor": Gear(name="Harness", sort=GearType.ARMOR, fortitude=4),
    "shield": Gear(name="Targe", sort=GearType.SHIELD),
}


def _held(*names):
    return tuple(replace(WEAPONS[name], stated_attack=0) for name in names)


def _character(name, edition):
    return Character(
        name=name,
        level=3,
        edition=EditionKey(edition),
        caster=True,
        feats={Feat(key): points for key, points in FEATS.items()},
        stated={Stat.HEALTH: 40, Stat.ARMOR: 8, Stat.MANA: 10},
        weapons=_held("sword"),
        spells=() if name == "hero" else tuple(SPELLS.values()),
    )


def _enemy(name):
    weapons = _weapon("Club", 4, "blunt"), _weapon("Sling", 4, "blunt", range=8)
    return npc(name, health=40, weapons=weapons, spells=tuple(SPELLS.values()))


def entry_of(edition, words, group=""):
    """With the title of its scene left off. A name can have a colon of its own."""
    ends = [len(words), *(found.start() for found in reversed(list(re.finditer(": ", words))))]
    for end in ends:
        if found := catalogue_shipped.called(edition, words[:end]):
            kind = {"spells": Spell, "potions": Gear, "crafts": Gear}.get(group.partition("-")[0])
            fits = (each for each in found if isinstance(each, kind or each.__class__))
            others = (each for each in fits if kind or not isinstance(each, Spell | Gear))
            return next(others, found[0])
    raise AssertionError(f"The {edition} catalogue has no “{words}”.")


class Stage:
    def __init__(self, edition, entry):
        self.edition, self.light, self.fighting, self.pet = edition, LightLevel.VISIBLE, True, False
        self.cast = {name: _character(name, edition) for name in ("hero", "ally")}
        self.cast |= {name: _enemy(name) for name in ("foe", "far")}
        self.places = {"hero": (5, 5), "ally": (5, 6), "foe": (6, 5), "far": (10, 5)}
        self.entries = [("hero", entry)]
        self.choices = []

    def set_up(self, line):
        """Say whether it is a line of set-up."""
        for pattern, act in self._lines().items():
            if found := re.fullmatch(pattern, line, re.IGNORECASE):
                act(*(word and word.lower() for word in found.groups()))
                return True
        return False

    def table(self):
        for name, entry in self.entries:
            self.cast[name] = catalogue_copies.with_added(self.cast[name], entry)
        named = {entry.id for _, entry in self.entries}
        for name, creature in self.cast.items():
            kept = (each for each in creature.traits if not each.investment or each.id in named)
            self._change(name, traits=tuple(kept))
        party = [each for each in self.cast.values() if isinstance(each, Character)]
        foes = [each for each in self.cast.values() if each not in party]
        map = replace(BattleMap.blank("Stage", 20, 20), ambient=self.light)
        table = GameTable.of("mythlight", *party, map, foes=foes, edition=self.edition)
        if self.pet:
            pet = replace(companions.new_crafted("pet", 10), weapons=(_weapon("Bite", 2, ""),))
            pet, hero = replace(pet, attributes={}), table["hero"].id
            table.session.apply(
                "Pet", lambda d: companions.add_companion(d, hero, pet, Bond.TAMED, "pet")
            )
        tiles = {table[name].id: tile for name, tile in self.places.items()}
        table.session.apply("Place", lambda draft: token_edits.put(draft, map.id, tiles))
        table.session.apply("Choose", partial(self._choose, id=table["hero"].id))
        return table

    def _choose(self, draft, id):
        hero = draft.get(id, Character)

        def made(trait):
            named = choices.options(draft, hero, trait.chooses) if trait.chooses else {}
            meant = (key for name, key in named.items() if name.lower() in self.choices)
            return replace(trait, chosen=next(meant, trait.chosen))

        draft.put(replace(hero, traits=tuple(map(made, hero.traits))))

    def _lines(self):
        who, scores = "(hero|ally|foe|far|pet)", "|".join((*Feat, *Attribute))
        return {
            r"level (\d+)": lambda level: self._change("hero", level=int(level)),
            rf"(?:{who} )?with (.+)": self._with,
            rf"{who} wields (.+)": self._wields,
            rf"{who} wears (armor|heavy armor|shield)": self._wears,
            rf"{who} ({scores}) (-?\d+)": self._score,
            rf"hero ({'|'.join(Proficiency)}) (\d+)": self._proficiency,
            rf"{who} is ({'|'.join(Size)})": lambda name, size: self._change(name, size=Size(size)),
            rf"{who} at (\d+) (\d+)": lambda name, x, y: self.places.update(
                {name: (int(x), int(y))}
            ),
            rf"without {who}": lambda name: (self.cast.pop(name), self.places.pop(name)),
            r"light (\w+)": lambda light: setattr(self, "light", LightLevel[light.upper()]),
            r"no map": self.places.clear,
            r"hero chose (.+)": self.choices.append,
            r"hero has (\d+) gold": lambda gold: self._change("hero", coins=Coins(gold=int(gold))),
            r"hero has companion": self._companion,
            r"outside a fight": lambda: setattr(self, "fighting", False),
        }

    def _change(self, name, **fields):
        self.cast[name] = replace(self.cast[name], **fields)

    def _with(self, name, words):
        entry = _LEARNABLE.get(words) or entry_of(self.edition, words)
        self.entries.append((name or "hero", entry))

    def _wields(self, name, words):
        self._change(name, weapons=_held(*re.findall("|".join(WEAPONS), words)))

    def _wears(self, name, slot):
        """Armor is stated, so what is worn has to be added to that."""
        bonus, stated = 1 if slot == "shield" else 2, self.cast[name].stated
        worn = {slot.split()[-1]: replace(WORN[slot], armor=bonus)}
        self._change(name, stated={**stated, Stat.ARMOR: stated[Stat.ARMOR] + bonus}, **worn)

    def _score(self, name, which, score):
        field, key = (
            ("feats", Feat(which)) if which in tuple(Feat) else ("attributes", Attribute(which))
        )
        if not isinstance(self.cast[name], Character) and field == "feats":
            field, key = (
                "attributes",
                Attribute.MIND if key.attribute is Attribute.STYLE else key.attribute,
            )
        self._change(name, **{field: {**getattr(self.cast[name], field), key: int(score)}})

    def _proficiency(self, kind, points):
        trained = self.cast["hero"].proficiencies
        self._change("hero", proficiencies={**trained, Proficiency(kind): int(points)})

    def _companion(self):
        self.pet = True
        self.places.setdefault("pet", (4, 5))
