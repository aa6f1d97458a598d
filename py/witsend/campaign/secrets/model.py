"""Which horrors are secret. That is one fact for the whole campaign, kept by name."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Self

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Label, folded

MOST_NAMES = 20_000
_SHORT = 3  # letters


@lru_cache(maxsize=4_096)
def _words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", letters)))


@lru_cache(maxsize=4_096)
def name_key(name: str) -> str:
    """A horror's name as secrecy compares it: `The Deep-One` is `deepone`."""
    words = _words(name)
    return "".join(words[1:] if words[1:] and words[0] == "the" else words) or folded(name)


class Secrets(Frozen):
    """The secret horrors, and what renamed horrors used to be called."""

    names: tuple[Label, ...] = Field((), max_length=MOST_NAMES)
    renamed: tuple[tuple[Label, Label], ...] = Field((), max_length=MOST_NAMES)  # old, new

    def covers(self, name: str) -> bool:
        """Whether a horror is secret, under this name or any other that it has had."""
        return bool(name and self.names) and name_key(name) in _keys(self)

    def mentioned_in(self, text: str) -> bool:
        """Whether typed words name a secret horror, whatever their case, hyphens or endings."""
        if not (text and self.names):
            return False
        return _mentions(_keys(self), text)

    def latest_name(self, name: str) -> str:
        """What a horror is called now."""
        for old, new in self.renamed:
            name = new if name_key(old) == name_key(name) else name
        return name

    def concealing(self, *names: str) -> Self:
        """With these horrors secret too."""
        added = {name_key(name): name for name in names if name and not self.covers(name)}
        return self.but(names=(*self.names, *added.values())) if added else self

    def revealing(self, name: str) -> Self:
        """With a horror no longer secret, under any of its names."""
        keys = _aliases(self, {name_key(name)})
        return self.but(names=tuple(one for one in self.names if name_key(one) not in keys))

    def renaming(self, old: str, new: str) -> Self:
        """With two names known as one horror's, so that concealing it covers earlier entries."""
        if name_key(old) == name_key(new) or (old, new) in self.renamed:
            return self
        return self.but(renamed=(*self.renamed, (old, new))[-MOST_NAMES:])


@lru_cache(maxsize=4_096)
def _mentions(keys: frozenset[str], text: str) -> bool:
    words = _words(text)
    letters = "".join(words)
    edges = {0, *accumulate(map(len, words))}
    for key in keys:
        if not (key.isascii() and key.isalnum()):  # some scripts have no edge of a word to find
            if key in letters or key in text:
                return True
        elif key in letters and any(
            letters.startswith(key, start) and _ends_well(key, letters, start + len(key), edges)
            for start in edges
        ):
            return True
    return False


def _ends_well(key: str, letters: str, end: int, edges: set[int]) -> bool:
    """A short name takes only a plural ending, so that "Rat" is not found in "rather"."""
    return len(key) > _SHORT or any(
        letters.startswith(ending, end) and end + len(ending) in edges for ending in ("", "s", "es")
    )


@lru_cache(maxsize=8)
def _keys(secrets: Secrets) -> frozenset[str]:
    return frozenset(_aliases(secrets, set(map(name_key, secrets.names))))


def _aliases(secrets: Secrets, keys: set[str]) -> set[str]:
    def linked() -> Iterator[str]:
        for pair in secrets.renamed:
            if not keys.isdisjoint(both := list(map(name_key, pair))):
                yield from both

    while more := set(linked()) - keys:
        keys |= more
    return keys
