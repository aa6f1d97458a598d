"""The actions that every system has: the GM's corrections by hand. None of them rolls."""

from typing import Annotated, ClassVar

from pydantic import ConfigDict, Field

from witsend.base.errors import Refused
from witsend.base.typed import Label, Name, Notes, Text, Whole
from witsend.base.words import figure, listed, quoted
from witsend.engine.action_bases import OnCondition, OnHabit
from witsend.engine.book import Book
from witsend.engine.clock import read_length
from witsend.engine.conditions import afflict, find, habituate, lasts, lift
from witsend.engine.contract import Action, system_of
from witsend.engine.mind import Condition, Mind, Wording
from witsend.engine.play import Play


def editable(book: Book) -> list[str]:
    """The fields that `edit` sets."""
    return [*system_of(book).inputs.model_fields, *system_of(book).tracked]


class Edit(Action):
    """Set any input or tracked number."""

    model_config = ConfigDict(extra="allow")
    title: ClassVar[str] = "Corrected by hand"

    def apply(self, mind: Mind, play: Play) -> None:
        """Check the new values as a whole, then set them."""
        given, known = self.model_extra or {}, editable(play.book)
        for field in given:
            if field not in known:
                raise Refused(f"{quoted(field)} cannot be set. These can: {listed(known)}.", field)
        before, checked = mind.draft(), mind.parse({**dict(mind), **given})
        rules = system_of(play.book)
        meters = {meter.label for meter in rules.meters(mind, play.book)}
        for field in given:
            old, new = getattr(before, field), getattr(checked, field)
            if old != new:
                setattr(mind, field, new)
                if mind.label(field) not in meters:  # the journal tells a meter's move itself
                    was, now = (_shown(rules.written(field, value)) for value in (old, new))
                    play.say(f"{mind.label(field)}: {was} → {now}.")
        full = rules.maximums(mind, play.book)
        for field, was_full in rules.maximums(before, play.book).items():
            if field not in given and getattr(before, field) == was_full:
                setattr(mind, field, full[field])
        rules.edited(before, mind, set(given), play)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return figure(value)
    if isinstance(value, tuple):
        return listed(str(item).replace("_", " ") for item in value) or "none"
    return "none" if value is None else str(value)


def _seconds(duration: str) -> int:
    try:
        return read_length(duration)
    except Refused as refused:
        raise Refused(
            f"Time left: {str(refused)[0].lower()}{str(refused)[1:]}", "duration"
        ) from None


class AddCondition(Action):
    """Put a condition on the sheet."""

    title: ClassVar[str] = "Condition added by hand"
    kind: Name
    row: Name | None = None  # of the table that its kind is rolled on
    name: Label = ""
    effect: Text = ""
    source: Label = Field("", title="Cause")
    note: Notes = ""
    duration: Label | None = Field(None, title="Time left")

    def cause(self, book: Book) -> str:
        """The cause that the GM typed."""
        return self.source

    def apply(self, mind: Mind, play: Play) -> None:
        """Add it. Any wording that is left out comes from the row, or else from the kind."""
        row = kind = play.book.row("conditions", self.kind, "kind")
        if self.row:
            if not (table := system_of(play.book).rolled_on.get(kind.id)):
                raise Refused(f"{kind.name} has no table to pick a row from.", "row")
            row = play.book.row(table, self.row, "row")
        added = afflict(
            mind,
            play,
            kind.id,
            "Added:",
            row,
            name=self.name or row.name,
            effect=self.effect or row.text,
            left=_seconds(self.duration) if self.duration else None,
            timed_by_hand=bool(self.duration),
        )
        mind.amend(added, note=self.note)


class AmendCondition(OnCondition):
    """Rename, describe or annotate a condition, or set its time. What is left out stays."""

    title: ClassVar[str] = "Condition corrected by hand"
    name: Name | None = None
    effect: Text | None = None
    source: Label | None = Field(None, title="Cause")
    note: Notes | None = None
    hidden: bool | None = Field(None, title="Secret cause")
    duration: Label | None = Field(None, title="Time left")
    endless: bool = False

    def apply(self, mind: Mind, play: Play) -> None:
        """Make the changes. Concealing or revealing the cause holds for that horror everywhere."""
        old = self.concerns(mind)
        given = {"name": self.name, "effect": self.effect, "cause": self.source, "note": self.note}
        changes: dict[str, object] = {
            field: value
            for field, value in {**given, "secret": self.hidden}.items()
            if value not in (None, getattr(old, field))
        }
        if self.duration and self.endless:
            raise Refused(
                "Give a length, or make it last until it is cleared, not both.", "duration"
            )
        if self.duration or self.endless:
            changes |= _timed_by_hand(old, _seconds(self.duration) if self.duration else None)
        if not old.printed and changes.keys() & {"name", "effect"}:
            changes["printed"] = Wording(name=old.name, effect=old.effect)
        mind.amend(old, **changes)
        new = find(mind, old.id)
        if new.name != old.name:
            play.say(f"{old.name} is now called {new.name}.")
        if reworded := [field for field in ("effect", "cause", "note") if field in changes]:
            play.say(f"{new.name}: {listed(reworded)} changed.")
        if new.cause and (new.secret != old.secret or (new.secret and "cause" in changes)):
            play.secrecy[new.cause] = new.secret
        if new.secret != old.secret:
            play.say(f"{new.name}: its cause is {'now' if new.secret else 'no longer'} a secret.")
        if "left" in changes:
            play.say(f"{new.name} now lasts {lasts(new) or 'until it is cleared'}.")


def _timed_by_hand(old: Condition, left: int | None) -> dict[str, object]:
    timing: dict[str, object] = {"left": left, "until": "", "timed_by_hand": True}
    timing |= {"scene": False, "waiting": False}
    return {} if old.but(**timing) == old else timing


class RemoveCondition(OnCondition):
    """Take a condition off the sheet."""

    title: ClassVar[str] = "Condition cleared by hand"

    def apply(self, mind: Mind, play: Play) -> None:
        """Remove it, with the same consequences as if it had run out."""
        lift(mind, play, [self.concerns(mind)])


class Habituate(OnHabit):
    """Set how used a character is to a source."""

    title: ClassVar[str] = "Habituation corrected by hand"
    count: Annotated[Whole, Field(ge=0, le=9_999)]

    def apply(self, mind: Mind, play: Play) -> None:
        """Set the count."""
        unit = system_of(play.book).habit_unit
        if (old := mind.count(self.source)) != self.count:
            play.say(f"{self.source}. {unit}: {old} → {self.count}.")
            habituate(mind, play, self.count)


class Renew(OnHabit):
    """Make a horror fresh again."""

    title: ClassVar[str] = "Horror renewed by hand"

    def apply(self, mind: Mind, play: Play) -> None:
        """Forget everything tracked for the source."""
        if not mind.habit(self.source):
            raise Refused(f"Nothing is tracked for {quoted(self.source)}.", "source")
        habituate(mind, play, 0, unmoved=False)
        play.say(f"{self.source} is as fresh as the first time.")


CORRECTIONS: dict[str, type[Action]] = {
    "edit": Edit,
    "add_condition": AddCondition,
    "amend_condition": AmendCondition,
    "remove_condition": RemoveCondition,
    "habituate": Habituate,
    "renew": Renew,
}
