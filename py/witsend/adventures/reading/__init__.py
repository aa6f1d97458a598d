"""Finding the horrors in a scenario's text: each loss, its sentence, and a name for it."""

from itertools import islice
from typing import NamedTuple

from witsend.adventures.reading.headings import Headings
from witsend.adventures.reading.losses import find_losses
from witsend.adventures.reading.names import name_for
from witsend.adventures.reading.text import around, tidied
from witsend.base.errors import Refused

LONGEST_TEXT = 2_000_000  # characters, which is more than the longest campaign book
MOST_LOSSES = 100_000
UNNAMED = "Unnamed horror"


class FoundHorror(NamedTuple):
    """A loss in a scenario, such as `1/1d6`, with a name taken from the words near it."""

    name: str
    loss: str
    sentence: str


class Scenario(NamedTuple):
    """What a text holds."""

    title: str  # empty unless the text opens with a heading
    horrors: list[FoundHorror]


def read_scenario(pasted: str) -> Scenario:
    """Every loss in a list, a stat block or whole pages, in order."""
    if not isinstance(pasted, str):
        raise Refused("Give the scenario as text.", "text")
    if len(pasted) > LONGEST_TEXT:
        raise Refused(
            f"That text is too long: the most is {LONGEST_TEXT:,} characters."
            " Paste a chapter at a time.",
            "text",
        )
    text = tidied(pasted)
    losses = list(islice(find_losses(text), MOST_LOSSES + 1))
    if len(losses) > MOST_LOSSES:
        raise Refused(f"That text has over {MOST_LOSSES:,} losses, so it is not read.", "text")
    headings, horrors = Headings(text), list[FoundHorror]()
    for index, (start, end, loss) in enumerate(losses):
        since = losses[index - 1].end if index else 0
        until = losses[index + 1].start if index + 1 < len(losses) else len(text)
        words = around(text, start, end, since, until)
        name = name_for(words, headings.section(start), headings.creature(start))
        if not name:  # a second loss in one sentence is most often the same horror, but worse
            same_sentence = index and horrors[-1].sentence == words.sentence
            name = horrors[-1].name if same_sentence else UNNAMED
        horrors.append(FoundHorror(name, loss, words.sentence))
    return Scenario(headings.title, horrors)
