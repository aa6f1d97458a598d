"""The save format, and reading it from a backup as people bring one."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import from_json

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.words import quoted
from witsend.campaign.journal.history import UNDO_DEPTH
from witsend.campaign.journal.pages import PAGE
from witsend.campaign.prefs import Prefs
from witsend.campaign.saves.line import Line
from witsend.campaign.state import State
from witsend.engine.mind import Count

APP = "wits-end"
FORMAT = 3
LARGEST_FILE = 64_000_000
LONGEST_LIST = 100_000  # the journal's pages; every other list has a lower limit
MOST_CAMPAIGNS = 10_000
MOST_CONTAINERS = 2_000_000  # lists and objects in one file
Document = dict[str, Any]
_JSON_START = re.compile(r'\{\s*+"')
_UP_TO_JSON_END = re.compile(r'.*(?:[]}",\d]|true|false|null)\s*+\}', re.DOTALL)
_JSON_TEXT = re.compile(r'"(?:[^"\\]++|\\.)*+"')


def _from_format_1(campaign: Document) -> Document:
    # Imported late, to keep start-up short.
    from witsend.campaign.saves.migrations.format_1 import migrate

    return migrate(campaign)


def _from_format_2(campaign: Document) -> Document:
    from witsend.campaign.saves.migrations.format_2 import migrate

    return migrate(campaign)


# By the format that each reads: a campaign's JSON in, today's out.
MIGRATIONS: Mapping[int, Callable[[Document], Document]] = {1: _from_format_1, 2: _from_format_2}


class Newer(Refused):
    """Saved by a later version of the app."""

    def __init__(self, format_number: int) -> None:
        super().__init__(
            f"This was saved by a newer Wits' End (format {format_number}; this one reads up to"
            f" {FORMAT}). Update the app, then try again. Nothing was changed."
        )


class NotJson(Refused):
    """A file whose JSON is broken."""


class CutShort(NotJson):
    """A file whose end is missing."""


class Save(Frozen):
    """One campaign, whole."""

    state: State
    prefs: Prefs = Field(default_factory=Prefs)
    line: Line = Field(default_factory=Line.new)
    pages: tuple[str, ...] = Field((), description="Each a Page: JSON, zlib, then base64.")
    recent: tuple[str, ...] = Field(
        (), max_length=UNDO_DEPTH + PAGE, description="Each a Record: JSON, zlib, then base64."
    )
    undone: Count = Field(0, description="How many of the last records wait for redo.")

    @model_validator(mode="after")
    def _undone_are_there(self) -> Self:
        if self.undone > len(self.recent):
            raise ValueError("More events are undone than there are.")
        return self


class Backup(Frozen):
    """A Wits' End backup file."""

    app: Literal["wits-end"]
    kind: Literal["backup"]
    format: int
    campaigns: tuple[Save, ...] = Field(min_length=1)


def write_backup(*saves: Save) -> str:
    """A backup file's text. One that could not be imported again is refused."""
    text = Backup(app="wits-end", kind="backup", format=FORMAT, campaigns=saves).model_dump_json()
    if len(text.encode()) > LARGEST_FILE:
        raise Refused(f"That backup would be over {LARGEST_FILE // 10**6} MB, too much to import.")
    return text


def read_document(data: str | bytes) -> Document:
    """Any file of this app's, in a format that it can read, or a refusal naming the cause."""
    if not isinstance(data, str | bytes):
        raise Refused("Give the file's text or bytes.")
    if len(data) > LARGEST_FILE:
        raise Refused(f"That is over {LARGEST_FILE // 10**6} MB, more than any Wits' End file.")
    try:
        text = json_text(data)
        if _containers(text) > MOST_CONTAINERS < _containers(_JSON_TEXT.sub("", text)):
            raise Refused("That lists far more things than any Wits' End file.")
        document = from_json(text.encode(), allow_inf_nan=False)
    except ValueError as error:
        raise _unreadable(error) from None
    if not isinstance(document, dict) or document.get("app") != APP:
        raise Refused("That is JSON, but not from Wits' End.")
    read_format(document)
    return document


def json_text(data: str | bytes, errors: str = "strict") -> str:
    """A file's text, without a byte-order mark, or the chat and code fence that it came in."""
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), errors)
    found = APP in text and _JSON_START.search(text)
    if found and (whole := _UP_TO_JSON_END.match(text, found.start())):
        return whole[0]
    return text[found.start() :] if found else text.lstrip("\ufeff").strip()


def _containers(text: str) -> int:
    return text.count("{") + text.count("[")


def _unreadable(error: ValueError) -> Refused:
    cause = str(error)
    if cause.endswith("line 1 column 0"):
        return Refused("That is empty.")
    if "EOF" in cause or "truncated" in cause or "unexpected end" in cause:
        return CutShort("That is cut short: its end is missing. Copy or download it again, whole.")
    if "recursion" in cause:
        return Refused("That is nested far too deeply to be a Wits' End file.")
    if isinstance(error, UnicodeError):
        return NotJson(
            "That cannot be read as JSON: it is not Unicode text. If an editor has saved it,"
            " use the original, or save it as UTF-8."
        )
    return NotJson("That cannot be read as JSON: it is damaged, or is not a Wits' End file.")


def check_lengths(value: object, name: str = "") -> None:
    """Refuse JSON that has an absurdly long list in it, before any of its items is looked at."""
    if not isinstance(value, dict | list):
        return
    if len(value) > LONGEST_LIST:
        raise Refused(f"It lists {len(value):,} things under {quoted(name)}, far too many.")
    for key, inner in value.items() if isinstance(value, dict) else ((name, v) for v in value):
        check_lengths(inner, key)


def read_format(document: Document) -> int:
    """The format that something was saved in, if this app can read it."""
    number = document.get("format")
    if type(number) is not int or not 0 <= number < 10**6:
        raise Refused("That does not say which format it is saved in.")
    if number > FORMAT:
        raise Newer(number)
    if number not in (*MIGRATIONS, FORMAT):
        raise Refused(f"Wits' End never had a format {number}.")
    return number


def migrated(campaign: Document, format_number: int) -> Save:
    """A campaign's JSON in any known format, as today's."""
    try:
        check_lengths(campaign)
        if format_number < FORMAT:
            # A migration walks the journal, so its shape and size are checked first.
            Save.parse(campaign | {"state": {"name": "Unread"}, "prefs": {}})
            campaign = MIGRATIONS[format_number](campaign)
        return Save.parse(campaign)
    except (Refused, AttributeError, LookupError, TypeError, ValueError) as cause:
        raise Refused(f"That campaign is damaged. {cause}") from None


def read_saves(document: Document) -> list[Save]:
    """The campaigns in a backup."""
    return [migrated(campaign, read_format(document)) for campaign in campaigns_in(document)]


def campaigns_in(document: Document) -> list[Any]:
    """The JSON of each campaign in a backup, not yet checked."""
    campaigns = document.get("campaigns")
    if document.get("kind") != "backup" or not isinstance(campaigns, list) or not campaigns:
        raise Refused("That is from Wits' End, but holds no campaigns.")
    if len(campaigns) > MOST_CAMPAIGNS:
        raise Refused(f"That lists {len(campaigns):,} campaigns, more than any browser holds.")
    return campaigns
