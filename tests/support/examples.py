"""How many examples a property test tries."""

from math import ceil

from hypothesis import settings


def examples(count):
    """Settings for this many examples with `--all`, and for a third of them without."""
    return settings(max_examples=ceil(count * settings().max_examples / 100))
