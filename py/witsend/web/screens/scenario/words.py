"""A sentence as words that the GM can tap to name a horror."""

import re
from typing import NamedTuple

# Chinese and Japanese have no spaces, so each of their characters is tapped by itself.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W{_UNSPACED}]"
_WORD = re.compile(rf"([{_UNSPACED}]|{_LETTER}+(?:['’/+-]{_LETTER}+)*)")


class Word(NamedTuple):
    """A word, the spaces and punctuation after it, and whether it is part of the name."""

    text: str
    then: str
    picked: bool


def words_to_tap(sentence: str, name: str) -> list[Word]:
    """The sentence's words. Those that spell the name are picked."""
    found = re.search(re.escape(name.strip()), sentence, re.IGNORECASE)
    start, end = found.span() if found else (0, 0)
    words = list(_WORD.finditer(sentence))
    stops = [*(word.start() for word in words[1:]), len(sentence)]
    return [
        Word(word[0], sentence[word.end() : stop], start <= word.start() and word.end() <= end)
        for word, stop in zip(words, stops, strict=False)
    ]
