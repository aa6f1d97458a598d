"""A half-done event as players see it, and what each of them is asked."""

from witsend.campaign.journal.entry import Part
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.pending.pads import Pad, pads_of
from witsend.campaign.pending.roll_sheet import Question, RollSheet, RollSheetRow
from witsend.campaign.state import Character
from witsend.engine.book import Book
from witsend.engine.contract import system_of
from witsend.engine.narrator import FOR_ME, Prompt, Step
from witsend.players.building.events import PlayerJournal
from witsend.players.building.wording import PlayerWording, without_target
from witsend.players.models import CheckView, DiceView, QuestionView, ThrownView


def check_view(roll_sheet: RollSheet, journal: PlayerJournal, *, untold: bool) -> CheckView | None:
    """The event so far, unless it is secret or no player has a part in it.

    While it is `untold`, it says only who takes part and who is waited for, and to someone who is
    asked again, how their first dice went.
    """
    event = roll_sheet.event
    asked = {one.who for one in roll_sheet.questions if one.audience == "player"}
    if event.event.secret or not (asked or event.event.kind == "act"):
        return None
    parts = []
    for who, row in roll_sheet.rows.items():
        turn = row.turn
        if untold:
            steps = _first_dice(row, event.book(row.character.system)) if who in asked else ()
            parts.append(Part(who=who, name=row.character.name, steps=steps))
            continue
        part = journal_part(event.state, turn.character, turn.mind, turn.play)
        unfinished = {"headline": "", "held": None, "after": part.before, "also": ()}
        parts.append(part.but(**unfinished, conditions=()) if row.questions else part)
    entry = event.entry([row.turn for row in roll_sheet.rows.values()], parts)
    outcomes = [told for part in parts if (told := journal.outcome(entry, part))]
    if not outcomes:
        return None
    return {
        "title": journal.title(entry),
        "line": journal.words.typed(entry.text),
        "waiting_for": [one["name"] for one in outcomes if one["who"] in asked],
        "untold": untold,
        "outcomes": outcomes,
    }


def _first_rolls(row: RollSheetRow, book: Book) -> frozenset[str]:
    """The names of the dice that a check begins with."""
    first = next((one.prompt for one in row.answered or row.questions), None)
    return system_of(book).check_rolls.intersection((first.name, *first.together) if first else ())


def _first_dice(row: RollSheetRow, book: Book) -> tuple[Step, ...]:
    """Each throw of those dice against its target, with no words."""
    names = _first_rolls(row, book)
    labels = {one.prompt.label for one in row.answered if one.prompt.name in names}
    throws = ([one for one in step.rolls if one.label in labels] for step in row.turn.play.steps)
    return tuple(Step("", "", tuple(rolls)) for rolls in throws if rolls)


def without_consequences(row: RollSheetRow, book: Book) -> RollSheetRow:
    """A row whose prompts do not say what a held check has done.

    Only the dice that the check begins with keep their words. A decision loses its figures.
    """
    own = _first_rolls(row, book)

    def bare(prompt: Prompt) -> Prompt:
        if prompt.kind == "decision":
            return prompt._replace(label=prompt.plain or prompt.label)
        unsaid = prompt._replace(label="Another roll", target=None, adds=0)
        return prompt if prompt.name in own else unsaid

    return row._replace(
        questions=[one._replace(prompt=bare(one.prompt)) for one in row.questions],
        answered=[one._replace(prompt=bare(one.prompt)) for one in row.answered],
        defaulted={},
    )


def question_view(
    question: Question, character: Character, book: Book, words: PlayerWording, *, numbers: bool
) -> QuestionView:
    """A question in a player's words. A table is only rolled on: its rows are the GM's to pick."""
    prompt, decision = question.prompt, question.prompt.kind == "decision"
    label = open_label(("" if numbers else prompt.plain) or prompt.label, character, book, words)
    if prompt.dice and prompt.dice.question:
        label = f"{label or 'Your roll'}: {prompt.dice.question}"
    choices = prompt.choices if decision else {}
    return {
        "id": question.id,
        "kind": "decision" if decision else "roll",
        "label": label or ("What do you choose?" if decision else "Your roll"),
        "dice": _dice(Pad(prompt, question, None)) if prompt.dice else None,
        "needs": prompt.needs if numbers else "",
        "adds": prompt.adds if numbers else 0,
        "so_far": question.so_far,
        "again": prompt.again,
        "choices": [
            {"value": value, "label": shown if numbers else without_target(shown)}
            for value, text in choices.items()
            if (shown := open_label(text, character, book, words))
        ],
        "default": prompt.default,
    }


def thrown_views(row: RollSheetRow, book: Book, words: PlayerWording) -> list[ThrownView]:
    """The dice that a player has answered, of those that they throw together."""
    if not any(question.audience == "player" for question in row.questions):
        return []
    return [
        {
            "label": open_label(pad.prompt.label, row.character, book, words) or "Your roll",
            "dice": _dice(pad),
            "shows": "" if FOR_ME in pad.answer.value else pad.answer.value,
            "place": place,
        }
        for place, pad in enumerate(pads_of(row))
        if pad.answer
    ]


def open_label(label: str, character: Character, book: Book, words: PlayerWording) -> str:
    """A label that a rule has made, unless the GM's words in it tell a secret."""
    reworded = (
        one.name
        for one in character.mind.conditions
        if one.printed and words.condition(one, book.id).name != one.name
    )
    is_open = words.allows_label(label, book.id) and not any(one in label for one in reworded)
    return label if is_open else ""


def _dice(pad: Pad) -> DiceView:
    bare = pad.dice  # without what is added, which may be derived from a score
    return {
        "text": bare.thrown if bare.pool else str(bare),
        "sides": list(bare.sides),
        "acing": bare.acing,
        "least": bare.least,
        "most": bare.most,
        "faces": list(pad.faces),
    }
