"""Where two versions of a long tuple differ, found without comparing their items' contents."""

from collections.abc import Sequence
from itertools import compress, count
from operator import is_not


def differing_stretches(old: Sequence[object], new: Sequence[object]) -> list[tuple[slice, slice]]:
    """Pairs of slices, in order, outside which both tuples hold the very same objects."""
    if old is new:
        return []
    first = next(compress(count(), map(is_not, old, new)), min(len(old), len(new)))
    places = dict(zip(map(id, old[first:]), count(first)))
    stretches, old_from, new_from = [], first, first
    for place, was in enumerate(map(places.get, map(id, new[first:])), first):
        if was is not None and was >= old_from:
            if was > old_from or place > new_from:
                stretches.append((slice(old_from, was), slice(new_from, place)))
            old_from, new_from = was + 1, place + 1
    if old_from < len(old) or new_from < len(new):
        stretches.append((slice(old_from, len(old)), slice(new_from, len(new))))
    return stretches
