"""Matches the names in one version of a game to those in the next."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from witsend.base.errors import Refused
from witsend.base.words import quoted
from witsend.rules_text.tree import ON_THE_SHEET, Rules

Keys = dict[str, str]  # the new key of each old one that still has a place


class Match(NamedTuple):
    """A score or condition whose name is gone, and what takes its place, if anything does."""

    key: str  # as `renamed` takes it
    was: str
    now: str  # the new key, or "" if it is dropped
    options: dict[str, str]  # the new names that it could be, by key


class Renames:
    """Takes a name that is gone, with a new one in its place in the text, to be a rename.

    `renamed` overrules that, with the new key for an old one, or "" to drop it. A condition's old
    key is given as `has KEY`, since a score may have the same name.
    """

    def __init__(self, old: Rules, new: Rules, renamed: Mapping[str, str]) -> None:
        self.matches: list[Match] = []
        before, after = (
            {one.name.key: one for one in rules.scores_of(*ON_THE_SHEET)} for rules in (old, new)
        )
        both = before.keys() & after.keys()
        scores: Keys = {}
        for kind in ON_THE_SHEET:
            were, are = (
                {key: one for key, one in side.items() if one.name.kind == kind or key in both}
                for side in (before, after)
            )
            scores |= matched(were, are, anywhere=kind == "meter")
        self.scores = self._overruled(scores, before, after, renamed, "")
        conditions = matched(old.conditions, new.conditions)
        self.conditions = self._overruled(
            conditions, old.conditions, new.conditions, renamed, "has "
        )
        for key in renamed.keys() - {match.key for match in self.matches}:
            raise Refused(f"{quoted(key)} is not a name that the new rules have lost.")
        self.fields = {
            was: now
            for was, now in matched(old.fields, new.fields).items()
            if old.fields[was].name.kind == new.fields[now].name.kind
        }
        self.numbers = matched(old.numbers, new.numbers)
        self.tables = matched(old.tables, new.tables)

    def _overruled(
        self,
        guessed: Keys,
        old: Mapping[str, Any],
        new: Mapping[str, Any],
        renamed: Mapping[str, str],
        prefix: str,
    ) -> Keys:
        options = {key: one.name.words for key, one in new.items() if key not in old}
        chosen = {key: renamed[prefix + key] for key in old.keys() - new if prefix + key in renamed}
        taken = [key for key in chosen.values() if key]
        if len(set(taken)) < len(taken) or not options.keys() >= set(taken):
            raise Refused("Each old name can become one of the new names, and no two the same one.")
        keys = {was: now for was, now in guessed.items() if now not in taken} | chosen
        self.matches += [
            Match(prefix + key, one.name.words, keys.get(key, ""), options)
            for key, one in old.items()
            if key not in new
        ]
        return {was: now for was, now in keys.items() if now}


def matched(old: Mapping[str, Any], new: Mapping[str, Any], *, anywhere: bool = False) -> Keys:
    """Match old keys to new: those that stay, and those replaced in the same place or `anywhere`.

    Where several change together, similar declarations pair up first, and then the rest in order.
    """
    keys = {key: key for key in old if key in new}
    were, are = list(old), list(new)
    changes = SequenceMatcher(None, were, are, autojunk=False).get_opcodes()
    stretches = [(were[a:b], are[c:d]) for change, a, b, c, d in changes if change == "replace"]
    for gone, come in [(were, are)] if anywhere else stretches:
        free = [key for key in come if key not in old]
        for alike in (True, False):
            for was in (key for key in gone if key not in keys):
                fits = (now for now in free if not alike or _same(old[was], new[now]))
                if now := next(fits, ""):
                    keys[was] = now
                    free.remove(now)
    return keys


def _same(old: Any, new: Any) -> bool:
    """Whether two declarations or rows differ only in their name and their line."""
    if isinstance(old, tuple):
        return bool(old[2:] == new[2:])
    return bool((old.text, old.low, old.high) == (new.text, new.low, new.high))
