"""What a horror's numbers mean for the party, game by game. A screen is drawn before its odds."""

import json
from collections.abc import Generator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.base.typed import Given
from witsend.engine.contract import system_of
from witsend.engine.running import read_check
from witsend.web.memory import Job
from witsend.web.rendering import describe, macros
from witsend.web.slices import Slice

Key = tuple[str, str]  # a game, and its check's numbers as JSON

# The odds so far, with the party and house rules that they hold for: a form is drawn many times.
_known: WeakKeyDictionary[Campaign, tuple[object, dict[Key, str]]] = WeakKeyDictionary()


class GameLine(NamedTuple):
    """A horror in one game."""

    game: str
    brief: str  # empty if it has no numbers that work
    odds_id: str = ""  # of the element that the odds are put in
    odds: str = ""  # if they are known already
    by_hand: bool = False  # the numbers were set in place of a loss's, and do not follow it


class PartyOdds:
    """Collects the odds that a screen's lines need, and works them out as its job."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._count = campaign, 0
        self._wanted: dict[Key, list[str]] = {}
        basis = (campaign.state.characters, campaign.state.house)
        if campaign not in _known or _known[campaign][0] != basis:
            _known[campaign] = basis, {}
        self._known = _known[campaign][1]

    def line(self, game: str, given: Given | None) -> GameLine:
        """A game's line for these numbers. It has odds only if someone in the party plays it."""
        brief = "" if given is None else describe(self._campaign.book(game), dict(given))[1]
        if not brief or game not in self._campaign.state.systems:
            return GameLine(game, brief)
        self._count += 1
        key, odds_id = (game, json.dumps(given, sort_keys=True)), f"party-odds-{self._count}"
        if key not in self._known:
            self._wanted.setdefault(key, []).append(odds_id)
        return GameLine(game, brief, odds_id, self._known.get(key, ""))

    def job(self) -> Job | None:
        """The work that is left once the lines are drawn."""
        return self._work() if self._wanted else None

    def _work(self) -> Job:
        current = Slice()
        for key, ids in self._wanted.items():
            try:
                self._known[key] = yield from self._average(*key, current)
            except Refused:  # a sheet that lacks a stat
                self._known[key] = ""
            yield dict.fromkeys(ids, self._known[key])
            current.restart()

    def _average(
        self, game: str, given: str, current: Slice
    ) -> Generator[dict[str, str], None, str]:
        from witsend.odds.exact import OddsCalculation
        from witsend.web.charts.chances import mean, percent

        state, book = self._campaign.state, self._campaign.book(game)
        check, found = read_check(book, json.loads(given)), []
        for one in state.party:
            if one.system == game:
                working = OddsCalculation(check, one.mind, book, state.clock)
                for _ in working:
                    if current.spent:
                        yield {}
                        current.restart()
                found.append(working.finish())
        about = "about " if any(odds.estimated for odds in found) else ""
        html: str = macros("horrors/numbers.html").odds(
            held=about + percent(sum(odds.held for odds in found) / len(found)),
            lost=mean(sum(odds.expected_loss for odds in found) / len(found)),
            unit=system_of(book).loss_unit,
        )
        return html
