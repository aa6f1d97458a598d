"""Backups, as people bring them back."""

import json
import tracemalloc

import pytest

from witsend import Campaign, Refused
from witsend.campaign.journal import compressed
from witsend.campaign.saves import save
from witsend.campaign.saves.opening import save_of


@pytest.fixture
def backup(campaign, eddie, lorna):
    campaign.rename(eddie, "Zoë 山田 🐙")
    campaign.act(eddie, "check", loss="9/9", source="Ghoul", secret=True)
    campaign.annotate(lorna, "```{ not a fence }```")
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
    "in a chat's code fence": lambda text: f"Here you go:\n```json\n{text}\n```\nSee you!",
    "in a bare code fence": lambda text: f"```{text}```",
    "as inline code": lambda text: f"`{text}`",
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
        (lambda text: f"```json\n{text[: len(text) // 2]}", "cut short"),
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
        Campaign.load(save.write_backup(save_of(campaign), save_of(campaign)))


def test_a_campaign_reloaded_with_its_seed_gives_no_id_twice(campaign, eddie):
    assert Campaign.load(campaign.export(), seed=7).add("traveller", end=7) != eddie


@pytest.mark.parametrize("format_number", [1, 2, 3])
@pytest.mark.parametrize(
    ("path", "count", "cause"),
    [
        (("campaigns",), 20_000, "lists 20,000 campaigns"),
        (EDDIE[:-1], 150_000, "lists 150,000 things under “characters”"),
        (EDDIE[:-1], 50_000, "damaged"),
        ((*EDDIE, "mind", "conditions"), 50_000, "damaged"),
    ],
)
def test_a_huge_list_is_refused_without_a_report_on_each_item(
    backup, format_number, path, count, cause
):
    text = changed(changed(backup, "format", to=format_number), *path, to=[{}] * count)
    tracemalloc.start()
    with pytest.raises(Refused, match=cause):
        Campaign.load(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200 * count + 5_000_000  # an empty dict takes 64 bytes; a report, over 1,000


def test_millions_of_objects_are_refused_unparsed_but_braces_in_a_text_are_not(
    campaign, eddie, monkeypatch
):
    monkeypatch.setattr(save, "MOST_CONTAINERS", 1_000)
    campaign.annotate(eddie, "{[" * 1_000)
    assert Campaign.load(campaign.export()).state == campaign.state
    with pytest.raises(Refused, match="far more things"):
        Campaign.load(changed(campaign.export(), *EDDIE[:-1], to=[{}] * 1_000))


def test_a_page_that_is_more_than_may_be_unpacked_at_once_loads(campaign, eddie, monkeypatch):
    monkeypatch.setattr(compressed, "MOST_UNPACKED", 20_000)
    effects = [f'{number} 山,{{"kind":"' + "x" * 1_900 for number in range(100)]
    for effect in effects:
        campaign.act(eddie, "add_condition", kind="trauma", effect=effect)
        campaign.act(eddie, "remove_condition", condition="trauma")
    loaded = Campaign.load(campaign.export())
    assert len(loaded.history.pages) == 1
    added = [entry.words() for entry in loaded.journal[1::2]]
    assert all(effect in words for effect, words in zip(effects, added, strict=True))
    assert 82 in [number for number, _ in loaded.history.newest(mentions=["40 山"])]


def test_nothing_is_written_that_could_not_be_read(campaign, eddie, monkeypatch):
    monkeypatch.setattr(compressed, "MOST_UNPACKED", 10_000)
    with pytest.raises(Refused, match="too large a change"):
        campaign.annotate(eddie, "x" * 10_000)
    assert campaign.state.character(eddie).notes == ""
    monkeypatch.setattr(save, "LARGEST_FILE", 100)
    with pytest.raises(Refused, match="too much to import"):
        campaign.export()
