"""Beginning an event that waits for people, answering it, and taking answers back.

The event is kept, as one entry and one undo, when its last question is answered. Until anything
else is played, it can be reopened to take an answer back or to change a default. Its entry and its
effects stand until the reopened event is finished in turn, so cancelling that loses nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import get_args

from witsend.adventures.models.horror import Horror
from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Event
from witsend.campaign.journal.entry import Entry
from witsend.campaign.madness.details import with_names
from witsend.campaign.party.witnesses import unconscious_ids
from witsend.campaign.pending.asides import (
    leaving_check_open,
    replace_check,
    rewound,
    since_play,
    with_aside,
)
from witsend.campaign.pending.model import (
    LONGEST_ANSWER,
    MOST_ANSWERS,
    Answers,
    Ask,
    Pending,
    StoredAnswer,
)
from witsend.campaign.pending.roll_sheet import Question, RollSheet
from witsend.campaign.secrets.concealing import with_secrets_applied
from witsend.campaign.state import State
from witsend.dice.throws import is_ace
from witsend.engine.narrator import FOR_ME, Answer


def begin(
    campaign: CampaignCore,
    event: Event,
    *,
    ask: Ask | None = None,
    waits: bool = True,
    picking: bool = False,
    horror: Horror | None = None,
    from_party: bool = False,
    dice: Ask | None = None,
    hold: bool | None = None,
) -> Entry | None:
    """Start an event, and return its entry if no one has to be asked anything.

    `ask` overrides each character's standing choice. Without `waits`, the decisions of those for
    whom the app rolls take their default at once. `dice` and `hold` become the campaign's
    standing choices, unless the event is refused.
    """
    campaign.require_idle()
    if ask not in (None, *get_args(Ask)):
        raise Refused(f"{quoted(ask)} is not a choice. Ask {listed(get_args(Ask), 'or')}.", "ask")
    standing = {"dice": dice, "hold_results": hold}
    chosen = {name: value for name, value in standing.items() if value is not None}
    prefs = campaign.prefs.but(**chosen)
    answers = {}
    for one in campaign.state.characters:
        if one.id in event.parts and event.kind == "act":
            theirs = ask or prefs.dice_of(one)
            answers[one.id] = Answers(ask=theirs, waits=waits or theirs != "none")
    with campaign.event_seed() as seed:
        pending = Pending(
            event=event,
            seed=seed,
            answers=answers,
            picking=picking,
            horror=horror,
            from_party=from_party,
        )
        roll_sheet = RollSheet(pending, campaign.state, campaign.book)
        for who in roll_sheet.rows:
            roll_sheet = _with_defaults(roll_sheet, who)
        if prefs != campaign.prefs:
            campaign.set_prefs(**chosen)
        return _keep(campaign, roll_sheet)


def open_roll_sheet(campaign: CampaignCore) -> RollSheet | None:
    """The roll sheet of the event that waits for answers, if one does.

    There is none for a stored event that the rules now refuse: that can only be cancelled.
    """
    if pending := campaign.prefs.pending:
        with suppress(Refused):
            state = rewound(campaign).state if campaign.prefs.reopened else campaign.state
            return RollSheet(pending, state, campaign.book)
    return None


def finished_roll_sheet(campaign: CampaignCore) -> RollSheet | None:
    """The roll sheet of the last event, while it can still be opened again."""
    finished = campaign.prefs.finished
    if finished and not campaign.prefs.pending:
        with suppress(Refused):
            return RollSheet(finished, rewound(campaign).state, campaign.book)
    return None


def answer(campaign: CampaignCore, question_id: str, given: Answer | None) -> Entry | None:
    """Answer a question, and return the entry if that was the last.

    An id that is not open, because the answer came twice or late, changes nothing.
    """
    if not _could_be_an_answer(given):
        raise Refused("Give what the dice show, or a choice.", "given")
    roll_sheet = open_roll_sheet(campaign) or finished_roll_sheet(campaign)
    for row in roll_sheet.rows.values() if roll_sheet else ():
        assert roll_sheet is not None
        for place, question in row.defaulted.items():
            if question.id == question_id and given not in (None, FOR_ME, question.prompt.default):
                roll_sheet = _without(roll_sheet, question.who, place)
                return _answer(campaign, roll_sheet, question, given)
        for question in row.questions:
            if question.id == question_id:
                return _answer(campaign, roll_sheet, question, given)
    return None


def take_back(campaign: CampaignCore, who: str, place: int | None = None) -> None:
    """Ask again for a character's last answer, or the one at `place`, and all that followed it."""
    name = campaign.state.character(who).name
    roll_sheet = open_roll_sheet(campaign) or finished_roll_sheet(campaign)
    if roll_sheet is None:
        raise Refused("No check is waiting for dice.")
    places = [one.place for one in roll_sheet.rows[who].answered] if who in roll_sheet.rows else []
    if not places or place not in (None, *places):
        raise Refused(f"{name} has no answer to take back.")
    roll_sheet = _without(roll_sheet, who, places[-1] if place is None else place)
    _keep(campaign, roll_sheet)


def restore(campaign: CampaignCore, who: str, answers: Answers) -> None:
    """Give a character the answers that they had earlier in the open or the finished event."""
    roll_sheet, finished = (
        open_roll_sheet(campaign) or finished_roll_sheet(campaign),
        campaign.prefs.finished,
    )
    if roll_sheet is None:
        raise Refused("No check is waiting for dice.")
    roll_sheet = roll_sheet.with_answers(
        who, answers.but(taken_back=roll_sheet.answers(who).taken_back + 1)
    )
    if campaign.prefs.reopened and finished and roll_sheet.pending.is_answered_like(finished):
        campaign.set_prefs(pending=None, finished=roll_sheet.pending)
    else:
        _keep(campaign, roll_sheet)


def roll_the_rest(campaign: CampaignCore) -> Entry | None:
    """Let the app roll all that is open, and leave each decision to its default.

    It returns the entry, unless results are held.
    """
    roll_sheet = open_roll_sheet(campaign)
    if roll_sheet is None:
        raise Refused("No check is waiting for dice.")
    while questions := roll_sheet.questions:
        roll_sheet = _with_answer(roll_sheet, questions[0], None)
    return _keep(campaign, roll_sheet)


def tell(campaign: CampaignCore) -> Entry:
    """Finish a check whose results are held."""
    roll_sheet = open_roll_sheet(campaign)
    if roll_sheet is None:
        raise Refused("No results are being held.")
    if roll_sheet.questions:
        raise Refused("Someone still has to roll or decide.")
    return _finish(campaign, roll_sheet)


def cancel(campaign: CampaignCore) -> None:
    """Drop the half-done event, which has changed nothing. A reopened one stands as it was."""
    standing = (one for one in campaign.prefs.announcements if one.entry or not one.seed)
    campaign.set_prefs(pending=None, announcements=tuple(standing))


@contextmanager
def veiling_at_once(campaign: CampaignCore) -> Iterator[None]:
    """Switch a theme off at once, even though a check is half done or can be reopened.

    A half-done check goes on by the new tables. So does the finished one, unless it rolled a row
    that is now off, in which case it can no longer be changed.
    """
    pending, reopened = campaign.prefs.pending, campaign.prefs.reopened
    campaign.set_prefs(pending=None)
    stories = _finished_stories(campaign)
    try:
        with leaving_check_open(campaign):
            yield
        if _finished_stories(campaign) != stories:
            campaign.set_prefs(finished=None)
    finally:
        campaign.set_prefs(pending=pending)
    if reopened and not campaign.prefs.finished:
        cancel(campaign)


def _finished_stories(campaign: CampaignCore) -> object:
    finished = finished_roll_sheet(campaign)
    return finished and [(row.turn.play.steps, row.questions) for row in finished.rows.values()]


def state_so_far(campaign: CampaignCore, roll_sheet: RollSheet, *, effects: bool = True) -> State:
    """The campaign with what the open event conceals, and the `effects` of its finished rows."""
    pending = roll_sheet.pending
    done = [row.turn for row in roll_sheet.rows.values() if effects and not row.questions]
    if not (done or pending.event.conceals):
        return campaign.state
    played = with_names(roll_sheet.event.finish(done), pending.named).state
    for aside in rewound(campaign).asides if campaign.prefs.reopened else ():
        played = with_aside(played, aside)
    changed = (played.character(turn.character.id) for turn in done)
    state = campaign.state.replacing(*changed).but(secrets=played.secrets)
    return with_secrets_applied(state, campaign.state)


def _could_be_an_answer(given: object) -> bool:
    if type(given) is int:
        return abs(given) < 10**9
    return given is None or (type(given) is str and len(given) <= LONGEST_ANSWER // 2)


def _answer(
    campaign: CampaignCore, roll_sheet: RollSheet, question: Question, given: Answer | None
) -> Entry | None:
    roll_sheet = _with_defaults(_with_answer(roll_sheet, question, given), question.who)
    return _keep(campaign, roll_sheet)


def _with_answer(roll_sheet: RollSheet, question: Question, given: Answer | None) -> RollSheet:
    """The roll sheet with one more answer. A roll for the whole group is answered in every row."""
    shared = roll_sheet.is_shared(question.name)
    for one in (
        [q for q in roll_sheet.questions if q.name == question.name] if shared else [question]
    ):
        roll_sheet = _with_own_answer(roll_sheet, one, given)
    return roll_sheet


def _with_own_answer(roll_sheet: RollSheet, question: Question, given: Answer | None) -> RollSheet:
    answers, dice = roll_sheet.answers(question.who), question.prompt.dice
    last = FOR_ME if given is None else str(given).strip()
    value = f"{question.so_far}+{last}" if question.so_far else last
    if len(answers.given) >= MOST_ANSWERS or len(value) > LONGEST_ANSWER:
        raise Refused("That is too many answers for one check. Cancel it, and begin again.")
    aced = dice is not None and is_ace(dice, value)
    if last != FOR_ME and not aced:
        question.prompt.check(value)  # the rule may still wait for a die that is thrown before it
    others = tuple(one for one in answers.given if not (one.aced and one.name == question.name))
    new = StoredAnswer(
        name=question.name, value=value, group=_group(roll_sheet, question), aced=aced
    )
    return roll_sheet.with_answers(question.who, answers.but(given=(*others, new)))


def _group(roll_sheet: RollSheet, question: Question) -> int:
    """The group of any die that was thrown together with this one, or else a new group."""
    given, together = roll_sheet.answers(question.who).given, question.prompt.together
    last = given[-1].group if given else -1
    names = [one.name for one in given if one.group == last and not one.aced]
    joins = given and given[-1].name in (*together, question.name) and question.name not in names
    return last if joins else last + 1


def _with_defaults(roll_sheet: RollSheet, who: str) -> RollSheet:
    while not roll_sheet.answers(who).waits and (questions := roll_sheet.rows[who].questions):
        if questions[0].prompt.kind != "decision":
            break
        roll_sheet = _with_answer(roll_sheet, questions[0], None)
    return roll_sheet


def _without(roll_sheet: RollSheet, who: str, place: int) -> RollSheet:
    """The roll sheet without an answer. A roll for the whole group is removed from every row."""
    for one in (
        roll_sheet.rows
        if roll_sheet.is_shared(roll_sheet.answers(who).given[place].name)
        else [who]
    ):
        roll_sheet = roll_sheet.with_answers(one, roll_sheet.answers(one).without(place))
    return roll_sheet


def _keep(campaign: CampaignCore, roll_sheet: RollSheet) -> Entry | None:
    if roll_sheet.questions or campaign.prefs.holds(roll_sheet.pending):
        campaign.set_prefs(pending=roll_sheet.pending)
        return None
    return _finish(campaign, roll_sheet)


def _finish(campaign: CampaignCore, roll_sheet: RollSheet) -> Entry:
    """Make the event's entry, in place of the one that it had if it was reopened."""
    pending, finished = roll_sheet.pending, campaign.prefs.finished
    played = roll_sheet.event.finish([row.turn for row in roll_sheet.rows.values()])
    played = with_names(played, pending.named)
    again = finished is not None and finished.seed == pending.seed
    number = len(campaign.history) + (-since_play(campaign.history) if again else 1)
    prefs: dict[str, object] = {
        "pending": None,
        "finished": pending if any(one.given for one in pending.answers.values()) else None,
        "announcements": tuple(
            one.but(entry=number) if one.seed == pending.seed else one
            for one in campaign.prefs.announcements
        ),
    }
    if again:
        return replace_check(campaign, played, prefs)
    if pending.horror:
        # Remember the unconscious too, so that they are ticked again once they come round.
        present = {one.id for one in campaign.state.present}
        there = {*roll_sheet.rows, *(present & unconscious_ids(campaign.state))}
        # None is everyone, including whoever joins or comes back.
        ids = tuple(one.id for one in campaign.state.party if one.id in there)
        prefs["witnesses"] = None if there == present else ids
    return campaign.keep(played, prefs | campaign.prefs.after(pending))
