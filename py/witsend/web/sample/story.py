"""Plays a session and a half with a sample party, by the rules of whatever game it has.

No result is written here. An event is played, and played again with new dice until it suits the
story, so the sample follows any change to a game's rules or tables.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from witsend.adventures import planning
from witsend.adventures.models.adventure import Adventure, AdventureStep
from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.live import seating
from witsend.campaign.party.standing import Standing, standings
from witsend.engine.contract import system_of
from witsend.engine.mind import Condition
from witsend.engine.moods import MOODS

MOST_TRIES = 10  # for each outcome that the story wants
COMING_APART, LOST = 3, 4  # steps of mood
# The first session's horrors. They are met until they leave a mark, which is slow in some games.
FIRST_NIGHT = {
    "The face at the window": "1d6/1d20",
    "What was behind the door": "1d6/1d20",
    "The long way down": "1d10/1d100",
    "The room at the bottom": "1d10/1d100",
    "The way back up": "1d10/1d100",
}
Hope = Callable[[], bool]


def play_story(campaign: Campaign) -> None:
    """Bring a sample party to the middle of an adventure, with one player's phone to show."""
    party = [one.id for one in campaign.state.party]
    # A game's text may have fewer than four sample characters.
    marked, scarred, newly_marked = (party[place % len(party)] for place in (1, 2, 3))
    with suppress(Refused):  # a GM's own rules may refuse any event; the story then stops there
        _first_session(campaign, [scarred, marked])
        _time_away(campaign, scarred)
        _second_session(campaign, [scarred, newly_marked])
    player = _worst_off(campaign)
    seating.invite(campaign, player)
    campaign.set_prefs(sample_phone=player, finished=None)
    campaign.random.seed()


def _first_session(campaign: Campaign, witnesses: list[str]) -> None:
    game = campaign.state.systems[0]
    for name, loss in FIRST_NIGHT.items():
        if not (left := [who for who in witnesses if not _is_marked(campaign, who)]):
            break
        check = campaign.convert(loss, game) | {"source": name}
        meet = partial(campaign.act_together, "check", dict.fromkeys(left, check))
        if _attempt(campaign, meet, partial(_is_marked, campaign, left[0])):
            _play(campaign, campaign.end_scene)
    campaign.note("They got out before dawn. No one has said who closed the door.", shared=True)
    _play(campaign, campaign.end_session)


def _time_away(campaign: Campaign, who: str) -> None:
    """One character gets over the first session, which leaves a past scar."""
    _play(campaign, partial(campaign.advance, days=9, hours=21))
    for condition in _lasting(campaign, who):
        with suppress(Refused):  # it ended with the one before it
            campaign.act(who, "remove_condition", condition=condition.id)


def _second_session(campaign: Campaign, ahead: list[str]) -> None:
    adventure = _plan(campaign, tuple(dict.fromkeys(ahead)))

    def step(number: int) -> Callable[[], object]:
        return partial(campaign.play_step, adventure.id, number)

    def all_can_act() -> bool:
        return not any(one.helpless or one.due for one in standings(campaign))

    def has_new_madness() -> bool:
        new = (one.condition for one in campaign.madnesses() if one.character.id == ahead[0])
        return any(one in _lasting(campaign, ahead[0]) for one in new)

    def worst_off_fails() -> bool:
        parts = campaign.history.numbered(len(campaign.history)).parts
        failed = [part.who for part in parts if part.held is False]
        return all_can_act() and _worst_off(campaign) in failed

    def most_are_troubled() -> bool:
        calm = [one for one in standings(campaign) if not (one.conditions or MOODS[one.mood])]
        return len(calm) <= 1 and worst_off_fails()

    _play(campaign, step(1), all_can_act)
    _play(campaign, step(2), has_new_madness, partial(_is_marked, campaign, ahead[0]))
    _play(campaign, step(3))
    campaign.note("It is the same thing as last time, and it has learned their voices.")
    _play(campaign, step(4), most_are_troubled, worst_off_fails, all_can_act)


def _plan(campaign: Campaign, ahead: tuple[str, ...]) -> Adventure:
    """Save an adventure of eight steps, which has the game's own sample horrors among them."""
    worst, milder = campaign.state.horrors[0], campaign.state.horrors[-1]
    steps: list[dict[str, object]] = [
        {"saved": milder.id},
        {"name": "A face you buried", "loss": "1d6/1d20", "who": ahead},
        {"kind": "scene"},
        {
            "name": "Your own voice, calling",
            "loss": "1d3/1d10",
            "line": "It comes from the dark ahead, and it asks you to wait.",
        },
        {"saved": worst.id},
        {"kind": "scene"},
        {
            "name": "The Mimic",
            "loss": "1d6/1d20",
            "public_name": "One too many",
            "line": "You count heads again, and again you get one too many.",
        },
        {"kind": "session"},
    ]
    adventure = planning.new_adventure(campaign, "What followed us home").but(
        steps=tuple(
            AdventureStep.parse({"kind": "horror", "id": campaign.new_id(), **step})
            for step in steps
        )
    )
    title = f"Adventure “{adventure.name}” is begun"
    campaign.commit(planning.with_adventure(campaign.state, adventure), "prep", title)
    return adventure


def _play(campaign: Campaign, event: Callable[[], object], *hopes: Hope) -> None:
    """Play an event that the story needs, with the best outcome that can be had."""
    if not _attempt(campaign, event, *hopes):
        event()
        _settle(campaign)


def _attempt(campaign: Campaign, event: Callable[[], object], *hopes: Hope) -> bool:
    """Play an event until one of the hopes holds, or else until it leaves everyone playable.

    If neither comes about, the event is not kept.
    """
    gently = [(hope, COMING_APART) for hope in hopes]
    for hope, too_far in (*gently, *((hope, LOST) for hope in (*hopes[-1:], lambda: True))):
        for _ in range(MOST_TRIES):
            event()
            if hope() and all(_is_short_of(one, too_far) for one in standings(campaign)):
                _settle(campaign)
                return True
            campaign.retract()
    return False


def _settle(campaign: Campaign) -> None:
    """Make any choice that a character owes as a forecast would, and name each new madness."""
    for one in campaign.state.party:
        book, state = campaign.book(one.system), campaign.state
        if system_of(book).owed(one.mind, book):
            mind, play = one.mind.draft(), campaign.narrator(book)
            system_of(book).autopilot(mind, play)
            part = journal_part(state, one, mind, play)
            campaign.commit(state.replacing(one.but(mind=mind)), "action", part.worst, [part])
    for madness in campaign.madnesses():
        if madness.suggestions and not madness.condition.detail:
            name = madness.suggestions[0].name
            campaign.name_madness(madness.character.id, madness.condition.id, name)


def _is_short_of(one: Standing, mood: int) -> bool:
    """Whether a character is conscious and in a better mood. What they owe will lift it."""
    rules, mind = system_of(one.book), one.character.mind
    better = MOODS[one.mood] < mood or rules.owed(mind, one.book)
    return bool(better) and not rules.unconscious(mind)


def _worst_off(campaign: Campaign) -> str:
    """The character whose phone has the most to show."""

    def harm(one: Standing) -> tuple[bool, bool, int]:
        who = one.character.id
        return _is_marked(campaign, who), bool(campaign.scars(who)), MOODS[one.mood]

    return max(standings(campaign), key=harm).character.id


def _lasting(campaign: Campaign, who: str) -> list[Condition]:
    character = campaign.state.character(who)
    lasting = campaign.book(character.system).game.rules.lasting
    return [one for one in character.mind.conditions if one.kind in lasting and not one.scene]


def _is_marked(campaign: Campaign, who: str) -> bool:
    """Whether a character has a lasting condition, or owes one."""
    character = campaign.state.character(who)
    book = campaign.book(character.system)
    return bool(_lasting(campaign, who) or system_of(book).owed(character.mind, book))
