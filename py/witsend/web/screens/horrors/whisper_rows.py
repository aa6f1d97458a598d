"""The horror form's prepared whispers: one row for each, and an empty one for the next."""

from witsend.adventures.models.horror import MOST_PREPARED, PreparedWhisper
from witsend.base.model import Frozen
from witsend.base.typed import Label, Whispered
from witsend.web.forms import Form
from witsend.web.visit import Visit


class _Row(Frozen):
    whisper: Whispered
    to: Label = ""


def fill(visit: Visit, whispers: tuple[PreparedWhisper, ...]) -> dict[str, object]:
    """The rows to draw, and whom a whisper can be for."""
    rows, state = _rows(visit), visit.campaign.state
    for row, (text, to) in zip(rows, whispers, strict=False):
        row.fill({"whisper": text, "to": to})
    used = max((n for n, row in enumerate(rows, 1) if row.value("whisper").strip()), default=0)
    names = {one.id: one.name for one in state.characters if not one.npc}
    gone = {row.value("to"): "Someone who is not in this campaign" for row in rows}
    people = {"": "Whoever fails"} | {who: name for who, name in gone.items() if who} | names
    return {"whisper_rows": rows[: used + 1], "people": people}


def read(visit: Visit) -> list[PreparedWhisper]:
    """The whispers as typed, without the empty rows."""
    typed = (n for n, row in enumerate(_rows(visit)) if row.value("whisper").strip())
    rows = (_Row.parse(visit.fields(f"whispers.{n}").data()) for n in typed)
    return [PreparedWhisper(" ".join(row.whisper.split()), row.to) for row in rows]


def _rows(visit: Visit) -> list[Form]:
    return [visit.form.at(f"whispers.{n}") for n in range(MOST_PREPARED)]
