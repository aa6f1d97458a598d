"""Data in a link's fragment, which a browser sends to no server.

Base32 has nothing that a chat app reads as emphasis or punctuation, and a QR code holds its
letters in 5.5 bits each, so it makes a smaller code than base64 does.
"""

import re
import zlib
from base64 import b32decode, b32encode
from urllib.parse import unquote

from witsend.base.errors import Refused
from witsend.campaign.saves.save import FORMAT, read_format

LONGEST_LINK = 8_000  # characters of data
LONGEST_MESSAGE = 100_000  # a link, with whatever was copied around it
DAMAGED = "That link is damaged: part of it is missing or changed. Ask for it again, or for a file."
_WRAPPING = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060\ufeff]+")  # ">" starts a quoted line
_CUT = "That link is cut short: its end is missing. Copy all of it and paste it here."


def link_to(site: str, section: str, contents: bytes) -> tuple[str, str] | None:
    """A link's address and its data, to be joined, or None if it would be too long."""
    data = b32encode(zlib.compress(contents, 9)).decode().rstrip("=")
    return (f"{site}#/{section}/{FORMAT}-", data) if len(data) <= LONGEST_LINK else None


def linked(message: str, section: str, largest: int) -> tuple[int, bytes] | None:
    """The format and contents of a link in a message, even one that is wrapped over lines.

    Contents that are over `largest` are cut one byte past it.
    """
    pattern = rf"/{section}/(\d{{1,6}})?-?([A-Z2-7]*)"
    if not (found := list(re.finditer(pattern, _WRAPPING.sub("", unquote(message))))):
        return None
    # A shortened preview of the link may stand before the link itself.
    number, data = max(found, key=lambda link: len(link[0])).groups()
    if not number:
        raise Refused(_CUT)
    return read_format({"format": int(number)}), _unpacked(data, largest)


def _unpacked(data: str, largest: int) -> bytes:
    """The stream marks its own end, so words after the link do no harm."""
    letters = data[:LONGEST_LINK]
    packed = b32decode(letters + "A" * (-len(letters) % 8))[: len(letters) * 5 // 8]
    inflater = zlib.decompressobj()
    try:
        contents = inflater.decompress(packed, largest + 1)
    except zlib.error:
        raise Refused(DAMAGED) from None
    if len(contents) <= largest and not inflater.eof:
        too_long = f"That link is over {LONGEST_LINK:,} characters long. Ask for a file."
        raise Refused(too_long if len(data) > LONGEST_LINK else _CUT)
    return contents
