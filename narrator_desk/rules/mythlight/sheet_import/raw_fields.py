"""The boxes of a web form, any of which may be blank, missing or filled with nonsense."""

import re
from collections.abc import Mapping

_NUMBER = re.compile(r"[+-]?(\d{1,9}(\.\d*)?|\.\d+)", re.ASCII)
_LARGEST_FIGURE = 9_999


class WebForm:
    """Boxes by name, whatever its case. The parts of one form share their notices."""

    def __init__(self, boxes: object, whole: "WebForm | None" = None) -> None:
        named = boxes.items() if isinstance(boxes, Mapping) else ()
        self._boxes = {str(key).casefold(): value for key, value in named}
        self.notices: list[str] = whole.notices if whole else []
        self.unread: list[str] = whole.unread if whole else []
        """What could not be read, to be kept in the character's notes."""

    def part(self, key: str) -> "WebForm":
        return WebForm(self._boxes.get(key.casefold()), self)

    def parts(self) -> dict[str, "WebForm"]:
        return {key: self.part(key) for key, box in self._boxes.items() if isinstance(box, dict)}

    def lists(self) -> list[str]:
        return [key for key, box in self._boxes.items() if isinstance(box, list)]

    def has(self, key: str) -> bool:
        return key.casefold() in self._boxes

    def rows(self, key: str) -> list["WebForm"]:
        return [WebForm(row, self) for row in self._list(key)]

    def words(self, key: str) -> list[str]:
        return list(dict.fromkeys(self.all_words(key)))

    def all_words(self, key: str) -> list[str]:
        return list(filter(None, map(_text, self._list(key))))

    def text(self, *keys: str) -> str:
        """The first of these boxes that is filled in."""
        return next(filter(None, (_text(self._boxes.get(key.casefold())) for key in keys)), "")

    def ticked(self, key: str) -> bool:
        return self.text(key).casefold() in ("true", "on", "1")

    def figure(self, *keys: str, largest: int = _LARGEST_FIGURE) -> int | None:
        """A whole number, or nothing if the box is blank or holds something else."""
        number = self._number(self.text(*keys))
        if number is not None and number.is_integer() and abs(number) <= largest:
            return int(number)
        self._set_aside(keys[0], self.text(*keys))
        return None

    def amount(self, *keys: str) -> int:
        return self.figure(*keys) or 0

    def count(self, key: str, most: int = _LARGEST_FIGURE) -> int:
        """An amount that the rules keep between 0 and `most`."""
        given = self.figure(key, largest=10**9) or 0
        kept = min(max(given, 0), most)
        if kept != given:
            self.notice(f"The sheet’s {_spoken(key)} of {given} is read as {kept}.")
        return kept

    def weight(self) -> float:
        number = self._number(self.text("weight"))
        if number is None:
            self._set_aside(f"weight of {self.text('name')}", self.text("weight"))
        return number or 0

    def notice(self, sentence: str) -> None:
        if sentence not in self.notices:
            self.notices.append(sentence)

    def _number(self, text: str) -> float | None:
        plain = text.replace("−", "-")
        return float(plain) if _NUMBER.fullmatch(plain) else None

    def _set_aside(self, key: str, text: str) -> None:
        if text and (line := f"{_spoken(key)}: {text}") not in self.unread:
            self.unread.append(line)
            self.notice(
                f"The sheet’s {_spoken(key)}, “{text[:60]}”, is not a number that the desk can "
                "use. It counts as blank, and is kept in the notes."
            )

    def _list(self, key: str) -> list[object]:
        value = self._boxes.get(key.casefold())
        if value and not isinstance(value, list):
            self.notice(f"The sheet’s {_spoken(key)} should be a list, and is left out.")
        return value if isinstance(value, list) else []


def _text(value: object) -> str:
    # A browser can cut an emoji in two, and half of one cannot be saved.
    return "" if value is None else str(value).encode(errors="replace").decode().strip()


def _spoken(key: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).replace("_", " ").lower()
    return re.sub(r"^(char|inv) | (input|value)$", "", spaced)
