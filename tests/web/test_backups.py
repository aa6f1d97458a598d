"""Exporting, importing, deleting and recovering, through the screens."""

import json
import time

import pytest

from support.campaigns import dread, mixed, party, rounds
from support.web import NOW, Tab
from witsend.campaign.saves.opening import save_of
from witsend.campaign.saves.save import write_backup
from witsend.campaign.saves.since_backup import note_backup
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.layout import with_checksum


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
    again = [storage.open(summary.id).campaign.export() for summary in storage.summaries()]
    for campaign in campaigns:
        note_backup(campaign, NOW)  # a restored campaign has a backup
    assert again == [campaign.export() for campaign in campaigns]


def test_another_campaign_of_the_same_name_is_not_replaced():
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
    assert tab.post(tab.file["done"] + "?how=download").reload().campaign.prefs.backed_up == NOW
    assert tab.message.startswith("Download started.")
    assert "Exported in the last hour" in tab.text
    assert "backed up" not in tab.text.lower()


def test_the_end_of_a_session_suggests_a_backup():
    tab = Tab.holding(party()).get("~/session").submit("/session")
    assert "has never been backed up" in tab.text
    assert json.loads(tab.submit("/export").file["text"])["campaigns"][0]["state"]["session"] == 2


def end_session(tab):
    return tab.get("~/session").submit("/session")


def test_the_reminder_goes_by_how_much_has_been_played():
    tab = end_session(Tab.holding(party())).submit("/export")
    tab.post(tab.file["done"] + "?how=download")
    assert "exported in the last hour, and that backup is 1 session behind" in end_session(tab).text
    assert "Make a backup" not in tab.get("~").text
    assert "Make a backup 2 sessions at risk" in end_session(tab).get("~").text
    assert "2 sessions behind" in tab.reload().get("/").text
    assert "150 events at risk" in Tab.holding(rounds(party(), 146)).text


def test_the_page_is_asked_to_rewrite_the_backup_file_after_each_session():
    def write(tab):
        done = tab.post("/backup/export").file["done"]
        return tab.post(f"{done}?how=file", {"name": "mine.json"})

    tab = write(Tab.holding(party()).get("~/backup"))
    assert "mine.json was last written in the last hour" in tab.reload().text
    assert "data-backup-due" not in tab.get("~").html
    assert "data-backup-due" in end_session(tab).html
    assert "data-backup-due" in tab.reload().get("~").html  # if that screen was never seen
    assert "data-backup-due" not in write(tab).html
    assert "data-backup-due" not in end_session(tab.get("~/backup").submit("/forget")).html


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


def as_newer(head):
    body = head.rpartition(',"checksum"')[0]
    return with_checksum(body.replace('"format":3', '"format":4') + "}")


def with_head(change):
    tab = Tab.holding(dread(party()))
    key = min(tab.storage, key=len)
    tab.storage[key] = change(tab.storage[key])
    return tab.reload(), dict(tab.storage)


def test_a_damaged_save_is_left_alone_and_what_is_readable_is_offered():
    tab, before = with_head(lambda head: head[: head.index("Doc Okonjo")])
    assert "4 characters (Captain Ilse Marrow, Teodor Vance, Doc Okonjo, Rhee)" in tab.text
    assert "and 5 journal entries. Nothing is lost." in tab.text
    assert json.loads(tab.submit("/raw").file["text"])["keys"] == before
    assert tab.submit("/recover").campaign.state.name == "Tuesday (recovered)"
    assert len(tab.submit("/undo").campaign.journal) == 4
    assert before.items() < tab.storage.items()


def test_exporting_everything_includes_a_damaged_campaign():
    tab, _ = with_head(lambda head: head[:-40])
    tab.app.storage.add(party(name="Sound"))
    text = tab.get("/backup").post("/backup/export").file["text"]
    preview = imported(Tab(), text).text
    assert "Sound" in preview
    assert "Its save was damaged" in preview
    names = [one.name for one in imported(tab, text).submit("/preview").app.storage.summaries()]
    assert "Tuesday (recovered)" in names


def test_a_newer_save_is_refused_untouched():
    tab, before = with_head(as_newer)
    assert "newer Wits' End" in tab.text
    assert "Play on" not in tab.text
    assert tab.storage == before


def names(tab):
    return [summary.name for summary in tab.app.storage.summaries()]


def test_each_import_gets_a_name_of_its_own_and_keeps_its_undo_and_redo():
    campaign = party(name="Monday")
    for name in ("Tuesday", "Friday"):
        campaign.commit(campaign.state.but(name=name), "prep", "Renamed")
    campaign.undo()
    tab = imported(Tab(), write_backup(save_of(campaign), save_of(campaign))).submit("/preview")
    imported(tab, campaign.export()).submit("/preview", {"0.copy": True})
    assert sorted(names(tab)) == ["Tuesday", "Tuesday (imported 2)", "Tuesday (imported)"]
    copy = tab.reload().campaign
    seen = [step() and copy.state.name for step in (copy.redo, copy.undo, copy.undo)]
    assert seen == ["Friday", "Tuesday (imported 2)", "Monday"]


SPOILED = {
    "a wrong value": lambda text: text.replace('"Hurt","clock":0', '"Hurt","clock":-1').encode(),
    "broken JSON": lambda text: text.replace('"Hurt","clock":0', '"Hurt","clock"0').encode(),
    "a bad byte": lambda text: text.encode().replace(b'"Hurt","clock"', b'"Hurt","cl\xffck"'),
}


@pytest.mark.parametrize("how", SPOILED)
def test_the_sound_campaigns_of_a_backup_import_and_the_damaged_one_is_named(how):
    text = write_backup(*(save_of(party(name=name)) for name in ("First", "Hurt", "Last")))
    tab = imported(Tab(), SPOILED[how](text))
    assert "Hurt cannot be imported. That campaign is damaged" in tab.text
    assert names(tab.submit("/preview")) == ["First", "Last"]


def test_a_backup_cut_anywhere_after_its_first_campaign_gives_the_first():
    first, second = (save_of(party(name=name)) for name in ("First", "Second"))
    text = write_backup(first, second)
    for end in range(len(write_backup(first)) - 2, len(text) - 2, 197):
        contents = read_backup(text[:end])
        assert [campaign.state.name for campaign in contents.campaigns] == ["First"]
        assert ["cut short" in one.cause for one in contents.unreadable] == [True]
    tab = imported(Tab(), text[:-50])
    assert "Second cannot be imported. That is cut short" in tab.text
    assert names(tab.submit("/preview")) == ["First"]


@pytest.mark.parametrize(
    "chat",
    [
        "Here is the backup:\n%s",
        "%s\nSee you on Tuesday :-}",
        '[19:02] Sam: the "latest" one {I think}\n%s\n[19:03] Kit: thanks {hugs}',
        "Try this\n```json\n%s\n```\nSent from my phone",
        "> %s",
    ],
)
def test_a_pasted_backup_opens_with_chat_around_it(chat):
    text = dread(party()).export()
    assert [campaign.export() for campaign in read_backup(chat % text).campaigns] == [text]


def test_a_rescue_file_names_a_newer_campaign_and_marks_a_deleted_one():
    tab = Tab.holding(party(name="Gone")).get("~/more").submit("/delete")
    tab.app.storage.add(party(name="Kept"))
    newer = f"witsend:c:{tab.app.storage.add(party(name='Ahead')).id}"
    tab.get("/")
    tab.storage[newer] = as_newer(tab.storage[newer])
    fresh = imported(Tab(), write_rescue(tab.storage))
    assert "Ahead cannot be imported. This was saved by a newer" in fresh.text
    assert fresh.text.count("had been deleted") == 1
    assert names(fresh.submit("/preview")) == ["Kept"]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change the time zone")
def test_a_file_is_named_for_the_local_date(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "WEST+10")  # NOW is 08:00 UTC on 15 January
        time.tzset()
        name = Tab.holding(party()).get("~/backup").submit("/export").file["name"]
    time.tzset()
    assert name == "tuesday-2027-01-14.json"


def test_a_preview_of_one_kind_does_not_close_another():
    tab = Tab.holding(dread(party()))
    base, who = tab.base, tab.campaign.state.party[0].id
    link = tab.get(f"~/handoff/{who}").submit("/link").file["text"]
    tab.get(base).campaign.set_options("traveller", lasting_scars=True)
    tab.get("~/packs").submit("/import", {"text": tab.submit("/export").file["text"]})
    imported(tab, party().export()).get(link.partition("#")[2])
    for url in (f"{base}/packs/preview", "/backup/preview", "/handoff/preview"):
        assert tab.get(url).url == url
