"""How one campaign lies in storage: a head that is replaced, and pieces that never change.

New pieces are written first, then the head that lists them, then old pieces are removed.
One write is atomic, so a save cut off anywhere opens as it was before, or after.
A piece's key does not depend on the save format, so a migration copies only what it changes.
"""

import re
from typing import Annotated

from pydantic import Field

from witsend.base.model import Frozen
from witsend.campaign.journal.compressed import Damaged
from witsend.campaign.journal.history import UNDO_DEPTH
from witsend.campaign.journal.pages import PAGE
from witsend.campaign.prefs import Prefs, RealTime
from witsend.campaign.secrets.model import Secrets
from witsend.campaign.state import State
from witsend.engine.mind import Count
from witsend.engine.tables import Theme
from witsend.storage.store import PREFIX, Store

_CAMPAIGNS = f"{PREFIX}c:"


class Index(Frozen):
    """What a head says about its pieces. This part is the same in every format."""

    format: int
    revision: Count = 0
    deleted: RealTime | None = None
    pages: Annotated[int, Field(ge=0, le=100_000)] = 0
    recent: tuple[str, ...] = Field((), max_length=UNDO_DEPTH + PAGE)  # by checksum
    undone: Count = 0

    def page_keys(self, campaign_id: str) -> list[str]:
        """Where its pages are."""
        return [f"{head_key(campaign_id)}:1p{page}" for page in range(self.pages)]

    def record_keys(self, campaign_id: str) -> list[str]:
        """Where its recent records are."""
        start = f"{head_key(campaign_id)}:1r"
        numbered = enumerate(self.recent, self.pages * PAGE + 1)
        return [f"{start}{number}-{checksum}" for number, checksum in numbered]


class Head(Index):
    """A stored campaign, but for its journal."""

    state: State
    prefs: Prefs


class Withheld(Frozen):
    """What a campaign keeps from its table. A piece holds a second copy of it, for recovery."""

    secrets: Secrets = Field(default_factory=Secrets)
    themes_off: tuple[Theme, ...] = ()
    rows_off: tuple[str, ...] = ()
    hide_numbers: bool = False

    @classmethod
    def of(cls, state: State, prefs: Prefs) -> "Withheld":
        """As a campaign has it now."""
        return cls.model_construct(
            secrets=state.secrets,
            themes_off=state.house.themes_off,
            rows_off=state.house.rows_off,
            hide_numbers=prefs.hide_numbers,
        )


def withheld_prefix(campaign_id: str) -> str:
    """How the key of the `Withheld` piece starts. It ends in the piece's checksum."""
    return f"{head_key(campaign_id)}:1w-"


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
    """Two base64 letters to one character: storage is counted in characters, not bytes."""
    return packed.encode("ascii").decode("utf-16-be")


def read_piece(store: Store, key: str) -> str:
    """A piece, as base64 again."""
    try:
        return (store.get(key) or "").encode("utf-16-be").decode("ascii")
    except UnicodeError:
        raise Damaged from None
