"""No pattern that reads a long paste can take time that grows faster than the paste.

Long pastes are read with every pattern watched. Each pattern that was given a long text is then
checked by its form: a repeat with no limit is slow if the match can fail after it, and can be
tried again from inside the same run of characters.
"""

import re
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from re import _compiler, _parser
from types import SimpleNamespace

import pytest

import witsend
from witsend import Refused, find_table, read_horrors
from witsend.base import pasted

LONG = 5_001  # past every limit that the readers put on a line or a cell
CHARACTERS = " \t\n-–,;:|.()[]<>{}/\\*_#'\"+=@&%01adAÉ山"
FRAMES = [
    "{}x",
    "Omens\n1 Crows\n{}x\n2 Fog",
    "1-3 Crows {}x\n4-6 Fog",
    "Roll,Name,Loss\n1,{}x,0/1\n2,Fog,{}x",
    "| d2 | {}x |\n|---|---|\n| 1 | Crows |\n| {}x | Fog |",
    '{"formula": "1d1", "results": [{"range": [1, 1], "text": "{}x"}]}',
    "IMP\nSTR 5 {}x costs 1/1d6 SAN {}x",
]
SEARCHING = ("search", "sub", "subn", "split", "findall", "finditer")
REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT)
ATOMS = (_parser.LITERAL, _parser.NOT_LITERAL, _parser.IN, _parser.ANY)


def inner(node):
    """The sequences directly inside a node of a parsed pattern."""
    kind, value = node
    if kind is _parser.BRANCH:
        return value[1]
    return [part for part in (value if isinstance(value, tuple) else [value]) if is_sequence(part)]


def is_sequence(part):
    return isinstance(part, _parser.SubPattern)


def takes(node, state):
    """The sample characters that any part of a node matches."""
    if node[0] in ATOMS:
        return set(_compiler.compile(_parser.SubPattern(state, [node])).findall(CHARACTERS))
    return {one for sequence in inner(node) for part in sequence for one in takes(part, state)}


def is_needed(node, state):
    return _parser.SubPattern(state, [node]).getwidth()[0] > 0


def is_endless(node):
    return node[0] in REPEATS and node[1][1] is _parser.MAXREPEAT


def starts_again(run, before, state, searching):
    for node in reversed(before):
        shares = run & takes(node, state)
        if is_endless(node) and shares:
            return True
        looks_back = node[0] is _parser.ASSERT_NOT and node[1][0] < 0 and run <= takes(node, state)
        at_start = node[0] is _parser.AT and "BEGINNING" in node[1].name
        if looks_back or at_start or (is_needed(node, state) and not shares):
            return False
    return searching


def is_slow(sequence, searching, before=(), after=()):
    state = sequence.state
    for index, node in enumerate(sequence):
        left, right = (*before, *sequence[:index]), (*sequence[index + 1 :], *after)
        can_fail = any(is_needed(one, state) or one[0] is _parser.AT for one in right)
        if (
            is_endless(node)
            and can_fail
            and starts_again(takes(node, state), left, state, searching)
        ):
            return True
        if any(is_slow(part, searching, left, right) for part in inner(node)):
            return True
    return False


@pytest.mark.parametrize(
    ("pattern", "slow"),
    [
        (r"[ ,(-]*\bcont$", True),
        (r"^ *,? *x", True),
        (r"[ ,(-]{0,5}cont$", False),
        (r"^ *x", False),
    ],
)
def test_the_check_tells_slow_patterns_from_quick_ones(pattern, slow):
    assert is_slow(_parser.parse(pattern), searching=True) == slow


class Watched:
    """A pattern that notes each way in which it is used on a long text."""

    def __init__(self, pattern, seen):
        self.compiled, self.seen = pattern, seen

    def __getattr__(self, method):
        def call(*given, **named):
            text, *span = given[1:2] if method.startswith("sub") else given
            if (span[1] - span[0] if span[1:] else len(text)) >= LONG:
                self.seen.add((self.compiled, method in SEARCHING))
            return getattr(self.compiled, method)(*given, **named)

        return call


def watch(monkeypatch, seen):
    def inline(method):
        return lambda pattern, *given, flags=0, **named: getattr(
            Watched(re.compile(pattern, flags), seen), method
        )(*given, **named)

    calls = {method: inline(method) for method in (*SEARCHING, "match", "fullmatch")}
    every = (one.name for one in walk_packages(witsend.__path__, "witsend."))
    readers = [name for name in every if ".table_files." in name or "adventures.reading" in name]
    for module in (pasted, *map(import_module, readers), sys.modules["witsend.dice.notation"]):
        for name, value in list(vars(module).items()):
            if isinstance(value, re.Pattern):
                monkeypatch.setattr(module, name, Watched(value, seen))
            elif value is re:
                monkeypatch.setattr(module, name, SimpleNamespace(**vars(re) | calls))


def test_no_pattern_that_meets_a_long_text_is_slow(monkeypatch):
    seen = set()
    watch(monkeypatch, seen)
    for run in ("-", " ", "a ", "1"):
        for frame in FRAMES:
            for read in (find_table, read_horrors):
                with suppress(Refused):
                    read(frame.replace("{}", run * LONG))
    assert len(seen) > 20
    slow = [
        one.pattern
        for one, searching in seen
        if is_slow(_parser.parse(one.pattern, one.flags), searching)
    ]
    assert slow == []
