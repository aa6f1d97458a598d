"""The journal for other eyes: a recap in Markdown, and the whole as CSV."""

import re
from collections.abc import Iterable, Iterator

from witsend.base.spreadsheet import write_csv
from witsend.base.words import figure, listed
from witsend.campaign.journal.entry import Entry, Part
from witsend.engine.clock import moment
from witsend.engine.narrator import Step

_COLUMNS = ("Session", "Game time", "Event", "Character", "Outcome", "Meter", "Before", "After")


def shared(entries: Iterable[Entry], *, secrets: bool = False) -> Iterator[Entry]:
    """The entries as players may see them, unless the GM asks for the secrets too."""
    for entry in entries:
        if secrets:
            yield entry
        elif not entry.secret and entry.kind != "prep":
            yield entry.but(parts=tuple(_without_secrets(part) for part in entry.parts))


def _without_secrets(part: Part) -> Part:
    return part.but(steps=tuple(step for step in part.steps if step.tone != "secret"))


def gist(part: Part) -> str:
    """One character's part in an event, in a line."""
    pieces = [part.headline] if part.headline else []
    pieces += [f"{meter} {figure(old)} → {figure(new)}" for meter, old, new in part.moves]
    if part.besides:
        pieces.append(listed(part.besides))
    if not (part.headline or part.gained):  # a correction, or time passing: the steps are the news
        pieces += [step.text for step in part.steps if step.tone != "secret"]
    return " ".join(f"{piece.rstrip('.')}." for piece in pieces)


def recap_markdown(title: str, entries: Iterable[Entry]) -> str:
    """A heading, then a list of what happened to whom."""
    lines = [f"# {_literal(title)}", ""]
    for entry in entries:
        lines.append(f"- **{_literal(entry.title)}** ({moment(entry.clock)})")
        lines += [
            f"  - **{_literal(part.name)}**: {_literal(line)}"
            for part in entry.parts
            if (line := gist(part))
        ]
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))


def journal_csv(entries: Iterable[Entry]) -> str:
    """A row for each character in each event."""
    rows: list[tuple[object, ...]] = [(*_COLUMNS, "New conditions", "Story")]
    for entry in entries:
        event = (entry.session, moment(entry.clock), entry.title)
        for part in entry.parts:
            story = " ".join(map(_with_dice, part.steps))
            result = (part.headline, *part.first_move, listed(part.gained))
            rows.append((*event, part.name, *result, story))
        if not entry.parts:
            rows.append((*event, *[""] * 7))
    return write_csv(rows)


def _with_dice(step: Step) -> str:
    return "".join(f"[{roll.dice}: {roll.total}] " for roll in step.rolls) + step.text
