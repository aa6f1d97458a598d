"""The rows of a roll sheet as they are drawn: dice to tap, decisions, and answers to take back."""

from collections.abc import Mapping
from typing import NamedTuple

from witsend.base.words import listed, signed
from witsend.campaign.journal.entry import Part
from witsend.campaign.pending.pads import Pad, pads_of
from witsend.campaign.pending.roll_sheet import Answered, Question, RollSheet
from witsend.campaign.state import Character
from witsend.engine.narrator import FOR_ME


class RollRow(NamedTuple):
    """One character's row."""

    character: Character
    part: Part
    pads: list[Pad]
    decisions: list[Question]  # decisions that are open
    defaulted: list[Question]  # that took their default, and can be made otherwise
    answers: list[Answered]  # that a person gave

    @property
    def waits(self) -> bool:
        """Whether anything is still asked of this row."""
        return bool(self.pads or self.decisions)

    @property
    def wanted(self) -> str:
        """What to roll and its modifier, such as `Fear check: d8, d6. −1 is counted in`."""
        prompt = self.pads[0].prompt
        dice = ", ".join(pad.dice.thrown for pad in self.pads)
        adds = prompt.adds or (prompt.dice.plus if prompt.dice else 0)
        added = f"{signed(adds)} is counted in" if prompt.target else f"App adds {signed(adds)}"
        return f"{prompt.label}: {dice}" + (f". {added}" if adds else "")

    @property
    def so_far(self) -> str:
        """How the last roll against a target went, short enough for one line of a phone."""
        for step in reversed(self.part.steps):
            if judged := [roll for roll in step.rolls if roll.passed is not None]:
                shown = listed(str(roll.total) for roll in judged)
                verdict = "passed" if any(roll.passed for roll in judged) else "failed"
                return f"{judged[0].label}: {shown}, {verdict}."
        return self.part.steps[-1].text if self.part.steps else ""

    @property
    def half_thrown(self) -> bool:
        """Whether only some of the dice that are thrown together have been answered."""
        return any(
            pad.question is None or pad.question.so_far or pad.prompt.again for pad in self.pads
        )


def answer_text(answer: Answered) -> str:
    """An answer in words, such as `Sanity check: 54`."""
    prompt, value = answer.prompt, answer.value
    if prompt.kind == "decision":
        return prompt.choices.get(prompt.default if value == FOR_ME else value, value)
    shown = prompt.choices.get(value) or value.replace(FOR_ME, "the app’s roll")
    return f"{prompt.label}: {shown}"


def roll_rows(roll_sheet: RollSheet) -> dict[str, RollRow]:
    """Every row of a roll sheet, by character."""
    rows = {}
    for who, row in roll_sheet.rows.items():
        decisions = [one for one in row.questions if one.prompt.kind == "decision"]
        answers = [one for one in row.answered if one.place not in row.defaulted]
        defaulted = list(row.defaulted.values())
        pads = pads_of(row)
        rows[who] = RollRow(
            row.character, roll_sheet.part(who), pads, decisions, defaulted, answers
        )
    return rows


def next_row(rows: Mapping[str, RollRow]) -> str:
    """Whose dice to ask for next: everyone's first roll in turn, then any further rolls."""

    def turn(row: RollRow) -> tuple[bool, int]:
        thrown = {
            (one.prompt.together or one.prompt.name, one.prompt.number) for one in row.answers
        }
        return not row.half_thrown, len(thrown)

    rolling = [row for row in rows.values() if row.pads]
    return min(rolling, key=turn).character.id if rolling else ""
