"""What the GM does about secrets: conceal a horror, reveal it, or show a text that names one."""

from collections.abc import Iterable

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Name
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.pending.asides import leaving_check_open
from witsend.campaign.secrets.concealing import revealed
from witsend.campaign.secrets.model import name_key
from witsend.campaign.state import State


class _Named(Frozen):
    name: Name = Field(title="Name of the horror")


def conceal(campaign: CampaignCore, name: str) -> Entry:
    """Make a horror secret, whether or not it is saved."""
    state, name = campaign.state, _Named.parse({"name": name}).name
    return _keep(
        campaign, state.but(secrets=state.secrets.concealing(name)), f"{name} is concealed"
    )


def reveal(campaign: CampaignCore, name: str) -> Entry:
    """Make a horror open, wherever it is named."""
    name = _Named.parse({"name": name}).name
    entry = _keep(campaign, revealed(campaign.state, name), f"{name} is revealed")
    recent = (
        one.but(secret=False, public_name="") if name_key(one.name) == name_key(name) else one
        for one in campaign.prefs.recent
    )
    campaign.set_prefs(recent=tuple(recent))  # or else its chip would conceal it again
    return entry


def show_anyway(campaign: CampaignCore, checksums: Iterable[str]) -> Entry:
    """Give players the texts that have these checksums. The horrors that they name stay secret."""
    secrets = campaign.state.secrets.showing(checksums)
    return _keep(campaign, campaign.state.but(secrets=secrets), "Held-back words are shown")


def _keep(campaign: CampaignCore, state: State, title: str) -> Entry:
    with leaving_check_open(campaign):
        return campaign.commit(state, "prep", title)
