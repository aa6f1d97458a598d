"""Converting entries of formats 1 and 2. This is the only place that parses an entry's words.

The journal's pages are never rewritten, so each entry is converted as it is read.
"""

import re
from zlib import crc32

from witsend.base.words import listed
from witsend.campaign.journal.entry import ENTRY_FORMAT, Entry, Part, What
from witsend.campaign.saves.migrations import format_1_conditions

_UNNAMED = "Horror check"
_PARTY_NEWS: dict[str, What] = {" retires": "retires", " returns": "returns"}
_PARTY_NEWS |= {" is deleted": "deleted"}


def converted(entry: Entry) -> Entry:
    """An older entry, with all that is now recorded worked out from its words."""
    if "causes" not in entry.model_fields_set:
        entry = _from_format_1(entry)
    what, name = _what(entry)
    # A note is known by its id once it is edited. Two that are the same in every way share one.
    note = f"{entry.session} {entry.clock} {entry.secret} {entry.text}".encode(errors="replace")
    return entry.but(
        format=ENTRY_FORMAT,
        what=what,
        name=name,
        about=f"n{crc32(note):x}" if entry.kind == "note" else "",
        typed=entry.typed or _typed_in_title(entry),
        parts=tuple(_with_typed_steps(entry, part) for part in entry.parts),
    )


def _from_format_1(entry: Entry) -> Entry:
    """Format 1 recorded no causes, no typed words, and only the names of new conditions."""
    cause = entry.title if entry.kind == "check" and entry.title != _UNNAMED else ""
    parts = (
        part.but(
            conditions=format_1_conditions.changes(part, cause, secret=entry.secret),
            corrections=format_1_conditions.corrections(part),
            typed=(part.headline,) if part.headline else (),
            private_steps=bool(part.who),
        )
        for part in entry.parts
    )
    return entry.but(
        causes=(cause,) if cause else (),
        typed=(entry.title,) if entry.kind == "action" else (),
        parts=tuple(parts),
    )


def _what(entry: Entry) -> tuple[What, str]:
    """What happened, and to whom if the entry has no part for them."""
    title = entry.title
    if entry.kind == "party" and entry.parts:
        return "joins" if title.endswith((" joins", " joins by a hand-off")) else "updated", ""
    if entry.kind == "party" and " is now called " not in title:
        for ending, what in _PARTY_NEWS.items():
            if title.endswith(ending):
                return what, title.removesuffix(ending)
    if entry.kind == "check" or (entry.causes and title == listed(entry.causes)):
        return "horror", ""
    if (entry.kind, title) == ("time", "1 round passes"):
        return "round", ""
    if (entry.kind, title) == ("correction", "A madness is named"):
        return "madness_named", ""
    first_steps = (part.steps[0].text for part in entry.parts if part.steps)
    amount = re.escape(title) + r": \d+\."
    adjusted = entry.kind == "action" and any(re.fullmatch(amount, one) for one in first_steps)
    return "adjusted" if adjusted else "", ""


def _typed_in_title(entry: Entry) -> tuple[str, ...]:
    if entry.kind != "action":
        return ()
    if not any(part.who for part in entry.parts):  # a table that was rolled on its own
        return (entry.title,)
    return tuple({one: None for part in entry.parts for one in part.typed if one in entry.title})


def _with_typed_steps(entry: Entry, part: Part) -> Part:
    """Format 2 listed a part's typed words, without saying where they are."""
    typed = (*part.typed, *entry.causes, *part.causes)
    steps = (
        step._replace(typed=tuple(one for one in typed if one in step.text))
        if part.who
        else step._replace(typed=(step.text,))
        for step in part.steps
    )
    return part.but(
        steps=tuple(steps),
        typed=tuple(one for one in part.typed if one in part.headline),
        private_steps=part.private_steps or part.secret_cause,
    )
