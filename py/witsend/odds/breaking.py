"""How many horrors of one kind a character can meet before they break, found by playing them."""

from collections import Counter
from collections.abc import Generator
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from witsend.engine.book import Book
from witsend.engine.clock import DAY
from witsend.engine.contract import HorrorCheck, System, system_of
from witsend.engine.mind import Mind
from witsend.engine.running import close_scene, pass_time, perform
from witsend.odds.groups import GroupSampler

PLAYS = 200
MOST_HORRORS = 50
MOST_WORK = 2_000_000  # steps of a game written as text, after which play stops


class Breaking(NamedTuple):
    """How many horrors it takes: eight plays in ten need from `low` to `high`.

    A figure is None if it is more than the number of horrors that were `played`.
    """

    low: int | None
    middle: int | None
    high: int | None
    played: int
    how: dict[str, float]  # by what broke them, the share of those who broke, likeliest first

    def __str__(self) -> str:
        if self.middle is None:
            return f"More than {self.played}"
        spread = f"{self.low} to {self.high}" if self.high else f"{self.low} or more"
        return f"About {self.middle}" + ("" if self.low == self.high else f" (usually {spread})")


def until_broken(
    check: HorrorCheck, mind: Mind, book: Book, seconds_between: int = DAY
) -> Generator[None, None, Breaking]:
    """Play one new horror after another, each in its own scene. It yields where a caller can pause.

    A character breaks when they take a lasting condition, or their first meter is at its worst.
    The dice are seeded, so the same rules always give the same figures.
    """
    rules, play = system_of(book), GroupSampler(book, Random(0))
    before, now = mind.draft(), mind.draft()
    whole = Counter({mind.snapshot(): PLAYS})  # the plays that have not broken, by their mind
    broken: list[int] = []  # how many each horror broke
    how: Counter[str] = Counter()
    while len(broken) < MOST_HORRORS and whole.total() * 10 > PLAYS and play.work < MOST_WORK:
        groups, whole = whole, Counter()
        for snapshot, plays in groups.items():
            before.restore(snapshot)
            for _ in play.runs(plays):
                now.restore(snapshot)
                play.now, play.cause = len(broken) * seconds_between, ""
                perform(check, now, play)
                if not (cause := _broken_by(rules, before, now, book)):
                    close_scene(now, play)
                    pass_time(now, seconds_between, play)
                if cause := cause or _broken_by(rules, before, now, book):
                    how[cause] += play.plays
                else:
                    rules.simplify(now, frozenset(), book)
                    now.serial = max(now.serial, mind.serial + 100 * (len(broken) + 1))
                    whole[now.snapshot()] += play.plays
                yield
        broken.append(groups.total() - whole.total())
    so_far = list(enumerate(accumulate(broken), 1))
    low, middle, high = (
        next((met for met, count in so_far if count * 10 >= tenths * PLAYS), None)
        for tenths in (1, 5, 9)
    )
    shares = {cause: count / how.total() for cause, count in how.most_common()}
    return Breaking(low, middle, high, len(broken), shares)


def _broken_by(rules: System[Any], before: Mind, after: Mind, book: Book) -> str:
    """What has broken them, if anything has.

    A condition that only follows a threshold, such as growing hardened, counts if it stops them.
    """
    names = book.names("conditions")
    mild = {
        names[one.kind]
        for one in after.conditions
        if one.kind in after.held and not rules.stops_acting(one, book)
    }
    if scar := next((name for name in rules.scars(before, after, book) if name not in mild), ""):
        return scar
    meter = rules.meters(after, book)[0]
    at_worst = meter.value >= meter.top if meter.rising else meter.value <= meter.bottom
    return f"{meter.label} at its worst" if at_worst else ""
