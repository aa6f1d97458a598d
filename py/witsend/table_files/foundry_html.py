"""Plain text to and from Foundry's HTML fields."""

import html
import re
from html.parser import HTMLParser

from witsend.base.errors import Refused
from witsend.base.pasted import FOUNDRY_LINK

_LONGEST = 20_000
_JOINER = "\u2060"  # invisible, and stops Foundry from turning text into a link or a roll
_BLOCKS = frozenset("p div li tr h1 h2 h3 h4 h5 h6 blockquote".split())
_STRAY = re.compile(r"<(?![^<>]*>)")  # opens no tag, so it is text
_ROLL = re.compile(
    r"\[\[(?:/\w{1,20} )?((?:[^\[\]]|\[[^\[\]]{0,40}\]){1,200})\]\](?:\{([^{}]{0,300})\})?"
)
_FLAVOUR = re.compile(r"\[[^\[\]]*\]|#.*")  # what a roll is for, as in "1d6[fire] # burns"


def to_html(text: str) -> str:
    """A paragraph that shows exactly this text."""
    safe = html.escape(text.replace("[", f"{_JOINER}["), quote=False).replace("\n", "<br>")
    return f"<p>{safe}</p>" if text else ""


def from_html(markup: str) -> str:
    """The words that Foundry would show, with each link and inline roll as its label."""
    if len(markup) > _LONGEST:
        raise Refused(f"A text in that RollTable is over {_LONGEST:,} characters long.")
    words = _Words()
    try:
        words.feed(_STRAY.sub("&lt;", markup))
        words.close()
    except (AssertionError, ValueError):  # how the parser gives up on a stray "<![" or "&#999…"
        raise Refused("A text in that RollTable is damaged HTML.") from None
    text = FOUNDRY_LINK.sub(
        lambda link: link[3] or link[2].rpartition(".")[2], "".join(words.pieces)
    )
    text = _ROLL.sub(lambda roll: roll[2] or _FLAVOUR.sub("", roll[1]).strip(), text)
    return text.replace(_JOINER, "").strip()


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden = tag in ("script", "style")
        if tag == "br" or (tag in _BLOCKS and not self._at_line_start()):
            self.pieces.append("\n")
        elif tag in ("td", "th") and not self._at_line_start():
            self.pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag in _BLOCKS and not self._at_line_start():
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden and (data.strip() or not self._at_line_start()):
            self.pieces.append(data)

    def _at_line_start(self) -> bool:
        return not self.pieces or self.pieces[-1].endswith("\n")
