"""Events as text: a game session's recap in Markdown, and one result for a chat."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from witsend.base.words import figure, listed
from witsend.players.models import EventView, Move, Outcome, Recap, Standing

NAMELESS = "A nameless horror"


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
        text = outcome["summary"] or " ".join(filter(None, (s["text"] for s in outcome["steps"])))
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


def what_happened(own: Sequence[tuple[EventView, Outcome]]) -> list[str]:
    """One character's game session in a few lines, from their part in its events."""
    met = [(event["title"], one) for event, one in own if event["what"] == "horror"]
    marked = [(name, one["gained"]) for name, one in met if one["gained"]]
    failed = [name for name, one in met if one["held"] is False and not one["gained"]]
    held = [name for name, one in met if one["held"] and not one["gained"]]
    later = [name for event, one in own if event["what"] != "horror" for name in one["gained"]]
    ended = [name for _, one in own for name in one["ended"]]
    told = [f"Marked by {_horrors([name])}: {tallied(new)}." for name, new in marked]
    rest = {"Failed against": _horrors(failed), "Held against": _horrors(held)}
    rest |= {"Left with:": tallied(later), "Recovered from:": tallied(ended)}
    return told + [f"{verb} {names}." for verb, names in rest.items() if names]


def _horrors(names: Sequence[str]) -> str:
    """`“Ghoul”, “Rats” and 2 nameless horrors`. A name may have a comma or an “and” in it."""
    nameless = names.count(NAMELESS)
    others = [NAMELESS.lower() if nameless == 1 else f"{nameless} nameless horrors"]
    named = dict.fromkeys(f"“{one}”" for one in names if one != NAMELESS)
    return listed([*named, *others[:nameless]])


def recap_markdown(recap: Recap) -> str:
    """What a game session did to each character, and then its horrors in order."""
    blocks, day = [f"# {_literal(title(recap))}"], ""
    if recap["standings"]:
        blocks += ["## The party", *map(_standing, recap["standings"])]
    blocks += ["## What happened"] if recap["events"] else []
    for event in recap["events"]:
        when = f" ({event['time']})" if event["time"] != day else ""
        secret = " *(secret)*" if event.get("secret") else ""
        told = [
            f"- **{_literal(listed(line.names))}**{line.each}: {_literal(line.text)}"
            for line in lines(event)
        ]
        heading, quoted = _literal(event["title"]), _paragraphs(event["line"] or event["text"])
        heading = f"**{heading}**{when}" if told or quoted else f"{heading}{when}."
        blocks += [f"{heading}{secret}", *quoted, "\n".join(told)]
        day = event["time"]
    return "\n\n".join(filter(None, blocks)) + "\n"


def lives_with(standing: Standing) -> str:
    """A character's lasting conditions, in a line."""
    conditions = tallied(standing["conditions"])
    return f"Living with: {conditions}." if conditions else "No lasting conditions."


def _standing(standing: Standing) -> str:
    figures = f": {_literal(', '.join(scores(standing)))}" if standing["scores"] else ""
    told = [*standing["happened"], lives_with(standing)]
    bullets = "\n".join(f"- {_literal(line)}" for line in told)
    return f"**{_literal(standing['name'])}**{figures}\n\n{bullets}"


def _paragraphs(text: str) -> list[str]:
    return [f"> {_literal(line)}" for line in text.splitlines() if line.strip()]


def _literal(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)  # or it would begin a list


def chat_text(event: EventView) -> str:
    """One event in plain lines, which read the same in any chat."""
    told = (f"{listed(line.names)}{line.each}: {line.text}" for line in lines(event))
    return "\n".join(filter(None, [event["title"], event["line"], event["text"], *told]))
