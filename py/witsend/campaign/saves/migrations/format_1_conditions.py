"""Format 1 told a condition's coming and going only in words. This reads them back."""

import re
from collections.abc import Iterator

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import ConditionChange, Correction, Part
from witsend.engine.clock import read_length

_CORRECTED = re.compile(
    r"(?P<name>.{1,120}?)(?: is now called (?P<new>.+)\.|(?P<timed> now lasts .+)"
    r"|(?P<secret>: its cause is now a secret\.)|: (?P<other>.+)| ends\.)"
)


def changes(part: Part, cause: str, *, secret: bool) -> tuple[ConditionChange, ...]:
    """The conditions that came, then those that went, of which only the names are known."""
    unknown = ConditionChange(id=0, kind="", name="", secret=secret)
    came = []
    for name in part.gained:
        told = next((step.text for step in part.steps if _introduces(step.text, name)), "")
        before, _, after = told.partition(f"{name} (" if f"{name} (" in told else f"{name}.")
        length = after.partition(").")[0] if f"{name} (" in told else ""
        scene, left = length == "until the scene ends", _seconds(length)
        came.append(
            unknown.but(name=name, cause=cause, scene=scene, left=left, introduced_by=before)
        )
    good = (step.text for step in part.steps if step.tone == "good")
    names = (text.removesuffix(" ends.") for text in good if text.endswith(" ends."))
    return (*came, *(unknown.but(name=name, ended=True) for name in names))


def corrections(part: Part) -> tuple[Correction, ...]:
    """What a part's steps say was changed about conditions. Names of no condition do no harm."""
    return tuple(_corrections(part))


def _corrections(part: Part) -> Iterator[Correction]:
    for found in filter(None, (_CORRECTED.fullmatch(step.text) for step in part.steps)):
        other = found["other"] or ""
        yield Correction(
            found["name"],
            new_name=found["new"] or "",
            retimed=bool(found["timed"]),
            concealed=bool(found["secret"]),
            new_cause="cause" in other and other.endswith(" changed."),
        )


def _introduces(text: str, name: str) -> bool:
    return f"{name} (" in text or f"{name}." in text


def _seconds(length: str) -> int | None:
    """The length that `3 hours once the Backlash ends` starts with."""
    found = re.match(r"\d+ [a-z]+( \d+ [a-z]+)?", length)
    try:
        return read_length(found[0]) if found else None
    except Refused:
        return None
