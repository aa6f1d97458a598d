"""Everything about a campaign that undo takes back."""

from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from witsend.adventures.models.adventure import MOST_ADVENTURES, Adventure
from witsend.adventures.models.horror import MOST_HORRORS, SavedHorror
from witsend.base.errors import Refused
from witsend.base.model import Frozen, OnDemand
from witsend.base.typed import Id, Label, Name, Notes
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.note_edits import MOST_NOTE_EDITS, NoteEdit
from witsend.campaign.secrets.model import Secrets, name_key
from witsend.campaign.story.timestamps import Shift, day_of, moment
from witsend.engine.house import House
from witsend.engine.mind import Count, Mind, Seconds

MOST_CHARACTERS = 100
MOST_VERSIONS = 12
Milliseconds = Annotated[int, Field(ge=0, le=10**14)]  # real time, since 1970


class Character(Frozen):
    """One of the party."""

    id: Id
    name: Name
    system: str
    notes: Notes = ""
    retired: bool = False
    player: Label = ""  # the player's name
    shown: bool = False  # to players, if an NPC
    away: bool = False  # left out of checks tonight, while time still passes
    mind: Annotated[Mind, OnDemand(Mind)]  # of its game's own class, which `read_character` checks
    # Checksums of the sheets that hand-offs have brought here, newest first.
    versions: tuple[Label, ...] = Field((), max_length=MOST_VERSIONS)
    handoff_made: Milliseconds | None = None  # when the latest of those was made

    @property
    def npc(self) -> bool:
        """Whether the GM plays this character."""
        return self.mind.npc

    @property
    def hidden(self) -> bool:
        """Whether this is an NPC of whom players know nothing."""
        return self.npc and not self.shown


def read_character(data: object, house: House) -> Character:
    """Check a character, as stored or as it is, by its game among these house rules."""
    if isinstance(data, Character):
        if type(data.mind) is house.game(data.system).rules.mind:
            return data
        data = dict(data)  # its game's text has changed, as by an undo
    if isinstance(data, dict):
        game, mind = house.game(data.get("system")), data.get("mind")
        if isinstance(mind, Mind) and type(mind) is not game.rules.mind:
            mind = mind.model_dump()
        data = data | {"mind": game.read_mind(mind)}
    return Character.parse(data)


class State(Frozen):
    """A campaign at one moment."""

    name: Name = Field(title="Campaign name")
    clock: Seconds = 0
    session: Count = 1
    first_day: date | None = Field(None, title="The story's date")  # of day 1
    round: Count = 0  # of the fight that is under way, if one is
    characters: tuple[Annotated[Character, OnDemand(Character)], ...] = Field(
        (), max_length=MOST_CHARACTERS
    )
    house: Annotated[House, OnDemand(House)] = Field(default_factory=House, title="House rules")
    horrors: tuple[SavedHorror, ...] = Field((), max_length=MOST_HORRORS)
    adventures: tuple[Annotated[Adventure, OnDemand(Adventure)], ...] = Field(
        (), max_length=MOST_ADVENTURES
    )
    secrets: Secrets = Field(default_factory=Secrets)
    shift: Shift = 0
    note_edits: tuple[NoteEdit, ...] = Field((), max_length=MOST_NOTE_EDITS)

    @model_validator(mode="before")
    @classmethod
    def _characters_by_their_games(cls, data: object) -> object:
        if not isinstance(data, dict) or not isinstance(data.get("characters"), list | tuple):
            return data
        if len(data["characters"]) > MOST_CHARACTERS:
            raise ValueError(f"Characters: no more than {MOST_CHARACTERS} fit.")
        house = House.parse(data.get("house", {}))
        characters = [read_character(one, house) for one in data["characters"]]
        return data | {"house": house, "characters": characters}

    @model_validator(mode="after")
    def _distinct_characters(self) -> Self:
        if len({character.id for character in self.characters}) < len(self.characters):
            raise ValueError("A character is listed twice.")
        return self

    @property
    def party(self) -> list[Character]:
        """Those who are not retired."""
        return [character for character in self.characters if not character.retired]

    @property
    def present(self) -> list[Character]:
        """Those of the party who are not away."""
        return [character for character in self.party if not character.away]

    @property
    def systems(self) -> list[str]:
        """The games that the party plays."""
        return list(dict.fromkeys(character.system for character in self.party))

    @property
    def now(self) -> int:
        """The story's time in seconds, counted from a midnight."""
        return self.clock + self.shift if self.first_day else self.clock

    def moment(self, entry: Entry | None = None) -> str:
        """The story's date and time, now or when an entry was made."""
        return moment((entry or self).clock, self.first_day, (entry or self).shift)

    def day(self, entry: Entry | None = None) -> str:
        """The same, without the time of day."""
        return day_of((entry or self).clock, self.first_day, (entry or self).shift)

    def saved_horror(self, *names: str) -> SavedHorror | None:
        """The saved horror that one of these names is, under any name that it has had."""
        keys = {name_key(self.secrets.latest_name(name)) for name in names if name}
        return next((one for one in self.horrors if name_key(one.name) in keys), None)

    def public_name(self, *names: str) -> str:
        """What players call the saved horror of one of these names while it is secret."""
        horror = self.saved_horror(*names)
        return horror.public_name if horror else ""

    @property
    def known_names(self) -> frozenset[str]:
        """Names that give no secret away: the players' characters', and open saved horrors'."""
        own = (one.name for one in self.characters if not one.npc)
        return frozenset([*own, *(one.name for one in self.horrors if not one.secret)])

    def secrets_in(self, *texts: str) -> list[str]:
        """The secret horrors, by their latest names, for which these typed texts are held back."""
        if not self.secrets.names:
            return []
        known = self.known_names
        found = (name for text in texts for name in self.secrets.named_in(text, known))
        return list(dict.fromkeys(map(self.secrets.latest_name, found)))

    def names_hidden_npc(self, *texts: str) -> bool:
        """Whether any of these typed texts has the name of an NPC who is not shown."""
        hidden = tuple(one.name for one in self.characters if one.hidden) if texts else ()
        return bool(hidden) and any(
            Secrets.shared(names=hidden).named_in(text, self.known_names) for text in texts
        )

    def character(self, who: str) -> Character:
        """A character by id."""
        for character in self.characters:
            if character.id == who:
                return character
        raise Refused("That character is not in this campaign.")

    def require_room(self) -> None:
        """Refuse if no one more can join."""
        if len(self.characters) >= MOST_CHARACTERS:
            raise Refused(f"A campaign holds {MOST_CHARACTERS} characters. Delete one first.")

    def replacing(self, *changed: Character) -> Self:
        """This state with some characters changed in their places."""
        by_id = {character.id: character for character in changed}
        return self.but(characters=tuple(by_id.get(old.id, old) for old in self.characters))
