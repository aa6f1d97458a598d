"""Adding characters, and changing who they are. Each change is one entry, and one undo."""

from collections.abc import Mapping

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Label, folded
from witsend.base.words import listed
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry, EntryKind
from witsend.campaign.journal.parts import journal_part, summary_of
from witsend.campaign.pending.model import Ask
from witsend.campaign.state import Character, State


class Role(Frozen):
    """Whose a character is, and whether they are here tonight."""

    player: Label = Field("", title="Player")
    npc: bool = Field(False, title="NPC")
    shown: bool = Field(False, title="Shown to players")
    away: bool = Field(False, title="Away")

    @classmethod
    def of(cls, one: Character) -> "Role":
        """A character's role."""
        return cls(player=one.player, npc=one.npc, shown=one.shown, away=one.away)

    def given_to(self, character: Character) -> Character:
        """The character in this role."""
        mind = character.mind.draft()
        mind.npc = self.npc
        return character.but(mind=mind, player=self.player, shown=self.shown, away=self.away)


def add(campaign: CampaignCore, system_id: str, name: str, given: Mapping[str, object]) -> str:
    """Add a character from their role and their game's inputs, and return their id."""
    state = campaign.state
    rules = state.house.game(system_id).rules
    state.require_room()
    campaign.require_idle()
    role = Role.parse({key: given[key] for key in given if key in Role.model_fields})
    inputs = rules.inputs.parse({key: given[key] for key in given if key not in Role.model_fields})
    unnumbered = {"id": "new", "name": name, "system": system_id}
    play = campaign.narrator(campaign.book(system_id))
    mind = rules.create(inputs, play)
    rules.settle(mind, play)
    new = role.given_to(Character.parse(unnumbered | {"mind": mind})).but(id=campaign.new_id())
    part = journal_part(state, new, new.mind, play)
    state = state.but(characters=(*state.characters, new))
    campaign.commit(state, "party", f"{new.name} joins", [part], what="joins")
    return new.id


def set_role(campaign: CampaignCore, who: str, changes: Mapping[str, object]) -> Entry:
    """Change some of a character's `Role`."""
    old = campaign.state.character(who)
    new = Role.of(old).revised(**changes).given_to(old)
    return _replace(campaign, new, "prep", f"{new.name} {_news(old, new)}")


def _news(old: Character, new: Character) -> str:
    news = []
    if new.npc != old.npc:
        news.append("is now an NPC" if new.npc else "is no longer an NPC")
    elif new.npc and new.shown != old.shown:
        news.append("is shown to players" if new.shown else "is hidden from players")
    if new.player != old.player:
        news.append(f"is played by {new.player}" if new.player else "has no player")
    if new.away != old.away:
        news.append("is away" if new.away else "is back")
    return listed(news) or "keeps their role"


def set_dice(campaign: CampaignCore, who: str, dice: Ask | None) -> None:
    """Set which of a character's dice are thrown at the table. With None, the campaign decides."""
    here = {one.id for one in campaign.state.characters} - {campaign.state.character(who).id}
    others = {other: theirs for other, theirs in campaign.prefs.own_dice.items() if other in here}
    campaign.set_prefs(own_dice=others | ({who: dice} if dice else {}))


def namesake(state: State, name: str, who: str = "") -> Character | None:
    """A character other than `who` who has this name, whatever its case and spacing."""
    others = (one for one in state.characters if one.id != who)
    return next((one for one in others if folded(one.name) == folded(name)), None)


def rename(campaign: CampaignCore, who: str, name: str) -> Entry:
    """Give a character a new name."""
    old = campaign.state.character(who)
    new = old.revised(name=name)
    return _replace(campaign, new, "party", f"{old.name} is now called {new.name}")


def annotate(campaign: CampaignCore, who: str, notes: str) -> Entry:
    """Set the GM's notes on a character."""
    new = campaign.state.character(who).revised(notes=notes)
    return _replace(campaign, new, "prep", f"Notes on {new.name} changed")


def retire(campaign: CampaignCore, who: str, *, retired: bool) -> Entry:
    """Leave a character out of checks and of time, or bring them back."""
    new = campaign.state.character(who).revised(retired=retired)
    what, state = "retires" if retired else "returns", campaign.state.replacing(new)
    recorded = {"what": what, "about": who, "name": new.name, "secret": new.hidden}
    return campaign.commit(state, "party", f"{new.name} {what}", (), **recorded)


def delete(campaign: CampaignCore, who: str) -> Entry:
    """Remove a character. The entry keeps enough of them for the recaps of earlier sessions."""
    state, gone = campaign.state, campaign.state.character(who)
    summary = summary_of(state, gone, campaign.book(gone.system))
    state = state.but(characters=tuple(other for other in state.characters if other is not gone))
    title = f"{gone.name} is deleted"
    return campaign.commit(state, "party", title, what="deleted", about=who, deleted=summary)


def _replace(campaign: CampaignCore, character: Character, kind: EntryKind, title: str) -> Entry:
    return campaign.commit(campaign.state.replacing(character), kind, title)
