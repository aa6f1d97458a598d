"""A hand-off as a link."""

from pydantic_core import from_json

from witsend.base.errors import Refused
from witsend.campaign.saves.save import json_text
from witsend.sharing.files import LARGEST_HANDOFF, Oversized, checked_handoff, read_handoff
from witsend.sharing.handoff import Handoff
from witsend.sharing.link_data import DAMAGED, LONGEST_MESSAGE, link_to, linked


def write_link(site: str, handoff: Handoff) -> tuple[str, str] | None:
    """A link's address and its data, to be joined, or None if it would be too long."""
    text = handoff.model_dump_json(exclude_defaults=True).encode()
    return link_to(site, "handoff", text) if len(text) <= LARGEST_HANDOFF else None


def read_link(message: str) -> Handoff:
    """The character in a link, even one that is wrapped over lines or has words around it."""
    if len(message) > LONGEST_MESSAGE:
        raise Refused("That is far too long to be a hand-off link. Ask for a file.")
    if not (found := linked(message, "handoff", LARGEST_HANDOFF)):
        raise Refused("There is no hand-off link in that. One has “#/handoff/” in the middle.")
    _, text = found
    if len(text) > LARGEST_HANDOFF:
        raise Oversized("What that link unpacks to")
    try:
        contents = from_json(text, allow_inf_nan=False)
    except ValueError:
        raise Refused(DAMAGED) from None
    return checked_handoff(contents)


def read_link_or_file(data: str | bytes) -> Handoff:
    """The character in a link or a hand-off file, either of which may be pasted or uploaded."""
    text = json_text(data[: 4 * LONGEST_MESSAGE], errors="replace")
    is_link = not text.startswith("{") and (isinstance(data, str) or "/handoff/" in text)
    return read_link(text) if is_link else read_handoff(data)
