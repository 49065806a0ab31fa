"""Numbers and lists as the narrator reads and types them."""

from collections.abc import Iterable, Sequence


def short_list(things: Sequence[object], most: int) -> str:
    """Such as `Odo, Isolde and 3 more`."""
    more = f" and {len(things) - most:,} more" if len(things) > most else ""
    return ", ".join(map(str, things[:most])) + more


def short_lines(lines: Sequence[str], most: int) -> str:
    """A line each, and a count of the rest unless that is only one."""
    rest = len(lines) - most
    return "\n".join((*lines[:most], f"And {rest} more.") if rest > 1 else lines)


def joined(names: Sequence[str]) -> str:
    """Such as `Odo, Isolde and Yevna`."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def unicode_minus(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def addend(number: int) -> str:
    """A number as it continues a sum: ` + 2`, ` − 1`, or nothing for 0."""
    return f" {'+' if number > 0 else '−'} {abs(number)}" if number else ""


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    shown = round(chance * 100)
    if shown == 100 and chance < 1 - 1e-12:
        return ">99%"
    return "<1%" if shown == 0 < chance else f"{shown}%"


def percents(chances: Iterable[tuple[str, float]]) -> str:
    """Such as `Odo 42% · Yevna 58%`."""
    return " · ".join(f"{name}\N{NO-BREAK SPACE}{percent(chance)}" for name, chance in chances)


def pluralised(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def split_commas(text: str) -> tuple[str, ...]:
    """What stands between the commas."""
    return tuple(filter(None, map(str.strip, text.split(","))))


def counted(count: int, name: str) -> str:
    """Such as `3 × Torch`, or just `Torch`."""
    return name if count == 1 else f"{count} × {name}"
