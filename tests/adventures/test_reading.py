"""Finding losses in text, and naming them. Every passage here is our own."""

import json
import re
import textwrap
from pathlib import Path
from random import Random

import pytest

from witsend import Refused, read_horrors
from witsend.adventures.reading import LONGEST_TEXT, MOST_LOSSES, read_scenario

HERE = Path(__file__).parent
PAGE = (HERE / "lighthouse.txt").read_text(encoding="utf-8")
ON_THE_PAGE = [
    ("Anyone who lifts the tarpaulin", "0/1d3"),
    ("Reading the keeper's log", "1/1d4"),
    ("Hearing the voice in the masonry", "0/1d4+1"),
    ("Seeing Mrs. Harker's reflection", "1/1d6"),
    ("Tallowman", "1/1d8"),
    ("The Unlit Flame", "1d10/1d100"),
]


def found(text):
    return [(horror.name, horror.loss) for horror in read_horrors(text)]


def told(text):
    return "; ".join(f"{name} = {loss}" for name, loss in found(text))


def has_only_words_of(text, name):
    return all(word in text.casefold() for word in re.findall(r"[^\W\d]{2,}", name.casefold()))


def cases(file):
    return json.loads((HERE / file).read_bytes())


@pytest.mark.parametrize("case", cases("horrors.json"))
def test_the_worked_cases(case):
    def bare(name):
        return name.lower().removeprefix("the ")

    for (name, loss), (wanted, its_loss) in zip(found(case["text"]), case["horrors"], strict=True):
        assert loss == its_loss
        assert bare(name) == bare(wanted) if wanted else 0 < len(name) <= 60


@pytest.mark.parametrize("case", cases("horrors-in-the-wild.json"))
def test_the_kinds_that_real_scenarios_have(case):
    for (name, loss), (wanted, its_loss) in zip(found(case["text"]), case["horrors"], strict=True):
        assert loss == its_loss
        assert name.lower().startswith(wanted) if wanted else 0 < len(name) <= 60
        assert has_only_words_of(case["text"], name)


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
    title, horrors, unread = read_scenario(PAGE)
    assert [one.sentence for one in unread] == ["Investigators who put it out regain 1D6 Sanity."]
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
            "Bog Mother = 1/1d10; Bog Mother: her feed = 1d4/2d6",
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
            "A marsh walker = 0/1d6; A marsh walker (1/1d8) = 1/1d8",
        ),
        (
            "IMP\nSTR 5\nSkills\nHide 60%\nSan Loss: 0/1\n\nHAG (elder)\nSTR 9\nSan Loss: 1/2",
            "Imp = 0/1; Hag = 1/2",
        ),
        ("„Irrwisch“\nST 20 KO 30 GR 10\nStabilitätsverlust: 0/1W4", "Irrwisch = 0/1d4"),
        ("Utopiec\nS 60 KON 55 BC 70\nUtrata Poczytalności: 1/1K6", "Utopiec = 1/1d6"),
        ("«La Llorona»\nFUE 40 CON 50 TAM 45\nPérdida de Cordura: 1/1D8", "La Llorona = 1/1d8"),
        ("OWL MAN\nSTR 9 CON 9 DEX 9\nArmor: None Sanity Loss:0/1D3", "Owl Man = 0/1d3"),
        ("EEL\nSTR 9 CON 9 DEX 9\nSANloss1/1D4", "Eel = 1/1d4"),
        ("Imp\nSTR 5\nSAN Loss: 0/1 to 1/1D4", "Imp = 0/1; Imp (1/1d4) = 1/1d4"),
    ],
)
def test_stat_blocks(text, horrors):
    assert told(text) == horrors


# Each sentence, with its name where a few plain words give one.
PROSE = {
    "If the investigators open the cold store, they must make a Sanity roll (1/1D6 loss).": None,
    "The barn is full of hanging shapes. Seeing this calls for a Sanity roll (1/1D6).": None,
    "A face presses out of the plaster. Call for a SAN roll (1/1D6).": None,
    "Being buried alive costs 1/1D6 SAN from helplessness.": "Being buried alive",
    "Those witnessing the ritual lose 1/1D6 Sanity points.": None,
    "Each investigator loses 1 SAN on a success, or 1D6 on a failure, upon seeing the bell.": (
        "The bell"
    ),
    "The thing in the cistern, bloated and patient, costs 1/1D6 Sanity to look upon.": None,
    "They must make a Sanity roll (1/1D6) when they find the hand in the letterbox.": None,
    "When the lid slides away to reveal a second lid, ask for a Sanity roll (1/1D6).": None,
    "In the cellar they find the twins (Sanity loss 1/1D6), stacked like firewood.": None,
    "Sanity rolls are required (1/1D6) to watch the operation.": None,
    "On seeing the stitched horse, investigators should roll SAN (1/1D6).": None,
    "Anyone in the room loses 1/1D6 SAN as the mirror screams.": None,
    "Should anyone sleep here, they wake in brine (1/1D6 Sanity loss).": None,
    "They notice that the portraits have no eyes, provoking a Sanity roll (1/1D6).": None,
    "If they dig, they uncover ten skulls. This grisly discovery costs 1/1D6 SAN.": None,
    "The drowned choir (1/1D6 SAN) sings until dawn.": "The drowned choir",
    "Whoever metamorphoses @coc7.sanloss[sanMax:1D6,sanMin:1]{The change} is lost.": "The change",
}


def sure_names(text):
    return [(None if one.needs_name else one.name, one.loss) for one in read_horrors(text)]


@pytest.mark.parametrize(("text", "name"), PROSE.items())
def test_a_sentence_names_its_horror_or_says_that_it_needs_a_name(text, name):
    assert sure_names(text) == [(name, "1/1d6")]
    assert read_horrors(text)[0].name.casefold() in text.casefold()


@pytest.mark.parametrize("width", range(36, 90, 2))
def test_the_width_of_a_column_changes_nothing(width):
    random = Random(width)
    texts = random.sample(sorted(PROSE), len(PROSE))
    page = "\n\n".join(textwrap.fill(text, width, break_long_words=False) for text in texts)
    assert sure_names(page) == [(PROSE[text], "1/1d6") for text in texts]
    assert found(page) == [found(text)[0] for text in texts]


def test_a_block_with_no_name_never_takes_that_of_the_creature_above():
    text = "IMP\nSTR 5 CON 5 DEX 5\n\nIt has a sire, which is far worse.\nSTR 50 CON 50 DEX 50\n"
    assert sure_names(text + "SAN Loss: 1/1D8") == [(None, "1/1d8")]


@pytest.mark.parametrize(
    ("text", "loss", "other"),
    [
        ("The reek makes them suffer 1D4 SAN.", "0/1d4", "1d4/1d4"),
        ("The mural costs 1 SAN.", "1/1", "0/1"),
        ("The mural costs one point of Sanity.", "1/1", "0/1"),
        ("They lose 2 Sanity points (1D8 if the roll fails).", "2/1d8", ""),
        ("They lose 1D8 SAN on a failure, but only 2 on a success.", "2/1d8", ""),
        ("On a success they lose 1 SAN; on a failure, 1D4.", "1/1d4", ""),
        ("On a failed roll, they lose 1D6 SAN and 1D4 hit points.", "0/1d6", ""),
        ("They lose 1D4 SAN either way.", "1d4/1d4", ""),
        ("Casting: 4 magic points; 2 Sanity points.", "2/2", ""),
        ("Cost: 4 magic points and 1D4 Sanity points.", "1d4/1d4", ""),
        ("The moths settle (0/1) and do not leave.", "0/1", ""),
        ("Der Anblick kostet 1/1W4 Stabilität.", "1/1d4", ""),
    ],
)
def test_a_loss_in_words_is_read_and_a_guess_has_its_other_reading(text, loss, other):
    assert [(one.loss, one.other_loss) for one in read_horrors(text)] == [(loss, other)]


@pytest.mark.parametrize(
    "text",
    [
        "SAN check 1/d8 helplessness.",
        "1/1d10 SAN is lost.",
        "8 WP, 1D6 SAN.",
        "Noticing triggers a 0/1d4 SAN loss.",
        "It costs the caster 1/1D8 SAN and bystanders 0/1D6 SAN.",
    ],
)
def test_stray_words_beside_a_loss_are_no_sure_name(text):
    assert {one.needs_name for one in read_horrors(text)} == {True}


def test_a_rituals_two_prices_are_named_apart():
    text = "THE SALT DOOR\nStudy time: days; 1D6 SAN. Activation: an hour; 3 WP, 1 SAN."
    assert told(text) == "The Salt Door: Study time = 1d6/1d6; The Salt Door: Activation = 1/1"


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("The cell costs 0/1D4 SAN from helplessness.", "helplessness"),
        ("Shot dog, 0/1 (Violence)", "violence"),
        ("The stars go out. (1/1d6 Cosmic)", "cosmic"),
        ("The cell costs 0/1D4 SAN to enter.", ""),
    ],
)
def test_the_word_after_a_loss_is_its_tag(text, tag):
    assert read_horrors(text)[0].tag == tag


def test_each_sentence_about_sanity_with_no_loss_is_listed():
    text = """Ann Lee\nSTR 50 CON 50 SAN 45 HP 10\n
They sail for San Diego. Ask for a Sanity roll here, as you see fit. The imp costs 0/1 SAN.\n
Rewards\n\nBurning the book: 1D6 SAN"""
    assert [one.sentence for one in read_scenario(text).unread] == [
        "Ask for a Sanity roll here, as you see fit.",
        "Burning the book: 1D6 SAN",
    ]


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
        "They lose 1 SAN if the roll succeeds.",
        "Hp 12 Wp 10 San N/A. They get 1D6 SAN for saving the child. Sealing the well: +1D4 SAN",
        "Roll 1d6/1d8 for treasure, and use d4/d6 dice.",
        "Attacks per round: 1/2\nBite 1D6/1D8 damage",
        "Reward: gain 1/1D6 Sanity.",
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
