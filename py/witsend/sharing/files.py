"""Packs and hand-offs as files, which start with the same keys as a backup."""

import json
from typing import Any

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.campaign.saves.migrations.format_1_rules import fitted_tables
from witsend.campaign.saves.save import (
    APP,
    FORMAT,
    LARGEST_FILE,
    Document,
    check_lengths,
    read_document,
)
from witsend.campaign.state import State
from witsend.engine.house import House
from witsend.players.building.handoffs import for_handoff
from witsend.sharing.handoff import Handoff
from witsend.sharing.packs import Pack

LARGEST_HANDOFF = 1_000_000
_A_BACKUP = "That is a backup. Open it under Backups, with “Import a backup”."
_BELONGS = {
    "backup": _A_BACKUP,
    "rescue": _A_BACKUP,
    "pack": "That is a pack. Open it in a campaign, under More, Saved horrors, Packs.",
    "handoff": "That is a character. Open it with “Receive a character”.",
}
_TOO_LARGE = f"is over {LARGEST_HANDOFF // 10**6} MB, more than a hand-off can hold."


class Oversized(Refused):
    """A hand-off is over the size limit."""

    def __init__(self, what: str = "That character") -> None:
        super().__init__(f"{what} {_TOO_LARGE}")


def where_it_belongs(document: Document) -> str:
    """What to do with a file that was brought to the wrong screen."""
    unknown = "That is from Wits' End, but is not a kind of file that this version reads."
    return _BELONGS.get(str(document.get("kind")), unknown)


def write_pack(pack: Pack) -> str:
    """A pack file's text."""
    text = _file_text("pack", pack)
    if len(text.encode()) > LARGEST_FILE:
        raise Refused(f"That pack would be over {LARGEST_FILE // 10**6} MB. Put less in it.")
    return text


def read_pack(data: str | bytes) -> Pack:
    """The pack in a file, checked."""
    document = read_document(data)
    contents = _contents(document, "pack")
    try:
        if document["format"] == 1:
            contents["tables"] = fitted_tables(contents.get("tables", []))
        return Pack.parse(contents)
    except (Refused, AttributeError, LookupError, TypeError) as cause:
        raise Refused(f"That pack is damaged. {cause}") from None


def write_handoff(handoff: Handoff) -> str:
    """A hand-off file's text."""
    text = _file_text("handoff", handoff)
    if len(text.encode()) > LARGEST_HANDOFF:
        raise Oversized(handoff.character.name)
    return text


def read_handoff(data: str | bytes) -> Handoff:
    """The character in a file, checked."""
    contents = _contents(read_document(data), "handoff")
    if len(_compact(contents).encode()) > LARGEST_HANDOFF:
        raise Oversized
    return checked_handoff(contents)


def checked_handoff(contents: Any) -> Handoff:
    """Validate a hand-off's JSON, dropping any notes or secrets that were written in by hand."""
    try:
        handoff = Handoff.parse(contents)
    except (Refused, AttributeError, LookupError, TypeError) as cause:
        raise Refused(f"That character is damaged. {cause}") from None
    nowhere = State(name="Nowhere", house=House(games=handoff.games))
    character = for_handoff(nowhere, handoff.character, arriving=True)
    return handoff.but(character=character)


def _file_text(kind: str, contents: Frozen) -> str:
    fields = contents.model_dump(mode="json", exclude_defaults=True)
    return _compact({"app": APP, "kind": kind, "format": FORMAT, **fields})


def _compact(document: Document) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _contents(document: Document, kind: str) -> Document:
    if document.get("kind") != kind:
        raise Refused(where_it_belongs(document))
    check_lengths(document)
    return {key: value for key, value in document.items() if key not in ("app", "kind", "format")}
