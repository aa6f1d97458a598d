"""Splits a line into words, numbers, dice and signs, and takes them one by one."""

import re
from collections.abc import Collection, Iterable
from typing import NoReturn

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import listed, quoted
from witsend.rules_text.limits import MOST_TOKENS, MOST_VALUE

_LETTER = r"[^\s!-&(-/:-@\[-^`{-~≤≥≠]"  # all but spaces and signs, so that any script will do
_TOKEN = re.compile(
    rf'".*"|[0-9]*[dD](?:[0-9]+|%)(?!{_LETTER})|[0-9]+|{_LETTER}+|[<>!=]=|<>|\S',
)
_WORD = re.compile(rf"(?![0-9]){_LETTER}+")
DICE = re.compile(r"([0-9]*)d([0-9]+|%)")
# Each is replaced by one character, so that a token's position in the line stays right.
_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SIGNS |= str.maketrans("×÷—、", "*/-,")
_SAME = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}


def is_word(token: str) -> bool:
    """Whether a token is a word, and not a number, dice, a sign or words in quotes."""
    return bool(_WORD.fullmatch(token)) and not DICE.fullmatch(token)


def hint(wrong: str, known: Iterable[str], closeness: float = 0.7) -> str:
    """A question that offers the nearest of the known words, if any is close."""
    by_folded = {folded(words): words for words in known}
    from difflib import get_close_matches  # only a text with a mistake needs it

    close = get_close_matches(folded(wrong)[:80], by_folded, n=1, cutoff=closeness)
    close = close or [one for one in by_folded if one.startswith(f"{folded(wrong)} ")]
    return f" Did you mean {quoted(by_folded[close[0]])}?" if close else ""


class Tokens:
    """One line's tokens, in lower case, and how many of them have been taken."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0
        self._found = list(_TOKEN.finditer(text.translate(_SIGNS)))
        self.all = [_SAME.get(one[0]) or one[0].casefold() for one in self._found]

    @property
    def next(self) -> str:
        """The next token, or "" at the end of the line."""
        if self.place > MOST_TOKENS:
            raise Refused(f"A line can have {MOST_TOKENS} words and signs. Split it with “let”.")
        return self.all[self.place] if self.place < len(self.all) else ""

    def ahead(self, count: int) -> tuple[str, ...]:
        """The next tokens, up to so many."""
        return tuple(self.all[self.place : self.place + count])

    def written(self, start: int, end: int) -> str:
        """Some tokens as they were typed."""
        found = self._found[start:end]
        return self.text[found[0].start() : found[-1].end()] if found else ""

    def take(self, *phrases: str) -> str:
        """Take the first of these phrases that comes next, and return it. Otherwise return ""."""
        first = self.next
        for phrase in phrases:
            if first and phrase.startswith(first):
                words = tuple(phrase.split())
                if self.ahead(len(words)) == words:
                    self.place += len(words)
                    return phrase
        return ""

    def expect(self, *phrases: str) -> str:
        """Take one of these phrases, or refuse."""
        return self.take(*phrases) or self.refuse(listed(map(quoted, phrases), "or"))

    def until(self, *stops: str) -> str:
        """Take everything before any of these tokens, and return it as it was typed."""
        start = self.place
        while self.place < len(self.all) and self.all[self.place] not in stops:
            self.place += 1
        return self.written(start, self.place)

    def words_until(self, stops: Collection[str]) -> str:
        """The words that come next, as they were typed, without taking them."""
        end = self.place + 1
        while end < len(self.all) and is_word(self.all[end]) and self.all[end] not in stops:
            end += 1
        return self.written(self.place, end)

    def number(self, most: int = MOST_VALUE) -> int:
        """Take a whole number, which may have a sign."""
        sign = self.take("-", "+")
        if not re.fullmatch("[0-9]+", digits := self.next):
            self.refuse("a whole number")
        if len(digits) > 12 or int(digits) > most:
            raise Refused(f"{quoted(digits)} is too large. The most is {most:,}.")
        self.place += 1
        if self.next == "." and "".join(self.ahead(2)[1:]).isdigit():
            raise Refused("Numbers are whole. For a half, divide by 2.")
        return int(sign + digits)

    def in_quotes(self, most: int) -> str:
        """Take words in quotes, and return them without the quotes."""
        if self.next == '"':
            raise Refused("The closing quote is missing.")
        if not self.next.startswith('"'):
            self.refuse("words in quotes")
        self.place += 1
        if not (words := self.written(self.place - 1, self.place)[1:-1].strip()):
            raise Refused("There are no words between the quotes.")
        return short_enough(words, most)

    def end(self) -> None:
        """Refuse if anything is left."""
        if self.next:
            rest = quoted(self.written(self.place, len(self.all)))
            raise Refused(f"The line should end before {rest}.")

    def open_block(self) -> None:
        """Take the colon that ends a line with steps beneath it."""
        self.expect(":")
        if self.next:
            raise Refused("Put each step on a line of its own, indented beneath this one.")

    def refuse(self, wanted: str) -> NoReturn:
        """Refuse, saying what should have come next."""
        after = f" after {quoted(self._last())}" if self.place else ""
        found = f", not {quoted(self.words_until(()))}" if self.next else ""
        raise Refused(f"This needs {wanted}{after}{found}.")

    def _last(self) -> str:
        """The last few tokens that were taken."""
        start = max(0, self.place - 3)
        while start < self.place - 1 and not self.all[start][0].isalnum():
            start += 1
        return self.written(start, self.place)


def short_enough(words: str, most: int) -> str:
    """The same words, or a refusal if there are more characters than `most`."""
    if len(words) > most:
        raise Refused(f"{quoted(words)} is too long. Keep it to {most:,} characters.")
    return words
