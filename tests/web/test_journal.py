"""The journal, recaps, CSV and the chart."""

import csv
import io
import re

import pytest

from support.campaigns import dread, ids, party, rounds
from support.web import Tab


@pytest.fixture(scope="module")
def long_campaign():
    campaign = party()  # four entries
    first, second = ids(campaign)[:2]
    campaign.act(first, "check", loss="2/2", source='The "Pale" Größe in Zoë’s Café')
    campaign.end_session()
    rounds(campaign, 300).act(second, "check", loss="3/3", source="Ghoul")
    return campaign


def numbers(tab):
    return [int(found[1]) for link in tab.page.links if (found := re.search(r"/entry/(\d+)", link))]


def test_paging_shows_every_entry_once_newest_first(long_campaign):
    tab = Tab.holding(long_campaign).reload().get("~/journal")
    seen = numbers(tab)
    while older := [link for link in tab.page.links if "/journal?before=" in link]:
        seen += numbers(tab.get(older[0][1:]))
    assert seen == list(range(307, 0, -1))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("find=%22pale%22+GRÖSSE", [5]),
        ("find=“pale”", [5]),
        ("find=cafe", [5]),
        ("find=zoe's", [5]),
        ("find=Day+1+cafe", [5]),
        ("find=Day+3", []),
        ("session=1", [6, 5, 4, 3, 2, 1]),
        ("find=nothing", []),
    ],
)
def test_searches_and_filters_reach_old_pages(long_campaign, query, found):
    assert numbers(Tab.holding(long_campaign).reload().get(f"~/journal?{query}")) == found


def test_a_day_is_found_by_its_number_or_the_storys_date():
    campaign = party()
    campaign.set_date("1926-03-12")
    for days in (2, 1, 27):
        campaign.advance(days=days)  # entries 6 to 8, on days 3, 4 and 31
    tab = Tab.holding(campaign)
    assert numbers(tab.get("~/journal?find=Day+3")) == [6]
    assert numbers(tab.get("~/journal?find=15+March")) == [7]


def test_going_back_from_a_found_entry_keeps_the_search(long_campaign):
    tab = Tab.holding(long_campaign).get("~/journal?find=cafe&session=1")
    tab.get(next(link for link in tab.page.links if "/entry/" in link)[1:])
    back = next(found["href"] for _, found in tab.page.tags if found.get("aria-label") == "Back")
    assert numbers(tab.get(back[1:])) == [5]
    assert ["find", "cafe"] in tab.page.forms[0]["fields"]


def test_the_journal_is_filtered_by_character(long_campaign):
    tab = Tab.holding(long_campaign)
    assert numbers(tab.get(f"~/journal?who={ids(long_campaign)[1]}")) == [307, 2]


def test_a_recap_tells_one_session_and_keeps_names_as_text():
    campaign = dread(party(), "Earlier")
    campaign.end_session()
    campaign.rename(ids(campaign)[2], "*Doc* <b>")
    campaign.act(ids(campaign)[2], "check", loss="1/2", source="[x](y)", rolls={"check": 1})
    text = Tab.holding(campaign).get("~/journal/recap/2").submit("/2").file["text"]
    assert text.startswith("# Tuesday, session 2\n")
    assert "**\\[x\\](y)** (Day 1)\n\n- **\\*Doc\\* \\<b\\>**: Keeps control." in text
    assert "Earlier" not in text


def test_csv_has_a_row_for_each_character_and_no_formulas():
    campaign = party()
    campaign.rename(ids(campaign)[2], "=1+1")
    tab = Tab.holding(dread(campaign, '@a, "b"')).get("~/journal").submit("/csv")
    rows = list(csv.DictReader(io.StringIO(tab.file["text"].removeprefix("\ufeff"))))
    doc = rows[-2]
    assert (doc["Event"], doc["Character"]) == ('\'@a, "b"', "'=1+1")
    assert (doc["Before"], doc["After"]) == ("49", "37")
    assert len(rows) == 4 + 4


def test_the_chart_falls_with_each_loss_and_has_a_text_equivalent():
    campaign = party()
    who = ids(campaign)[2]
    for loss in ("1/1", "9/9"):
        campaign.act(who, "check", loss=loss)
        campaign.advance(days=1)
    tab = Tab.holding(campaign).get(f"~/character/{who}")
    line = next(a["d"] for _, a in tab.page.tags if a.get("class") == "line")
    heights = [float(y) for y in re.findall(r"[ V]([\d.]+)", line)]
    assert heights == [pytest.approx(16 + 136 * lost / 49, abs=0.1) for lost in (0, 1, 10)]
    assert all(words in tab.text for words in ("49 → 48", "48 → 39", "Imbalanced"))
