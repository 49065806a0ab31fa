"""Traits, spells, weapons and gear: documents in the catalogue, of which creatures hold copies."""

from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.belongings import Coins
from narrator_desk.model.documents import Document, Id, Value
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.rules import Period, Rule, Runs
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight.enums import (
    ActionType,
    Attribute,
    Choosing,
    EditionKey,
    Feat,
    Growth,
    Layer,
    PowerTag,
    Proficiency,
    School,
)
from narrator_desk.rules.mythlight.item_enums import (
    Aspect,
    Container,
    GearType,
    Quality,
    WeaponProperty,
)


class DamagePart(Value, frozen=True):
    """Damage of one type. The amount is a number, or dice."""

    amount: str = "1"
    type: str = ""


class Area(Value, frozen=True):
    shape: Shape = Shape.RADIUS
    size: int = 1

    def __str__(self) -> str:
        return f"{self.shape} {self.size}" if self.size else "single tile"


class Teaching(Value, frozen=True, omit_defaults=True):
    """What a trait lets its owner learn, besides a spell of its school for each Scholarship."""

    spells: int = 0
    cantrips: int = 0
    any_school: bool = False
    highest_level: int | None = None

    def __str__(self) -> str:
        counts = ((self.spells, "spell"), (self.cantrips, "cantrip"))
        known = (
            pluralised(abs(n), f"{'more' if n > 0 else 'fewer'} {kind}") for n, kind in counts if n
        )
        school = ", from any school" * self.any_school
        return f"Knows {said}{school}." if (said := " and ".join(known)) else ""


class Points(Value, frozen=True, omit_defaults=True):
    """So many to put into these feats or attributes, or to take out of them if negative."""

    count: int = 1
    feats: tuple[Feat, ...] = ()
    attributes: tuple[Attribute, ...] = ()
    different: bool = False
    """Whether each must go into another."""


class Basis(Value, frozen=True):
    """The shipped entry that another began as, and a checksum of each field that it then had."""

    id: Id
    marks: tuple[tuple[str, int], ...] = ()


class CatalogueEntry(Document, frozen=True, kw_only=True, omit_defaults=True):
    id: Id = ""
    """A copy keeps that of its entry. One that was written on a sheet has none."""
    text: str = ""
    keys: tuple[str, ...] = ()
    """The author's ids for it. His lists have some entries twice, and give some ids twice."""
    expansion: str = ""
    """The one that it is from, unless it is of the core game."""
    digest: str = ""
    """Of the author's text and figures, as they were last imported."""
    edition: EditionKey | None = None
    """The narrator's own entries are of every edition."""
    basis: Basis | None = None

    def searchable_text(self) -> str:
        return self.text


class HeldEntry(CatalogueEntry, frozen=True, kw_only=True):
    """One of which creatures hold copies."""

    range: int = 1
    """In tiles. A weapon of range 1 is a melee weapon, and a power of range 0 is for its owner."""
    modifier: int = 0
    """To hit."""
    rules: tuple[Rule, ...] = ()
    runs: Runs | None = None
    """If its rules alone do not tell."""
    ruling: str = ""
    """The reading that its rules take of an unclear text."""
    needs: str = ""
    """Its prerequisites, as in `Level 6, Might 2 or Long Legs`."""
    serial: Id = ""
    """Tells a held copy from the others. Weapons and gear have one, as has all that has uses."""


class Weapon(HeldEntry, frozen=True, kw_only=True, tag="mythlight weapon"):
    """Its rules about attacking count only for attacks made with it."""

    damage: tuple[DamagePart, ...] = (DamagePart(),)
    proficiency: Proficiency | None = None
    stated_attack: int | None = None
    """The whole attack bonus, from a sheet that does not say how it is made."""
    reach: bool = False
    off_hand: bool = False
    stowed: bool = False
    """Whether it is only carried, until an attack is made with it."""
    properties: tuple[WeaponProperty, ...] = ()
    shots: int = 0
    """Between reloads. With 0 it needs none."""
    traits: tuple[Id, ...] = ()
    """The desk's weapon properties that it has, such as Parry."""
    weight: float = 0
    price: Coins = Coins()
    note: str = ""
    """On this one alone, such as where it was found."""
    durability: int | None = None
    """What is left of it, if it wears out. At 0 it is broken."""
    cs: int = 0
    ingredients: tuple[str, ...] = ()
    """What making it takes."""

    kind_name = "weapon"

    @property
    def melee(self) -> bool:
        return self.range <= 1

    @property
    def hands(self) -> int:
        free = WeaponProperty.FREE_HANDED in self.properties
        return 2 if WeaponProperty.TWO_HANDED in self.properties else 0 if free else 1


class Power(HeldEntry, frozen=True, kw_only=True):
    """Something that a creature has, and perhaps uses."""

    range: int = 0

    use: ActionType = ActionType.PASSIVE
    mana: int = 0
    uses: Amount = 0
    """With 0 it has no limit."""
    refresh: Period = Period.DAY
    area: Area | None = None
    tags: tuple[PowerTag, ...] = ()
    actions: int = 1
    """How many it takes, if it takes any."""
    several: bool = False
    """Whether it takes more than one target, though it has no area."""
    unseen: bool = False
    """Whether it reaches those who are out of sight."""
    sure: bool = False
    """Whether it reaches the unwilling with no roll against Armor."""

    @property
    def reacts(self) -> bool:
        return self.use is ActionType.REACTION


class Spell(Power, frozen=True, kw_only=True, tag="mythlight spell"):
    range: int = 5
    use: ActionType = ActionType.ACTION
    level: int = 0
    school: School | None = None
    upcast_size: int = 0
    """What each level above its own adds to its area. Its rules can name `upcast`."""
    growth: Growth = Growth.EACH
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
    paths: tuple[str, ...] = ()
    species: str = ""
    """Whose trait it is."""
    investment: int = 0
    """The points in its path that reach a Breakpoint. Nothing else has any."""
    instead: tuple[Points, ...] = ()
    """What may be taken in the place of a Breakpoint."""
    school: School | None = None
    """The one that it gives access to."""
    teaches: Teaching = Teaching()
    chooses: Choosing | None = None
    chosen: str = ""
    """An ally's id, an element's key or a spell's name."""

    @property
    def kind_name(self) -> str:
        return "breakpoint" if self.investment else "trait"


class Gear(Power, frozen=True, kw_only=True, tag="mythlight gear"):
    name: str = ""
    sort: GearType = GearType.ITEM
    armor: int = 0
    """What it adds while it is worn in its slot."""
    fortitude: int = 0
    """What wearing it needs."""
    weight: float = 0
    price: Coins = Coins()
    note: str = ""
    """On this one alone, such as where it was found."""
    durability: int | None = None
    """What is left of it, if it wears out. At 0 it is broken."""
    aids: Feat | None = None
    bonus: int = 1
    """What a tool adds to the checks that it aids."""
    simple: bool = False
    """Whether a tool takes no proficiency."""
    cs: int = 0
    ingredients: tuple[str, ...] = ()
    workplace: str = ""
    """What making it takes: a check or as many hours, these things, and such a place."""
    container: Container | None = None
    """What a potion is in, if not a vial. Its uses are its doses, and its price that of one."""
    aspects: tuple[Aspect, ...] = ()
    quality: Quality = Quality.ADEQUATE
    """Of an ingredient."""
    lasting: bool = False
    """Whether a prefix ends the wearing out of what it is put on."""
    damage: tuple[DamagePart, ...] = ()
    properties: tuple[WeaponProperty, ...] = ()
    raises: tuple[int, ...] = ()
    """What a prefix adds to a weapon, and its points for each figure of the narrator's choice."""

    @property
    def kind_name(self) -> str:
        return self.sort.label.lower()


class Origin(CatalogueEntry, frozen=True, kw_only=True, tag="mythlight origin"):
    """A species or a path as a catalogue describes it."""

    path: bool = False
    traits: tuple[Trait, ...] = ()
    """As an imported list gives them. The catalogue's own of the same names come first."""

    @property
    def kind_name(self) -> str:
        return "path" if self.path else "species"


Thing = Weapon | Gear
ENTRIES = (Trait, Spell, Weapon, Gear, Origin)
