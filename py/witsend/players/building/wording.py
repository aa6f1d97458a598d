"""Which words players may read: the rules' own always, and the GM's unless they tell a secret."""

import re
from collections.abc import Iterable, Sequence

from witsend.campaign.journal.entry import CharacterSummary, ConditionChange, with_detail
from witsend.campaign.state import Character, State
from witsend.engine.games import GAMES
from witsend.engine.mind import Condition, Detail, Mark, Wording

NO_CAMPAIGN_NAME = "The campaign"
NO_CHARACTER_NAME = "Someone"
NO_CONDITION_NAME = "A condition"
NO_GAME_TITLE = "Your game"
_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
_CLOSERS = {
    **dict.fromkeys("\u202a\u202b\u202d\u202e", "\u202c"),
    **dict.fromkeys("\u2066\u2067\u2068", "\u2069"),
}


def without_target(label: str) -> str:
    """A button's words without the figures in brackets: `Calm down (15+)` is `Calm down`."""
    return re.sub(r"\s*\([^()]*\d[^()]*\)", "", label)


def contained(text: str) -> str:
    """Text with every change of writing direction in it ended, so that none runs on past it."""
    closers: list[str] = []
    for control in _DIRECTION.findall(text):
        if control in _CLOSERS:
            closers.append(_CLOSERS[control])
        elif closers[-1:] == [control]:
            closers.pop()
    return text + "".join(reversed(closers))


def has_figure(text: str) -> bool:
    """Whether there is a number in it, other than the size of a die."""
    return bool(re.search(r"\d", re.sub(r"\b\d*d\d+\b", "", text)))


class PlayerWording:
    """Words for players, by what is secret now. A text is given whole or not at all."""

    def __init__(self, state: State) -> None:
        self.secrets, self.known = state.secrets, state.known_names
        self._state = state

    @property
    def basis(self) -> object:
        """Everything that its decisions depend on, for comparing two of them."""
        state = self._state
        public = [(one.name, one.public_name) for one in state.horrors if one.public_name]
        hidden = [one.name for one in state.characters if one.hidden]
        return self.secrets, self.known, state.house, public, hidden

    def tells(self, text: str, system_id: str = "") -> bool:
        """Whether words that the GM may have typed name a secret horror."""
        if not self.secrets.named_in(text, self.known):
            return False
        return not self.is_printed(text, system_id)

    def is_printed(self, text: str, system_id: str) -> bool:
        """Whether a text is a game's own wording, and no GM wrote it."""
        game = self._state.house.printed(system_id)
        return text in game.wording and text not in game.typed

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
        return contained(self.typed(self._state.name, instead=NO_CAMPAIGN_NAME))

    def game_title(self, system_id: str) -> str:
        """What players call a game."""
        title = self._state.house.titles[system_id]
        return title if system_id in GAMES else self.typed(title, instead=NO_GAME_TITLE)

    def character_name(self, character: Character | CharacterSummary) -> str:
        """Players chose their own characters' names, so only an NPC's can tell them a secret."""
        if character.npc:
            return self.typed(character.name, instead=NO_CHARACTER_NAME)
        return character.name

    def condition(self, condition: Condition, system_id: str) -> Wording:
        """A condition's name and effect. With a secret cause, they are a table's own."""
        secret = self.has_secret_cause(condition, system_id)
        printed = condition.printed or condition
        names, effects = (condition.name, printed.name), (condition.effect, printed.effect)
        name = self._first_open(names, system_id, secret=secret)
        effect = self._first_open(effects, system_id, secret=secret)
        if name is None or effect is None:
            row = self._state.house.printed(system_id).row_wording(printed, condition.kind)
            name = name or self._open_name(row.name, condition.kind, system_id)
            effect = self.typed(row.effect, system_id) if effect is None else effect
        return Wording.shared(name=name, effect=effect)

    def condition_name(self, change: ConditionChange, system_id: str, *, secret: bool) -> str:
        """The name of a condition that came or went, by the same rule."""
        name = self._first_open((change.name, change.printed), system_id, secret=secret)
        name = name or self._open_name("", change.kind, system_id)
        return contained(with_detail(name, self._detail_name(change.detail, system_id)))

    def detail(self, detail: Detail | None, system_id: str) -> Detail | None:
        """What a madness is. The GM wrote it for the player, so a secret cause does not hide it."""
        if detail is None or not self._detail_name(detail.name, system_id):
            return None
        trigger, cue = (self.typed(text, system_id) for text in (detail.trigger, detail.cue))
        return Detail.shared(name=detail.name, trigger=trigger, cue=cue)

    def came_of_a_secret(self, change: ConditionChange, system_id: str) -> bool:
        """Whether a condition in the journal had a secret cause, or may have had one."""
        if change.secret or (change.cause_unknown and self.secrets.names):
            return True
        return self.is_secret(change.cause, system_id)

    def allows(self, typed: Sequence[str], system_id: str, *, secret: bool) -> bool:
        """Whether players may read a text with these typed words in it.

        If it is about something with a `secret` cause, only a table's rows are allowed.
        """
        typed = [text for text in typed if not self.is_printed(text, system_id)]
        if secret and not all(self.is_a_row(text, system_id) for text in typed):
            return False
        return not (self.any_tells(typed, system_id) or self._state.names_hidden_npc(*typed))

    def allows_label(self, label: str, system_id: str) -> bool:
        """Whether players may read a rule's label, which may have a house table's words in it."""
        tables = (one.table for one in self._state.house.tables if one.system == system_id)
        cells = [text for one in tables for text in (one.title, *(row.name for row in one.rows))]
        cells += self._state.house.printed(system_id).typed
        return not any(text in label and self.tells(text, system_id) for text in cells)

    def any_tells(self, typed: Iterable[str], system_id: str = "") -> bool:
        """Whether any of these texts names a secret horror."""
        return any(self.is_secret(text, system_id) for text in typed)

    def _open_name(self, row: str, kind: str, system_id: str) -> str:
        """The name of a condition's row, or else of its kind. In a GM's game, both are typed."""
        names = (row, self._state.house.printed(system_id).kind_wording(kind).name)
        return self._first_open(filter(None, names), system_id, secret=False) or NO_CONDITION_NAME

    def _detail_name(self, name: str, system_id: str) -> str:
        """A madness's name. Holding back a player's own words would confirm their guess."""
        if not self.tells(name, system_id):
            return name
        details = (one.detail for who in self._state.characters for one in who.mind.conditions)
        return name if any(one and one.by_player and one.name == name for one in details) else ""

    def _first_open(self, texts: Iterable[str], system_id: str, *, secret: bool) -> str | None:
        for text in texts:
            if (not secret or self.is_a_row(text, system_id)) and not self.tells(text, system_id):
                return text
        return None

    def is_a_row(self, text: str, system_id: str) -> bool:
        """Whether a text is from one of a game's tables, as printed or as the GM has it."""
        if not system_id:
            return False
        own = (one.table for one in self._state.house.tables if one.system == system_id)
        return text in self._state.house.printed(system_id).wording or any(
            text in (row.name, row.text) for table in own for row in table.rows
        )
