"""What pasted scenarios and tables have in common: split words, and Foundry's links."""

import re

# Its kind, what it points at, and any label: `@UUID[Actor.x1]{The verger}`.
FOUNDRY_LINK = re.compile(r"[@&]([\w.]{1,30})\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_KEEPS_HYPHEN = re.compile(r"(?i)\b(?:half|self|well|ill|non|long|many|blood)-$")


def before_split(line: str, following: str) -> str | None:
    """If the line ends in half a word, return it ready to be joined to the next line."""
    if line.endswith("-") and line[-2:-1].isalpha() and following[:1].islower():
        return line if _KEEPS_HYPHEN.search(line[-8:]) else line[:-1]
    return None
