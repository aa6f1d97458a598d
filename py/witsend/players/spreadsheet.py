"""The journal as CSV."""

from collections.abc import Iterable, Sequence

from witsend.base.spreadsheet import write_csv
from witsend.base.words import listed
from witsend.players.models import EventView, Outcome, StepView

_FIRST = ("Session", "Game time", "Event", "Character", "Outcome", "Meter", "Before", "After")
_THEN = ("New conditions", "Story", "Ended conditions")


def journal_csv(events: Iterable[EventView], *, secrets: bool = False) -> str:
    """A row for each character in each event. Each further meter that moved adds three columns.

    With `secrets`, a column says which events players get less of, or nothing.
    """
    told = list(events)
    meters = max([1, *(len(one["moves"]) for event in told for one in event["outcomes"])])
    further = [f"{name} {n}" for n in range(2, meters + 1) for name in _FIRST[-3:]]
    header = [*_FIRST, *_THEN, *(["Secret"] if secrets else []), *further]
    rows: list[Sequence[object]] = [header]
    for event in told:
        about = [event["session"], event["time"], event["title"]]
        secret = ["yes" if event.get("secret") else "no"] if secrets else []
        for outcome in event["outcomes"]:
            moves = _moves(outcome, meters)
            story = " ".join([event["line"], *map(_with_dice, outcome["steps"])]).strip()
            changes = [listed(outcome["gained"]), story, listed(outcome["ended"])]
            who = [outcome["name"], outcome["headline"]]
            rows.append([*about, *who, *moves[:3], *changes, *secret, *moves[3:]])
        if not event["outcomes"]:
            rows.append([*about, *[""] * 6, event["text"], "", *secret, *[""] * len(further)])
    return write_csv(rows)


def _moves(outcome: Outcome, meters: int) -> list[object]:
    moves = outcome["moves"]
    cells: list[object] = [
        cell for move in moves for cell in (move["meter"], move["before"], move["after"])
    ]
    return cells + [""] * 3 * (meters - len(moves))


def _with_dice(step: StepView) -> str:
    dice = (f"[{roll['dice']}: {roll['total']}]" for roll in step["rolls"])
    return " ".join([*dice, step["text"]]).strip()
