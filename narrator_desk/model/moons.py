"""The phases of a calendar's moons."""

from narrator_desk.model.calendar import DAY, Calendar, Moon

_QUARTERS = "new", "at first quarter", "full", "at last quarter"
_BETWEEN = "a waxing crescent", "waxing gibbous", "waning gibbous", "a waning crescent"


def phase(calendar: Calendar, moon: Moon, time: int) -> float:
    """As a day begins: 0 is new, and a half is full."""
    return _age(calendar, moon, time) / moon.cycle % 1


def phase_name(calendar: Calendar, moon: Moon, time: int) -> str:
    """Each quarter is the name of the one day on which it falls."""
    age = _age(calendar, moon, time)
    begun, ending = (-(-4 * days // moon.cycle) for days in (age, age + 1))
    return _QUARTERS[int(begun) % 4] if begun != ending else _BETWEEN[int(begun - 1) % 4]


def _age(calendar: Calendar, moon: Moon, time: int) -> int:
    return time // DAY - calendar.midnight(moon.new_on) // DAY
