"""Markdown's tables, and words without their markup. The parser is imported only if needed."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LONGEST = 5_000  # past any row's text, so not worth parsing
_INLINE = ("emphasis", "link", "image", "backticks", "escape", "entity")
_RULE = re.compile(r"^(?=.*\|)[ \t|:-]*-[ \t|:-]*$")
_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"\*\*|__|`|\]\(|\\[^\w\s]|&\w{2,8};|(?<!\w)[*_]\w")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?(\w[^\[\]|]{0,200})\]\]")
_FORUM = re.compile(r"(?i)\[/?(?:[biu]|list|\*|code|quote|url|color|size)(?:=[^\[\]]{0,200})?\]")
_LEAD = re.compile(r"^(?:> (?!\d+ ))?(?:#{1,6} +|[-*+•·◦▪] +|•)?")
_BREAK = re.compile(r" ?<br ?/?> ?", re.IGNORECASE)


@cache
def _parser(*rules: str) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(rules)


def without_markup(text: str) -> str:
    """The words that Markdown or a forum would show."""
    text = _BREAK.sub("\n", _WIKI_LINK.sub(r"\1", _FORUM.sub("", text))).strip()
    if len(text) > _LONGEST or not _MARKUP.search(text):
        return text
    tokens = _parser(*_INLINE).parseInline(text)[0].children or ()
    return "".join(token.content for token in tokens).strip()


def line_without_markup(line: str) -> str:
    """Like `without_markup`, for a whole line, which may also have a bullet or be a heading."""
    return without_markup(_LEAD.sub("", line.strip().lstrip("\u200e\u200f\u2060")))


def with_forum_cells(text: str) -> str:
    """The text with a forum's `[table]` as lines of cells between tabs."""
    if not re.search(r"(?i)\[/td\]", text):
        return text
    text = re.sub(r"(?i)\[/t[dh]\]\s{0,20}\[t[dh]\]", "\t", text)
    text = re.sub(r"(?i)\s{0,20}\[/tr\]\s{0,20}", "\n", text)
    return _FORUM.sub("", re.sub(r"(?i)\[/?t(?:able|[rdh])\]", "", text))


def table_cells(lines: list[str]) -> tuple[dict[int, list[str]], int] | None:
    """The cells of Markdown tables by line index, and the index of the first header."""
    if not any(_RULE.match(line[:500]) for line in lines):
        return None
    lines = [_WIKI_LINK.sub(r"\1", line) for line in lines]
    cells: dict[int, list[str]] = {}
    row: list[str] = []
    for token in _parser("table").parse("\n".join(lines)):
        if token.type == "tr_open" and token.map:
            row = cells[token.map[0]] = []
        elif token.type == "inline" and token.level > 1:
            row.append(without_markup(token.content))
    for index, found in cells.items():
        # Markdown drops any cells past the last heading.
        written = _BAR.split(lines[index].strip().removeprefix("|"))
        found += [without_markup(cell) for cell in written[len(found) :] if cell.strip()]
    cells = {index: found for index, found in cells.items() if "|" in lines[index]}
    return (cells, min(cells)) if cells else None
