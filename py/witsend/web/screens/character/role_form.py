"""The fields that say whose a character is and who rolls for them, on the add and details forms."""

from typing import get_args

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.party.cast import namesake
from witsend.campaign.pending.model import Ask
from witsend.web.forms import Form


def read_role(form: Form) -> dict[str, object]:
    """The parts of a `Role` that the form sent."""
    role: dict[str, object] = {
        field: form.ticked(field) for field in ("npc", "shown", "away") if form.has(field)
    }
    return role | ({"player": form.value("player")} if form.has("player") else {})


def read_dice(form: Form) -> Ask | None:
    """A character's own choice of dice, or None to follow the campaign's."""
    choices: tuple[Ask, ...] = get_args(Ask)
    for choice in choices:
        if form.value("dice") == choice:
            return choice
    if form.value("dice"):
        raise Refused("Choose who rolls their dice.", "dice")
    return None


def name_warning(campaign: Campaign, name: str, who: str = "") -> str:
    """A warning if someone other than `who` has this name too."""
    other = namesake(campaign.state, name, who)
    return f"Another character is also called {other.name}." if other else ""
