"""Any text or mutated save imports or is refused, and whatever imports also renders."""

import json
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from support.campaigns import without_identity
from support.examples import examples
from support.web import Tab
from witsend import Refused
from witsend.campaign.journal.compressed import Compressed
from witsend.storage.backups import read_backup

SAVE = json.loads((Path(__file__).parents[1] / "storage/format-1.json").read_text(encoding="utf-8"))
LAST = json.loads(Compressed.of(SAVE["campaigns"][0]["recent"][-2]).json())
DELETE = object()
RENDERED = set()  # many mutations leave the same campaign
odd = st.sampled_from(
    [
        DELETE,
        None,
        True,
        0,
        1,
        -1,
        2,
        99,
        10**9,
        -(10**9),
        10**30,
        0.5,
        "",
        "x",
        "1d6",
        "<b>",
        [],
        {},
    ]
)


def paths(value, path=()):
    if path:
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 6)):
            yield from paths(value[key], (*path, key))


def mutated(document, path, value):
    document = parent = deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if value is DELETE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return document


def seed_of(campaign):
    return campaign.prefs.pending.seed if campaign.prefs.pending else ""


def assert_renders_if_it_imports(document):
    with suppress(Refused):
        (campaign,) = read_backup(json.dumps(document)).campaigns
        # Migration gives a half-done check a new seed each time.
        if (exported := without_identity(campaign).replace(seed_of(campaign), "")) in RENDERED:
            return
        tab = Tab.holding(campaign).reload()
        assert "/damaged" not in tab.url
        base = tab.base
        assert tab.get(f"{base}/ask").post(f"{base}/ask/cancel").html
        pages = [f"/character/{character.id}" for character in campaign.state.characters]
        pages += ["/check", "/journal", "/clock", "/session", "/rules", "/more/settings"]
        pages += ["/house", "/horrors", "/adventures", f"/entry/{len(campaign.history)}"]
        pages += [f"/journal/recap/{campaign.state.session}"]
        assert all(tab.get(base + page).html for page in pages)
        assert tab.get(base).post(f"{base}/entry/undo").post(f"{base}/player").html
        RENDERED.add(exported)


@examples(200)
@given(st.text() | st.binary())
def test_any_text_is_refused_or_imports(data):
    with suppress(Refused):
        assert read_backup(data).campaigns


@examples(200)
@given(st.sampled_from(list(paths(SAVE))), odd)
def test_a_mutated_save_is_refused_or_renders(path, value):
    assert_renders_if_it_imports(mutated(SAVE, path, value))


class Raw(dict):
    def model_dump_json(self, **_):
        return json.dumps(self)


@examples(60)
@given(st.sampled_from(list(paths(LAST))), odd)
def test_a_mutated_journal_record_is_refused_or_renders(path, value):
    record = Compressed.wrap(Raw(mutated(LAST, path, value))).packed()
    assert_renders_if_it_imports(mutated(SAVE, ("campaigns", 0, "recent", -2), record))
