"""Telling losses from the dates, odds, skill values and damage that look like them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.dice import Loss
from witsend.engine.conversion import twice_average

MOST_FLAT_ON_A_PASS = 5  # `SAN 45/60` is someone's score

# A scan reads 1 as I or l, and 0 as O.
_DIE = r"(?:\d{1,3} ?|(?-i:[Il]))?d(?:(?-i:[Il\d][O\d]{1,3})|\d|%)"
_TERM = rf"(?:{_DIE}|\d{{1,3}})"
# A dash with spaces around it is only a minus where nothing but the loss's own words follow.
_MINUS = r"(?:[-–]\d{1,2}| [-–] ?\d{1,2}(?= ?(?:[).,;|\t\n/]|$|san)))"
_HALF = rf"{_TERM}(?: ?\+ ?{_TERM}){{0,3}}{_MINUS}?"
_SANITY = r"(?:san|sanity|stability)\b"
_POINTS = rf"(?:points? )?(?:of )?(?:{_SANITY})?(?: ?points?)?"
_CANDIDATE = re.compile(
    r"(?=[\ddIlO])(?:(?<![\w/$£€#])|(?<=SAN))(?<!\d[.,:])(?:"
    rf"(?P<passed>{_HALF}|(?-i:[IlO])) {{0,2}}/ {{0,2}}(?P<failed>{_HALF})"
    rf"|(?P<success>{_HALF}) {_POINTS} ?(?:on a success|if they (?:pass|succeed))"
    rf",? (?:and|or) (?P<failure>{_HALF})"
    rf"|(?P<least>{_HALF}) {_POINTS},? or (?P<most>{_HALF})(?= (?:on a fail|if they fail))"
    rf"|(?P<alone>{_DIE}(?: ?\+ ?\d{{1,2}})?|[1-9]\d?(?= (?:points? (?:of )?)?{_SANITY}))"
    r")(?:(?![a-z\d%]| ?/ ?d?\d|[.,]\d| ?\+ ?\d)|(?=san\b))",
    re.IGNORECASE,
)
_SCANNED = str.maketrans("IlO–", "110-")

_SANITY_BEFORE = re.compile(
    rf"(?i)\b(?:san|{_SANITY})(?: (?:point )?(?:loss(?:es)?|costs?|rolls?|checks?|tests?))?"
    r"(?:[\s:(\[,=—–-]|\b(?:of|is|for|at|and|or|los[es]s?|losing|costing|with a)\b){0,8}$"
)
_SANITY_AFTER = re.compile(rf"(?i)\)? ?(?:points? )?(?:of )?{_SANITY}(?! ?:? ?\d)")
_LOSING = re.compile(
    r"(?i)\b(?:los(?:e|es|ing|s of)|cost(?:s|ing))(?: (?:them|each \w+|an?|further|another"
    r"|additional|automatic)){0,3} $"
)
# `Anyone who loses 5 Sanity in one roll` is a rule, and a pass's figure is half of some loss.
_NO_FLAT_LOSS = re.compile(r"(?i)\b(?:or more|in (?:a single|one)|at once|succe\w+|pass(?:es)?)\b")
_LOSS_LABEL = re.compile(r"(?i)\bsan(?:ity)? loss:? $")
_OTHER_BEFORE = re.compile(
    r"(?i)\b(?:damage|dmg|dam|db|attacks?|move|mov|range|armou?r|hp|hit points|magic points|rof"
    r"|rate of fire|gains?|regains?|recovers?|restores?|heals?|rewards?|awards?)"
    r"(?: (?:bonus|per round|of|is|them))?[\s:(+]{0,4}$"
)
_OTHER_AFTER = re.compile(
    r"(?i) (?:points? (?:of )?)?(?:damage|dmg|hit points?|hp|magic points?|mp|wp|pow|con|str|luck"
    r"|rounds?|turns?|minutes?|hours?|days?|weeks?|chance|odds|yards?|feet|miles?)\b(?!:| \d)"
)
_WEAPON_BEFORE = re.compile(
    r"(?i)(?:\b(?:\w*(?:knife|sword|axe|staff|hammer|gun|bow)|dagger|club|spear|mace|machete"
    r"|hatchet|cudgel|pistol|revolver|rifle|bite|claws?|fists?|punch|kick|brawl|hit dice)|\d%)"
    r"[ \t,:|(–—-]{1,4}$"
)
_FRACTION_OF = re.compile(r"(?i) (?:of|the|their|his|her|its|your|normal|current|starting)\b")
_AMID_A_SENTENCE = re.compile(r" (?!loss|(?:to|for|on|upon) (?:see|witness|view)|if )[a-z]")
_LIST_NAME = re.compile(r"[^\W\d][^\d]{0,80}(?:[,;:\t|(]| [-–—]) *$")
_LIST_END = re.compile(r"\)?\.? *(?:[\n\t|]|$)")
_DICE_IN_A_LIST = re.compile(r"(?im)\d ?/ ?\d*d\d[\d+ -]*\)?[ |]*$")


class FoundLoss(NamedTuple):
    """A loss, written as the app writes it, and where it is in the text."""

    start: int
    end: int
    loss: str


class _Figures(NamedTuple):
    written: str
    passed: int  # twice the average, as is `failed`
    failed: int
    rolled: bool  # a failure has dice


def find_losses(text: str) -> Iterator[FoundLoss]:
    """Every loss in a tidied text."""
    for found in _CANDIDATE.finditer(text):
        start, end = found.span()
        before, after = text[max(0, start - 48) : start], text[end : end + 32]
        if dice := found["alone"]:
            halves = _one_sided(dice, before, after)
        else:
            halves = (
                found["passed"] or found["success"] or found["least"],
                found["failed"] or found["failure"] or found["most"],
            )
        loss = _parsed(*halves) if halves else None
        if loss and (dice or _is_sanity(loss, text, found, before, after)):
            yield FoundLoss(start, end, loss.written)


@lru_cache(maxsize=1_024)
def _parsed(passed: str, failed: str) -> _Figures | None:
    try:
        loss = Loss.parse(f"{passed}/{failed}".translate(_SCANNED))
    except Refused:
        return None
    is_date = any(len(half) > 1 and half.startswith("0") for half in (passed, failed))
    averages = twice_average(loss.passed), twice_average(loss.failed)
    figures = _Figures(str(loss), *averages, rolled=bool(loss.failed.sides))
    return None if is_date or not figures.failed else figures


def _one_sided(dice: str, before: str, after: str) -> tuple[str, str] | None:
    """Dice alone are what a failure costs, unless the text calls the loss automatic.

    A plain number is automatic, unless the text speaks of a failure.
    """
    if (_SANITY_AFTER.match(after) and _LOSING.search(before)) or _LOSS_LABEL.search(before):
        sentence = (before.rpartition(". ")[2] + after.partition(". ")[0]).lower()
        if not dice.isdecimal():
            return (dice if "automatic" in sentence else "0"), dice
        if not _NO_FLAT_LOSS.search(sentence):
            return ("0" if "fail" in sentence else dice), dice
    return None


def _is_sanity(loss: _Figures, text: str, found: re.Match[str], before: str, after: str) -> bool:
    _, passed, failed, rolled = loss
    if not rolled and (passed > min(failed, 2 * MOST_FLAT_ON_A_PASS) or _FRACTION_OF.match(after)):
        return False
    nearby = f"{before}{found[0]}{after}".lower()
    named = "san" in nearby or "stability" in nearby
    if not (named and (_SANITY_AFTER.match(after) or _SANITY_BEFORE.search(before))):
        if not found["passed"]:
            return named
        if rolled and (passed > failed or _is_other_dice(found, before, after)):
            return False
        if not rolled and not _is_list_item(text, found, free_pass=not passed):
            return False
    return not (_OTHER_AFTER.match(after) or _OTHER_BEFORE.search(before[-28:]))


def _is_other_dice(found: re.Match[str], before: str, after: str) -> bool:
    """Dice on both sides, after a weapon or amid other matter: `roll 1d6/1d8 for treasure`."""
    if "d" not in found["passed"].lower():
        return False
    if _WEAPON_BEFORE.search(before[-24:]):
        return True
    amid = _AMID_A_SENTENCE.match(after)
    return bool(amid and before[-2:-1].isalpha() and not _LOSING.search(before))


def _is_list_item(text: str, found: re.Match[str], *, free_pass: bool) -> bool:
    """Two plain numbers after a name. No date, odds or fraction starts with 0."""
    start, end = found.span()
    if free_pass and text[start - 1 : start] in ("", "\n"):
        return True
    if not _LIST_END.match(text, end):
        return False
    line = text[max(0, start - 90) : start].rpartition("\n")[2]
    if free_pass or not _LIST_NAME.search(line):
        return free_pass
    above = text[max(0, start - len(line) - 90) : start - len(line)].rstrip().rpartition("\n")[2]
    below = text[end : end + 120].partition("\n")[2].partition("\n")[0]
    return ":" not in line and bool(_DICE_IN_A_LIST.search(f"{above}\n{below}"))
