"""The part of a seat's view that offers what a player may do besides roll."""

from functools import cached_property

from witsend.campaign.core import CampaignCore
from witsend.campaign.madness.suggesting import Madness, madnesses
from witsend.campaign.state import Character
from witsend.engine.contract import system_of
from witsend.engine.games import GAMES
from witsend.engine.mind import Condition
from witsend.engine.tables import THEMES
from witsend.players.building.sheets import worst_first
from witsend.players.building.views import PAUSE
from witsend.players.building.wording import PlayerWording
from witsend.players.models import MadnessChoice, OwnView, RulesView
from witsend.table_files.theme_words import shown_about

PREFIX = "own-"
LONGEST_MADNESS = 120  # as any name


def message_key(about: str) -> str:
    """What a phone sends a message under."""
    return PREFIX + about


def unnamed(campaign: CampaignCore, character: Character) -> dict[str, Condition]:
    """The madnesses whose form a player may choose, by their messages' keys."""
    book = campaign.book(character.system)
    return {
        message_key(f"madness-{one.id}-{one.kind}"): one
        for one in character.mind.conditions
        if one.detail is None and system_of(book).suggestions(one, book)
    }


class OwnViews:
    """Each seat's `OwnView` at one moment. They share their parts."""

    def __init__(self, campaign: CampaignCore) -> None:
        self._campaign = campaign
        self._rules: dict[str, RulesView] = {}

    def of(self, who: str, *, checking: bool) -> OwnView:
        """While they are `checking`, their conditions may still change, so none is offered."""
        character, off = self._campaign.state.character(who), self._campaign.state.house.themes_off
        if character.system not in self._rules:
            self._rules[character.system] = self._rules_of(character.system)
        return {
            "pause": message_key(PAUSE),
            "themes": [
                {"key": message_key(theme), "label": label, "off": theme in off}
                for theme, label in THEMES.items()
            ],
            "madnesses": [] if checking else self._choices(character),
            "rules": self._rules[character.system],
        }

    def _choices(self, character: Character) -> list[MadnessChoice]:
        listed = worst_first(character, self._campaign.book(character.system))
        return [
            {
                "key": key,
                "place": listed.index(condition),
                "suggestions": [
                    {"name": one.name, "trigger": one.trigger, "cue": one.cue}
                    for one in self._madnesses[character.id, condition.id].suggestions
                ],
                "longest": LONGEST_MADNESS,
            }
            for key, condition in unnamed(self._campaign, character).items()
        ]

    @cached_property
    def _madnesses(self) -> dict[tuple[str, int], Madness]:
        return {(one.character.id, one.condition.id): one for one in madnesses(self._campaign)}

    def _rules_of(self, game: str) -> RulesView:
        book, words = self._campaign.book(game), PlayerWording(self._campaign.state)
        about = shown_about(book)

        def is_open(text: str) -> bool:
            return game in GAMES or not words.tells(text)  # a GM wrote the words of their own game

        return {
            "title": words.game_title(game),
            "summary": about.summary if is_open(about.summary) else "",
            "topics": [
                {"title": one.title, "text": one.text}
                for one in about.rules
                if is_open(f"{one.title}. {one.text}")
            ],
        }
