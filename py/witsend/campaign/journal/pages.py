"""The journal's older entries, a hundred to a page.

With a large party and long texts, a page can be more than may be unpacked at once. So it is
written an entry at a time, and read in sections of whole entries.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Annotated

from pydantic import AfterValidator, Field

from witsend.base.model import Frozen
from witsend.campaign.journal.compressed import Compressed, Damaged
from witsend.campaign.journal.entry import Entry

PAGE = 100
_START, _END = '{"entries":[', "]}"
_NEXT_ENTRY = b',{"kind":"'  # nothing inside an entry starts like this, as quotes are escaped


def _current(entry: Entry) -> Entry:
    if entry.format:
        return entry
    from witsend.campaign.saves.migrations.entries import converted  # most starts never need it

    return converted(entry)


StoredEntry = Annotated[Entry, AfterValidator(_current)]


class Page(Frozen):
    """Older entries, past undoing. Together they compress far better than apart."""

    entries: tuple[StoredEntry, ...] = Field(max_length=PAGE)


def write_page(entries: Iterable[Entry]) -> Compressed:
    """A page of exactly `PAGE` entries."""

    def parts() -> Iterator[str]:
        for number, entry in enumerate(entries):
            yield "," if number else _START
            yield entry.model_dump_json(exclude_defaults=True)
        yield _END

    return Compressed.join(map(str.encode, parts()))


def page_has(page: Compressed, found_in: Callable[[str], bool]) -> bool:
    """Whether a test passes on some section of a page's JSON. That is quicker than reading it."""
    return any(map(found_in, page.sections(_NEXT_ENTRY)))


def read_page(page: Compressed) -> Iterator[Entry]:
    """A page's entries, checked. Raises `Damaged`."""
    count = 0
    for section, following in pairwise(chain(page.sections(_NEXT_ENTRY), [""])):
        text = (_START + section[1:] if count else section) + (_END if following else "")
        try:
            entries = Page.model_validate_json(text).entries
        except ValueError:
            raise Damaged from None
        if (count := count + len(entries)) > PAGE:
            raise Damaged
        yield from entries
    if count < PAGE:
        raise Damaged
