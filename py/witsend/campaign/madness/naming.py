"""Saying what a madness is. It changes no number, and leaves a finished check open to change."""

from typing import get_args

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Played
from witsend.campaign.journal.entry import Entry, with_detail
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.madness.details import MOST_NAMED, Named, named_state, with_names
from witsend.campaign.madness.suggesting import as_detail
from witsend.campaign.pending.asides import as_if_not_reopened, leaving_check_open
from witsend.campaign.pending.model import Pending
from witsend.engine.conditions import find
from witsend.engine.contract import Suggestions, system_of
from witsend.engine.house_tables import COMMON
from witsend.engine.mind import Condition, Detail
from witsend.engine.narrator import Narrator


def name_madness(
    campaign: CampaignCore,
    who: str,
    which: int | str,
    name: str | None,
    *,
    trigger: str | None = None,
    cue: str | None = None,
    by_player: bool = False,
) -> Detail | None:
    """Set what a condition is, or with no name leave that for later. Returns its new detail.

    If the last entry brought the condition, that entry is amended, so it stays one undo.
    """
    character = campaign.state.character(who)
    condition = find(character.mind, which)
    detail = None if name is None else _detail(campaign, who, condition, name, trigger, cue)
    if detail and not (condition.detail and condition.detail.name == detail.name):
        detail = detail.but(by_player=by_player)
    if detail == condition.detail:
        return detail
    named = Named(who=who, condition=condition.id, condition_name=condition.name, detail=detail)
    with as_if_not_reopened(campaign):
        _keep_name(campaign, named, condition)
    return detail


def _keep_name(campaign: CampaignCore, named: Named, condition: Condition) -> None:
    who, last, finished = named.who, _revisable(campaign), campaign.prefs.finished
    if last and last.brought(who, condition):
        played = with_names(Played(campaign.state, last), [named])
        campaign.retract()
        campaign.keep(played, {"finished": _with_name(finished, named) if finished else None})
    elif last and finished:
        with leaving_check_open(campaign):
            _record(campaign, named)
    else:
        _record(campaign, named)


def _with_name(finished: Pending, named: Named) -> Pending:
    """A finished check whose madness keeps its name when anyone's answer is taken back."""
    others = (one for one in finished.named if one.but(detail=named.detail) != named)
    return finished.but(named=(*others, named)[-MOST_NAMED:])


def _detail(
    campaign: CampaignCore,
    who: str,
    condition: Condition,
    name: str,
    trigger: str | None,
    cue: str | None,
) -> Detail:
    """Build a detail. Omitted parts come from the suggestion of that name, or stay as they were."""
    if isinstance(name, str) and not name.strip():
        raise Refused("Say what it is, in a few words.", "name")
    new = Detail.parse({"name": name})
    new, old = new.but(name=" ".join(new.name.split())), condition.detail
    book = campaign.book(campaign.state.character(who).system)
    own = system_of(book).suggestions(condition, book)
    # Its own table comes last, and so wins.
    tables = sorted(get_args(Suggestions), key=lambda table: table == own)
    rows = (row for table in tables for row in campaign.book(COMMON).rows(table).values())
    suggested = {folded(row.name): as_detail(row) for row in rows}
    if old and folded(old.name) == folded(new.name):
        new = old.but(name=new.name)
    elif folded(new.name) in suggested:
        new = suggested[folded(new.name)]
    elif old and folded(old.name) not in suggested:
        new = old.but(name=new.name)
    given = {"trigger": trigger, "cue": cue}
    return new.revised(**{field: text for field, text in given.items() if text is not None})


def _revisable(campaign: CampaignCore) -> Entry | None:
    """The last entry, unless a check is half done or the entry cannot be undone."""
    try:
        campaign.require_idle()
        campaign.history.before_last(campaign.state)
    except Refused:
        return None
    return campaign.history.last


def _record(campaign: CampaignCore, named: Named) -> None:
    state = named_state(campaign.state, [named])
    character, old = campaign.state.character(named.who), named.condition_name
    play = Narrator(campaign.book(character.system), "", now=state.clock)
    play.outcome(with_detail(old, named.detail.name) if named.detail else f"{old} is left unnamed")
    mind = state.character(named.who).mind
    part = journal_part(state, character, mind, play)
    typed = [old] if find(mind, named.condition).printed else []
    part = part.but(typed=(*part.typed, *typed, *([named.detail.name] if named.detail else [])))
    campaign.commit(state, "correction", "A madness is named", [part], what="madness_named")
