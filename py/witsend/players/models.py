"""All that players may know, as plain JSON data. What is not listed here cannot reach them.

Every text is ready to show. An empty text or list means that there is nothing to draw.
After a change here, `python -m tools.view_types` writes the types for the JavaScript.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # before Python 3.12, pydantic reads no other


class MeterMark(TypedDict):
    """A threshold on a meter."""

    name: str
    value: int
    at: float  # in percent of the meter's width
    anchor: str  # for its label: "start", "middle" or "end"
    line: int  # 1 where its label goes a line lower, to clear another


class MeterPart(TypedDict):
    """A named stretch of the harm taken."""

    name: str
    amount: int
    at: float
    width: float


class MeterView(TypedDict):
    """A score, laid out as a bar."""

    label: str
    value: int
    of: int
    rising: bool  # more is worse
    dire: bool  # a quarter or less is left
    share: float  # of the range above zero, in percent
    start: float  # of the fill: above 0 where the score can fall below zero
    fill: float
    marks: list[MeterMark]
    parts: list[MeterPart]
    cuts: list[float]  # between pips


class Fact(TypedDict):
    """One figure of a sheet."""

    label: str
    value: str


class OfferView(TypedDict):
    """An action that the player may tap. The key works once, and only while the offer stands."""

    key: str
    label: str
    due: bool  # a roll that is due this round


class DetailView(TypedDict):
    """What a madness is, and how to play it."""

    name: str
    trigger: str
    cue: str


class ConditionView(TypedDict):
    """A condition on a sheet."""

    name: str
    kind: str  # such as "Phobia", where the name does not say it
    effect: str
    status: str
    time_left: str
    stops_acting: bool
    cause: str
    detail: DetailView | None
    offers: list[OfferView]


class ScarView(TypedDict):
    """A lasting condition that has ended."""

    name: str
    cause: str
    began: str  # a day; empty where it is not known
    ended: str
    dates: str  # both, with the game sessions, in a line


class CharacterView(TypedDict):
    """A character's sheet. With the numbers hidden it has no meters and no facts."""

    id: str
    name: str
    player: str
    game: str
    npc: bool
    away: bool
    mood: str
    mood_step: int  # from 0 for steady to 4 for lost; it says no more than the mood does
    meters: list[MeterView]
    facts: list[Fact]
    conditions: list[ConditionView]  # the worst first
    offers: list[OfferView]  # those that are on no condition
    scars: list[ScarView]  # the latest to end, first: up to twelve, and only one's own


class RollView(TypedDict):
    """Dice that were thrown."""

    dice: str
    total: int
    faces: list[int]
    label: str  # only of a roll that had a target
    needs: str  # such as "12 or more"; empty with the numbers hidden
    passed: bool | None


class StepView(TypedDict):
    """One line of a story. Where its words are held back, it has only its dice."""

    text: str
    tone: str  # "", "good" or "bad"
    rolls: list[RollView]


class Move(TypedDict):
    """A meter that moved."""

    meter: str
    before: int
    after: int


class Outcome(TypedDict):
    """What one event did to one character."""

    who: str
    name: str
    headline: str
    held: bool | None
    worst: str  # a new condition, or else the headline
    summary: str  # all but the steps, in a line
    moves: list[Move]
    gained: list[str]
    ended: list[str]
    steps: list[StepView]


class EventView(TypedDict):
    """Something that happened."""

    kind: str  # as in the journal
    what: str  # the same, such as "horror" or "round"
    title: str  # a secret horror's is its public name
    session: int
    time: str
    text: str  # of a shared note
    line: str  # that is read out for a horror
    outcomes: list[Outcome]
    secret: NotRequired[bool]  # only in the GM's own copy: players get less of it, or nothing


class DiceView(TypedDict):
    """What to throw."""

    text: str
    sides: list[int]
    acing: bool
    least: int  # of the dice alone, in one throw
    most: int
    faces: list[int]  # every total, where there are few enough for each to have a key


class Choice(TypedDict):
    """One answer to a decision."""

    value: str
    label: str


class QuestionView(TypedDict):
    """Something that this player is asked. `Campaign.answer` takes its id."""

    id: str
    kind: Literal["roll", "decision"]
    label: str
    dice: DiceView | None
    needs: str
    adds: int
    so_far: str  # the throws of a die that has aced, such as "6+6"
    again: bool  # the last throw did not count
    choices: list[Choice]
    default: str


class ThrownView(TypedDict):
    """A die that is answered, while another that is thrown together with it is still asked."""

    label: str
    dice: DiceView
    shows: str  # empty if it was left to the app
    place: int  # among those dice and the questions, counted from 0


class CheckView(TypedDict):
    """An open event that is half done."""

    title: str
    line: str  # that is read out for a horror
    waiting_for: list[str]  # the names of those whose player is asked. With none, it is the GM
    untold: bool  # the GM holds the results, so each outcome has only its character
    outcomes: list[Outcome]  # for those who are waited for, only the steps so far


class View(TypedDict):
    """All that one player may know, or with no `you`, the whole table."""

    campaign: str
    session: int
    time: str
    round: int  # 0 outside a fight
    numbers: bool
    paused: bool  # some player has asked for the scene to stop
    you: CharacterView | None
    party: list[CharacterView]  # everyone else who is shown, with only what is drawn of them
    check: CheckView | None
    questions: list[QuestionView]
    thrown: list[ThrownView]
    changeable: list[QuestionView]  # decisions that took their default, and can still be answered
    latest: EventView | None
    past: list[EventView]  # before the latest, newest first


class WhisperView(TypedDict):
    """A line from the GM, which the player may answer once."""

    id: str
    text: str
    key: str  # that the answer is sent under
    answer: str
    longest: int  # answer, in characters


class ThemeView(TypedDict):
    """A theme that any player may switch off for the table."""

    key: str
    label: str
    off: bool


class MadnessChoice(TypedDict):
    """A madness whose form the player may pick or write."""

    key: str
    place: int  # among their conditions, counted from 0
    suggestions: list[DetailView]
    longest: int  # name, in characters


class TopicView(TypedDict):
    """A heading and its paragraph."""

    title: str
    text: str


class RulesView(TypedDict):
    """How a character's game plays."""

    title: str
    summary: str
    topics: list[TopicView]


class OwnView(TypedDict):
    """What a player may do besides roll. Each message is sent under its key."""

    pause: str  # a key
    themes: list[ThemeView]
    madnesses: list[MadnessChoice]
    rules: RulesView


class SeatView(TypedDict):
    """All that a seat's phone is sent."""

    view: View | None  # None while its character is deleted, or is an NPC
    whispers: list[WhisperView]
    own: NotRequired[OwnView]  # only for a seat that plays a character


class Standing(TypedDict):
    """What a game session did to a character, and how they stood at its end."""

    who: str
    name: str
    scores: list[Move]  # each meter, at the session's start and end
    happened: list[str]  # in sentences
    conditions: list[str]  # the lasting ones


class Recap(TypedDict):
    """One game session."""

    campaign: str
    session: int
    over: bool
    standings: list[Standing]
    events: list[EventView]  # the horrors, notes, arrivals and departures, oldest first
