"""Which words players may read: the rules' own always, and the GM's unless they tell a secret."""

import re
from collections.abc import Iterable
from functools import cache

from witsend.campaign.state import Character, State
from witsend.engine.mind import Condition, Detail, Mark, Wording
from witsend.engine.printed import printed_table, table_ids

NO_CAMPAIGN_NAME = "The campaign"
NO_CHARACTER_NAME = "Someone"


@cache
def shipped_wording(system_id: str) -> frozenset[str]:
    """The titles, row names and row texts of a game's tables, as they ship."""
    tables = [printed_table(system_id, table) for table in table_ids(system_id)]
    rows = (text for table in tables for row in table.rows for text in (row.name, row.text))
    return frozenset([*(table.title for table in tables), *rows])


def is_shown(character: Character) -> bool:
    """Whether players know of a character at all."""
    return character.shown or not character.npc


def without_target(label: str) -> str:
    """A button's words without the figures in brackets: `Calm down (15+)` is `Calm down`."""
    return re.sub(r"\s*\([^()]*\d[^()]*\)", "", label)


def has_figure(text: str) -> bool:
    """Whether there is a number in it, other than the size of a die."""
    return bool(re.search(r"\d", re.sub(r"\b\d*d\d+\b", "", text)))


class PlayerWording:
    """Words for players, by what is secret now. A text is given whole or not at all."""

    def __init__(self, state: State) -> None:
        self.secrets = state.secrets
        self._state = state

    def tells(self, text: str, system_id: str = "") -> bool:
        """Whether words that the GM may have typed name a secret horror."""
        if not self.secrets.mentioned_in(text):
            return False
        return not (system_id and text in shipped_wording(system_id))

    def typed(self, text: str, system_id: str = "", instead: str = "") -> str:
        """Words that the GM may have typed, unless they name a secret horror."""
        return instead if self.tells(text, system_id) else text

    def is_secret(self, cause: str, system_id: str = "") -> bool:
        """Whether a cause is a secret horror, or is named after one."""
        return self.secrets.covers(cause) or self.tells(cause, system_id)

    def has_secret_cause(self, mark: Mark, system_id: str) -> bool:
        """Whether players may not know where a mark came from."""
        return mark.secret or self.is_secret(mark.cause, system_id)

    def cause(self, mark: Mark, system_id: str) -> str:
        """A mark's cause, if it is open."""
        return "" if self.has_secret_cause(mark, system_id) else mark.cause

    def campaign_name(self) -> str:
        """What players call the campaign."""
        return self.typed(self._state.name, instead=NO_CAMPAIGN_NAME)

    def character_name(self, character: Character) -> str:
        """Players chose their own characters' names, so only an NPC's can tell them a secret."""
        if character.npc:
            return self.typed(character.name, instead=NO_CHARACTER_NAME)
        return character.name

    def condition(self, condition: Condition, system_id: str) -> Wording:
        """A condition's name and effect. With a secret cause, they are the rules' own."""
        secret = self.has_secret_cause(condition, system_id)
        printed, kind = condition.printed or condition, condition.kind
        name = self.condition_name(condition.name, printed.name, kind, system_id, secret=secret)
        effect = self._first_open(condition.effect, printed.effect, system_id, secret=secret)
        if effect is None:
            effect = _kind(system_id, kind).effect
        return Wording.shared(name=name, effect=effect)

    def condition_name(
        self, name: str, printed: str, kind: str, system_id: str, *, secret: bool
    ) -> str:
        """The GM's name for a condition, or else the rules' name for it, or else for its kind."""
        chosen = self._first_open(name, printed, system_id, secret=secret)
        return chosen or _kind(system_id, kind).name

    def detail(self, condition: Condition, system_id: str) -> Detail | None:
        """What a madness is. The GM wrote it for the player, so a secret cause does not hide it."""
        detail = condition.detail
        if detail is None or self.tells(detail.name, system_id):
            return None
        trigger, cue = (self.typed(text, system_id) for text in (detail.trigger, detail.cue))
        return Detail.shared(name=detail.name, trigger=trigger, cue=cue)

    def any_tells(self, typed: Iterable[str], system_id: str) -> bool:
        """Whether any of these texts names a secret horror."""
        return any(self.is_secret(text, system_id) for text in typed)

    def _first_open(self, own: str, printed: str, system_id: str, *, secret: bool) -> str | None:
        reworded = secret and own != printed and not self._is_a_row(own, system_id)
        for text in (printed,) if reworded else (own, printed):
            if not self.tells(text, system_id):
                return text
        return None

    def _is_a_row(self, text: str, system_id: str) -> bool:
        if not system_id:
            return False
        own = (one.table for one in self._state.house.tables if one.system == system_id)
        return text in shipped_wording(system_id) or any(
            text in (row.name, row.text) for table in own for row in table.rows
        )


@cache
def _kind(system_id: str, kind: str) -> Wording:
    """A deleted character's game is not known, and nor is a kind in an entry of save format 1."""
    for row in printed_table(system_id, "conditions").rows if system_id else ():
        if row.id == kind:
            return Wording(name=row.name, effect=row.text)
    return Wording(name="A condition")
