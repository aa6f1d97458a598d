"""Telling from its words whether a text touches on a theme that is switched off."""

import re
from collections.abc import Collection, Sequence

from witsend.engine.book import Book
from witsend.engine.game import About, Topic
from witsend.engine.reference import reference
from witsend.engine.tables import Theme

_WORDS: dict[Theme, str] = {
    "sex": r"sexual|fetish|nymphoman|paraphil",
    "eating": r"eating disorder|anorexi|bulimi",
    "addiction": r"addict|alcoholi|(?:substance|drug) abuse",
    "torture": r"tortur|captor",
    "bodily": r"bladder|bowel|vomit|incontinen",
    "self_harm": r"self.?(?:harm|injur|mutilat)|suicid|death wish|(?:kill|cut|hurt)\w* \w+sel[fv]",
}


def mentioned(text: str, themes: Collection[Theme]) -> list[Theme]:
    """Those of the themes that the text seems to touch on."""
    return [theme for theme in themes if re.search(rf"\b(?:{_WORDS[theme]})", text, re.IGNORECASE)]


def without_themes(text: str, themes: Collection[Theme]) -> str:
    """The text without its sentences that mention any of these themes."""
    if not mentioned(text, themes):
        return text
    lines = (re.split(r"(?<=[.!?])\s+", line) for line in text.splitlines())
    kept = (" ".join(one for one in line if not mentioned(one, themes)) for line in lines)
    return "\n".join(filter(None, kept))


def shown_about(book: Book) -> About:
    """The rules in sentences, without any that touch on a theme that is switched off."""
    text, off = reference(book), book.house.themes_off

    def shown(topics: Sequence[Topic]) -> tuple[Topic, ...]:
        kept = (one.but(text=without_themes(one.text, off)) for one in topics)
        return tuple(one for one in kept if one.text and not mentioned(one.title, off))

    return text.but(
        summary=without_themes(text.summary, off),
        rules=shown(text.rules),
        rulings=shown(text.rulings),
        stand_ins=shown(text.stand_ins),
    )
