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
    campaign.act(first, "check", loss="2/2", source='The "Pale" Größe')
    campaign.end_session()
    rounds(campaign, 300).act(second, "check", loss="3/3", source="Ghoul")
    return campaign


def numbers(tab):
    return [int(link.rpartition("/")[2]) for link in tab.page.links if "/entry/" in link]


def test_paging_shows_every_entry_once_newest_first(long_campaign):
    tab = Tab.holding(long_campaign).reload().get("~/journal")
    seen = numbers(tab)
    while older := [link for link in tab.page.links if "before=" in link]:
        seen += numbers(tab.get(older[0][1:]))
    assert seen == list(range(307, 0, -1))


@pytest.mark.parametrize(
    ("query", "found"),
    [("find=%22pale%22+GRÖSSE", [5]), ("session=1", [6, 5, 4, 3, 2, 1]), ("find=nothing", [])],
)
def test_searches_and_filters_reach_old_pages(long_campaign, query, found):
    assert numbers(Tab.holding(long_campaign).reload().get(f"~/journal?{query}")) == found


def test_the_journal_is_filtered_by_character(long_campaign):
    tab = Tab.holding(long_campaign)
    assert numbers(tab.get(f"~/journal?who={ids(long_campaign)[1]}")) == [307, 2]


def test_a_recap_tells_one_session_and_keeps_names_as_text():
    campaign = dread(party(), "Earlier")
    campaign.end_session()
    campaign.rename(ids(campaign)[2], "*Doc* <b>")
    campaign.act(ids(campaign)[2], "check", loss="1/1", source="[x](y)", rolls={"check": 1})
    text = Tab.holding(campaign).get("~/journal/recap/2").submit("/2").file["text"]
    assert text.startswith("# Tuesday, session 2\n")
    assert "- **\\[x\\](y)** (Day 1, 00:00)\n  - **\\*Doc\\* \\<b\\>**: Keeps control." in text
    assert "Earlier" not in text


def test_csv_has_a_row_for_each_character_and_no_formulas():
    campaign = party()
    campaign.rename(ids(campaign)[2], "=1+1")
    tab = Tab.holding(dread(campaign, '@a, "b"')).get("~/journal").submit("/csv")
    rows = list(csv.DictReader(io.StringIO(tab.file["text"].removeprefix("\ufeff"))))
    doc = rows[-2]
    assert (doc["Event"], doc["Character"]) == ('\'@a, "b"', "'=1+1")
    assert (doc["Before"], doc["After"]) == ("49", "37")
    assert len(rows) == 4 + 1 + 4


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
