"""Journal entries as players are told them."""

from collections.abc import Iterable, Sequence

from witsend.campaign.journal.entry import ConditionChange, Entry, Part, with_detail
from witsend.campaign.state import State
from witsend.engine.clock import moment
from witsend.engine.contract import HorrorCheck
from witsend.engine.narrator import Step
from witsend.players.building.wording import (
    NO_CHARACTER_NAME,
    PlayerWording,
    contained,
    has_figure,
    is_shown,
)
from witsend.players.models import EventView, Move, Outcome, StepView
from witsend.players.recaps import summary

_UNTITLED = {"check": HorrorCheck.title, "note": "A note"}
_COMINGS = ("retires", "returns")
_WORDED_BY_THE_APP = ("time", "session", "correction")


class PlayerJournal:
    """Tells entries by what is secret now, so concealing or revealing covers earlier ones."""

    def __init__(self, state: State, *, numbers: bool) -> None:
        self.words = PlayerWording(state)
        self.numbers, self._first_day = numbers, state.first_day
        self._games = {one.id: one.system for one in state.characters}
        self._names = {
            one.id: self.words.character_name(one) for one in state.characters if is_shown(one)
        }
        self._secret_conditions = {
            (one.id, condition.id)
            for one in state.characters
            for condition in one.mind.conditions
            if condition.secret
        }
        self._house = state.house

    def tells_like(self, other: "PlayerJournal") -> bool:
        """Whether the two would tell every entry in the same words."""
        return self._basis() == other._basis()

    def _basis(self) -> tuple[object, ...]:
        cast = self._games, self._names, self._secret_conditions
        return self.words.secrets, self.numbers, self._first_day, cast, self._house

    def event(self, entry: Entry) -> EventView | None:
        """An entry for players, or None if they get nothing of it."""
        if entry.secret or entry.kind == "prep" or self.words.tells(entry.text):
            return None
        outcomes = [told for part in entry.parts if (told := self.outcome(entry, part))]
        if entry.kind not in ("check", "party"):
            outcomes = [one for one in outcomes if one["summary"] or one["steps"]]
        title = self._party_news(entry, outcomes) if entry.kind == "party" else self.title(entry)
        if not title or not (outcomes or entry.kind in ("time", "session", "note", "party")):
            return None
        return self._event(entry, title, outcomes)

    def whole(self, entry: Entry) -> EventView:
        """An entry with nothing left out, marked if players would get less of its words."""
        outcomes = [_whole_outcome(part) for part in entry.parts]
        told = self.event(entry)
        secret = (
            told is None
            or self._has_secret_cause(entry)
            or any(self._keeps_back(entry, part) for part in entry.parts)
        )
        return {**self._event(entry, entry.title, outcomes), "secret": secret}

    def _keeps_back(self, entry: Entry, part: Part) -> bool:
        changes = self.changes(entry, part)
        return (
            not self._is_known(part)
            or self._has_secret_steps(entry, part)
            or any(
                with_detail(one.name, one.detail) not in self.condition_name(part.who, one)
                for one in changes
            )
        )

    def _event(self, entry: Entry, title: str, outcomes: list[Outcome]) -> EventView:
        return {
            "kind": entry.kind,
            "title": contained(title),
            "session": entry.session,
            "time": moment(entry.clock, self._first_day),
            "text": contained(entry.text),
            "outcomes": outcomes,
        }

    def title(self, entry: Entry) -> str:
        """What players call an entry."""
        if entry.kind in _WORDED_BY_THE_APP:
            return entry.title
        if entry.kind == "check":
            withheld = self._has_secret_cause(entry)
        else:
            # An action on a character has the rules' title, unless the GM's words are in it.
            by_rules = entry.causes is not None and any(part.who for part in entry.parts)
            typed = [*(entry.causes or ()), *(text for part in entry.parts for text in part.typed)]
            typed = [text for text in typed if text in entry.title]
            withheld = any(map(self.words.tells, typed if by_rules else [entry.title]))
        return _UNTITLED.get(entry.kind, "Something happens") if withheld else entry.title

    def _party_news(self, entry: Entry, outcomes: Sequence[Outcome]) -> str:
        """Titles are made anew, as the stored ones may name a hidden NPC."""
        if entry.parts:
            news = "joins" if is_arrival(entry) else "is brought up to date"
            return f"{outcomes[0]['name']} {news}" if outcomes else ""
        titles = (f"{name} {news}" for name in self._names.values() for news in _COMINGS)
        return entry.title if entry.title in titles else ""

    def outcome(self, entry: Entry, part: Part) -> Outcome | None:
        """What an entry did to one character, unless they are hidden."""
        if not self._is_known(part):
            return None
        game = self._games.get(part.who, "")
        withheld = self._has_secret_cause(entry) or self._has_secret_steps(entry, part)
        changes = self.changes(entry, part)
        names = [(change, self.condition_name(part.who, change)) for change in changes]
        gained = [name for change, name in names if not change.ended]
        headline = next((name for one, name in names if one.name == part.headline), part.headline)
        if withheld and headline == part.headline and not self._is_plain(entry, part, game):
            headline = ""
        if not self.numbers and has_figure(headline):
            headline = ""
        # Save format 1 does not say which steps tell of an earlier, secret check.
        with_steps = entry.kind in ("check", "action") and entry.causes is not None
        steps = part.steps if with_steps and self.numbers and not withheld else ()
        return _outcome(
            part if self.numbers else part.but(after=part.before, also=()),
            self._names.get(part.who) or self.words.typed(part.name, instead=NO_CHARACTER_NAME),
            headline,
            gained,
            [name for change, name in names if change.ended and name not in gained],
            [step for step in steps if step.tone != "secret"],
        )

    def condition_name(self, who: str, change: ConditionChange) -> str:
        """What players call a condition that came or went."""
        game = self._games.get(who, "")
        secret = change.secret or self.words.is_secret(change.cause, game)
        secret = secret or (who, change.id) in self._secret_conditions
        return self.words.condition_name(change, game, secret=secret)

    def changes(self, entry: Entry, part: Part) -> Sequence[ConditionChange]:
        """The conditions that came and went. Save format 1 has only their names, in the story."""
        if entry.causes is not None:
            return part.conditions
        # Only a check says what its conditions came from.
        known = not self.words.secrets.names or (
            entry.kind == "check" and not self._has_secret_cause(entry)
        )
        return [
            ConditionChange(id=0, kind="", name=name, secret=not known, ended=ended)
            for ended, names in ((False, part.gained), (True, _ended(part)))
            for name in names
        ]

    def _is_known(self, part: Part) -> bool:
        return part.who in self._names or not (part.who in self._games or part.hidden)

    def _has_secret_cause(self, entry: Entry) -> bool:
        games = {self._games.get(part.who, "") for part in entry.parts} or {""}
        if entry.causes is None:
            named = entry.kind == "check" and entry.title != HorrorCheck.title
            causes: Sequence[str] = [entry.title] if named else []
        else:
            causes = entry.causes
        return any(all(self.words.is_secret(one, game) for game in games) for one in causes)

    def _has_secret_steps(self, entry: Entry, part: Part) -> bool:
        game, typed = self._games.get(part.who, ""), [*part.causes, *part.typed]
        if entry.causes is None or not part.who:  # there is no record of which words were typed
            typed += [part.name if not part.who else "", *(step.text for step in part.steps)]
        return (
            part.secret_cause
            or self.words.any_tells(typed, game)
            or any((part.who, one.id) in self._secret_conditions for one in part.conditions)
        )

    def _is_plain(self, entry: Entry, part: Part, game: str) -> bool:
        """Whether a headline has none of the GM's words in it."""
        if self.words.is_printed(part.headline, game):
            return True
        if entry.causes is None:
            return not self.words.tells(part.headline)
        return not any(text in part.headline for text in part.typed)


def is_arrival(entry: Entry) -> bool:
    """Whether an entry adds a character to the campaign."""
    return entry.kind == "party" and entry.title.endswith((" joins", " joins by a hand-off"))


def _whole_outcome(part: Part) -> Outcome:
    gained = [with_detail(one.name, one.detail) for one in part.conditions if not one.ended]
    headline = part.described(part.headline)
    return _outcome(part, part.name, headline, gained or part.gained, _ended(part), part.steps)


def _ended(part: Part) -> list[str]:
    if part.conditions:
        return [with_detail(one.name, one.detail) for one in part.conditions if one.ended]
    texts = (step.text for step in part.steps if step.tone == "good")
    return [text.removesuffix(" ends.") for text in texts if text.endswith(" ends.")]


def _outcome(
    part: Part,
    name: str,
    headline: str,
    gained: Sequence[str],
    ended: Sequence[str],
    steps: Iterable[Step],
) -> Outcome:
    moves: list[Move] = [
        {"meter": meter, "before": before, "after": after} for meter, before, after in part.moves
    ]
    headline, gained, ended = (
        contained(headline),
        [*map(contained, gained)],
        [*map(contained, ended)],
    )
    return {
        "who": part.who,
        "name": contained(name),
        "headline": headline,
        "held": part.held,
        "worst": gained[0] if gained else headline,
        "summary": summary(headline, moves, gained, ended),
        "moves": moves,
        "gained": list(gained),
        "ended": list(ended),
        "steps": [_step(step) for step in steps],
    }


def _step(step: Step) -> StepView:
    return {
        "text": contained(step.text),
        "tone": step.tone,
        "rolls": [
            {"dice": roll.dice, "total": roll.total, "faces": list(roll.faces)}
            for roll in step.rolls
        ],
    }
