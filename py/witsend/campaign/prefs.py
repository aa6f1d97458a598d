"""How the GM likes to run a campaign, and any check left half done. Undo leaves these alone."""

from typing import Annotated

from pydantic import Field

from witsend.adventures.models.horror import Horror
from witsend.adventures.models.scenario_draft import ScenarioDraft
from witsend.base.model import Frozen, OnDemand
from witsend.base.typed import Id, folded
from witsend.campaign.announcements.model import Announcement
from witsend.campaign.live.model import LiveTable
from witsend.campaign.pending.model import Ask, Pending
from witsend.campaign.state import MOST_CHARACTERS, Character
from witsend.engine.mind import Count

MOST_RECENT = 6
MOST_REMEMBERED = 50
MOST_ANNOUNCEMENTS = 30
RealTime = Annotated[int, Field(ge=0, le=10**11)]  # in seconds since 1970


class Prefs(Frozen):
    """One campaign's settings."""

    dice: Ask = "none"
    own_dice: dict[Id, Ask] = Field({}, max_length=10 * MOST_CHARACTERS)  # where they differ
    show_odds: bool = True
    hide_numbers: bool = False  # from players
    hold_results: bool = False  # of a check, until the GM tells the players
    recent: tuple[Horror, ...] = Field((), max_length=MOST_RECENT)
    witnesses: tuple[Id, ...] | None = Field(None, max_length=MOST_CHARACTERS)  # of the last check
    pending: Annotated[Pending, OnDemand(Pending)] | None = None
    finished: Annotated[Pending, OnDemand(Pending)] | None = (
        None  # the last entry's answers, while they can be taken back
    )
    announcements: tuple[Annotated[Announcement, OnDemand(Announcement)], ...] = Field(
        (), max_length=MOST_ANNOUNCEMENTS
    )
    events_begun: Count = 0  # part of each event's seed, so that none repeats
    # By character, how many offers their player has tapped: an offer's key works only once.
    offers_taken: dict[Id, Count] = Field({}, max_length=MOST_CHARACTERS)
    # The random ids of players' latest messages, so that one that is sent again counts once.
    messages_taken: tuple[str, ...] = Field((), max_length=MOST_REMEMBERED)
    live: LiveTable = Field(default_factory=LiveTable)
    sample_phone: Id | None = None  # in a sample, the character whose phone the GM can look at
    scenario: Annotated[ScenarioDraft, OnDemand(ScenarioDraft)] | None = (
        None  # pasted, and not yet saved
    )
    backed_up: RealTime | None = None
    backed_up_to: tuple[Count, Count] | None = None  # the session and the entries that it had then
    last_played: RealTime | None = None

    @property
    def reopened(self) -> bool:
        """Whether the half-done event is the finished one, with an answer changed."""
        return bool(self.pending and self.finished and self.pending.seed == self.finished.seed)

    def holds(self, pending: Pending | None) -> bool:
        """Whether an event stays half done after its last answer, until the GM tells of it."""
        event = pending.event if pending and self.hold_results else None
        return event is not None and event.action == "check" and not event.secret

    def dice_of(self, character: Character) -> Ask:
        """Which of a character's dice are thrown at the table. The app rolls for NPCs."""
        return self.own_dice.get(character.id, "none" if character.npc else self.dice)

    def after(self, pending: Pending) -> dict[str, object]:
        """What to remember of a check from the form: its horror, as recent."""
        if (horror := pending.horror) is None:
            return {}
        same = [old for old in self.recent if _same_horror(old, horror)]
        if same and same[0].loss == horror.loss:  # it keeps its numbers for other games
            horror = horror.but(checks=same[0].checks | horror.checks)
        recent = (horror, *(old for old in self.recent if old not in same))
        return {"recent": recent[:MOST_RECENT]}


def _same_horror(old: Horror, new: Horror) -> bool:
    if old.name or new.name:
        return folded(old.name) == folded(new.name)
    return old.loss == new.loss and all(
        old.checks.get(game) == given for game, given in new.checks.items()
    )
