"""The roll sheet: for each character in a half-done event, its story so far and its questions."""

from collections import Counter
from functools import partial
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from witsend.base.errors import Refused
from witsend.campaign.events.playing import Books, PreparedEvent, Turn
from witsend.campaign.journal.entry import Part
from witsend.campaign.pending.model import Answers, Pending, StoredAnswer
from witsend.campaign.state import Character, State
from witsend.engine.contract import System, system_of
from witsend.engine.narrator import FOR_ME, Prompt

Audience = Literal["player", "gm"]


class Question(NamedTuple):
    """Something that a person must roll or decide. Its id is never used again."""

    id: str
    who: str
    name: str
    audience: Audience
    prompt: Prompt
    so_far: str = ""  # the throws of a die that has aced, such as "6+6"


class Answered(NamedTuple):
    """An answer that can be taken back, by its `place` among the character's answers."""

    place: int
    prompt: Prompt
    value: str  # `FOR_ME` where it was left to the app
    id: str  # names this answer only until any of the character's answers is taken back


class RollSheetRow(NamedTuple):
    """One character's row."""

    turn: Turn
    questions: list[Question]
    answered: list[Answered]
    defaulted: dict[int, Question]  # decisions left to their default, by place

    @property
    def character(self) -> Character:
        """Whose row it is."""
        return self.turn.character


class RollSheet:
    """A half-done event, played as far as its answers go. It changes nothing."""

    def __init__(self, pending: Pending, state: State, book: Books) -> None:
        self.pending = pending
        self.event = PreparedEvent(pending.event, state, book, pending.seed)
        self.rows = {one.id: self._row_that_plays(one) for one in self.event.cast}

    @property
    def questions(self) -> list[Question]:
        """Every open question, in the order of the rows."""
        return [question for row in self.rows.values() for question in row.questions]

    @property
    def defaulted(self) -> list[Question]:
        """The decisions that took their default, and can still be answered otherwise."""
        return [question for row in self.rows.values() for question in row.defaulted.values()]

    def part(self, who: str) -> Part:
        """A character's outcome, or their story so far."""
        return self.event.part(self.rows[who].turn)

    def answers(self, who: str) -> Answers:
        """What is stored for a character."""
        return self.pending.answers.get(who) or Answers()

    def with_answers(self, who: str, answers: Answers) -> "RollSheet":
        """This roll sheet with one character's row played again."""
        roll_sheet = object.__new__(RollSheet)
        roll_sheet.pending = self.pending.with_answers(who, answers)
        roll_sheet.event = self.event
        roll_sheet.rows = self.rows | {who: roll_sheet._row(self.rows[who].character)}
        return roll_sheet

    def _row_that_plays(self, character: Character) -> RollSheetRow:
        """A row without the stored answers that its rules refuse, as they may after an update."""
        while True:
            try:
                return self._row(character)
            except Refused:
                answers = self.answers(character.id)
                if not answers.given:
                    raise
                fewer = answers.without(len(answers.given) - 1)
                self.pending = self.pending.with_answers(character.id, fewer)

    def _row(self, character: Character) -> RollSheetRow:
        given = self.answers(character.id).given
        script: dict[str, list[str]] = {}
        for answer in given:
            if not answer.aced:
                script.setdefault(answer.name, []).append(answer.value)
        turn = self.event.turn(character, script, partial(self._asks, character))
        prompts = {(one.name, one.number): one for one in (*turn.play.answered, *turn.waits_for)}
        answered = [
            Answered(place, prompts[key], given[place].value, self._id(character, place, *key))
            for place, key in enumerate(_numbered(given))
            # Save format 1 also stored the app's own dice, which no one may take back.
            if key in prompts and self._asks(character, prompts[key])
        ]
        aces = {answer.name: answer.value for answer in given if answer.aced}
        questions = [
            self._question(character, prompt, aces.get(prompt.name, ""))
            for prompt in turn.waits_for
        ]
        # Changing a default drops every later answer, so it must not undo what a player has spent.
        spent = (one.place for one in answered if self._is_players_choice(character, one))
        settled = max(spent, default=-1)
        defaulted = {
            place: self._question(character, prompt, "", late=True)
            for place, prompt, value, _ in answered
            if prompt.kind == "decision" and value == FOR_ME and place > settled
        }
        return RollSheetRow(turn, questions, answered, defaulted)

    def is_shared(self, name: str) -> bool:
        """Whether a roll is made once for the whole group."""
        return self.event.shared_roll is not None and name == self.event.shared_roll.name

    def _is_players_choice(self, character: Character, answer: Answered) -> bool:
        """Whether an answer is a player's decision, and not the default."""
        prompt = answer.prompt
        chose = prompt.kind == "decision" and answer.value not in (FOR_ME, prompt.default)
        return chose and self._rules(character).player_decides(
            prompt.name, prompt.plain or prompt.label
        )

    def _rules(self, character: Character) -> System[Any]:
        return system_of(self.event.book(character.system))

    def _asks(self, character: Character, prompt: Prompt) -> bool:
        ask = self.answers(character.id).ask
        if prompt.kind == "decision" or ask == "all":
            return True
        if self.is_shared(prompt.name):
            return any(one.ask != "none" for one in self.pending.answers.values())
        if prompt.kind == "pick":
            return self.pending.picking
        return ask == "check" and prompt.name in self._rules(character).check_rolls

    def _question(
        self, character: Character, prompt: Prompt, so_far: str, *, late: bool = False
    ) -> Question:
        question_id = self._id(character, prompt.name, prompt.number, so_far, late)
        audience = self._audience(character, prompt)
        return Question(question_id, character.id, prompt.name, audience, prompt, so_far)

    def _id(self, character: Character, *details: object) -> str:
        # A digest, because players get the id and must not learn the seed.
        unique = (self.pending.seed, character.id, self.answers(character.id).taken_back, *details)
        return sha256(repr(unique).encode()).hexdigest()[:16]

    def _audience(self, character: Character, prompt: Prompt) -> Audience:
        if self.pending.event.secret or character.npc or self.is_shared(prompt.name):
            return "gm"
        if prompt.kind == "decision":
            is_players = self._rules(character).player_decides(
                prompt.name, prompt.plain or prompt.label
            )
            return "player" if is_players else "gm"
        return "gm" if prompt.kind == "pick" and self.pending.picking else "player"


def _numbered(given: tuple[StoredAnswer, ...]) -> list[tuple[str, int]]:
    """Each answer's name, and how many of that name came before it."""
    seen: Counter[str] = Counter()
    keys = []
    for answer in given:
        keys.append((answer.name, seen[answer.name]))
        seen[answer.name] += 1
    return keys
