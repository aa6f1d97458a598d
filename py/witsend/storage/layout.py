"""The layout of one campaign in storage: a head that is replaced, and pieces that never change.

New pieces are written first, then the head that lists them, and then old pieces are removed. One
write is atomic, so a save that is cut off opens as it was either before or after. A head ends in a
checksum, and compressed copies of it and of the one before are kept for recovery. A piece's key
does not depend on the save format, so a migration copies only what it changes.
"""

import re
import zlib
from binascii import b2a_base64
from contextlib import suppress
from typing import Annotated, Literal, Self

from pydantic import Field
from pydantic_core import from_json

from witsend.base.model import Frozen
from witsend.campaign.journal.compressed import Compressed, Damaged
from witsend.campaign.journal.history import UNDO_DEPTH, History
from witsend.campaign.journal.pages import PAGE
from witsend.campaign.prefs import Prefs, RealTime
from witsend.campaign.saves.line import Line
from witsend.campaign.saves.save import Document
from witsend.campaign.state import State
from witsend.engine.mind import Count
from witsend.storage.store import PREFIX, Store

# Why an import moved a campaign to the deleted: the new copy continued it, or had parted from it.
Replaced = Literal["continued", "parted"]
_CHECKSUM = ',"checksum":"'
_FIRST_WITH_CHECKSUM = 3  # the format
_CAMPAIGNS = f"{PREFIX}c:"


class Index(Frozen):
    """What a head says about its pieces. This part is the same in every format."""

    format: int
    revision: Count = 0
    deleted: RealTime | None = None
    replaced: Replaced | None = None
    pages: Annotated[int, Field(ge=0, le=100_000)] = 0
    recent: tuple[str, ...] = Field((), max_length=UNDO_DEPTH + PAGE)  # by checksum
    undone: Count = 0

    @classmethod
    def of(cls, head: Document) -> Self:
        """The index in a head's JSON."""
        return cls.parse({key: head[key] for key in cls.model_fields if key in head})

    @property
    def entries(self) -> int:
        """How many entries its journal has."""
        return self.pages * PAGE + len(self.recent) - self.undone

    def page_keys(self, campaign_id: str) -> list[str]:
        """Where its pages are."""
        return [f"{head_key(campaign_id)}:1p{page}" for page in range(self.pages)]

    def record_keys(self, campaign_id: str) -> list[str]:
        """Where its recent records are."""
        start = f"{head_key(campaign_id)}:1r"
        numbered = enumerate(self.recent, self.pages * PAGE + 1)
        return [f"{start}{number}-{checksum}" for number, checksum in numbered]


class Head(Index):
    """A stored campaign, without its journal."""

    state: State
    prefs: Prefs
    line: Line


def with_checksum(text: str) -> str:
    """A head's JSON with a last key added: the checksum of all that comes before it."""
    body = text.removesuffix("}")
    return f'{body}{_CHECKSUM}{zlib.crc32(body.encode(errors="surrogatepass")):08x}"}}'


def read_head(text: str) -> Document:
    """A head's JSON, in any format. Raises `Damaged` unless it is exactly as it was written."""
    with suppress(TypeError, ValueError):
        if isinstance(head := from_json(text, allow_inf_nan=False), dict):
            if head.pop("checksum", None) is None:
                whole = head.get("format") in range(_FIRST_WITH_CHECKSUM)
            else:
                whole = text == with_checksum(text.rpartition(_CHECKSUM)[0] + "}")
            if whole:
                return head
    raise Damaged("This campaign's save is damaged.")


def save_json(head: Document, history: History) -> Document:
    """A head and its journal, as a backup holds them."""
    return {key: value for key, value in head.items() if key not in Index.model_fields} | {
        "pages": [page.packed() for page in history.pages],
        "recent": [record.packed() for record in history.recent],
        "undone": history.undone,
    }


def head_copy(campaign_id: str, revision: int, text: str) -> tuple[str, Compressed]:
    """The key and the piece of a head's copy. Every tap makes one, so it is compressed quickly."""
    piece = Compressed.of(b2a_base64(zlib.compress(text.encode(), 1), newline=False).decode())
    return f"{head_key(campaign_id)}:1h{revision}-{piece.name}", piece


def head_copies(store: Store, campaign_id: str) -> dict[str, int]:
    """The revision of each copy of a campaign's head, by key, the newest first."""
    keys = store.under(prefix := f"{head_key(campaign_id)}:1h")
    named = {key: key.removeprefix(prefix).partition("-")[0][:12] for key in keys}
    revisions = [(key, int(number)) for key, number in named.items() if number.isdecimal()]
    return dict(sorted(revisions, key=lambda found: -found[1]))


def summary_prefix(campaign_id: str, pages: int) -> str:
    """How the key of the summary of so many pages starts. It ends in the piece's checksum."""
    return f"{head_key(campaign_id)}:1s{pages}-"


def head_key(campaign_id: str) -> str:
    """Where a campaign's head is."""
    return _CAMPAIGNS + campaign_id


def campaign_ids(store: Store) -> list[str]:
    """Every campaign that has a head."""
    ids = (key.removeprefix(_CAMPAIGNS) for key in store.under(_CAMPAIGNS))
    return sorted(found for found in ids if re.fullmatch(r"[0-9a-z]+", found))


def piece_keys(store: Store, campaign_id: str) -> list[str]:
    """Every piece of a campaign's, whether or not its head lists it."""
    return store.under(f"{head_key(campaign_id)}:")


def two_to_a_character(packed: str) -> str:
    """Pack two base64 letters into each character, as storage is counted in characters."""
    return packed.encode("ascii").decode("utf-16-be")


def read_piece(store: Store, key: str) -> str:
    """A piece, as base64 again. Raises `Damaged` if it lacks the checksum that its key ends in."""
    try:
        packed = (store.get(key) or "").encode("utf-16-be").decode("ascii")
    except UnicodeError:
        raise Damaged from None
    if "-" in key and Compressed.of(packed).name != key.rpartition("-")[2]:
        raise Damaged
    return packed
