"""Declares the names in a game's text, and finds the longest of them at a place in a line."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.base.words import quoted
from witsend.rules_text.limits import MOST_NAME_LETTERS, MOST_NAME_TOKENS
from witsend.rules_text.reading.tokens import Tokens, hint, is_word, short_enough
from witsend.rules_text.tree import ON_THE_SHEET, Kind, Name

KEYWORDS = frozenset("and or not has is mod to from on in plus for needs if passed".split())
_SIGNS_IN_NAMES = ("-", "/", "&", ".", "!", "?")
_KEY_LETTERS = 36  # an id has 40, and a key may need a suffix

# Keys that the app uses itself. A name that would have one gets an underscore after it.
# Saves hold these keys, so a change to the lists needs a migration.
_TAKEN_BY_MODELS = frozenset(
    """construct copy dict from_orm json label parse parse_file parse_obj parse_raw refusal schema
    schema_json update_forward_refs validate""".split()
)
_TAKEN_ON_A_SHEET = _TAKEN_BY_MODELS | set(
    """amend away conditions count draft habit habits has held marks marks_besides name next_id npc
    of_kind player replace_marks restore rolls scene_age secret serial shown snapshot
    timers""".split()
)
_TAKEN_IN_A_CHECK = _TAKEN_BY_MODELS | set(
    """apply available brief but cause concerns decisions distance for_group heading moment revised
    rolls secret shared shared_roll situation source prefilled starting
    stated_loss title typed_cause""".split()
)
_TAKEN: dict[Kind, frozenset[str]] = {
    **dict.fromkeys(ON_THE_SHEET, _TAKEN_ON_A_SHEET),
    "field": _TAKEN_IN_A_CHECK,
    "result": frozenset(["choice"]),
    "table": frozenset("about care conditions conversion numbers situations".split()),
    "rule": frozenset(
        """add_condition amend_condition care check edit give habituate remove_condition renew
        take""".split()
    ),
    "condition": frozenset(["none"]),
}


def key_of(words: str) -> str:
    """Words in lower case, joined by underscores: `Lost today` is `lost_today`."""
    kept = re.sub(r"[\x00-/:-`{-\x7f\s]+", " ", plain(words).casefold().replace("'", ""))
    return "_".join(kept.split())[:_KEY_LETTERS].rstrip("_")


def unused_key(words: str, used: Collection[str]) -> str:
    """A key for a row or an example, whose names need not differ, or begin with a letter."""
    key = key_of(words)
    key = key if key and not key[0].isdigit() else f"n{key}"
    numbered = (f"{key[:32]}_{number}" for number in itertools.count(len(used)))
    return next(one for one in numbered if one not in used) if key in used else key


def new_name(words: str, kind: Kind) -> Name:
    """A name as a declaration or a step gives it, or a refusal that says why it cannot be one."""
    tokens = Tokens(short_enough(words, MOST_NAME_LETTERS)).all
    if not tokens:
        raise Refused("The name is missing.")
    key = key_of(words)
    if not is_word(tokens[0]) or not key or key[0].isdigit():
        raise Refused(f"{quoted(words)} cannot be a name. Begin it with a word.")
    for token in tokens:
        if not (is_word(token) or token.isdigit() or token in _SIGNS_IN_NAMES):
            raise Refused(
                f"{quoted(words)} cannot be a name, because it has {quoted(token)} in it."
            )
    if len(tokens) > MOST_NAME_TOKENS:
        raise Refused(f"A name can have {MOST_NAME_TOKENS} words at most.")
    if words.casefold() in KEYWORDS:
        raise Refused(f"{quoted(words)} has a meaning of its own here. Choose another name.")
    taken = key in _TAKEN.get(kind, ())
    if key.startswith("model_"):  # pydantic keeps every such name for itself
        key = f"the_{key}"[:_KEY_LETTERS]
    return Name(f"{key}_" if taken else key, words, kind)


class Names:
    """Names that can stand in the same place in a line, such as all the conditions."""

    def __init__(self, what: str, names: Iterable[Name] = ()) -> None:
        self._what = what
        self._by_tokens: dict[tuple[str, ...], Name] = {}
        self._by_key: dict[str, Name] = {}
        self._longest = 0
        for name in names:
            self.add(name)

    def __iter__(self) -> Iterator[Name]:
        return iter(self._by_key.values())

    def get(self, name: Name) -> Name | None:
        """The name here that is spelt like this one, but for letter case and signs."""
        return self._by_key.get(key_of(name.words))

    def add(self, name: Name) -> None:
        """Let a name be found."""
        tokens = tuple(Tokens(name.words).all)
        self._by_tokens[tokens] = name
        self._by_key.setdefault(key_of(name.words), name)
        self._longest = max(self._longest, len(tokens))

    def longest(self, tokens: Tokens) -> tuple[int, Name | None]:
        """The longest name that comes next, and how many tokens it has. It takes none."""
        ahead = tokens.ahead(self._longest)
        for count in range(len(ahead), 0, -1):
            if name := self._by_tokens.get(ahead[:count]):
                return count, name
        return 0, None

    def take(self, tokens: Tokens) -> Name:
        """Take the longest name that comes next, or refuse."""
        return take_name(tokens, self._what, self)


def take_name(tokens: Tokens, what: str, *among: Names) -> Name:
    """Take the longest name of any of these, or refuse with the nearest."""
    count, name = max((names.longest(tokens) for names in among), key=lambda found: found[0])
    after = "".join(tokens.ahead(count + 1)[count:])
    if name and not (is_word(after) and after not in _AFTER_A_NAME):
        tokens.place += count
        return name
    known = [one.words for names in among for one in names]
    if name and not hint(tokens.words_until(KEYWORDS), set(known) - {name.words}):
        tokens.place += count  # the next word is the mistake, and not the end of a misspelt name
        return name
    raise _unknown(tokens, what, known)


_AFTER_A_NAME = KEYWORDS | set(
    "worded worsens round rounds minute minutes hour hours day days week weeks month months".split()
)


def _unknown(tokens: Tokens, what: str, known: list[str]) -> Refused:
    if not is_word(tokens.next) or tokens.next in KEYWORDS:
        tokens.refuse(f"a {what}")
    # A name may have a keyword in it, as "Lost to it" does.
    for words, closeness in ((tokens.words_until(()), 0.85), (tokens.words_until(KEYWORDS), 0.7)):
        if nearest := hint(words, known, closeness):
            return Refused(f"There is no {what} called {quoted(words)}.{nearest}")
    return Refused(f"There is no {what} called {quoted(tokens.words_until(KEYWORDS))}.")
