"""Exporting, importing, deleting and recovering, through the screens."""

import json

import pytest

from support.campaigns import dread, mixed, party
from support.web import NOW, Tab


def imported(tab, data):
    tab.get("/backup/import")
    if isinstance(data, bytes):
        return tab.submit("/import", upload=data)
    return tab.submit("/import", {"text": data})


def test_export_all_then_import_gives_the_same_campaigns():
    tab, campaigns = Tab(), [dread(mixed(name="A")), party(name="B")]
    for campaign in campaigns:
        tab.app.storage.add(campaign)
    text = tab.get("/backup").post("/backup/export").file["text"]
    fresh = imported(Tab(), text.encode("utf-16"))
    assert fresh.storage == {}
    storage = fresh.submit("/preview").reload().app.storage
    again = [storage.open(cover.id).campaign.export() for cover in storage.summaries()]
    assert again == [campaign.export() for campaign in campaigns]


def test_an_import_never_replaces_a_campaign():
    tab = Tab.holding(dread(party()))
    before = dict(tab.storage)
    assert "added as a copy" in imported(tab, party().export()).text
    assert tab.submit("/preview").campaign.state.name == "Tuesday (imported)"
    assert before.items() < tab.storage.items()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        ('{"app": "wits', "cut short"),
        ("{}", "not from"),
        ('{"app": "wits-end", "kind": "pack", "format": 1}', "is a pack"),
    ],
)
def test_a_bad_file_is_refused_by_cause(data, cause):
    tab = imported(Tab(), data)
    assert cause in tab.refusal
    assert tab.storage == {}


def test_a_backup_counts_only_once_the_page_has_handed_it_over():
    tab = Tab.holding(party()).get("~/backup").submit("/export")
    assert tab.campaign.prefs.backed_up is None
    assert tab.post(tab.file["done"]).reload().campaign.prefs.backed_up == NOW
    assert "Backed up in the last day" in tab.text


def test_the_end_of_a_session_suggests_a_backup():
    tab = Tab.holding(party()).get("~/session").submit("/session")
    assert "has never been backed up" in tab.text
    assert json.loads(tab.submit("/export").file["text"])["campaigns"][0]["state"]["session"] == 2


def test_a_deleted_campaign_comes_back_until_it_is_erased():
    campaign = dread(party())
    tab = Tab.holding(campaign).get("~/more").submit("/delete").reload()
    assert tab.submit("/restore").campaign.export() == campaign.export()
    assert tab.get("~/more").submit("/delete").submit("/erase").storage == {}


def test_a_campaign_brought_back_elsewhere_is_not_erased_from_an_old_screen():
    tab = Tab.holding(party()).get("~/more").submit("/delete")
    Tab(tab.storage).get("/").submit("/restore")
    tab.app.reset(dict(tab.storage))
    assert tab.submit("/erase").writes == []


def with_head(change):
    tab = Tab.holding(dread(party()))
    key = min(tab.storage, key=len)
    tab.storage[key] = change(tab.storage[key])
    return tab.reload(), dict(tab.storage)


def test_a_damaged_save_is_left_alone_and_what_is_readable_is_offered():
    tab, before = with_head(lambda head: head[: head.index("Doc Okonjo")])
    assert "2 characters (Captain Ilse Marrow, Teodor Vance) and 5 journal entries" in tab.text
    assert json.loads(tab.submit("/raw").file["text"])["keys"] == before
    assert tab.submit("/recover").campaign.state.name == "Tuesday (recovered)"
    assert "cannot be undone" in tab.submit("/undo").refusal
    assert before.items() < tab.storage.items()


def test_exporting_everything_includes_a_damaged_campaign():
    tab, _ = with_head(lambda head: head[:-40])
    tab.app.storage.add(party(name="Sound"))
    text = tab.get("/backup").post("/backup/export").file["text"]
    preview = imported(Tab(), text).text
    assert "Sound" in preview
    assert "Tuesday (recovered)" in preview


def test_a_newer_save_is_refused_untouched():
    tab, before = with_head(lambda head: head.replace('"format":2', '"format":3'))
    assert "newer Wits' End" in tab.text
    assert "Play on" not in tab.text
    assert tab.storage == before
