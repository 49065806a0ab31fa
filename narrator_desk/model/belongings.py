"""What a creature carries, in any game."""

from narrator_desk.model.documents import Value
from narrator_desk.model.wording import counted


class Coins(Value, frozen=True):
    copper: int = 0
    silver: int = 0
    gold: int = 0
    platinum: int = 0

    def __str__(self) -> str:
        held = ((getattr(self, metal), metal) for metal in reversed(self.__struct_fields__))
        return ", ".join(f"{count} {metal}" for count, metal in held if count) or "no coins"


class Item(Value, frozen=True):
    name: str
    weight: float = 0
    """Of one."""
    text: str = ""
    quantity: int = 1
    worth: Coins = Coins()
    """Of one."""

    def __str__(self) -> str:
        return counted(self.quantity, self.name)
