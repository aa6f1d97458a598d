"""Which of the dice that a text names, if any, its rows are rolled with."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from witsend.base.typed import plain
from witsend.dice import D66, Dice
from witsend.engine.tables import Span, dice_problem, span_problems
from witsend.table_files.headings import DICE
from witsend.table_files.ranges import closed, fits_exactly, is_common, likeliest_dice

_MENTION = re.compile(rf"\b{DICE}(?!\w)", re.IGNORECASE)
# "d20 Omens", "Fright (2d6)", "Omens: d8" and "Roll 1d20." name the table's own dice.
_OWN = re.compile(
    rf"^(d[\d%]\S*|{DICE}(?= ?$| ?:| (?-i:[A-Z])))|[(\[](?:roll )?({DICE})[)\]]"
    rf"|(?:^|[:,-] )({DICE})$|\broll (?:a )?({DICE})(?=$|[.,:;]| on\b| and add\b| ?\+)",
    re.IGNORECASE,
)


class NamedDice(NamedTuple):
    """The dice that come with some rows, each list likeliest first."""

    stated: tuple[str, ...] = ()  # by the GM or a header: the rows must cover them
    titled: tuple[str, ...] = ()  # in a title, as the table's own
    mentioned: tuple[str, ...] = ()  # perhaps for something else, so used only if they fit


class ChosenDice(NamedTuple):
    """The dice for some rows, and what is wrong with the rows on them."""

    dice: Dice | None
    guessed: bool
    exact: bool  # the dice were named, and can reach every row
    problems: list[str]


def dice_in_titles(lines: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The dice that lines above the rows give as the table's own, and all that they mention."""
    nearest = [plain(line[:500]) for line in reversed(lines)][:20]
    own = (found[found.lastindex or 0] for line in nearest for found in _OWN.finditer(line))
    return (
        tuple(found[0] for words in own if (found := _MENTION.match(words))),
        tuple(found for line in nearest for found in _MENTION.findall(line)),
    )


def choose_dice(rows: Sequence[tuple[Span, str]], named: NamedDice) -> ChosenDice:
    """Choose named dice that fit, or else the likeliest for the ranges. Rows may go past them."""
    spans = [span for span, _ in rows]
    stated, titled, mentioned = (
        [_as_meant(Dice.parse(one), spans) for one in formulas if not dice_problem(one)]
        for formulas in named
    )
    for dice in stated or (*titled, *mentioned):
        if fits_exactly(spans, dice):
            return ChosenDice(dice, guessed=False, exact=True, problems=[])
    guess = likeliest_dice(spans)
    if guess and is_common(guess):  # a modifier does not explain rows to 100 on a d10
        titled = [dice for dice in titled if 4 * dice.most > guess.most]
    if candidates := stated or titled:
        best = min(candidates, key=lambda dice: len(_problems(rows, dice)))
        return ChosenDice(best, guessed=False, exact=False, problems=_problems(rows, best))
    return ChosenDice(guess, guessed=bool(guess), exact=False, problems=_problems(rows, guess))


def _as_meant(dice: Dice, spans: Sequence[Span]) -> Dice:
    """Correct dice to fit the ranges: `1d66` and `d66` get confused, and a d20 may run 0 to 19."""
    low, ends = min(span[0] for span in spans), {span[1] for span in spans}
    if dice in (D66, Dice((66,))):
        return Dice((66,)) if 0 <= low < 11 else D66
    from_zero = low == 0 and None not in ends and max(end or 0 for end in ends) == dice.most - 1
    if from_zero and dice == Dice((dice.most,)) and dice.most not in (10, 100):
        return dice._replace(plus=-1)
    return dice


def _problems(rows: Sequence[tuple[Span, str]], dice: Dice | None) -> list[str]:
    least = dice.least if dice else 1
    return span_problems([(closed(span, least), name) for span, name in rows], dice)
