"""Text as it comes out of a PDF, a web page or a note: tidying it, and finding a sentence in it."""

import re
from bisect import bisect
from functools import lru_cache
from typing import NamedTuple

from witsend.base.pasted import FOUNDRY_LINK, before_split

REACH = 240  # characters of a sentence that are read on each side of a loss

_PLAIN: dict[int, str] = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict(zip(range(0xFB00, 0xFB05), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
_PLAIN |= dict.fromkeys(map(ord, "\u200b\u2060\ufeff\0*`"), "")
_PLAIN |= dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000), " ")
_PLAIN |= dict.fromkeys(map(ord, "⁄∕"), "/") | dict.fromkeys(map(ord, "−‐‑"), "-")

_EMPHASIS = re.compile(r"(?<!\w)_{1,3}(?=[^\W_])|(?<=[^\s_])_{1,3}(?!\w)|(?<!:)//")
_TAG = re.compile(r"</?(?:[abiu]|em|strong|span)(?: [^<>\n]{0,300})?>")
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|[ou]l|h\d)(?: [^<>\n]{0,300})?/?>")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\((?:https?:|[#/.])[^()\s]{0,500}\)")
_BULLET = re.compile(r"(?:[-–—+#•·▪◦●■►‣>\uf0b7\uf0a7]\s*|\(?\d{1,3}[.)]\s+)")
_LABEL = re.compile(r"[A-Z][\w’' ]{0,30}:|STR\b|#")
_BARE_LOSS = re.compile(r"(?i)\(?(?:san )?[\dd%+ ]{1,12}/[\dd%+ -]{1,14}\)?\.?")
_ENDS_IN_LOSS = re.compile(r"(?i)/ ?[\dd%+-]{1,12}(?: san)?\)?$")
_ENDS_UNFINISHED = re.compile(
    r"(?:[+(]|\b(?:the|an?|of|to|for|and|or|costs?|loses?|(?:Dr|Mrs?|St)\.|(?<!\d )SAN|Sanity))$"
)
_GOES_ON = re.compile(r"[)/+]|(?:SAN|[Ss]anity|to|for|from|if|on|upon|and|or|points?|loss)\b")
_NEXT_CLAUSE = re.compile(r"[,;]| (?:and|or|but) ")
_SENTENCE_END = re.compile(
    r"。|[.!?](?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St|Mt|Lt|No|vs|pg)\.)(?<!\b(?:Mrs|Rev|Sgt|Col|e\.g)\.)"
    r"(?<!\b(?:Prof|Capt)\.)(?<!\bp\.)(?<!\.\.)(?<! \.)[\"”’)]?(?: +(?![a-z(])|(?=\n))\n?|\n"
)


class Nearby(NamedTuple):
    """The words around a loss. `before` and `after` stop at any other loss."""

    previous: str  # the sentence before, unless it has a loss or a blank line follows it
    opening: str  # the sentence up to its first loss
    before: str
    after: str
    sentence: str
    follows_a_loss: bool  # in the same sentence


def tidied(text: str) -> str:
    """Plain characters, with each paragraph, heading or list item on one line."""
    text = FOUNDRY_LINK.sub(_as_words, _BLOCK_TAG.sub("\n", _TAG.sub("", text)))
    text = _LINK.sub(r"\1", text)
    text = re.sub("\xad\\s*", "", _EMPHASIS.sub("", text.translate(_PLAIN)))
    pieces, last = list[str](), ""
    for whole_line in text.splitlines():
        line = re.sub(" +", " ", whole_line).strip().lstrip("> ")
        if line.isdecimal() and not last.endswith(("/", "+")):
            continue  # a page number
        if mended := before_split(last, line):
            pieces[-1] = mended
        else:
            pieces.append(_between(last, line) if last and line else "\n")
        pieces.append(last := line)
    return "".join(pieces).strip()


def _as_words(link: re.Match[str]) -> str:
    """A Foundry link's label. One for a loss gives that loss, with any name in braces."""
    label = " ".join((link[3] or "").split())
    if not link[1].lower().endswith("sanloss"):
        return label
    given = {key.strip(): value for key, _, value in (p.partition(":") for p in link[2].split(","))}
    name = given.get("sanReason") or ("" if "/" in label else label)
    return f"(SAN {given.get('sanMin', 0)}/{given.get('sanMax')}{f' {{{name}}}' if name else ''})"


def _between(last: str, line: str) -> str:
    """A space where a line was only wrapped, a tab between a table's cells, or else a break."""
    ending = last[-24:]
    if _ENDS_IN_LOSS.search(ending):
        is_prose = last.count(" ") > 4 and line[0].islower() and not _ENDS_IN_LOSS.search(line)
        return " " if (is_prose or _GOES_ON.match(line)) and not _LABEL.match(line) else "\n"
    if last[-1] == "/":
        return ""
    if _BARE_LOSS.fullmatch(line):
        return " " if len(last) > 30 or line[0] == "(" or _ENDS_UNFINISHED.search(ending) else "\t"
    if _BULLET.match(line) or _LABEL.match(line) or last[0] in "#|" or "\t" in line:
        return "\n"
    if _ENDS_UNFINISHED.search(ending):
        return " "
    if last.isupper() or line.isupper():
        return "\n"
    if line[0].islower() or line[0] in "()":
        return " " if len(last) >= 15 else "\n"
    return " " if len(last) >= 35 and (last[-1].islower() or last[-1] == ",") else "\n"


def without_bullet(line: str) -> str:
    """A list item's own words."""
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


class Sentences:
    """Finds the sentence at any place in a tidied text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(stop.end() for stop in _SENTENCE_END.finditer(text)), len(text) + 1]
        self._first_loss: dict[int, int] = {}

    def number(self, place: int) -> int:
        """Which sentence a place is in."""
        return bisect(self._starts, place) - 1

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where the sentence around these places starts and ends, as far as it is read."""
        first, last = self._starts[self.number(start)], self._starts[self.number(end) + 1]
        return max(first, start - REACH), min(last, end + REACH)

    def around(self, start: int, end: int, since: int = 0, until: int | None = None) -> Nearby:
        """The words around a loss, which lies between other losses at `since` and `until`."""
        text, number = self._text, self.number(start)
        (first, last), opens = self.span(start, end), self._starts[number]
        earlier = max(self._starts[max(0, number - 1)], opens - REACH)
        before = text[max(first, since) : start]
        if since > first:  # its first words still belong to the loss before
            before = _NEXT_CLAUSE.split(before, maxsplit=1)[-1]
        cut_start, cut_end = first > opens, last == end + REACH and last < len(text)
        return Nearby(
            previous=_as_shown(text[earlier:opens]) if since <= earlier else "",
            opening=text[first : max(first, self._first_loss.setdefault(number, start))],
            before=before,
            after=text[end : min(last, until or last)].rstrip(),
            sentence=f"{'…' * cut_start}{_as_shown(text[first:last])}{'…' * cut_end}",
            follows_a_loss=since > opens,
        )


@lru_cache(maxsize=64)  # for a sentence with many losses
def _as_shown(sentence: str) -> str:
    return " ".join(without_bullet(sentence).replace("|", " ").split())
