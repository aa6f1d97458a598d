"""Telling losses from the dates, odds, skill values and damage that look like them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from witsend.adventures.reading.headings import Headings
from witsend.adventures.reading.text import Sentences
from witsend.base.errors import Refused
from witsend.dice import Loss
from witsend.dice.notation import DIE_LETTERS
from witsend.engine.conversion import twice_average

MOST_FLAT_ON_A_PASS = 5  # `SAN 45/60` is someone's score
SANITY = (
    r"(?<![a-z])(?:san(?:ity|idade?|ità)?|stability|stabilität\w{0,14}|poczytalno\w{1,5}|cordura"
    r"|santé mentale|正気度|理智)(?:(?![a-z])|(?=loss))"
)

# A scan reads 1 as I or l, and 0 as O.
_DIE = rf"(?:\d{{1,3}} ?|(?-i:[Il]))?[{DIE_LETTERS}](?:(?-i:[Il\d][O\d]{{1,3}})|\d|%)"
_TERM = rf"(?:{_DIE}|\d{{1,3}})"
# A dash with spaces around it is only a minus where nothing but the loss's own words follow.
_MINUS = r"(?:[-–]\d{1,2}| [-–] ?\d{1,2}(?= ?(?:[).,;|\t\n/]|$|san)))"
_HALF = rf"{_TERM}(?: ?\+ ?{_TERM}){{0,3}}{_MINUS}?"
_NUMBER_WORDS = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_FIGURES = re.compile(
    r"(?i)(?:(?<![a-z\d/$£€#])|(?<=SAN)|(?<=loss))(?<!\d[.,:])(?:"
    rf"(?P<passed>{_HALF}|(?-i:[IlO])) {{0,2}}/ {{0,2}}(?P<failed>{_HALF})"
    rf"|(?P<alone>{_HALF}|a(?= point)|one|two|three|four|five)"
    r")(?:(?![a-z\d%]| ?/ ?d?\d|[.,]\d| ?\+ ?\d)|(?=san\b))"
)
_SCANNED = str.maketrans("IlO–", "110-")

_SANITY = re.compile(SANITY, re.IGNORECASE)
# Not San Francisco, nor a score among others, as in `SAN 45 HP 12`.
MENTION = re.compile(
    rf"(?i)(?!(?-i:San [A-Z])(?!oss|oll|heck)){SANITY}(?! ?:? ?(?:\d\d?|[-–—])[\s,.%])"
)
_SANITY_BEFORE = re.compile(
    rf"(?i){SANITY}(?: ?(?:point )?(?:loss(?:es)?|costs?|rolls?|checks?|tests?)|[^\0-\xff]{{1,6}})?"
    r"(?:[\s:(\[,=—–-]|\b(?:of|is|for|at|and|or|los[es]s?|losing|costing|with a)\b){0,8}$"
)
_SANITY_AFTER = re.compile(rf"(?i)\)? ?(?:points? )?(?:of )?{SANITY}(?!(?: loss)? ?:? ?\d)")
_LOSS_LABEL = re.compile(rf"(?i)(?:{SANITY} ?(?:loss|cost)|verlust|perte de san|%, san) ?:? ?$")
_LOSING = re.compile(r"(?i)\b(?:los[est]|losing|cost|suffer|takes?\b|inflict|drain|deals?\b)")
_GAINING = re.compile(
    r"(?i)\b(?:(?:re)?gain|recover|restor|heal|reward|award|earn|grant|gives|receive)"
)
# The price of a ritual or a book stands in a list of its particulars, and allows no roll.
_A_PRICE = re.compile(
    r"(?i)study time|activation|cast\w{0,3}:|cost:|\d (?:wp|mp|magic p)(?! \d)|%,"
)
_NO_ROLL = re.compile(r"(?i)automatic|regardless|either way|no (?:san\w{0,3} )?(?:roll|check|test)")
_OUTCOME = re.compile(r"(?i)\b(?:(fail|unsuccessful)|succe|pass(?:es|ed)?\b)")
_A_RULE = re.compile(r"(?i)\b(?:or more|in (?:a single|one)|at once|more than|at least)\b")
_OTHER_BEFORE = re.compile(
    r"(?i)\b(?:damage|dmg|dam|db|attacks?|move|mov|range|armou?r|[hw]p|hit points|magic points|rof"
    r"|rate of fire|gains?|regains?|recovers?|restores?|heals?|rewards?|awards?|schaden)"
    r"(?: (?:bonus|per round|of|is|them))?[\s:(+]{0,4}$"
)
_OTHER_AFTER = re.compile(
    r"(?i) (?:points? (?:of )?)?(?:damage|dmg|hit points?|hp|magic points?|mp|wp|pow|con|str|luck"
    r"|rounds?|turns?|minutes?|hours?|days?|weeks?|chance|odds|yards?|feet|miles?)\b(?!:| \d)"
)
_WEAPON_BEFORE = re.compile(
    r"(?i)(?:\b(?:\w{0,12}(?:knife|sword|axe|staff|hammer|gun|bow)|dagger|club|spear|mace|machete"
    r"|hatchet|cudgel|pistol|revolver|rifle|bite|claws?|fists?|punch|kick|brawl|hit dice)|\d%)"
    r"[ \t,:|(–—-]{1,4}$"
)
_FRACTION_OF = re.compile(r"(?i) (?:of|the|their|his|her|its|your|normal|current|starting)\b")
_AMID_A_SENTENCE = re.compile(r" (?!loss|\w+ SAN|(?:to|for|on|upon) (?:see|witness|view)|if )[a-z]")
_LIST_ITEM = re.compile(r"[^\W\d][^\d:]{0,80}(?:[,;\t|(]| [-–—]) *")
_LINE_END = re.compile(r"\)?\.? *(?:[\n\t|]|$)")
_DICE_PAIR = re.compile(r"(?i)\d ?/ ?\d{0,3}d\d")


class FoundLoss(NamedTuple):
    """A loss as the app writes it, where it is, and its other reading if this one is a guess."""

    start: int
    end: int
    loss: str
    other: str = ""


def find_losses(text: str, sentences: Sentences, headings: Headings) -> Iterator[FoundLoss]:
    """Every loss in a tidied text."""
    read_to = 0
    for found in _FIGURES.finditer(text):
        start, end = found.span()
        before, after = text[max(0, start - 48) : start], text[end : end + 32]
        if start < read_to or _OTHER_AFTER.match(after) or _OTHER_BEFORE.search(before[-28:]):
            continue
        if found["failed"]:
            loss = _parsed(found["passed"], found["failed"])
            if loss and _is_sanity(loss, found, before, after):
                yield FoundLoss(start, end, str(loss))
        elif _LOSS_LABEL.search(before) or _SANITY_AFTER.match(after):
            earned = _GAINING.search(headings.above(start).heading) or before.endswith("+")
            if one := _in_words(found, *sentences.span(start, end), bool(earned)):
                read_to = one.end
                yield one


@lru_cache(maxsize=1_024)
def _parsed(*halves: str) -> Loss | None:
    if any(len(half) > 1 and half.startswith("0") for half in halves):
        return None  # a date
    try:
        written = "/".join(_NUMBER_WORDS.get(half.lower(), half) for half in halves)
        loss = Loss.parse(written.translate(_SCANNED))
    except Refused:
        return None
    return loss if twice_average(loss.failed) else None


def _in_words(found: re.Match[str], first: int, last: int, earned: bool) -> FoundLoss | None:
    """The loss of one figure, in the sentence from `first` to `last`, with any second figure."""
    text, figure, (start, end) = found.string, found["alone"], found.span()
    before, sentence = text[first:start], text[first:last]
    priced = _A_PRICE.search(text[max(0, start - 60) : start].rpartition("\n")[2])
    rolled = not figure.isdecimal() and not figure.isalpha()
    reward = earned or " for " in text[end : end + 12]  # `1D6 SAN for saving the child`
    losing = max((one.end() for one in _LOSING.finditer(before)), default=0)
    if _GAINING.search(before, losing) or _A_RULE.search(sentence):
        return None
    if not (losing or priced or _LOSS_LABEL.search(before) or (rolled and not reward)):
        return None
    outcomes = list(_OUTCOME.finditer(text, first, last))
    second = _FIGURES.search(text, end, last)
    if outcomes and second and second["alone"] and not _OTHER_AFTER.match(text, second.end()):
        # With one outcome, it belongs to the figure before it. Two outcomes follow the figures'
        # order.
        is_seconds = len(outcomes) == 1 and outcomes[0].start() > second.start()
        halves = (figure, second["alone"])[:: -1 if bool(outcomes[0][1]) != is_seconds else 1]
        return FoundLoss(start, second.end(), str(loss)) if (loss := _parsed(*halves)) else None
    automatic, on_a_failure = _parsed(figure, figure), _parsed("0", figure)
    if automatic and (_NO_ROLL.search(sentence) or (priced and not outcomes)):
        return FoundLoss(start, end, str(automatic))
    if not on_a_failure or (outcomes and not any(one[1] for one in outcomes)):
        return None  # a pass's figure is only half of some loss
    if outcomes:
        return FoundLoss(start, end, str(on_a_failure))
    readings = str(on_a_failure), str(automatic)
    return FoundLoss(start, end, *(readings if rolled else readings[::-1]))


def _is_sanity(loss: Loss, found: re.Match[str], before: str, after: str) -> bool:
    """Whether two figures with a slash between them are a loss."""
    passed, failed = map(twice_average, loss)
    too_large = passed > min(failed, 2 * MOST_FLAT_ON_A_PASS)
    if not loss.failed.sides and (too_large or _FRACTION_OF.match(after)):
        return False
    if _SANITY_AFTER.match(after) or (_SANITY.search(before) and _SANITY_BEFORE.search(before)):
        return True
    if not loss.failed.sides:
        return _stands_apart(found, before, after, free_pass=not passed)
    amid = _AMID_A_SENTENCE.match(after) and before[-2:-1].isalpha() and not _LOSING.search(before)
    other_dice = loss.passed.sides and (amid or _WEAPON_BEFORE.search(before[-24:]))
    return passed <= failed and not other_dice


def _stands_apart(found: re.Match[str], before: str, after: str, *, free_pass: bool) -> bool:
    """Whether two plain numbers are in brackets or a list. No date or fraction starts with 0."""
    ends_line = _LINE_END.match(after)
    if free_pass:
        return bool(ends_line) or before[-1:] in ("", "\n", "(") or after.startswith(" (")
    nearby = found.string[max(0, found.start() - 120) : found.end() + 120]
    in_a_list = ends_line and _LIST_ITEM.fullmatch(before.rpartition("\n")[2])
    return bool(in_a_list and _DICE_PAIR.search(nearby))
