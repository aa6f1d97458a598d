"""A piece of history that never changes, kept compressed and opened only when it is read."""

import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from witsend.base.errors import Refused
from witsend.base.model import Frozen

MOST_UNPACKED = 32_000_000  # bytes: the most that one event can be, or that is unpacked at once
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
        """Wrap text that is already packed."""
        return cls(f"{zlib.crc32(packed.encode(errors='replace')):x}", lambda: packed)

    @classmethod
    def wrap(cls, contents: Frozen) -> "Compressed":
        """Pack a value, unless it is too large to open again."""
        text = contents.model_dump_json(exclude_defaults=True).encode()
        if len(text) >= MOST_UNPACKED:
            raise Refused("That is too large a change to record at once. Make it in parts.")
        return cls.join([text])

    @classmethod
    def join(cls, parts: Iterable[bytes]) -> "Compressed":
        """Pack JSON that comes in parts."""
        deflater = zlib.compressobj(9)
        data = b"".join(map(deflater.compress, parts)) + deflater.flush()
        return cls.of(b2a_base64(data, newline=False).decode())

    def json(self) -> str:
        """The contents, not yet checked."""
        whole, *more = self.sections()
        if more:
            raise Damaged
        return whole

    def sections(self, separator: bytes = b"") -> Iterator[str]:
        """The contents, not yet checked. If they are over the limit, they are cut at a separator.

        Each section after the first starts with the separator.
        """
        inflater, held = zlib.decompressobj(), b""
        try:
            waiting = a2b_base64(self.packed())
            while True:
                room = MOST_UNPACKED + len(separator) - len(held)
                held += inflater.decompress(waiting, room)
                waiting = inflater.unconsumed_tail
                if inflater.eof:
                    break
                if not separator or (end := held.rfind(separator)) <= 0:
                    raise Damaged
                yield held[:end].decode()
                held = held[end:]
            yield held.decode()
        except (ValueError, zlib.error):
            raise Damaged from None

    def open(self, model: type[Contents]) -> Contents:
        """The contents, checked."""
        try:
            return model.model_validate_json(self.json())
        except ValueError:
            raise Damaged from None
