"""Finding losses in text, and naming them. Every passage here is our own."""

import json
import textwrap
from pathlib import Path
from random import Random

import pytest

from witsend import Refused, read_horrors
from witsend.adventures.reading import LONGEST_TEXT, MOST_LOSSES, read_scenario

HERE = Path(__file__).parent
PAGE = (HERE / "lighthouse.txt").read_text(encoding="utf-8")
ON_THE_PAGE = [
    ("Lifting the tarpaulin", "0/1d3"),
    ("Reading the keeper's log", "1/1d4"),
    ("Hearing the voice in the masonry", "0/1d4+1"),
    ("Mrs. Harker's reflection", "1/1d6"),
    ("Tallowman", "1/1d8"),
    ("The Unlit Flame", "1d10/1d100"),
]


def found(text):
    return [(horror.name, horror.loss) for horror in read_horrors(text)]


def told(text):
    return "; ".join(f"{name} = {loss}" for name, loss in found(text))


@pytest.mark.parametrize("case", json.loads((HERE / "horrors.json").read_bytes()))
def test_the_worked_cases(case):
    def bare(name):
        return name.lower().removeprefix("the ")

    for (name, loss), (wanted, its_loss) in zip(found(case["text"]), case["horrors"], strict=True):
        assert loss == its_loss
        assert bare(name) == bare(wanted) if wanted else 0 < len(name) <= 60


@pytest.mark.parametrize(
    "saved",
    [
        PAGE,
        "\ufeff" + PAGE.replace("\n", "\r\n"),
        PAGE.replace("\n", "  \n").replace(" ", "\xa0"),
        PAGE.replace("fl", "ﬂ").replace("ma-\n", "ma\xad\n").replace("/", "⁄"),
        PAGE.replace("Sanity Loss:", "**Sanity Loss:**").replace("TALLOWMAN", "### Tallowman"),
    ],
)
def test_a_page_reads_the_same_however_it_was_copied(saved):
    assert found(saved) == ON_THE_PAGE


def test_each_horror_has_its_whole_sentence_and_the_page_its_title():
    title, horrors = read_scenario(PAGE)
    assert title == "The Light at Skerry End"
    assert (
        horrors[2].sentence == "Hearing the voice in the masonry calls for a Sanity roll (0/1D4+1)."
    )
    assert horrors[3].sentence.startswith("Seeing Mrs. Harker's reflection, which")


@pytest.mark.parametrize(
    ("text", "horrors"),
    [
        ("Rats, 0/1\nOld bones, 1/2\nzombie 1/1d8", "Rats = 0/1; Old bones = 1/2; Zombie = 1/1d8"),
        ("| Horror | Loss | Page |\n|---|---|---|\n| **Wight** | 0/1D6 | 12 |", "Wight = 0/1d6"),
        ('Name,Loss\nimp,1/1d6\n"Thing, the other",0/d4', "Imp = 1/1d6; Thing, the other = 0/1d4"),
        ("0/1D3\tA torn dog\n0/1 A cold spot", "A torn dog = 0/1d3; A cold spot = 0/1"),
        ("Sanity Loss\n0/1D3 A torn dog\n1/1D4 – A coffin", "A torn dog = 0/1d3; A coffin = 1/1d4"),
        ("Wight\n1/1d6\nMirewife\n0/1d4", "Wight = 1/1d6; Mirewife = 0/1d4"),
        ("1. Wight ...... 1/1D6\n2) Dr. Voss — SAN 0/1D4", "Wight = 1/1d6; Dr. Voss = 0/1d4"),
        ("Wight (0/1D6), the tide (1/1D10)", "Wight = 0/1d6; The tide = 1/1d10"),
        ("Wight: Sanity loss 1/1D6\nImp. SAN loss: 1D4", "Wight = 1/1d6; Imp = 0/1d4"),
        ("食屍鬼, 1/1d6\nRoom 12, 0/1d2", "食屍鬼 = 1/1d6; Room 12 = 0/1d2"),
        ("Ｉｍｐ，０／１Ｄ４−１\nHag, 0 / 1d4 - 1", "Imp = 0/1d4−1; Hag = 0/1d4−1"),
        ("Sanity: 0/1D3 (the smell), 1/1D6 (the face)", "The smell = 0/1d3; The face = 1/1d6"),
        ("Hag, 1/1D6 - 2 of them", "Hag = 1/1d6"),
        ("The crypt (SAN O/ID4). Mirewife (SAN1/1D1O)", "The crypt = 0/1d4; Mirewife = 1/1d10"),
    ],
)
def test_lists_and_tables(text, horrors):
    assert told(text) == horrors


@pytest.mark.parametrize(
    ("text", "horrors"),
    [
        (
            "## Bog Mother\n**Sanity Loss:** 1/1D10 to see her; 1D4/2D6 to see her feed.",
            "Bog Mother = 1/1d10; Bog Mother: seeing her feed = 1d4/2d6",
        ),
        (
            "The Pale Rider\nSTR 18\nATTACKS: Claw, damage 1D8\nSAN LOSS: 1/1D6 (Unnatural).",
            "The Pale Rider = 1/1d6",
        ),
        (
            "WICK CHILD STR 30 SAN 45/60 HP 6/6 Sanity Loss: 0/1D4 to see the creature.",
            "Wick Child = 0/1d4",
        ),
        (
            "Sanity Loss: 0/1D6 points to see a marsh walker, or 1/1D8 if they knew the victim.",
            "A marsh walker = 0/1d6; A marsh walker = 1/1d8",
        ),
        (
            "IMP\nSTR 5\nSkills\nHide 60%\nSan Loss: 0/1\n\nHAG (elder)\nSTR 9\nSan Loss: 1/2",
            "Imp = 0/1; Hag = 1/2",
        ),
    ],
)
def test_stat_blocks(text, horrors):
    assert told(text) == horrors


PROSE = {
    "If the investigators open the cold store, they must make a Sanity roll (1/1D6 loss).": (
        "Opening the cold store"
    ),
    "The barn is full of hanging shapes. Seeing this calls for a Sanity roll (1/1D6).": (
        "The barn is full of hanging shapes"
    ),
    "A face presses out of the plaster. Call for a SAN roll (1/1D6).": (
        "A face presses out of the plaster"
    ),
    "Being buried alive costs 1/1D6 SAN from helplessness.": "Being buried alive",
    "Those witnessing the ritual lose 1/1D6 Sanity points.": "The ritual",
    "Each investigator loses 1 SAN on a success, or 1D6 on a failure, upon seeing the bell.": (
        "The bell"
    ),
    "The thing in the cistern, bloated and patient, costs 1/1D6 Sanity to look upon.": (
        "The thing in the cistern"
    ),
    "They must make a Sanity roll (1/1D6) when they find the hand in the letterbox.": (
        "Finding the hand in the letterbox"
    ),
    "When the lid slides away to reveal a second lid, ask for a Sanity roll (1/1D6).": (
        "A second lid"
    ),
    "In the cellar they find the twins (Sanity loss 1/1D6), stacked like firewood.": (
        "Finding the twins"
    ),
    "Sanity rolls are required (1/1D6) to watch the operation.": "Watching the operation",
    "On seeing the stitched horse, investigators should roll SAN (1/1D6).": "The stitched horse",
    "Anyone in the room loses 1/1D6 SAN as the mirror screams.": "The mirror screams",
    "Should anyone sleep here, they wake in brine (1/1D6 Sanity loss).": "Waking in brine",
    "They notice that the portraits have no eyes, provoking a Sanity roll (1/1D6).": (
        "The portraits have no eyes"
    ),
    "If they dig, they uncover ten skulls. This grisly discovery costs 1/1D6 SAN.": (
        "Uncovering ten skulls"
    ),
    "The drowned choir (1/1D6 SAN) sings until dawn.": "The drowned choir",
}


@pytest.mark.parametrize(("text", "name"), PROSE.items())
def test_a_sentence_names_its_horror(text, name):
    assert found(text) == [(name, "1/1d6")]


@pytest.mark.parametrize("width", range(36, 90, 2))
def test_the_width_of_a_column_changes_nothing(width):
    random = Random(width)
    texts = random.sample(sorted(PROSE), len(PROSE))
    page = "\n\n".join(textwrap.fill(text, width) for text in texts)
    assert found(page) == [(PROSE[text], "1/1d6") for text in texts]


def test_dice_alone_are_a_loss_only_where_sanity_is_lost():
    text = "The psalter automatically costs 1D8 Sanity. The wail costs 1D4 SAN. They gain 1D6 SAN."
    assert told(text) == "The psalter = 1d8/1d8; The wail = 0/1d4"


def test_a_plain_number_is_lost_either_way_unless_the_text_speaks_of_failing():
    text = "The mural costs 1 SAN. The well costs 2 points of Sanity on a failed roll."
    assert told(text) == "The mural = 1/1; The well = 0/2"


@pytest.mark.parametrize(
    "text",
    [
        "On 3/12/1926, or 01/02, or 10/31, the Sanity of the town failed.",
        "There is a 50/50 chance, then a 1/6 chance, at odds of 2/1.",
        "Psychology 60% (30/12), SAN 45/60, Sanity 55/55, HP 6/12, Move: 7/9",
        "Shotgun, damage 4D6/2D6/1D6. Pistol damage 1D8/1D10. It has 1D6/2 arms.",
        "The fever takes 1/1D4 hit points a day, and acts 1/1D3 rounds.",
        "They lose 1/5 of their Sanity, or 1/2 their SAN. Rent is $1/2. See page 3/4.",
        "Knife 1D4/1D6\nQuarterstaff (1d6/1d8)\nSpear, 1d6/1d8\nDagger | 1d4/1d6 | 2 lb",
        "Tentacle 40%, 1D4/1D6. Hit Dice 2d8/3d8",
        "The fall costs 1 point, or 1D6 on a failed roll.",
        "Anyone who loses 5 Sanity points in one roll flees. They regain 2 SAN. She has 40 Sanity.",
        "They lose 1 SAN if the roll succeeds. Casting: 4 magic points; 2 Sanity points.",
        "Roll 1d6/1d8 for treasure, and use d4/d6 dice.",
        "Attacks per round: 1/2\nBite 1D6/1D8 damage",
        "Reward: gain 1/1D6 Sanity. Cost: 4 magic points; 1D4 Sanity points.",
        "Imp, 0/999999d999999\nHag, 0/1d0\nWight, 0/1d6x\nRat, 0/1.5\nElk, 0/0",
        "",
    ],
)
def test_what_only_looks_like_a_loss(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "horrors"),
    [
        ("Ghoul 1D4/1D6\nRed knife, SAN 1D4/1D6", "Ghoul = 1d4/1d6; Red knife = 1d4/1d6"),
        ("The well costs 1 point of Sanity, or 1D6 on a failed roll.", "The well = 1/1d6"),
        ("<p>The <b>Marsh Bride</b>: 1/1d8</p>", "The Marsh Bride = 1/1d8"),
        ("[Marsh Bride](https://example.org/bride) costs 0/1d4 SAN", "Marsh Bride = 0/1d4"),
    ],
)
def test_losses_beside_weapons_in_words_and_in_markup(text, horrors):
    assert told(text) == horrors


def test_any_jumble_gives_short_names_and_never_an_error():
    random, pieces = Random(1), [*PAGE.replace("\n", " \n ").split(" "), *"|\t,;()/#_-"]
    pieces += ["1/1d6", "0/1", "SAN", "to see", "who", "if they"] * 12
    for _ in range(400):
        text = random.choice(" \n").join(random.choices(pieces, k=random.randint(1, 40)))
        assert all(0 < len(horror.name) <= 120 for horror in read_horrors(text))


def test_a_book_is_read_whole_and_a_longer_text_is_refused():
    assert found(f"{PAGE}\n" * 50) == ON_THE_PAGE * 50
    with pytest.raises(Refused, match="2,000,000 characters"):
        read_horrors("x" * (LONGEST_TEXT + 1))
    with pytest.raises(Refused, match="100,000 losses"):
        read_horrors("1/1d6 " * (MOST_LOSSES + 1))
    with pytest.raises(Refused, match="as text"):
        read_horrors(b"Imp, 0/1")
