"""Trying a game out: one sample character against one horror, before and after an edit."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from witsend.base.errors import Refused
from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.contract import HorrorCheck, system_of
from witsend.engine.fields import FormField, describe_fields
from witsend.engine.mind import Mind
from witsend.engine.narrator import Narrator
from witsend.engine.running import read_check
from witsend.odds.breaking import until_broken
from witsend.odds.exact import OddsCalculation
from witsend.web.memory import Job, Memory
from witsend.web.rendering import macros
from witsend.web.screens.games.comparison import Figures, compared
from witsend.web.slices import Slice
from witsend.web.visit import Visit

USUAL_LOSS = Loss.parse("1/1d6")
MOST_REMEMBERED = 12
T = TypeVar("T")


class Meeting(NamedTuple):
    """A character and a horror, in one version of a game."""

    check: HorrorCheck
    mind: Mind
    book: Book

    @property
    def key(self) -> int:
        """A key that is equal for meetings with the same figures."""
        return hash(repr((self.check, self.mind, self.book.id, self.book.house)))


class Trial(NamedTuple):
    """What the macro `trial` draws."""

    fields: list[FormField]  # the horror's
    mind: Mind | None = None
    obstacle: str = ""  # why there are no odds
    drawn: Mapping[str, str] = {}  # the odds, by element id
    stale: bool = False  # they are for an earlier text, and only hold their place


@dataclass
class _Remembered:
    figures: dict[int, Figures] = field(default_factory=dict)
    drawn: dict[str, str] = field(default_factory=dict)


_remembered: WeakKeyDictionary[Memory, _Remembered] = WeakKeyDictionary()


def try_out(visit: Visit, book: Book, before: Book | None = None) -> tuple[Trial, Job | None]:
    """What to draw at once, and the job that works out the odds."""
    model, form = system_of(book).actions["check"], visit.form.at("horror")
    names = [name for name in model.model_fields if name not in ("source", "situation")]
    trial, who = Trial(describe_fields(model, book, names)), visit.form.value("who")
    try:
        trial = trial._replace(mind=_sample(book, who))
        form.fill(system_of(book).from_loss(USUAL_LOSS, book))
        meetings = [_meeting(book, who, form.data())]
    except Refused as refused:
        return trial._replace(obstacle=str(refused)), None
    if before:
        with suppress(Refused):  # the old rules may not take this horror
            meetings.insert(0, _meeting(before, who, form.data()))
    known = _remembered.setdefault(visit.app, _Remembered())
    figures = [known.figures.get(one.key) for one in meetings]
    if all(one and one.breaking for one in figures):
        return trial._replace(drawn=_draw(known, list(filter(None, figures)))), None
    return trial._replace(drawn=known.drawn, stale=True), _work(known, meetings)


def _sample(book: Book, who: str) -> Mind:
    """One of the sample party, or else a character with the usual stats."""
    rules, play = system_of(book), Narrator(book, "sample")
    mind: Mind = rules.create(rules.inputs.parse(rules.sample_party.get(who, {})), play)
    rules.settle(mind, play)
    return mind


def _meeting(book: Book, who: str, typed: Mapping[str, object]) -> Meeting:
    rules = system_of(book)
    given = {name: typed[name] for name in typed if name in rules.actions["check"].model_fields}
    check = read_check(book, rules.from_loss(USUAL_LOSS, book) | given)
    return Meeting(check, _sample(book, who), book)


def _work(known: _Remembered, meetings: Sequence[Meeting]) -> Job:
    """The job that works out the odds first, and then the slower count until they break."""
    figures: list[Figures] = []
    try:
        for one in meetings:
            figures.append(known.figures.get(one.key) or (yield from _in_slices(_odds(one))))
            _remember(known, one, figures[-1])
        yield _draw(known, figures)
        for place, one in enumerate(meetings):
            if not figures[place].breaking:
                lasted = yield from _in_slices(until_broken(*one))
                figures[place] = figures[place]._replace(breaking=lasted)
                _remember(known, one, figures[place])
        yield _draw(known, figures)
    except Refused as refused:
        yield dict.fromkeys(("trial-odds", "trial-glance"), macros("odds.html").unknown(refused))


def _odds(meeting: Meeting) -> Generator[None, None, Figures]:
    working = OddsCalculation(*meeting)
    yield from working
    return Figures.of(working.finish())


def _in_slices(work: Generator[None, None, T]) -> Generator[dict[str, str], None, T]:
    """Run a generator to its result, pausing whenever a slice is spent."""
    current = Slice()
    while True:
        try:
            next(work)
        except StopIteration as ended:
            result: T = ended.value
            return result
        if current.spent:
            yield {}
            current.restart()


def _remember(known: _Remembered, meeting: Meeting, figures: Figures) -> None:
    known.figures.pop(meeting.key, None)
    known.figures = dict([*known.figures.items(), (meeting.key, figures)][-MOST_REMEMBERED:])


def _draw(known: _Remembered, figures: Sequence[Figures]) -> dict[str, str]:
    parts, lines = macros("games/trial.html"), compared(figures)
    known.drawn = {
        "trial-odds": parts.odds(lines, figures),
        "trial-glance": parts.glance(lines),
    }
    return known.drawn
