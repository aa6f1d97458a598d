"""Finding the horrors in a scenario's text: each loss, its sentence, and its name if it has one."""

from itertools import islice
from typing import NamedTuple

from witsend.adventures.reading.headings import Headings
from witsend.adventures.reading.losses import MENTION, find_losses
from witsend.adventures.reading.names import first_words, name_for, tag_of
from witsend.adventures.reading.text import Sentences, tidied
from witsend.base.errors import Refused

LONGEST_TEXT = 2_000_000  # characters, which is more than the longest campaign book
MOST_LOSSES = 100_000


class FoundHorror(NamedTuple):
    """A loss in a scenario, such as `1/1d6`. Its name has only words from the text."""

    name: str
    loss: str
    sentence: str
    needs_name: bool = False  # the text gives none, so `name` is only the nearest words
    other_loss: str = ""  # the other reading, if the text does not say whether a roll is allowed
    creature: bool = False  # it has a stat block, or stands in a list
    tag: str = ""  # the word that may say what kind of loss it is, such as "violence"
    previous: str = ""  # the sentence before
    place: int = 0  # how far into the text it is


class Scenario(NamedTuple):
    """What a text holds."""

    title: str  # empty unless the text opens with a heading
    horrors: list[FoundHorror]
    unread: list[FoundHorror]  # sentences that mention Sanity, and gave no loss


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
    headings, sentences = Headings(text), Sentences(text)
    losses = list(islice(find_losses(text, sentences, headings), MOST_LOSSES + 1))
    if len(losses) > MOST_LOSSES:
        raise Refused(f"That text has over {MOST_LOSSES:,} losses, so it is not read.", "text")
    horrors = list[FoundHorror]()
    for index, (start, end, loss, other) in enumerate(losses):
        since = losses[index - 1].end if index else 0
        until = losses[index + 1].start if index + 1 < len(losses) else len(text)
        words, above = sentences.around(start, end, since, until), headings.above(start)
        name, sure, creature = name_for(words, above)
        if not name and words.follows_a_loss:  # most often the same horror, but worse
            name, sure = horrors[-1].name, not horrors[-1].needs_name
        name = name or first_words(words) or text[start:end]
        found = FoundHorror(name, loss, words.sentence, not sure, other, creature)
        horrors.append(found._replace(tag=tag_of(words), previous=words.previous, place=start))
    read = {sentences.number(one.start) for one in losses}
    places = {sentences.number(one.start()): one.start() for one in MENTION.finditer(text)}
    unread = []
    for place in islice((places[number] for number in places if number not in read), MOST_LOSSES):
        words = sentences.around(place, place)
        found = FoundHorror(first_words(words), "", words.sentence, needs_name=True)
        unread.append(found._replace(previous=words.previous, place=place))
    return Scenario(headings.title, _told_apart(horrors), unread)


def _told_apart(horrors: list[FoundHorror]) -> list[FoundHorror]:
    """The horrors, with its loss added to the name of any that repeats a name with another loss."""
    first: dict[str, str] = {}
    others = (first.setdefault(one.name.casefold(), one.loss) != one.loss for one in horrors)
    pairs = zip(horrors, others, strict=True)
    return [one._replace(name=f"{one.name} ({one.loss})") if other else one for one, other in pairs]
