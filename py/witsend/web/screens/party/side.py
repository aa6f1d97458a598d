"""The party beside a check, a roll sheet or a result, where the window is wide enough.

It is drawn after the screen itself, so that it never delays that.
"""

from witsend.campaign.party.standing import Standing, current_fight
from witsend.campaign.pending import answering
from witsend.web.memory import Job
from witsend.web.rendering import macros
from witsend.web.visit import Visit


def with_party_beside(visit: Visit, job: Job | None = None) -> Job | None:
    """A screen's job, with the party drawn as its first slice."""
    return _draw(visit, job) if visit.request.wide else job


def _draw(visit: Visit, job: Job | None) -> Job:
    campaign = visit.campaign
    roll_sheet = answering.open_roll_sheet(campaign)
    state = answering.state_so_far(campaign, roll_sheet) if roll_sheet else campaign.state
    present = [Standing.of(one, campaign.book(one.system)) for one in state.present]
    fight = current_fight(state.round, present)
    yield {"side": macros("side.html").side(f"#{visit.base}", campaign, present, fight)}
    yield from job or ()
