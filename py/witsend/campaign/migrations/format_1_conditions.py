"""Format 1 told a condition's coming and going only in words. This reads them back."""

from functools import cache

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import ConditionChange, Entry, Part
from witsend.engine.clock import read_length
from witsend.engine.contract import HorrorCheck
from witsend.engine.printed import printed_table, table_ids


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
    went = (ConditionChange(id=0, kind=_kind(one, "", game), name=one, ended=True) for one in names)
    return (*came, *went)


def amended(condition: ConditionChange, part: Part) -> ConditionChange:
    """A condition after any corrections by hand that a part tells of."""
    for step in part.steps:
        name, text = condition.name, step.text
        if text.startswith(renamed := f"{name} is now called "):
            new = text.removeprefix(renamed).removesuffix(".")
            condition = condition.but(name=new, printed=condition.printed or name)
        elif text.startswith(f"{name}: its cause is "):
            condition = condition.but(secret=text.endswith("is now a secret."))
        elif text.startswith(f"{name}: ") and "cause" in text.removeprefix(name):
            condition = condition.but(cause="")  # the entry does not say what it became
        elif text.startswith(f"{name} now lasts "):
            condition = condition.but(left=None, scene=False)
    return condition


def _introduces(text: str, name: str) -> bool:
    return f"{name} (" in text or f"{name}." in text


def _seconds(length: str) -> int | None:
    try:
        return read_length(length) if length else None
    except Refused:
        return None


def _kind(name: str, said_before: str, game: str) -> str:
    """The kind that has this name, or that the story or the name's table speaks of, or none."""
    kinds = {row.name.casefold(): row.id for row in printed_table(game, "conditions").rows}
    found = [kind for title, kind in kinds.items() if title == name.casefold()]
    said = said_before.casefold().rstrip(": ")
    found += [kind for title, kind in kinds.items() if said.endswith(title)]
    return found[0] if found else _kinds_by_row(game).get(name, "")


@cache
def _kinds_by_row(game: str) -> dict[str, str]:
    """By a row's name, the kind that its effect or its table is named after."""
    kinds = [row.id for row in printed_table(game, "conditions").rows]
    return {
        row.name: kind
        for table in table_ids(game)
        for row in printed_table(game, table).rows
        for kind in kinds
        if row.effect.endswith(kind) or kind.startswith(table) or kind in table
    }
