"""Taking from another copy of a campaign the characters that were added there."""

from collections.abc import Collection

from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.saves.comparing import events_since
from witsend.campaign.state import Character
from witsend.sharing.arriving_games import arrive


def newcomers(other: CampaignCore, campaign: CampaignCore) -> dict[str, Character]:
    """Those who joined the other copy since it parted from this one, by their keys in a preview."""
    entries = (event.entry for event in events_since(other, campaign))
    joined = {part.who for entry in entries if entry.what == "joins" for part in entry.parts}
    joined -= {one.id for one in campaign.state.characters}
    return {f"character_{one.id}": one for one in other.state.characters if one.id in joined}


def take_newcomers(campaign: CampaignCore, other: CampaignCore, keys: Collection[str]) -> None:
    """Add those that have these keys, as they are there, and any game of theirs that we lack."""
    for key, sent in newcomers(other, campaign).items():
        if key not in keys:
            continue
        state, new = campaign.state, sent
        state.require_room()
        if game := next((one for one in other.state.house.games if one.id == sent.system), None):
            state, new, *_ = arrive(state, sent, game, take_rules=False)
        part = journal_part(state, new, new.mind, campaign.narrator(state.house.book(new.system)))
        state = state.but(characters=(*state.characters, new))
        campaign.commit(state, "party", f"{new.name} joins", [part], what="joins")
