"""Small pieces of English that every layer needs."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 point`, `2 points`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def figure(number: int) -> str:
    """A number with a true minus sign."""
    return str(number) if number >= 0 else f"−{-number}"


def signed(number: int) -> str:
    """`+2`, `−5`."""
    return f"+{number}" if number >= 0 else figure(number)


def quoted(value: object) -> str:
    """What someone typed, cut short enough for a message."""
    try:
        text = str(value).encode(errors="replace").decode()
    except ValueError:  # Python will not write out a number of over 4,300 digits
        return "That huge number"
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
