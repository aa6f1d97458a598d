"""Values as people really type them, as field types for models."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints

from witsend.base.words import quoted

# NFKC is not used, because it would read the typing slip "1d6²" as 1d62.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys(map(ord, "−–—‐‑‒"), ord("-"))


def plain(text: str) -> str:
    """Replace typographic and full-width digits, signs and spaces with ASCII ones."""
    return " ".join(text.translate(_PLAIN).split())


@lru_cache(maxsize=4_096)
def folded(name: str) -> str:
    """A name as it is compared: letter case and spacing do not matter."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


@lru_cache(maxsize=4_096)
def words_of(text: str) -> tuple[str, ...]:
    """A text's words, without letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", letters)))


def whole(value: object) -> int:
    """A whole number from `7`, `"+2"` or `"−5"`."""
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"[+-]? ?\d{1,12}", text := plain(value)):
        return int(text.replace(" ", ""))
    raise ValueError(f"{quoted(value)} is not a whole number.")


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def matching(pattern: str, longest: int | None = None) -> StringConstraints:
    """A constraint that a whole text matches a pattern.

    It is compiled here, as loading pydantic's own engine for patterns would slow the start.
    """
    return StringConstraints(pattern=re.compile(rf"^{pattern}$(?!\n)"), max_length=longest)


Whole = Annotated[int, BeforeValidator(whole)]
AnyCase = BeforeValidator(_lowered)
# Of ASCII, an id has only small letters, and after the first, digits and underscores. Any other
# script is allowed, since a GM's own game takes its ids from its names.
_ID = r"[^\x00-\x60\x7b-\x7f][^\x00-\x2f\x3a-\x5e\x60\x7b-\x7f]*"
Id = Annotated[str, matching(_ID, 40)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=120)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000)]
LONGEST_NOTES = 20_000
Whispered = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Notes = Annotated[str, StringConstraints(max_length=LONGEST_NOTES)]
# What an action takes, kept as it was typed.
Given = dict[
    Label, Annotated[str, StringConstraints(max_length=2_000)] | int | bool | list[Label] | None
]
