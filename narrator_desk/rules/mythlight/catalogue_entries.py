"""Traits, spells, weapons and gear: documents in the catalogue, of which creatures hold copies."""

from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.documents import Document, Id, Value
from narrator_desk.model.effects import ByLevel, Effect, GiveCondition, Modify
from narrator_desk.rules.mythlight.enums import (
    ActionType,
    EffectDuration,
    Feat,
    GearType,
    Layer,
    Proficiency,
    Refresh,
)


class DamagePart(Value, frozen=True):
    """Damage of one type. The amount is a number, or dice."""

    amount: str = "1"
    type: str = ""


class Area(Value, frozen=True):
    shape: Shape = Shape.RADIUS
    size: int = 1

    def __str__(self) -> str:
        return f"{self.shape} {self.size}"


class SuggestedEffects(Value, frozen=True, omit_defaults=True):
    """What a catalogue's prose seems to say. It does nothing until the narrator accepts it."""

    damage: tuple[DamagePart, ...] = ()
    healing: int = 0
    resist: Feat | None = None
    partial: bool = False
    upcast: int = 0
    area: Area | None = None
    upcast_size: int = 0
    effects: tuple[Modify, ...] = ()
    span: EffectDuration | None = None
    tools: tuple[str, ...] = ()


class CatalogueEntry(Document, frozen=True, kw_only=True, omit_defaults=True):
    id: Id = ""
    """A copy keeps that of its entry. One that was written on a sheet has none."""
    text: str = ""
    key: str = ""
    """What the author's web sheet calls it."""
    digest: str = ""
    """Of the entry as it was last imported, to tell whether a catalogue has anything new."""

    def searchable_text(self) -> str:
        return self.text


class Attack(CatalogueEntry, frozen=True, kw_only=True):
    damage: tuple[DamagePart, ...] = ()
    range: int = 1
    """In tiles. A weapon of range 1 is a melee weapon, and a power of range 0 is for its owner."""
    modifier: int = 0
    inflicts: tuple[GiveCondition, ...] = ()
    effects: tuple[Effect, ...] = ()
    needs: str = ""
    """Its prerequisites, as in `Level 6, Might 2 or Long Legs`."""
    serial: Id = ""
    """Tells a held copy from the others. Weapons and gear have one, as has all that has uses."""


class Weapon(Attack, frozen=True, kw_only=True, tag="mythlight weapon"):
    """Its effects count only for attacks made with it."""

    damage: tuple[DamagePart, ...] = (DamagePart(),)
    proficiency: Proficiency | None = None
    stated_attack: int | None = None
    """The whole attack bonus, from a sheet that does not say how it is made."""
    reach: bool = False
    off_hand: bool = False
    weight: int = 0

    kind_name = "weapon"

    @property
    def melee(self) -> bool:
        return self.range <= 1


class Power(Attack, frozen=True, kw_only=True):
    """Something that a creature has, and perhaps uses."""

    range: int = 0

    use: ActionType = ActionType.PASSIVE
    mana: int = 0
    uses: ByLevel = ()
    """With none it has no limit."""
    refresh: Refresh = Refresh.SLEEP
    span: EffectDuration = EffectDuration.ALWAYS
    scenes: int = 1
    area: Area | None = None
    resist: Feat | None = None
    """The feat that resists it. With none, what is hostile is rolled against Armor."""
    partial: bool = False
    """Whether its damage falls even on those who resist the rest."""
    healing: int = 0
    later: ByLevel = ()
    """What takes the place of its damage, or else of its healing, at higher levels."""
    proposal: SuggestedEffects | None = None


class AidedWeapon(Weapon, frozen=True, kw_only=True):
    """For one attack, to which a power adds its effects and the last parts of the damage."""

    aid: Power


class Spell(Power, frozen=True, kw_only=True, tag="mythlight spell"):
    range: int = 5
    use: ActionType = ActionType.ACTION
    span: EffectDuration = EffectDuration.TIMED
    level: int = 0
    upcast: int = 0
    upcast_size: int = 0
    """What each level above its own adds to its damage or healing, and to its area."""
    ritual: bool = False

    kind_name = "spell"


class Trait(Power, frozen=True, kw_only=True, tag="mythlight trait"):
    cost: int = 1
    layer: Layer = Layer.TRAIT
    family: str = ""
    """What a prerequisite can call any of several traits, such as `Spellcasting`."""
    unique: bool = False
    """Whether it rules out the other unique traits of its family."""
    tools: tuple[str, ...] = ()
    """Those that it makes its owner proficient with."""

    kind_name = "trait"


class Gear(Power, frozen=True, kw_only=True, tag="mythlight gear"):
    name: str = ""
    sort: GearType = GearType.ITEM
    armor: int = 0
    """What it adds while it is worn in its slot."""
    fortitude: int = 0
    """What wearing it needs."""
    weight: int = 0
    aids: Feat | None = None
    bonus: int = 1
    """What a tool adds to the checks that it aids."""
    simple: bool = False
    """Whether a tool takes no proficiency."""
    cs: int = 0
    ingredients: tuple[str, ...] = ()
    workplace: str = ""
    """What making it takes: a check or as many hours, these things, and such a place."""

    @property
    def kind_name(self) -> str:
        return self.sort.label.lower()


class Origin(CatalogueEntry, frozen=True, kw_only=True, tag="mythlight origin"):
    """A species or a path as a catalogue describes it, with the traits that it grants."""

    path: bool = False
    traits: tuple[Trait, ...] = ()

    @property
    def kind_name(self) -> str:
        return "path" if self.path else "species"


ENTRIES = (Trait, Spell, Weapon, Gear, Origin)
