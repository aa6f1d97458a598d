"""Turning a campaign into a save, and a save into a campaign."""

from typing import TypeVar

from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.history import History
from witsend.campaign.prefs import Prefs
from witsend.campaign.saves.line import Line
from witsend.campaign.saves.save import Save
from witsend.campaign.state import State

Kind = TypeVar("Kind", bound=CampaignCore)


def save_of(campaign: CampaignCore) -> Save:
    """The whole campaign, in the save format."""
    history = campaign.history
    return Save(
        state=campaign.state,
        prefs=campaign.prefs,
        line=campaign.line,
        pages=tuple(page.packed() for page in history.pages),
        recent=tuple(record.packed() for record in history.recent),
        undone=history.undone,
    )


def from_save(kind: type[Kind], save: Save, seed: int | None = None, *, check: bool = True) -> Kind:
    """The campaign in a save. With `check`, its whole journal is read to find any damage."""
    pages, recent = (list(map(Compressed.of, part)) for part in (save.pages, save.recent))
    history = History(pages, recent, save.undone)
    if check:
        history.verify()
    return from_parts(kind, save.state, save.prefs, history, save.line, seed)


def from_parts(
    kind: type[Kind],
    state: State,
    prefs: Prefs,
    history: History,
    line: Line,
    seed: int | None = None,
) -> Kind:
    """A campaign made of these parts."""
    campaign = kind.__new__(kind)
    CampaignCore.__init__(campaign, state, prefs, history, seed, line)
    return campaign
