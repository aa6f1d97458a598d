"""Past scars: the lasting conditions that have ended, worked out from the journal.

What is known after each piece of the journal is kept for as long as that piece is. Pieces never
change, so each is read once, and a new event costs the same however long the campaign has run.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import ConditionChange, Entry, Part
from witsend.campaign.journal.history import History
from witsend.campaign.madness.models import Onset, Scar, When
from witsend.engine.clock import DAY
from witsend.engine.registry import system


class _Past(NamedTuple):
    """One character's conditions, each oldest first."""

    current: tuple[Onset, ...] = ()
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
    by_hand, changes = entry.kind == "correction", part.conditions
    if old_format := entry.causes is None:
        from witsend.campaign.migrations import format_1_conditions as format_1

        current = format_1.amended(current, entry, part)
        changes = format_1.changes(entry, part, game)
    for change in changes:
        if not change.ended:
            current.append(Onset(change, now, by_hand))
            continue
        onset = _onset_of(change, current)
        began = onset.when if onset else None
        if onset:
            current.remove(onset)
            if by_hand and onset.by_hand and began == now:
                continue  # added and cleared by hand at once: a slip, and no part of the story
        condition, counted_from = change, known.clock
        if onset and old_format:
            condition = onset.condition.but(ended=True)
            counted_from = began.clock if began else now.clock
        ended = now
        if entry.kind == "time" and condition.left is not None:  # it ran out along the way
            due = max(known.clock, counted_from + condition.left)
            ended = When(min(now.clock, due), now.session)
        if _is_lasting(condition, game, known.clock - began.clock if began else 0):
            scars += (Scar(condition, began, ended, old_format and not condition.cause),)
    return _Past(tuple(current), scars)


def _onset_of(ended: ConditionChange, current: list[Onset]) -> Onset | None:
    """Save format 1 has a condition's name and perhaps its cause, but not its id."""
    same = [one for one in current if ended.id and one.condition.id == ended.id]
    named = [one for one in current if not one.condition.id and one.condition.name == ended.name]
    same += [one for one in named if one.condition.cause == ended.cause]
    return next(iter(same + named), None)


def _is_lasting(condition: ConditionChange, game: str, lasted_at_least: int) -> bool:
    if not condition.kind:
        return lasted_at_least >= DAY
    return condition.kind in system(game).lasting and not condition.scene
