"""Past scars: the lasting conditions that have ended, worked out from the journal.

The result so far is cached after each piece of the journal. Pieces never change, so each is read
once, and a new event costs the same however long the campaign has run. A stored summary of the
pages avoids reading them all again after each start.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import starmap
from typing import NamedTuple
from weakref import WeakKeyDictionary

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.compressed import Compressed, Damaged
from witsend.campaign.journal.entry import ConditionChange, Correction, Entry, Part
from witsend.campaign.journal.history import History, Summary
from witsend.campaign.journal.kinds import is_lasting, kind_of
from witsend.campaign.madness.models import Onset, Scar, When
from witsend.engine.clock import DAY
from witsend.engine.game import Game

SUMMARIZED = 30  # scars of each character. Asking for more reads every page.


class _Past(NamedTuple):
    """One character's conditions, each oldest first."""

    current: tuple[Onset, ...] = ()
    scars: tuple[Scar, ...] = ()
    masked: tuple[Scar, ...] = ()  # lifted for now, as by a drug: scars only if they stay away


class _Known(NamedTuple):
    """What the journal says, up to some entry."""

    clock: int = 0
    pasts: Mapping[str, _Past] = {}  # by character


# Plain tuples, because some versions of pydantic cannot write a model inside a named one.
_Onsets = tuple[tuple[ConditionChange, When | None, bool], ...]
_Scars = tuple[tuple[ConditionChange, When | None, When, bool], ...]


class _Summary(Frozen):
    """What some pages say, with only each character's latest scars."""

    clock: int
    pasts: dict[str, tuple[_Onsets, _Scars, _Scars]]
    skipped: tuple[str, ...]

    @classmethod
    def of(cls, known: _Known, skipped: set[str]) -> "_Summary":
        pasts = {
            who: (current, scars[-SUMMARIZED:], masked)
            for who, (current, scars, masked) in known.pasts.items()
        }
        return cls(clock=known.clock, pasts=pasts, skipped=tuple(sorted(skipped)))

    @property
    def known(self) -> _Known:
        pasts = {
            who: _Past(
                tuple(starmap(Onset, current)),
                tuple(starmap(Scar, scars)),
                tuple(starmap(Scar, masked)),
            )
            for who, (current, scars, masked) in self.pasts.items()
        }
        return _Known(self.clock, pasts)


class _Cache:
    def __init__(self) -> None:
        self.after: WeakKeyDictionary[Compressed, _Known] = WeakKeyDictionary()
        self.skipped: set[str] = set()  # deleted characters, whom undo can bring back


# For each journal, one with every scar and one that may start from its summary.
_caches: WeakKeyDictionary[History, dict[bool, _Cache]] = WeakKeyDictionary()


def past_scars(campaign: CampaignCore, who: str, most: int | None = None) -> list[Scar]:
    """A character's scars, or only the `most` latest, the last to end first."""
    summarized = most is not None and most <= SUMMARIZED
    known = _known(campaign, _newest_pieces(campaign.history), summarized=summarized)
    past = known.pasts.get(campaign.state.character(who).id, _Past())
    return list(past.scars[: None if most is None else -most - 1 : -1])


def summarize_pages(campaign: CampaignCore) -> None:
    """Bring the journal's summary up to its last page. If a page is damaged, there is none."""
    history, piece = campaign.history, None
    with suppress(Refused):
        known = _known(campaign, ((page, True) for page in history.pages[::-1]), summarized=True)
        piece = Compressed.wrap(_Summary.of(known, _caches[history][True].skipped))
    history.summary = Summary(len(history.pages), piece)


def _known(
    campaign: CampaignCore, newest_first: Iterator[tuple[Compressed, bool]], *, summarized: bool
) -> _Known:
    games = {one.id: campaign.book(one.system).game for one in campaign.state.characters}
    cache = _cache(campaign.history, games, summarized=summarized)
    known, unread = _Known(), []
    for piece, is_page in newest_first:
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


def _cache(history: History, games: Mapping[str, Game], *, summarized: bool) -> _Cache:
    caches = _caches.setdefault(history, {})
    if summarized in caches and caches[summarized].skipped.isdisjoint(games):
        return caches[summarized]
    cache = caches[summarized] = _Cache()
    pages, piece = history.summary
    with suppress(Damaged):  # the pages themselves say the same
        summary = piece.open(_Summary) if piece and summarized else None
        if summary and not any(who in games for who in summary.skipped):
            cache.after[history.pages[pages - 1]] = summary.known
            cache.skipped.update(summary.skipped)
    return cache


def _newest_pieces(history: History) -> Iterator[tuple[Compressed, bool]]:
    for place in reversed(range(len(history.recent) - history.undone)):
        yield history.recent[place], False
    for page in reversed(history.pages):
        yield page, True


def _after(known: _Known, entry: Entry, games: Mapping[str, Game]) -> _Known:
    changed = {
        part.who: _after_part(known, entry, part, games[part.who])
        for part in entry.parts
        if part.who in games and (part.conditions or part.corrections)
    }
    return _Known(entry.clock, {**known.pasts, **changed} if changed else known.pasts)


def _after_part(known: _Known, entry: Entry, part: Part, game: Game) -> _Past:
    past = known.pasts.get(part.who, _Past())
    current, scars = list(past.current), past.scars
    now, by_hand = When(entry.clock, entry.session, entry.shift), entry.kind == "correction"
    for correction in part.corrections:
        current = _corrected(current, correction, secret=entry.secret)
    changes = [one if one.kind else one.but(kind=kind_of(one, game)) for one in part.conditions]
    masking, masked = game.rules.masking, list(past.masked)
    masks = any(change.kind in masking and not change.ended for change in changes)
    for change in changes:
        if not change.ended:
            back = next((one for one in masked if one.condition.kind == change.kind), None)
            if back:
                masked.remove(back)
            current.append(Onset(change, back.began if back else now, by_hand))
            continue
        onset = _onset_of(change, current)
        began = onset.when if onset else None
        if onset:
            current.remove(onset)
            if by_hand and onset.by_hand and began == now:
                continue  # added and removed by hand at once, so only a slip
        condition, counted_from = change, known.clock
        if onset and not change.id:  # the entry for its end has only a name, so use its onset
            condition = onset.condition.but(ended=True)
            counted_from = began.clock if began else now.clock
        ended = now
        if entry.kind == "time" and condition.left is not None:  # it ran out along the way
            due = max(known.clock, counted_from + condition.left)
            ended = now._replace(clock=min(now.clock, due))
        if _is_lasting(condition, game, known.clock - began.clock if began else 0):
            scar = Scar(condition, began, ended, condition.cause_unknown)
            if masks:
                masked.append(scar)
            else:
                scars += (scar,)
    if not any(one.condition.kind in masking for one in current):
        scars, masked = (*scars, *masked), []
    return _Past(tuple(current), scars, tuple(masked))


def _corrected(current: list[Onset], correction: Correction, *, secret: bool) -> list[Onset]:
    """The conditions after a correction by name. Those of that name keep only what they share."""
    meant = [n for n, one in enumerate(current) if one.condition.name == correction.name]
    if not meant:
        return current
    alike = _alike([current[n] for n in meant])
    condition = alike.condition.but(secret=alike.condition.secret or secret or correction.concealed)
    if correction.new_name:
        printed = condition.printed or condition.name
        condition = condition.but(name=correction.new_name, printed=printed)
    if correction.retimed:
        condition = condition.but(left=None, scene=False)
    if correction.new_cause:
        condition = condition.but(cause="")
    current = [alike if n in meant else one for n, one in enumerate(current)]
    current[meant[0]] = alike._replace(condition=condition)
    return current


def _alike(onsets: list[Onset]) -> Onset:
    first, conditions = onsets[0], [one.condition for one in onsets]
    same_cause = all(one.cause == first.condition.cause for one in conditions)
    same_time = all(one.when == first.when for one in onsets)
    condition = first.condition.but(
        cause=first.condition.cause if same_cause else "",
        secret=any(one.secret for one in conditions),
        left=None if onsets[1:] else first.condition.left,
    )
    return Onset(condition, first.when if same_time else None, all(o.by_hand for o in onsets))


def _onset_of(ended: ConditionChange, current: list[Onset]) -> Onset | None:
    """How an ended condition began: found by its id, or else by its name and cause."""
    same = [one for one in current if ended.id and one.condition.id == ended.id]
    named = [one for one in current if not one.condition.id and one.condition.name == ended.name]
    same += [one for one in named if one.condition.cause == ended.cause]
    return next(iter(same + named), None)


def _is_lasting(condition: ConditionChange, game: Game, lasted_at_least: int) -> bool:
    if not condition.kind:
        return lasted_at_least >= DAY
    return is_lasting(condition, game)
