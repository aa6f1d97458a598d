"""Backups, as people bring them back."""

import json

import pytest

from witsend import Campaign, Refused
from witsend.campaign import save


@pytest.fixture
def backup(campaign, eddie, lorna):
    campaign.rename(eddie, "Zoë 山田 🐙")
    campaign.act(eddie, "check", loss="9/9", source="Ghoul", secret=True)
    campaign.act(lorna, "check", modifier=-9)
    campaign.advance(hours=3)
    campaign.undo()
    return campaign.export()


def indented(text):
    return json.dumps(json.loads(text), indent=2, ensure_ascii=False)


BROUGHT = {
    "text": str,
    "bytes": str.encode,
    "pasted with blank lines": lambda text: f"\n {text}\n\n",
    "pasted with a byte-order mark": lambda text: f"\ufeff{text}",
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "re-indented, with CRLF": lambda text: indented(text).replace("\n", "\r\n").encode(),
    "escaped to ASCII": lambda text: json.dumps(json.loads(text)),
    "UTF-16 from Notepad": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
}


@pytest.mark.parametrize("way", BROUGHT)
def test_a_backup_opens_the_same_however_it_was_saved(campaign, backup, way):
    loaded = Campaign.load(BROUGHT[way](backup))
    assert (loaded.state, loaded.journal) == (campaign.state, campaign.journal)
    assert loaded.export() == backup


def test_undo_survives_a_tool_that_sorts_the_files_keys(campaign):
    campaign.set_options("traveller", lasting_scars=True)
    campaign.set_options("savage", severity_lowers_target=True)
    loaded = Campaign.load(json.dumps(json.loads(campaign.export()), sort_keys=True))
    loaded.undo()
    assert list(loaded.state.house.options) == ["traveller"]


def changed(text, *path, to):
    document = place = json.loads(text)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = to
    return json.dumps(document)


EDDIE = ("campaigns", 0, "state", "characters", 0)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.encode("utf-16")[:-3], "cut short"),
        (lambda text: text.encode()[: text.encode().index("山".encode()) + 1], "cut short"),
        (lambda text: "", "empty"),
        (lambda text: b"\xef\xbb\xbf \r\n", "empty"),
        (lambda text: '{"name": "Other app", "actors": []}', "not from Wits' End"),
        (lambda text: "[1, 2]", "not from Wits' End"),
        (lambda text: b"\x89PNG\r\n\x1a\n", "cannot be read as JSON"),
        (lambda text: "[" * 10_000 + "]" * 10_000, "nested"),
        (lambda text: None, "text or bytes"),
        (lambda text: changed(text, "format", to=save.FORMAT + 1), "newer"),
        (lambda text: changed(text, "format", to="1"), "which format"),
        (lambda text: changed(text, "campaigns", to=[]), "no campaigns"),
        (lambda text: changed(text, *EDDIE, "system", to="chess"), "not a system"),
        (lambda text: changed(text, *EDDIE, "system", to=[]), "damaged"),
        (lambda text: changed(text, *EDDIE, "mind", "sanity", to=-1), "damaged"),
        (lambda text: changed(text, *EDDIE, "mind", "serial", to=0), "misnumbered"),
        (lambda text: changed(text, "campaigns", 0, "recent", 0, to="AAAA"), "journal is damaged"),
        (lambda text: changed(text, "campaigns", 0, "undone", to=99), "More events are undone"),
    ],
)
def test_a_file_that_is_no_whole_backup_is_refused_by_cause(backup, spoil, cause):
    with pytest.raises(Refused, match=cause):
        Campaign.load(spoil(backup))


def test_a_file_over_the_size_limit_is_refused_unread():
    with pytest.raises(Refused, match="more than any Wits' End file"):
        Campaign.load(bytes(save.LARGEST_FILE + 1))


def test_a_backup_of_several_campaigns_is_not_loaded_as_one(campaign):
    with pytest.raises(Refused, match="holds 2 campaigns"):
        Campaign.load(save.write_backup(campaign.save(), campaign.save()))


def test_a_campaign_reloaded_with_its_seed_gives_no_id_twice(campaign, eddie):
    assert Campaign.load(campaign.export(), seed=7).add("traveller", end=7) != eddie
