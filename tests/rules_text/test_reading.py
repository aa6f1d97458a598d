"""Reading a game's text: as people paste it, with mistakes, and past its limits."""

import re
import unicodedata

import pytest

from support.games import TEXTS
from support.text_games import HEAD, Playing, game_text, playing
from witsend import Campaign, Refused, starter, starters
from witsend.engine.adjust import ADJUSTMENTS
from witsend.engine.contract import SituationCheck
from witsend.engine.corrections import CORRECTIONS
from witsend.engine.mind import Mind
from witsend.rules_text.mistakes import Unreadable
from witsend.rules_text.reading import read_rules
from witsend.rules_text.starters import BLANK, reference


def mistakes(text):
    with pytest.raises(Unreadable) as refused:
        read_rules(text)
    return refused.value.mistakes


PASTED = {
    "tabs": lambda text: re.sub(r"(?m)^ +", lambda gap: "\t" * (len(gap[0]) // 2), text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: f"\ufeff{text}",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "curly quotes": lambda text: re.sub(r'"(.*)"', r"“\1”", text).replace("'", "’"),
    "en dashes": lambda text: text.replace("-", "–"),
    "times signs": lambda text: text.replace("*", "×"),
    "all indented": lambda text: re.sub(r"(?m)^", "    ", text),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "a fence on its own lines": lambda text: f"```{text}```",
}


@pytest.mark.parametrize("how", PASTED)
def test_a_text_as_people_paste_it_reads_the_same_as_a_clean_one(how):
    for text in TEXTS.values():
        assert read_rules(PASTED[how](text)) == read_rules(text)


def test_chat_around_a_code_fence_is_left_out_and_lines_keep_their_numbers():
    text = game_text("take 1 from Sanity")
    sam = Playing(f"Try this one!\n```text\n{text}```\nTell me how it goes.")
    sam.act("check")
    assert sam["sanity"] == 49
    assert mistakes(f"Try:\n```\n{text.replace('take', 'tkae')}```")[0].line == 11


def test_a_hash_starts_a_comment_except_in_quotes():
    sam = playing('say "Room #3." # or was it 4?\n# take 9 from Sanity')
    sam.act("check")
    assert sam.story == ["Room #3."]


STEP_MISTAKES = [
    ("take 1 from Sanety", "no stat, meter or counter called “Sanety”. Did you mean “Sanity”?"),
    ("take Wil from Sanity", "no value called “Wil”. Did you mean “Will”?"),
    ("tkae 1 from Sanity", "“tkae” is not a step. Did you mean “take”?"),
    ("lose 1 Sanity", "Did you mean “take”?"),
    ("add 1 from Sanity", "needs “to” after “add 1”, not “from Sanity”"),
    ("start Dazzed for 2 rounds", "no condition called “Dazzed”. Did you mean “Dazed”?"),
    ("start Dazed for 2 turns", "needs “rounds”, “minutes”"),
    ("test Nerve: 1d20 needs 10", "needs “or less” or “or more”"),
    ("test Will: 1d20 needs Will or less", "“Will” is already a stat. Give this result another"),
    ("let Sanity = 3", "change the meter with “set”"),
    ("take 1.5 from Sanity", "Numbers are whole"),
    ("take (1 + 2 from Sanity", "needs “)”"),
    ("take 1 / 0 from Sanity", "divides by 0"),
    ("take 101d6 from Sanity", "from 1 to 100 dice"),
    ("take 1d1001 from Sanity", "from 1 to 1,000 sides"),
    ("take 1000001 from Sanity", "The most is 1,000,000"),
    ("take highest of 3 from Sanity", "“highest of” needs dice"),
    ("take the change from Sanity", "known only in the steps of a “when”"),
    ("take passed from Sanity", "only after a test"),
    ("take Dazed from Sanity", "is a condition. Write “has Dazed”"),
    ('say "Boo', "closing quote is missing"),
    ("do Collapse", "no rule or action called “Collapse”"),
    ("if 1 < Will < 5:\n  end Dazed", "two values at a time"),
    ("if Will is 5:\n  end Dazed", "Compare numbers with “=”"),
    ("if Will > 5\n  end Dazed", "needs “:”"),
    ("if Will > 5: end Dazed", "on a line of its own"),
    ("if Will > 5:", "It needs steps"),
    ("otherwise:\n  end Dazed", "must follow an “if”"),
    ('ask the player "Go?":\n  "Yes"', "2 to 12 answers"),
    ('ask the cat "Go?":\n  "Yes"\n  "No"', "“the player” or “the GM”"),
]


@pytest.mark.parametrize(("step", "cause"), STEP_MISTAKES)
def test_a_mistake_in_a_step_has_its_line_and_cause(step, cause):
    [found] = mistakes(game_text(step))
    assert found.line == 9
    assert cause in found.cause


OTHER_MISTAKES = [
    ("metre Fear: starts at 0, rises from 0 to 5", 10, "Did you mean “meter”?"),
    ("take 1 from Sanity", 10, "is a step. Indent it"),
    ("counter sanity", 10, "“sanity” is already in use"),
    ("counter 1d6", 10, "cannot be a name"),
    ("stat Luck: 1 to 6, usually 7", 10, "7 is not from 1 to 6"),
    ("meter Fear: starts at 0, falls from 0 to 5", 10, "runs backwards"),
    ("meter Fear: starts at 0, rises from 0 to 1d6", 10, "cannot roll dice"),
    ("stat A: 0 to 9, starts at B\nstat B: 0 to 9, starts at A", 11, "“A” depends on itself"),
    ("condition Odd: while not has Odd", 10, "“Odd” depends on itself"),
    ("condition Low: while Sanity < 5\nrule R:\n  start Low", 12, "starts and ends by itself"),
    ("check:\n  end Dazed", 10, "only one “check”"),
    ("when Will worsens:\n  end Dazed", 10, "Only a meter worsens"),
    ("every 0 days:\n  end Dazed", 10, "from 1 round"),
    ("rule A:\n  do B\nrule B:\n  do A", 13, "“A” can reach itself through “B”"),
    ("table T: 1d2\n  1 One\n  2 Two\n    roll on T", 13, "“T” can reach itself"),
    ("table T\n  1 One\nrule R:\n  roll on T", 13, "has no dice to roll"),
    ("table T: 1d6\n  1-2 One\n  4-6 Two", 12, "gap at 3"),
    ("table T: 1d6\n  1-4 One\n  4-6 Two", 12, "overlaps"),
    ("table T: 1d6\n  One: no range", 11, "begins with its number"),
    ("table T: 1d6\n  1-6 One\n    theme selfharm", 12, "Did you mean “self-harm”?"),
    ("counter A: for each horror\ncounter B: for each horror", 11, "only one counter"),
    ("counter Met: for each horror\nrule R:\n  add 1 to Met", 12, "only “check” can use it"),
    ("horror Dread: 1 to 5, usually 1\nrule R:\n  add Dread to Will", 12, "only the check's own"),
    ("rule A:\n  let X = 1\nrule B:\n  add X to Will", 13, "belongs to another block"),
    ("rule R:\n  if Will > 1:\n    let X = 1\n  add X to Will", 13, "without “X” being set"),
    ("number Shock: 5\nrule R:\n  add 1 to Shock", 12, "a house number"),
    ("from a loss:\n  let X = Will", 11, "for no one character"),
    ("horror Kind: one of Blood, Dark\nsituation Cellar: Kind Drak", 11, "Did you mean “Dark”?"),
    ("horror Loss: a loss\nsituation Cellar", 11, "needs its loss"),
    (
        "rule R:"
        + "".join(f'\n  ask the {who} "Go?":\n    "Y"\n    "N"' for who in ("GM", "player")),
        14,
        "differently worded",
    ),
    ("sample Ada: Will 21", 10, "Will goes from 0 to 20"),
    ("rule R:\n    end Dazed\n  end Dazed", 12, "indentation matches no line"),
]


@pytest.mark.parametrize(("more", "line", "cause"), OTHER_MISTAKES)
def test_a_mistake_in_a_declaration_has_its_line_and_cause(more, line, cause):
    [found] = mistakes(game_text(more=more))
    assert found.line == line
    assert cause in found.cause


def test_all_mistakes_come_at_once_and_one_does_not_bring_on_others():
    text = starter("percentile").text
    typos = {
        "starts at Power": "starts at Powr",
        "roll Cost: Loss on a pass": "roll Cost: Loss",
        "add Taken to Lost to it": "add Taken to Lost to ti",
        "has Temporary insanity or": "has Temporary insanty or",
    }
    lines = [text[: text.index(right)].count("\n") + 1 for right in typos]
    for right, wrong in typos.items():
        text = text.replace(right, wrong)
    found = mistakes(text)
    assert [one.line for one in found] == lines
    assert found[2].cause.endswith("Did you mean “Lost to it”?")
    campaign = Campaign("Tuesday")
    with pytest.raises(Refused, match=f"Line {lines[0]}: .*“Power”"):
        campaign.add_game(text)
    assert campaign.journal == []


def test_an_empty_text_is_told_what_a_game_needs():
    needs = [one.cause.split(",")[0].split(":")[0] for one in mistakes("")]
    assert sorted(needs) == [f"The game needs a {x}" for x in ("horror check", "meter", "title")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (game_text() + "#" * 100_000, "100 KB"),
        (game_text() + "#" + "山" * 40_000, "100 KB"),
        (HEAD + "check:\n" + "".join(f"{' ' * n}if 1:\n" for n in range(1, 30)), "20 levels"),
        (game_text(f"let X = {'(' * 30}1{')' * 30}"), "20 levels"),
        (game_text(f"let X = {'not ' * 30}1"), "20 levels"),
        (game_text(f"let X = 1{' + 1' * 20_000}"), "200 words and signs"),
        (game_text(f"let X = {'9' * 5_000}"), "too large"),
        (game_text(more="".join(f"counter C{n}\n" for n in range(70))), "60 times"),
        (
            game_text(more="".join(f"rule R{n}:\n  do R{n + 1}\n" for n in range(30)))
            + "rule R30:\n  end Dazed",
            "20 levels",
        ),
    ],
    ids=range(9),
)
def test_a_text_past_a_limit_is_refused(text, cause):
    assert cause in mistakes(text)[0].cause


def test_reading_stops_at_fifty_mistakes():
    assert len(mistakes("nonsense\n" * 5_000)) == 50


def test_names_can_be_in_any_script_and_case_and_the_longest_wins():
    text = """\
game Безумие
stat Сила воли: 1 to 20, usually 7
stat Сила: 1 to 20, usually 2
stat मनोबल: 0 to 9, usually 1
stat Café: 0 to 9, usually 3
meter 正気度： starts at 50, falls from 99 to 0
condition Паника
check:
  TAKE СИЛА ВОЛИ + сила + मनोबल + CAFE FROM 正気度
  start паника
"""
    sam = Playing(text.replace("CAFE", unicodedata.normalize("NFD", "café")), сила_воли=10)
    sam.act("check")
    assert (sam["正気度"], sam["conditions"]) == (50 - 10 - 2 - 1 - 3, ["паника"])
    assert Campaign.load(sam.campaign.export()).sheet(sam.id) == sam.campaign.sheet(sam.id)


def test_a_name_may_have_the_languages_own_words_in_it():
    more = "counter Lost\ncounter Lost to it\ncounter Count\ncounter Max\ncounter Self-control"
    steps = "add 2 to Lost\nadd Lost to Lost to it\nset Max to max(Lost to it, count of 1 in 3d1)"
    sam = playing(f"{steps}\nset Self-control to Max - Count", more)
    sam.act("check")
    assert [sam[key] for key in ("lost", "lost_to_it", "max", "self_control")] == [2, 2, 3, 3]


def public(model):
    names = {*dir(model), *model.model_fields}
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def test_a_name_that_the_app_uses_itself_gets_an_underscore():
    """If this fails over a new attribute, add it to the lists in `reading/names.py`."""
    stats = "".join(f"counter {name} \n" for name in public(Mind) if name != "has")
    assert all(key[-1] == "_" for key in list(read_rules(game_text(more=stats)).scores)[3:])
    fields = "".join(f"horror {name}: a loss\n" for name in public(SituationCheck))
    assert all(key[-1] == "_" for key in read_rules(game_text(more=fields)).fields)
    actions = "".join(f"action {name}:\n  end Dazed\n" for name in {*ADJUSTMENTS, *CORRECTIONS})
    assert all(key[-1] == "_" for key in read_rules(game_text(more=actions)).rules)
    sam = playing("add 2 to Marks", "counter Marks\ncounter Model fields")
    sam.act("check")
    assert sam["marks_"] == 2


def test_the_starters_are_listed_with_their_own_titles():
    assert len(starters()) == 5
    for one in [*starters(), starter(BLANK)]:
        rules = read_rules(one.text)
        assert (rules.title, rules.about) == (one.title, one.line)
    with pytest.raises(Refused, match="not a starter"):
        starter("../traveller/about")


def test_every_example_in_the_reference_goes_into_one_game_that_plays():
    examples = [one for group in reference("Wits").values() for one in group]
    steps = "\n".join(one.text for one in examples if one.is_step).replace("\n", "\n  ")
    others = "\n".join(one.text for one in examples if not one.is_step)
    head = "game All\nmeter Wits: starts at 50, falls from 99 to 0"
    text = f"{head}\n{others}\ncheck:\n  {steps}"
    sam = Playing(text.replace("Footsteps overhead", "Footsteps overhead: Toll 0/1"))
    assert sam.act("check", situation="Footsteps overhead").parts[0].steps


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("1 To the hills: Runs.", (1, 1, "To the hills", "Runs.")),
        ("1 to 3 Flight", (1, 3, "Flight", "")),
        ("1 - Flight: Note: fast.", (1, 1, "Flight", "Note: fast.")),
        ("2. Flight", (2, 2, "Flight", "")),
        ("-3--1 Calm", (-3, -1, "Calm", "")),
        ("96-00 Flight", (96, 100, "Flight", "")),
        ("21+ Flight", (21, None, "Flight", "")),
    ],
)
def test_a_row_as_tables_print_it(line, row):
    [read] = read_rules(game_text(more=f"table T\n  {line}")).tables["t"].rows
    assert (read.low, read.high, read.name, read.words) == row
