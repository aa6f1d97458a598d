"""A random table, printed in any of the layouts that GMs meet, reads back equal or is refused."""

import csv
import io
import textwrap
from itertools import pairwise, zip_longest
from random import Random

import pytest

from witsend import Refused, read_table

DICE = {
    **{f"1d{size}": range(1, size + 1) for size in (4, 6, 8, 12, 20, 100)},
    "2d6": range(2, 13),
    "d66": [10 * tens + units for tens in range(1, 7) for units in range(1, 7)],
}
OPENINGS = ["Shivers", "Cannot speak", "Zoë’s ghost", "Forgets a", "Grief,", "Runs for", "Loses"]
WORDS = (
    "loss, name, and the dark for 2 3 12 rounds -2 to 1d4 1d10 minutes; roll text (badly) "
    "against 15 self-harm result “why” 50% a"
).split()
TITLES = [
    "",
    "Omens",
    "Panic (lasts 1d10 minutes)",
    "{dice} Omens",
    "Omens ({dice})",
    "Fear, dread",
]


def random_table(random):
    dice = random.choice(list(DICE))
    totals = DICE[dice]
    cuts = sorted(random.sample(range(1, len(totals)), min(len(totals) - 1, random.randint(3, 9))))
    rows = [
        (totals[start], totals[end - 1], random_words(random))
        for start, end in pairwise([0, *cuts, len(totals)])
    ]
    return dice, rows


def random_words(random):
    words = [random.choice(OPENINGS), *random.choices(WORDS, k=random.randint(0, 9)), "again"]
    return " ".join(words) + random.choice(["", "."])


def cells(dice, rows, random):
    dash = random.choice(["-", "–", " - ", " to "])

    def number(n):
        return f"{n % 100:02}" if dice == "1d100" else str(n)

    return [
        [number(low) + (dash + number(high)) * (low != high), words] for low, high, words in rows
    ]


def delimited(records, random):
    out = io.StringIO()
    csv.writer(out, delimiter=random.choice("\t,;")).writerows(records)
    return out.getvalue()


def markdown(records, random):
    head, *rows = ("| " + " | ".join(record) + " |" for record in records)
    return "\n".join([head, "|" + random.choice(["---|", ":-:|"]) * len(records[0]), *rows])


def halves(records):
    half = (len(records) + 1) // 2
    return [a + b for a, b in zip_longest(records[:half], records[half:], fillvalue=["", ""])]


def lines(dice, rows, random):
    form = random.choice(["{} {}", "{}. {}", "{}: {}", "({}) {}", "- **{}** {}", "#{} {}", "{}—{}"])
    return [form.format(*record) for record in cells(dice, rows, random)]


def wrapped(dice, rows, random):
    width = random.randint(34, 50)
    parts = (textwrap.wrap(line, width) for line in lines(dice, rows, random))
    return "\n".join(part for line in parts for part in line)


def paged(dice, rows, random):
    head, body = f"{dice} Result", lines(dice, rows, random)
    return "\n".join([head, *body[:2], "", str(random.randint(102, 300)), "", head, *body[2:]])


LAYOUTS = {
    "lines": lambda d, rows, r: "\n".join(lines(d, rows, r)),
    "wrapped": wrapped,
    "paged": paged,
    "bare cells": lambda d, rows, r: delimited(cells(d, rows, r), r),
    "headed cells": lambda d, rows, r: delimited([[d, "Omen"], *cells(d, rows, r)], r),
    "range last": lambda d, rows, r: delimited(
        [["Result", "Roll"], *(record[::-1] for record in cells(d, rows, r))], r
    ),
    "two ends": lambda d, rows, r: delimited([["Start", "End", "Result"], *rows], r),
    "two-row header": lambda d, rows, r: delimited(
        [[d, "", "Result"], ["From", "To", ""], *rows], r
    ),
    "markdown": lambda d, rows, r: markdown([[d, "Omen"], *cells(d, rows, r)], r),
    "markdown halves": lambda d, rows, r: markdown(
        [[d, "Omen"] * 2, *halves(cells(d, rows, r))], r
    ),
    "halves in cells": lambda d, rows, r: delimited(halves(cells(d, rows, r)), r),
    "halves in text": lambda d, rows, r: "\n".join(
        r.choice([" ", "   "]).join(record).strip() for record in halves(cells(d, rows, r))
    ),
}


def outcome(layout, seed):
    random = Random(f"{layout} {seed}")
    dice, rows = random_table(random)
    title = random.choice(TITLES).format(dice=dice)
    text = f"{title}\n\n" * bool(title) + LAYOUTS[layout](dice, rows, random)
    try:
        table = read_table(text)
    except Refused:
        return "refused", text
    found = table.dice, [(row.low, row.high, row.text) for row in table.rows]
    return "equal" if found == (dice, rows) else "misread", text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_printed_table_reads_back_equal_or_is_refused(layout):
    outcomes = [outcome(layout, seed) for seed in range(60)]
    assert [text for result, text in outcomes if result == "misread"] == []
    assert sum(result == "equal" for result, _ in outcomes) >= 45
