"""Events as text: a game session's recap in Markdown, and one result for a chat."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from witsend.base.words import figure, listed
from witsend.players.models import EventView, Move, Recap, Standing


class Line(NamedTuple):
    """What an event did to one character, or alike to several."""

    names: list[str]
    text: str

    @property
    def each(self) -> str:
        """What follows several names, since the text is written for one."""
        return ", each" if len(self.names) > 1 else ""


def lines(event: EventView) -> list[Line]:
    """An event's outcomes, the worst first, each said once for all who share it."""
    outcomes = sorted(event["outcomes"], key=lambda one: (not one["gained"], one["held"] is True))
    names: dict[str, list[str]] = {}
    for outcome in outcomes:
        text = outcome["summary"] or " ".join(step["text"] for step in outcome["steps"])
        if text:
            names.setdefault(text, []).append(outcome["name"])
    return [Line(who, text) for text, who in names.items()]


def title(recap: Recap) -> str:
    """A recap's heading."""
    return f"{recap['campaign']}, session {recap['session']}"


def scores(standing: Standing) -> list[str]:
    """Each meter at a session's end, and where it began if it has moved."""
    return [
        f"{score['meter']} {figure(score['after'])}"
        + (f" (from {figure(score['before'])})" if score["before"] != score["after"] else "")
        for score in standing["scores"]
    ]


def tallied(names: Sequence[str]) -> str:
    """`Trauma ×2 and Imbalanced`."""
    return listed(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())


def summary(
    headline: str, moves: Sequence[Move], gained: Sequence[str], ended: Sequence[str]
) -> str:
    """An outcome in a line: the headline, then what is new, then the meters, then what is over."""
    pieces = [headline, tallied([name for name in gained if name != headline])]
    pieces += [f"{one['meter']} {figure(one['before'])} → {figure(one['after'])}" for one in moves]
    if ended:
        pieces.append(f"{tallied(ended)} {'ends' if len(ended) == 1 else 'end'}")
    return " ".join(f"{piece.rstrip('.')}." for piece in pieces if piece)


def recap_markdown(recap: Recap) -> str:
    """The story of a game session, and then the standings."""
    blocks, time = [f"# {_literal(title(recap))}"], ""
    for event in recap["events"]:
        when = f" ({event['time']})" if event["time"] != time else ""
        secret = " *(secret)*" if event.get("secret") else ""
        told = [
            f"- **{_literal(listed(line.names))}**{line.each}: {_literal(line.text)}"
            for line in lines(event)
        ]
        heading = _literal(event["title"])
        heading = f"**{heading}**{when}" if told or event["text"] else f"{heading}{when}."
        blocks += [f"{heading}{secret}", *_paragraphs(event["text"]), "\n".join(told)]
        time = event["time"]
    if recap["standings"]:
        blocks += ["## Standings", "\n".join(map(_standing, recap["standings"]))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _standing(standing: Standing) -> str:
    ailments = tallied(standing["conditions"])
    pieces = [", ".join(scores(standing)), f"Conditions: {ailments}" if ailments else ""]
    text = " ".join(f"{piece}." for piece in pieces if piece) or "No conditions."
    return f"- **{_literal(standing['name'])}**: {_literal(text)}"


def _paragraphs(text: str) -> list[str]:
    return [f"> {_literal(line)}" for line in text.splitlines() if line.strip()]


def _literal(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)  # or it would begin a list


def chat_text(event: EventView) -> str:
    """One event in plain lines, which read the same in any chat."""
    told = (f"{listed(line.names)}{line.each}: {line.text}" for line in lines(event))
    return "\n".join(filter(None, [event["title"], event["text"], *told]))
