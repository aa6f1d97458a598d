"""What can leave a GM's screen: its title, in the browser's history, and its printout."""

from witsend.campaign.state import State
from witsend.web.visit import Screen, Visit

_SECTIONS = {
    "add": "Add a character",
    "ask": "Rolls",
    "backup": "Backups",
    "check": "Horror check",
    "clock": "Time",
    "entry": "Result",
    "handoff": "Hand-off",
    "horrors": "Saved horrors",
    "house": "House tables",
    "player": "Player screen",
    "transfer": "Continue on another device",
}


def page_title(visit: Visit, screen: Screen) -> str:
    """The browser's title. It has no typed words, as any of them may become a secret later."""
    if not visit.campaign_id or screen.values.get("for_players"):
        return screen.title
    section = [*visit.path, "party"][1]
    return _SECTIONS.get(section, section.capitalize())


def printing(visit: Visit, screen: Screen) -> str:
    """How much of a screen is printed: "all", "open" (all but the class `secret`) or "none"."""
    if not visit.campaign_id or screen.values.get("for_players"):
        return "open"
    if visit.app.settings.print_secrets:
        return "all"
    return "none" if _has_secrets(visit.campaign.state) else "open"


def _has_secrets(state: State) -> bool:
    return bool(state.secrets.names) or any(
        (one.npc and not one.shown) or any(condition.secret for condition in one.mind.conditions)
        for one in state.characters
    )
