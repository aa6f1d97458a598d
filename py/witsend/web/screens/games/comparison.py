"""The odds of one check in two versions of a game, as the lines of a table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from witsend.odds.breaking import Breaking
from witsend.odds.exact import Odds
from witsend.web.charts.chances import Bar, loss_bars, mean, percent


class Figures(NamedTuple):
    """All that is shown of one version."""

    held: Fraction
    lost: Fraction
    risks: dict[str, Fraction]
    losses: list[Bar]
    assumed: tuple[str, ...]
    estimated: int  # from this many plays, or 0 if exact
    breaking: Breaking | None = None  # until it has been played out

    @classmethod
    def of(cls, odds: Odds) -> "Figures":
        """What is quick to work out."""
        losses = loss_bars(odds.losses)
        return cls(odds.held, odds.expected_loss, odds.risks, losses, odds.assumed, odds.estimated)


class Compared(NamedTuple):
    """One figure, in each version."""

    label: str
    cells: list[str]

    @property
    def changed(self) -> bool:
        """Whether the edit has moved it."""
        return len(set(self.cells) - {"…"}) > 1


def compared(versions: Sequence[Figures]) -> list[Compared]:
    """The chance to hold, the average cost, the horrors until they break, and each consequence."""
    risks = dict.fromkeys(name for one in reversed(versions) for name in one.risks)
    return [
        Compared("Holds", [percent(one.held) for one in versions]),
        Compared("Average cost", [mean(one.lost) for one in versions]),
        Compared("Horrors until they break", [_horrors(one.breaking) for one in versions]),
        *(Compared(name, [percent(one.risks.get(name, 0)) for one in versions]) for name in risks),
    ]


def _horrors(breaking: Breaking | None) -> str:
    if breaking is None:
        return "…"
    return f"over {breaking.played}" if breaking.middle is None else f"about {breaking.middle}"
