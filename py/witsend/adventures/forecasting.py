"""Setting up a forecast of an adventure's steps, for the party as it is now."""

from functools import partial
from random import Random

from witsend.adventures.models.adventure import AdventureStep
from witsend.adventures.playing import prepare
from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Event, run_rules
from witsend.engine.book import Book
from witsend.engine.clock import MONTH
from witsend.engine.contract import Action, system_of
from witsend.engine.mind import Mind
from witsend.engine.play import Play
from witsend.engine.running import pass_time
from witsend.odds.forecast import CharacterForecast, ForecastStep

LONGEST_STRETCH = 120 * MONTH  # a longer rest passes in several, with a chance to pause after each


def forecasts(
    campaign: CampaignCore, steps: list[AdventureStep], seed: int = 0
) -> dict[str, CharacterForecast]:
    """For each character who is not away, a forecast of these steps that is yet to be played."""
    prepared = [prepare(campaign, step) for step in steps]
    state = campaign.state
    return {
        one.id: CharacterForecast(
            one.mind,
            campaign.book(one.system),
            [
                _forecast_step(event, actions.get(one.id), campaign.book(one.system))
                for event, actions in prepared
            ],
            Random(f"{seed} {one.id}"),  # their own dice, whoever else comes or goes
            state.clock,
        )
        for one in state.present
    }


def session_left_open(campaign: CampaignCore, steps: list[AdventureStep]) -> bool:
    """Whether something will fall due at a session's end that comes after these steps."""
    kinds = [step.kind for step in steps if step.kind in ("horror", "session")]
    books = (campaign.book(one.system) for one in campaign.state.present)
    return kinds[-1:] != ["session"] and any(system_of(book).settles_by_session for book in books)


def _forecast_step(event: Event, action: Action | None, book: Book) -> ForecastStep:
    if event.kind == "act":
        if not action:
            return ForecastStep()
        check = partial(run_rules, event, action)
        return ForecastStep([check], horror=True, cause=action.cause(book))
    if event.kind == "session":
        return ForecastStep([partial(_unattended, event)])
    stretches = max(0, event.seconds - 1) // LONGEST_STRETCH
    first = event.but(seconds=event.seconds - stretches * LONGEST_STRETCH)
    return ForecastStep([partial(run_rules, first, action), *[_stretch] * stretches])


def _stretch(mind: Mind, play: Play) -> None:
    pass_time(mind, LONGEST_STRETCH, play)


def _unattended(event: Event, mind: Mind, play: Play) -> None:
    system_of(play.book).autopilot(mind, play)
    run_rules(event, None, mind, play)
