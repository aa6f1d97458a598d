"""What belongs to this browser rather than to a campaign."""

from typing import Annotated, Literal

from witsend.base.model import Frozen, OnDemand
from witsend.storage.store import PREFIX, Store

_KEY = f"{PREFIX}settings"


class PlayerLock(Frozen):
    """While this is set, every address shows the player screen."""

    campaign: str
    who: str = ""  # empty for the whole party
    hide_numbers: bool = False  # kept here too, in case storage is too full to save the campaign's


class BackupFile(Frozen):
    """The file that the page rewrites after each game session."""

    name: str
    written: int  # real time


class Settings(Frozen):
    """This browser's settings. If they cannot be read, the defaults apply."""

    theme: Literal["auto", "dark", "light"] = "auto"
    player: Annotated[PlayerLock, OnDemand(PlayerLock)] | None = None
    print_secrets: bool = False  # on the GM's own screens
    backup_file: Annotated[BackupFile, OnDemand(BackupFile)] | None = None

    @classmethod
    def read(cls, store: Store) -> "Settings":
        """The stored settings."""
        try:
            return cls.model_validate_json(store.get(_KEY) or "{}")
        except ValueError:
            return cls()

    def write(self, store: Store) -> None:
        """Store these settings."""
        store.put(_KEY, _KEY, self.model_dump_json())
