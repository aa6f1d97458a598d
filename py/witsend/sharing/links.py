"""A hand-off as a link. Its data is in the fragment, which a browser sends to no server.

Base32 has nothing that a chat app reads as emphasis or punctuation, and a QR code holds its
letters in 5.5 bits each, so it makes a smaller code than base64 does.
"""

import re
import zlib
from base64 import b32decode, b32encode
from urllib.parse import unquote

from pydantic_core import from_json

from witsend.base.errors import Refused
from witsend.campaign.saves.save import FORMAT, json_text, read_format
from witsend.sharing.files import LARGEST_HANDOFF, Oversized, checked_handoff, read_handoff
from witsend.sharing.handoff import Handoff

LONGEST_LINK = 8_000  # characters of data
LONGEST_MESSAGE = 100_000  # a link, with whatever was copied around it
_LINK = re.compile(r"/handoff/(\d{1,6})?-?([A-Z2-7]*)")
_WRAPPING = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060\ufeff]+")  # ">" starts a quoted line
_CUT = "That link is cut short: its end is missing. Copy all of it and paste it here."
_DAMAGED = (
    "That link is damaged: part of it is missing or changed. Ask for it again, or for a file."
)


def write_link(site: str, handoff: Handoff) -> tuple[str, str] | None:
    """A link's address and its data, to be joined, or None if it would be too long."""
    text = handoff.model_dump_json(exclude_defaults=True).encode()
    data = b32encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(data) > LONGEST_LINK or len(text) > LARGEST_HANDOFF:
        return None
    return f"{site}#/handoff/{FORMAT}-", data


def read_link(message: str) -> Handoff:
    """The character in a link, even one that is wrapped over lines or has words around it."""
    if len(message) > LONGEST_MESSAGE:
        raise Refused("That is far too long to be a hand-off link. Ask for a file.")
    found = list(_LINK.finditer(_WRAPPING.sub("", unquote(message))))
    if not found:
        raise Refused("There is no hand-off link in that. One has “#/handoff/” in the middle.")
    # A shortened preview of the link may stand before the link itself.
    number, data = max(found, key=lambda link: len(link[0])).groups()
    if not number:
        raise Refused(_CUT)
    format_number = read_format({"format": int(number)})
    try:
        contents = from_json(_unpacked(data), allow_inf_nan=False)
    except (ValueError, zlib.error):
        raise Refused(_DAMAGED) from None
    return checked_handoff(contents, format_number)


def read_link_or_file(data: str | bytes) -> Handoff:
    """The character in a link or a hand-off file, either of which may be pasted or uploaded."""
    text = json_text(data[: 4 * LONGEST_MESSAGE], errors="replace")
    is_link = not text.startswith("{") and (isinstance(data, str) or "/handoff/" in text)
    return read_link(text) if is_link else read_handoff(data)


def _unpacked(data: str) -> bytes:
    """A link's JSON. The stream marks its own end, so words after the link do no harm."""
    letters = data[:LONGEST_LINK]
    packed = b32decode(letters + "A" * (-len(letters) % 8))[: len(letters) * 5 // 8]
    inflater = zlib.decompressobj()
    text = inflater.decompress(packed, LARGEST_HANDOFF + 1)
    if len(text) > LARGEST_HANDOFF:
        raise Oversized("What that link unpacks to")
    if not inflater.eof:
        too_long = f"That link is over {LONGEST_LINK:,} characters long. Ask for a file."
        raise Refused(too_long if len(data) > LONGEST_LINK else _CUT)
    return text
