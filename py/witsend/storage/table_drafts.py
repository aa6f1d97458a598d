"""Drafts in the browser's storage, where they outlast a reload, an update and each other."""

from contextlib import suppress
from typing import Self

from witsend.base.errors import Refused
from witsend.base.model import Model
from witsend.storage.draft_keys import draft_prefix
from witsend.storage.store import Store
from witsend.table_files.editing.draft import Draft
from witsend.table_files.imported import Account, ImportedTable, SourceColumn

NEW = "new-table"  # in place of an id, for a free-standing table that is not saved yet
MOST_DRAFTS = 30
LONGEST_SOURCE = 100_000  # a longer text is not kept beside its rows, to leave room for play


class Source(Model):
    """The text that a draft was imported from, and how it was read."""

    text: str = ""
    uses: dict[int, str] = {}
    columns: tuple[SourceColumn, ...] = ()
    notes: list[str] = []
    stated_dice: str = ""  # by the GM
    dice: str = ""  # as it was read
    title: str = ""  # as it was read
    dice_guessed: bool = False

    @classmethod
    def of(cls, imported: ImportedTable, notes: list[str], stated_dice: str, draft: Draft) -> Self:
        """The source of a draft that has just been filled."""
        text, uses, columns = imported.account
        kept = (
            {"text": text, "uses": uses, "columns": columns} if text[LONGEST_SOURCE:] == "" else {}
        )
        guessed = imported.dice_guessed and draft.dice == imported.table.dice
        read = {"dice": draft.dice, "title": draft.title, "dice_guessed": guessed}
        return cls.parse({**kept, **read, "notes": notes, "stated_dice": stated_dice})

    @property
    def account(self) -> Account:
        """What became of each line and column."""
        return Account(self.text, self.uses, self.columns)


class StoredDraft(Model):
    """A draft, and the state of its screen."""

    number: int
    table_id: str
    draft: Draft
    source: Source | None = None
    # The row whose fields are shown; only one is, so that a long table draws quickly.
    open: str = ""
    tried: bool = False  # blanks are pointed out only once saving has failed

    @property
    def key(self) -> str:
        """`system/table`."""
        return f"{self.draft.system}/{self.table_id}"

    @property
    def changed(self) -> bool:
        """Whether there is anything to lose."""
        draft = self.draft
        if self.source or self.table_id != NEW:
            return bool(self.source) or draft.differs()
        rows = list(draft.rows.values())
        return any((draft.title, draft.about, draft.dice, rows[1:], any(rows[0][1:])))


class DraftStorage:
    """One campaign's drafts, each under a key of its own."""

    def __init__(self, store: Store, campaign_id: str) -> None:
        self._store, self._prefix = store, draft_prefix(campaign_id)

    def _numbers(self) -> list[int]:
        ends = (key.removeprefix(self._prefix) for key in self._store.under(self._prefix))
        return sorted(int(end) for end in ends if end.isdecimal())

    def next_number(self) -> int:
        """The number for another draft."""
        return max(self._numbers(), default=0) + 1

    def get(self, number: int) -> StoredDraft | None:
        """A draft, if it is there and can be read."""
        with suppress(ValueError):
            return StoredDraft.model_validate_json(self._store.get(f"{self._prefix}{number}") or "")
        return None

    def all(self) -> list[StoredDraft]:
        """Every draft, the newest first."""
        return [found for number in reversed(self._numbers()) if (found := self.get(number))]

    def put(self, stored: StoredDraft) -> None:
        """Store a draft."""
        key, text = f"{self._prefix}{stored.number}", stored.model_dump_json(exclude_defaults=True)
        before = self._store.get(key)
        if before is None:
            for other in self.all():
                if not other.changed:
                    self.remove(other.number)
            if len(self.all()) >= MOST_DRAFTS:
                raise Refused(f"There are {MOST_DRAFTS} unsaved tables. Save or discard one first.")
        if text != before:
            self._store.put(key, key, text)

    def remove(self, number: int) -> None:
        """Forget a draft."""
        if self._store.get(key := f"{self._prefix}{number}") is not None:
            self._store.put(key, key, None)
