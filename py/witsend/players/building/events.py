"""Journal entries as players are told them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from witsend.campaign.journal.entry import (
    CharacterSummary,
    ConditionChange,
    Entry,
    Part,
    with_detail,
)
from witsend.campaign.journal.kinds import is_lasting
from witsend.campaign.journal.note_edits import as_edited
from witsend.campaign.state import State
from witsend.engine.contract import HorrorCheck
from witsend.engine.narrator import Rolled, Step
from witsend.players.building.held_back import held_back
from witsend.players.building.second_person import to_you
from witsend.players.building.wording import (
    NO_CHARACTER_NAME,
    PlayerWording,
    contained,
    has_figure,
)
from witsend.players.models import EventView, Move, Outcome, RollView, StepView
from witsend.players.recaps import summary

_PARTY_NEWS = {
    "joins": "joins",
    "updated": "is brought up to date",
    "retires": "retires",
    "returns": "returns",
}
Keeps = Callable[[Part, ConditionChange], bool]  # which of the conditions that came or went to tell


class _Member(NamedTuple):
    game: str
    name: str  # as players know them, or empty if they do not


class PlayerJournal:
    """Words entries for players by what is secret now, however old the entries are."""

    def __init__(
        self,
        state: State,
        *,
        numbers: bool,
        deleted: Iterable[CharacterSummary] = (),
        as_you: bool = False,
    ) -> None:
        """With `as_you`, each character's steps are worded for their own player."""
        self._as_you = as_you
        self.words, self.numbers, self._state = PlayerWording(state), numbers, state
        name = self.words.character_name
        self._cast = {
            **{one.who: _Member(one.game, "" if one.hidden else name(one)) for one in deleted},
            **{
                one.id: _Member(one.system, "" if one.hidden else name(one))
                for one in state.characters
            },
        }
        self._secret_conditions = {
            (one.id, condition.id)
            for one in state.characters
            for condition in one.mind.conditions
            if condition.secret
        }

    def tells_like(self, other: "PlayerJournal") -> bool:
        """Whether the two would tell every entry in the same words."""
        return self._basis() == other._basis()

    def _basis(self) -> tuple[object, ...]:
        state, cast = self._state, (self._cast, self._secret_conditions)
        return self.words.basis, self.numbers, state.first_day, state.note_edits, cast

    def event(self, entry: Entry, keeps: Keeps | None = None) -> EventView | None:
        """An entry for players, or None if they get nothing of it."""
        entry = as_edited(entry, self._state.note_edits)
        if entry.secret or entry.kind == "prep":
            return None
        if entry.kind == "note" and self.words.tells(entry.text):
            return None
        outcomes = [told for part in entry.parts if (told := self.outcome(entry, part, keeps))]
        if entry.kind not in ("check", "party"):
            outcomes = [one for one in outcomes if one["summary"] or one["steps"]]
        title = self._party_news(entry) if entry.kind == "party" else self.title(entry)
        if not title or not (outcomes or entry.kind in ("time", "session", "note", "party")):
            return None
        return self._event(entry, title, self.words.typed(entry.text), outcomes)

    def whole(self, entry: Entry, keeps: Keeps | None = None) -> EventView:
        """An entry with nothing left out, marked if players would get less of its words."""
        entry = as_edited(entry, self._state.note_edits)
        outcomes = [_whole_outcome(part, keeps) for part in entry.parts]
        secret = (
            self.event(entry) is None
            or self._has_secret_cause(entry)
            or bool(held_back(self._state, entry))
            or any(self._keeps_back(part) for part in entry.parts)
        )
        return {**self._event(entry, entry.title, entry.text, outcomes), "secret": secret}

    def _keeps_back(self, part: Part) -> bool:
        return (
            not self._name(part)
            or self._touches_a_secret(part)
            or any(
                with_detail(one.name, one.detail) not in self.condition_name(part.who, one)
                for one in part.conditions
            )
        )

    def _event(self, entry: Entry, title: str, text: str, outcomes: list[Outcome]) -> EventView:
        is_note = entry.kind == "note"
        return {
            "kind": entry.kind,
            "what": entry.what,
            "title": contained(title),
            "session": entry.session,
            "time": self._state.moment(entry),
            "text": contained(text) if is_note else "",
            "line": "" if is_note else contained(text),
            "outcomes": outcomes,
        }

    def title(self, entry: Entry) -> str:
        """What players call an entry. A secret horror goes by its public name, if it has one."""
        if entry.what == "horror":
            unnamed = HorrorCheck.title if entry.causes or entry.public_name else entry.title
            return self.horror_name(entry) or unnamed
        return "Something happens" if self.words.any_tells(entry.typed) else entry.title

    def horror_name(self, entry: Entry) -> str:
        """What players call the horror that an entry is against, if they have a name for it."""
        games = {self._game(part.who) for part in entry.parts}
        # A listed situation is never concealed, so a public name that it is given always stands.
        is_listed = entry.public_name and any(
            self.words.is_a_row(one, game) for one in entry.causes for game in games
        )
        if entry.causes and not (self._has_secret_cause(entry) or is_listed):
            return entry.title
        return self.words.typed(entry.public_name or self._state.public_name(*entry.causes))

    def _party_news(self, entry: Entry) -> str:
        """Make a new title for a change to the party, as the stored one may name a hidden NPC."""
        if entry.parts:
            name = self._name(entry.parts[0])
        elif entry.about in self._cast:
            name = self._cast[entry.about].name
        else:  # they are deleted, or the entry gives only their name
            known = entry.about or any(one.name == entry.name for one in self._cast.values())
            name = self.words.typed(entry.name, instead=NO_CHARACTER_NAME) if known else ""
        news = _PARTY_NEWS.get(entry.what)
        return f"{name} {news}" if name and news else ""

    def outcome(self, entry: Entry, part: Part, keeps: Keeps | None = None) -> Outcome | None:
        """What an entry did to one character, unless they are hidden."""
        if not (name := self._name(part)):
            return None
        game = self._game(part.who)
        secret = self._has_secret_cause(entry) or self._touches_a_secret(part)
        names = [(change, self.condition_name(part.who, change)) for change in part.conditions]
        headline = next((name for one, name in names if one.name == part.headline), "")
        if not headline and self.words.allows(part.typed, game, secret=secret):
            headline = part.headline
        if not self.numbers and has_figure(headline):
            headline = ""
        names = [(change, name) for change, name in names if not keeps or keeps(part, change)]
        gained = [name for change, name in names if not change.ended]
        steps = part.steps if entry.kind in ("check", "action") else ()
        told = (self._step(step, part, secret=secret) for step in steps)
        return _outcome(
            part if self.numbers else part.but(after=part.before, also=()),
            name,
            headline,
            gained,
            [name for change, name in names if change.ended and name not in gained],
            [step for step in told if step.text or step.rolls],
        )

    def _step(self, step: Step, part: Part, *, secret: bool) -> Step:
        """A step without what players may not have. Their own dice stay, whatever the words."""
        game = self._game(part.who)
        rolls = [self._roll(roll, game) for roll in step.rolls if self.numbers or roll.label]
        private = not self.numbers or part.private_steps or step.tone == "secret"
        if private or not self.words.allows(step.typed, game, secret=secret):
            return Step("", "", tuple(rolls))
        text = to_you(step.text, game, step.typed) if self._as_you else step.text
        return step._replace(text=text, rolls=tuple(rolls))

    def _roll(self, roll: Rolled, game: str) -> Rolled:
        if not self.words.allows_label(roll.label, game):
            roll = roll._replace(label="")
        if self.numbers:
            return roll
        return roll._replace(needs="", label="" if has_figure(roll.label) else roll.label)

    def condition_name(self, who: str, change: ConditionChange) -> str:
        """What players call a condition that came or went."""
        game = self._game(who)
        secret = self.words.came_of_a_secret(change, game)
        secret = secret or (who, change.id) in self._secret_conditions
        return self.words.condition_name(change, game, secret=secret)

    def lasts(self, who: str, change: ConditionChange) -> bool:
        """Whether a condition lasts beyond the scene and the night."""
        game = self._game(who)
        if game not in self._state.house.titles:
            return not change.scene
        return is_lasting(change, self._state.house.game(game))

    def _game(self, who: str) -> str:
        return self._cast[who].game if who in self._cast else ""

    def _name(self, part: Part) -> str:
        if part.who in self._cast:
            return self._cast[part.who].name
        return "" if part.hidden else self.words.typed(part.name, instead=NO_CHARACTER_NAME)

    def _has_secret_cause(self, entry: Entry) -> bool:
        games = {self._game(part.who) for part in entry.parts} or {""}
        return any(all(self.words.is_secret(one, game) for game in games) for one in entry.causes)

    def _touches_a_secret(self, part: Part) -> bool:
        return (
            part.secret_cause
            or self.words.any_tells(part.causes, self._game(part.who))
            or any((part.who, one.id) in self._secret_conditions for one in part.conditions)
        )


def _whole_outcome(part: Part, keeps: Keeps | None) -> Outcome:
    told = [one for one in part.conditions if not keeps or keeps(part, one)]
    gained = [with_detail(one.name, one.detail) for one in told if not one.ended]
    ended = [with_detail(one.name, one.detail) for one in told if one.ended]
    return _outcome(part, part.name, part.described(part.headline), gained, ended, part.steps)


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
        "steps": [_step_view(step) for step in steps],
    }


def _step_view(step: Step) -> StepView:
    return {
        "text": contained(step.text),
        "tone": step.tone,
        "rolls": [_roll_view(roll) for roll in step.rolls],
    }


def _roll_view(roll: Rolled) -> RollView:
    return {
        "dice": roll.dice,
        "total": roll.total,
        "faces": list(roll.faces),
        "label": roll.label,
        "needs": roll.needs,
        "passed": roll.passed,
    }
