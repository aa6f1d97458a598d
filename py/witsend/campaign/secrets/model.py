"""Which horrors are secret. That is one fact for the whole campaign, kept by name."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from typing import Self

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Label, folded, words_of

MOST_NAMES = 20_000


@lru_cache(maxsize=4_096)
def name_key(name: str) -> str:
    """A horror's name as secrecy compares it: `The Deep-One` is `deepone`."""
    words = words_of(name)
    return "".join(words[1:] if words[1:] and words[0] == "the" else words) or folded(name)


class Secrets(Frozen):
    """The secret horrors, their earlier names, and the texts that may mention them anyway."""

    names: tuple[Label, ...] = Field((), max_length=MOST_NAMES)
    renamed: tuple[tuple[Label, Label], ...] = Field((), max_length=MOST_NAMES)  # old, new
    # Checksums, each of a text and one horror in it. A horror concealed later holds it back again.
    shown: tuple[Label, ...] = Field((), max_length=MOST_NAMES)

    def covers(self, name: str) -> bool:
        """Whether a horror is secret, under this name or any other that it has had."""
        return bool(name and self.names) and name_key(name) in _keys(self)

    def named_in(self, text: str, known: frozenset[str] = frozenset()) -> tuple[str, ...]:
        """The secret horrors for which typed words are held back.

        `known` are names that players have. A horror is not given away by the words that it
        shares with those, so "Eddie's double" does not hide every mention of Eddie.
        """
        if not (text and self.names):
            return ()
        from witsend.campaign.secrets.mentions import names_in  # the stemmer is slow to load

        found = names_in(text, _every_name(self), known)
        return tuple(name for name in found if _checksum(name, text) not in self.shown)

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
        keys = set(map(name_key, _with_aliases(self, {name})))
        return self.but(names=tuple(one for one in self.names if name_key(one) not in keys))

    def checksums(self, *texts: str) -> list[str]:
        """What `showing` takes, to give these texts to players."""
        return [_checksum(name, text) for text in texts for name in self.named_in(text)]

    def showing(self, checksums: Iterable[str]) -> Self:
        """With some texts given to players, though the horrors that they name stay secret."""
        shown = dict.fromkeys([*self.shown, *checksums])
        return self.revised(shown=list(shown)[-MOST_NAMES:])

    def renaming(self, old: str, new: str) -> Self:
        """With two names known as one horror's, so that concealing it covers earlier entries."""
        if name_key(old) == name_key(new) or (old, new) in self.renamed:
            return self
        return self.but(renamed=(*self.renamed, (old, new))[-MOST_NAMES:])


def _checksum(name: str, text: str) -> str:
    return sha256(f"{name_key(name)} {folded(text)}".encode(errors="replace")).hexdigest()[:12]


@lru_cache(maxsize=8)
def _every_name(secrets: Secrets) -> frozenset[str]:
    return frozenset(_with_aliases(secrets, set(secrets.names)))


@lru_cache(maxsize=8)
def _keys(secrets: Secrets) -> frozenset[str]:
    return frozenset(map(name_key, _every_name(secrets)))


def _with_aliases(secrets: Secrets, names: set[str]) -> set[str]:
    """These names, and every other name that their horrors have had."""

    def linked() -> Iterator[str]:
        keys = set(map(name_key, names))
        for pair in secrets.renamed:
            if not keys.isdisjoint(map(name_key, pair)):
                yield from pair

    while more := set(linked()) - names:
        names |= more
    return names
