"""A `Play` that gives every answer in turn, by running a rule once for each path of answers."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from math import lcm
from typing import Any, NamedTuple, TypeVar

from witsend.dice import Dice
from witsend.engine.book import Book
from witsend.engine.play import (
    Alike,
    Given,
    Play,
    Result,
    Roll,
    RowsAlike,
    all_alike,
    choice_among,
    itself,
)
from witsend.engine.tables import Row
from witsend.odds.distributions import TooMany, ways

MOST_PATHS = 20_000
MOST_WORK = 500_000  # steps of a game written as text, on all paths together
MOST_WEIGHED = 200_000  # totals that are sorted into kinds, on all paths together
MOST_CHAINS_KEPT = 2_000

End = TypeVar("End")
Spread = tuple[tuple[int, int], ...]  # amounts to add to a path's loss, each with its weight
NO_SPREAD: Spread = ((0, 1),)


class Fork(NamedTuple):
    """The different answers to one question, each with its weight out of `total`."""

    answers: Sequence[tuple[Any, int]]
    total: int
    assumed: tuple[str, ...] = ()  # decisions taken at their default on the way to these answers
    summarized: bool = False  # an answer may stand for others that leave another sheet


class Branch:
    """A fork on the current path: the answer taken, and the chance of the path so far."""

    __slots__ = ("answer", "paths", "reached", "total", "untried", "weight")

    def __init__(self, fork: Fork, last: "Branch | None") -> None:
        self.reached: int = last.weight if last else 1
        self.total: int = (last.total if last else 1) * fork.total
        self.paths: int = (last.paths if last else 1) * len(fork.answers)
        self.untried = iter(fork.answers)
        self.take_next()

    def take_next(self) -> bool:
        """Take the next answer, if one is left."""
        if taken := next(self.untried, None):
            self.answer: Any = taken[0]
            self.weight: int = self.reached * taken[1]
        return taken is not None


class Walker(Play):
    """Walks every path depth first: it repeats the last path up to its last untried answer."""

    def __init__(
        self, book: Book, decisions: Mapping[str, str], *, now: int = 0, summary: bool = False
    ) -> None:
        super().__init__(book, now=now)
        self.summary = summary  # whether only the loss, risks and conditions need to be right
        self.summarized = False  # whether that has let it merge paths whose sheets may differ
        self.assumed: dict[str, None] = {}
        self._decisions, self._settled = decisions, (summary, *decisions.items())
        self.spread = NO_SPREAD  # of the current path, where it stands for several costs
        self._weighed = 0
        self._path: list[Branch] = []
        self._ahead: list[Branch] = []  # the branches that this run has yet to repeat, last first

    def walk(self, rule: Callable[[], End]) -> Iterator[tuple[End, int, int]]:
        """What the rule returns on each path, with that path's chance as two whole numbers."""
        path = self._path
        for _ in range(MOST_PATHS):
            self._ahead, self.spread = path[::-1], NO_SPREAD
            end = rule()
            yield (end, path[-1].weight, path[-1].total) if path else (end, 1, 1)
            while path and not path[-1].take_next():
                path.pop()
            if not path:
                return
            if self.work > MOST_WORK:
                break
        raise TooMany

    def roll(self, name: str, dice: Dice, label: str, alike: Alike | None = None) -> int:
        """Branch on one result of each kind."""
        if alike is all_alike or not dice.sides:
            return dice.least
        if not self._ahead:
            self._weighed += len(totals := ways(dice))
            self._branch(_merged(totals, alike))
        total: int = self._ahead.pop().answer
        return total

    def roll_cost(self, roll: Roll, cost: Callable[[int], int], worst_at: int) -> int:
        """Branch on each cost below `worst_at`, and once for all the rest."""
        if not (self.summary and roll.dice.sides):
            return super().roll_cost(roll, cost, worst_at)
        if not self._ahead:
            costs = _merged(ways(roll.dice), cost)
            answers = [
                ((n, NO_SPREAD), weight) for n, weight in costs.answers if cost(n) < worst_at
            ]
            if worst := [(n, weight) for n, weight in costs.answers if cost(n) >= worst_at]:
                first = worst[0][0]
                spread = tuple((cost(n) - cost(first), weight) for n, weight in worst)
                answers.append(((first, spread), sum(weight for _, weight in worst)))
                self.summarized |= len(worst) > 1
            self._branch(Fork(answers, costs.total))
        total, self.spread = self._ahead.pop().answer
        return int(total)

    def roll_sum(self, rolls: Sequence[Roll], alike: Alike | None = None) -> int:
        """Branch on one total of each kind."""
        if alike is all_alike:
            return sum(roll.dice.least for roll in rolls)
        if not self._ahead:
            self._branch(_merged(ways(*(roll.dice for roll in rolls)), alike))
        total: int = self._ahead.pop().answer
        return total

    def pick(self, name: str, table: str, modifier: int = 0, alike: RowsAlike | None = None) -> Row:
        """Branch on one row of each kind. A switched-off row's chance is shared among the rest."""
        if alike is all_alike:
            return next(iter(self.book.rows(table).values()))
        if not self._ahead:
            # Count the dice first, as that quickly refuses a formula too large for `faces`.
            totals = ways(self.book.dice(table)._replace(plus=0))
            faces = self.book.faces(table, modifier)
            rows = [(faces[total], weight) for total, weight in totals if total in faces]
            self._branch(_merged(rows, alike or _row_id))
        row: Row = self._ahead.pop().answer
        return row

    def decide(
        self, name: str, prompt: str, choices: Mapping[str, str], default: str, plain: str = ""
    ) -> str:
        """Take the given choice, or else the default, which is noted as an assumption."""
        if name not in self._decisions:
            others = [f"“{label}”" for key, label in choices.items() if key != default]
            instead = f", not {others[0]}" if len(others) == 1 else ""
            self.assumed[f"“{choices[default]}”{instead}"] = None
            return default
        return choice_among(choices, self._decisions[name], name)

    def chain(
        self,
        rule: Callable[[Play, *Given], Result],
        *given: *Given,
        now: Callable[[Result], Hashable] | None = None,
        later: Callable[[Result], Hashable] | None = None,
    ) -> Result:
        """Branch on the chain's different results, which are worked out once for each book."""
        alike = now if self.summary else None
        key = (rule, given, alike, self._settled)
        fork = self.book.worked_out.get(key) or self._work_out(key, rule, given, alike)
        self.summarized |= fork.summarized
        for assumption in fork.assumed:
            self.assumed[assumption] = None
        if len(fork.answers) > 1 and not self._ahead:
            self._branch(fork)
        result: Result = self._ahead.pop().answer if len(fork.answers) > 1 else fork.answers[0][0]
        return result

    def _work_out(
        self,
        key: Hashable,
        rule: Callable[..., Any],
        given: tuple[Any, ...],
        alike: Callable[[Any], Hashable] | None,
    ) -> Fork:
        inner = Walker(self.book, self._decisions, summary=self.summary)
        ends = over_one_total(inner.walk(lambda: rule(inner, *given)))
        if len(kept := self.book.worked_out) >= MOST_CHAINS_KEPT:
            kept.clear()
        fork = kept[key] = _merged(ends, alike or itself)._replace(
            assumed=tuple(inner.assumed), summarized=bool(alike) or inner.summarized
        )
        return fork

    def _branch(self, fork: Fork) -> None:
        branch = Branch(fork, self._path[-1] if self._path else None)
        # Give up as soon as it is plain that there are too many.
        if branch.paths > MOST_PATHS or self._weighed > MOST_WEIGHED:
            raise TooMany
        self._path.append(branch)
        self._ahead.append(branch)


def over_one_total(paths: Iterable[tuple[End, int, int]]) -> list[tuple[End, int]]:
    """Each path's end with its weight, now all out of the same total."""
    paths = list(paths)
    common = lcm(*{total for _, _, total in paths})
    return [(end, weight * (common // total)) for end, weight, total in paths]


def _merged(answers: Sequence[tuple[Any, int]], alike: Callable[[Any], Hashable] | None) -> Fork:
    """Merge answers that are alike, keeping the first of each kind with their total weight."""
    if alike:
        kinds: dict[Hashable, list[Any]] = {}
        for answer, weight in answers:
            if (kind := alike(answer)) in kinds:
                kinds[kind][1] += weight
            else:
                kinds[kind] = [answer, weight]
        answers = [(answer, weight) for answer, weight in kinds.values()]
    return Fork(answers, sum([weight for _, weight in answers]))


def _row_id(row: Row) -> str:
    return row.id
