"""A piece of history that never changes, kept compressed and opened only when it is read."""

import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from typing import TypeVar

from witsend.base.errors import Refused
from witsend.base.model import Frozen

MOST_UNPACKED = 32_000_000
Contents = TypeVar("Contents", bound=Frozen)


class Damaged(Refused):
    """Part of a save cannot be read."""

    def __init__(self, message: str = "Part of this campaign's journal is damaged.") -> None:
        super().__init__(message)


class Compressed:
    """JSON, deflated by zlib, as base64 text. The name is a checksum of that text."""

    def __init__(self, name: str, packed: Callable[[], str]) -> None:
        self.name = name
        self.packed = packed

    @classmethod
    def of(cls, packed: str) -> "Compressed":
        """A piece whose text is at hand."""
        return cls(f"{zlib.crc32(packed.encode(errors='replace')):x}", lambda: packed)

    @classmethod
    def wrap(cls, contents: Frozen) -> "Compressed":
        """Pack a value."""
        data = zlib.compress(contents.model_dump_json(exclude_defaults=True).encode(), 9)
        return cls.of(b2a_base64(data, newline=False).decode())

    def json(self) -> str:
        """The contents, not yet checked."""
        inflater = zlib.decompressobj()
        try:
            text = inflater.decompress(a2b_base64(self.packed()), MOST_UNPACKED).decode()
        except (ValueError, zlib.error):
            raise Damaged from None
        if not inflater.eof:
            raise Damaged
        return text

    def open(self, model: type[Contents]) -> Contents:
        """The contents, checked."""
        try:
            return model.model_validate_json(self.json())
        except ValueError:
            raise Damaged from None
