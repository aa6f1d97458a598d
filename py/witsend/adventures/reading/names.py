"""A horror's name, where the text gives one. No word is ever changed or added."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from witsend.adventures.reading.headings import QUOTES, Above, in_ordinary_case
from witsend.adventures.reading.losses import SANITY
from witsend.adventures.reading.text import Nearby, without_bullet

MOST_WORDS = 7
MOST_CHARACTERS = 60


_pattern: Callable[[str], re.Pattern[str]] = partial(re.compile, flags=re.IGNORECASE)
_ROLL = r"(?:points?|loss(?:es)?|costs?|rolls?|checks?|tests?)\b"
_SEE = r"(?:see(?:ing)?|witness(?:ing)?|view(?:ing)?|behold(?:ing)?|(?:the )?sight of) "
_LITTLE = "a|an|and|as|at|by|for|from|in|into|is|of|on|or|that|the|to|with"

# The loss's own words, on each side of it.
_OWN_BEFORE = _pattern(
    rf"(?:{SANITY}(?: ?{_ROLL}|チェック){{0,2}}|\bloss)[ :]{{0,3}}(?:of )?[(\[]?$"
)
_OWN_AFTER = _pattern(rf"^(?:[ )\]]|(?:of )?{SANITY}|{_ROLL}|on a failure|if they fail){{0,12}}")
_LABEL = _pattern(rf"^[^(]*(?:{SANITY}(?: ?{_ROLL}){{0,2}} ?:|{SANITY} ?(?:loss|cost)) ?$")
_PRICE = _pattern(r".*\b(study time|activation|casting|cost):")
_TAG = _pattern(r"^\(?(?:(?:from|to|for) )?(?:the )?(unnatural|violence|helplessness|\w+(?=\)))")
_LINKED = re.compile(r"\{([^{}]{1,60})\}")  # what `tidied` leaves of a link's label
_SEEN = _pattern(rf",? ?(?:to|for|on|upon|from|at) {_SEE}([^,;:.(\[—!?]{{1,80}})")
_SUBJECT = _pattern(
    rf"(?:{_SEE})?([^,;:]{{1,80}}?) (?:automatically |also )?"
    r"(?:costs|calls for|requires|provokes|prompts|triggers|inflicts)\b"
)
_CELL = re.compile(r"(?:[.,;]?$|[\t|,;:–—-])")
# Words that point at something else, or that belong to a sentence and not to a name.
_NO_NAME = _pattern(
    rf"\b(?:{_LITTLE}|none)$|^(?:if|when|once|should|and|or|but|which|her|his|its|one)\b|:|\d%"
    r"|\d [wm]p|\d pow|\b(?:it|him|them|this|these|those|they|you|such|who\w{0,4}|players?|must"
    r"|(?:any|every)(?:one|body)|investigators?|agents?|characters?|los(?:e|es|ing)|suffers?"
    r"|cost(?:s|ing)?|provokes|requires|(?:notic|see|read|hear|witness|watch|fail)ing$"
    rf"|rolls?|makes?|(?:the|that|an?) (?:creature|thing|sight|scene)$)\b|{SANITY}"
)
_LITTLE_ENDING = _pattern(rf"(?: (?:{_LITTLE})){{1,4}}$")
_POINTS_BACK = _pattern(r"(?:\w+ ){0,2}(?:this|it|that|them|call|ask|make|roll|san|sanity)\b")
_CLAUSE_END = _pattern(r"[,!?;:(]| [-–—] | (?:must|should|los[es]s?|suffers?|costs?|takes)\b")


class Named(NamedTuple):
    """A name, whether the text is clear about it, and whether it seems to be a creature's."""

    name: str
    sure: bool = False
    creature: bool = False


@lru_cache(maxsize=1_024)
def name_for(words: Nearby, above: Above) -> Named:
    """The name that a list, a stat block, a heading or a few plain words give, or else none."""
    before = without_bullet(words.before[:-40] + _OWN_BEFORE.sub("", words.before[-40:]))
    after = _OWN_AFTER.sub("", words.after)
    seen = _first(_SEEN, after)
    labelled = _LABEL.match(words.opening[-40:])
    in_block = above.creature is not None and not above.heading_is_nearer
    subject = above.creature if in_block else above.heading
    if labelled and subject and words.follows_a_loss and " " in seen:  # something that it does
        return Named(_tidy(f"{subject}: {seen}"), sure=True, creature=in_block)
    if labelled and in_block:
        return Named(name := _tidy(subject or _fitting(seen)), bool(name), creature=True)
    if price := _first(_PRICE, words.before):
        return Named(_tidy(f"{subject}: {price}"), True) if subject and above.close else Named("")
    # `Perte de SAN:` is all label, but `Wight: Sanity loss` has a name before its label.
    runs_into_label = labelled and ":" in words.before[-3:] and before.rstrip()[-1:].isalnum()
    goes_on = words.follows_a_loss and before.rstrip()[-1:].isalpha()  # `and witnesses 0/1d6`
    listed = "" if runs_into_label or goes_on else _from_list(before, after)
    candidates = (_first(_LINKED, after), listed, seen, _first(_SUBJECT, before.lstrip(" (")))
    if name := next(filter(None, map(_fitting, candidates)), ""):
        return Named(
            _tidy(name),
            sure=True,
            creature=bool(labelled and seen) or (name == listed and "(" not in before),
        )
    # Under a stat block, a heading may be that of its skills, in a language that is not known here.
    return (
        Named(_tidy(subject), above.creature is None and above.close)
        if labelled and subject
        else Named("")
    )


def tag_of(words: Nearby) -> str:
    """The word after the loss, as in `0/1 SAN from violence` or `1/1d6 (Unnatural)`."""
    return _first(_TAG, _OWN_AFTER.sub("", words.after)).casefold()


def first_words(words: Nearby) -> str:
    """The first words that say anything: before the loss, after it, or in the sentence before."""
    opening = _opening(_OWN_BEFORE.sub("", words.opening))
    after = _TAG.sub("", _OWN_AFTER.sub("", words.after))
    starts = (opening, _opening(after), _opening(words.previous))
    telling = (one for one in starts if one.count(" ") > 1 and not _POINTS_BACK.match(one))
    return _tidy(next(telling, starts[2] or opening))


def _opening(words: str) -> str:
    clause = _CLAUSE_END.split(without_bullet(words).lstrip(f"#(|,.{QUOTES}"), maxsplit=1)[0]
    kept = " ".join(clause.split()[: MOST_WORDS + 1])
    kept = kept if len(kept) <= MOST_CHARACTERS else kept[:MOST_CHARACTERS].rsplit(" ", 1)[0]
    return _LITTLE_ENDING.sub("", kept).rstrip(".。")


def _from_list(before: str, after: str) -> str:
    """`Imp, 1/1d6`, `The choir (1/1d6) sings`, a table's row, or a list with losses first."""
    before = before.rstrip()
    if not before.strip(" |([,;"):
        name = re.split(r"[\t|)]", after.lstrip(" \t|,;:.–—-("))[0]
        is_name = (name[:1].isupper() or after[:1] in "(\t|") and not _TAG.fullmatch(
            name.strip(".")
        )
        return name.rstrip(" .,;") if is_name else ""
    is_a_sentence = re.search(r"[^.][.!?] ?\($", before[-4:])
    if is_a_sentence or not (_CELL.match(after) or before.endswith("(")):
        return ""
    cells = (cell.strip(f".,;:–—-…([{QUOTES}") for cell in before.replace("|", "\t").split("\t"))
    return next((cell for cell in cells if any(map(str.isalpha, cell))), "")


def _first(pattern: re.Pattern[str], words: str) -> str:
    return found[1].strip(QUOTES) if (found := pattern.match(words)) else ""


def _fitting(name: str) -> str:
    too_long = len(name) > MOST_CHARACTERS or name.count(" ") >= MOST_WORDS
    return "" if too_long or _NO_NAME.search(name) else name


def _tidy(name: str) -> str:
    name = in_ordinary_case(" ".join(name.split())[:100])
    return name[:1].upper() + name[1:]
