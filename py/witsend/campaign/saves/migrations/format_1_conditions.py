"""Format 1 told a condition's coming and going only in words. This reads them back."""

import re
from functools import cache

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import ConditionChange, Entry, Part
from witsend.campaign.madness.models import Onset
from witsend.engine.clock import read_length
from witsend.engine.contract import HorrorCheck
from witsend.engine.games import shipped

_RENAMED, _TIMED = " is now called ", " now lasts "


def changes(entry: Entry, part: Part, game: str) -> tuple[ConditionChange, ...]:
    """The conditions that came, then those that went, of which only the names are known."""
    cause = entry.title if entry.kind == "check" and entry.title != HorrorCheck.title else ""
    came = []
    for name in part.gained:
        told = next((step.text for step in part.steps if _introduces(step.text, name)), "")
        before, _, after = told.partition(f"{name} (" if f"{name} (" in told else f"{name}.")
        length = after.partition(").")[0] if f"{name} (" in told else ""
        came.append(
            ConditionChange(
                id=0,
                kind=_kind(name, before, game),
                name=name,
                cause=cause,
                secret=entry.secret,
                scene=length == "until the scene ends",
                left=_seconds(length),
            )
        )
    good = (step.text for step in part.steps if step.tone == "good")
    names = (text.removesuffix(" ends.") for text in good if text.endswith(" ends."))
    went = (
        ConditionChange(id=0, kind=_kind(one, "", game), name=one, secret=entry.secret, ended=True)
        for one in names
    )
    return (*came, *went)


def amended(current: list[Onset], entry: Entry, part: Part) -> list[Onset]:
    """A character's conditions after the corrections that a part tells of."""
    for step in part.steps:
        meant = [n for n, one in enumerate(current) if _is_about(step.text, one.condition.name)]
        if meant:
            alike = _alike([current[n] for n in meant])
            current = [alike if n in meant else one for n, one in enumerate(current)]
            condition = _corrected(alike.condition, step.text, secret=entry.secret)
            current[meant[0]] = alike._replace(condition=condition)
    return current


def _is_about(text: str, name: str) -> bool:
    return text.startswith(tuple(name + words for words in (_RENAMED, ": ", _TIMED, " ends.")))


def _alike(onsets: list[Onset]) -> Onset:
    """What conditions of one name have in common, as an entry does not say which it means."""
    first, conditions = onsets[0], [one.condition for one in onsets]
    same_cause = all(one.cause == first.condition.cause for one in conditions)
    same_time = all(one.when == first.when for one in onsets)
    condition = first.condition.but(
        cause=first.condition.cause if same_cause else "",
        secret=any(one.secret for one in conditions),
        left=None if onsets[1:] else first.condition.left,
    )
    return Onset(condition, first.when if same_time else None, all(o.by_hand for o in onsets))


def _corrected(condition: ConditionChange, text: str, *, secret: bool) -> ConditionChange:
    told = text.removeprefix(condition.name)
    condition = condition.but(secret=condition.secret or secret)
    if told.startswith(_RENAMED):
        name = told.removeprefix(_RENAMED).removesuffix(".")
        return condition.but(name=name, printed=condition.printed or condition.name)
    if told.startswith(_TIMED):
        return condition.but(left=None, scene=False)
    if told == ": its cause is now a secret.":
        return condition.but(secret=True)
    if "cause" in told and told.endswith(" changed."):  # it does not say to what
        return condition.but(cause="")
    return condition


def _introduces(text: str, name: str) -> bool:
    return f"{name} (" in text or f"{name}." in text


def _seconds(length: str) -> int | None:
    """The length that `3 hours once the Backlash ends` starts with."""
    found = re.match(r"\d+ [a-z]+( \d+ [a-z]+)?", length)
    try:
        return read_length(found[0]) if found else None
    except Refused:
        return None


def _kind(name: str, said_before: str, game: str) -> str:
    """The kind that has this name, or that the story or the name's table speaks of, or none."""
    kinds = {row.name.casefold(): row.id for row in shipped(game).tables["conditions"].rows}
    found = [kind for title, kind in kinds.items() if title == name.casefold()]
    said = said_before.casefold().rstrip(": ")
    found += [kind for title, kind in kinds.items() if said.endswith(title)]
    return found[0] if found else _kinds_by_row(game).get(name, "")


@cache
def _kinds_by_row(game: str) -> dict[str, str]:
    """By a row's name, the kind that its effect or its table is named after."""
    kinds = [row.id for row in shipped(game).tables["conditions"].rows]
    return {
        row.name: kind
        for table in shipped(game).tables
        for row in shipped(game).tables[table].rows
        for kind in kinds
        if row.effect.endswith(kind) or kind.startswith(table) or kind in table
    }
