"""A GM's own game on its way to another GM: as plain text, in a file or in a link."""

import json
import re

from witsend.base.errors import Refused
from witsend.engine.games import LONGEST_TEXT
from witsend.engine.house import House
from witsend.rules_text.as_played import with_tables
from witsend.sharing.link_data import LONGEST_MESSAGE, link_to, linked

_TOO_LONG = f"That is over {LONGEST_TEXT // 1_000} KB, more than a game can be."


def text_as_played(house: House, game_id: str, only: str = "") -> str:
    """A game's text with its house numbers and tables written in, or `only` one of those."""
    tables = [one.table for one in house.tables if one.system == game_id]
    tables = [table for table in tables if only in ("", table.id)]
    text = house.own_game(game_id).text
    return with_tables(text, tables) if tables else text


def write_game_link(site: str, text: str) -> tuple[str, str] | None:
    """A link's address and its data, to be joined, or None if it would be too long."""
    return link_to(site, "games", text.encode())


def for_a_forum(text: str) -> str:
    """The text in a code fence, without which a forum or a chat drops its indentation."""
    return text if "```" in text else f"```\n{text.rstrip()}\n```\n"


def read_game_text(data: str | bytes) -> str:
    """The text in a game's link, in its file or as pasted. It may still have mistakes."""
    if len(data) > 4 * LONGEST_MESSAGE:
        raise Refused(_TOO_LONG)
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise Refused("That is not Unicode text. Save it as UTF-8, or paste it.") from None
    if text.lstrip().startswith("{"):
        raise Refused("That is not a game's text. Open a pack or a backup on its own screen.")
    is_text = re.search(r"(?im)^[^\S\n]*+check[^\S\n]*+:", text)  # which may quote its own link
    if not is_text and (found := linked(text, "games", LONGEST_TEXT)):
        text = found[1].decode(errors="replace")
    if len(text.encode(errors="replace")) > LONGEST_TEXT:
        raise Refused(_TOO_LONG)
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
