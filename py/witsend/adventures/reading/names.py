"""Naming a horror from the English words around its loss. The GM confirms or changes each name."""

import re
from functools import lru_cache

from witsend.adventures.reading.headings import in_ordinary_case
from witsend.adventures.reading.text import Nearby, without_bullet

MOST_WORDS = 8
MOST_CHARACTERS = 60


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


_SANITY = r"(?:san|sanity|stability)\b"
_ROLL = r"(?:points?|loss(?:es)?|costs?|rolls?|checks?|tests?)\b"
_SEE = r"(?:sees?|seeing|witness(?:es|ing)?|views?|viewing|beholds?|beholding|(?:the )?sight of)"
_PEOPLE = (
    r"(?:any ?(?:one|body)|every ?(?:one|body)|some ?one|those|whoever|they|you|all(?: present)?"
    r"|(?:(?:an?|any|all|each|every|the)(?: of the| the)? )?"
    r"(?:investigator|character|agent|player|pc|witness|traveller|viewer|onlooker"
    r"|keeper(?![’'])|gm)(?:e?s)?)"
)

# The loss's own words, on each side of it.
_OWN_BEFORE = _pattern(
    rf"(?:[(\[]|\b)(?:{_SANITY}(?: {_ROLL}){{0,2}}|loss)[ :]*(?:of )?[(\[]?$|[(\[]$"
)
_OWN_AFTER = _pattern(rf"(?:[ )\]]|(?:of )?{_SANITY}|{_ROLL}|on a failure|if they fail)*")
_STAT_LABEL = _pattern(r"\bsan(?:ity)?(?: point)? (?:loss(?:es)?|cost)\b")
_REASON = _pattern(
    r",? ?(?:(?:to|for|on|upon|from|when|at|after) (?P<what>\w+ing\b.*|the sight of .*)"
    r"|(?:to|for) (?P<other>.*)"
    r"|(?:(?P<condition>if)|when|as) (?P<clause>.*))"
)
_DEMAND = _pattern(
    r"[ ,]*\b(?:(?:must|should|will|may|would|ha(?:s|ve) to|needs? to|automatically|also|now|then)"
    r" ){0,3}(?:costs?|costing|calls? for|calling for|ask for|requir(?:es?|ing)|provok(?:es?|ing)"
    r"|prompt(?:s|ing)?|trigger(?:s|ing)?|forc(?:es?|ing) an?|demands?|warrants?|incurs?|inflicts?"
    r"|(?:causes?|means|is|are)(?= worth| an?$|$)|los(?:es?|ing)|suffers?|risks?|results? in"
    r"|(?:makes?|attempts?|pass|takes?|succeeds? (?:at|in|on))(?= an?(?: \w+)?$|$)|rolls?(?: for)?$"
    r"|takes (?=\d)|must|should)\b"
)
_OPENING = _pattern(
    r"(?:[\s,;:)\]\"“]|(?:and|but|or|while|whereas|then|however|also|finally|in addition|rising to"
    r"|of course|keeper[’']?s? note|note|merely|simply|just|actually)\b)*"
)
_CONDITION = _pattern(r"(?:if|when|once|should|as soon as|the first time(?: that)?|upon|on|after) ")
_WHO = _pattern(rf"{_PEOPLE}(?: present)?(?: who| that)?(?: (?:first|actually|then))?(?: |$)")
_FINDERS = _pattern(rf"^{_PEOPLE} |\b(?:they|the investigators) (?=find|see|\w+cover|meet)")
_REVEALING = _pattern(r".* (?:reveal(?:s|ing)?|(?:notice|reali[sz]e|find|learn)s? that) ")
_STATS = re.compile(r"\b(?:STR|CON|SIZ|DEX|POW|HP):? \d|\d% ")
_LETTER = re.compile(r"[^\W\d]")
_ENDS_A_CELL = re.compile(r"\.?$|[\t|,;:–—-]")
_HAS_NO_OBJECT = _pattern(r"^\w+$|\b(?:at|on|upon|it|them|this|so|fail|succeed)$")
_SEEING = _pattern(rf"(?:first )?{_SEE} ")
_VAGUE = _pattern(
    r"(?:which .*|san(?:ity)? (?:roll|check|loss).*"
    r"|(?:it|him|them)(?: \w+)?|her|this|that|these|one|so|doing so|"
    r"(?:the|this|that|such an?|an?) (?:\w+ )?"
    r"(?:creature|thing|monster|entity|sight|scene|experience|discovery)s?)"
)
_POINTS_BACK = _pattern(r"(?:it|him|her|them|one|its|his|their)\b")
_CATEGORY = _pattern(r"\(?(?:from )?(?:the )?(?:unnatural|violence|helplessness)\b")
_CLAUSE_END = _pattern(
    r"[,;:(\[—!?]| [-–] |\.$| (?:which|because|unless|but|for the first time|and (?:then|must))\b"
)
_LAST_SMALL_WORDS = _pattern(
    r"(?: (?:an?|and|as|at|by|for|from|her|his|in|into|is|its|of|on|or|that|the|their|to|with))+$"
)
_PHRASE_START = _pattern(
    r" (?:and|as|at|beneath|by|from|in|inside|into|of|on|that|under|while|with) "
)
_NOT_A_VERB = _pattern(
    r"(?:\w+[^e]ed|knew|saw|were|was|had|met|found|took|\w+ly|in|on|at|near|within|with|inside|still|can|do|does|has)"
)


@lru_cache(maxsize=1_024)
def name_for(words: Nearby, section: str, creature: str) -> str:
    """A short name, or none. `section` is the heading above, and `creature` any stat block's."""
    before = without_bullet(_without_own_words(words.before))
    after = words.after[_length(_OWN_AFTER, words.after) :]
    if not (name := _from_cells(before, after)):
        in_block = bool(_STAT_LABEL.search(words.sentence))
        in_block = in_block and (not _DEMAND.search(before) or bool(_STATS.search(before)))
        subject = creature if in_block else section
        name = (
            _from_reason(after, subject)
            or ("" if _STATS.search(before) else _from_clause(before))
            or ("" if before.strip(" |") else _from_what_follows(after))
            or (subject if in_block else "")
            or _from_previous(words.previous)
            or subject
        )
    name = in_ordinary_case(" ".join(name.split())[: 2 * MOST_CHARACTERS])
    return name[:1].upper() + name[1:]


def _without_own_words(before: str) -> str:
    head, tail = before[:-32], before[-32:].rstrip()
    return (head + _OWN_BEFORE.sub("", tail)).strip()


def _from_cells(before: str, after: str) -> str:
    """`Gloamhound, 1/1d6` or a table's row: a name as its writer gave it."""
    if not _ENDS_A_CELL.match(after) or before.count(" ") > 3 * MOST_WORDS:
        return ""
    cells = (cell.strip(' .,;:–—-"“”…') for cell in before.replace("|", "\t").split("\t"))
    name = next(filter(_LETTER.search, cells), "")
    name = name[_length(_OPENING, name) :]
    is_prose = _DEMAND.search(name) or _CONDITION.match(name) or _FINDERS.search(name)
    if is_prose or _STATS.search(name) or name.count(" ") > MOST_WORDS + 1:
        return ""
    return "" if _is_vague(name) else name


def _from_reason(after: str, subject: str) -> str:
    """`… to see the Gloamhound`, `… for reading the diary`, `… if they open it`."""
    if not (reason := _REASON.match(after)) or _CATEGORY.match(reason["other"] or ""):
        return ""
    words = _shortened(reason["what"] or reason["other"] or reason["clause"])
    if (seeing := _SEEING.match(words)) and _POINTS_BACK.match(words, seeing.end()):
        seen = words[seeing.end() :]
        return f"{subject}: seeing {seen}" if subject and not _is_vague(seen) else ""
    if _HAS_NO_OBJECT.search(words) or (reason["condition"] and not _WHO.match(words)):
        return ""
    if after.lstrip(", ").lower().startswith("to ") and not (seeing or _WHO.match(words)):
        words = _as_an_act(words)
    return _cause(words)


def _from_clause(before: str) -> str:
    """`Finding the nest calls for …`, `Anyone who lifts the sheet must …`, `If they …, …`."""
    before = before[_length(_OPENING, before) :]
    demand = _DEMAND.search(before, _length(_CONDITION, before))
    if demand and demand[0].startswith(","):  # `The thing, which is pale, costs …`
        clauses = [before.partition(",")[0]]
    else:
        clauses = re.split(r"[,;:—] ?", before[: demand.start()] if demand else before)
    # The clause that demands the roll comes first, then those before it, the nearest first.
    causes = (_cause(clause[_length(_OPENING, clause) :]) for clause in reversed(clauses))
    return next(filter(None, causes), "")


def _from_what_follows(after: str) -> str:
    """`1/1d6 Gloamhound`: a list with its losses first."""
    name = re.split(r"[\t|]", after.lstrip(" \t|,;:.–—-"))[0].rstrip(" .,;")
    name = name[1:].partition(")")[0] if name.startswith("(") else name
    return "" if _REASON.match(name) or _CATEGORY.match(name) else name


def _from_previous(sentence: str) -> str:
    """The start of what was just described, when the loss's own sentence only points at it."""
    clauses = re.split(r"[,:] ", without_bullet(sentence).lstrip("# "))
    telling = [one for one in clauses if one.count(" ") > 2 and not _CONDITION.match(one)]
    return _cause((telling or clauses)[0])


def _cause(clause: str) -> str:
    """What a clause says was met or done, without who did it."""
    clause = clause[_length(_CONDITION, clause) :]
    if revealing := _REVEALING.match(clause):
        clause = clause[revealing.end() :]
    elif who := _WHO.match(clause) or _FINDERS.search(clause):
        clause = _as_an_act(clause[who.end() :])
    clause = _shortened(clause[_length(_SEEING, clause) :])
    return "" if _is_vague(clause) or not _LETTER.search(clause) else clause


def _as_an_act(words: str) -> str:
    """`lifting the sheet` for `lifts the sheet`. Words that start with no verb name nothing."""
    verb, _, rest = words.partition(" ")
    if not (verb.isalpha() and verb.islower()) or _NOT_A_VERB.fullmatch(verb):
        return ""
    if _SEEING.match(words) or (verb.endswith("ing") and len(verb) > 5):
        return words
    if verb in ("is", "are"):
        return f"being {rest}"
    stem = re.sub(r"(?<=ch|sh|ss|go)es$|(?<!s)s$", "", re.sub(r"(?<=\w\w)ies$", "y", verb))
    if re.fullmatch(r"[^aeiou]*[aeiou][bdgmnpt]", stem):
        stem += stem[-1]
    return f"{re.sub(r'(?<=[^e])e$', '', re.sub('ie$', 'y', stem))}ing {rest}"


def _shortened(words: str) -> str:
    """The first clause. One that is too long is cut before a phrase, if it can be."""
    words = _CLAUSE_END.split(words.strip(' "“”'), maxsplit=1)[0].strip(' "“”)')
    kept = " ".join(words.split()[:MOST_WORDS])[:MOST_CHARACTERS]
    if len(kept) < len(words):
        cuts = [found.start() for found in _PHRASE_START.finditer(words, 0, len(kept) + 9)]
        cuts = [cut for cut in cuts if 10 < cut <= len(kept)]
        kept = kept[: cuts[-1]] if cuts else words[: len(kept) + 1].rpartition(" ")[0] or kept
    return _LAST_SMALL_WORDS.sub("", kept) if kept != words else kept


def _is_vague(words: str) -> bool:
    return bool(_VAGUE.fullmatch(words))


def _length(pattern: re.Pattern[str], words: str) -> int:
    found = pattern.match(words)
    return found.end() if found else 0
