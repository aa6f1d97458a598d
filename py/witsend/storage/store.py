"""The page's localStorage as Python sees it: a copy, and the writes that the page must make."""

from collections.abc import MutableMapping

PREFIX = "witsend:"  # every site of one GitHub owner shares the same storage
BUDGET = 2_500_000  # characters; Safari allows the fewest

Write = tuple[str, str | None]  # None removes the key


class Store:
    """A copy of localStorage. The page stores each group of writes whole or not at all."""

    def __init__(self, items: MutableMapping[str, str]) -> None:
        self._items = items
        self._writes: dict[str, list[Write]] = {}

    def get(self, key: str) -> str | None:
        """The value at a key."""
        return self._items.get(key)

    def under(self, prefix: str) -> list[str]:
        """The keys that start with this."""
        return [key for key in self._items if key.startswith(prefix)]

    def put(self, group: str, key: str, value: str | None) -> None:
        """Set or remove a key."""
        if value is not None:
            self._items[key] = value
        elif key in self._items:
            del self._items[key]
        self._writes.setdefault(group, []).append((key, value))

    def take_writes(self) -> dict[str, list[Write]]:
        """The writes since the last call."""
        writes, self._writes = self._writes, {}
        return writes

    def used(self) -> int:
        """How many characters are stored."""
        return sum(len(key) + len(self._items[key]) for key in self.under(PREFIX))
