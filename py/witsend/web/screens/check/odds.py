"""The odds beside each name on the check form. The form is drawn first, and they follow."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.engine.book import Book
from witsend.engine.contract import HorrorCheck, system_of
from witsend.engine.mind import Mind
from witsend.web.memory import Job
from witsend.web.rendering import macros
from witsend.web.slices import Slice

if TYPE_CHECKING:
    from witsend.odds.exact import Odds


class Asked(NamedTuple):
    """All that one character's odds depend on."""

    check: HorrorCheck
    mind: Mind
    book: Book


class Panel(NamedTuple):
    """Odds as drawn. Stale ones only hold their place, and are hidden if no others come soon."""

    html: str
    held: str = ""  # the chance to hold, if it could be worked out
    stale: bool = False


# By character, so that typing in one field neither blanks nor recomputes everyone's odds.
_drawn: WeakKeyDictionary[Campaign, dict[str, tuple[Asked, Panel]]] = WeakKeyDictionary()


def live_odds(
    campaign: Campaign, checks: Mapping[str, HorrorCheck], *, redrawn: bool
) -> tuple[dict[str, Panel], Job | None]:
    """What to show at once, by character, and the job that brings it up to date."""
    if not campaign.prefs.show_odds:
        return {}, None
    drawn = _drawn.setdefault(campaign, {})
    panels, wanted = {}, {}
    for one in campaign.state.party:
        last = drawn.pop(one.id, None)
        if one.id not in checks:
            continue
        asked = Asked(checks[one.id], one.mind, campaign.book(one.system))
        if last and (redrawn or last[0] == asked):
            drawn[one.id] = last
            panels[one.id] = last[1]._replace(stale=last[0] != asked)
        if not last or last[0] != asked:
            wanted[one.id] = asked
    # A newly opened form loads the odds while the GM is still reading it.
    return panels, _work(campaign, wanted) if wanted or not redrawn else None


def _work(campaign: Campaign, wanted: Mapping[str, Asked]) -> Job:
    from witsend.odds.exact import OddsCalculation

    fragments: dict[str, str] = {}
    current = Slice()
    for who, asked in wanted.items():
        try:
            working = OddsCalculation(*asked, campaign.state.clock)
            for _ in working:
                if current.spent:
                    yield fragments
                    fragments = {}
                    current.restart()
            panel = _figures(working.finish(), asked.book)
        except Refused as refused:
            panel = Panel(macros("odds.html").unknown(str(refused)))
        _drawn[campaign][who] = asked, panel
        fragments[f"odds-{who}"] = macros("odds.html").panel(panel)
        fragments[f"hold-{who}"] = macros("odds.html").hold(panel)
    yield fragments


def _figures(odds: "Odds", book: Book) -> Panel:
    from witsend.web.charts.chances import bar, loss_bars, mean, percent

    held = f"{'about ' if odds.estimated else ''}{percent(odds.held)}"
    html: str = macros("odds.html").figures(
        held=held,
        lost=mean(odds.expected_loss),
        unit=system_of(book).loss_unit,
        losses=loss_bars(odds.losses),
        risks=[bar(name, chance) for name, chance in odds.risks.items()],
        assumed=odds.assumed,
        estimated=odds.estimated,
    )
    return Panel(html, held)
