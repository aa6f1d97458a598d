"""Warming up: while the party is on screen, a sample party makes a check that is never shown.

That loads the screens, schemas and odds that a check needs, so the first real one is as quick as
the rest. Doing it at start-up would be too slow.
"""

from collections.abc import Iterable
from functools import lru_cache

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.engine.games import OwnGame
from witsend.web.app import App
from witsend.web.memory import Job
from witsend.web.visit import Request


def warm_up(systems: Iterable[str], own_games: Iterable[OwnGame] = ()) -> Job:
    """A job that draws nothing. If a tap overtakes it, the next one goes on from there."""
    own = {game.id: game for game in own_games}
    for system_id in systems:
        while next(_sample_check(system_id, own.get(system_id)), None) is not None:
            yield {}


@lru_cache(maxsize=16)
def _sample_check(system_id: str, own: OwnGame | None) -> Job:
    from witsend.web.sample.party import add_sample_party  # start-up does not need it

    app, campaign = App({}), Campaign("Sample")
    if own:
        campaign.set_house(campaign.state.house.but(games=(own,)), own.title)
    try:
        add_sample_party(campaign, system_id)
    except Refused:  # a GM's own rules may refuse their own sample characters
        return
    party, horror = f"/c/{app.storage.add(campaign).id}", campaign.state.horrors[0]
    yield {}
    app.handle(Request("GET", f"{party}/check?horror={horror.id}"))
    yield {}
    while app.handle(Request("MORE", ""))["more"]:
        yield {}
    fields = tuple(
        (f"{system_id}.{name}", str(value))
        for name, value in horror.checks[system_id].items()
        if not isinstance(value, list)
    )
    app.handle(Request("POST", f"{party}/check", (*fields, ("dice", "check")), page=party))
    yield {}
    app.handle(Request("POST", f"{party}/ask/rest", page=party))
