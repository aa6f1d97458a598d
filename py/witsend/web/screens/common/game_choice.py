"""What a GM picks from the list of games: one that ships, a starter, or a link's data."""

from witsend.api import Campaign
from witsend.engine.house import House
from witsend.rules_text.starters import BLANK, STARTERS, starter


def _is_text(choice: str) -> bool:
    """Whether a choice stands for a game's text, and so is not yet one of a campaign's games."""
    return choice in (*STARTERS, BLANK) or choice[:1].isdigit()


def chosen_text(choice: str) -> str:
    """A starter's text, or a link's."""
    if not choice[:1].isdigit():
        return starter(choice).text
    from witsend.sharing.published_games import read_game_text

    return read_game_text(f"/games/{choice}")


def chosen_game(campaign: Campaign, choice: str) -> str:
    """The game's id in this campaign, which takes its own copy of a text."""
    if _is_text(choice):
        return campaign.add_game(chosen_text(choice))
    return campaign.state.house.game(choice).id


def chosen_title(choice: str) -> str:
    """The game's title."""
    if not _is_text(choice):
        return House().game(choice).title
    from witsend.rules_text.reading import read_rules

    return read_rules(chosen_text(choice)).title


def first_screen(campaign: Campaign, choice: str) -> str:
    """Where a GM goes on from a choice: to write the game, or to add a character to it."""
    return "/games/new" if choice == BLANK else f"/add/{chosen_game(campaign, choice)}"
