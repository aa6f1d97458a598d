"""Past scars: the lasting conditions that have ended, worked out from the journal.

What is known after each piece of the journal is kept for as long as that piece is. Pieces never
change, so each is read once, and a new event costs the same however long the campaign has run.
"""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple
from weakref import WeakKeyDictionary

from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import ConditionChange, Entry, Part, with_detail
from witsend.campaign.journal.history import History
from witsend.engine.clock import DAY, story_date, written_date
from witsend.engine.registry import system


class When(NamedTuple):
    """A moment of the story."""

    clock: int
    session: int

    def day(self, first_day: date | None) -> str:
        """`Day 3`, or `14 March 1926` by the story's date."""
        today = story_date(self.clock, first_day)
        return written_date(today) if today else f"Day {self.clock // DAY + 1:,}"


class Scar(NamedTuple):
    """A lasting condition that has ended."""

    condition: ConditionChange  # as it was when it ended
    began: When | None  # unknown if the character brought it into the campaign
    ended: When
    cause_unknown: bool = False  # save format 1 did not record it, so it may be a secret

    @property
    def name(self) -> str:
        """The GM's name for it, with what it was."""
        return with_detail(self.condition.name, self.condition.detail)

    def dates(self, first_day: date | None) -> str:
        """`Day 1 to Day 64, sessions 1 to 3`."""
        began, ended = self.began or self.ended, self.ended
        days = " to ".join(dict.fromkeys((began.day(first_day), ended.day(first_day))))
        sessions = f"session {ended.session}"
        if began.session != ended.session:
            sessions = f"sessions {began.session} to {ended.session}"
        return f"{'' if self.began else 'Until '}{days}, {sessions}"


class _Onset(NamedTuple):
    """The beginning of a condition that is still on the sheet."""

    condition: ConditionChange
    when: When
    by_hand: bool
    cause_unknown: bool


class _Past(NamedTuple):
    """One character's conditions, each oldest first."""

    current: tuple[_Onset, ...] = ()
    scars: tuple[Scar, ...] = ()


class _Known(NamedTuple):
    """What the journal says, up to some entry."""

    clock: int = 0
    pasts: Mapping[str, _Past] = {}  # by character


class _Cache:
    def __init__(self) -> None:
        self.after: WeakKeyDictionary[Compressed, _Known] = WeakKeyDictionary()
        self.skipped: set[str] = set()  # deleted characters, whom undo can bring back


_caches: WeakKeyDictionary[History, _Cache] = WeakKeyDictionary()


def past_scars(campaign: CampaignCore, who: str, most: int | None = None) -> list[Scar]:
    """A character's scars, or only the `most` latest, the last to end first."""
    past = _known(campaign).pasts.get(campaign.state.character(who).id, _Past())
    return list(past.scars[: None if most is None else -most - 1 : -1])


def _known(campaign: CampaignCore) -> _Known:
    history, games = campaign.history, {one.id: one.system for one in campaign.state.characters}
    cache = _caches.get(history)
    if cache is None or not cache.skipped.isdisjoint(games):
        cache = _caches[history] = _Cache()
    known, unread = _Known(), []
    for piece, is_page in _newest_pieces(history):
        if piece in cache.after:
            known = cache.after[piece]
            break
        unread.append((piece, is_page))
    for piece, is_page in reversed(unread):
        for entry in History(pages=[piece]) if is_page else History(recent=[piece]):
            cache.skipped.update(part.who for part in entry.parts if part.who not in games)
            known = _after(known, entry, games)
        cache.after[piece] = known
    return known


def _newest_pieces(history: History) -> Iterator[tuple[Compressed, bool]]:
    for place in reversed(range(len(history.recent) - history.undone)):
        yield history.recent[place], False
    for page in reversed(history.pages):
        yield page, True


def _after(known: _Known, entry: Entry, games: Mapping[str, str]) -> _Known:
    changed = {
        part.who: _after_part(known, entry, part, games[part.who])
        for part in entry.parts
        if part.who in games and (part.conditions or entry.causes is None)
    }
    return _Known(entry.clock, {**known.pasts, **changed} if changed else known.pasts)


def _after_part(known: _Known, entry: Entry, part: Part, game: str) -> _Past:
    past = known.pasts.get(part.who, _Past())
    current, scars, now = list(past.current), past.scars, When(entry.clock, entry.session)
    by_hand, old_format = entry.kind == "correction", entry.causes is None
    changes = part.conditions
    if old_format:
        from witsend.campaign.migrations import format_1_conditions as format_1

        current = [one._replace(condition=format_1.amended(one.condition, part)) for one in current]
        changes = format_1.changes(entry, part, game)
    for change in changes:
        if not change.ended:
            current.append(_Onset(change, now, by_hand, old_format and entry.kind != "check"))
            continue
        onset = next((one for one in current if _is_same(one.condition, change)), None)
        if onset:
            current.remove(onset)
            if by_hand and onset.by_hand and onset.when == now:
                continue  # added and cleared by hand at once: a slip, and no part of the story
        condition, counted_from = change, known.clock
        if onset and old_format:
            condition, counted_from = onset.condition.but(ended=True), onset.when.clock
        ended = now
        if entry.kind == "time" and condition.left is not None:  # it ran out along the way
            due = max(known.clock, counted_from + condition.left)
            ended = When(min(now.clock, due), now.session)
        if _is_lasting(condition, game, known.clock - onset.when.clock if onset else 0):
            unknown = old_format and (onset is None or onset.cause_unknown)
            scars += (Scar(condition, onset.when if onset else None, ended, unknown),)
    return _Past(tuple(current), scars)


def _is_same(begun: ConditionChange, ended: ConditionChange) -> bool:
    """Save format 1 has a condition's name, but not its id."""
    return begun.id == ended.id if begun.id and ended.id else begun.name == ended.name


def _is_lasting(condition: ConditionChange, game: str, lasted_at_least: int) -> bool:
    if not condition.kind:
        return lasted_at_least >= DAY
    return condition.kind in system(game).lasting and not condition.scene
