"""The live table as a campaign stores it: whether it is open, its relay and its seats."""

import re
from typing import Annotated, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from witsend.base.model import Frozen, OnDemand
from witsend.base.typed import Id, Label, matching
from witsend.campaign.state import MOST_CHARACTERS

MOST_REVOKED = 20
MOST_WHISPERS = 10
LONGEST_WHISPER = 500
Key = Annotated[str, matching("[0-9a-f]{64}")]
_Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_WHISPER)]
_Setting = Annotated[str, StringConstraints(max_length=200)]


class Relay(Frozen):
    """An MQTT broker of the GM's own. Every player's link carries all of this."""

    url: _Setting = Field(title="Relay address")
    user: _Setting = ""
    password: _Setting = ""

    @field_validator("url")
    @classmethod
    def _is_a_websocket(cls, typed: str) -> str:
        scheme, _, rest = typed.strip().rpartition("://")
        url = f"{scheme.lower() or 'wss'}://{rest}"
        if not url.startswith(("ws://", "wss://")):
            raise ValueError("give the broker’s WebSocket address, which starts with wss://.")
        if "@" in rest:
            raise ValueError("put the user and the password in their own fields.")
        found = re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\])(?::(\d{1,5}))?(/[^\s#]*)?", rest)
        if not found or int(found[2] or 0) > 65_535:
            raise ValueError("it should look like wss://relay.example:8884/mqtt.")
        return url


class Whisper(Frozen):
    """A line that the GM has sent to one player."""

    id: Id
    text: _Line = Field(title="Whisper", min_length=1)
    answer: _Line = ""  # the player's


class Seat(Frozen):
    """One player's place at the table. Whoever has the key has the seat."""

    who: Id | None  # the character, or None for the whole table's seat, which only reads
    key: Key
    used: bool = True  # False until a phone has been on it
    hide_numbers: bool = False  # from this seat, even where the campaign shows them
    whispers: tuple[Whisper, ...] = Field((), max_length=MOST_WHISPERS)  # newest first


class LiveTable(Frozen):
    """One campaign's live table."""

    open: bool = False
    relay: Annotated[Relay, OnDemand(Relay)] | None = None  # None for the site's
    host_key: Key | None = None  # seals what the GM's app says to all phones at once
    seats: tuple[Annotated[Seat, OnDemand(Seat)], ...] = Field((), max_length=MOST_CHARACTERS + 1)
    # Kept to tell a phone that was asleep when its seat was revoked. Newest first.
    revoked: tuple[Key, ...] = Field((), max_length=MOST_REVOKED)
    door: Key | None = None  # the X25519 secret behind the table's code, while players may join
    game: Label = ""  # of the characters that players make, if the GM has chosen one
    # When the GM last chose to host from this copy, in ms. It overrules what others sent before.
    taken_over: int = Field(0, ge=0, le=10**14)

    @model_validator(mode="after")
    def _open_with_a_key(self) -> Self:
        if self.open and self.host_key is None:
            raise ValueError("Its live table is open, but has no key.")
        return self

    def seat(self, who: str | None) -> Seat | None:
        """A character's seat, or with None the whole table's, if it has been given out."""
        return next((seat for seat in self.seats if seat.who == who), None)
