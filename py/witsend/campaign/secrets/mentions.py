"""Finding names in typed words: singular or plural, whole or by a proper name within them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from snowballstemmer.english_stemmer import EnglishStemmer

from witsend.base.typed import folded, words_of
from witsend.campaign.secrets.common_words import ARTICLES, LITTLE_WORDS, ORDINARY_WORDS

_STEMMER = EnglishStemmer()
# Plurals that a stemmer leaves alone, by their endings.
_IRREGULAR = {"men": "man", "lves": "lf", "children": "child", "mice": "mouse", "lice": "louse"}
_IRREGULAR |= {"teeth": "tooth", "feet": "foot", "wives": "wife", "ae": "a", "fungi": "fungus"}
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u17ff\u2e80-\ud7ff]")  # Thai, Chinese and the like
_LONG = 5  # letters. A proper name this long is also found in "Dagonite" or "Zorgothian".


class NameFinder:
    """Finds some names in texts. A part that one shares with a `known` name does not count."""

    def __init__(self, names: Sequence[str], known: Sequence[str]) -> None:
        self._phrases: dict[str, list[str]] = {}  # by their stems, joined together
        self._beginnings: dict[str, list[str]] = {}  # by the start of a word
        self._anywhere: dict[str, list[str]] = {}  # in scripts that put no space between words
        familiar = {_joined(part) for name in known for part in (_words(name), *_parts(name))}
        for name in names:
            whole = _words(name)
            if not whole or _UNSPACED.search(name):
                self._anywhere.setdefault("".join(whole) or folded(name), []).append(name)
            parts = [part for part in _parts(name) if _joined(part) not in familiar]
            for phrase in filter(_says_something, (whole, *parts)):
                letters = "".join(phrase)
                for key in {_joined(phrase), _stem(letters)}:
                    self._phrases.setdefault(key, []).append(name)
                if len(letters) >= _LONG and _is_proper(phrase):
                    self._beginnings.setdefault(letters, []).append(name)
        self._longest = max(map(len, self._phrases), default=0)

    def names_in(self, text: str) -> tuple[str, ...]:
        """The names that a text mentions."""
        words, found = _words(text), list[str]()
        for start, word in enumerate(words):
            key = ""
            for following in words[start : start + self._longest]:
                if len(key := key + _stem(following)) > self._longest:
                    break
                found += self._phrases.get(key, ())
            for end in range(_LONG, min(len(word), self._longest + _LONG) + 1):
                found += self._beginnings.get(word[:end], ())
        for key, names in self._anywhere.items():
            found += names if key in "".join(words) or key in folded(text) else ()
        return tuple(dict.fromkeys(found))


@lru_cache(maxsize=4_096)
def names_in(text: str, names: frozenset[str], known: frozenset[str]) -> tuple[str, ...]:
    """Those of the names that a text mentions."""
    return _finder(names, known).names_in(text)


@lru_cache(maxsize=8)
def _finder(names: frozenset[str], known: frozenset[str]) -> NameFinder:
    return NameFinder(sorted(names), sorted(known))


def _words(text: str) -> tuple[str, ...]:
    """A text's words, without articles or the s of a possessive."""
    words = words_of(re.sub(r"(?i)['’ʼ]s\b", "", text))
    return tuple(word for word in words if word not in ARTICLES) or words


@lru_cache(maxsize=8_192)
def _stem(word: str) -> str:
    for plural, singular in _IRREGULAR.items():
        if word.endswith(plural):
            word = word.removesuffix(plural) + singular
    stem: str = _STEMMER.stemWord(word[:100])
    return stem


def _joined(words: Sequence[str]) -> str:
    return "".join(map(_stem, words))


def _parts(name: str) -> Iterator[tuple[str, ...]]:
    """The proper names within a name: `Vorthax`, or two capitalised words such as `Pale Man`."""
    # An unnamed horror is saved under its sentence's first words, which name other things.
    written = () if "…" in name else name.split()
    # In a name that has capitals, a word without one is only description.
    capitalised = [_words(one) if name.islower() or not one.islower() else () for one in written]
    yield from filter(_is_proper, capitalised)
    for first, second in pairwise(capitalised) if not name.islower() else ():
        if _says_something(first) and (_says_something(second) or second in (("one",), ("ones",))):
            yield first + second


def _says_something(words: Sequence[str]) -> bool:
    """Whether a phrase is more than one little word, letter or number."""
    if len(words) != 1:
        return bool(words)
    return len(words[0]) > 1 and words[0] not in LITTLE_WORDS and not words[0].isdigit()


def _is_proper(words: Sequence[str]) -> bool:
    """Whether a phrase has a word that is not everyday English."""
    return any(_says_something([word]) and not _is_ordinary(word) for word in words)


@lru_cache(maxsize=8_192)
def _is_ordinary(word: str) -> bool:
    # Only the few words that could have this stem are stemmed, since stemming all is slow.
    stem = _stem(word)
    alike = (one for one in ORDINARY_WORDS if one.startswith(stem[:-1]))
    return word in ORDINARY_WORDS or any(_stem(one) == stem for one in alike)
