"""What damage does to a mind: Depression, collapse at 0, and an Extraordinary Failure."""

from typing import Annotated, ClassVar, Literal

from witsend.base.errors import Refused
from witsend.base.typed import AnyCase, folded
from witsend.base.words import figure
from witsend.engine.book import Book
from witsend.engine.conditions import afflict, expire, sync_threshold
from witsend.engine.contract import Action
from witsend.engine.mind import Condition, Wording
from witsend.engine.play import Play
from witsend.systems.cortex.mind import Cortex, Dulled, mental_health, remaining

COLLAPSE = "collapse"  # the tag of a condition that ends above 0
OWN = "own"  # a Complication that is not on the list
_CARRIED_OVER = ("cause", "secret", "note", "detail")  # when a collapse returns
FALLOUTS = {
    "neither": "Only the damage",
    "madness": "Madness",
    "complication": "Complication",
    "both": "Both",
}

Madness = Annotated[Literal["catatonic", "mad"], AnyCase]
Fallout = Annotated[Literal["neither", "madness", "complication", "both"], AnyCase]


def depressed_below(mind: Cortex, book: Book) -> int:
    """Half of Mental Health. A fraction is rounded up, so that "below" stays exact."""
    return -(-mental_health(mind) * book.numbers["depressed"] // 100)


def keep_in_step(mind: Cortex, play: Play) -> None:
    """Make the character Depressed below half and Numb at 0, and end any collapse above 0."""
    left, half = remaining(mind), depressed_below(mind, play.book)
    why = f"Mental Health is {figure(left)}" if play.narrating else ""
    if left > 0 and mind.conditions:
        expire(mind, play, [c for c in mind.conditions if c.tag == COLLAPSE])
    if left > 0:  # first, so that the story ends one state before it starts the next
        sync_threshold(mind, play, "numb", "", holds=False)
    sync_threshold(mind, play, "depressed", f"{why}, below {half}:", holds=0 < left < half)
    if left <= 0:
        sync_threshold(mind, play, "numb", f"{why}:", holds=True)


def collapse(mind: Cortex, play: Play, kind: str | None) -> str:
    """Collapse at 0 or less: Numb, unless the GM rules worse. A worse collapse is never eased."""
    again = "numb" in mind.held
    why = f"Mental Health is {figure(remaining(mind))}"
    if kind is None:
        names = play.book.rows("conditions")
        choices = {"numb": "No worse" if again else names["numb"].name}
        choices |= {k: names[k].name for k in ("catatonic", "mad") if not _collapsed(mind, k)}
        prompt = f"{why}. What becomes of them?"
        kind = play.decide("collapse", prompt, choices, "numb") if len(choices) > 1 else "numb"
    if kind != "numb" and not _collapsed(mind, kind):
        _worse_than_numb(mind, play, kind, f"{why}:")
    elif again:
        return "Sinks deeper"
    return play.book.rows("conditions")[kind].name


def _worse_than_numb(mind: Cortex, play: Play, kind: str, why: str) -> None:
    if "numb" not in mind.held:
        mind.held += ("numb",)  # it takes the place of Numb, so the threshold counts as met
    keep_in_step(mind, play)
    expire(mind, play, mind.of_kind("numb"))
    afflict(mind, play, kind, why, tag=COLLAPSE, until="until Mental Health recovers")


def set_collapse_aside(mind: Cortex) -> None:
    """Remember the collapse that a sedative is about to lift."""
    lifted = [c for c in mind.conditions if c.tag == COLLAPSE or c.kind == "numb"]
    mind.dulled = tuple(
        Dulled.parse(
            {field: getattr(old, field) for field in ("kind", *_CARRIED_OVER)}
            | {"id": mind.next_id(), "typed": old.printed and _wording(old)}
        )
        for old in {c.kind: c for c in lifted if not c.timed_by_hand}.values()
    )


def bring_collapse_back(mind: Cortex, play: Play) -> None:
    """Restore what a sedative lifted, if the damage that returned leaves 0 or less."""
    dulled, mind.dulled = mind.dulled, ()
    for old in dulled if remaining(mind) <= 0 else ():
        serial = mind.serial
        if old.kind == "numb":
            keep_in_step(mind, play)
        elif not _collapsed(mind, old.kind):
            _worse_than_numb(mind, play, old.kind, "The collapse returns with the damage:")
        for new in [c for c in mind.of_kind(old.kind) if c.id > serial]:
            mind.amend(new, **{field: getattr(old, field) for field in _CARRIED_OVER})
            if old.typed:
                mind.amend(new, **dict(old.typed), printed=_wording(new))


def _wording(condition: Condition) -> Wording:
    return Wording(name=condition.name, effect=condition.effect)


def _collapsed(mind: Cortex, kind: str) -> bool:
    return any(condition.tag == COLLAPSE for condition in mind.of_kind(kind))


def fail_extraordinarily(
    mind: Cortex, play: Play, fallout: str | None, madness: str | None, complication: str | None
) -> str:
    """Add the madness or Complication that the GM chooses. Returns the madness's name, if any."""
    if fallout is None:
        prompt = "An Extraordinary Failure. Does it leave more, by your choice or the player's?"
        fallout = play.decide("fallout", prompt, FALLOUTS, "neither")
    why, name = "The Extraordinary Failure leaves its mark:", ""
    if fallout in ("madness", "both"):
        forms = {kind: play.book.rows("conditions")[kind].name for kind in ("catatonic", "mad")}
        kind = madness or play.decide("madness", "Which madness?", forms, "catatonic")
        name = afflict(mind, play, kind, why, until="until the GM clears it").name
    if fallout in ("complication", "both"):
        _complicate(mind, play, why, complication)
    return name


def _complicate(mind: Cortex, play: Play, why: str, name: str | None) -> None:
    rows = play.book.rows("complications")
    if name is None:
        choices = play.book.names("complications") | {OWN: "Another"}
        name = play.decide("complication", "Which Complication?", choices, OWN)
    row = next((row for row in rows.values() if folded(name) in (row.id, folded(row.name))), None)
    if row:
        afflict(mind, play, "complication", why, row)
    elif name == OWN:
        afflict(mind, play, "complication", why, tag=OWN)
    else:
        afflict(mind, play, "complication", why, name=name)


class Collapse(Action):
    """Rule a character at 0 or less Catatonic or Mad, outside a check."""

    title: ClassVar[str] = "Collapse"
    kind: Madness

    def apply(self, mind: Cortex, play: Play) -> None:
        """Replace Numb with the worse state, which keeps its cause."""
        if remaining(mind) > 0:
            raise Refused("Only a character at 0 Mental Health or less collapses.", "kind")
        if _collapsed(mind, self.kind):
            name = play.book.rows("conditions")[self.kind].name
            raise Refused(f"They are already {name}.", "kind")
        for numb in mind.of_kind("numb"):
            play.cause, play.secret = numb.cause, play.secret or numb.secret
        play.outcome(collapse(mind, play, self.kind))
